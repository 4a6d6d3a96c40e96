//! What the guard lets through. `check` judges a list as a whole; this judges each name, so the others keep working.

use serde::Serialize;

use super::diagnostics;
use super::list::{Definition, ItemKey};
use super::pending::{Observer, Pending};
use super::review::{Approver, ItemReview, Review, blocks_pinning};
use crate::catalog::InputError;
use crate::diagnostic::Severity;
use crate::run::{Run, Verdict};
use crate::settings::{AppliedSettings, Effects};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GuardDecision {
    /// For each tool, in the server's order: why it is withheld, or `null`.
    pub tools: Vec<Option<Block>>,
    pub instructions: Option<Block>,
    /// Of the list that was seen, for `approve --expect`.
    pub digest: String,
    /// The text of a first baseline. Nothing may pass until it is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub baseline: Option<String>,
    /// The text to keep for `approve`, if anything is withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pending: Option<String>,
    /// The texts of the pending lists that are to be removed.
    pub obsolete_pending: Vec<String>,
    /// Present if the settings changed this decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub applied_settings: Option<AppliedSettings>,
    /// Present if the options have `files`. It fails if anything is withheld, and it quotes the server.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub run: Option<Run>,
}

/// Why a tool or the instructions are withheld. It holds none of the server's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Block {
    pub reason: BlockReason,
    /// The rules with a high or critical finding that was not accepted.
    pub rules: Vec<&'static str>,
}

/// `flagged` is for security findings, whether or not the definition has changed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BlockReason {
    Flagged,
    Changed,
    New,
}

impl GuardDecision {
    /// A first contact pins whatever passes, even if that is nothing: otherwise a server could stay at its first
    /// contact for as long as it liked.
    pub(crate) fn on_list(review: &Review) -> Result<Self, InputError> {
        let mut decision = decide(review, review.is_first_contact())?;
        if decision.pending.is_none() {
            // Any other list that a guard kept may be what the server showed to another client.
            decision.obsolete_pending = review.pending_where(|pending| {
                let is_own = review.options.kept_digest.as_ref() == Some(&pending.digest)
                    && pending.has_same_source(&review.seen, Observer::Guard);
                is_own || is_approved_since(review, pending)
            });
        }
        Ok(decision)
    }

    /// A first contact pins the instructions at once, as no list may follow.
    pub(crate) fn on_instructions(review: &Review) -> Result<Self, InputError> {
        let mut decision = decide(review, review.is_first_contact() && review.baseline.is_none())?;
        let whole_lists = review.pending_where(|pending| {
            pending.origin.coverage.tools && pending.has_same_source(&review.seen, Observer::Guard)
        });
        if !whole_lists.is_empty() {
            // The instructions alone must not replace a whole list.
            (decision.pending, decision.obsolete_pending) = (None, Vec::new());
        } else if decision.pending.is_none() {
            decision.obsolete_pending = review.pending_where(|pending| is_approved_since(review, pending));
        }
        Ok(decision)
    }
}

/// For a list that passes: whether a guard kept this very list before it was approved.
fn is_approved_since(review: &Review, pending: &Pending) -> bool {
    pending.origin.observer == Observer::Guard && pending.is_superseded_by(&review.seen, Observer::Guard)
}

fn decide(review: &Review, should_pin: bool) -> Result<GuardDecision, InputError> {
    let items = review.items();
    let blocks: Vec<_> = items.iter().map(|item| block(review, item)).collect();
    let block_for = |key: ItemKey| {
        let place = items.binary_search_by_key(&key, |item| item.key);
        blocks[place.expect("every item is reviewed")].clone()
    };
    let passed: Vec<_> = items.iter().zip(&blocks).filter(|(_, found)| found.is_none()).map(|(item, _)| item).collect();
    let mut decision = GuardDecision {
        tools: review.catalog.tools.iter().map(|tool| block_for(Definition::key_of(tool.node))).collect(),
        instructions: block_for(ItemKey::Instructions),
        digest: review.seen.digest(),
        baseline: should_pin.then(|| review.baseline_with(&passed, Approver::FirstContact)).flatten(),
        // A guard has a baseline, makes one now, or has lost the one that it had.
        pending: (passed.len() < items.len()).then(|| review.pending_text(true)),
        obsolete_pending: if passed.len() < items.len() { review.replaced_pending() } else { Vec::new() },
        applied_settings: review.applied_settings(Effects::default()),
        run: None,
    };
    if review.options.files.is_some() {
        let verdict = Verdict::failed_if(decision.pending.is_some());
        let mut run = Run { verdict, ..diagnostics::run(review, items, true, None) };
        let (baseline, pending) = (decision.baseline.as_deref(), decision.pending.as_deref());
        diagnostics::move_to_store(review, &mut run.diagnostics, baseline, pending)?;
        decision.run = Some(run);
    }
    Ok(decision)
}

fn block(review: &Review, item: &ItemReview) -> Option<Block> {
    if review.seen.get(item.key).is_empty() {
        return None;
    }
    let is_new = match review.pinned.as_ref().filter(|pin| pin.coverage.includes(item.key)) {
        Some(pin) => item.drift.is_some() && pin.get(item.key).is_empty(),
        None => !review.is_first_contact(),
    };
    let reason = if item.is_flagged() {
        BlockReason::Flagged
    } else if is_new {
        BlockReason::New
    } else if item.drift.is_some_and(|drift| drift.severity() > Severity::Low) {
        // Low drift is cosmetic, or the loss of one of two tools with this name.
        BlockReason::Changed
    } else {
        return None;
    };
    let mut rules: Vec<_> =
        item.findings.iter().filter(|finding| blocks_pinning(finding)).map(|finding| finding.rule.code).collect();
    rules.sort();
    rules.dedup();
    Some(Block { reason, rules })
}
