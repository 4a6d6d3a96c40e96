//! One file holds a rule: its page, its message and its tests.

mod contradiction;
#[cfg(test)]
mod testing;

mod default_mismatch;
mod enum_mismatch;
mod hint_mismatch;
mod placeholder_text;
mod range_mismatch;
mod required_mismatch;
mod unknown_param_reference;
mod unknown_tool_reference;
mod values_only_in_prose;

use crate::diagnostic::{Rule, rules};
use crate::quality::Check;

/// In the order of their findings.
pub static RULES: &[(&Rule, Check)] = rules![
    placeholder_text,
    unknown_tool_reference,
    unknown_param_reference,
    default_mismatch,
    range_mismatch,
    enum_mismatch,
    required_mismatch,
    hint_mismatch,
    values_only_in_prose,
];
