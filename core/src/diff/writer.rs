//! Writes out the edits to one definition as [`Change`]s.

use std::cmp::Reverse;

use serde_json::value::RawValue;

use super::edit::{Edit, Slot, size};
use super::explain::explain;
use super::hostile::Located;
use super::limits::{self, OutputBudget};
use super::words::WordDiffer;
use super::{Change, ChangeKind, Impact, Span, hostile, prose};
use crate::diagnostic::message;
use crate::item::{ItemKind, ItemName};
use crate::json::{Node, canonical, pointer_toward};
use crate::lang::{Lang, MAX_NAME_CHARS, Text, shorten};
use crate::sort;

/// Changes listed for one definition. The mildest of any more are summed up in one.
const MAX_CHANGES: usize = 500;

const TOO_LONG: Text = Text {
    en: "It is too long to show in full: read it in the list itself.",
    ja: "長すぎるため一部を省略しました。全文は一覧そのもので確認してください。",
};

pub struct ChangeWriter<'a> {
    pub lang: Lang,
    pub words: &'a WordDiffer,
    pub budget: &'a OutputBudget,
    /// The kind and name of the item, if the definition is one.
    pub item: Option<(ItemKind, &'a str)>,
    /// What every pointer starts with.
    pub root: &'static str,
    pub old: Slot<'a>,
    pub new: Slot<'a>,
}

impl<'a> ChangeWriter<'a> {
    /// The changes, worst first. Past a size limit, the rest are summed up in one. `findings` are the new ones.
    pub fn write(&self, mut edits: Vec<Edit<'a>>, findings: &[Located]) -> Vec<Change> {
        let start = |slot: Slot| slot.map(|node| node.start);
        // A `$defs` entry is compared once for each way that it is used. Keep the worst result.
        let place = |edit: &Edit| (start(edit.new), start(edit.old));
        sort::by_key(&mut edits, |edit| (place(edit), Reverse(edit.impact())));
        edits.dedup_by_key(|edit| place(edit));
        let new = self.new.filter(|_| !findings.is_empty());
        let attributed = new.map(|new| hostile::attribute(&mut edits, self.old, new, findings)).unwrap_or_default();
        sort::by_key(&mut edits, |edit| (Reverse(edit.impact()), place(edit)));

        // Keeps the output in proportion to the input.
        let mut bytes_left = 4 * (size(self.old) + size(self.new)) + (1 << 16);
        let mut changes = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            if index == MAX_CHANGES || bytes_left == 0 || !self.budget.has_room_for(edit.impact()) {
                changes.push(self.summary(&edits[index..]));
                break;
            }
            let change = self.change(edit, &attributed);
            bytes_left = bytes_left.saturating_sub(change.pointer.len() + size(edit.old) + size(edit.new));
            changes.push(change);
        }
        changes
    }

    fn tool(&self) -> Option<String> {
        self.item.filter(|&(kind, _)| kind == ItemKind::Tool).map(|(_, name)| shorten(name, MAX_NAME_CHARS))
    }

    fn non_tool(&self) -> Option<ItemName> {
        self.item.and_then(|(kind, name)| ItemName::unless_tool(kind, name))
    }

    /// One change that stands for `rest`, which is sorted worst first and is not empty.
    fn summary(&self, rest: &[Edit]) -> Change {
        let count = rest.len();
        let is_reordering = rest.iter().all(|edit| edit.kind() == ChangeKind::Reordered);
        Change {
            tool: self.tool(),
            item: self.non_tool(),
            pointer: self.root.to_owned(),
            impact: rest[0].impact(),
            before: None,
            after: None,
            kind: if is_reordering { ChangeKind::Reordered } else { ChangeKind::Changed },
            reason: message!(
                self.lang,
                "Too many changes to list: {count} more, and none worse than this.",
                "変更が多すぎるため {count} 件を省略しました。これより重いものはありません。",
                count
            ),
            reason_code: rest[0].reason,
            reason_parts: None,
            words: Vec::new(),
            sentences: Vec::new(),
            cut: true,
            is_cosmetic: rest.iter().all(Edit::is_cosmetic),
        }
    }

    fn change(&self, edit: &Edit, attributed: &[Located]) -> Change {
        let (pointer, is_exact) =
            self.pointer(self.new, edit.new).or_else(|| self.pointer(self.old, edit.old)).unwrap_or_default();
        let mut words = self.spans(edit, &pointer);
        let is_name_cut = self.item.is_some_and(|(_, name)| shorten(name, MAX_NAME_CHARS) != name);
        let mut cut = limits::cut_spans(&mut words) || !is_exact || is_name_cut;
        let mut printed = 0;
        let mut value = |slot: Slot| {
            let size = limits::printed_size(slot?);
            cut |= size.is_none();
            printed += size?;
            Some(RawValue::from_string(canonical(slot?)).expect("the canonical form is JSON"))
        };
        let (before, after) = (value(edit.old), value(edit.new));
        let mut reason = match edit.new.filter(|_| edit.impact() == Impact::Hostile) {
            Some(new) => hostile::explain(attributed, new.start, self.lang),
            None => explain(edit, &pointer).get(self.lang).into(),
        };
        if cut {
            reason = reason.then(self.lang, TOO_LONG.get(self.lang));
        }
        let (impact, kind, is_cosmetic) = (edit.impact(), edit.kind(), edit.is_cosmetic());
        let (reason_code, reason_parts) = (edit.reason, reason.parts_unless_plain());
        let change = Change {
            tool: self.tool(),
            item: self.non_tool(),
            pointer,
            impact,
            before,
            after,
            kind,
            reason,
            reason_code,
            reason_parts,
            words,
            sentences: Vec::new(),
            cut,
            is_cosmetic,
        };
        self.budget.spend(&change, printed);
        change
    }

    /// The pointer to `part`, and whether it is exact: one that would be too long stops at an ancestor.
    fn pointer(&self, definition: Slot, part: Slot) -> Option<(String, bool)> {
        let (pointer, is_exact) = pointer_toward(definition?, part?.start);
        Some((self.root.to_owned() + &pointer, is_exact))
    }

    fn spans(&self, edit: &Edit, pointer: &str) -> Vec<Span> {
        let is_whole = |part: Slot, whole: Slot| part.map(|node| node.start) == whole.map(|node| node.start);
        let is_named_item = is_whole(edit.old, self.old)
            && is_whole(edit.new, self.new)
            && self.item.is_some_and(|(_, name)| !name.is_empty());
        match (edit.kind(), edit.new) {
            (ChangeKind::Removed, _) if is_named_item => Vec::new(),
            (ChangeKind::Added, Some(tool)) if is_named_item => self.words.diff("", &prose::outline(tool)),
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
