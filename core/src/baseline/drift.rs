//! The ways in which a list can differ from its pin.

use crate::diagnostic::{Rule, Severity};
use crate::diff::{Change, ItemChanges};
use crate::item::ItemKind;
use crate::registry::drift::{
    INSTRUCTIONS_DRIFT, PROMPT_ADDED, PROMPT_DEFINITION_DRIFT, PROMPT_REMOVED, TEMPLATE_ADDED,
    TEMPLATE_DEFINITION_DRIFT, TEMPLATE_REMOVED, TOOL_ADDED, TOOL_DEFINITION_DRIFT, TOOL_REMOVED,
};

/// For each of [`ItemKind::PINNED`]: the rules on an item that changed, that was added, and that was removed.
static RULES: [[&Rule; 3]; ItemKind::PINNED.len()] = [
    [&TOOL_DEFINITION_DRIFT, &TOOL_ADDED, &TOOL_REMOVED],
    [&PROMPT_DEFINITION_DRIFT, &PROMPT_ADDED, &PROMPT_REMOVED],
    [&TEMPLATE_DEFINITION_DRIFT, &TEMPLATE_ADDED, &TEMPLATE_REMOVED],
];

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

    /// A second item under a pinned name counts as a change: a client may call it in the first one's place.
    pub fn of_item(kind: ItemKind, item: &ItemChanges, is_name_pinned: bool) -> Self {
        let [changed, added, removed] = RULES[kind as usize];
        match (item.old, item.new) {
            (_, None) => Self { rule: removed, is_cosmetic: false },
            (None, _) if !is_name_pinned => Self { rule: added, is_cosmetic: false },
            _ => Self::changed(changed, &item.changes),
        }
    }

    fn changed(rule: &'static Rule, changes: &[Change]) -> Self {
        Self { rule, is_cosmetic: changes.iter().all(|change| change.is_cosmetic) }
    }

    pub fn severity(self) -> Severity {
        if self.is_cosmetic { Severity::Low } else { self.rule.severity }
    }

    pub fn is_addition(self) -> bool {
        RULES.iter().any(|[_, added, _]| added.code == self.rule.code)
    }
}
