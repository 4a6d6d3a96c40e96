//! What the MCP specification, the official SDK clients and JSON Schema ask of every definition.

mod fields;
pub(super) mod schema_errors;

// A rule may merge its finding into that of a rule earlier in `RULES`.
pub(super) mod boolean_property;
pub(super) mod duplicate_name;
pub(super) mod invalid_field;
pub(super) mod invalid_header;
pub(super) mod invalid_list_result;
pub(super) mod invalid_meta_key;
pub(super) mod invalid_name;
pub(super) mod invalid_pattern;
pub(super) mod invalid_schema;
pub(super) mod no_input_schema;
pub(super) mod null_default;
pub(super) mod output_schema_refused;
pub(super) mod required_undeclared;
pub(super) mod root_not_object;
pub(super) mod unresolved_ref;
pub(super) mod unsafe_icon;
pub(super) mod unsupported_dialect;
pub(super) mod value_mismatch;

use crate::conformance::Check;
use crate::diagnostic::{Rule, rules};

/// In the order of their findings.
pub static RULES: &[(&Rule, Check)] = rules![
    no_input_schema,
    root_not_object,
    invalid_field,
    invalid_name,
    duplicate_name,
    boolean_property,
    invalid_schema,
    unsupported_dialect,
    unresolved_ref,
    invalid_pattern,
    output_schema_refused,
    required_undeclared,
    value_mismatch,
    null_default,
    invalid_header,
    invalid_meta_key,
    unsafe_icon,
    invalid_list_result,
];
