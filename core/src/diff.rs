//! The `diff` job: compare two lists, dumps or baselines.

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::drift::{Comparison, Diff, Impact, Scores};
use crate::json::Node;
use crate::lang::{Lang, Text};
use crate::pin::pinned_list;
use crate::settings::{AppliedSettings, Settings};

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

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiffNote {
    pub input: DiffInput,
    pub message: &'static str,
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
    let old_document = reader.parse(first_look.as_deref().unwrap_or(old), DiffInput::Old)?;
    let old_catalog = reader.read(&old_document, DiffInput::Old)?;
    let new_list = reader.pinned(new, Some(&old_catalog)).map_err(DiffInput::New.blame())?;
    let new_document = reader.parse(new_list.as_deref().unwrap_or(new), DiffInput::New)?;
    let new_catalog = reader.read(&new_document, DiffInput::New)?;
    let Some(old_list) = reader.pinned(old, Some(&new_catalog)).map_err(DiffInput::Old.blame())? else {
        return Ok(report(&old_catalog, &new_catalog, &settings, options));
    };
    let old_document = reader.parse(&old_list, DiffInput::Old)?;
    Ok(report(&reader.read(&old_document, DiffInput::Old)?, &new_catalog, &settings, options))
}

struct Reader {
    limits: Limits,
    lang: Lang,
}

impl Reader {
    /// The list that `text` pins, if it is a baseline.
    fn pinned(&self, text: &str, other: Option<&Catalog>) -> Result<Option<String>, InputError> {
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

fn report(old: &Catalog, new: &Catalog, settings: &Settings, options: &DiffOptions) -> DiffReport {
    let lang = options.lang.unwrap_or_default();
    let comparison = Comparison::new(settings, None, lang);
    let [old_tools, new_tools] = [old, new].map(|catalog| catalog.list.items().iter().collect::<Vec<&Node>>());
    let mut changes = comparison.instructions(old.instructions(), new.instructions());
    changes.extend(comparison.lists(&old_tools, &new_tools).into_iter().flat_map(|tool| tool.changes));
    changes.extend(comparison.envelopes(old, new));
    let diff = Diff::of(changes);

    let mut notes = Vec::new();
    for (input, catalog, other) in [(DiffInput::Old, old, new), (DiffInput::New, new, old)] {
        let applies =
            [(catalog.is_partial(), PARTIAL), (!catalog.is_dump() && other.instructions().is_some(), NO_HANDSHAKE)];
        notes.extend(
            applies.iter().filter(|(applies, _)| *applies).map(|(_, text)| DiffNote { input, message: text.get(lang) }),
        );
    }
    let mildest_failure = options.fail_on.unwrap_or(Impact::Compatible);
    DiffReport {
        failed: mildest_failure != Impact::None && diff.impact >= mildest_failure,
        score: Scores::of(&old_tools, &new_tools),
        diff,
        notes,
        applied_settings: comparison.into_effects().report(options.settings_file.as_deref(), lang),
    }
}
