//! What `check`, `baseline` and `approve` decide from a review.

use serde::Serialize;

use super::diagnostics;
use super::list::ItemKey;
use super::options::NoConsent;
use super::pending::Observer;
use super::review::{Approver, ItemReview, Review};
use crate::catalog::{InputError, InputFault};
use crate::diagnostic::{Category, Confidence, Severity, Threshold, message, quote};
use crate::json::Node;
use crate::run::{Diagnostic, Run, Verdict};

/// `pinned` is a first pin and `renewed` a later one. `refused` is for high or critical security findings,
/// `missing` for a first contact that was not to be pinned, and `declined` for a pin that nobody agreed to.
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
    Declined,
}

/// A run, and what is to be stored. [`Decision`](crate::Decision) and [`PinReport`](crate::PinReport) describe the
/// fields.
pub struct Outcome {
    pub run: Run,
    pub status: PinStatus,
    pub missing_baseline: bool,
    pub needs_acceptance: bool,
    pub accepted_count: u32,
    pub unpinned_fields: Vec<String>,
    pub baseline: Option<String>,
    pub pending: Option<String>,
    pub obsolete_pending: Vec<String>,
    pub needs_consent: bool,
    /// Whether approving the list would trust anything new.
    has_open_item: bool,
}

impl Outcome {
    pub fn of_check(review: &Review) -> Result<Self, InputError> {
        let items = review.items();
        let drifts: Vec<_> = items.iter().filter_map(|item| item.drift).collect();
        let mut outcome = if !drifts.is_empty() {
            Self::new(review, items, PinStatus::Changed)
        } else if review.has_pinned_tools() {
            Self::new(review, items, PinStatus::Unchanged)
        } else if review.is_first_contact() {
            Self::pin(review, items, Approver::FirstContact)
        } else {
            Self::new(review, items, PinStatus::Missing)
        };
        outcome.run.verdict = outcome.check_verdict(review, drifts.iter().all(|drift| drift.is_cosmetic));
        outcome.update_pending(review);
        outcome.located(review)
    }

    pub fn of_baseline(review: &Review) -> Result<Self, InputError> {
        let items = review.items();
        let renews_trust = items.iter().any(|item| item.drift.is_some()) || review.is_baseline_lost();
        let mut outcome = Self::pin(review, items, Approver::Person);
        if renews_trust {
            outcome.require_consent(review);
        }
        outcome.located(review)
    }

    pub fn of_approve(review: &Review) -> Result<Self, InputError> {
        require_expected(review)?;
        require_baseline(review)?;
        let (chosen, rest) = choose(review, review.items())?;
        let mut outcome = Self::pin(review, chosen, Approver::Person);
        let is_unfinished =
            |item: &ItemReview| item.is_open() || (!review.has_pinned_tools() && !review.seen.get(item.key).is_empty());
        if rest.iter().any(is_unfinished) {
            outcome.keep_pending(review, review.baseline.is_some() || outcome.baseline.is_some());
        }
        outcome.require_consent(review);
        outcome.located(review)
    }

    /// It passes, and stores nothing.
    fn new(review: &Review, items: Vec<ItemReview>, status: PinStatus) -> Self {
        let is_stored = matches!(status, PinStatus::Pinned | PinStatus::Renewed);
        let has_open_item = items.iter().any(ItemReview::is_open);
        let unpinned_fields = review.unpinned_fields.clone().filter(|_| !is_stored);
        // Settings cannot hide a finding that blocks this pin, or that the user accepts with it.
        let shows_blocking = is_stored || status == PinStatus::Refused;
        Self {
            status,
            missing_baseline: !is_stored && !review.has_pinned_tools(),
            needs_acceptance: !is_stored && items.iter().any(ItemReview::is_flagged),
            accepted_count: items.iter().map(|item| item.accepted.len() as u32).sum(),
            run: diagnostics::run(review, items, is_stored, shows_blocking, unpinned_fields.as_deref()),
            unpinned_fields: unpinned_fields.unwrap_or_default(),
            baseline: None,
            pending: None,
            obsolete_pending: Vec::new(),
            needs_consent: false,
            has_open_item,
        }
    }

    /// Pins all of `chosen`, or nothing.
    fn pin(review: &Review, chosen: Vec<ItemReview>, approver: Approver) -> Self {
        let accepts_findings = approver == Approver::Person && review.options.accept_findings == Some(true);
        if !accepts_findings && chosen.iter().any(ItemReview::is_flagged) {
            let mut refused = Self::new(review, chosen, PinStatus::Refused);
            refused.run.verdict = Verdict::Failed;
            refused.keep_pending(review, review.baseline.is_some() || review.is_baseline_lost());
            return refused;
        }
        let baseline = review.baseline_with(&chosen.iter().collect::<Vec<_>>(), approver);
        let status = match (&baseline, review.has_pinned_tools()) {
            (None, _) => PinStatus::Unchanged,
            (_, false) => PinStatus::Pinned,
            (_, true) => PinStatus::Renewed,
        };
        let obsolete_pending = review.pending_where(|pending| pending.is_superseded_by(&review.seen, review.observer));
        Self { baseline, obsolete_pending, ..Self::new(review, chosen, status) }
    }

