//! SARIF 2.1.0, with all that GitHub code scanning asks for. A job turns its findings into [`Alert`]s, and [`sarif`]
//! writes the log.

mod text;
mod topic;

pub use topic::Topic;

use rustc_hash::FxHashMap;

use crate::diagnostic::Severity;
use crate::json::compose::{array, object, string};
use crate::json::{Position, sha256_hex};
use crate::settings::AppliedSettings;

/// Code scanning refuses a run with more.
const MAX_RESULTS: usize = 25_000;

/// One result.
pub struct Alert<'a> {
    pub topic: Topic,
    pub severity: Severity,
    /// Plain text, which may quote a server.
    pub message: String,
    pub tool: Option<String>,
    /// A path with forward slashes: from the repository's root, or absolute.
    pub file: &'a str,
    /// Its first character, and the one after its last: see [`Locator::span`](crate::json::Locator::span).
    pub region: [Position; 2],
    /// What tells this alert from others of its rule, file and tool. It must not depend on lines, the order of tools or
    /// the language, so that an alert that someone dismissed stays dismissed.
    pub identity: String,
}

/// The JSON text of a log with one run. It lists the worst alerts first, and only the rules that fired. `unlisted`
/// counts the findings that are already left out of `alerts`, and `settings` says how the settings changed them.
pub fn sarif(mut alerts: Vec<Alert>, unlisted: usize, settings: &[AppliedSettings]) -> String {
    alerts.sort_by_key(|alert| std::cmp::Reverse(alert.severity));
    let omitted = unlisted + alerts.len().saturating_sub(MAX_RESULTS);
    alerts.truncate(MAX_RESULTS);

    let (mut codes, mut rules) = (Vec::new(), Vec::new());
    let mut occurrences: FxHashMap<String, u32> = FxHashMap::default();
    let mut results = Vec::new();
    for alert in &alerts {
        let rule_index = codes.iter().position(|&code| code == alert.topic.code).unwrap_or_else(|| {
            // Code scanning ranks an alert by its rule, so the rule has the severity of its worst alert.
            rules.push(alert.topic.descriptor(alert.severity));
            codes.push(alert.topic.code);
            rules.len() - 1
        });
        let hash = alert.hash();
        let occurrence = occurrences.entry(hash.clone()).or_default();
        *occurrence += 1;
        results.push(alert.result(rule_index, &format!("{hash}:{occurrence}")));
    }

    let driver = object(&[
        ("name", &string("forecall")),
        ("semanticVersion", &string(env!("CARGO_PKG_VERSION"))),
        ("rules", &array(&rules)),
    ]);
    let properties = (omitted > 0).then(|| object(&[("omittedResults", &omitted.to_string())]));
    let run = object(&[
        ("tool", &object(&[("driver", &driver)])),
        ("invocations", &invocations(settings)),
        ("columnKind", &string("utf16CodeUnits")),
        ("properties", &properties.unwrap_or_default()),
        ("results", &array(&results)),
    ]);
    object(&[
        ("$schema", &string("https://json.schemastore.org/sarif-2.1.0.json")),
        ("version", &string("2.1.0")),
        ("runs", &array(&[run])),
    ])
}

/// Empty, and so left out, if the settings changed nothing.
fn invocations(settings: &[AppliedSettings]) -> String {
    if settings.is_empty() {
        return String::new();
    }
    let notification = |applied: &AppliedSettings| {
        let level = if applied.affects_security { "warning" } else { "note" };
        object(&[("level", &string(level)), ("message", &message(&text::message(None, &applied.message)))])
    };
    let notifications: Vec<_> = settings.iter().map(notification).collect();
    array(&[object(&[("executionSuccessful", "true"), ("toolConfigurationNotifications", &array(&notifications))])])
}

impl Alert<'_> {
    fn hash(&self) -> String {
        let parts = [self.topic.code, self.file, self.tool.as_deref().unwrap_or_default(), &self.identity];
        sha256_hex(&parts.join("\0"))[..32].to_owned()
    }

    fn result(&self, rule_index: usize, fingerprint: &str) -> String {
        let [start, end] = self.region;
        let region = object(&[
            ("startLine", &start.line.to_string()),
            ("startColumn", &start.column.to_string()),
            ("endLine", &end.line.to_string()),
            ("endColumn", &end.column.to_string()),
        ]);
        let artifact = object(&[("uri", &string(&text::uri(self.file)))]);
        let function = |tool| array(&[object(&[("name", &string(&text::name(tool))), ("kind", &string("function"))])]);
        let location = object(&[
            ("physicalLocation", &object(&[("artifactLocation", &artifact), ("region", &region)])),
            ("logicalLocations", &self.tool.as_deref().map(function).unwrap_or_default()),
        ]);
        object(&[
            ("ruleId", &string(self.topic.code)),
            ("ruleIndex", &rule_index.to_string()),
            ("level", &string(level(self.severity))),
            ("message", &message(&text::message(self.tool.as_deref(), &self.message))),
            ("locations", &array(&[location])),
            // The only key that code scanning reads.
            ("partialFingerprints", &object(&[("primaryLocationLineHash", &string(fingerprint))])),
        ])
    }
}

fn message(text: &str) -> String {
    object(&[("text", &string(text))])
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical | Severity::High => "error",
        Severity::Medium => "warning",
        Severity::Low => "note",
    }
}
