//! Compares a list with its pin and scans it, item by item.

use std::cell::RefCell;

use super::drift::Drift;
use super::format::{Baseline, parse_stored};
use super::guardbee;
use super::list::{Accepted, Coverage, List, Subject, abridged};
use super::options::PinOptions;
use super::pending::{Observer, Origin, Pending};
use super::variant::{Variant, capability_names};
use super::write;
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::diagnostic::{Finding, Severity, Tools};
use crate::diff::{Change, Comparison};
use crate::lang::{Lang, MAX_NAME_CHARS, shorten};
use crate::security::scan_catalog;
use crate::settings::{AppliedSettings, Effects, Settings};

pub struct Review<'a> {
    pub options: &'a PinOptions,
    pub settings: &'a Settings,
    pub lang: Lang,
    pub catalog: &'a Catalog<'a>,
    pub seen: List<'a>,
    pub observer: Observer,
    /// What awaits approval already, if it can be read.
    pub pending: Option<Pending>,
    pub baseline: Option<&'a Baseline<'a>>,
    /// The file that `baseline` was read from.
    pub baseline_document: Option<&'a Document<'a>>,
    /// What `seen` was held to.
    pub pinned: Option<List<'a>>,
    /// The changes that [`Self::items`] left out as volatile.
    volatile: RefCell<Effects>,
}

/// What the review found about one tool name, or about the instructions.
pub struct ItemReview<'a> {
    pub subject: Subject<'a>,
    /// The worst, if a name is listed twice. There is none on a first contact.
    pub drift: Option<Drift>,
    pub changes: Vec<Change>,
    /// Security findings that were not accepted, before any settings apply.
    pub findings: Vec<Finding>,
    /// Those that were.
    pub accepted: Vec<Finding>,
}

/// Only a person accepts security findings. A first contact pins the definitions, and leaves their findings open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approver {
    Person,
    FirstContact,
}

pub fn blocks_pinning(finding: &Finding) -> bool {
    finding.severity >= Severity::High
}

impl ItemReview<'_> {
    /// Whether it takes `--accept-findings` to pin this.
    pub fn is_flagged(&self) -> bool {
        self.findings.iter().any(blocks_pinning)
    }

    /// Whether approving this would trust anything new.
    pub fn is_open(&self) -> bool {
        self.drift.is_some() || !self.findings.is_empty()
    }
}

