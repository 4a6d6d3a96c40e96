//! Compares two JSON Schemas keyword by keyword, through their references.
//!
//! A schema is a conjunction of keywords. If none of them became stricter, the whole did not: that is how `compatible`
//! is shown. Wherever keywords act on each other, the [`Context`] says so, and the verdict is `unknown`.

mod branches;
mod constraint;
mod context;
mod properties;
mod references;
mod view;

pub use context::Direction;

use rustc_hash::FxHashSet;

use self::context::{Certainty, Context, Effect};
use self::references::Side;
use self::view::View;
use super::Impact;
use super::edit::{Edit, size};
use super::pairs::{Pair, by_key};
use super::prose::{holds_prose, is_prose_key};
use super::reason::{self, Reason};
use crate::json::{Node, Offset};

/// How many times over the two schemas may be read. Reference cycles can pair every part with every other.
const MAX_READINGS: usize = 32;
/// And how much of either in all: four readings of the largest input.
const MAX_BYTES_READ: usize = 128 << 20;

/// The schemas must differ, and there is then at least one edit.
pub fn compare<'a>(old: &'a Node<'a>, new: &'a Node<'a>, direction: Direction) -> Vec<Edit<'a>> {
    let whole = |reason| vec![Edit { old: Some(old), new: Some(new), reason }];
    let budget = MAX_READINGS.saturating_mul(size(Some(old)) + size(Some(new))).min(MAX_BYTES_READ);
    let mut walk = Walk {
        old: Side::new(old, budget),
        new: Side::new(new, budget),
        queue: Vec::new(),
        seen: FxHashSet::default(),
        definitions: Vec::new(),
        edits: Vec::new(),
    };
    let is_plain = references::is_plain(old, true) && references::is_plain(new, true);
    let certainty = if is_plain { Certainty::Full } else { Certainty::HarmOnly };
    let context = Context { direction, certainty, is_shared: false };
    walk.enqueue(View::of(old), View::of(new), context);
    loop {
        while let Some((old, new, context)) = walk.queue.pop() {
            if !(walk.old.spend(size(Some(old.node))) && walk.new.spend(size(Some(new.node)))) {
                return whole(&reason::TOO_INTRICATE);
            }
            walk.schemas(old, new, context);
        }
        let Some(definitions) = walk.definitions.pop() else { break };
        walk.unused_definitions(definitions, context);
    }
    if walk.edits.is_empty() { whole(&reason::UNSETTLED) } else { walk.edits }
}

struct Walk<'a> {
    old: Side<'a>,
    new: Side<'a>,
    /// Chains of references have no bound, so the walk does not recurse.
    queue: Vec<(View<'a>, View<'a>, Context)>,
    seen: FxHashSet<([(Offset, usize); 2], Context)>,
    /// Every `$defs`, kept until it is known which definitions were compared where they are used.
    definitions: Vec<Pair<'a>>,
    edits: Vec<Edit<'a>>,
}

impl<'a> Walk<'a> {
    fn enqueue(&mut self, old: View<'a>, new: View<'a>, context: Context) {
        if self.seen.insert(([&old, &new].map(|view| (view.node.start, view.keywords.len())), context)) {
            self.queue.push((old, new, context));
        }
    }

    fn schemas(&mut self, old: View<'a>, new: View<'a>, context: Context) {
        if !(old.node.is_object() && new.node.is_object()) {
            return self
                .subschema(Pair { key: "", old: Some(old.node), new: Some(new.node), is_shadowed: false }, context);
        }
        let (old, new) = self.inline_lone_reference(old, new);
        let (old, new) = self.unwrap_lone_union(old, new, context);
        let context = context.within(&old, &new);
        for pair in by_key(&old.keywords, &new.keywords) {
            self.keyword(pair, &old, &new, context);
        }
    }

