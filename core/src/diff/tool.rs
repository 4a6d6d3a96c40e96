//! Compares two definitions of one tool, field by field.

use super::ChangeKind;
use super::edit::{Edit, Slot};
use super::pairs::{Matching, Pair};
use super::prose::holds_prose;
use super::reason::{self, Reason};
use super::schema::{self, Direction};
use crate::json::Node;

pub fn compare<'a>(old: &'a Node<'a>, new: &'a Node<'a>) -> Vec<Edit<'a>> {
    let tools = Pair { key: "", old: Some(old), new: Some(new), is_shadowed: false };
    let mut edits = Vec::new();
    fields(tools, &reason::MALFORMED, &mut edits, &|pair, edits| match (pair.key, pair.old, pair.new) {
        ("description" | "title", ..) => edits.push(pair.edit(&reason::PROSE)),
        ("inputSchema", Some(old), Some(new)) => edits.extend(schema::compare(old, new, Direction::Input)),
        ("outputSchema", Some(old), Some(new)) if old.is_object() && new.is_object() => {
            edits.extend(schema::compare(old, new, Direction::Output));
        }
        ("outputSchema", ..) => edits.push(pair.edit(whole_output_schema(pair))),
        ("annotations", ..) => annotations(pair, edits),
        ("execution", ..) => fields(pair, &reason::OTHER, edits, &|pair, edits| edits.push(pair.edit(execution(pair)))),
        _ => other(pair, edits),
    });
    join_moves(&mut edits, &reason::PROSE, &reason::PROSE_MOVED);
    join_moves(&mut edits, &reason::OTHER, &reason::OTHER_MOVED);
    edits
}

/// Makes one edit of a value that left one place and came to another.
fn join_moves(edits: &mut Vec<Edit>, apart: &'static Reason, joined: &'static Reason) {
    let mut take = |kind| -> Vec<_> {
        let taken = edits.extract_if(.., |edit| edit.is(apart) && edit.kind() == kind);
        taken.filter_map(|edit| edit.old.or(edit.new)).collect()
    };
    let (old, new) = (take(ChangeKind::Removed), take(ChangeKind::Added));
    let matching = Matching::of_equals(&old, &new);
    edits.extend(matching.paired.iter().map(|&(from, to)| Edit {
        old: Some(old[from]),
        new: Some(new[to]),
        reason: joined,
    }));
    edits.extend(matching.old.iter().map(|&from| Edit { old: Some(old[from]), new: None, reason: apart }));
    edits.extend(matching.new.iter().map(|&to| Edit { old: None, new: Some(new[to]), reason: apart }));
}

/// Visits the members that differ. An absent object has none; any other value gets `otherwise`.
fn fields<'a>(
    objects: Pair<'a>,
    otherwise: &'static Reason,
    edits: &mut Vec<Edit<'a>>,
    visit: &dyn Fn(Pair<'a>, &mut Vec<Edit<'a>>),
) {
    if !objects.all(Node::is_object) {
        return edits.push(objects.edit(otherwise));
    }
    let members = objects.members();
    if members.is_empty() && objects.differs() {
        edits.push(objects.edit(&reason::EQUIVALENT));
    }
    for pair in members.into_iter().filter(Pair::differs) {
        if pair.is_shadowed { edits.push(pair.edit(&reason::DUPLICATE_KEY)) } else { visit(pair, edits) }
    }
}

fn annotations<'a>(pair: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    let is_hint = |key: &str| key.ends_with("Hint");
    let has_no_hint = |node: &Node| !node.members().iter().any(|member| is_hint(&member.key));
    let otherwise = if pair.all(has_no_hint) { &reason::OTHER } else { &reason::WEAK };
    fields(pair, otherwise, edits, &|pair, edits| match pair.key {
        "title" => edits.push(pair.edit(&reason::PROSE)),
        key if is_hint(key) => edits.push(pair.edit(&reason::WEAK)),
        _ => other(pair, edits),
    });
}

/// For a schema that came or went.
fn whole_output_schema(Pair { old, new, .. }: Pair) -> &'static Reason {
    match (old.filter(|old| old.is_object()), new.filter(|new| new.is_object())) {
        (Some(_), _) => &reason::OUTPUT_WIDER,
        (None, Some(new)) if holds_prose(new) => &reason::HARMLESS_BUT_PROSE,
        (None, Some(_)) => &reason::OUTPUT_NARROWER,
        (None, None) => &reason::OTHER,
    }
}

fn execution(Pair { key, old, new, .. }: Pair) -> &'static Reason {
    fn support<'a>(slot: Slot<'a>) -> Option<&'a str> {
        slot.map_or(Some("forbidden"), Node::as_str)
            .filter(|value| ["forbidden", "optional", "required"].contains(value))
    }
    match (key, support(old), support(new)) {
        ("taskSupport", Some(old), Some(new)) if old == new => &reason::EQUIVALENT,
        ("taskSupport", Some(_), Some("optional")) => &reason::INPUT_WIDER,
        ("taskSupport", Some(_), Some(_)) => &reason::TASK_REQUIRED,
        _ => &reason::OTHER,
    }
}

/// `_meta`, `icons` and whatever else, down to the member that changed.
fn other<'a>(pair: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    let is_object = |slot: Slot| slot.is_some_and(Node::is_object);
    // Objects are not asked whether they differ, which would read a deep value once for each level above it.
    if is_object(pair.old) && is_object(pair.new) && !pair.is_shadowed {
        pair.members().into_iter().for_each(|pair| other(pair, edits));
    } else if pair.differs() {
        edits.push(pair.edit(if pair.is_shadowed { &reason::DUPLICATE_KEY } else { &reason::OTHER }));
    }
}
