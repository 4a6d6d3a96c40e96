//! Lone surrogates: `\u` escapes that are half of a pair, as a server sends when it cuts a text inside an emoji.
//!
//! JSON allows them, but a Rust string cannot hold one. Each is read as U+FFFD, as most clients show it, followed by a
//! private-use character that records which surrogate it was, so that changing one changes the hash.
//! Stored baselines depend on this mapping: do not change it.

use std::ops::Range;

const HIGH: Range<u32> = 0xD800..0xDC00;
const LOW: Range<u32> = 0xDC00..0xE000;
const FIRST_PRIVATE_USE: u32 = 0xE000;
const ESCAPE_BYTES: usize = r"\uD800".len();

/// A copy of `json` with its lone surrogates replaced. The two characters take six bytes, as the escape did, so every
/// offset in the copy is also valid in `json`.
pub fn replace_lone(json: &str) -> Vec<u8> {
    let mut bytes = json.as_bytes().to_vec();
    let mut next = 0;
    while let Some(distance) = bytes.get(next..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        let start = next + distance;
        let end = start + ESCAPE_BYTES;
        next = match code_unit(json, start) {
            Some(unit) if HIGH.contains(&unit) && code_unit(json, end).is_some_and(|unit| LOW.contains(&unit)) => {
                end + ESCAPE_BYTES
            }
            Some(unit) if HIGH.contains(&unit) || LOW.contains(&unit) => {
                let marker = char::from_u32(unit - HIGH.start + FIRST_PRIVATE_USE).expect("U+E000 to U+E7FF are valid");
                let written = char::REPLACEMENT_CHARACTER.encode_utf8(&mut bytes[start..]).len();
                marker.encode_utf8(&mut bytes[start + written..end]);
                end
            }
            // Skips the escaped character too, which may be another backslash.
            _ => start + 2,
        };
    }
    bytes
}

/// The value of the `\uXXXX` escape at `start`, if there is one.
fn code_unit(json: &str, start: usize) -> Option<u32> {
    u32::from_str_radix(json.get(start..start + ESCAPE_BYTES)?.strip_prefix(r"\u")?, 16).ok()
}
