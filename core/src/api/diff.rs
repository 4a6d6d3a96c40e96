//! The `diff` job: compare two lists, dumps or baselines.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::baseline::{PinnedList, pinned_list};
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::diagnostic::{Finding, Severity};
use crate::diff::{Change, Comparison, Diff, Impact, Scores};
use crate::json::Node;
use crate::lang::{Lang, Text, tr};
use crate::security::scan_catalog;
use crate::settings::{AppliedSettings, Effects, Settings};

/// Unpinned fields that a note spells out.
const MAX_FIELDS_NAMED: usize = 20;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct DiffOptions {
    /// The language of messages. English by default.
    pub lang: Option<Lang>,
    /// For each input. 32 MiB by default.
    pub max_bytes: Option<u32>,
    /// For each input. 10,000 by default.
    pub max_tools: Option<u32>,
    /// The mildest impact that fails: any change by default, and no change with `none`.
    pub fail_on: Option<Impact>,
    /// The text of a `forecall.config.json`, whose volatile pointers are left out.
    pub settings: Option<String>,
    /// The name of that file, by which `appliedSettings` calls it.
    pub settings_file: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DiffReport {
    #[serde(flatten)]
    pub diff: Diff,
    pub score: Scores,
    /// Whether `impact` reaches `failOn`.
    pub failed: bool,
    /// What limits the comparison.
    pub notes: Vec<DiffNote>,
    /// What could not be compared, since a GuardBee baseline does not record it. A note says so too.
    pub unpinned_fields: Vec<String>,
    /// Present if the settings changed this report.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub applied_settings: Option<AppliedSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DiffInput {
    Old,
    New,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiffNote {
    pub input: DiffInput,
    pub message: String,
}

#[derive(Debug, Serialize)]
pub struct DiffError {
    #[serde(flatten)]
    pub error: InputError,
    /// Absent if the options or the settings are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<DiffInput>,
}

impl From<InputError> for DiffError {
    fn from(error: InputError) -> Self {
        Self { error, input: None }
    }
}

impl DiffInput {
    fn blame(self) -> impl Fn(InputError) -> DiffError {
        move |error| DiffError { error, input: Some(self) }
    }
}

const PARTIAL: Text = Text {
    en: "This is one page of a longer list, so tools may seem to have come or gone.",
    ja: "一覧の一部のページだけなので、ツールが増減したように見えることがあります。",
};
const NO_HANDSHAKE: Text = Text {
    en: "This is not a dump, so it does not record whether the server sent instructions.",
    ja: "ダンプではないため、サーバーが instructions を送ったかどうかは記録されていません。",
};

/// Says what changed from `old` to `new`, and how much it matters. Malformed tools are compared like any other.
pub fn diff(old: &str, new: &str, options: &DiffOptions) -> Result<DiffReport, DiffError> {
    let lang = options.lang.unwrap_or_default();
    let settings = Settings::read(options.settings.as_deref(), lang)?;
    let reader = Reader { limits: Limits::or_default(options.max_bytes, options.max_tools), lang };

    // Which of its pins a baseline stands for, and which fields, depends on the other side.
    let first_look = reader.pinned(old, None).map_err(DiffInput::Old.blame())?;
    let stored_document = reader.parse(first_look.as_ref().map_or(old, |list| &list.text), DiffInput::Old)?;
    let stored = reader.read(&stored_document, DiffInput::Old)?;
    let new_list = reader.pinned(new, Some(&stored)).map_err(DiffInput::New.blame())?;
    let new_document = reader.parse(new_list.as_ref().map_or(new, |list| &list.text), DiffInput::New)?;
    let new_catalog = reader.read(&new_document, DiffInput::New)?;
    let old_list = reader.pinned(old, Some(&new_catalog)).map_err(DiffInput::Old.blame())?;
    let old_document = old_list.as_ref().map(|list| reader.parse(&list.text, DiffInput::Old)).transpose()?;
    let old_catalog = old_document.as_ref().map(|document| reader.read(document, DiffInput::Old)).transpose()?;

    let [old, new] = [(old_catalog.as_ref().unwrap_or(&stored), &old_list), (&new_catalog, &new_list)]
        .map(|(catalog, list)| Side { catalog, unpinned: list.as_ref().map_or(&[], |list| &list.unpinned_fields) });
    let (mut changes, effects) = compare(old.catalog, new.catalog, &settings, lang);
    let mut notes = [old.notes(DiffInput::Old, &new, lang), new.notes(DiffInput::New, &old, lang)].concat();
    if !old.unpinned.is_empty() {
        add_hostile_unpinned(&mut changes, &stored, new.catalog, lang);
        notes.extend(milder_findings(&stored, new.catalog, lang));
    }
    let diff = Diff::of(changes);
    let mildest_failure = options.fail_on.unwrap_or(Impact::Compatible);
    Ok(DiffReport {
        failed: mildest_failure != Impact::None && diff.impact >= mildest_failure,
        score: Scores::of(&tools(old.catalog), &tools(new.catalog)),
        diff,
        notes,
        unpinned_fields: [old.unpinned, new.unpinned].concat(),
        applied_settings: effects.report(options.settings_file.as_deref(), lang),
    })
}

struct Reader {
    limits: Limits,
    lang: Lang,
}

impl Reader {
    /// The list that `text` pins, if it is a baseline.
    fn pinned(&self, text: &str, other: Option<&Catalog>) -> Result<Option<PinnedList>, InputError> {
        // An oversized text is left for `parse` to refuse.
        if text.len() > self.limits.max_bytes as usize { Ok(None) } else { pinned_list(text, other, self.lang) }
    }

    fn parse<'a>(&self, text: &'a str, input: DiffInput) -> Result<Document<'a>, DiffError> {
        Document::parse(text, self.limits, self.lang).map_err(input.blame())
    }

    fn read<'a>(&self, document: &'a Document<'a>, input: DiffInput) -> Result<Catalog<'a>, DiffError> {
        Catalog::read(document, self.limits, self.lang).map_err(input.blame())
    }
}

