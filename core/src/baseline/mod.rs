//! Pinning: the baseline format, and every verdict of `baseline`, `check`, `approve` and `guard`. `docs/pinning.md` is
//! its manual.
//!
//! A job takes the text of a list and of its baseline, and returns a [`Decision`]: a report, and the text to store.
//! All jobs rest on one `Review`, which has a verdict for each tool name and for the instructions.

mod approved;
mod drift;
mod format;
mod guard;
mod guardbee;
mod jobs;
mod list;
mod notes;
mod options;
mod pending;
mod report;
mod review;
mod sarif;
mod stored;
mod variant;
mod write;

pub use format::server_id;
pub use guard::{GuardDecision, Objection, ObjectionReason, guard, guard_greeting};
pub use jobs::{approve, baseline, check};
pub use list::ServerInfo;
pub use options::{PinOptions, SarifFiles};
pub use report::{CatalogFinding, Decision, DriftFinding, PinReport, PinStatus, PinVerdict};
pub use stored::{BaselineSummary, PendingSummary, read_baseline, read_pending};
pub(crate) use stored::{PinnedList, pinned_list};
pub use variant::Era;
