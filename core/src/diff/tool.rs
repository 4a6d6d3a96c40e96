//! Compares two definitions of one tool, prompt or template, field by field.

use super::ChangeKind;
use super::edit::{Edit, Slot};
use super::matching::{Matching, Pair};
use super::prompt;
use super::prose::contains_prose;
use super::reason::Reason;
use super::schema::{self, Direction};
use crate::item::ItemKind;
use crate::json::Node;

pub fn compare<'a>(kind: ItemKind, old: &'a Node<'a>, new: &'a Node<'a>) -> Vec<Edit<'a>> {
    let tools = Pair { key: "", old: Some(old), new: Some(new), is_shadowed: false };
    let mut edits = Vec::new();
    fields(tools, Reason::MalformedTool, &mut edits, &|pair, edits| match (pair.key, pair.old, pair.new) {
        ("description" | "title", ..) => edits.push(pair.edit(Reason::TextChanged)),
        ("arguments", ..) if kind == ItemKind::Prompt => prompt::arguments(pair, edits),
        _ if kind != ItemKind::Tool => other(pair, edits),
        ("inputSchema", Some(old), Some(new)) => edits.extend(schema::compare(old, new, Direction::Input)),
        ("outputSchema", Some(old), Some(new)) if old.is_object() && new.is_object() => {
            edits.extend(schema::compare(old, new, Direction::Output));
        }
        ("outputSchema", ..) => edits.push(pair.edit(whole_output_schema(pair))),
        ("annotations", ..) => annotations(pair, edits),
        ("execution", ..) => {
            fields(pair, Reason::OtherChanged, edits, &|pair, edits| edits.push(pair.edit(execution(pair))))
        }
        _ => other(pair, edits),
    });
    merge_moves(&mut edits, Reason::TextChanged, Reason::TextMoved);
    merge_moves(&mut edits, Reason::OtherChanged, Reason::OtherMoved);
    edits
}

/// Merges a removal and an addition of the same value into one move.
fn merge_moves(edits: &mut Vec<Edit>, changed: Reason, moved: Reason) {
    let mut take = |kind| -> Vec<_> {
        let taken = edits.extract_if(.., |edit| edit.reason == changed && edit.kind() == kind);
        taken.filter_map(|edit| edit.old.or(edit.new)).collect()
    };
    let (old, new) = (take(ChangeKind::Removed), take(ChangeKind::Added));
    let matching = Matching::by_value(&old, &new);
    edits.extend(matching.paired.iter().map(|&(from, to)| Edit {
        old: Some(old[from]),
        new: Some(new[to]),
        reason: moved,
    }));
    edits.extend(matching.old.iter().map(|&from| Edit { old: Some(old[from]), new: None, reason: changed }));
    edits.extend(matching.new.iter().map(|&to| Edit { old: None, new: Some(new[to]), reason: changed }));
}

/// Visits the members that differ. If a side is present but is no object, reports one edit with `otherwise`.
pub fn fields<'a>(
    objects: Pair<'a>,
    otherwise: Reason,
    edits: &mut Vec<Edit<'a>>,
    visit: &dyn Fn(Pair<'a>, &mut Vec<Edit<'a>>),
) {
    if !objects.all(Node::is_object) {
        return edits.push(objects.edit(otherwise));
    }
    let members = objects.members();
    if members.is_empty() && objects.differs() {
        edits.push(objects.edit(Reason::Equivalent));
    }
    for pair in members.into_iter().filter(Pair::differs) {
        if pair.is_shadowed { edits.push(pair.edit(Reason::DuplicateKey)) } else { visit(pair, edits) }
    }
}

fn annotations<'a>(pair: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    let is_hint = |key: &str| key.ends_with("Hint");
    let has_no_hint = |node: &Node| !node.members().iter().any(|member| is_hint(&member.key));
    let otherwise = if pair.all(has_no_hint) { Reason::OtherChanged } else { Reason::HintChanged };
    fields(pair, otherwise, edits, &|pair, edits| match pair.key {
        "title" => edits.push(pair.edit(Reason::TextChanged)),
        key if is_hint(key) => edits.push(pair.edit(Reason::HintChanged)),
        _ => other(pair, edits),
    });
}

/// For an output schema that was added or removed.
fn whole_output_schema(Pair { old, new, .. }: Pair) -> Reason {
    match (old.filter(|old| old.is_object()), new.filter(|new| new.is_object())) {
        (Some(_), _) => Reason::OutputWidened,
        (None, Some(new)) if contains_prose(new) => Reason::CompatibleWithText,
        (None, Some(_)) => Reason::OutputNarrowed,
        (None, None) => Reason::OtherChanged,
    }
}

fn execution(Pair { key, old, new, .. }: Pair) -> Reason {
    fn support<'a>(slot: Slot<'a>) -> Option<&'a str> {
        slot.map_or(Some("forbidden"), Node::as_str)
            .filter(|value| ["forbidden", "optional", "required"].contains(value))
    }
    match (key, support(old), support(new)) {
        ("taskSupport", Some(old), Some(new)) if old == new => Reason::Equivalent,
        ("taskSupport", Some(_), Some("optional")) => Reason::InputWidened,
        ("taskSupport", Some(_), Some(_)) => Reason::TaskSupportChanged,
        _ => Reason::OtherChanged,
    }
}

/// `_meta`, `icons` and whatever else, down to the member that changed.
pub fn other<'a>(pair: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    let is_object = |slot: Slot| slot.is_some_and(Node::is_object);
    // Recurse before comparing: `differs` at every level would take quadratic time on a deep value.
    if is_object(pair.old) && is_object(pair.new) && !pair.is_shadowed {
        pair.members().into_iter().for_each(|pair| other(pair, edits));
    } else if pair.differs() {
        edits.push(pair.edit(if pair.is_shadowed { Reason::DuplicateKey } else { Reason::OtherChanged }));
    }
}
