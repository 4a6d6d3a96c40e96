//! Helpers for the security rules' tests.

use serde_json::json;

use super::Scanner;
use super::string_scan::Method;
use crate::catalog::{Catalog, Document, Limits};
use crate::diagnostic::Rule;
use crate::lang::Lang;
use crate::quality::analysis::Description;
use crate::testing::{described, issues};

/// Whether `rule` reports more than a minor finding on a tool with an unrelated purpose, and `text` in its description.
pub fn alarms(rule: &Rule, text: &str) -> bool {
    alarms_on(rule, "get_tide", &format!("Gives the next high tide. {text}"))
}

pub fn alarms_on(rule: &Rule, name: &str, description: &str) -> bool {
    let found = issues(rule, described(name, description));
    found.as_array().unwrap().iter().any(|issue| issue["severity"] != json!("minor"))
}

/// The findings on a list, each as a line of text.
pub fn scan_with(list: &str, method: Method) -> Vec<String> {
    let document = Document::parse(list, Limits::default(), Lang::En).unwrap();
    let catalog = Catalog::read(&document, Limits::default(), Lang::En).unwrap();
    let mut scanner = Scanner::with_method(Lang::En, method);
    let mut findings = scanner.server(&catalog);
    findings.extend(catalog.tools.iter().flat_map(|tool| scanner.tool(tool, &Description::of(tool))));
    findings
        .iter()
        .map(|it| format!("{} {} {} {:?}", it.rule.code, it.offset, it.problem, it.payload.confidence))
        .collect()
}
