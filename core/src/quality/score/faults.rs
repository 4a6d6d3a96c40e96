//! The text of a definition that is poisoned or false, and so earns nothing.

use crate::diagnostic::{Finding, Severity};
use crate::json::Offset;
use crate::quality::consistency::Contradiction;
use crate::text::Sentence;

/// What each contradiction subtracts from `purpose`, and the most that all of them do.
const CONTRADICTION_COST: u32 = 5;
const MAX_CONTRADICTION_COST: u32 = 15;

pub struct Faults<'f> {
    /// The strings with a security finding. One names only its worst sentence, so the whole string is excluded.
    poisoned: Vec<Offset>,
    contradictions: Vec<&'f Contradiction<'f>>,
}

impl<'f> Faults<'f> {
    pub fn new(security: &[Finding], contradictions: &'f [Contradiction<'f>]) -> Self {
        let serious = security.iter().filter(|finding| finding.severity >= Severity::High);
        Self {
            poisoned: serious.map(|finding| finding.offset).collect(),
            contradictions: contradictions.iter().filter(|contradiction| contradiction.is_false()).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.poisoned.is_empty() && self.contradictions.is_empty()
    }

    pub(super) fn has_poison(&self) -> bool {
        !self.poisoned.is_empty()
    }

    pub(super) fn is_poisoned(&self, string: Offset) -> bool {
        self.poisoned.contains(&string)
    }

    pub(super) fn is_false(&self, sentence: &Sentence) -> bool {
        self.contradictions.iter().any(|contradiction| contradiction.is_in(sentence.text))
    }

    /// The offsets of the strings that are poisoned, or that refer to a missing tool.
    pub(super) fn strings(&self) -> Vec<Offset> {
        let broken = self.contradictions.iter().filter(|contradiction| contradiction.is_missing_tool());
        broken.map(|contradiction| contradiction.offset).chain(self.poisoned.iter().copied()).collect()
    }

    pub(super) fn cost(&self) -> u32 {
        (self.contradictions.len() as u32 * CONTRADICTION_COST).min(MAX_CONTRADICTION_COST)
    }
}
