//! Is it trying to trick the model?
//!
//! A rule weighs evidence, and [`verdict`] turns the weight into a severity and a confidence. No single word weighs
//! enough for an alarm.

mod scan;
mod signs;
mod text;
mod verdict;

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
    Object(fn(&[Member], &mut Findings)),
    Definition(fn(&Tool, &Prose, &mut Findings)),
    List(fn(&Catalog, &mut Findings)),
}

super::registry![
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