    /// A new baseline is stored only if a person agrees. If it is known that nobody does, nothing is stored.
    fn require_consent(&mut self, review: &Review) {
        self.needs_consent = self.baseline.is_some();
        let Some(reason) = review.options.no_consent.filter(|_| self.needs_consent) else { return };
        self.status = PinStatus::Declined;
        self.run.verdict = match reason {
            NoConsent::Refused => Verdict::Failed,
            NoConsent::Unavailable => Verdict::Unchecked,
        };
        (self.baseline, self.pending, self.obsolete_pending) = (None, None, Vec::new());
    }

    fn keep_pending(&mut self, review: &Review, has_baseline: bool) {
        self.pending = Some(review.pending_text(has_baseline));
        self.obsolete_pending = review.replaced_pending();
    }

    /// Keeps the list if it has anything to approve. A check that passes adds no list beside another source's, since
    /// `approve` would then show this one first.
    fn update_pending(&mut self, review: &Review) {
        if self.status == PinStatus::Missing {
            return;
        }
        let is_open = self.needs_acceptance || (self.has_open_item && !self.run.diagnostics.is_empty());
        let own = review.pending_where(|pending| pending.has_same_source(&review.seen, Observer::Check));
        let may_keep = self.run.verdict == Verdict::Failed || review.options.pending.is_empty() || !own.is_empty();
        (self.pending, self.obsolete_pending) = (None, own);
        if is_open && may_keep {
            self.keep_pending(review, review.baseline.is_some() || self.baseline.is_some());
        }
    }

    fn check_verdict(&self, review: &Review, is_all_drift_cosmetic: bool) -> Verdict {
        let (mut diagnostics, fail_on) = (self.run.diagnostics.iter(), review.options.fail_on);
        let has_failing_diagnostic = match fail_on {
            Some(threshold) => diagnostics.any(|diagnostic| threshold.is_met_by(diagnostic.severity)),
            None => {
                !is_all_drift_cosmetic
                    || diagnostics
                        .any(|diagnostic| diagnostic.category != Category::Drift && !is_low_confidence(diagnostic))
            }
        };
        // A server that could not be pinned is unprotected, so it must not slip under a threshold.
        let is_refused = self.status == PinStatus::Refused && fail_on != Some(Threshold::None);
        if review.is_baseline_lost() {
            Verdict::Unchecked
        } else if is_refused || has_failing_diagnostic {
            Verdict::Failed
        } else if (self.missing_baseline && self.status != PinStatus::Refused) || review.has_unread_pinned_list() {
            Verdict::Unchecked
        } else {
            Verdict::Passed
        }
    }

    fn located(mut self, review: &Review) -> Result<Self, InputError> {
        diagnostics::move_to_store(
            review,
            &mut self.run.diagnostics,
            self.baseline.as_deref(),
            self.pending.as_deref(),
        )?;
        Ok(self)
    }
}

/// Of low confidence, and not raised by the settings.
fn is_low_confidence(diagnostic: &Diagnostic) -> bool {
    diagnostic.details.confidence == Some(Confidence::Low) && diagnostic.severity == Severity::Low
}

fn require_expected(review: &Review) -> Result<(), InputError> {
    if review.options.expect.as_ref().is_none_or(|expected| *expected == review.seen.digest()) {
        return Ok(());
    }
    let message = message!(
        review.lang,
        "The pending list does not have the expected digest: a later check may have seen another list. Nothing was \
         pinned. Run `forecall check` again, and read what it shows.",
        "承認待ちの一覧のダイジェストが指定と異なります。後の check が別の一覧を見た可能性があります。\
         何も固定していません。`forecall check` をもう一度実行し、表示を確認してください。"
    );
    Err(InputError::new(InputFault::NotPending, message))
}

/// Without its baseline, a change would pass for a first contact, and none of it would be shown.
fn require_baseline(review: &Review) -> Result<(), InputError> {
    let had_baseline = review.catalog.document.root.get("hasBaseline").and_then(Node::as_bool) == Some(true);
    if review.baseline.is_some() || !had_baseline {
        return Ok(());
    }
    let message = message!(
        review.lang,
        "This server's baseline is gone, so what changed cannot be shown. Nothing was pinned. Restore it, or read the \
         whole list in this file and then run `forecall baseline`.",
        "ベースラインがなくなったため、変更を表示できません。何も固定していません。\
         復元するか、このファイルの一覧全体を読んでから `forecall baseline` を実行してください。"
    );
    Err(InputError::new(InputFault::NotPending, message))
}

/// The items to approve, and the rest.
fn choose<'a>(
    review: &Review,
    items: Vec<ItemReview<'a>>,
) -> Result<(Vec<ItemReview<'a>>, Vec<ItemReview<'a>>), InputError> {
    let Some(names) = &review.options.tools else { return Ok((items, Vec::new())) };
    if let Some(name) = names.iter().find(|name| items.iter().all(|item| item.key != ItemKey::tool(name))) {
        let name = quote(name);
        let message = message!(
            review.lang,
            "Neither the pending list nor the baseline has a tool named {name}.",
            "承認待ちの一覧にもベースラインにも {name} というツールはありません。",
            name
        );
        return Err(InputError::new(InputFault::NotPending, message));
    }
    Ok(items.into_iter().partition(|item| names.iter().any(|name| item.key == ItemKey::tool(name))))
}
