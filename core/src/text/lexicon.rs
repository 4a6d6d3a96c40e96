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

/// A trie of phrases, flattened: the key is the hash of a phrase's tokens so far.
///
/// These tables are much of the module's size, so a phrase takes four bytes, and the start of one a single bit.
pub struct Lexicon {
    /// Where the phrases start for each value of a hash's top `BUCKET_BITS`.
    pub buckets: [u16; (1 << BUCKET_BITS) + 1],
    /// The low half of each phrase's hash. It is noise, and apart from it the rest compresses well.
    pub lows: &'static [u16],
    /// The few bits of each hash that remain and, below them, an index into `classes`.
    pub rests: &'static [u16],
    pub classes: &'static [Classes],
    /// A bit for each low half of a hash, set if a longer phrase may start so. A false one only costs a look.
    pub openings: [u8; (1 << u16::BITS) / 8],
}

impl Lexicon {
    /// The length in tokens and the classes of the longest phrase that `tokens` starts with.
    pub fn longest(&self, tokens: &[Token], language: Language) -> Option<(usize, Classes)> {
        let mut longest = None;
        self.each_phrase(tokens, language, |length, classes| longest = Some((length, classes)));
        longest
    }

    /// The classes of every phrase that `tokens` starts with.
    pub fn all(&self, tokens: &[Token], language: Language) -> Classes {
        let mut all = Classes::NONE;
        self.each_phrase(tokens, language, |_, classes| all = all.or(classes));
        all
    }

    #[inline(always)]
    fn each_phrase(&self, tokens: &[Token], language: Language, mut found: impl FnMut(usize, Classes)) {
        let mut hash = language.seed();
        for (index, token) in tokens.iter().enumerate() {
            hash = extend(hash, token.stem);
            let (bucket, low, middle) = split(hash);
            for phrase in usize::from(self.buckets[bucket])..usize::from(self.buckets[bucket + 1]) {
                if self.lows[phrase] == low && self.rests[phrase] ^ middle < 1 << BUCKET_BITS {
                    found(index + 1, self.classes[usize::from(self.rests[phrase] ^ middle)]);
                }
            }
            if self.openings[usize::from(low / 8)] & 1 << (low % 8) == 0 {
                return;
            }
        }
    }
}
