//! Helpers for the rules' tests, and the tests that hold for every rule.

use serde_json::{Value, json};

use crate::diagnostic::Rule;
use crate::registry;
use crate::{Issue, Lang, LintOptions, PinOptions, ServerList, baseline, check, cross_check, diff_run, lint};

/// What `rule` reports on a whole document.
pub fn issues_in(rule: &Rule, text: &str, options: &LintOptions) -> Vec<Issue> {
    let report = lint(text, options).unwrap_or_else(|error| panic!("{}: {error}", rule.code));
    let all = report.server_issues.into_iter().chain(report.tools.into_iter().flat_map(|tool| tool.issues));
    all.filter(|issue| issue.code == rule.code).collect()
}

/// What `rule` reports on a list, or on one tool, as JSON.
pub fn issues(rule: &Rule, input: Value) -> Value {
    let list = if input.get("name").is_some() { json!([input]) } else { input };
    json!(issues_in(rule, &list.to_string(), &LintOptions::default()))
}

pub fn fires(rule: &Rule, input: Value) -> bool {
    issues(rule, input) != json!([])
}

pub fn described(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object"}})
}

/// A tool with these parameters, all required.
pub fn taking(properties: Value) -> Value {
    let required: Vec<_> = properties.as_object().unwrap().keys().collect();
    let schema = json!({"type": "object", "properties": properties, "required": required});
    json!({"name": "book_room", "description": "Reserves a space.", "inputSchema": schema})
}

fn for_all_targets(lang: Lang) -> LintOptions {
    LintOptions { lang: Some(lang), targets: Some(vec!["all".into()]), ..LintOptions::default() }
}

/// Writes out each `«text»×N` of a page's example.
fn expand(example: &str) -> String {
    let Some((before, rest)) = example.split_once('«') else { return example.to_owned() };
    let (text, rest) = rest.split_once("»×").unwrap();
    let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
    let count: usize = rest[..rest.len() - after.len()].parse().unwrap();
    let repeated: String = (1..=count).map(|number| text.replace('§', &number.to_string())).collect();
    format!("{before}{repeated}{}", expand(after))
}

#[test]
fn every_page_has_a_bad_example_that_fires_and_a_good_one_that_does_not() {
    for rule in registry::lint_rules() {
        let options = for_all_targets(Lang::En);
        assert!(!issues_in(rule, &expand(rule.bad), &options).is_empty(), "{}: bad example is silent", rule.code);
        assert!(issues_in(rule, &expand(rule.good), &options).is_empty(), "{}: good example fires", rule.code);
    }
}

#[test]
fn every_rule_speaks_japanese() {
    let options = for_all_targets(Lang::Ja);
    for rule in registry::lint_rules() {
        let message = issues_in(rule, &expand(rule.bad), &options).remove(0).message;
        for text in [rule.title.ja, rule.why.ja, rule.fix.ja, message.trim_end_matches(rule.fix.ja)] {
            assert!(!text.is_ascii(), "{}: {text}", rule.code);
        }
    }
}

#[test]
fn every_drift_page_has_a_bad_example_that_is_reported_as_a_change_from_the_good_one() {
    let codes = |old: &str, new: &str| {
        let options =
            PinOptions { baseline: baseline(old, &PinOptions::default()).unwrap().baseline, ..Default::default() };
        let runs = [check(new, &options).unwrap().run, diff_run(old, new, None, &Default::default()).unwrap().1];
        runs.iter().flat_map(|run| &run.diagnostics).map(|diagnostic| diagnostic.rule.code).collect::<Vec<_>>()
    };
    for rule in registry::drift::RULES {
        assert!(codes(rule.good, rule.bad).contains(&rule.code), "{}: bad example is silent", rule.code);
        assert!(codes(rule.good, rule.good).is_empty(), "{}: good example fires", rule.code);
    }
}

#[test]
fn the_page_on_shared_names_has_a_bad_example_that_fires_and_a_good_one_that_does_not() {
    let rule = registry::find("shared_tool_names").unwrap();
    let count = |text: &str| {
        let lists =
            [rule.bad, text].map(|text| ServerList { label: text.into(), file: String::new(), text: text.into() });
        cross_check(&lists, &Default::default()).unwrap().findings.len()
    };
    assert_eq!([count(rule.bad), count(rule.good)], [1, 0]);
}

#[test]
fn codes_are_unique() {
    let codes: std::collections::BTreeSet<_> = registry::all().map(|rule| rule.code).collect();
    assert_eq!(codes.len(), registry::all().count());
}
