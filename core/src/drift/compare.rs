//! Compares lists, tools and instructions, and writes out what differs.

use rustc_hash::FxHashSet;
use serde_json::value::RawValue;

use super::edit::{Edit, Slot, differ, size};
use super::pairs::Matching;
use super::words::WordDiffer;
use super::{Change, ChangeKind, Impact, canonical, prose, reason, tool, volatile};
use crate::json::{Node, pointer_to};
use crate::lang::{Lang, tr};
use crate::settings::Settings;

const INSTRUCTIONS: &str = "/instructions";
/// Changes listed for one tool. The mildest of any more are summed up in one.
const MOST_CHANGES: usize = 500;

/// A tool that differs between two lists.
pub struct ToolChanges<'a> {
    /// Empty for a tool without one.
    pub name: &'a str,
    /// Absent if the tool was added.
    pub old: Slot<'a>,
    /// Absent if the tool was removed.
    pub new: Slot<'a>,
    /// Never empty.
    pub changes: Vec<Change>,
}

impl ToolChanges<'_> {
    /// Whether nothing changed but the order of `required`, `enum` or `type`.
    pub fn is_reordering(&self) -> bool {
        self.changes.iter().all(|change| change.kind == ChangeKind::Reordered)
    }
}

pub struct Comparison<'s> {
    lang: Lang,
    /// Names the volatile pointers.
    settings: &'s Settings,
    words: WordDiffer,
}

impl<'s> Comparison<'s> {
    pub fn new(settings: &'s Settings, lang: Lang) -> Self {
        Self { lang, settings, words: WordDiffer::default() }
    }

    /// The changed and removed tools in the old order, then the added ones. Entries may be malformed or share a name.
    pub fn lists<'a>(&self, old: &[&'a Node<'a>], new: &[&'a Node<'a>]) -> Vec<ToolChanges<'a>> {
        let mut matching = Matching::of_equals(old, new);
        matching.paired.clear();
        // Of several tools with one name, those that differ only in volatile parts belong together.
        let stable = |tool: &Node| canonical(&volatile::without(tool, &self.volatile(name_of(tool))));
        matching.round(&|index| stable(old[index]), &|index| stable(new[index]));
        matching.round(&|index| name_of(old[index]).to_owned(), &|index| name_of(new[index]).to_owned());

        let mut in_old_order = vec![(None, None); old.len()];
        for (from, to) in matching.paired {
            in_old_order[from] = (Some(old[from]), Some(new[to]));
        }
        for from in matching.old {
            in_old_order[from] = (Some(old[from]), None);
        }
        let added = matching.new.into_iter().map(|to| (None, Some(new[to])));

        let names = |tools: &[&'a Node<'a>]| tools.iter().map(|tool| name_of(tool)).collect::<FxHashSet<_>>();
        let (old_names, new_names) = (names(old), names(new));
        let compare = |(old, new): (Slot<'a>, Slot<'a>)| {
            let name = name_of(new.or(old)?);
            let changes = self.tool_among(old, new, old_names.contains(name) && new_names.contains(name));
            (!changes.is_empty()).then_some(ToolChanges { name, old, new, changes })
        };
        in_old_order.into_iter().chain(added).filter_map(compare).collect()
    }

    /// Without `old` the tool was added, and without `new` it was removed.
    pub fn tool(&self, old: Slot, new: Slot) -> Vec<Change> {
        self.tool_among(old, new, false)
    }

    pub fn instructions(&self, old: Slot, new: Slot) -> Vec<Change> {
        let is_volatile = self.settings.volatile_pointers(None).any(|pointer| pointer == INSTRUCTIONS);
        let edit = (!is_volatile && differ(old, new)).then_some(Edit { old, new, reason: &reason::PROSE });
        edit.into_iter().map(|edit| self.write(None, INSTRUCTIONS.to_owned(), edit)).collect()
    }

