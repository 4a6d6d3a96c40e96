//! Turns a review into a run, and locates its diagnostics in a file that exists.

use std::cmp::Reverse;

use super::drift::Drift;
use super::format::{Baseline, parse_stored};
use super::list::{ItemKey, List};
use super::notes::{self, notices};
use super::review::{ItemReview, Review, blocks_pinning};
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::diagnostic::{Finding, Message, message};
use crate::diff::Change;
use crate::run::{Diagnostic, FileLocation, FindingLocator, ItemId, ItemLocator, Notice, NoticeCode, Run};
use crate::settings::Suppressions;
use crate::sort;

/// Security findings that one run lists.
const MAX_LISTED: usize = 10_000;

/// The drift of `items`, with additions last, and then their security findings. The run has no verdict yet.
///
/// With `shows_blocking`, the settings cannot hide a finding that blocks pinning.
pub fn run(
    review: &Review,
    items: Vec<ItemReview>,
    is_stored: bool,
    shows_blocking: bool,
    unpinned_fields: Option<&[String]>,
) -> Run {
    let mut suppressions = Suppressions::new(review.settings);
    let (mut drifts, mut security) = (Vec::new(), Vec::new());
    for ItemReview { key, drift, changes, findings, .. } in items {
        drifts.extend(drift.map(|drift| (key, drift, changes)));
        let (blocking, others): (Vec<_>, _) =
            findings.into_iter().partition(|finding| shows_blocking && blocks_pinning(finding));
        let shown = blocking.into_iter().chain(suppressions.apply(key.tool_name(), others));
        security.extend(shown.map(|finding| (key.tool_name(), finding)));
    }
    let unpinned = suppressions.apply(None, review.take_unpinned_findings());
    security.extend(unpinned.into_iter().map(|finding| (None, finding)));
    let has_additions = drifts.iter().any(|(_, drift, _)| drift.is_addition());
    sort::by_key(&mut drifts, |(_, drift, _)| drift.is_addition());
    let unlisted_count = security.len().saturating_sub(MAX_LISTED) as u32;
    if unlisted_count > 0 {
        sort::by_key(&mut security, |(_, finding)| Reverse(finding.severity));
        security.truncate(MAX_LISTED);
    }

    let suppressed = suppressions.finish(review.lang);
    let lapsed = suppressed.lapsed.into_iter().map(|message| Notice { code: NoticeCode::IgnoreLapsed, message });
    let not_covered = if is_stored { notes::pinned_unseen(review) } else { notes::not_covered(review) };
    let new_capabilities = notes::new_capabilities(review)
        .filter(|_| has_additions)
        .map(|reason| Notice { code: NoticeCode::NewCapabilities, message: reason.to_owned() });
    let notices = notices(review, unpinned_fields, unlisted_count).into_iter();
    Run {
        diagnostics: diagnostics(review, drifts, security),
        notices: notices
            .chain(not_covered)
            .chain(new_capabilities)
            .chain(Notice::of_unread_language(review.catalog, review.lang))
            .chain(lapsed)
            .collect(),
        applied_settings: review.applied_settings(suppressed.effects),
        ignored_count: suppressed.ignored,
        unlisted_count,
        ..Run::default()
    }
}

/// Their locations are in the list that was seen.
fn diagnostics(
    review: &Review,
    drifts: Vec<(ItemKey, Drift, Vec<Change>)>,
    security: Vec<(Option<&str>, Finding)>,
) -> Vec<Diagnostic> {
    if drifts.is_empty() && security.is_empty() {
        return Vec::new();
    }
    let file = review.options.files.as_ref().and_then(|files| files.list.as_deref());
    let by_item = item_locator(review.catalog.document, file, &review.seen);
    let by_offset = FindingLocator::new(review.catalog, file, review.lang);
    let drifts = drifts.into_iter().map(|(key, drift, changes)| of_drift(review, &by_item, key, drift, changes));
    let security = security.into_iter().map(|(tool, finding)| {
        let diagnostic = by_offset.diagnostic(tool, finding);
        let (item, pointer) = (diagnostic.item.clone(), diagnostic.item_pointer.clone());
        diagnostic.identified(item.label().as_deref(), &pointer)
    });
    drifts.chain(security).collect()
}

fn of_drift(review: &Review, locator: &ItemLocator, key: ItemKey, drift: Drift, changes: Vec<Change>) -> Diagnostic {
    let lang = review.lang;
    let mut message = Message::from(drift.rule.title.get(lang));
    let pointers: Vec<_> = changes.iter().map(|change| &change.pointer).filter(|pointer| !pointer.is_empty()).collect();
    if !pointers.is_empty() {
        let pointers = Message::list(lang, &pointers, pointers.len());
        message = message.then(lang, message!(lang, "It differs at {pointers}.", "変更箇所: {pointers}。", pointers));
    }
    if let Some(reason) = notes::new_capabilities(review).filter(|_| drift.is_addition()) {
        message = message.then(lang, reason);
    }
    let item = key.named().map_or(ItemId::Instructions, |(kind, name)| ItemId::of(kind, name));
    let item_pointer = changes.first().map(|change| change.pointer.clone()).unwrap_or_default();
    let location = locator.locate(&item, &item_pointer);
    // Dismissing the alert for one change must not dismiss the next.
    let hashes: String = review.seen.get(key).iter().map(|seen| seen.hash.as_str()).collect();
    let diagnostic = Diagnostic::new(drift.rule, drift.severity(), item.clone(), location, message, lang);
    Diagnostic { item_pointer, changes, ..diagnostic }.identified(item.label().as_deref(), &hashes)
}

/// A live server's list is in no file. This moves its diagnostics to the stored file that best stands for it: the new
/// baseline, or else the old one, or else the pending list.
pub fn move_to_store(
    review: &Review,
    diagnostics: &mut [Diagnostic],
    new_baseline: Option<&str>,
    pending: Option<&str>,
) -> Result<(), InputError> {
    let files = review.options.files.as_ref().filter(|files| files.list.is_none() && !diagnostics.is_empty());
    let Some(files) = files else { return Ok(()) };
    let (lang, variant) = (review.lang, &review.seen.variant);
    if let Some(text) = new_baseline {
        let document = parse_stored(text, lang)?;
        move_to(diagnostics, &files.new_baseline, &document, Baseline::read(&document, lang)?.pin_for(variant));
    } else if let Some((document, baseline)) = review.baseline_document.zip(review.baseline) {
        move_to(diagnostics, &files.old_baseline, document, baseline.pin_for(variant));
    } else if let Some(text) = pending {
        let document = parse_stored(text, lang)?;
        let list = List::of(&Catalog::read(&document, Limits::default(), lang)?, "");
        move_to(diagnostics, &files.pending, &document, &list);
    } else {
        diagnostics.iter_mut().for_each(|each| each.location = FileLocation::start_of(&files.new_baseline));
    }
    Ok(())
}

fn move_to(diagnostics: &mut [Diagnostic], file: &str, document: &Document, list: &List) {
    let locator = item_locator(document, Some(file), list);
    for diagnostic in diagnostics {
        diagnostic.location = locator.locate(&diagnostic.item, &diagnostic.item_pointer);
    }
}

fn item_locator<'a>(document: &'a Document<'a>, file: Option<&'a str>, list: &List<'a>) -> ItemLocator<'a> {
    ItemLocator::new(document, file, &list.items(), list.instructions().map(|found| found.node))
}
