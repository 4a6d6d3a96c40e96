use super::{level, message};
use crate::diagnostic::{Category, Severity};
use crate::json::compose::{array, object, string};
use crate::lang::Lang;
use crate::registry;

/// What a log says once about all of the alerts with one code.
#[derive(Clone, Copy, Debug)]
pub struct Topic {
    pub code: &'static str,
    pub title: &'static str,
    pub why: &'static str,
    pub fix: &'static str,
    /// JSON that is reported, and JSON that is not.
    pub examples: Option<[&'static str; 2]>,
    /// With `security` among them, code scanning files the alerts under security.
    pub tags: &'static [&'static str],
}

impl Topic {
    const POISONING_TAGS: &[&str] = &["security", "mcp-security", "ai-security", "tool-poisoning", "MCP03:2025"];

    /// The topic of the rule with this code.
    pub fn of(code: &str, lang: Lang) -> Option<Self> {
        let rule = registry::all().find(|rule| rule.code == code)?;
        Some(Self {
            code: rule.code,
            title: rule.title.get(lang),
            why: rule.why.get(lang),
            fix: rule.fix.get(lang),
            examples: Some([rule.bad, rule.good]),
            tags: match rule.category {
                Category::Quality => &["quality", "mcp"],
                Category::Spec => &["spec", "mcp"],
                Category::Compat => &["compat", "mcp"],
                Category::Security => Self::POISONING_TAGS,
            },
        })
    }

    pub(super) fn descriptor(&self, severity: Severity) -> String {
        let Self { code, title, why, fix, examples, tags } = self;
        let help = format!("{why}\n\n{fix}");
        let diff = examples.map(|[bad, good]| format!("\n\n```diff\n{}{}```", marked('-', bad), marked('+', good)));
        // The number is in the middle of code scanning's band for the severity.
        let (problem, rank) = match severity {
            Severity::Critical => ("error", "9.5"),
            Severity::High => ("error", "8.0"),
            Severity::Medium => ("warning", "5.5"),
            Severity::Low => ("recommendation", "2.0"),
        };
        let markdown = help.clone() + &diff.unwrap_or_default();
        let properties = object(&[
            ("problem.severity", &string(problem)),
            ("security-severity", &if tags.contains(&"security") { string(rank) } else { String::new() }),
            ("tags", &array(&Vec::from_iter(tags.iter().copied().map(string)))),
        ]);
        object(&[
            ("id", &string(code)),
            ("shortDescription", &message(title)),
            ("fullDescription", &message(why)),
            ("help", &object(&[("text", &string(&help)), ("markdown", &string(&markdown))])),
            ("defaultConfiguration", &object(&[("level", &string(level(severity)))])),
            ("properties", &properties),
        ])
    }
}

fn marked(sign: char, example: &str) -> String {
    example.lines().map(|line| format!("{sign} {line}\n")).collect()
}
