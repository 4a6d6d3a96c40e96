//! A finding about more than one server.

use serde::Serialize;

use super::Server;
use crate::diagnostic::{Finding, Payload, Severity, Tools};
use crate::json::{Position, sha256_hex};
use crate::lang::{LONGEST_NAME, Lang, shorten};
use crate::output::sarif::{Alert, Topic};
use crate::registry;
use crate::settings::Suppressions;

/// Of one kind, for one server. More would only bloat the report.
pub const MAX_FINDINGS: usize = 100;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CrossFinding {
    pub pattern_id: &'static str,
    pub severity: Severity,
    /// Labels. The server that gives an order comes first.
    pub servers: Vec<String>,
    pub tool_names: Vec<String>,
    pub message: String,
    /// Identifies the text behind the finding, for the settings to ignore it by.
    pub fingerprint: Option<String>,
    #[serde(skip)]
    topic: Topic,
    #[serde(skip)]
    file: String,
}

impl CrossFinding {
    pub(super) fn new(topic: Topic, severity: Severity, servers: &[&Server], names: &[&str], message: String) -> Self {
        Self {
            pattern_id: topic.code,
            severity,
            servers: servers.iter().map(|server| server.list.label.clone()).collect(),
            tool_names: names.iter().map(|name| shorten(name, LONGEST_NAME)).collect(),
            message,
            fingerprint: None,
            topic,
            file: servers[0].list.file.clone(),
        }
    }

    pub(super) fn alert(&self) -> Alert<'_> {
        Alert {
            topic: self.topic,
            severity: self.severity,
            message: self.message.clone(),
            tool: None,
            file: &self.file,
            region: [Position { line: 1, column: 1 }; 2],
            identity: self.servers.join("\0") + self.fingerprint.as_deref().unwrap_or_default(),
        }
    }
}

/// What a security rule finds within one list, found between two. It has that rule's page and settings.
pub struct Suspicion<'a> {
    pub code: &'static str,
    pub severity: Severity,
    pub servers: [&'a Server<'a>; 2],
    pub names: Vec<&'a str>,
    /// The whole text that it rests on, beside the names.
    pub source: &'a str,
    pub message: String,
}

impl Suspicion<'_> {
    /// The finding, unless the settings take it out.
    pub fn sift(self, sieve: &mut Suppressions, lang: Lang) -> Option<CrossFinding> {
        let Self { code, severity, servers, names, source, message } = self;
        let rule = registry::all().find(|rule| rule.code == code)?;
        let mut sorted = names.clone();
        sorted.sort();
        let fingerprint = Some(sha256_hex(&format!("{code}{sorted:?}{source}"))[..32].to_owned());
        let tools = Some(Tools::Names(names.iter().map(|&name| name.to_owned()).collect()));
        let payload = Payload { tools, fingerprint: fingerprint.clone(), ..Payload::default() };
        let kept = sieve.sift(None, vec![Finding { rule, severity, offset: 0, problem: message, payload }]).pop()?;
        let finding = CrossFinding::new(Topic::of(code, lang)?, kept.severity, &servers, &names, kept.problem);
        Some(CrossFinding { fingerprint, ..finding })
    }
}
