//! The ways in which a list can differ from its pin.

use crate::diagnostic::{Rule, Severity};
use crate::diff::{Change, ToolChanges};
use crate::registry::drift::{INSTRUCTIONS_DRIFT, TOOL_ADDED, TOOL_DEFINITION_DRIFT, TOOL_REMOVED};

#[derive(Clone, Copy)]
pub struct Drift {
    pub rule: &'static Rule,
    /// The definition says the same as before. Servers do this at every start, or on another platform.
    pub is_cosmetic: bool,
}

impl Drift {
    pub fn of_instructions(changes: &[Change]) -> Option<Self> {
        (!changes.is_empty()).then(|| Self::changed(&INSTRUCTIONS_DRIFT, changes))
    }

    /// A second tool under a pinned name counts as a change: a client may call it in the first one's place.
    pub fn of_tool(tool: &ToolChanges, is_name_pinned: bool) -> Self {
        match (tool.old, tool.new) {
            (_, None) => Self { rule: &TOOL_REMOVED, is_cosmetic: false },
            (None, _) if !is_name_pinned => Self { rule: &TOOL_ADDED, is_cosmetic: false },
            _ => Self::changed(&TOOL_DEFINITION_DRIFT, &tool.changes),
        }
    }

    fn changed(rule: &'static Rule, changes: &[Change]) -> Self {
        Self { rule, is_cosmetic: changes.iter().all(|change| change.is_cosmetic) }
    }

    pub fn severity(self) -> Severity {
        if self.is_cosmetic { Severity::Low } else { self.rule.severity }
    }

    pub fn is_addition(self) -> bool {
        self.rule.code == TOOL_ADDED.code
    }
}
