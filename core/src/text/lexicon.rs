//! Looks phrases up in the word classes that the build script compiled from `data/`.

use super::Language;
use super::token::{BUCKETS, GROUP, Token, extend, split};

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
/// These tables are much of the module's size, so a phrase takes three bytes, and the start of one a single bit. Only 28
/// bits of a hash are kept: about one unlisted word in 25,000 is taken for a listed one.
pub struct Lexicon {
    /// A hash's top bits choose a bucket, whose phrases start at the sum of its group's place and its own.
    pub groups: [u16; BUCKETS / GROUP + 1],
    pub buckets: [u8; BUCKETS + 1],
    /// For each phrase, the low half of its hash, and an index into `classes`.
    pub lows: &'static [u16],
    pub kinds: &'static [u8],
    pub classes: &'static [Classes],
    /// A bit for each low half of a hash, set if a longer phrase may start so. A false one only costs a look.
    pub openings: [u8; (1 << u16::BITS) / 8],
}

impl Lexicon {
    /// The length in tokens and the classes of the longest phrase that `tokens` starts with.
    #[inline(always)]
    pub fn longest(&self, tokens: &[Token], language: Language) -> Option<(usize, Classes)> {
        let mut longest = None;
        self.each_phrase(tokens, language, |length, classes| longest = Some((length, classes)));
        longest
    }

    /// The classes of every phrase that `tokens` starts with.
    #[inline(always)]
    pub fn all(&self, tokens: &[Token], language: Language) -> Classes {
        let mut all = Classes::NONE;
        self.each_phrase(tokens, language, |_, classes| all = all.or(classes));
        all
    }

    #[inline(always)]
    fn start_of(&self, bucket: usize) -> usize {
        usize::from(self.groups[bucket / GROUP]) + usize::from(self.buckets[bucket])
    }

    #[inline(always)]
    fn place_of(&self, bucket: usize, low: u16) -> Option<usize> {
        let (start, end) = (self.start_of(bucket), self.start_of(bucket + 1));
        // Nearly every bucket fits in this window, which is compared without a branch to mispredict.
        let place = match self.lows[start..] {
            [a, b, c, d, e, f, ..] if end - start <= 6 => {
                let bit = |known: u16, place: u32| u32::from(known == low) << place;
                (bit(a, 0) | bit(b, 1) | bit(c, 2) | bit(d, 3) | bit(e, 4) | bit(f, 5)).trailing_zeros() as usize
            }
            _ => self.lows[start..end].iter().position(|&known| known == low)?,
        };
        Some(start + place).filter(|&place| place < end)
    }

    #[inline(always)]
    fn each_phrase(&self, tokens: &[Token], language: Language, mut found: impl FnMut(usize, Classes)) {
        let mut hash = language.seed();
        for (index, token) in tokens.iter().enumerate() {
            hash = extend(hash, token.stem);
            let (bucket, low) = split(hash);
            if let Some(place) = self.place_of(bucket, low) {
                found(index + 1, self.classes[usize::from(self.kinds[place])]);
            }
            if self.openings[usize::from(low / 8)] & 1 << (low % 8) == 0 {
                return;
            }
        }
    }
}
