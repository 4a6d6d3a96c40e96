//! SARIF 2.1.0, with all that GitHub code scanning asks for. A job turns its findings into [`Alert`]s, and [`sarif`]
//! writes the log.

mod text;
mod topic;

pub use topic::Topic;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::drift::sha256_hex;
use crate::json::Position;
use crate::order::Order;
use crate::rules::Severity;

/// Code scanning refuses a run with more.
const MOST_RESULTS: usize = 25_000;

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

/// The JSON text of a log with one run. It lists the worst alerts first, and only the rules that fired.
pub fn sarif(mut alerts: Vec<Alert>) -> String {
    alerts.order_by_key(|alert| std::cmp::Reverse(alert.severity));
    let omitted = alerts.len().saturating_sub(MOST_RESULTS);
    alerts.truncate(MOST_RESULTS);

    let mut rules: Vec<Value> = Vec::new();
    let mut occurrences: FxHashMap<String, u32> = FxHashMap::default();
    let mut results = Vec::new();
    for alert in &alerts {
        let rule_index = rules.iter().position(|rule| rule["id"] == alert.topic.code).unwrap_or_else(|| {
            // Code scanning ranks an alert by its rule, so the rule has the severity of its worst alert.
            rules.push(alert.topic.descriptor(alert.severity));
            rules.len() - 1
        });
        let hash = alert.hash();
        let occurrence = occurrences.entry(hash.clone()).or_default();
        *occurrence += 1;
        results.push(alert.result(rule_index, &format!("{hash}:{occurrence}")));
    }

    let mut run = json!({
        "tool": {"driver": {"name": "forecall", "semanticVersion": env!("CARGO_PKG_VERSION")}},
        "columnKind": "utf16CodeUnits",
    });
    run["tool"]["driver"]["rules"] = rules.into();
    if omitted > 0 {
        run["properties"] = json!({"omittedResults": omitted});
    }
    run["results"] = results.into();
    let mut log = json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"});
    log["runs"] = vec![run].into();
    log.to_string()
}

impl Alert<'_> {
    fn hash(&self) -> String {
        let parts = [self.topic.code, self.file, self.tool.as_deref().unwrap_or_default(), &self.identity];
        sha256_hex(&parts.join("\0"))[..32].to_owned()
    }

    fn result(&self, rule_index: usize, fingerprint: &str) -> Value {
        let [start, end] = self.region;
        let mut location = json!({"physicalLocation": {
            "artifactLocation": {"uri": text::uri(self.file)},
            "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
        }});
        if let Some(tool) = &self.tool {
            location["logicalLocations"] = json!([{"name": text::name(tool), "kind": "function"}]);
        }
        json!({
            "ruleId": self.topic.code,
            "ruleIndex": rule_index,
            "level": level(self.severity),
            "message": {"text": text::message(self.tool.as_deref(), &self.message)},
            "locations": [location],
            // The only key that code scanning reads.
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        })
    }
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical | Severity::High => "error",
        Severity::Medium => "warning",
        Severity::Low => "note",
    }
}
