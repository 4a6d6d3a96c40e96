//! What a log says once about all of a rule's results.

use super::model;
use crate::diagnostic::{Category, Rule, Severity};
use crate::lang::Lang;

pub fn describe(rule: &Rule, severity: Severity, lang: Lang) -> model::Rule {
    // The number is in the middle of code scanning's band for the severity.
    let (problem_severity, rank) = match severity {
        Severity::Critical => ("error", "9.5"),
        Severity::High => ("error", "8.0"),
        Severity::Medium => ("warning", "5.5"),
        Severity::Low => ("recommendation", "2.0"),
    };
    let tags = tags(rule.category);
    let text = format!("{}\n\n{}", rule.why.get(lang), rule.fix.get(lang));
    model::Rule {
        id: rule.code,
        short_description: rule.title.get(lang).into(),
        full_description: rule.why.get(lang).into(),
        help: model::Help { markdown: text.clone() + &example(rule), text },
        default_configuration: model::Configuration { level: severity.into() },
        properties: model::RuleProperties {
            problem_severity,
            security_severity: tags.contains(&"security").then_some(rank),
            tags,
        },
    }
}

/// With `security` among them, code scanning files the results under security.
fn tags(category: Category) -> &'static [&'static str] {
    match category {
        Category::Quality => &["quality", "mcp"],
        Category::Spec => &["spec", "mcp"],
        Category::Compat => &["compat", "mcp"],
        Category::Security => &["security", "mcp-security", "ai-security", "tool-poisoning", "MCP03:2025"],
        Category::Drift => &["security", "mcp-security", "ai-security", "rug-pull"],
        Category::CrossServer => &["mcp"],
        Category::Eval => &["eval", "mcp"],
    }
}

/// The edit from the bad example to the good one. A rule that compares lists is not fixed by such an edit.
fn example(rule: &Rule) -> String {
    let marked = |sign: char, list: &str| list.lines().map(|line| format!("{sign} {line}\n")).collect::<String>();
    match rule.category {
        Category::Drift | Category::CrossServer | Category::Eval => String::new(),
        _ => format!("\n\n```diff\n{}{}```", marked('-', rule.bad), marked('+', rule.good)),
    }
}
