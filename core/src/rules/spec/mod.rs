//! What the MCP specification, the official SDK clients and JSON Schema ask of every definition.

mod fields;
pub(super) mod flaws;

// A rule may join the defect of one above it.
super::registry![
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
