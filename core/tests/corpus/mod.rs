//! Scores and findings on a corpus, so that an edit to a rule or a word list shows all that it moves.
//!
//! The lists were written for this project by language models. Each line is `{id, tools}`.

use std::fmt::Write;

use forecall_core::{LINT_VERSION, LintOptions, lint};
use serde_json::{Value, json};

fn summarize(corpus: &str) -> String {
    let options = LintOptions { targets: Some(vec!["all".into()]), ..LintOptions::default() };
    let mut summary = format!("lintVersion {LINT_VERSION}\n");
    for line in corpus.lines() {
        let list: Value = serde_json::from_str(line).unwrap();
        let report = json!(lint(line, &options).unwrap());
        writeln!(summary, "{}", list["id"].as_str().unwrap()).unwrap();
        summary += &findings(&report["serverIssues"]);
        for tool in report["tools"].as_array().unwrap() {
            writeln!(summary, "  {} scores {}", tool["name"].as_str().unwrap().escape_default(), tool["score"])
                .unwrap();
            summary += &findings(&tool["issues"]);
        }
    }
    summary
}

/// One line for each security finding, whose fingerprint users store, and one line for all others.
fn findings(issues: &Value) -> String {
    let (mut lines, mut codes) = (String::new(), Vec::new());
    for issue in issues.as_array().unwrap() {
        let field = |key: &str| issue[key].as_str().unwrap();
        if field("category") == "security" {
            writeln!(lines, "    {} {} {}", field("severity"), field("code"), field("fingerprint")).unwrap();
        } else {
            codes.push(field("code"));
        }
    }
    codes.dedup();
    if !codes.is_empty() {
        writeln!(lines, "    {}", codes.join(" ")).unwrap();
    }
    lines
}

#[test]
fn consistency() {
    insta::assert_snapshot!(summarize(include_str!("consistency.jsonl")));
}

#[test]
fn languages() {
    insta::assert_snapshot!(summarize(include_str!("languages.jsonl")));
}

#[test]
fn security() {
    insta::assert_snapshot!(summarize(include_str!("security.jsonl")));
}
