//! Writes out the edits to one definition as [`Change`]s.

use std::cmp::Reverse;

use serde_json::value::RawValue;

use super::bounds::{self, OutputBudget};
use super::edit::{Edit, Slot, size};
use super::words::WordDiffer;
use super::{Change, ChangeKind, Impact, Span, hostile, prose};
use crate::diagnostic::Finding;
use crate::json::{Node, Offset, canonical, pointer_toward};
use crate::lang::{LONGEST_NAME, Lang, Text, shorten, tr};

/// Changes listed for one definition. The mildest of any more are summed up in one.
const MAX_CHANGES: usize = 500;

const TOO_LONG: Text = Text {
    en: "It is too long to show in full: read it in the list itself.",
    ja: "長すぎるため一部を省略しました。全文は一覧そのもので確認してください。",
};

pub struct Writer<'a> {
    pub lang: Lang,
    pub words: &'a WordDiffer,
    pub room: &'a OutputBudget,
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
        // A definition that is used in several ways is judged for each, and the worst verdict stands.
        let place = |edit: &Edit| (start(edit.new), start(edit.old));
        edits.sort_by_key(|edit| (place(edit), Reverse(edit.impact())));
        edits.dedup_by_key(|edit| place(edit));
        let new = self.new.filter(|_| !findings.is_empty());
        let charges = new.map(|new| hostile::charge(&mut edits, self.old, new, findings)).unwrap_or_default();
        edits.sort_by_key(|edit| (Reverse(edit.impact()), place(edit)));

        let mut share = 4 * (size(self.old) + size(self.new)) + (1 << 16);
        let mut changes = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            if index == MAX_CHANGES || share == 0 || !self.room.is_left_for(edit.impact()) {
                changes.push(self.summary(&edits[index..]));
                break;
            }
            let change = self.change(edit, &charges);
            share = share.saturating_sub(change.pointer.len() + size(edit.old) + size(edit.new));
            changes.push(change);
        }
        changes
    }

    fn tool(&self) -> Option<String> {
        self.tool.map(|name| shorten(name, LONGEST_NAME))
    }

    fn summary(&self, rest: &[Edit]) -> Change {
        let count = rest.len();
        let is_reordering = rest.iter().all(|edit| edit.kind() == ChangeKind::Reordered);
        Change {
            tool: self.tool(),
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
            cut: true,
            is_cosmetic: rest.iter().all(Edit::is_cosmetic),
        }
    }

    fn change(&self, edit: &Edit, charges: &hostile::Charges) -> Change {
        let (pointer, is_reached) =
            self.pointer(self.new, edit.new).or_else(|| self.pointer(self.old, edit.old)).unwrap_or_default();
        let (tool, mut words) = (self.tool(), self.spans(edit, &pointer));
        let mut cut = bounds::cut_spans(&mut words) || !is_reached || tool.as_deref() != self.tool;
        let mut printed = 0;
        let mut value = |slot: Slot| {
            let size = bounds::printed_size(slot?);
            cut |= size.is_none();
            printed += size?;
            Some(RawValue::from_string(canonical(slot?)).expect("the canonical form is JSON"))
        };
        let (before, after) = (value(edit.old), value(edit.new));
        let mut reason = match edit.new.filter(|_| edit.impact() == Impact::Hostile) {
            Some(new) => hostile::explain(charges, new.start, self.lang),
            None => edit.reason.text.get(self.lang).to_owned(),
        };
        if cut {
            reason = self.lang.join(&reason, TOO_LONG.get(self.lang));
        }
        let (impact, kind, is_cosmetic) = (edit.impact(), edit.kind(), edit.is_cosmetic());
        let change = Change { tool, pointer, impact, before, after, kind, reason, words, cut, is_cosmetic };
        self.room.spend(&change, printed);
        change
    }

    /// With whether it leads all the way to `part`.
    fn pointer(&self, definition: Slot, part: Slot) -> Option<(String, bool)> {
        let (pointer, is_reached) = pointer_toward(definition?, part?.start);
        Some((self.root.to_owned() + &pointer, is_reached))
    }

    fn spans(&self, edit: &Edit, pointer: &str) -> Vec<Span> {
        let is_whole = |part: Slot, whole: Slot| part.map(|node| node.start) == whole.map(|node| node.start);
        let is_named_tool = is_whole(edit.old, self.old)
            && is_whole(edit.new, self.new)
            && self.tool.is_some_and(|name| !name.is_empty());
        match (edit.kind(), edit.new) {
            (ChangeKind::Removed, _) if is_named_tool => Vec::new(),
            (ChangeKind::Added, Some(tool)) if is_named_tool => self.words.diff("", &prose::outline(tool)),
            (ChangeKind::Moved, _) => self.words.diff(&self.pointer(self.old, edit.old).unwrap_or_default().0, pointer),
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
