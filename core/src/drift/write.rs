//! Writes out the edits to one definition as [`Change`]s.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use serde_json::value::RawValue;

use super::edit::{Edit, Slot, size};
use super::words::WordDiffer;
use super::{Change, ChangeKind, Impact, Span, canonical, hostile, prose};
use crate::json::{Node, Offset, pointer_to};
use crate::lang::{Lang, tr};
use crate::order::Order;
use crate::rules::Finding;

/// Changes listed for one definition. The mildest of any more are summed up in one.
const MOST_CHANGES: usize = 500;

pub struct Writer<'a> {
    pub lang: Lang,
    pub words: &'a WordDiffer,
    pub tool: Option<&'a str>,
    /// What every pointer starts with.
    pub root: &'static str,
    pub old: Slot<'a>,
    pub new: Slot<'a>,
}

impl<'a> Writer<'a> {
    /// The worst first, for as long as the report stays in proportion to the definitions. Each of `findings` is new,
    /// and comes with its place in the new definition.
    pub fn write(&self, mut edits: Vec<Edit<'a>>, findings: &[(Offset, &Finding)]) -> Vec<Change> {
        let start = |slot: Slot| slot.map(|node| node.start);
        let worst_first = |edits: &mut Vec<Edit>| {
            edits.order_by_key(|edit| (Reverse(edit.impact()), start(edit.new), start(edit.old)));
        };
        worst_first(&mut edits);
        // A definition that is used in several ways is judged for each, and the worst verdict stands.
        let mut seen = FxHashSet::default();
        edits.retain(|edit| seen.insert((start(edit.old), start(edit.new))));
        let charges = self.new.map(|new| hostile::charge(&mut edits, self.old, new, findings)).unwrap_or_default();
        worst_first(&mut edits);

        let mut room = 4 * (size(self.old) + size(self.new)) + (1 << 16);
        let mut changes = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            if index == MOST_CHANGES || room == 0 {
                changes.push(self.summary(&edits[index..]));
                break;
            }
            let mut change = self.change(edit);
            if let Some(findings) = edit.new.and_then(|new| charges.get(&new.start))
                && change.impact == Impact::Hostile
            {
                change.reason = hostile::explain(findings, self.lang);
            }
            let place = self.tool.unwrap_or_default().len() + change.pointer.len();
            room = room.saturating_sub(place + size(edit.old) + size(edit.new));
            changes.push(change);
        }
        changes
    }

    fn summary(&self, rest: &[Edit]) -> Change {
        let count = rest.len();
        let is_reordering = rest.iter().all(|edit| edit.kind() == ChangeKind::Reordered);
        Change {
            tool: self.tool.map(str::to_owned),
            pointer: self.root.to_owned(),
            impact: rest.first().map_or(Impact::None, Edit::impact),
            before: None,
            after: None,
            kind: if is_reordering { ChangeKind::Reordered } else { ChangeKind::Changed },
            reason: tr!(
                self.lang,
                "Too many changes to list: {count} more, and none worse than this.",
                "変更が多すぎるため {count} 件を省略しました。これより重いものはありません。"
            ),
            words: Vec::new(),
        }
    }

    fn change(&self, edit: &Edit) -> Change {
        let raw = |node: &Node| RawValue::from_string(canonical(node)).expect("the canonical form is JSON");
        let pointer = self.pointer(self.new, edit.new).or_else(|| self.pointer(self.old, edit.old)).unwrap_or_default();
        Change {
            tool: self.tool.map(str::to_owned),
            impact: edit.impact(),
            before: edit.old.map(raw),
            after: edit.new.map(raw),
            kind: edit.kind(),
            reason: edit.reason.text.get(self.lang).to_owned(),
            words: self.spans(edit, &pointer),
            pointer,
        }
    }

    fn pointer(&self, definition: Slot, part: Slot) -> Option<String> {
        Some(self.root.to_owned() + &pointer_to(definition?, part?.start))
    }

    fn spans(&self, edit: &Edit, pointer: &str) -> Vec<Span> {
        let is_named_tool = pointer.is_empty() && self.tool.is_some_and(|name| !name.is_empty());
        match (edit.kind(), edit.new) {
            (ChangeKind::Removed, _) if is_named_tool => Vec::new(),
            (ChangeKind::Added, Some(tool)) if is_named_tool => self.words.diff("", &prose::outline(tool)),
            (ChangeKind::Moved, _) => self.words.diff(&self.pointer(self.old, edit.old).unwrap_or_default(), pointer),
            _ => {
                let [old, new] = [edit.old, edit.new].map(|slot| slot.map_or(Some(""), Node::as_str));
                if let Some((old, new)) = old.zip(new).filter(|(old, new)| old != new) {
                    return self.words.diff(old, new);
                }
                let [old, new] = [edit.old, edit.new].map(|slot| slot.map(prose::readable).unwrap_or_default());
                self.words.diff(&old, &new)
            }
        }
    }
}
