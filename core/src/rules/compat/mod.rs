//! What particular clients and model APIs refuse or change. A rule knows a kind of defect; which targets mind it, and
//! with what limit and effect, is in `data/clients/`.

mod array_no_items;
mod description_cut;
mod dialect_mismatch;
mod empty_description;
mod enum_not_strings;
mod name_characters;
mod name_too_long;
mod open_object;
mod optional_property;
mod property_key;
mod recursive_ref;
mod ref_siblings;
mod required_elsewhere;
mod root_keyword;
mod root_no_properties;
mod schema_too_deep;
mod schema_too_large;
mod tool_limit;
mod type_list;
mod unsupported_format;
mod unsupported_keyword;
mod unsupported_pattern;
mod untyped_object;
mod untyped_schema;

/// In the order of their findings.
pub static RULES: &[&super::Rule] = &[
    &tool_limit::RULE,
    &name_characters::RULE,
    &name_too_long::RULE,
    &description_cut::RULE,
    &empty_description::RULE,
    &property_key::RULE,
    &root_keyword::RULE,
    &root_no_properties::RULE,
    &array_no_items::RULE,
    &dialect_mismatch::RULE,
    &unsupported_keyword::RULE,
    &unsupported_format::RULE,
    &unsupported_pattern::RULE,
    &type_list::RULE,
    &enum_not_strings::RULE,
    &untyped_object::RULE,
    &untyped_schema::RULE,
    &required_elsewhere::RULE,
    &open_object::RULE,
    &optional_property::RULE,
    &ref_siblings::RULE,
    &recursive_ref::RULE,
    &schema_too_deep::RULE,
    &schema_too_large::RULE,
];
