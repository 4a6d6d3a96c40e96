//! What a comparison returns. These types are JSON that users' programs read.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Mark, Span};
use crate::order::Order;

/// How much a change matters, mildest first. `none` is the verdict on no changes at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    None,
    Compatible,
    Wording,
    Unknown,
    Breaking,
    Annotation,
    Hostile,
}

/// `moved` is the same value under another pointer. `reordered` is a change in nothing but the order of `required`,
/// `enum` or `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
    Moved,
    Reordered,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    /// `null` for the server's instructions, and empty for a tool without a name.
    pub tool: Option<String>,
    /// A JSON Pointer into the new definition of the tool, or into the old one for what was removed; or `/instructions`.
    pub pointer: String,
    pub impact: Impact,
    /// `null` if it was added.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub before: Option<Box<RawValue>>,
    /// `null` if it was removed.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub after: Option<Box<RawValue>>,
    pub kind: ChangeKind,
    /// Why it has this impact.
    pub reason: String,
    /// The change word by word: of a string's text, of a new tool's outline, of a move's pointers, or else of the JSON.
    pub words: Vec<Span>,
}

/// Changes, in the order for reading.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diff {
    /// The worst of the changes' impacts.
    pub impact: Impact,
    /// Worst first.
    pub changes: Vec<Change>,
    /// Each lists, by index, the changes that are one edit repeated. Every change is in exactly one.
    pub groups: Vec<Vec<u32>>,
}

impl Diff {
    pub fn of(mut changes: Vec<Change>) -> Self {
        changes.order_by_key(|change| Reverse(change.impact));
        let mut groups: Vec<Vec<u32>> = Vec::new();
        let mut known = FxHashMap::default();
        for (index, change) in changes.iter().enumerate() {
            let group = *known.entry(change.gist()).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(index as u32);
        }
        Self { impact: changes.first().map_or(Impact::None, |worst| worst.impact), changes, groups }
    }
}

impl Change {
    /// What was done, apart from where: equal for a sentence that is appended to many different descriptions.
    fn gist(&self) -> (Impact, &str, &str, Vec<&Span>) {
        let key = self.pointer.rsplit('/').next().filter(|key| key.parse::<u32>().is_err()).unwrap_or_default();
        // Schema generators write a title for everything, and drop them all at once.
        let is_routine = self.kind == ChangeKind::Removed && key == "title";
        let edited = self.words.iter().filter(|span| span.mark != Mark::Kept && !is_routine).collect();
        (self.impact, &self.reason, key, edited)
    }
}
