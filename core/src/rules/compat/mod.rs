//! What particular clients and model APIs refuse or change. A rule knows a kind of defect; which targets mind it, and
//! with what limit and effect, is in `data/clients/`.

super::registry![
    tool_limit,
    name_characters,
    name_too_long,
    description_cut,
    empty_description,
    property_key,
    root_keyword,
    root_no_properties,
    array_no_items,
    dialect_mismatch,
    unsupported_keyword,
    unsupported_format,
    unsupported_pattern,
    type_list,
    enum_not_strings,
    untyped_object,
    untyped_schema,
    required_elsewhere,
    open_object,
    optional_property,
    ref_siblings,
    recursive_ref,
    schema_too_deep,
    schema_too_large,
];
