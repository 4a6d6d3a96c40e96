//! How keys are hashed for the vocabulary's perfect hash. The build script shares this file.

/// Replaces the SipHash of `phf::Map`, which is too slow to run for each token. The table never changes, so
/// hostile input cannot make it collide.
#[inline(always)]
pub const fn mix(key: u64, seed: u64) -> u64 {
    let hash = (key ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
