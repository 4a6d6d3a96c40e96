//! What `check`, `baseline` and `approve` decide.

use super::baseline::parse_stored;
use super::options::PinOptions;
use super::report::{Decision, PinReport, PinStatus, PinVerdict};
use super::review::{Review, Verdict};
use super::stored::pending_catalog;
use super::{sarif, write};
use crate::catalog::{Catalog, Document, InputError, InputFault, Limits};
use crate::json::Node;
use crate::lang::{quote, tr};
use crate::rules::Threshold;

/// Compares `list` with the baseline, which it never replaces. Without one, it pins a list that is not flagged.
pub fn check(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    review(list, options, |review| {
        let verdicts = review.verdicts();
        let mut decision = match review.baseline {
            Some(_) => compare(review, verdicts),
            None if review.options.auto_baseline == Some(false) => {
                Decision::of(PinReport::of(review, verdicts, PinStatus::Missing))
            }
            None => pin(review, verdicts, false),
        };
        let threshold = review.options.fail_on.unwrap_or(Threshold::Any);
        decision.report.verdict = judge(&decision.report, threshold);
        sarif::attach(review, decision)
    })
}

/// Pins `list`, whatever the baseline was.
pub fn baseline(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    review(list, options, |review| {
        let mut decision = pin(review, review.verdicts(), review.options.accept_findings == Some(true));
        decision.needs_consent = decision.baseline.is_some() && !decision.report.findings.is_empty();
        sarif::attach(review, decision)
    })
}

/// Pins a pending list, or some tools of it.
pub fn approve(pending: &str, options: &PinOptions) -> Result<Decision, InputError> {
    let lang = options.lang.unwrap_or_default();
    let document = parse_stored(pending, lang)?;
    let (_, catalog) = pending_catalog(&document, lang)?;
    Review::run(&catalog, options, |review| {
        require_expected(review)?;
        require_baseline(review)?;
        let (chosen, rest) = choose(review, review.verdicts())?;
        let mut decision = pin(review, chosen, review.options.accept_findings == Some(true));
        decision.needs_consent = decision.baseline.is_some();
        let is_unfinished = |verdict: &Verdict| {
            verdict.is_open() || (review.baseline.is_none() && !review.seen.under(verdict.subject).is_empty())
        };
        if rest.iter().any(is_unfinished) {
            decision.pending = Some(pending_text(review, review.baseline.is_some() || decision.baseline.is_some()));
        }
        Ok(decision)
    })
}

pub fn review<T>(list: &str, options: &PinOptions, job: fn(&Review) -> Result<T, InputError>) -> Result<T, InputError> {
    let (limits, lang) = (Limits::default(), options.lang.unwrap_or_default());
    let document = Document::parse(list, limits, lang)?;
    Review::run(&Catalog::read(&document, limits, lang)?, options, job)
}

fn compare(review: &Review, verdicts: Vec<Verdict>) -> Decision {
    let has_drift = verdicts.iter().any(|verdict| verdict.drift.is_some());
    let report = PinReport::of(review, verdicts, if has_drift { PinStatus::Changed } else { PinStatus::Unchanged });
    let is_open = has_drift || !report.catalog_findings.is_empty();
    Decision { pending: is_open.then(|| pending_text(review, true)), ..Decision::of(report) }
}

/// Pins all of `chosen`, or nothing.
fn pin(review: &Review, chosen: Vec<Verdict>, accept_findings: bool) -> Decision {
    if !accept_findings && chosen.iter().any(Verdict::is_flagged) {
        let report = PinReport { verdict: PinVerdict::Failed, ..PinReport::of(review, chosen, PinStatus::Refused) };
        return Decision { pending: Some(pending_text(review, review.baseline.is_some())), ..Decision::of(report) };
    }
    let pins = review.pins_with(&chosen.iter().collect::<Vec<_>>());
    let baseline = pins.map(|pins| write::baseline(&review.options.label, &pins));
    let status = match (&baseline, review.baseline) {
        (None, _) => PinStatus::Unchanged,
        (_, None) => PinStatus::Pinned,
        (_, Some(_)) => PinStatus::Renewed,
    };
    Decision { baseline, ..Decision::of(PinReport::of(review, chosen, status)) }
}

pub fn pending_text(review: &Review, has_baseline: bool) -> String {
    write::pending(&review.options.label, &review.seen, review.options.guardbee_id.as_deref(), has_baseline)
}

fn judge(report: &PinReport, threshold: Threshold) -> PinVerdict {
    let drift = report.findings.iter().map(|finding| finding.severity);
    let mut severities = drift.chain(report.catalog_findings.iter().map(|finding| finding.severity));
    // A server that could not be pinned is unprotected, so it must not slip under a threshold.
    let is_refused = report.status == PinStatus::Refused && threshold != Threshold::None;
    if is_refused || severities.any(|severity| threshold.is_met_by(severity)) {
        PinVerdict::Failed
    } else if report.status == PinStatus::Missing {
        PinVerdict::Unchecked
    } else {
        PinVerdict::Passed
    }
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
