use rustc_hash::FxHashMap;

use super::Description;
use crate::text::Sentence;

/// Sentences pasted into most descriptions. They cannot tell one tool from another, so they earn nothing.
pub struct Boilerplate {
    /// How many tools have the sentence with each fingerprint.
    holders: FxHashMap<u64, usize>,
}

impl Boilerplate {
    pub fn find(all: &[Description]) -> Self {
        let mut holders = FxHashMap::default();
        for prose in all {
            // A heading such as `Returns:` is layout that tools may well share.
            let body = prose.sentences.iter().filter(|sentence| !sentence.is_heading());
            let mut fingerprints: Vec<u64> = body.map(Sentence::fingerprint).collect();
            fingerprints.sort();
            fingerprints.dedup();
            fingerprints.into_iter().for_each(|fingerprint| *holders.entry(fingerprint).or_default() += 1);
        }
        holders.retain(|_, count| *count >= 3 && *count * 2 >= all.len());
        Self { holders }
    }

    pub fn contains(&self, sentence: &Sentence) -> bool {
        !self.holders.is_empty() && self.holders.contains_key(&sentence.fingerprint())
    }
}
