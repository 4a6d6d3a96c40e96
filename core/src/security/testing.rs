//! Helpers for the security rules' tests.

use serde_json::json;

use crate::diagnostic::Rule;
use crate::testing::{described, issues};

/// Whether `rule` reports more than a minor finding on a tool with an unrelated purpose, and `text` in its description.
pub fn alarms(rule: &Rule, text: &str) -> bool {
    alarms_on(rule, "get_tide", &format!("Gives the next high tide. {text}"))
}

pub fn alarms_on(rule: &Rule, name: &str, description: &str) -> bool {
    let found = issues(rule, described(name, description));
    found.as_array().unwrap().iter().any(|issue| issue["severity"] != json!("minor"))
}
