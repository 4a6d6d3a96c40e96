use super::TargetConstraint;
use crate::json::{Node, Value};
use crate::lang::quote;

/// A value as a message shows it: itself if it is simple, or else its type.
pub fn shown(value: &Node) -> String {
    match &value.value {
        Value::String(text) => quote(&format!("\"{}\"", crate::lang::shorten(text, 60))),
        Value::Number(digits) => quote(digits),
        Value::Bool(flag) => format!("`{flag}`"),
        Value::Null => "`null`".to_owned(),
        Value::Array(_) | Value::Object(_) => value.type_name().to_owned(),
    }
}

/// The lowest `max` of some constraints.
pub fn lowest_max(constraints: &[TargetConstraint]) -> usize {
    constraints.iter().map(|each| each.constraint.max).min().unwrap_or_default()
}
