//! Helpers for these rules' tests.

use serde_json::{Value, json};

use crate::diagnostic::Rule;
use crate::testing::fires;

/// A tool whose one optional parameter, `size`, has `schema` and `description`.
pub fn sized(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    documented("Reserves a space.", json!({"size": schema}))
}

/// A tool with these optional parameters.
pub fn documented(description: &str, properties: Value) -> Value {
    let schema = json!({"type": "object", "properties": properties});
    json!({"name": "book_room", "description": description, "inputSchema": schema})
}

/// Asserts that `rule` fires on the input made of each of `firing`, and on none of `silent`.
#[track_caller]
pub fn assert_cases(rule: &Rule, input: impl Fn(&str) -> Value, firing: &[&str], silent: &[&str]) {
    let fires = |text: &&&str| fires(rule, input(text));
    let missed: Vec<_> = firing.iter().filter(|text| !fires(text)).collect();
    let flagged: Vec<_> = silent.iter().filter(fires).collect();
    assert!(missed.is_empty() && flagged.is_empty(), "missed {missed:#?}, flagged {flagged:#?}");
}
