//! `$ref` and `$defs`: a definition is compared where it is used, so moving or renaming it changes nothing.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::SchemaDiffer;
use super::context::{Certainty, Context};
use super::view::{SchemaView, is_annotation};
use crate::diff::edit::{Edit, Slot, size};
use crate::diff::matching::{Pair, pair_members};
use crate::diff::reason::Reason;
use crate::json::{Node, Offset};
use crate::schema::{Keyword, Resolver};

/// References in a row that are followed to find one schema.
const MAX_HOPS: usize = 16;

/// One of the two schemas.
pub struct SchemaSide<'a> {
    root: &'a Node<'a>,
    resolver: Resolver<'a>,
    /// The targets of references that were compared with something on the other side.
    compared: FxHashSet<Offset>,
    /// How many more bytes may be read.
    budget: Cell<usize>,
}

impl<'a> SchemaSide<'a> {
    pub fn new(root: &'a Node<'a>, budget: usize) -> Self {
        Self { root, resolver: Resolver::new(root), compared: FxHashSet::default(), budget: Cell::new(budget) }
    }

    /// Takes `bytes` from the budget, and returns whether any is left.
    pub fn spend(&self, bytes: usize) -> bool {
        self.budget.set(self.budget.get().saturating_sub(bytes));
        self.budget.get() > 0
    }

    pub fn is_root(&self, node: &Node) -> bool {
        node.start == self.root.start
    }

    pub fn target(&self, reference: Slot) -> Slot<'a> {
        self.resolver.resolve(reference?)
    }

    /// Whether every reference is a pointer or a known anchor in the root resource, and no keyword is dynamic.
    pub fn is_static(&self, node: &Node) -> bool {
        let is_static_keyword = |key: &str, value: &Node| match (Keyword::of(key), value.as_str()) {
            (Keyword::Ref, Some(reference)) => {
                reference.starts_with("#/") || (reference.starts_with('#') && self.resolver.resolve(value).is_some())
            }
            (Keyword::Id, Some(_)) => self.is_root(node),
            (keyword, _) => !Keyword::DYNAMIC.contains(keyword),
        };
        node.members().iter().all(|member| is_static_keyword(&member.key, &member.value))
            && children(node).all(|child| self.is_static(child))
    }

    pub fn has_broken_reference(&self, node: &Node) -> bool {
        let reference = node.get("$ref").filter(|reference| reference.as_str().is_some());
        (reference.is_some() && self.target(reference).is_none())
            || children(node).any(|child| self.has_broken_reference(child))
    }

    /// The keywords of `view` with those of its reference's target, unless the two could interact.
    fn inline(&mut self, view: &SchemaView<'a>) -> Option<SchemaView<'a>> {
        let (mut view, mut targets) = (view.clone(), Vec::new());
        while view.get(Keyword::Ref).is_some() {
            let target = self.target(view.get(Keyword::Ref)).filter(|target| target.is_object())?;
            if targets.len() == MAX_HOPS || !self.spend(size(Some(target)) + size(Some(view.node))) {
                return None;
            }
            let (mut inner, outer) = (SchemaView::of(target), view.only(&|key| key != "$ref"));
            let shared = pair_members(&inner.keywords, &outer.keywords);
            let conflicts = |pair: &Pair| pair.new.is_some() && !is_annotation(pair.key) && pair.differs();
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

impl<'a> SchemaDiffer<'a> {
    /// Where only one side is a reference, reads its target in its place.
    pub(super) fn inline_one_sided_reference(
        &mut self,
        old: SchemaView<'a>,
        new: SchemaView<'a>,
    ) -> (SchemaView<'a>, SchemaView<'a>) {
        let edit = Edit { old: old.get(Keyword::Ref), new: new.get(Keyword::Ref), reason: Reason::ReferenceChanged };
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
                self.report(pair, Reason::ReferenceChanged);
                self.old.compared.insert(old.start);
                self.new.compared.insert(new.start);
                self.enqueue(SchemaView::of(old), SchemaView::of(new), context);
            }
            (None, None) => self.report(pair, Reason::Undecidable),
            // The text may be the same, and its target gone.
            _ => self.edits.push(pair.edit(Reason::Undecidable)),
        }
    }

    /// Reports on the definitions that no pair of references led to. The model still reads them.
    pub(super) fn unused_definitions(&mut self, objects: Pair<'a>, context: Context) {
        let members = objects.members();
        if members.is_empty() {
            return self.report(objects, Reason::Equivalent);
        }
        for pair in members.into_iter().filter(Pair::differs) {
            let is_done = |side: &SchemaSide, slot: Slot| slot.is_none_or(|node| side.compared.contains(&node.start));
            match (pair.old, pair.new) {
                _ if pair.is_shadowed => self.report(pair, Reason::DuplicateKey),
                _ if is_done(&self.old, pair.old) && is_done(&self.new, pair.new) => {}
                (Some(old), Some(new)) => {
                    self.enqueue(SchemaView::of(old), SchemaView::of(new), context.at_most(Certainty::None))
                }
                (Some(_), None) => self.report(pair, Reason::DefinitionAddedOrRemoved),
                (None, _) => self.report_whole(pair, Reason::DefinitionAddedOrRemoved),
            }
        }
    }
}

fn children<'n, 'a>(node: &'n Node<'a>) -> impl Iterator<Item = &'n Node<'a>> {
    node.items().iter().chain(node.members().iter().map(|member| &member.value))
}
