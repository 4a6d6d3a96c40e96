//! Reads an MCP server's `tools/list`, and says whether a model will understand it, whether clients will load it,
//! whether it is poisoned, and whether it has changed.
//!
//! The crate is pure: no files, clock, network or randomness. The same text always gives the same report.
//!
//! ```
//! let list = r#"[{"name": "ping", "inputSchema": {"type": "object"}}]"#;
//! let report = forecall_core::lint(list, &Default::default())?;
//! assert_eq!(report.tools[0].issues[0].code, "no_description");
//! # Ok::<(), forecall_core::InputError>(())
//! ```

// docs/architecture.md gives the order in which these may import each other.
mod bulk;
mod catalog;
mod diff;
mod drift;
mod hash;
mod intent;
mod json;
mod lang;
mod lint;
mod lint_sarif;
pub mod machine;
mod memo;
mod order;
mod parse;
pub mod pin;
mod reading;
mod recognise;
mod redaction;
mod report;
mod reveal;
mod rules;
mod scan;
mod schema;
mod score;
mod settings;
mod text;

#[cfg(test)]
mod generated;

pub use catalog::{InputError, InputFault, InvalidField, ShapeCause, SnakeCaseKey, SyntaxCause};
pub use diff::{DiffError, DiffInput, DiffNote, DiffOptions, DiffReport, diff};
pub use drift::{Change, ChangeKind, Diff, Impact, Mark, Scores, Span};
pub use hash::hash;
pub use json::Location;
pub use lang::Lang;
pub use lint::{LintOptions, lint};
pub use lint_sarif::{ListFile, lint_sarif};
pub use parse::{Handshake, ParsedList, parse};
pub use recognise::is_list;
pub use redaction::keep_findings;
pub use report::{
    FailedGate, Gate, Issue, LintReport, Notice, NoticeCode, RulePage, TargetVerdict, ToolScore, rule_pages,
};
pub use rules::conformance::{Confidence as ConstraintConfidence, Effect, TargetEffect};
pub use rules::security::Confidence;
pub use rules::{Category, LintSeverity, Payload, Severity, Threshold, Tools};
pub use scan::{ScanFinding, ScanOptions, ScanReport, scan};
pub use score::{Components, LINT_VERSION, TopFix};
pub use settings::{AppliedSettings, Settings, SettingsEffect, SettingsEffectKind};
