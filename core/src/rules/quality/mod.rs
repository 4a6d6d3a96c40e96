//! Will a model understand it?

mod parameter_list;

mod bad_name_chars;
mod confusable_pair;
mod confusable_pair_total;
mod deprecated;
mod destructive_unmarked;
mod generic_name;
mod id_source_missing;
mod identical_description;
mod instructions_long;
mod instructions_missing;
mod long_name;
mod loose_string_param;
mod many_tools;
mod no_constraints;
mod no_description;
mod no_required;
mod no_return_info;
mod no_usage_context;
mod param_no_description;
mod params_not_in_description;
mod repeated_note;
mod restates_name;
mod too_long;
mod too_many_tools;
mod too_short;
mod vague_boolean;

/// In the order of their findings.
pub static RULES: &[&super::Rule] = &[
    &no_description::RULE,
    &restates_name::RULE,
    &too_short::RULE,
    &too_long::RULE,
    &no_usage_context::RULE,
    &param_no_description::RULE,
    &loose_string_param::RULE,
    &no_required::RULE,
    &params_not_in_description::RULE,
    &vague_boolean::RULE,
    &no_return_info::RULE,
    &no_constraints::RULE,
    &destructive_unmarked::RULE,
    &generic_name::RULE,
    &long_name::RULE,
    &bad_name_chars::RULE,
    &deprecated::RULE,
    &id_source_missing::RULE,
    &too_many_tools::RULE,
    &many_tools::RULE,
    &confusable_pair::RULE,
    &confusable_pair_total::RULE,
    &identical_description::RULE,
    &repeated_note::RULE,
    &instructions_missing::RULE,
    &instructions_long::RULE,
];
