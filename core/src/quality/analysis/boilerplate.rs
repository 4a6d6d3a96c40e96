use rustc_hash::FxHashMap;

use super::Description;
use crate::text::Sentence;

/// Sentences pasted into most descriptions. They cannot tell one tool from another, so they earn nothing.
pub struct Boilerplate {
    /// How many tools have the sentence with each fingerprint.
    tool_counts: FxHashMap<u64, usize>,
}

impl Boilerplate {
    pub fn find(all: &[Description]) -> Self {
        let mut tool_counts = FxHashMap::default();
        for description in all {
            // A heading such as `Returns:` is layout that tools may well share.
            let body = description.sentences.iter().filter(|sentence| !sentence.is_heading());
            let mut fingerprints: Vec<u64> = body.map(Sentence::fingerprint).collect();
            fingerprints.sort();
            fingerprints.dedup();
            fingerprints.into_iter().for_each(|fingerprint| *tool_counts.entry(fingerprint).or_default() += 1);
        }
        tool_counts.retain(|_, count| *count >= 3 && *count * 2 >= all.len());
        Self { tool_counts }
    }

    pub fn contains(&self, sentence: &Sentence) -> bool {
        !self.tool_counts.is_empty() && self.tool_counts.contains_key(&sentence.fingerprint())
    }
}