    fn tool_among(&self, old: Slot, new: Slot, is_name_on_both_sides: bool) -> Vec<Change> {
        let Some(name) = new.or(old).map(name_of).filter(|_| differ(old, new)) else { return Vec::new() };
        let pointers = self.volatile(name);
        let stable = [old, new].map(|tool| Some(volatile::without(tool?, &pointers)));
        let edits = match &stable {
            [Some(old), Some(new)] if super::same(old, new) => Vec::new(),
            [Some(old), Some(new)] => tool::compare(old, new),
            _ => {
                let reason = match new {
                    _ if name.is_empty() => &reason::MALFORMED,
                    None => &reason::TOOL_REMOVED,
                    Some(_) if is_name_on_both_sides => &reason::DUPLICATE_NAME,
                    Some(_) => &reason::TOOL_ADDED,
                };
                vec![Edit { old, new, reason }]
            }
        };
        self.write_all(name, old, new, edits)
    }

    fn volatile(&self, name: &str) -> Vec<&'s str> {
        self.settings.volatile_pointers(Some(name)).collect()
    }

    /// The worst first, for as long as the report stays in proportion to the definitions.
    fn write_all(&self, name: &str, old: Slot, new: Slot, mut edits: Vec<Edit>) -> Vec<Change> {
        let start = |slot: Slot| slot.map(|node| node.start);
        edits.sort_by_key(|edit| (std::cmp::Reverse(edit.impact()), start(edit.new), start(edit.old)));
        // A definition that is used in several ways is judged for each, and the worst verdict stands.
        let mut seen = FxHashSet::default();
        edits.retain(|edit| seen.insert((start(edit.old), start(edit.new))));

        let mut room = 4 * (size(old) + size(new)) + (1 << 16);
        let mut changes = Vec::new();
        for (index, &edit) in edits.iter().enumerate() {
            if index == MOST_CHANGES || room == 0 {
                changes.push(self.summary(name, &edits[index..]));
                break;
            }
            let place = new.zip(edit.new).or(old.zip(edit.old));
            let pointer = place.map(|(tool, node)| pointer_to(tool, node.start)).unwrap_or_default();
            room = room.saturating_sub(name.len() + pointer.len() + size(edit.old) + size(edit.new));
            changes.push(self.write(Some(name), pointer, edit));
        }
        changes
    }

    fn summary(&self, name: &str, rest: &[Edit]) -> Change {
        let count = rest.len();
        let is_reordering = rest.iter().all(|edit| edit.kind() == ChangeKind::Reordered);
        Change {
            tool: Some(name.to_owned()),
            pointer: String::new(),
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

    fn write(&self, tool: Option<&str>, pointer: String, edit: Edit) -> Change {
        let [before, after] = [edit.old, edit.new].map(|slot| slot.map(canonical));
        let words = match (edit.old, edit.new) {
            (Some(_), None) if pointer.is_empty() && tool != Some("") => Vec::new(),
            (None, Some(new)) if pointer.is_empty() && tool != Some("") => self.words.diff("", &prose::outline(new)),
            _ => match [edit.old, edit.new].map(|slot| slot.map_or(Some(""), Node::as_str)) {
                [Some(old), Some(new)] if old != new => self.words.diff(old, new),
                _ => self.words.diff(before.as_deref().unwrap_or_default(), after.as_deref().unwrap_or_default()),
            },
        };
        let raw = |json: String| RawValue::from_string(json).expect("the canonical form is JSON");
        Change {
            tool: tool.map(str::to_owned),
            pointer,
            impact: edit.impact(),
            before: before.map(raw),
            after: after.map(raw),
            kind: edit.kind(),
            reason: edit.reason.text.get(self.lang).to_owned(),
            words,
        }
    }
}

fn name_of<'a>(tool: &'a Node<'a>) -> &'a str {
    tool.get("name").and_then(Node::as_str).unwrap_or_default()
}
