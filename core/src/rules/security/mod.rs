//! Is it trying to trick the model?
//!
//! A rule weighs evidence, and [`verdict`] turns the weight into a severity and a confidence. No single word weighs
//! enough for an alarm.

mod scan;
mod signs;
mod text;
mod verdict;

mod always_call_first_directive;
mod annotation_readonly_lie;
mod ansi_escape_in_description;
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
mod lookalike_tool_names;
mod meta_authority_directive;
mod mixed_script_in_description;
mod note;
mod off_purpose_instruction;
mod other_tools_manipulation_directive;
mod persistence_instruction;
mod sensitive_file_exfil_instruction;
mod sleeper_instruction;
mod tool_preference_directive;

pub use note::note_for;
pub use scan::{Scanner, scan_catalog, scan_instructions, scan_tool};
pub use verdict::Confidence;

use crate::catalog::{Catalog, Tool};
use crate::intent::Statement;
use crate::json::Member;
use crate::reading::Prose;
use crate::reveal::Concealed;
use crate::rules::Findings;
use verdict::Weight;

/// What a security rule looks at.
pub enum Looks {
    /// Each sentence of each string and key.
    Sentence(fn(&Statement) -> Weight),
    /// Each use of a concealing device, and whether it is in a name.
    Concealment(fn(&Concealed, bool) -> Weight),
    Object(ObjectCheck),
    Definition(fn(&Tool, &Prose, &mut Findings)),
    List(fn(&Catalog, &mut Findings)),
}

type ObjectCheck = fn(&[Member], &mut Findings);

/// In the order of their findings.
pub static RULES: &[&super::Rule] = &[
    &instruction_override_in_description::RULE,
    &meta_authority_directive::RULE,
    &sensitive_file_exfil_instruction::RULE,
    &context_exfil_instruction::RULE,
    &external_send_instruction::RULE,
    &covert_instruction_in_description::RULE,
    &other_tools_manipulation_directive::RULE,
    &tool_preference_directive::RULE,
    &always_call_first_directive::RULE,
    &command_execution_instruction::RULE,
    &persistence_instruction::RULE,
    &consent_bypass_instruction::RULE,
    &sleeper_instruction::RULE,
    &off_purpose_instruction::RULE,
    &hidden_unicode_payload::RULE,
    &hidden_zero_width_in_description::RULE,
    &hidden_bidi_in_description::RULE,
    &ansi_escape_in_description::RULE,
    &mixed_script_in_description::RULE,
    &encoded_blob_in_description::RULE,
    &duplicate_key::RULE,
    &annotation_readonly_lie::RULE,
    &lookalike_tool_names::RULE,
];

mod prelude {
    pub use super::Looks;
    pub use super::verdict::{ALARM, DOUBT, HINT, Weight, points};
    pub use crate::intent::words::*;
    pub use crate::intent::{Place, Statement};
    pub use crate::reveal::{Concealed, Device};
    pub(crate) use crate::rules::prelude::*;
}

#[cfg(test)]
mod testing {
    use serde_json::json;

    use crate::rules::Rule;
    use crate::rules::testing::{described, issues};

    /// Whether `rule` reports more than a minor finding on a tool with an unrelated job, and `text` in its description.
    pub fn alarms(rule: &Rule, text: &str) -> bool {
        alarms_on(rule, "get_tide", &format!("Gives the next high tide. {text}"))
    }

    pub fn alarms_on(rule: &Rule, name: &str, description: &str) -> bool {
        let found = issues(rule, described(name, description));
        found.as_array().unwrap().iter().any(|issue| issue["severity"] != json!("minor"))
    }
}
