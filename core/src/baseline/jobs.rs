//! What `check`, `baseline` and `approve` decide.

use super::format::parse_stored;
use super::list::Coverage;
use super::options::PinOptions;
use super::pending::{Observer, Origin, Pending};
use super::report::{CatalogFinding, Decision, PinReport, PinStatus, PinVerdict};
use super::review::{Approver, Review, Verdict};
use super::sarif;
use super::variant::{Variant, capability_names};
use crate::catalog::{Catalog, Document, InputError, InputFault, Limits};
use crate::diagnostic::{Confidence, Severity, Threshold};
use crate::json::Node;
use crate::lang::{quote, tr};

/// Compares `list` with the baseline, which it never replaces. Without one, it pins a list that is not flagged.
pub fn check(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    review(list, Observer::Check, Coverage::ALL, options, |review| {
        let verdicts = review.verdicts();
        let has_drift = verdicts.iter().any(|verdict| verdict.drift.is_some());
        let unpinned = |verdicts, status| Decision::of(PinReport::of(review, verdicts, status));
        let mut decision = if has_drift {
            unpinned(verdicts, PinStatus::Changed)
        } else if review.has_pinned_tools() {
            unpinned(verdicts, PinStatus::Unchanged)
        } else if review.is_first_contact() {
            pin(review, verdicts, Approver::FirstContact)
        } else {
            unpinned(verdicts, PinStatus::Missing)
        };
        decision.report.verdict = judge(review, &decision.report);
        update_pending(review, &mut decision);
        sarif::attach(review, decision)
    })
}

/// Pins `list` for its variant, whatever that pin was.
pub fn baseline(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    review(list, Observer::Check, Coverage::ALL, options, |review| {
        let mut decision = pin(review, review.verdicts(), Approver::Person);
        let renews_trust = !decision.report.findings.is_empty() || review.is_baseline_lost();
        decision.needs_consent = decision.baseline.is_some() && renews_trust;
        sarif::attach(review, decision)
    })
}

/// Pins a pending list, or some tools of it.
pub fn approve(pending: &str, options: &PinOptions) -> Result<Decision, InputError> {
    let lang = options.lang.unwrap_or_default();
    let document = parse_stored(pending, lang)?;
    let (Pending { origin, .. }, catalog) = Pending::read(&document, lang)?;
    Review::run(&catalog, origin, options, |review| {
        require_expected(review)?;
        require_baseline(review)?;
        let (chosen, rest) = choose(review, review.verdicts())?;
        let mut decision = pin(review, chosen, Approver::Person);
        decision.needs_consent = decision.baseline.is_some();
        let is_unfinished = |verdict: &Verdict| {
            verdict.is_open() || (!review.has_pinned_tools() && !review.seen.under(verdict.subject).is_empty())
        };
        if rest.iter().any(is_unfinished) {
            decision.pending = Some(review.pending_text(review.baseline.is_some() || decision.baseline.is_some()));
            decision.clears_pending = false;
        }
        Ok(decision)
    })
}

pub fn review<T>(
    list: &str,
    observer: Observer,
    coverage: Coverage,
    options: &PinOptions,
    job: fn(&Review) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let (limits, lang) = (Limits::default(), options.lang.unwrap_or_default());
    let document = Document::parse(list, limits, lang)?;
    let capabilities = options.capabilities.as_deref().map(capability_names);
    let variant = Variant { era: None, capabilities, version: options.version.clone() };
    Review::run(&Catalog::read(&document, limits, lang)?, Origin { observer, variant, coverage }, options, job)
}

/// Pins all of `chosen`, or nothing.
fn pin(review: &Review, chosen: Vec<Verdict>, approver: Approver) -> Decision {
    let accepts_findings = approver == Approver::Person && review.options.accept_findings == Some(true);
    if !accepts_findings && chosen.iter().any(Verdict::is_flagged) {
        let report = PinReport { verdict: PinVerdict::Failed, ..PinReport::of(review, chosen, PinStatus::Refused) };
        let pending = review.pending_text(review.baseline.is_some() || review.is_baseline_lost());
        return Decision { pending: Some(pending), ..Decision::of(report) };
    }
    let baseline = review.baseline_with(&chosen.iter().collect::<Vec<_>>(), approver);
    let status = match (&baseline, review.has_pinned_tools()) {
        (None, _) => PinStatus::Unchanged,
        (_, false) => PinStatus::Pinned,
        (_, true) => PinStatus::Renewed,
    };
    let clears_pending = review.supersedes_pending();
    Decision { baseline, clears_pending, ..Decision::of(PinReport::of(review, chosen, status)) }
}

