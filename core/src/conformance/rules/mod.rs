//! One file holds a rule: its page, its check and its tests.

pub mod compat;
pub mod spec;
