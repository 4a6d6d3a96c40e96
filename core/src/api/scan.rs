//! The `scan` job: a list's security findings, and nothing else.

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::lang::{LONGEST_NAME, Lang, shorten};
use crate::output::{FindingLimit, Issue, Notice, notices};
use crate::security::scan_catalog;
use crate::settings::{AppliedSettings, Settings, Suppressions};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct ScanOptions {
    /// The language of messages. English by default.
    pub lang: Option<Lang>,
    /// 32 MiB by default.
    pub max_bytes: Option<u32>,
    /// 10,000 by default.
    pub max_tools: Option<u32>,
    /// The text of a `forecall.config.json`, whose `rules` and `ignore` apply.
    pub settings: Option<String>,
    /// The name of that file, by which `appliedSettings` calls it.
    pub settings_file: Option<String>,
}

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

/// Looks for poisoning. Unlike [`lint`](crate::api::lint) it reads malformed tools too, so that sending one hides nothing.
pub fn scan(text: &str, options: &ScanOptions) -> Result<ScanReport, InputError> {
    let lang = options.lang.unwrap_or_default();
    let limits = Limits::or_default(options.max_bytes, options.max_tools);
    let settings = Settings::read(options.settings.as_deref(), lang)?;
    let document = Document::parse(text, limits, lang)?;
    let catalog = Catalog::read(&document, limits, lang)?;

    let locator = document.locator();
    let (mut sieve, mut quota) = (Suppressions::new(&settings), FindingLimit::default());
    let mut findings = Vec::new();
    for (index, found) in scan_catalog(&catalog, lang) {
        let tool = index.map(|index| catalog.tools[index].name);
        findings.extend(quota.admit(sieve.sift(tool, found)).into_iter().map(|finding| ScanFinding {
            tool: tool.map(|name| shorten(name, LONGEST_NAME)),
            issue: Issue::new(finding, &locator, lang),
        }));
    }
    let sifted = sieve.finish(lang);
    Ok(ScanReport {
        tool_count: catalog.tools.len() as u32,
        findings,
        notices: notices(&catalog, &sifted, &quota, lang),
        ignored_count: sifted.ignored,
        unlisted_count: quota.unlisted(),
        applied_settings: sifted.effects.report(options.settings_file.as_deref(), lang),
    })
}
