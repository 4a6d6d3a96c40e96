use rustc_hash::FxHashMap;

use super::Description;
use crate::sort;
use crate::text::Sentence;

/// In a long list, a sentence in this many tools is boilerplate even if most lack it.
const MANY_TOOLS: usize = 10;

/// Sentences pasted into many descriptions. They cannot tell one tool from another, so they earn nothing.
pub struct Boilerplate {
    /// How many tools have the sentence with each fingerprint.
    tool_counts: FxHashMap<u64, usize>,
    tool_count: usize,
}

impl Boilerplate {
    pub fn find(all: &[Description]) -> Self {
        let mut tool_counts = FxHashMap::default();
        for description in all {
            // A heading such as `Returns:` is layout that tools may well share.
            let body = description.sentences.iter().filter(|sentence| !sentence.is_heading());
            let mut fingerprints: Vec<u64> = body.map(Sentence::fingerprint).collect();
            sort::ascending(&mut fingerprints);
            fingerprints.dedup();
            fingerprints.into_iter().for_each(|fingerprint| *tool_counts.entry(fingerprint).or_default() += 1);
        }
        tool_counts.retain(|_, count| *count >= 3 && (*count * 2 >= all.len() || *count >= MANY_TOOLS));
        Self { tool_counts, tool_count: all.len() }
    }

    pub fn is_in_most_tools(&self, sentence: &Sentence) -> bool {
        self.contains(sentence) && self.tool_counts[&sentence.fingerprint()] * 2 >= self.tool_count
    }

    pub fn contains(&self, sentence: &Sentence) -> bool {
        !self.tool_counts.is_empty() && self.tool_counts.contains_key(&sentence.fingerprint())
    }
}
