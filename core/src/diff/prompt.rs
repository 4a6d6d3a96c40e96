//! Compares the arguments of two definitions of one prompt.

use super::edit::{Edit, Slot};
use super::matching::{Matching, Pair};
use super::reason::Reason;
use super::tool::{fields, other};
use crate::json::Node;

/// `lists` has the two values of `arguments`, which differ.
pub fn arguments<'a>(lists: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    if !lists.all(|list| list.is_array() && list.items().iter().all(Node::is_object)) {
        return edits.push(lists.edit(Reason::OtherChanged));
    }
    let [old, new] = [lists.old, lists.new].map(|list| list.map_or(&[][..], Node::items));
    if old.is_empty() && new.is_empty() {
        return edits.push(lists.edit(Reason::Equivalent));
    }
    let mut matching = Matching::new(old.len(), new.len());
    matching.pair_by(|index| name_of(&old[index]), |index| name_of(&new[index]));
    // Some clients take a prompt's arguments by position.
    if !matching.paired.is_sorted_by_key(|&(_, to)| to) {
        edits.push(lists.edit(Reason::OtherChanged));
    }
    for (from, to) in matching.paired {
        argument(Pair { old: Some(&old[from]), new: Some(&new[to]), ..lists }, edits);
    }
    let removed = |&from: &usize| Edit { old: Some(&old[from]), new: None, reason: Reason::ParameterRemoved };
    edits.extend(matching.old.iter().map(removed));
    edits.extend(matching.new.iter().map(|&to| Edit { old: None, new: Some(&new[to]), reason: addition(&new[to]) }));
}

fn argument<'a>(pair: Pair<'a>, edits: &mut Vec<Edit<'a>>) {
    fields(pair, Reason::OtherChanged, edits, &|pair, edits| match (pair.key, is_true(pair.old), is_true(pair.new)) {
        ("description" | "title", ..) => edits.push(pair.edit(Reason::TextChanged)),
        ("required", false, true) => edits.push(pair.edit(Reason::InputNarrowed)),
        ("required", true, false) => edits.push(pair.edit(Reason::InputWidened)),
        _ => other(pair, edits),
    });
}

fn addition(argument: &Node) -> Reason {
    if is_true(argument.get("required")) {
        Reason::RequiredParameterAdded
    } else if argument.get("description").is_some() {
        Reason::DescribedParameterAdded
    } else {
        Reason::OptionalParameterAdded
    }
}

fn name_of<'a>(argument: &'a Node<'a>) -> &'a str {
    argument.get("name").and_then(Node::as_str).unwrap_or_default()
}

fn is_true(slot: Slot) -> bool {
    slot.and_then(Node::as_bool) == Some(true)
}