impl Review<'_> {
    /// Runs `job` on the review of the list in `text`.
    pub fn run_on_text<T>(
        text: &str,
        observer: Observer,
        coverage: Coverage,
        options: &PinOptions,
        job: fn(&Review) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let (limits, lang) = (Limits::default(), options.lang.unwrap_or_default());
        let document = Document::parse(text, limits, lang)?;
        let capabilities = options.capabilities.as_deref().map(capability_names);
        let variant = Variant { era: None, capabilities, version: options.version.clone() };
        Self::run(&Catalog::read(&document, limits, lang)?, Origin { observer, variant, coverage }, options, job)
    }

    /// Runs `job` on the review of `catalog` against the baseline in `options`.
    pub fn run<T>(
        catalog: &Catalog,
        origin: Origin,
        options: &PinOptions,
        job: fn(&Review) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let lang = options.lang.unwrap_or_default();
        let settings = &Settings::read(options.settings.as_deref(), lang)?;
        let stored = options.baseline.as_deref().map(|text| parse_stored(text, lang)).transpose()?;
        let baseline = stored.as_ref().map(|document| Baseline::read(document, lang)).transpose()?;
        let baseline = baseline.map(|baseline| baseline.with_label_version(options.label_version.as_deref()));
        let baseline = baseline.as_ref();
        let Origin { observer, variant, coverage } = origin;
        let mut seen = List::of(catalog, &options.now).covering(coverage);
        seen.variant = Variant { era: seen.variant.era, ..variant };
        let pinned = baseline.map(|baseline| baseline.expected(&seen));
        let pending = options.pending.as_deref().and_then(Pending::peek);
        let review = Review {
            options,
            settings,
            lang,
            catalog,
            seen,
            observer,
            pending,
            baseline,
            baseline_document: stored.as_ref(),
            pinned,
            volatile: RefCell::default(),
        };

        let Some(snapshots) = baseline.filter(|baseline| baseline.is_guardbee).map(|baseline| &baseline.pins[0]) else {
            return job(&review);
        };
        let completed = guardbee::complete(snapshots, &review.seen);
        let document = parse_stored(&completed, lang)?;
        let mut pinned = List::of(&Catalog::read(&document, Limits::default(), lang)?, snapshots.captured_at);
        pinned.server = snapshots.server.clone();
        job(&Review { pinned: Some(pinned), ..review })
    }

    /// False until the first whole list, even if the guard has pinned the instructions.
    pub fn has_pinned_tools(&self) -> bool {
        self.pinned.as_ref().is_some_and(|pin| pin.coverage.tools)
    }

    /// Whether a pending list shows that there was a baseline. One that cannot be read may have.
    pub fn is_baseline_lost(&self) -> bool {
        self.baseline.is_none()
            && self.options.pending.is_some()
            && self.pending.as_ref().is_none_or(|pending| pending.had_baseline)
    }

    /// Whether the tools may be pinned with no person to approve them.
    pub fn is_first_contact(&self) -> bool {
        !self.has_pinned_tools() && !self.is_baseline_lost() && self.options.auto_baseline != Some(false)
    }

    /// Whether the list that was seen makes the pending one obsolete.
    pub fn supersedes_pending(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| pending.is_superseded_by(&self.seen, self.observer))
    }

    /// How the settings changed the items, and by `effects` their findings.
    pub fn applied_settings(&self, mut effects: Effects) -> Option<AppliedSettings> {
        effects.merge(&self.volatile.borrow());
        effects.report(self.options.settings_file.as_deref(), self.lang)
    }

    pub fn pending_text(&self, has_baseline: bool) -> String {
        let PinOptions { label, guardbee_id, .. } = self.options;
        write::pending(label, &self.seen, self.observer, guardbee_id.as_deref(), has_baseline)
    }
}

impl<'a> Review<'a> {
    /// One for the instructions, then one for each name in either list, in order.
    pub fn items(&self) -> Vec<ItemReview<'a>> {
        let mut subjects = List::subjects(self.pinned.iter().chain([&self.seen]));
        subjects.retain(|&subject| self.seen.coverage.includes(subject));
        let blank = |subject| ItemReview {
            subject,
            drift: None,
            changes: Vec::new(),
            findings: Vec::new(),
            accepted: Vec::new(),
        };
        let mut items: Vec<_> = subjects.into_iter().map(blank).collect();

