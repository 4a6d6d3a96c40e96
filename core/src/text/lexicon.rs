//! Looks phrases up in the word classes that the build script compiled from `data/`.

use super::Language;
use super::token::{Token, extend};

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

    /// Whether any of `other` is in the set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A trie of phrases, flattened: the key is the hash of a phrase's tokens so far.
pub struct Lexicon {
    /// The classes of the phrase that ends here, shifted left by one. The low bit says that longer phrases exist.
    pub entries: phf::Map<u32, u64>,
}

impl Lexicon {
    /// The length in tokens and the classes of the longest phrase that `tokens` starts with.
    pub fn longest(&self, tokens: &[Token], language: Language) -> Option<(usize, Classes)> {
        let (mut hash, mut longest) = (language.seed(), None);
        for (index, token) in tokens.iter().enumerate() {
            hash = extend(hash, token.stem);
            let Some(&entry) = self.entries.get(&hash) else { break };
            if entry > 1 {
                longest = Some((index + 1, Classes(entry >> 1)));
            }
            if entry & 1 == 0 {
                break;
            }
        }
        longest
    }
}
