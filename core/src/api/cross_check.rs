//! The `cross_check` job: compare the lists of many servers with each other, and give the verdict on them all.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::diagnostic::{Category, Finding, Payload, Threshold, Tools};
use crate::lang::{Lang, MAX_NAME_CHARS, shorten};
use crate::output::CrossFinding;
use crate::quality::score::estimate_tokens;
use crate::run::{Diagnostic, FileLocation, ItemId, Run, Verdict};
use crate::security::cross_server::{self, CrossServerFinding, Server};
use crate::settings::{AppliedSettings, Settings, Suppressions};
use crate::sort;

/// What one server listed.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerList {
    pub label: String,
    /// Its client's config, at which a diagnostic points.
    pub file: String,
    pub text: String,
}

/// The verdict on one server's own check. A server that gave no list is `unchecked`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ServerStatus {
    Passed,
    Failed,
    Unchecked,
    Skipped,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CrossOptions {
    /// The text of a `forecall.config.json`.
    pub settings: Option<String>,
    /// The name of that file, by which `appliedSettings` calls it.
    pub settings_file: Option<String>,
    pub lang: Option<Lang>,
    /// `any` by default.
    pub fail_on: Option<Threshold>,
    /// One for each configured server, whether or not it gave a list.
    pub statuses: Option<Vec<ServerStatus>>,
    /// How many clients' configs could not be read.
    pub unreadable_configs: Option<u32>,
}

/// How many servers have each status.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StatusCounts {
    pub passed: u32,
    pub failed: u32,
    pub unchecked: u32,
    pub skipped: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct CrossReport {
    /// Only what is found across servers.
    pub run: Run,
    /// The run's diagnostics, worst first.
    pub findings: Vec<CrossFinding>,
    pub ignored_count: u32,
    /// Present if the settings changed this report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub applied_settings: Option<AppliedSettings>,
    /// Whether the run fails.
    pub is_failed: bool,
    /// On the run and every server's own check together.
    pub verdict: Verdict,
    pub counts: StatusCounts,
    /// What each list costs in a model's context, as an estimate, in the order given.
    pub tokens: Vec<u32>,
}

/// Compares the lists of different servers with each other. It fails at the first that cannot be read.
pub fn cross_check(lists: &[ServerList], options: &CrossOptions) -> Result<CrossReport, InputError> {
    let (limits, lang) = (Limits::default(), options.lang.unwrap_or_default());
    let settings = Settings::read(options.settings.as_deref(), lang)?;
    let documents: Vec<_> =
        lists.iter().map(|list| Document::parse(&list.text, limits, lang)).collect::<Result<_, _>>()?;
    let mut servers = Vec::new();
    for (ServerList { label, file, .. }, document) in lists.iter().zip(&documents) {
        servers.push(Server { label, file, catalog: Catalog::read(document, limits, lang)? });
    }

    let run = run(&servers, &settings, options);
    let counts = StatusCounts::of(options.statuses.as_deref().unwrap_or_default());
    let tokens = |server: &Server| server.definitions().map(|(_, node)| estimate_tokens(node)).sum();
    Ok(CrossReport {
        findings: run.diagnostics.iter().map(|diagnostic| CrossFinding::new(diagnostic, lang)).collect(),
        ignored_count: run.ignored_count,
        applied_settings: run.applied_settings.clone(),
        is_failed: run.verdict == Verdict::Failed,
        verdict: counts.verdict(run.verdict, options.unreadable_configs.unwrap_or(0)),
        counts,
        tokens: servers.iter().map(tokens).collect(),
        run,
    })
}

fn run(servers: &[Server], settings: &Settings, options: &CrossOptions) -> Run {
    let lang = options.lang.unwrap_or_default();
    let mut suppressions = Suppressions::new(settings);
    let mut diagnostics = Vec::new();
    for found in cross_server::scan(servers, lang) {
        let kept = suppressions.apply(None, vec![found.to_finding()]).pop();
        diagnostics.extend(kept.map(|kept| diagnostic(found, kept, lang)));
    }
    sort::by_key(&mut diagnostics, |diagnostic| Reverse(diagnostic.severity));

    // Honest servers share names such as `search`, and their user can rename neither, so only security findings fail.
    let threshold = options.fail_on.unwrap_or(Threshold::Any);
    let fails = |each: &Diagnostic| each.category == Category::Security && threshold.is_met_by(each.severity);
    let suppressed = suppressions.finish(lang);
    Run {
        verdict: Verdict::failed_if(diagnostics.iter().any(fails)),
        diagnostics,
        applied_settings: suppressed.effects.report(options.settings_file.as_deref(), lang),
        ignored_count: suppressed.ignored,
        ..Run::default()
    }
}

/// `kept` is `found` as the settings left it.
fn diagnostic(found: CrossServerFinding, kept: Finding, lang: Lang) -> Diagnostic {
    let labels: Vec<_> = found.servers.iter().map(|server| server.label.to_owned()).collect();
    let names = found.tool_names.iter().map(|name| shorten(name, MAX_NAME_CHARS)).collect();
    let (location, key) = (FileLocation::start_of(found.servers[0].file), labels.join("\0"));
    let diagnostic = Diagnostic {
        fix: found.fix.get(lang).into(),
        fingerprint: kept.payload.fingerprint.clone(),
        details: Payload { tools: Some(Tools::Names(names)), ..kept.payload },
        servers: labels,
        ..Diagnostic::new(found.rule, kept.severity, ItemId::Server, location, found.problem, lang)
    };
    diagnostic.identified(None, &key)
}

impl StatusCounts {
    fn of(statuses: &[ServerStatus]) -> Self {
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count() as u32;
        Self {
            passed: count(ServerStatus::Passed),
            failed: count(ServerStatus::Failed),
            unchecked: count(ServerStatus::Unchecked),
            skipped: count(ServerStatus::Skipped),
        }
    }

    /// What could not be checked is never a pass, and neither is having checked nothing.
    fn verdict(&self, across: Verdict, unreadable_configs: u32) -> Verdict {
        if self.unchecked > 0 || unreadable_configs > 0 || self.passed + self.failed == 0 {
            Verdict::Unchecked
        } else {
            Verdict::failed_if(self.failed > 0 || across == Verdict::Failed)
        }
    }
}
