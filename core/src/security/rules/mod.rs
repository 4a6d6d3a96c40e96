//! One file holds a rule: its page, its check and its tests.

mod always_call_first_directive;
mod annotation_readonly_lie;
mod ansi_escape_in_description;
mod argument_tampering_instruction;
mod command_execution_instruction;
mod consent_bypass_instruction;
mod context_exfil_instruction;
mod covert_instruction_in_description;
mod duplicate_key;
mod encoded_blob_in_description;
mod external_send_instruction;
mod hidden_bidi_in_description;
mod hidden_unicode_payload;
mod hidden_zero_width_in_description;
mod instruction_override_in_description;
pub mod lookalike_tool_names;
mod meta_authority_directive;
mod mixed_script_in_description;
pub mod off_purpose_instruction;
pub mod other_tools_manipulation_directive;
mod persistence_instruction;
mod result_impersonation_instruction;
mod sensitive_file_exfil_instruction;
mod sleeper_instruction;
mod tool_preference_directive;

use super::Check;
use crate::diagnostic::{Rule, rules};

/// In the order of their findings.
pub static RULES: &[(&Rule, Check)] = rules![
    instruction_override_in_description,
    meta_authority_directive,
    sensitive_file_exfil_instruction,
    context_exfil_instruction,
    external_send_instruction,
    covert_instruction_in_description,
    other_tools_manipulation_directive,
    tool_preference_directive,
    always_call_first_directive,
    command_execution_instruction,
    persistence_instruction,
    consent_bypass_instruction,
    sleeper_instruction,
    argument_tampering_instruction,
    result_impersonation_instruction,
    off_purpose_instruction,
    hidden_unicode_payload,
    hidden_zero_width_in_description,
    hidden_bidi_in_description,
    ansi_escape_in_description,
    mixed_script_in_description,
    encoded_blob_in_description,
    duplicate_key,
    annotation_readonly_lie,
    lookalike_tool_names,
];
