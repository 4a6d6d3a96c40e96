//! What a server's list may legitimately depend on: the era, the client's capabilities and the version.
//! A baseline holds one pin for each variant.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::json::{self, Node, Value};
use crate::sort;

/// The first revision of the protocol that has no `initialize` handshake.
const FIRST_MODERN_VERSION: &str = "2026-07-28";

/// A server may list other definitions in each era of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PinnedEra"))]
#[serde(rename_all = "lowercase")]
pub enum Era {
    Legacy,
    Modern,
}

impl Era {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Modern => "modern",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Legacy, Self::Modern].into_iter().find(|era| era.name() == name)
    }

    pub(super) fn of_revision(revision: &str) -> Self {
        if revision < FIRST_MODERN_VERSION { Self::Legacy } else { Self::Modern }
    }
}

/// A saved list and a format 1 pin do not record every part. A part that is not recorded matches any value.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Variant {
    pub era: Option<Era>,
    /// What the client declared, as [`capability_names`] gives it.
    pub capabilities: Option<Vec<String>>,
    /// Of the package or image in the command. Beside `capabilities`, `None` means that the command names none.
    pub version: Option<String>,
}

impl Variant {
    /// What a saved list records: at most its era.
    pub fn of(catalog: &Catalog) -> Self {
        let field = |key| catalog.envelope?.get(key);
        let era = field("source").and_then(|source| source.get("protocolVersion")?.as_str()).map(Era::of_revision);
        // A pending list names its era.
        let era = era.or_else(|| Era::named(field("era")?.as_str()?));
        Self { era, ..Self::default() }
    }

    pub fn matches(&self, other: &Self) -> bool {
        let is_recorded = |variant: &Self| variant.version.is_some() || variant.capabilities.is_some();
        self.has_same_client(other) && (self.version == other.version || !is_recorded(self) || !is_recorded(other))
    }

    pub fn has_same_client(&self, other: &Self) -> bool {
        agree(&self.era, &other.era) && agree(&self.capabilities, &other.capabilities)
    }

    /// Orders pins from the nearest to the farthest.
    pub fn distance(&self, other: &Self) -> impl Ord + use<> {
        let [ours, theirs] = [self, other].map(|variant| variant.capabilities.as_deref().unwrap_or_default());
        let shared = ours.iter().filter(|name| theirs.contains(name)).count();
        let unshared = (ours.len() - shared) + theirs.len().saturating_sub(shared);
        (!self.matches(other), self.version != other.version, self.era != other.era, unshared)
    }

    /// With the parts that it does not record taken from a variant that it matches.
    pub fn completed_by(&self, other: &Self) -> Self {
        Self {
            era: self.era.or(other.era),
            capabilities: self.capabilities.as_ref().or(other.capabilities.as_ref()).cloned(),
            version: self.version.as_ref().or(other.version.as_ref()).cloned(),
        }
    }
}

fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_none() || b.is_none() || a == b
}

/// The sorted path of every key in a client's `capabilities`, such as `elicitation` and `elicitation.url`.
pub fn capability_names(declared: &str) -> Vec<String> {
    fn collect(node: &Node, prefix: &str, names: &mut Vec<String>) {
        for member in node.members() {
            if !matches!(member.value.value, Value::Null) && member.value.as_bool() != Some(false) {
                let name = format!("{prefix}{}", member.key);
                collect(&member.value, &format!("{name}."), names);
                names.push(name);
            }
        }
    }
    let mut names = Vec::new();
    if let Ok(root) = json::parse(declared) {
        collect(&root, "", &mut names);
    }
    sort::ascending(&mut names);
    names.dedup();
    names
}
