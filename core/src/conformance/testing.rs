//! Helpers for the tests of the `spec` and `compat` rules.

use serde_json::{Value, json};

use crate::diagnostic::Rule;
use crate::testing::issues_in;
use crate::{Issue, LintOptions};

/// What `rule` reports for one target on a list, or on one tool.
pub fn found(rule: &Rule, target: &str, input: Value) -> Vec<Issue> {
    let list = if input.get("name").is_some() { json!([input]) } else { input };
    issues_in(rule, &list.to_string(), &LintOptions { targets: Some(vec![target.into()]), ..LintOptions::default() })
}

/// Where it reports, as pointers below the first tool, or below its schema if it is built by the helpers here.
pub fn places(rule: &Rule, target: &str, input: Value) -> Vec<String> {
    let below = |issue: Issue| {
        let starts = ["/0/inputSchema/properties/it", "/0/outputSchema/properties/it", "/0/inputSchema", "/0", ""];
        starts.iter().find_map(|start| issue.location.pointer.strip_prefix(start)).unwrap().to_owned()
    };
    found(rule, target, input).into_iter().map(below).collect()
}

pub fn is_silent(rule: &Rule, target: &str, input: Value) -> bool {
    found(rule, target, input).is_empty()
}

pub fn named(name: &str) -> Value {
    json!({"name": name, "inputSchema": {"type": "object", "properties": {}}})
}

/// A sound tool, with these fields added or replaced.
pub fn having(fields: Value) -> Value {
    merged(named("book_room"), fields)
}

/// A tool whose input schema is an object with these keywords.
pub fn rooted(keywords: Value) -> Value {
    having(json!({"inputSchema": merged(json!({"type": "object"}), keywords)}))
}

/// A tool with one parameter, `it`.
pub fn taking(schema: Value) -> Value {
    rooted(json!({"properties": {"it": schema}, "required": ["it"], "additionalProperties": false}))
}

/// A tool whose result has one member, `it`.
pub fn returning(schema: Value) -> Value {
    having(json!({"outputSchema": {"type": "object", "properties": {"it": schema}}}))
}

fn merged(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}
