//! Reads an MCP server's `tools/list`, and says whether a model will understand it.
//!
//! The crate is pure: no files, clock, network or randomness. The same text always gives the same report.
//!
//! ```
//! let list = r#"[{"name": "ping", "inputSchema": {"type": "object"}}]"#;
//! let report = forecall_core::lint(list, &Default::default())?;
//! assert_eq!(report.tools[0].issues[0].code, "no_description");
//! # Ok::<(), forecall_core::InputError>(())
//! ```

// Each module imports only from those above it.
mod lang;
mod memo;
mod order;

mod json;

mod catalog;

mod schema;
mod text;

mod intent;
mod reading;
mod reveal;

mod rules;
mod score;

mod settings;

mod drift;

mod report;

mod hash;
mod lint;
mod lint_sarif;
pub mod machine;
mod parse;
pub mod pin;
mod recognise;
mod scan;

mod diff;

#[cfg(test)]
mod generated;

pub use catalog::{InputError, InputFault, InvalidField, ShapeCause, SnakeCaseKey, SyntaxCause};
pub use diff::{DiffError, DiffOptions, DiffReport, diff};
pub use drift::{Change, ChangeKind, Diff, Impact, Mark, Scores, Span};
pub use hash::hash;
pub use json::Location;
pub use lang::Lang;
pub use lint::{LintOptions, lint};
pub use lint_sarif::{ListFile, lint_sarif};
pub use parse::{Handshake, ParsedList, parse};
pub use recognise::is_list;
pub use report::{
    FailedGate, Gate, Issue, LintReport, Notice, NoticeCode, RulePage, TargetVerdict, ToolScore, rule_pages,
};
pub use rules::conformance::{Confidence as ConstraintConfidence, Effect, TargetEffect};
pub use rules::security::Confidence;
pub use rules::{Category, LintSeverity, Payload, Severity, Threshold, Tools};
pub use scan::{ScanFinding, ScanOptions, ScanReport, scan};
pub use score::{Components, LINT_VERSION, TopFix};
pub use settings::Settings;
