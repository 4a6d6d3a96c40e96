//! The targets: what each client or model API does to a definition. `data/clients/` holds the facts.

use serde::Serialize;

use crate::catalog::InputError;
use crate::lang::{Text, quote};
use crate::rules::Severity;
use crate::schema::{Keyword, Keywords};

include!(concat!(env!("OUT_DIR"), "/clients.rs"));

/// The profile of the official SDK clients, which is always chosen and always first.
pub const SPEC: &str = "spec";
const ALL: &str = "all";

pub struct Profile {
    pub name: &'static str,
    pub title: &'static str,
    pub is_default: bool,
    pub constraints: &'static [Constraint],
}

/// `data/clients/README.md` describes the fields.
pub struct Constraint {
    pub rule: &'static str,
    pub effect: Effect,
    pub confidence: Confidence,
    pub when: &'static [Facet],
    pub unless: &'static [Facet],
    pub not_under: Keywords,
    pub keywords: Keywords,
    pub values: &'static [&'static str],
    pub punctuation: &'static str,
    pub prefix: &'static str,
    pub max_prefix: usize,
    pub max: usize,
    pub above_members: usize,
}

/// What a defect does on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Altered,
    CallsFail,
    ToolDropped,
    ListFails,
    RequestFails,
}

/// How a constraint is known: from users' reports, from the target's source code, or from its documentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ConstraintConfidence"))]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Reported,
    Source,
    Documented,
}

/// A fact about a defect, by which a constraint narrows its rule. `data/clients/README.md` describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    Input,
    Output,
    Unparsable,
    Uncompilable,
    Misread,
    Malformed,
    Invalid2020,
    InvalidDraft7,
    TypeList,
    Closed,
    Bare,
    Initial,
    Lookaround,
    PropertyEscape,
    Properties,
    EnumMembers,
    Characters,
    EnumCharacters,
    Bytes,
}

impl Effect {
    /// Whether the server's other tools are lost too.
    pub(crate) fn is_fatal(self) -> bool {
        self >= Self::ListFails
    }

    pub(super) fn severity(self, confidence: Confidence) -> Severity {
        let (known, reported) = match self {
            Self::RequestFails | Self::ListFails => (Severity::Critical, Severity::High),
            Self::ToolDropped | Self::CallsFail => (Severity::High, Severity::Medium),
            Self::Altered => (Severity::Medium, Severity::Low),
        };
        if confidence == Confidence::Reported { reported } else { known }
    }

    pub(crate) fn words(self) -> Text {
        match self {
            Self::RequestFails => Text { en: "every request fails", ja: "すべてのリクエストが失敗" },
            Self::ListFails => Text { en: "the whole list is refused", ja: "一覧全体を拒否" },
            Self::ToolDropped => Text { en: "the tool is dropped", ja: "ツールを除外" },
            Self::CallsFail => Text { en: "calls to the tool fail", ja: "ツールの呼び出しが失敗" },
            Self::Altered => Text { en: "the tool is silently altered", ja: "ツールを通知なく改変" },
        }
    }
}

impl Constraint {
    pub fn allows(&self, character: char) -> bool {
        character.is_ascii_alphanumeric() || self.punctuation.contains(character)
    }
}

/// The words that choose targets.
pub fn target_names() -> impl Iterator<Item = &'static str> {
    PROFILES.iter().map(|profile| profile.name).chain([ALL])
}

/// The profiles that `names` choose, or the default ones, each once and in a fixed order.
pub fn choose(names: Option<&[String]>) -> Result<Vec<&'static Profile>, InputError> {
    if let Some(unknown) = names.unwrap_or_default().iter().find(|&name| target_names().all(|known| known != name)) {
        let known = target_names().collect::<Vec<_>>().join(", ");
        return Err(InputError::invalid_options(&format!("{} is not a target: choose from {known}", quote(unknown))));
    }
    let is_chosen = |profile: &&Profile| {
        profile.name == SPEC
            || names.map_or(profile.is_default, |names| names.iter().any(|name| name == ALL || name == profile.name))
    };
    Ok(PROFILES.iter().filter(is_chosen).collect())
}
