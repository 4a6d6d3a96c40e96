//! Pinning: the baseline format, and every verdict of `baseline`, `check`, `approve` and `guard`. `docs/pinning.md` is
//! its manual.
//!
//! A [`Review`] compares a list with its pin and scans it, item by item. An [`Outcome`] or a [`GuardDecision`] says what
//! follows from that, and has the text to store.

mod approved;
mod coverage;
mod diagnostics;
mod drift;
mod format;
mod guard;
pub mod guardbee;
mod list;
mod notes;
mod options;
mod outcome;
mod pending;
mod review;
mod stored;
mod variant;
mod write;

pub use coverage::Coverage;
pub use format::{Baseline, is_baseline, parse_stored, server_id};
pub use guard::{Block, BlockReason, GuardDecision, ResourceDecision};
pub use list::{List, ServerInfo};
pub use options::{NoConsent, PinFiles, PinOptions};
pub use outcome::{Outcome, PinStatus};
pub use pending::{Observer, Pending};
pub use review::Review;
pub use stored::{BaselineSummary, PendingSummary, read_baseline, read_pending};
pub use variant::{Era, Variant};
