//! What every rule shares: its record, its severity, and what it reports.

mod effect;
mod finding;
mod message;
mod rule;
mod severity;

pub use effect::{ConstraintConfidence, Effect, TargetEffect};
pub use finding::{Finding, Findings, MAX_FINDINGS, Payload, Tools};
pub(crate) use message::message;
pub use message::{Message, MessagePart, quote};
pub(crate) use rule::rules;
pub use rule::{Category, Rule};
pub use severity::{Confidence, LintSeverity, Severity, Threshold};