fn tools<'a>(catalog: &Catalog<'a>) -> Vec<&'a Node<'a>> {
    catalog.list.items().iter().collect()
}

fn compare(old: &Catalog, new: &Catalog, settings: &Settings, lang: Lang) -> (Vec<Change>, Effects) {
    let comparison = Comparison::new(settings, None, lang);
    let mut changes = comparison.instructions(old.instructions(), new.instructions());
    changes.extend(comparison.lists(&tools(old), &tools(new)).into_iter().flat_map(|tool| tool.changes));
    changes.extend(comparison.envelopes(old, new));
    (changes, comparison.into_effects())
}

/// A field that a baseline did not record counts as unchanged, unless it is poisoned: nobody approved that text.
/// Against the baseline as it is `stored`, every such field is new, and so is scanned.
fn add_hostile_unpinned(changes: &mut Vec<Change>, stored: &Catalog, new: &Catalog, lang: Lang) {
    let is_hostile = |change: &Change| change.impact == Impact::Hostile;
    let place = |change: &Change| (change.tool.clone(), change.pointer.clone());
    let known: FxHashSet<_> = changes.iter().filter(|change| is_hostile(change)).map(place).collect();
    let (found, _) = compare(stored, new, &Settings::default(), lang);
    changes.extend(found.into_iter().filter(|change| is_hostile(change) && !known.contains(&place(change))));
}

/// A finding too mild to be hostile makes no change in an unpinned field, and must not go unmentioned.
fn milder_findings(stored: &Catalog, new: &Catalog, lang: Lang) -> Option<DiffNote> {
    let findings = |catalog| scan_catalog(catalog, lang).flat_map(|(_, findings)| findings);
    let known: FxHashSet<_> = findings(stored).map(|finding| finding.payload.fingerprint).collect();
    let is_mild_and_new =
        |finding: &Finding| finding.severity < Severity::High && !known.contains(&finding.payload.fingerprint);
    let mut codes: Vec<_> = findings(new).filter(is_mild_and_new).map(|finding| finding.rule.code).collect();
    codes.sort();
    codes.dedup();
    (!codes.is_empty()).then(|| {
        let codes = lang.list(&codes, codes.len());
        let message = tr!(
            lang,
            "Text that was not pinned has minor security findings: {codes}. `forecall lint` shows them.",
            "固定されていない文面に、軽度のセキュリティの指摘があります: {codes}。`forecall lint` で確認できます。"
        );
        DiffNote { input: DiffInput::New, message }
    })
}

struct Side<'a> {
    catalog: &'a Catalog<'a>,
    /// The other side's fields that this one, a GuardBee baseline, did not record.
    unpinned: &'a [String],
}

impl Side<'_> {
    fn notes(&self, input: DiffInput, other: &Self, lang: Lang) -> Vec<DiffNote> {
        let lacks_handshake = !self.catalog.is_dump() && other.catalog.instructions().is_some();
        let notes = [
            self.catalog.is_partial().then(|| PARTIAL.get(lang).to_owned()),
            lacks_handshake.then(|| NO_HANDSHAKE.get(lang).to_owned()),
            (!self.unpinned.is_empty()).then(|| not_compared(self.unpinned, lang)),
        ];
        notes.into_iter().flatten().map(|message| DiffNote { input, message }).collect()
    }
}

fn not_compared(fields: &[String], lang: Lang) -> String {
    let fields = lang.list_at_most(MAX_FIELDS_NAMED, fields, fields.len());
    tr!(
        lang,
        "This baseline is GuardBee's, so these fields could not be compared: {fields}.",
        "GuardBee のベースラインのため、次のフィールドは比較できませんでした: {fields}。"
    )
}
