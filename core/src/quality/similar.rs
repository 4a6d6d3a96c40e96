//! Finds the pairs of tools whose descriptions a model could mix up.

use rustc_hash::FxHashMap;

use crate::quality::analysis::{Boilerplate, Description};
use crate::text::quality::{ACTION, GRAMMAR};
use crate::text::{ClassSet, Classes};

/// How many pairs are kept, of the most similar.
pub const MAX_LISTED_PAIRS: usize = 12;
/// How many words of each description are compared.
const MAX_COMPARED_WORDS: usize = 128;
/// Two tools are confusable if their descriptions overlap by this percentage.
const MIN_OVERLAP: u32 = 60;
/// This lower one is enough if their names overlap by `MIN_NAME_OVERLAP`.
const MIN_OVERLAP_WITH_SIMILAR_NAMES: u32 = 35;
const MIN_NAME_OVERLAP: u32 = 66;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimilarPair {
    pub tools: [usize; 2],
    /// The Jaccard index of the descriptions' words, in percent.
    pub similarity: u32,
    pub name_similarity: u32,
}

#[derive(Default)]
pub struct SimilarPairs {
    /// Most similar first.
    pub listed: Vec<SimilarPair>,
    pub total: u32,
}

impl SimilarPairs {
    pub fn find(all: &[Description], boilerplate: &Boilerplate) -> Self {
        let mut descriptions =
            Overlaps::new(all.iter().map(|description| description_words(description, boilerplate)).collect());
        let mut names = Overlaps::new(
            all.iter().map(|description| description.name.words.iter().map(|word| word.0).collect()).collect(),
        );
        let actions: Vec<Classes> = all.iter().map(|description| description.name.first_of(ACTION)).collect();
        // Tools with different verbs, such as `get_label` and `delete_label`, are not confusable.
        let differ = |a: Classes, b: Classes| a != b && !a.is_empty() && !b.is_empty();

        let mut pairs = Self::default();
        for first in 0..all.len() {
            descriptions.compare_with_later(first);
            names.compare_with_later(first);
            for second in first + 1..all.len() {
                let description = descriptions.overlap(first, second);
                if !description.reaches(MIN_OVERLAP_WITH_SIMILAR_NAMES) || differ(actions[first], actions[second]) {
                    continue;
                }
                let name = names.overlap(first, second);
                if description.reaches(MIN_OVERLAP) || name.reaches(MIN_NAME_OVERLAP) {
                    pairs.add(SimilarPair {
                        tools: [first, second],
                        similarity: description.percent(),
                        name_similarity: name.percent(),
                    });
                }
            }
        }
        pairs
    }

    fn add(&mut self, pair: SimilarPair) {
        self.total += 1;
        if self.listed.get(MAX_LISTED_PAIRS - 1).is_none_or(|last| pair.similarity > last.similarity) {
            self.listed.insert(self.listed.partition_point(|listed| listed.similarity >= pair.similarity), pair);
            self.listed.truncate(MAX_LISTED_PAIRS);
        }
    }
}

fn description_words(description: &Description, boilerplate: &Boilerplate) -> Vec<u32> {
    let own = description.sentences.iter().filter(|sentence| !boilerplate.contains(sentence));
    let words = own.flat_map(|sentence| &sentence.terms).filter(|term| !term.classes.has(GRAMMAR));
    words.map(|term| term.id).take(MAX_COMPARED_WORDS).collect()
}

#[derive(Clone, Copy)]
struct Overlap {
    shared: u32,
    union: u32,
}

impl Overlap {
    fn reaches(self, percent: u32) -> bool {
        self.shared > 0 && self.shared * 100 >= self.union * percent
    }

    fn percent(self) -> u32 {
        (self.shared * 100 + self.union / 2) / self.union.max(1)
    }
}

/// Counts the words that two sets share, without comparing the sets.
///
/// The report needs the exact number of similar pairs, so every pair is visited, and each must be cheap. Frequent
/// words are kept in a bitmap for each set, and rare words in an inverted index.
struct Overlaps {
    sizes: Vec<u32>,
    /// The bitmaps of frequent words: `width` integers for each set.
    common: Vec<u64>,
    width: usize,
    /// For each set, its other shared words, as indexes into `postings`.
    rare: Vec<Vec<usize>>,
    /// For each rare word, the sets that contain it.
    postings: Vec<Vec<usize>>,
    /// How many rare words each set shares with the one being compared.
    tally: Vec<u32>,
}

impl Overlaps {
    fn new(sets: Vec<Vec<u32>>) -> Self {
        let mut by_word: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        let mut sizes = vec![0; sets.len()];
        for (index, set) in sets.iter().enumerate() {
            for &word in set {
                let postings = by_word.entry(word).or_default();
                if postings.last() != Some(&index) {
                    postings.push(index);
                    sizes[index] += 1;
                }
            }
        }
        let shared = by_word.into_values().filter(|postings| postings.len() > 1);
        let (frequent, postings): (Vec<_>, Vec<_>) = shared.partition(|postings| postings.len() * 8 > sets.len());

        let width = frequent.len().div_ceil(64);
        let (mut common, mut rare) = (vec![0; sets.len() * width], vec![Vec::new(); sets.len()]);
        for (bit, postings) in frequent.iter().enumerate() {
            postings.iter().for_each(|set| common[set * width + bit / 64] |= 1 << (bit % 64));
        }
        for (word, postings) in postings.iter().enumerate() {
            postings.iter().for_each(|&set| rare[set].push(word));
        }
        Self { sizes, common, width, rare, postings, tally: vec![0; sets.len()] }
    }

    fn compare_with_later(&mut self, first: usize) {
        self.tally[first..].fill(0);
        for &word in &self.rare[first] {
            self.postings[word].iter().rev().take_while(|&&set| set > first).for_each(|&set| self.tally[set] += 1);
        }
    }

    fn overlap(&self, first: usize, second: usize) -> Overlap {
        let bits = |set: usize| &self.common[set * self.width..][..self.width];
        let common: u32 = bits(first).iter().zip(bits(second)).map(|(a, b)| (a & b).count_ones()).sum();
        let shared = common + self.tally[second];
        Overlap { shared, union: self.sizes[first] + self.sizes[second] - shared }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn overlaps_agree_with_comparing_the_sets(sets in vec(btree_set(0..150u32, 0..40), 0..50)) {
            let mut overlaps = Overlaps::new(sets.iter().map(|set| set.iter().copied().collect()).collect());
            for (first, a) in sets.iter().enumerate() {
                overlaps.compare_with_later(first);
                for (second, b) in sets.iter().enumerate().skip(first + 1) {
                    let Overlap { shared, union } = overlaps.overlap(first, second);
                    prop_assert_eq!((shared as usize, union as usize), (a.intersection(b).count(), a.union(b).count()));
                }
            }
        }
    }
}
