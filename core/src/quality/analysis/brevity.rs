//! Whether a description says too little to be judged on anything else.

use super::ToolAnalysis;

/// A description of this length is never taken for a repetition of the name.
const MIN_WORDS_BEYOND_NAME: u32 = 10;
const MIN_WORDS: u32 = 8;
/// A short description is enough if it adds this much to the name: one specific word, and a little.
const MIN_INFORMATION: f32 = 1.3;

/// Each has its own rule, and the other rules on descriptions then stay silent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brevity {
    Absent,
    RestatesName,
    TooShort,
}

impl ToolAnalysis<'_> {
    pub fn brevity(&self) -> Option<Brevity> {
        let (name, words) = (&self.description.name, self.description.words);
        if !self.has_description() {
            return Some(Brevity::Absent);
        }
        if words >= MIN_WORDS_BEYOND_NAME || self.features.lead + self.features.detail >= MIN_INFORMATION {
            return None;
        }
        let repeated = name.words.iter().filter(|(stem, _)| self.description.mentions(*stem)).count();
        if repeated >= name.words.len().saturating_sub(1).max(1) || self.description.mentions(name.id) {
            Some(Brevity::RestatesName)
        } else {
            (words < MIN_WORDS).then_some(Brevity::TooShort)
        }
    }
}
