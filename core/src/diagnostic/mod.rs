//! What every rule uses: its record, its severity, and the [`Finding`] that it reports. `run` turns a finding into a
//! `Diagnostic`.

mod effect;
mod finding;
mod message;
mod rule;
mod severity;

pub use effect::{ConstraintConfidence, Effect, TargetEffect};
pub use finding::{Finding, Findings, MAX_FINDINGS, Payload, Tools};
pub(crate) use message::message;
pub use message::{Message, MessagePart, quote, quote_whole};
pub(crate) use rule::rules;
pub use rule::{Category, Rule};
pub use severity::{Confidence, LintSeverity, Severity, Threshold};
