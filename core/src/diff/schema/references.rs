//! `$ref` and `$defs`: a definition is compared where it is used, so moving or renaming it changes nothing.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::Walk;
use super::context::{Certainty, Context};
use super::view::{View, is_inert};
use crate::diff::edit::{Edit, Slot, size};
use crate::diff::pairs::{Pair, by_key};
use crate::diff::reason;
use crate::json::{Node, Offset};
use crate::schema::Resolver;

/// References in a row that are followed to find one schema.
const MAX_HOPS: usize = 16;

/// One of the two schemas.
pub struct Side<'a> {
    root: &'a Node<'a>,
    resolver: Resolver<'a>,
    /// The targets of references that were compared with something on the other side.
    compared: FxHashSet<Offset>,
    /// How many more bytes may be read.
    budget: Cell<usize>,
}

impl<'a> Side<'a> {
    pub fn new(root: &'a Node<'a>, budget: usize) -> Self {
        Self { root, resolver: Resolver::new(root), compared: FxHashSet::default(), budget: Cell::new(budget) }
    }

    /// Whether there is budget left.
    pub fn spend(&self, bytes: usize) -> bool {
        self.budget.set(self.budget.get().saturating_sub(bytes));
        self.budget.get() > 0
    }

    pub fn is_root(&self, node: &Node) -> bool {
        node.start == self.root.start
    }

    pub fn target(&self, reference: Slot) -> Slot<'a> {
        self.resolver.resolve(reference?.as_str()?)
    }

    pub fn has_broken_reference(&self, node: &Node) -> bool {
        let reference = node.get("$ref").filter(|reference| reference.as_str().is_some());
        (reference.is_some() && self.target(reference).is_none())
            || children(node).any(|child| self.has_broken_reference(child))
    }

    /// The keywords of `view` with those of its reference's target, unless the two could act on each other.
    fn inline(&mut self, view: &View<'a>) -> Option<View<'a>> {
        let (mut view, mut targets) = (view.clone(), Vec::new());
        while view.get("$ref").is_some() {
            let target = self.target(view.get("$ref")).filter(|target| target.is_object())?;
            if targets.len() == MAX_HOPS || !self.spend(size(Some(target)) + size(Some(view.node))) {
                return None;
            }
            let (mut inner, outer) = (View::of(target), view.only(&|key| key != "$ref"));
            let shared = by_key(&inner.keywords, &outer.keywords);
            let conflicts = |pair: &Pair| pair.new.is_some() && !is_inert(pair.key) && pair.differs();
            if outer.keywords.len() + 1 < view.keywords.len() || shared.iter().any(conflicts) {
                return None;
            }
            let repeated: FxHashSet<_> =
                shared.iter().filter(|pair| !pair.differs()).flat_map(|pair| pair.old).map(|node| node.start).collect();
            inner.keywords.retain(|member| !repeated.contains(&member.value.start));
            inner.keywords.extend(outer.keywords);
            view.keywords = inner.keywords;
            targets.push(target.start);
        }
        self.compared.extend(targets);
        Some(view)
    }
}

impl<'a> Walk<'a> {
    /// Where only one side is a reference, reads its target in its place.
    pub(super) fn inline_lone_reference(&mut self, old: View<'a>, new: View<'a>) -> (View<'a>, View<'a>) {
        let edit = Edit { old: old.get("$ref"), new: new.get("$ref"), reason: &reason::REFERENCE };
        let inlined = match (edit.old, edit.new) {
            (Some(_), None) => self.old.inline(&old).map(|old| (old, new.clone())),
            (None, Some(_)) => self.new.inline(&new).map(|new| (old.clone(), new)),
            _ => None,
        };
        self.edits.extend(inlined.is_some().then_some(edit));
        inlined.unwrap_or((old, new))
    }

    pub(super) fn references(&mut self, pair: Pair<'a>, context: Context) {
        match (self.old.target(pair.old), self.new.target(pair.new)) {
            (Some(old), Some(new)) => {
                self.report(pair, &reason::REFERENCE);
                self.old.compared.insert(old.start);
                self.new.compared.insert(new.start);
                self.enqueue(View::of(old), View::of(new), context);
            }
            (None, None) => self.report(pair, &reason::UNSETTLED),
            // The text may be the same, and its target gone.
            _ => self.edits.push(pair.edit(&reason::UNSETTLED)),
        }
    }

    /// Reports on the definitions that no pair of references led to. The model still reads them.
    pub(super) fn unused_definitions(&mut self, objects: Pair<'a>, context: Context) {
        let members = objects.members();
        if members.is_empty() {
            return self.report(objects, &reason::EQUIVALENT);
        }
        for pair in members.into_iter().filter(Pair::differs) {
            let is_done = |side: &Side, slot: Slot| slot.is_none_or(|node| side.compared.contains(&node.start));
            match (pair.old, pair.new) {
                _ if pair.is_shadowed => self.report(pair, &reason::DUPLICATE_KEY),
                _ if is_done(&self.old, pair.old) && is_done(&self.new, pair.new) => {}
                (Some(old), Some(new)) => self.enqueue(View::of(old), View::of(new), context.at_most(Certainty::None)),
                (Some(_), None) => self.report(pair, &reason::DEFINITION),
                (None, _) => self.report_whole(pair, &reason::DEFINITION),
            }
        }
    }
}

/// Whether every reference is a pointer from the root, and no keyword depends on what others have evaluated.
pub fn is_plain(node: &Node, is_root: bool) -> bool {
    let is_plain_keyword = |key: &str, value: &Node| match (key, value.as_str()) {
        ("$ref", Some(reference)) => reference == "#" || reference.starts_with("#/"),
        ("$id", Some(_)) => is_root,
        ("$dynamicRef" | "$recursiveRef" | "unevaluatedProperties" | "unevaluatedItems", _) => false,
        _ => true,
    };
    node.members().iter().all(|member| is_plain_keyword(&member.key, &member.value))
        && children(node).all(|child| is_plain(child, false))
}

fn children<'n, 'a>(node: &'n Node<'a>) -> impl Iterator<Item = &'n Node<'a>> {
    node.items().iter().chain(node.members().iter().map(|member| &member.value))
}
