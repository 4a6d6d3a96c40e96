use super::Limit;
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

/// The lowest of some limits: whatever keeps to it keeps to them all.
pub fn lowest(limits: &[Limit]) -> usize {
    limits.iter().map(|limit| limit.constraint.max).min().unwrap_or_default()
}
