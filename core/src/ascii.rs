//! Reads text with few steps and few branches. For WebAssembly, the standard library reads one byte at a time, or four.

use std::hash::{Hash, Hasher};

const EACH_BYTE: u64 = u64::MAX / 0xFF;

/// `matches!` for a byte, by way of a table. Comparisons would branch on every letter and space, and be mispredicted.
macro_rules! is_one_of {
    ($byte:expr, $pattern:pat) => {{
        static TABLE: [bool; 256] = {
            let (mut table, mut index) = ([false; 256], 0);
            while index < table.len() {
                table[index] = matches!(index as u8, $pattern);
                index += 1;
            }
            table
        };
        TABLE[usize::from($byte)]
    }};
}
pub(crate) use is_one_of;

/// How many bytes at the start are ASCII from the space to the tilde.
pub fn printable_length(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // Only a stranger borrows from, or carries into, the byte after it. So the first one is flagged exactly.
        let word = u64::from_le_bytes(word);
        let strangers = (word | word.wrapping_sub(EACH_BYTE * 0x20) | word.wrapping_add(EACH_BYTE)) & EACH_BYTE << 7;
        if strangers != 0 {
            return 8 * index + strangers.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|byte| matches!(byte, b' '..=b'~')).count()
}

#[inline(always)]
pub fn count_beyond_ascii(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    let in_words = words.iter().map(|&word| (u64::from_le_bytes(word) & EACH_BYTE << 7).count_ones() as usize);
    in_words.sum::<usize>() + rest.iter().map(|&byte| usize::from(byte >> 7)).sum::<usize>()
}

/// A string as the key of a map.
#[derive(Clone, Copy, Eq)]
pub struct Key<'a>(pub &'a str);

impl Key<'_> {
    /// The whole words, and the last eight bytes, which may overlap them.
    #[inline(always)]
    fn words(&self) -> (&[[u8; 8]], u64) {
        let bytes = self.0.as_bytes();
        let short = || bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        (bytes.as_chunks().0, bytes.last_chunk().map_or_else(short, |&last| u64::from_le_bytes(last)))
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        let ((ours, our_last), (theirs, their_last)) = (self.words(), other.words());
        (self.0.len(), our_last) == (other.0.len(), their_last)
            && ours.iter().zip(theirs).all(|(&a, &b)| u64::from_le_bytes(a) == u64::from_le_bytes(b))
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (words, last) = self.words();
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = words.iter().fold(self.0.len() as u64, |hash, &word| mix(hash, u64::from_le_bytes(word)));
        hasher.write_u64(mix(hash, last));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_at_any_stranger_in_any_place() {
        for (byte, place, filler) in (0..=u8::MAX).flat_map(|byte| (0..38).map(move |at| (byte, at / 2, b" ~"[at % 2])))
        {
            let mut bytes = [filler; 19];
            bytes[place] = byte;
            assert_eq!(printable_length(&bytes), if matches!(byte, b' '..=b'~') { 19 } else { place });
        }
    }

    #[test]
    fn counts_bytes_beyond_ascii_in_any_place() {
        for place in 0..19 {
            let text = format!("{}é{}語", "~".repeat(place), "\x7f".repeat(19 - place));
            assert_eq!(count_beyond_ascii(text.as_bytes()), 5);
        }
    }

    #[test]
    fn keys_differ_by_any_byte_and_by_length() {
        let text = "a".repeat(19);
        assert!(Key(&text) == Key(&text.clone()));
        for place in 0..text.len() {
            assert!(Key(&text) != Key(&text[..place]));
            assert!(Key(&text) != Key(&format!("{}b{}", &text[..place], &text[place + 1..])));
        }
    }
}