    fn keyword(&mut self, pair: Pair<'a>, old: &View<'a>, new: &View<'a>, context: Context) {
        let opaque = context.at_most(Certainty::None);
        match pair.key {
            key if is_prose_key(key) => self.report(pair, &reason::PROSE),
            _ if pair.is_shadowed => self.report(pair, &reason::DUPLICATE_KEY),
            "$ref" => self.references(pair, context),
            "$defs" | "definitions" if pair.all(Node::is_object) => self.definitions.push(pair),
            "properties" if pair.all(Node::is_object) => self.properties(pair, old, new, context),
            "allOf" | "anyOf" | "oneOf" if pair.all(|list| !list.items().is_empty()) => self.branches(pair, context),
            "items" | "prefixItems" if !pair.all(|value| !value.is_array()) => self.tuple(pair, context),
            "items" | "additionalItems" | "additionalProperties" | "propertyNames" => self.subschema(pair, context),
            "unevaluatedItems" | "unevaluatedProperties" => self.subschema(pair, context),
            "not" | "if" | "then" | "else" | "contains" => self.subschema(pair, opaque),
            "patternProperties" | "dependentSchemas" | "dependencies" if pair.old.is_some() && pair.new.is_some() => {
                self.named_subschemas(pair, opaque);
            }
            "default" => self.report(pair, &reason::DEFAULT),
            "$schema" => self.report(pair, &reason::DIALECT),
            _ if !pair.differs() => {}
            _ if constraint::is_reordering(pair) => self.report(pair, &reason::REORDERED),
            _ => self.constraint(pair, constraint::effect(pair, old, new), context),
        }
    }

    fn constraint(&mut self, pair: Pair<'a>, effect: Effect, context: Context) {
        let reason = context.judge(effect);
        let is_prose = reason.impact == Impact::Compatible && constraint::adds_prose(pair);
        self.report(pair, if is_prose { &reason::HARMLESS_BUT_PROSE } else { reason });
    }

    /// A keyword whose value is a schema, and whose absence allows anything.
    fn subschema(&mut self, pair: Pair<'a>, context: Context) {
        if let (Some(old), Some(new)) = (pair.old, pair.new)
            && pair.all(Node::is_object)
        {
            return self.enqueue(View::of(old), View::of(new), context);
        }
        let is_false = |slot: Option<&Node>| slot.and_then(Node::as_bool) == Some(false);
        let effect = match (view::allows_anything(pair.old), view::allows_anything(pair.new)) {
            _ if !pair.all(|schema| schema.is_object() || schema.as_bool().is_some()) => Effect::Unsure,
            (true, true) => Effect::Same,
            (_, true) => Effect::Wider,
            _ if is_false(pair.old) => Effect::Wider,
            _ => Effect::Narrower,
        };
        self.report_whole(pair, context.judge(effect));
    }

    fn tuple(&mut self, pair: Pair<'a>, context: Context) {
        match (pair.old, pair.new) {
            (Some(old), Some(new)) if pair.all(Node::is_array) && old.items().len() == new.items().len() => {
                for (old, new) in old.items().iter().zip(new.items()) {
                    self.enqueue(View::of(old), View::of(new), context);
                }
            }
            _ => self.report(pair, &reason::UNSETTLED),
        }
    }

    fn named_subschemas(&mut self, objects: Pair<'a>, context: Context) {
        if !objects.all(Node::is_object) {
            return self.report(objects, &reason::UNSETTLED);
        }
        for pair in objects.members() {
            self.subschema(pair, context);
        }
    }

    fn report(&mut self, pair: Pair<'a>, reason: &'static Reason) {
        if pair.differs() {
            self.edits.push(pair.edit(reason));
        }
    }

    /// Reports a schema that is not compared part by part. It is compatible only if nothing inside says otherwise.
    fn report_whole(&mut self, pair: Pair<'a>, reason: &'static Reason) {
        let reason = match pair.new {
            _ if reason.impact > Impact::Wording => reason,
            Some(new) if self.new.has_broken_reference(new) => &reason::UNSETTLED,
            _ if reason.impact == Impact::Wording || pair.all(|schema| !holds_prose(schema)) => reason,
            _ => &reason::HARMLESS_BUT_PROSE,
        };
        self.report(pair, reason);
    }
}
