//! What the jobs return. Users' programs read this JSON: GuardBee's keys come first, and none is ever renamed.

use std::cmp::Reverse;

use serde::Serialize;

use super::drift::Drift;
use super::format::server_id;
use super::guardbee;
use super::list::{ServerInfo, Subject};
use super::notes::notes;
use super::review::{Review, Verdict, blocks_pinning};
use super::variant::Era;
use crate::diagnostic::{Confidence, Finding, Severity};
use crate::diff::{Change, Diff, Impact, Scores};
use crate::json::{Offset, pointer_to};
use crate::lang::{LONGEST_NAME, Lang, shorten, tr};
use crate::settings::{AppliedSettings, Suppressions};

/// Security findings that one report lists.
const MAX_LISTED: usize = 10_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    pub report: PinReport,
    /// The text that is to replace the baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// The text to keep for `approve`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<String>,
    /// Whether the list that was pending is to be removed.
    pub clears_pending: bool,
    /// Whether `baseline` may be stored only if a person agrees.
    pub needs_consent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sarif: Option<String>,
}

/// `pinned` is a first pin and `renewed` a later one. `refused` is for high or critical security findings, and
/// `missing` for a first contact that was not to be pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PinStatus {
    Pinned,
    Renewed,
    Unchanged,
    Changed,
    Refused,
    Missing,
}

