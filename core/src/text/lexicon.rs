//! Looks phrases up in the word classes that the build script compiled from `data/`.

use super::Language;
use super::token::{BUCKET_BITS, Token, extend, split};

/// A set of one lexicon's classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(pub u64);

impl Classes {
    pub const NONE: Self = Self(0);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether any of `other` is in the set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What the tokens read so far amount to.
#[derive(Clone, Copy)]
pub struct Meaning {
    /// Of the phrase that ends here, if one does.
    pub classes: Classes,
    /// Whether longer phrases start so.
    pub goes_on: bool,
}

/// A trie of phrases, flattened: the key is the hash of a phrase's tokens so far.
///
/// An entry takes four bytes, a quarter of what a general map needs, since these tables are most of the module's data.
pub struct Lexicon {
    /// Where the entries start for each value of a hash's top `BUCKET_BITS`.
    pub buckets: [u16; (1 << BUCKET_BITS) + 1],
    /// The low half of each entry's hash. It is noise, and apart from it the rest compresses well.
    pub lows: &'static [u16],
    /// The few bits of each hash that remain and, below them, an index into `meanings`.
    pub rests: &'static [u16],
    pub meanings: &'static [Meaning],
}

impl Lexicon {
    #[inline(always)]
    fn get(&self, hash: u32) -> Option<Meaning> {
        let (bucket, low, middle) = split(hash);
        let mut entries = self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize;
        let entry = entries.find(|&entry| self.lows[entry] == low && self.rests[entry] ^ middle < 1 << BUCKET_BITS)?;
        Some(self.meanings[usize::from(self.rests[entry] ^ middle)])
    }

    /// The length in tokens and the classes of the longest phrase that `tokens` starts with.
    pub fn longest(&self, tokens: &[Token], language: Language) -> Option<(usize, Classes)> {
        let (mut hash, mut longest) = (language.seed(), None);
        for (index, token) in tokens.iter().enumerate() {
            hash = extend(hash, token.stem);
            let Some(Meaning { classes, goes_on }) = self.get(hash) else { break };
            if classes != Classes::NONE {
                longest = Some((index + 1, classes));
            }
            if !goes_on {
                break;
            }
        }
        longest
    }

    /// The classes of every phrase that `tokens` starts with.
    pub fn all(&self, tokens: &[Token], language: Language) -> Classes {
        let (mut hash, mut all) = (language.seed(), Classes::NONE);
        for token in tokens {
            hash = extend(hash, token.stem);
            let Some(Meaning { classes, goes_on }) = self.get(hash) else { break };
            all = all.or(classes);
            if !goes_on {
                break;
            }
        }
        all
    }
}
