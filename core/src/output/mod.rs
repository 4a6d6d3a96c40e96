//! What the jobs return. These types are the JSON that users' programs read, so keys are added and never renamed.

mod gates;
mod matrix;
mod notices;
mod pages;
mod quota;
pub mod sarif;

pub use gates::{FailedGate, Gate, Gates};
pub use matrix::{TargetVerdict, matrix};
pub use notices::{Notice, NoticeCode, notices};
pub use pages::{RulePage, rule_pages};
pub use quota::FindingLimit;

use serde::Serialize;

use crate::diagnostic::{Category, Finding, LintSeverity, Payload, Severity};
use crate::json::{Location, Locator, Offset};
use crate::lang::Lang;
use crate::quality::score::{Components, TopFix};
use crate::settings::AppliedSettings;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LintReport {
    /// Scores are comparable only within one version.
    pub lint_version: u32,
    pub tool_count: u32,
    /// The mean score to one decimal; 0 for an empty list.
    pub score_avg: f64,
    /// All similar pairs, including those not listed as issues.
    pub confusable_pairs_total: u32,
    /// In input order.
    pub tools: Vec<ToolScore>,
    pub server_issues: Vec<Issue>,
    /// The official SDK clients first, then each chosen target.
    pub matrix: Vec<TargetVerdict>,
    /// An estimate, for the tools and the server's instructions.
    pub tokens: u32,
    /// The edits that would raise the average most, best first.
    pub top_fixes: Vec<TopFix>,
    /// Remarks on the input. They never fail a gate.
    pub notices: Vec<Notice>,
    pub failed_gates: Vec<FailedGate>,
    /// Findings that the settings ignore, or whose rule they turn off.
    pub ignored_count: u32,
    /// How many of those are security findings.
    pub ignored_security_count: u32,
    /// Repeats of a rule that are left out because there are thousands. Absent if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unlisted_count: Option<u32>,
    /// Present if the settings changed this report.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub applied_settings: Option<AppliedSettings>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ToolScore {
    pub name: String,
    /// The sum of the components, from 0 to 100.
    pub score: u32,
    pub components: Components,
    pub issues: Vec<Issue>,
    /// The description's length, in words or their equivalent.
    pub words: u32,
    /// Nested parameters included.
    pub param_count: u32,
    /// An estimate.
    pub tokens: u32,
    #[serde(flatten)]
    pub location: Location,
}

/// A finding, as `lint` reports it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Issue {
    pub severity: LintSeverity,
    /// `severity` merges the two mildest levels, which a gate can tell apart.
    #[serde(skip)]
    pub(crate) level: Severity,
    pub code: &'static str,
    #[serde(flatten)]
    pub payload: Payload,
    pub category: Category,
    /// What is wrong, and what to do.
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    #[serde(skip)]
    pub(crate) offset: Offset,
}

impl LintReport {
    pub fn issues(&self) -> impl Iterator<Item = &Issue> {
        self.server_issues.iter().chain(self.tools.iter().flat_map(|tool| &tool.issues))
    }
}

impl Issue {
    pub(crate) fn new(finding: Finding, locator: &Locator, lang: Lang) -> Self {
        let Finding { rule, severity, offset, problem, payload } = finding;
        Self {
            severity: severity.into(),
            level: severity,
            code: rule.code,
            payload,
            category: rule.category,
            message: lang.join(&problem, rule.fix.get(lang)),
            location: locator.locate(offset),
            offset,
        }
    }
}