/// `unchecked` means that nothing failed, but there was nothing to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PinVerdict {
    Passed,
    Failed,
    Unchecked,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PinReport {
    pub server_id: String,
    /// The label.
    pub target: String,
    pub tool_count: u32,
    pub is_new_baseline: bool,
    /// There was no baseline, and there still is none.
    pub missing_baseline: bool,
    /// Changed and removed tools in the baseline's order, then added ones.
    pub findings: Vec<DriftFinding>,
    /// Security findings that were not accepted before.
    pub catalog_findings: Vec<CatalogFinding>,
    pub status: PinStatus,
    pub verdict: PinVerdict,
    /// The worst of the changes.
    pub impact: Impact,
    /// Only if something changed.
    pub score: Option<Scores>,
    /// Of the list that was seen, for `approve --expect`.
    pub digest: String,
    pub era: Option<Era>,
    pub server_info: ServerInfo,
    /// Whether it would take `--accept-findings` to pin this list.
    pub needs_acceptance: bool,
    pub accepted_count: u32,
    pub ignored_count: u32,
    /// Present if there are too many security findings: how many of the mildest are left out. A note says so too.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unlisted_count: Option<u32>,
    /// What this list has and a GuardBee baseline does not cover.
    pub unpinned_fields: Vec<String>,
    pub notes: Vec<String>,
    /// Present if the settings changed this report.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub applied_settings: Option<AppliedSettings>,
    pub diff: Diff,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DriftFinding {
    pub pattern_id: &'static str,
    pub pattern_name: &'static str,
    pub severity: Severity,
    /// `null` for the server's instructions.
    pub tool_name: Option<String>,
    pub recommendation: &'static str,
    pub detail: String,
    pub changes: Vec<Change>,
    #[serde(skip)]
    pub(super) drift: &'static Drift,
    /// The name in full.
    #[serde(skip)]
    pub(super) subject: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CatalogFinding {
    pub pattern_id: &'static str,
    pub pattern_name: &'static str,
    pub category: &'static str,
    pub severity: Severity,
    pub owasp: Option<&'static str>,
    pub recommendation: &'static str,
    /// The label.
    pub server: String,
    /// `null` for the server's instructions.
    pub tool_name: Option<String>,
    /// Such as `description` or `inputSchema.a.enum[0]`.
    pub field: String,
    pub r#match: Option<String>,
    /// A JSON Pointer into the tool's definition, or `/instructions`.
    pub pointer: String,
    pub message: String,
    pub confidence: Option<Confidence>,
    pub fingerprint: Option<String>,
    #[serde(skip)]
    pub(super) offset: Offset,
}

impl Decision {
    pub(super) fn of(report: PinReport) -> Self {
        Self { report, baseline: None, pending: None, clears_pending: false, needs_consent: false, sarif: None }
    }
}

impl PinReport {
    pub(super) fn of(review: &Review, verdicts: Vec<Verdict>, status: PinStatus) -> Self {
        use PinStatus::*;
        let is_stored = matches!(status, Pinned | Renewed);
        let needs_acceptance = !is_stored && verdicts.iter().any(Verdict::is_flagged);
        let accepted_count = verdicts.iter().map(|verdict| verdict.accepted.len() as u32).sum();

        let mut sieve = Suppressions::new(review.settings);
        let (mut findings, mut additions, mut security) = (Vec::new(), Vec::new(), Vec::new());
        for Verdict { subject, drift, changes, findings: found, .. } in verdicts {
            if let Some(drift) = drift {
                let list = if drift.is_addition() { &mut additions } else { &mut findings };
                list.push(DriftFinding::of(drift, subject, changes, review.lang));
            }
            // No settings hide what a pin is refused for, or what the user accepts by it.
            let is_decisive = |finding: &Finding| (is_stored || status == Refused) && blocks_pinning(finding);
            let (decisive, others): (Vec<_>, _) = found.into_iter().partition(is_decisive);
            let shown = decisive.into_iter().chain(sieve.sift(subject, others));
            security.extend(shown.map(|finding| (subject, finding)));
        }
        findings.append(&mut additions);
        let unlisted_count = (security.len() > MAX_LISTED).then(|| (security.len() - MAX_LISTED) as u32);
        if unlisted_count.is_some() {
            security.sort_by_key(|(_, finding)| Reverse(finding.severity));
            security.truncate(MAX_LISTED);
        }

        let sifted = sieve.finish(review.lang);
        let is_guardbee = !is_stored && review.baseline.is_some_and(|baseline| baseline.is_guardbee);
        let unpinned = is_guardbee.then(|| guardbee::unpinned_fields(&review.seen));
        let diff = Diff::of(findings.iter().flat_map(|finding| finding.changes.clone()).collect());
        let changed = review.pinned.as_ref().filter(|_| !findings.is_empty());
        let score = changed.map(|pinned| Scores::of(&pinned.tool_nodes(), &review.seen.tool_nodes()));
        Self {
            server_id: server_id(&review.options.label),
            target: review.options.shown_label().to_owned(),
            tool_count: review.seen.tools().len() as u32,
            is_new_baseline: status == Pinned,
            missing_baseline: !is_stored && !review.has_pinned_tools(),
            findings,
            catalog_findings: security
                .into_iter()
                .map(|(subject, finding)| CatalogFinding::of(finding, subject, review))
                .collect(),
            status,
            verdict: PinVerdict::Passed,
            impact: diff.impact,
            score,
            digest: review.seen.digest(),
            era: review.seen.variant.era,
            server_info: review.seen.server.clone(),
            needs_acceptance,
            accepted_count,
            ignored_count: sifted.ignored,
            unlisted_count,
            notes: [notes(review, unpinned.as_deref(), unlisted_count), sifted.lapsed].concat(),
            applied_settings: review.applied_settings(sifted.effects),
            unpinned_fields: unpinned.unwrap_or_default(),
            diff,
        }
    }
}

impl DriftFinding {
    fn of(drift: &'static Drift, subject: Subject, changes: Vec<Change>, lang: Lang) -> Self {
        let topic = drift.topic(lang);
        let pointers: Vec<_> =
            changes.iter().map(|change| &change.pointer).filter(|pointer| !pointer.is_empty()).collect();
        let detail = match pointers.len() {
            0 => topic.title.to_owned(),
            count => {
                let pointers = lang.list(&pointers, count);
                lang.join(topic.title, &tr!(lang, "It differs at {pointers}.", "変更箇所: {pointers}。"))
            }
        };
        Self {
            pattern_id: drift.code,
            pattern_name: topic.title,
            severity: drift.severity,
            tool_name: subject.map(|name| shorten(name, LONGEST_NAME)),
            recommendation: topic.fix,
            detail,
            changes,
            drift,
            subject: subject.map(str::to_owned),
        }
    }
}

impl CatalogFinding {
    fn of(finding: Finding, subject: Subject, review: &Review) -> Self {
        let Finding { rule, severity, offset, problem, payload } = finding;
        let tools = &review.catalog.tools;
        let holder =
            tools.get(tools.partition_point(|tool| tool.node.end <= offset)).filter(|tool| tool.node.start <= offset);
        let root = holder.map(|tool| tool.node).or(review.catalog.envelope).unwrap_or(review.catalog.list);
        let pointer = pointer_to(root, offset);
        Self {
            pattern_id: rule.code,
            pattern_name: rule.title.get(review.lang),
            category: guardbee::category(rule.code),
            severity,
            owasp: payload.owasp,
            recommendation: rule.fix.get(review.lang),
            server: review.options.shown_label().to_owned(),
            tool_name: subject.map(|name| shorten(name, LONGEST_NAME)),
            field: guardbee::field(&pointer),
            r#match: payload.evidence,
            pointer,
            message: problem,
            confidence: payload.confidence,
            fingerprint: payload.fingerprint,
            offset,
        }
    }
}