        // A finding on two tools must not depend on which of them is listed first.
        let mut tools = self.catalog.tools.clone();
        tools.sort_by_key(|tool| tool.name);
        let catalog = Catalog { tools, ..*self.catalog };
        let found: Vec<_> = scan_catalog(&catalog, self.lang)
            .flat_map(|(index, found)| found.into_iter().map(move |finding| (index, finding)))
            .collect();
        if let Some(pinned) = &self.pinned {
            let mut scanned: Vec<_> = found
                .iter()
                .filter_map(|(index, finding)| Some((catalog.tools[(*index)?].node.start, finding)))
                .collect();
            scanned.sort_by_key(|&(start, _)| start);
            let comparison = Comparison::new(self.settings, Some(&scanned), self.lang);
            self.compare(pinned, &comparison, &mut items);
            self.volatile.replace(comparison.into_effects());
        }
        self.assign(found, &catalog, &mut items);
        items
    }

    fn compare(&self, pinned: &List<'a>, comparison: &Comparison, items: &mut [ItemReview<'a>]) {
        let [old, new] = [pinned, &self.seen].map(|list| list.instructions().map(|found| found.node));
        let instructions = item_for(None, items);
        instructions.changes = comparison.instructions(old, new);
        instructions.drift = Drift::of_instructions(&instructions.changes);
        if !(pinned.coverage.tools && self.seen.coverage.tools) {
            return;
        }

        for tool in comparison.lists(&pinned.tool_nodes(), &self.seen.tool_nodes()) {
            let drift = Drift::of_tool(&tool, !pinned.under(Some(tool.name)).is_empty());
            let item = item_for(Some(tool.name), items);
            item.drift = item.drift.filter(|worst| worst.severity() >= drift.severity()).or(Some(drift));
            item.changes.extend(tool.changes);
        }
    }

    fn assign(&self, found: Vec<(Option<usize>, Finding)>, catalog: &Catalog, items: &mut [ItemReview<'a>]) {
        for (index, finding) in found {
            let owners: Vec<Subject> = match (index, &finding.payload.tools) {
                (Some(index), _) => vec![Some(catalog.tools[index].name)],
                (None, Some(Tools::Names(names))) => {
                    // The finding has only the start of a long name.
                    let all = catalog.tools.iter().map(|tool| tool.name);
                    all.filter(|name| names.contains(&shorten(name, MAX_NAME_CHARS))).map(Some).collect()
                }
                (None, _) => vec![None],
            };
            let accepted = self.pinned.as_ref().map_or(&[][..], List::accepted);
            let acceptor = owners.iter().find(|&&owner| accepted.binary_search(&acceptance(owner, &finding)).is_ok());
            // Of look-alikes, the newcomer is the one to answer for it.
            let newcomer =
                owners.iter().rfind(|&&owner| self.pinned.as_ref().is_none_or(|pin| pin.under(owner).is_empty()));
            let item = item_for(acceptor.or(newcomer).or(owners.last()).copied().flatten(), items);
            if acceptor.is_some() { &mut item.accepted } else { &mut item.findings }.push(finding);
        }
    }

    /// The baseline's text once the `chosen` subjects are as they were seen. The others stay as they were pinned, or
    /// unpinned. `None` if that would change nothing.
    pub fn baseline_with(&self, chosen: &[&ItemReview<'a>], approver: Approver) -> Option<String> {
        let is_kept = |subject: Subject| chosen.binary_search_by(|item| item.subject.cmp(&subject)).is_err();
        let old = self.pinned.iter();
        let mut definitions: Vec<_> =
            old.clone().flat_map(List::definitions).filter(|kept| is_kept(kept.subject)).cloned().collect();
        let is_still_accepted =
            |kept: &&Accepted| chosen.binary_search_by(|item| abridged(item.subject).cmp(&kept.subject)).is_err();
        let mut accepted: Vec<_> = old.flat_map(List::accepted).filter(is_still_accepted).copied().collect();
        for item in chosen {
            definitions.extend_from_slice(self.seen.under(item.subject));
            let findings = item.findings.iter().filter(|_| approver == Approver::Person).chain(&item.accepted);
            accepted.extend(findings.map(|finding| acceptance(item.subject, finding)));
        }
        let coverage = Coverage { tools: self.seen.coverage.tools || self.has_pinned_tools() };
        let new = self.seen.with_definitions(definitions).covering(coverage).accepting(accepted);

        let label = &self.options.label;
        match self.baseline.filter(|baseline| !baseline.is_guardbee).zip(self.pinned.as_ref()) {
            Some((old, expected)) => {
                old.with_pin(new, expected).map(|new| write::baseline(label, &new.pins, &new.withdrawn))
            }
            None => Some(write::baseline(label, &[new], &[])),
        }
    }
}

/// A subject that is in neither list counts as the server's.
fn item_for<'v, 'a>(subject: Subject, items: &'v mut [ItemReview<'a>]) -> &'v mut ItemReview<'a> {
    &mut items[items.binary_search_by(|item| item.subject.cmp(&subject)).unwrap_or(0)]
}

fn acceptance<'a>(subject: Subject<'a>, finding: &'a Finding) -> Accepted<'a> {
    Accepted {
        subject: abridged(subject),
        code: finding.rule.code,
        fingerprint: finding.payload.fingerprint.as_deref().unwrap_or_default(),
    }
}
