//! What the guard lets through. `check` judges a list as a whole; this judges each name, so the others keep working.

use serde::Serialize;

use super::jobs::{pending_text, review};
use super::list::{Definition, Subject};
use super::options::PinOptions;
use super::review::{Review, Verdict, blocks_pinning};
use super::write;
use crate::catalog::InputError;
use crate::order::Order;
use crate::rules::Severity;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuardDecision {
    /// For each tool, in the server's order: why it is withheld, or `null`.
    pub tools: Vec<Option<Objection>>,
    pub instructions: Option<Objection>,
    /// Of the list that was seen, for `approve --expect`.
    pub digest: String,
    /// The text of a first baseline. Nothing may pass until it is stored.
    pub baseline: Option<String>,
    /// The text to keep for `approve`, if anything is withheld.
    pub pending: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GreetingDecision {
    pub instructions: Option<Objection>,
}

/// It holds none of the server's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Objection {
    pub reason: ObjectionReason,
    /// The rules with a high or critical finding that was not accepted.
    pub rules: Vec<&'static str>,
}

/// `flagged` is for security findings, whether or not the definition has changed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ObjectionReason {
    Flagged,
    Changed,
    New,
}

/// Judges all pages of a list at once. A first contact pins whatever passes, even if that is nothing: otherwise a
/// server could stay at its first contact for as long as it liked.
pub fn guard(list: &str, options: &PinOptions) -> Result<GuardDecision, InputError> {
    review(list, options, |review| {
        let verdicts = review.verdicts();
        let objections: Vec<_> = verdicts.iter().map(|verdict| objection(review, verdict)).collect();
        let objection_to = |subject: Subject| {
            let place = verdicts.binary_search_by_key(&subject, |verdict| verdict.subject);
            objections[place.expect("every subject has a verdict")].clone()
        };
        let passed: Vec<_> =
            verdicts.iter().zip(&objections).filter(|(_, found)| found.is_none()).map(|(verdict, _)| verdict).collect();
        let pins = is_first_contact(review).then(|| review.pins_with(&passed)).flatten();
        Ok(GuardDecision {
            tools: review.catalog.tools.iter().map(|tool| objection_to(Definition::subject_of(tool.node))).collect(),
            instructions: objection_to(None),
            digest: review.seen.digest(),
            baseline: pins.map(|pins| write::baseline(&review.options.label, &pins)),
            // A guard has a baseline, makes one now, or has lost the one that it had.
            pending: (passed.len() < verdicts.len()).then(|| pending_text(review, true)),
        })
    })
}

/// Judges the instructions of a dump, which arrive before any tool is known. It pins nothing.
pub fn guard_greeting(dump: &str, options: &PinOptions) -> Result<GreetingDecision, InputError> {
    review(dump, options, |review| Ok(GreetingDecision { instructions: objection(review, &review.verdicts()[0]) }))
}

fn is_first_contact(review: &Review) -> bool {
    review.baseline.is_none() && review.options.auto_baseline != Some(false)
}

fn objection(review: &Review, verdict: &Verdict) -> Option<Objection> {
    if review.seen.under(verdict.subject).is_empty() {
        return None;
    }
    let is_new = match &review.pinned {
        Some(pin) => verdict.drift.is_some() && pin.under(verdict.subject).is_empty(),
        None => !is_first_contact(review),
    };
    let reason = if verdict.is_flagged() {
        ObjectionReason::Flagged
    } else if is_new {
        ObjectionReason::New
    } else if verdict.drift.is_some_and(|drift| drift.severity > Severity::Low) {
        // Low drift is a reordered set, which some servers shuffle at every start.
        ObjectionReason::Changed
    } else {
        return None;
    };
    let mut rules: Vec<_> =
        verdict.findings.iter().filter(|finding| blocks_pinning(finding)).map(|finding| finding.rule.code).collect();
    rules.order();
    rules.dedup();
    Some(Objection { reason, rules })
}
