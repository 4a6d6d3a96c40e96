//! Looks phrases up in the word classes that the build script compiled from `data/`.
//!
//! Each lexicon has its own `Class` enum, so the compiler refuses to test one lexicon's set for another's class.

use enumset::{EnumSet, EnumSetType};

use super::phf_keys::{mix, node_key};
use super::{Language, Token};

pub trait ClassSet {
    /// Whether any of `classes` is in this set.
    fn has(self, classes: Self) -> bool;
}

impl<C: EnumSetType> ClassSet for EnumSet<C> {
    #[inline(always)]
    fn has(self, classes: Self) -> bool {
        !self.is_disjoint(classes)
    }
}

/// A minimal perfect hash function, as `phf_generator` makes it.
pub struct PerfectHash {
    pub seed: u64,
    pub pilots: &'static [u8],
    pub remap: &'static [u32],
    pub len: usize,
}

impl PerfectHash {
    /// The only slot that can hold `key`. The caller must check that it does.
    #[inline(always)]
    pub(super) fn slot(&self, key: u64) -> usize {
        phf_shared::ptrhash::get_index(self.seed, mix(key, self.seed), self.pilots, self.remap, self.len) as usize
    }
}

/// A trie of phrases, with a root for each language. A node is found by hashing its parent and its last word.
pub struct Lexicon<C: EnumSetType + 'static> {
    pub index: PerfectHash,
    pub nodes: &'static [Node],
    /// The distinct sets of classes, which many nodes share.
    pub class_sets: &'static [EnumSet<C>],
}

/// A listed phrase, or a prefix of one, or both.
pub struct Node {
    /// The `prefix` of the phrase without its last word. For a single word, the number of its language.
    pub parent: u16,
    /// The vocabulary id of its last word.
    pub word: u16,
    /// The number by which longer phrases refer to this one, or 0 if there are none.
    pub prefix: u16,
    /// An index into `class_sets`. The set is empty if this is only a prefix.
    pub classes: u16,
}

impl<C: EnumSetType> Lexicon<C> {
    /// The length in tokens and the classes of the longest phrase that `tokens` starts with.
    #[inline(always)]
    pub fn longest(&self, tokens: &[Token], language: Language) -> Option<(usize, EnumSet<C>)> {
        let mut longest = None;
        self.each_prefix(tokens, language, |length, classes| {
            if !classes.is_empty() {
                longest = Some((length, classes));
            }
        });
        longest
    }

    /// The classes of every phrase that `tokens` starts with.
    #[inline(always)]
    pub fn all(&self, tokens: &[Token], language: Language) -> EnumSet<C> {
        let mut all = EnumSet::empty();
        self.each_prefix(tokens, language, |_, classes| all |= classes);
        all
    }

    #[inline(always)]
    fn each_prefix(&self, tokens: &[Token], language: Language, mut visit: impl FnMut(usize, EnumSet<C>)) {
        let mut parent = language as u16;
        for (index, token) in tokens.iter().enumerate() {
            let Some(word) = token.word else { return };
            let node = &self.nodes[self.index.slot(node_key(parent, word))];
            if node_key(node.parent, node.word) != node_key(parent, word) {
                return;
            }
            visit(index + 1, self.class_sets[usize::from(node.classes)]);
            if node.prefix == 0 {
                return;
            }
            parent = node.prefix;
        }
    }

    /// Every phrase of `language`, as its stems, with its classes.
    #[cfg(test)]
    pub fn phrases(&self, language: Language) -> Vec<(Vec<&'static str>, EnumSet<C>)> {
        let mut nodes = Vec::from_iter(self.nodes);
        // A prefix has a higher number than its parent, so this puts parents first.
        nodes.sort_by_key(|node| node.parent);
        let mut prefixes = std::collections::BTreeMap::from([(language as u16, Vec::new())]);
        let mut phrases = Vec::new();
        for node in nodes {
            let Some(mut stems) = prefixes.get(&node.parent).cloned() else { continue };
            stems.push(super::vocabulary::stem(node.word));
            prefixes.extend((node.prefix != 0).then(|| (node.prefix, stems.clone())));
            phrases.push((stems, self.class_sets[usize::from(node.classes)]));
        }
        phrases.retain(|(_, classes)| !classes.is_empty());
        phrases
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::text::token::Stem;
    use crate::text::{quality, tokens};

    #[expect(dead_code, reason = "the test names only a few of the classes")]
    mod many {
        include!(concat!(env!("OUT_DIR"), "/many_classes.rs"));
    }

    #[test]
    fn classes_past_the_64th_stay_distinct() {
        let classes_of = |count| {
            let phrase = Vec::from_iter(tokens(&"the ".repeat(count)));
            many::LEXICON.longest(&phrase, Language::English).unwrap().1
        };
        assert_eq!([1, 64, 65, 130].map(classes_of), [many::C1, many::C64, many::C65, many::C130]);
        assert!((1..=130).map(classes_of).eq(many::Classes::all().iter().map(EnumSet::only)));
        assert!(!many::C65.has(many::C1 | many::C64 | many::C129));
    }

    #[test]
    fn lists_exactly_the_phrases_of_its_file() {
        let stems = |entry: &str| {
            Vec::from_iter(tokens(entry).map(|token| String::from_iter(Stem::of(&entry[token.range()]).chars())))
                .join(" ")
        };
        let lines = include_str!("../../data/quality/en.txt").lines().filter(|line| !line.starts_with(['#', '[']));
        let written = lines.flat_map(|line| line.split(',')).map(stems).filter(|phrase| !phrase.is_empty());
        let listed = quality::LEXICON.phrases(Language::English).into_iter().map(|(stems, _)| stems.join(" "));
        assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(written));
    }

    #[test]
    fn a_word_is_listed_only_in_its_own_language() {
        let word = Vec::from_iter(tokens("und"));
        assert!(quality::LEXICON.all(&word, Language::German).has(quality::GRAMMAR));
        assert_eq!(quality::LEXICON.longest(&word, Language::English), None);
    }
}
