//! What a comparison returns. These types are JSON that users' programs read.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{ChangedSentence, Mark, Reason, Span, SummaryLine, sentences, summary};
use crate::diagnostic::{Message, MessagePart};
use crate::item::ItemName;
use crate::sort;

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
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// `null` outside a tool, as for the server's instructions, and empty for a tool without a name.
    pub tool: Option<String>,
    /// Present for a prompt or a resource template.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub item: Option<ItemName>,
    /// A JSON Pointer into the new definition, or into the old one for what was removed; or `/instructions`.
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
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub reason: Message,
    /// The same, for programs. A change that stands for several has the code of the worst.
    pub reason_code: Reason,
    /// The reason in parts, with the rule and the evidence of each finding that it cites. Present only if it cites one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reason_parts: Option<Vec<MessagePart>>,
    /// The change word by word: of a string's text, of a new tool's outline, of a move's pointers, or else of the JSON.
    pub words: Vec<Span>,
    /// The same change sentence by sentence. Present only in a [`Diff`], and only if a sentence is moved or repeated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<ChangedSentence>>", optional))]
    pub sentences: Vec<ChangedSentence>,
    /// Present if a value was too long to show, or if this stands for changes that are not listed. `reason` says so too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub cut: bool,
    /// Only the order of a set changed, or the indentation or line ends of text that the model reads.
    #[serde(skip)]
    pub(crate) is_cosmetic: bool,
}

impl Change {
    pub(super) fn is_to_same_item(&self, other: &Self) -> bool {
        self.tool == other.tool && self.item == other.item
    }
}

fn as_text<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(message.as_str())
}

/// Changes, sorted and grouped for display.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diff {
    /// The worst of the changes' impacts.
    pub impact: Impact,
    /// What a person reads first: a few lines, in which every change counts once.
    pub summary: Vec<SummaryLine>,
    /// Worst first.
    pub changes: Vec<Change>,
    /// Indexes into `changes`. A group is the same edit made in several places, and every change is in exactly one.
    pub groups: Vec<Vec<u32>>,
}

impl Diff {
    /// The changes to one item must be adjacent.
    pub(crate) fn of(mut changes: Vec<Change>) -> Self {
        changes.chunk_by_mut(Change::is_to_same_item).for_each(sentences::mark_moves);
        sort::by_key(&mut changes, |change| Reverse(change.impact));
        let mut groups: Vec<Vec<u32>> = Vec::new();
        let mut group_indexes = FxHashMap::default();
        for (index, change) in (0..).zip(&changes) {
            let group = *group_indexes.entry(GroupKey::of(change)).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[group].push(index);
        }
        sentences::mark_repeats(&mut changes, &groups);
        let impact = changes.first().map_or(Impact::None, |worst| worst.impact);
        Self { impact, summary: summary::summarize(&changes), changes, groups }
    }
}

/// What a change does, without where: equal for one sentence that is appended to many different descriptions.
#[derive(PartialEq, Eq, Hash)]
struct GroupKey<'a> {
    impact: Impact,
    reason: &'a str,
    /// The pointer's last segment, or nothing if that is an array index.
    field: &'a str,
    edited: Vec<&'a Span>,
}

impl<'a> GroupKey<'a> {
    fn of(change: &'a Change) -> Self {
        let field = change.pointer.rsplit('/').next().filter(|key| key.parse::<u32>().is_err()).unwrap_or_default();
        // Schema generators write a title for everything and drop them all at once, so these group whatever they said.
        let is_removed_title = change.kind == ChangeKind::Removed && field == "title";
        let edited = change.words.iter().filter(|span| span.mark != Mark::Kept && !is_removed_title).collect();
        Self { impact: change.impact, reason: change.reason.as_str(), field, edited }
    }
}
