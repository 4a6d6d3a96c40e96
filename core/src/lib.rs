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
mod api;
mod ascii;
pub mod baseline;
mod catalog;
mod conformance;
pub mod cross_server;
mod diagnostic;
mod diff;
mod json;
mod lang;
mod memo;
mod output;
mod quality;
mod registry;
mod schema;
mod security;
mod settings;
mod text;

#[cfg(test)]
mod generated;
#[cfg(test)]
mod testing;

pub use api::detect::is_list;
pub use api::diff::{DiffError, DiffInput, DiffNote, DiffOptions, DiffReport, diff};
pub use api::hash::hash;
pub use api::lint::{LintOptions, lint};
pub use api::lint_sarif::{ListFile, lint_sarif};
pub use api::parse::{Handshake, ParsedList, parse};
pub use api::redaction::keep_findings;
pub use api::scan::{ScanFinding, ScanOptions, ScanReport, scan};
pub use catalog::{InputError, InputFault, InvalidField, ShapeCause, SnakeCaseKey, SyntaxCause};
pub use diagnostic::{
    Category, Confidence, ConstraintConfidence, Effect, LintSeverity, Message, MessagePart, Payload, Severity,
    TargetEffect, Threshold, Tools,
};
pub use diff::{Change, ChangeKind, Diff, Impact, Mark, Reason, Scores, Span};
pub use json::Location;
pub use lang::Lang;
pub use output::{
    FailedGate, Gate, Issue, LintReport, Notice, NoticeCode, RulePage, TargetVerdict, ToolScore, rule_pages,
};
pub use quality::score::{Components, LINT_VERSION, TopFix};
pub use settings::{AppliedSettings, Settings, SettingsEffect, SettingsEffectKind};