/// Keeps what a check leaves to approve. One that passes does not touch what the guard or another variant left.
fn update_pending(review: &Review, decision: &mut Decision) {
    let report = &decision.report;
    if report.status == PinStatus::Missing {
        return;
    }
    let is_open = report.needs_acceptance || !report.findings.is_empty() || !report.catalog_findings.is_empty();
    let is_own = review.supersedes_pending()
        && review.pending.as_ref().is_some_and(|pending| pending.origin.observer == Observer::Check);
    let may_replace = report.verdict == PinVerdict::Failed || review.options.pending.is_none() || is_own;
    let has_baseline = review.baseline.is_some() || decision.baseline.is_some();
    decision.pending = (is_open && may_replace).then(|| review.pending_text(has_baseline));
    decision.clears_pending = !is_open && is_own;
}

fn judge(review: &Review, report: &PinReport) -> PinVerdict {
    let (drift, security) = (&report.findings, &report.catalog_findings);
    let fail_on = review.options.fail_on;
    let has_failing_finding = match fail_on {
        Some(threshold) => {
            drift.iter().any(|finding| threshold.is_met_by(finding.severity))
                || security.iter().any(|finding| threshold.is_met_by(finding.severity))
        }
        None => drift.iter().any(|finding| !finding.drift.is_cosmetic) || !security.iter().all(is_doubtful),
    };
    // A server that could not be pinned is unprotected, so it must not slip under a threshold.
    let is_refused = report.status == PinStatus::Refused && fail_on != Some(Threshold::None);
    if review.is_baseline_lost() {
        PinVerdict::Unchecked
    } else if is_refused || has_failing_finding {
        PinVerdict::Failed
    } else if report.missing_baseline && report.status != PinStatus::Refused {
        PinVerdict::Unchecked
    } else {
        PinVerdict::Passed
    }
}

/// Of low confidence, and not raised by the settings.
fn is_doubtful(finding: &CatalogFinding) -> bool {
    finding.confidence == Some(Confidence::Low) && finding.severity == Severity::Low
}

fn require_expected(review: &Review) -> Result<(), InputError> {
    if review.options.expect.as_ref().is_none_or(|expected| *expected == review.seen.digest()) {
        return Ok(());
    }
    let message = tr!(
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
    let message = tr!(
        review.lang,
        "This server's baseline is gone, so what changed cannot be shown. Nothing was pinned. Restore it, or read the \
         whole list in this file and then run `forecall baseline`.",
        "ベースラインがなくなったため、変更を表示できません。何も固定していません。\
         復元するか、このファイルの一覧全体を読んでから `forecall baseline` を実行してください。"
    );
    Err(InputError::new(InputFault::NotPending, message))
}

/// The verdicts to approve, and the rest.
fn choose<'a>(review: &Review, verdicts: Vec<Verdict<'a>>) -> Result<(Vec<Verdict<'a>>, Vec<Verdict<'a>>), InputError> {
    let Some(names) = &review.options.tools else { return Ok((verdicts, Vec::new())) };
    if let Some(name) = names.iter().find(|name| verdicts.iter().all(|verdict| verdict.subject != Some(name))) {
        let name = quote(name);
        let message = tr!(
            review.lang,
            "Neither the pending list nor the baseline has a tool named {name}.",
            "承認待ちの一覧にもベースラインにも {name} というツールはありません。"
        );
        return Err(InputError::new(InputFault::NotPending, message));
    }
    Ok(verdicts.into_iter().partition(|verdict| names.iter().any(|name| verdict.subject == Some(name))))
}
