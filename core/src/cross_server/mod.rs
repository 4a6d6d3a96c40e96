//! What shows only when servers are read side by side. `docs/machine.md` is its manual.

mod finding;
mod names;
mod orders;

pub use finding::CrossFinding;

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::diagnostic::Threshold;
use crate::json::Node;
use crate::lang::Lang;
use crate::output::sarif::sarif;
use crate::quality::score::estimate_tokens;
use crate::settings::{AppliedSettings, Settings, Suppressions};

/// What one server listed.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerList {
    pub label: String,
    /// Its client's config, at which a SARIF result points.
    pub file: String,
    pub text: String,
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
    /// Asks for a SARIF log.
    pub sarif: Option<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct CrossReport {
    /// Worst first.
    pub findings: Vec<CrossFinding>,
    pub ignored_count: u32,
    /// Present if the settings changed this report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub applied_settings: Option<AppliedSettings>,
    pub is_failed: bool,
    /// What each list costs in a model's context, as an estimate, in the order given.
    pub tokens: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sarif: Option<String>,
}

struct Server<'a> {
    list: &'a ServerList,
    catalog: Catalog<'a>,
}

/// Compares the lists of different servers with each other. It fails at the first that cannot be read.
pub fn cross_check(lists: &[ServerList], options: &CrossOptions) -> Result<CrossReport, InputError> {
    let (limits, lang) = (Limits::default(), options.lang.unwrap_or_default());
    let settings = Settings::read(options.settings.as_deref(), lang)?;
    let documents: Vec<_> =
        lists.iter().map(|list| Document::parse(&list.text, limits, lang)).collect::<Result<_, _>>()?;
    let servers: Vec<_> = (lists.iter().zip(&documents))
        .map(|(list, document)| Ok(Server { list, catalog: Catalog::read(document, limits, lang)? }))
        .collect::<Result<_, InputError>>()?;

    let (disguises, shared) = names::compare(&servers, lang);
    let mut sieve = Suppressions::new(&settings);
    let suspicions = disguises.into_iter().chain(orders::find(&servers, lang));
    let mut findings: Vec<_> = suspicions.filter_map(|suspicion| suspicion.sift(&mut sieve, lang)).collect();
    // Honest servers share names such as `search`, and their user can rename neither, so those fail nothing.
    let threshold = options.fail_on.unwrap_or(Threshold::Any);
    let is_failed = findings.iter().any(|finding| threshold.is_met_by(finding.severity));
    findings.extend(shared);
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));

    let sifted = sieve.finish(lang);
    let applied_settings = sifted.effects.report(options.settings_file.as_deref(), lang);
    let log = || sarif(findings.iter().map(CrossFinding::alert).collect(), 0, applied_settings.as_slice());
    Ok(CrossReport {
        sarif: (options.sarif == Some(true)).then(log),
        findings,
        ignored_count: sifted.ignored,
        applied_settings,
        is_failed,
        tokens: servers
            .iter()
            .map(|server| server.definitions().map(|(_, node)| estimate_tokens(node)).sum())
            .collect(),
    })
}

impl<'a> Server<'a> {
    /// Each tool with its name, and then the instructions, which have none.
    fn definitions(&self) -> impl Iterator<Item = (Option<&'a str>, &'a Node<'a>)> {
        let tools = self.catalog.tools.iter().map(|tool| (Some(tool.name), tool.node));
        tools.chain(self.catalog.instructions().map(|node| (None, node)))
    }
}
