//! A decision's findings as SARIF, in a file that exists: the saved list or, for a live server, its baseline.

use super::format::{Baseline, parse_stored};
use super::list::{List, Subject};
use super::report::{Decision, PinReport};
use super::review::Review;
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::json::{Offset, Position};
use crate::output::sarif::{Alert, Topic, sarif};

pub fn attach(review: &Review, decision: Decision) -> Result<Decision, InputError> {
    let Some(files) = &review.options.sarif else { return Ok(decision) };
    let (report, lang) = (&decision.report, review.lang);
    let in_baseline = |file, text| {
        let document = parse_stored(text, lang)?;
        let baseline = Baseline::read(&document, lang)?;
        Ok(log(review, report, Place { file, stored: Some((&document, baseline.pin_for(&review.seen.variant))) }))
    };
    let log = match (&files.list, &decision.baseline, &review.options.baseline, &decision.pending) {
        (Some(file), ..) => log(review, report, Place { file, stored: Some((review.catalog.document, &review.seen)) }),
        (_, Some(new), ..) => in_baseline(&files.new_baseline, new)?,
        (_, _, Some(old), _) => in_baseline(&files.old_baseline, old)?,
        (.., Some(pending)) => {
            let document = parse_stored(pending, lang)?;
            let list = List::of(&Catalog::read(&document, Limits::default(), lang)?, "");
            log(review, report, Place { file: &files.pending, stored: Some((&document, &list)) })
        }
        _ => log(review, report, Place { file: &files.new_baseline, stored: None }),
    };
    Ok(Decision { sarif: Some(log), ..decision })
}

struct Place<'a> {
    file: &'a str,
    /// The file's content, and the list in it. Absent if nothing at all is stored.
    stored: Option<(&'a Document<'a>, &'a List<'a>)>,
}

fn log(review: &Review, report: &PinReport, Place { file, stored }: Place) -> String {
    let lang = review.lang;
    let locator = stored.map(|(document, list)| (document.locator(), document, list));
    // At the text itself if this file has it; else at the tool; else at the label, or the whole file.
    let region = |subject: Subject, offset: Option<Offset>| {
        let Some((locator, document, list)) = &locator else { return [Position { line: 1, column: 1 }; 2] };
        let offset = offset.filter(|_| std::ptr::eq(*document, review.catalog.document));
        let definition = list.under(subject).first().map(|found| found.node.get("name").unwrap_or(found.node));
        locator.span(offset.unwrap_or(definition.or(document.root.get("target")).unwrap_or(&document.root).start))
    };

    let drift = report.findings.iter().map(|finding| {
        let subject = finding.subject.as_deref();
        // Dismissing the alert for one change must not dismiss the next.
        let hashes: String = review.seen.under(subject).iter().map(|seen| seen.hash.as_str()).collect();
        Alert {
            topic: finding.drift.topic(lang),
            severity: finding.severity,
            message: lang.join(&finding.detail, finding.recommendation),
            tool: finding.tool_name.clone(),
            file,
            region: region(subject, None),
            identity: hashes,
        }
    });
    let security = report.catalog_findings.iter().filter_map(|finding| {
        Some(Alert {
            topic: Topic::of(finding.pattern_id, lang)?,
            severity: finding.severity,
            message: lang.join(&finding.message, finding.recommendation),
            tool: finding.tool_name.clone(),
            file,
            region: region(finding.tool_name.as_deref(), Some(finding.offset)),
            identity: finding.pointer.clone() + finding.fingerprint.as_deref().unwrap_or_default(),
        })
    });
    sarif(
        drift.chain(security).collect(),
        report.unlisted_count.unwrap_or(0) as usize,
        report.applied_settings.as_slice(),
    )
}
