//! What a comparison returns. These types are JSON that users' programs read.

use std::cmp::Reverse;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::equals::firsts_of;
use super::{Mark, Span};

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
    /// `null` if it was added, or is too long.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub before: Option<Box<RawValue>>,
    /// `null` if it was removed, or is too long.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub after: Option<Box<RawValue>>,
    pub kind: ChangeKind,
    /// Why it has this impact.
    pub reason: String,
    /// The change word by word: of a string's text, of a new tool's outline, of a move's pointers, or else of the JSON.
    pub words: Vec<Span>,
    /// Present if this does not show all: a part was too long, or it stands for changes that are not listed. `reason`
    /// says so too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub cut: bool,
    /// Only the order of a set changed, or the indentation or line ends of text that the model reads.
    #[serde(skip)]
    pub(crate) is_cosmetic: bool,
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
    pub(crate) fn of(mut changes: Vec<Change>) -> Self {
        changes.sort_by_key(|change| Reverse(change.impact));
        let mut groups: Vec<Vec<u32>> = Vec::new();
        let mut group_of = firsts_of(changes.len(), &|index, gist| changes[index].write_gist(gist));
        for index in 0..changes.len() {
            let first = group_of[index];
            group_of[index] = if first == index { groups.len() } else { group_of[first] };
            if first == index {
                groups.push(Vec::new());
            }
            groups[group_of[index]].push(index as u32);
        }
        Self { impact: changes.first().map_or(Impact::None, |worst| worst.impact), changes, groups }
    }
}

impl Change {
    /// What was done, apart from where: equal for a sentence that is appended to many different descriptions.
    fn write_gist(&self, gist: &mut String) {
        let key = self.pointer.rsplit('/').next().filter(|key| key.parse::<u32>().is_err()).unwrap_or_default();
        // Schema generators write a title for everything, and drop them all at once.
        let is_routine = self.kind == ChangeKind::Removed && key == "title";
        let mut write = |tag: u8, text: &str| {
            let _ = write!(gist, "{tag} {} {text}", text.len());
        };
        write(self.impact as u8, &self.reason);
        write(0, key);
        for span in self.words.iter().filter(|span| span.mark != Mark::Kept && !is_routine) {
            write(span.mark as u8, &span.text);
        }
    }
}
