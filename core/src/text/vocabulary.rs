//! Every stem that any word list has. A token is compared with it once, so that lexicons need only compare ids.

use super::phf_keys::mix;
use super::token::{Stem, Token, split};

/// A minimal perfect hash function, as `phf_generator` makes it.
struct PerfectHash {
    seed: u64,
    pilots: &'static [u8],
    remap: &'static [u32],
    len: usize,
}

impl PerfectHash {
    /// The only slot that can hold `key`. The caller must check that it does.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        phf_shared::ptrhash::get_index(self.seed, mix(key, self.seed), self.pilots, self.remap, self.len) as usize
    }
}

struct Vocabulary {
    /// From a stem's hash to its id.
    index: PerfectHash,
    /// All stems, joined in the order of their ids.
    text: &'static str,
    /// The length of each stem. These compress to a fraction of the size of offsets.
    lengths: &'static [[u8; 8]],
    /// Where in `text` each block of `lengths` starts.
    block_starts: &'static [u32],
}

static VOCABULARY: Vocabulary = include!(concat!(env!("OUT_DIR"), "/vocabulary.rs"));

/// The tokens of `text`, ready to be looked up in a lexicon.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    split(text).map(|token| Token { word: id_of(&text[token.range()], token.stem), ..token })
}

fn id_of(word: &str, stem_hash: u32) -> Option<u16> {
    let id = VOCABULARY.index.slot(stem_hash.into()) as u16;
    Stem::of(word).equals(stem(id)).then_some(id)
}

#[inline(always)]
pub(super) fn stem(id: u16) -> &'static str {
    let Vocabulary { text, lengths, block_starts, .. } = &VOCABULARY;
    let (block, at) = (usize::from(id / 8), usize::from(id % 8));
    let before = sum_of_first(lengths[block], at);
    &text[block_starts[block] as usize + before..][..usize::from(lengths[block][at])]
}

/// Adds the first `count` bytes, fewer than eight, without a loop: its end would be mispredicted for most words.
#[inline(always)]
fn sum_of_first(bytes: [u8; 8], count: usize) -> usize {
    const EACH_PAIR: u64 = u64::MAX / 0xFFFF;
    const LOW_BYTES: u64 = EACH_PAIR * 0xFF;
    let first = u64::from_le_bytes(bytes) & ((1 << (8 * count)) - 1);
    let pair_sums = (first & LOW_BYTES) + ((first >> 8) & LOW_BYTES);
    (pair_sums.wrapping_mul(EACH_PAIR) >> 48) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed_stem(word: &str) -> Option<&'static str> {
        tokens(word).next()?.word.map(stem)
    }

    #[test]
    fn finds_a_word_in_any_case_and_with_any_regular_ending() {
        assert_eq!(
            ["Deletes", "QUERIES", "FÜR", "qzxv"].map(listed_stem),
            [Some("delet"), Some("query"), Some("für"), None]
        );
    }

    #[test]
    fn adds_any_number_of_lengths() {
        let lengths = [255, 1, 254, 0, 253, 7, 252, 251];
        for count in 0..8 {
            assert_eq!(sum_of_first(lengths, count), lengths[..count].iter().copied().map(usize::from).sum::<usize>());
        }
    }

    #[test]
    fn an_equal_hash_is_not_a_match() {
        let hash = split("password").next().unwrap().stem;
        assert!(id_of("password", hash).is_some());
        assert_eq!(id_of("passwork", hash), None);
    }
}
