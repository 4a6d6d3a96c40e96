//! What the guard lets through. `check` judges a list as a whole; this judges each name, so the others keep working.

use serde::Serialize;

use super::diagnostics;
use super::list::ItemKey;
use super::notes;
use super::pending::{Observer, Pending};
use super::review::{Approver, ItemReview, Review, blocks_pinning};
use crate::catalog::{Catalog, InputError};
use crate::diagnostic::{Finding, Severity};
use crate::diff::Comparison;
use crate::item::ItemKind;
use crate::json::{Node, canonical, sha256_hex};
use crate::lang::Lang;
use crate::run::{Notice, Run, Verdict};
use crate::security::scan_tool;
use crate::settings::{AppliedSettings, Effects};
use crate::sort;

/// The name of the tool that the guard adds to a list, less everything but its letters.
const NOTICE_LETTERS: &[u8] = b"forecallnotice";

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GuardDecision {
    /// For each tool, in the server's order: why it is withheld, or `null`.
    pub tools: Vec<Option<Block>>,
    /// For each tool: if only its constraints have changed, the approved definition to list in its place, as JSON.
    pub substitutes: Vec<Option<String>>,
    pub prompts: Vec<Option<Block>>,
    pub resource_templates: Vec<Option<Block>>,
    pub instructions: Option<Block>,
    /// Present if the server lists a kind that its pin does not cover: a note that says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub not_covered: Option<String>,
    /// Present if some prose is in a language that the scan cannot read: a note that says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unread_language: Option<String>,
    /// Of the list that was seen, for `approve --expect`.
    pub digest: String,
    /// The text of a first baseline. Nothing may pass until it is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub baseline: Option<String>,
    /// The text to keep for `approve`, if anything awaits approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pending: Option<String>,
    /// The texts of the pending lists that are to be removed.
    pub obsolete_pending: Vec<String>,
    /// Present if the settings changed this decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub applied_settings: Option<AppliedSettings>,
    /// Present if the options have `files`. It fails if anything awaits approval, and it quotes the server.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub run: Option<Run>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResourceDecision {
    /// For each resource, in the server's order: why it is withheld, or `null`.
    pub resources: Vec<Option<Block>>,
}

impl ResourceDecision {
    pub(crate) fn of(catalog: &Catalog) -> Self {
        let blocks = catalog.items(ItemKind::Resource).map(|resource| {
            let rules = blocking_rules(&scan_tool(resource.node, Lang::default()));
            (!rules.is_empty()).then_some(Block { reason: BlockReason::Flagged, rules })
        });
        Self { resources: blocks.collect() }
    }
}

/// Why an item or the instructions are withheld. It holds none of the server's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Block {
    pub reason: BlockReason,
    /// The rules with a high or critical finding that was not accepted.
    pub rules: Vec<&'static str>,
}

/// `flagged` is for security findings, whether or not the definition has changed too. `reserved` is for a
/// tool that could pass for the guard's own, `forecall_notice`. No approval lets that one through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BlockReason {
    Flagged,
    Changed,
    New,
    Reserved,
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
            pending.origin.coverage.has_tools() && pending.has_same_source(&review.seen, Observer::Guard)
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
    let blocks_of = |kind| review.catalog.items(kind).map(|item| block_for(ItemKey::of(item))).collect();
    let passed: Vec<_> = items.iter().zip(&blocks).filter(|(_, found)| found.is_none()).map(|(item, _)| item).collect();
    let (mut tools, mut substitutes) = (Vec::new(), Vec::new());
    for key in review.catalog.items(ItemKind::Tool).map(ItemKey::of) {
        let block = if is_reserved(key) {
            Some(Block { reason: BlockReason::Reserved, rules: Vec::new() })
        } else {
            block_for(key)
        };
        let is_changed = block.as_ref().is_some_and(|block| block.reason == BlockReason::Changed);
        let substitute = is_changed.then(|| substitute(review, key)).flatten();
        tools.push(block.filter(|_| substitute.is_none()));
        substitutes.push(substitute);
    }
    let mut decision = GuardDecision {
        tools,
        substitutes,
        prompts: blocks_of(ItemKind::Prompt),
        resource_templates: blocks_of(ItemKind::ResourceTemplate),
        not_covered: notes::not_covered(review).map(|notice| notice.message),
        instructions: block_for(ItemKey::Instructions),
        unread_language: Notice::of_unread_language(review.catalog, review.lang).map(|notice| notice.message),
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
        let mut run = Run { verdict, ..diagnostics::run(review, items, false, true, None) };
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
    let is_new = match review.pinned.as_ref().filter(|pin| pin.covers(item.key)) {
        Some(pin) => item.drift.is_some() && pin.get(item.key).is_empty(),
        // A kind that the pin does not cover is only scanned.
        None => !review.is_first_contact() && !review.has_pinned_tools(),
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
    Some(Block { reason, rules: blocking_rules(&item.findings) })
}

fn is_reserved(key: ItemKey) -> bool {
    let letters = key.name().unwrap_or_default().bytes().filter(u8::is_ascii_alphabetic);
    letters.map(|letter| letter.to_ascii_lowercase()).eq(NOTICE_LETTERS.iter().copied())
}

/// The approved definition of a changed tool, if it still tells a model all that the new one would.
fn substitute(review: &Review, key: ItemKey) -> Option<String> {
    let pin = review.pinned.as_ref()?;
    let ([approved], [seen]) = (pin.get(key), review.seen.get(key)) else { return None };
    let comparison = Comparison::new(review.settings, None, review.lang);
    let can_stand_in = comparison.changes_only_constraints(key.name()?, approved.node, seen.node)
        && !hides_secret(approved.node, pin.literals());
    can_stand_in.then(|| canonical(approved.node))
}

/// Such a pin is not what the server sent: a model would take the marker for a real value, and send it.
/// `literals` has the digests of the strings in which the server itself wrote a marker.
fn hides_secret(node: &Node, literals: &[&str]) -> bool {
    let is_redacted = |text: &str| {
        (text.contains("***") || text.contains("[secret ")) && literals.binary_search(&&sha256_hex(text)[..16]).is_err()
    };
    node.as_str().is_some_and(is_redacted)
        || node.items().iter().any(|item| hides_secret(item, literals))
        || node.members().iter().any(|member| is_redacted(&member.key) || hides_secret(&member.value, literals))
}

fn blocking_rules(findings: &[Finding]) -> Vec<&'static str> {
    let mut rules: Vec<_> =
        findings.iter().filter(|finding| blocks_pinning(finding)).map(|finding| finding.rule.code).collect();
    sort::ascending(&mut rules);
    rules.dedup();
    rules
}
