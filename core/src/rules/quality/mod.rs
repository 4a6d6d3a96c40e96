//! Will a model understand it?

mod parameter_list;

super::registry![
    no_description,
    restates_name,
    too_short,
    too_long,
    no_usage_context,
    param_no_description,
    loose_string_param,
    no_required,
    params_not_in_description,
    vague_boolean,
    no_return_info,
    no_constraints,
    destructive_unmarked,
    generic_name,
    long_name,
    bad_name_chars,
    deprecated,
    id_source_missing,
    too_many_tools,
    many_tools,
    confusable_pair,
    confusable_pair_total,
    identical_description,
    repeated_note,
    instructions_missing,
    instructions_long,
];
