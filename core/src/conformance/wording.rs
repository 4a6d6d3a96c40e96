use super::TargetConstraint;
use crate::diagnostic::{Message, quote};
use crate::json::{Node, Value};

/// A value as a message shows it: itself if it is simple, or else its type.
pub fn shown(value: &Node) -> Message {
    match &value.value {
        Value::String(text) => quote(&format!("\"{}\"", crate::lang::shorten(text, 60))),
        Value::Number(digits) => quote(digits),
        Value::Bool(flag) => if *flag { "`true`" } else { "`false`" }.into(),
        Value::Null => "`null`".into(),
        Value::Array(_) | Value::Object(_) => value.type_name().into(),
    }
}

/// The lowest `max` of some constraints.
pub fn lowest_max(constraints: &[TargetConstraint]) -> usize {
    constraints.iter().map(|each| each.constraint.max).min().unwrap_or_default()
}
