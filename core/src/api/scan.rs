//! The `scan` job: a list's security findings, and nothing else.

use serde::Deserialize;

use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::lang::Lang;
use crate::output::ScanReport;
use crate::run::{FailedGate, FindingLimit, FindingLocator, Run, Verdict, notices};
use crate::security::scan_catalog;
use crate::settings::{Settings, Suppressions};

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

/// Looks for poisoning. Unlike [`lint`](crate::lint) it reads malformed tools too, so that sending one hides nothing.
pub fn scan(text: &str, options: &ScanOptions) -> Result<ScanReport, InputError> {
    let (tool_count, run) = examine(text, None, options)?;
    Ok(ScanReport::new(tool_count, run, options.lang.unwrap_or_default()))
}

/// The report of [`scan`], and the run that it is made from. `file` is where `text` is kept.
pub fn scan_run(text: &str, file: Option<&str>, options: &ScanOptions) -> Result<(ScanReport, Run), InputError> {
    let (tool_count, run) = examine(text, file, options)?;
    Ok((ScanReport::new(tool_count, run.clone(), options.lang.unwrap_or_default()), run))
}

/// The number of tools, and the run.
fn examine(text: &str, file: Option<&str>, options: &ScanOptions) -> Result<(u32, Run), InputError> {
    let lang = options.lang.unwrap_or_default();
    let limits = Limits::or_default(options.max_bytes, options.max_tools);
    let settings = Settings::read(options.settings.as_deref(), lang)?;
    let document = Document::parse(text, limits, lang)?;
    let catalog = Catalog::read(&document, limits, lang)?;

    let locator = FindingLocator::new(&catalog, file, lang);
    let (mut suppressions, mut limit) = (Suppressions::new(&settings), FindingLimit::default());
    let mut diagnostics = Vec::new();
    for (index, findings) in scan_catalog(&catalog, lang) {
        let tool = index.map(|index| catalog.tools[index].name);
        let listed = limit.apply(suppressions.apply(tool, findings));
        diagnostics.extend(listed.into_iter().map(|finding| locator.diagnostic(tool, finding)));
    }
    let suppressed = suppressions.finish(lang);
    let failed_gate = FailedGate::security(&diagnostics, lang);
    let run = Run {
        verdict: Verdict::failed_if(failed_gate.is_some()),
        diagnostics,
        failed_gates: failed_gate.into_iter().collect(),
        notices: notices(&catalog, &suppressed, &limit, lang),
        applied_settings: suppressed.effects.report(options.settings_file.as_deref(), lang),
        ignored_count: suppressed.ignored,
        unlisted_count: limit.unlisted(),
        file: file.map(str::to_owned),
        server: None,
    };
    Ok((catalog.tools.len() as u32, run))
}
