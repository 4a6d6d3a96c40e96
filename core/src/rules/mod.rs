//! The rules, and the registry that runs them. One file holds a rule's page, its check and its tests.

mod compat;
pub mod conformance;
mod finding;
mod quality;
pub mod security;
mod server;
mod severity;
mod similar;
mod spec;
#[cfg(test)]
mod testing;

pub use finding::{Finding, Findings, Payload, Tools};
pub use server::Server;
pub use severity::{LintSeverity, Severity, Threshold};

use serde::Serialize;

use crate::lang::{Lang, Text};
use crate::reading::Reading;

/// The question that a rule helps to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Quality,
    Spec,
    Compat,
    Security,
}

/// The fields other than `check` are described at [`RulePage`](crate::RulePage).
pub struct Rule {
    pub code: &'static str,
    pub category: Category,
    pub severity: Severity,
    pub title: Text,
    pub why: Text,
    /// Ends every message of the rule.
    pub fix: Text,
    pub bad: &'static str,
    pub good: &'static str,
    pub check: Check,
}

pub enum Check {
    Tool(fn(&Reading, &mut Findings)),
    Server(fn(&Server, &mut Findings)),
    Conformance(conformance::Inspect),
    /// Run by [`security::Scanner`].
    Security(security::Looks),
}

/// Every rule, in the order of their findings.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [security::RULES, quality::RULES, spec::RULES, compat::RULES].into_iter().flatten().copied()
}

pub fn check_tool(reading: &Reading, lang: Lang) -> Vec<Finding> {
    run(lang, |check, out| {
        if let Check::Tool(check) = check {
            check(reading, out);
        }
    })
}

pub fn check_server(server: &Server, lang: Lang) -> Vec<Finding> {
    run(lang, |check, out| {
        if let Check::Server(check) = check {
            check(server, out);
        }
    })
}

fn run(lang: Lang, apply: impl Fn(&Check, &mut Findings)) -> Vec<Finding> {
    let findings_of = |rule: &'static Rule| {
        let mut out = Findings::new(rule, lang);
        apply(&rule.check, &mut out);
        out.take()
    };
    quality::RULES.iter().copied().flat_map(findings_of).collect()
}

/// What every rule file needs.
mod prelude {
    pub use super::{Category, Check, Findings, Rule, Server, Severity, Tools};
    pub(crate) use crate::lang::{Text, plural, quote, tr};
    pub use crate::reading::Reading;
}
