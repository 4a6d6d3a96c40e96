//! What the MCP specification, the official SDK clients and JSON Schema ask of every definition.

mod fields;
pub(super) mod flaws;

// A rule may join the defect of one above it.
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

/// In the order of their findings.
pub static RULES: &[&super::Rule] = &[
    &no_input_schema::RULE,
    &root_not_object::RULE,
    &invalid_field::RULE,
    &invalid_name::RULE,
    &duplicate_name::RULE,
    &boolean_property::RULE,
    &invalid_schema::RULE,
    &unsupported_dialect::RULE,
    &unresolved_ref::RULE,
    &invalid_pattern::RULE,
    &output_schema_refused::RULE,
    &required_undeclared::RULE,
    &value_mismatch::RULE,
    &null_default::RULE,
    &invalid_header::RULE,
    &invalid_meta_key::RULE,
    &unsafe_icon::RULE,
    &invalid_list_result::RULE,
];
