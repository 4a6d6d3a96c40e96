//! Finds the pairs of tools whose descriptions a model could mix up.

use rustc_hash::FxHashMap;

use crate::quality::analysis::{Boilerplate, Description};
use crate::text::quality::{ACTION, GRAMMAR};
use crate::text::{ClassSet, Classes};

/// How many pairs are kept, of the most similar.
pub const LISTED_PAIRS: usize = 12;
/// Words compared of each description, from its start.
const COMPARED_WORDS: usize = 128;
/// Overlaps in hundredths. Descriptions are confusable from the first, or from the second if the names reach the third.
const SIMILAR: u32 = 60;
const SIMILAR_IF_NAMES_ARE: u32 = 35;
const SIMILAR_NAMES: u32 = 66;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub tools: [usize; 2],
    /// The Jaccard index of the descriptions' words, in hundredths.
    pub similarity: u32,
    pub name_similarity: u32,
}

#[derive(Default)]
pub struct SimilarPairs {
    /// Most similar first.
    pub listed: Vec<Pair>,
    pub total: u32,
}

impl SimilarPairs {
    pub fn find(all: &[Description], notes: &Boilerplate) -> Self {
        let mut descriptions = Overlaps::new(all.iter().map(|prose| description_words(prose, notes)).collect());
        let mut names =
            Overlaps::new(all.iter().map(|prose| prose.name.words.iter().map(|word| word.0).collect()).collect());
        let actions: Vec<Classes> = all.iter().map(|prose| prose.name.first_of(ACTION)).collect();
        // No model takes `get_label` for `delete_label`, however alike the rest is.
        let opposed = |a: Classes, b: Classes| a != b && !a.is_empty() && !b.is_empty();

        let mut pairs = Self::default();
        for first in 0..all.len() {
            descriptions.compare_with_later(first);
            names.compare_with_later(first);
            for second in first + 1..all.len() {
                let description = descriptions.overlap(first, second);
                if !description.reaches(SIMILAR_IF_NAMES_ARE) || opposed(actions[first], actions[second]) {
                    continue;
                }
                let name = names.overlap(first, second);
                if description.reaches(SIMILAR) || name.reaches(SIMILAR_NAMES) {
                    pairs.add(Pair {
                        tools: [first, second],
                        similarity: description.hundredths(),
                        name_similarity: name.hundredths(),
                    });
                }
            }
        }
        pairs
    }

    fn add(&mut self, pair: Pair) {
        self.total += 1;
        if self.listed.get(LISTED_PAIRS - 1).is_none_or(|last| pair.similarity > last.similarity) {
            self.listed.insert(self.listed.partition_point(|listed| listed.similarity >= pair.similarity), pair);
            self.listed.truncate(LISTED_PAIRS);
        }
    }
}

fn description_words(prose: &Description, notes: &Boilerplate) -> Vec<u32> {
    let own = prose.sentences.iter().filter(|sentence| !notes.contains(sentence));
    let words = own.flat_map(|sentence| &sentence.terms).filter(|term| !term.classes.has(GRAMMAR));
    words.map(|term| term.id).take(COMPARED_WORDS).collect()
}

#[derive(Clone, Copy)]
struct Overlap {
    shared: u32,
    union: u32,
}

impl Overlap {
    fn reaches(self, hundredths: u32) -> bool {
        self.shared > 0 && self.shared * 100 >= self.union * hundredths
    }

    fn hundredths(self) -> u32 {
        (self.shared * 100 + self.union / 2) / self.union.max(1)
    }
}

/// Counts the words that two sets share, without comparing the sets.
///
/// The report needs the exact number of similar pairs, so every pair is visited, but each in a few instructions: words
/// that many sets hold are bits to be counted, and the others are tallied through lists of their few holders.
struct Overlaps {
    sizes: Vec<u32>,
    /// `width` blocks for each set.
    common: Vec<u64>,
    width: usize,
    /// For each set, its other shared words, as indexes into `holders`.
    rare: Vec<Vec<usize>>,
    holders: Vec<Vec<usize>>,
    /// How many rare words each set shares with the one being compared.
    tally: Vec<u32>,
}

impl Overlaps {
    fn new(sets: Vec<Vec<u32>>) -> Self {
        let mut by_word: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        let mut sizes = vec![0; sets.len()];
        for (index, set) in sets.iter().enumerate() {
            for &word in set {
                let holders = by_word.entry(word).or_default();
                if holders.last() != Some(&index) {
                    holders.push(index);
                    sizes[index] += 1;
                }
            }
        }
        let shared = by_word.into_values().filter(|holders| holders.len() > 1);
        let (frequent, holders): (Vec<_>, Vec<_>) = shared.partition(|holders| holders.len() * 8 > sets.len());

        let width = frequent.len().div_ceil(64);
        let (mut common, mut rare) = (vec![0; sets.len() * width], vec![Vec::new(); sets.len()]);
        for (bit, holders) in frequent.iter().enumerate() {
            holders.iter().for_each(|set| common[set * width + bit / 64] |= 1 << (bit % 64));
        }
        for (word, holders) in holders.iter().enumerate() {
            holders.iter().for_each(|&set| rare[set].push(word));
        }
        Self { sizes, common, width, rare, holders, tally: vec![0; sets.len()] }
    }

    fn compare_with_later(&mut self, first: usize) {
        self.tally[first..].fill(0);
        for &word in &self.rare[first] {
            self.holders[word].iter().rev().take_while(|&&set| set > first).for_each(|&set| self.tally[set] += 1);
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
