//! Whether a definition has changed, and how much the change matters.

mod canonical;

pub use canonical::{canonical, hash, same, sha256_hex, sorted};
