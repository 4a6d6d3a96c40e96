//! The JSON of `scan`.

use serde::Serialize;

use super::Issue;
use crate::lang::Lang;
use crate::run::{Diagnostic, Notice, Run};
use crate::settings::AppliedSettings;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ScanReport {
    pub tool_count: u32,
    /// The server's, then each tool's in input order.
    pub findings: Vec<ScanFinding>,
    /// Remarks on the input.
    pub notices: Vec<Notice>,
    /// Findings that the settings ignore, or whose rule they turn off.
    pub ignored_count: u32,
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
pub struct ScanFinding {
    /// `null` for the list as a whole or the server's instructions, and empty for a tool without a name.
    pub tool: Option<String>,
    #[serde(flatten)]
    pub issue: Issue,
}

impl ScanReport {
    pub(crate) fn new(tool_count: u32, run: Run, lang: Lang) -> Self {
        let finding = |diagnostic: Diagnostic| ScanFinding {
            tool: diagnostic.item.tool_name().map(str::to_owned),
            issue: Issue::new(diagnostic, lang),
        };
        Self {
            tool_count,
            unlisted_count: run.unlisted(),
            findings: run.diagnostics.into_iter().map(finding).collect(),
            notices: run.notices,
            ignored_count: run.ignored_count,
            applied_settings: run.applied_settings,
        }
    }
}
