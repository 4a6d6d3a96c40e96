//! How keys are hashed for the perfect-hash tables. The build script shares this file.

/// The key of the trie node that extends the prefix `parent` by `word`.
pub const fn node_key(parent: u16, word: u16) -> u64 {
    (parent as u64) << u16::BITS | word as u64
}

/// Replaces the SipHash of `phf::Map`, which is too slow to run several times for each token. A table never changes, so
/// hostile input cannot make it collide.
#[inline(always)]
pub const fn mix(key: u64, seed: u64) -> u64 {
    let hash = (key ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
