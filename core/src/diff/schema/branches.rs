//! `allOf`, `anyOf` and `oneOf`. Any pairing of branches gives sound verdicts; a good one gives few.

use super::context::{Certainty, Context, Effect};
use super::references::Side;
use super::view::{EACH_TYPE, View, allowed_types, includes, is_inert};
use super::{Walk, constraint, properties};
use crate::diff::edit::{Edit, Slot, size};
use crate::diff::pairs::{Matching, Pair};
use crate::diff::reason;
use crate::json::{Node, canonical};
use crate::schema::Types;

/// Showing that branches exclude each other takes quadratic time.
const MAX_EXCLUSIVE: usize = 64;
const MAX_CONSTANTS: usize = 4;

impl<'a> Walk<'a> {
    pub(super) fn branches(&mut self, lists: Pair<'a>, context: Context) {
        let (Some(old), Some(new)) = (lists.old, lists.new) else {
            return self.report_whole(lists, context.judge(Effect::of(lists.old.is_some(), lists.new.is_some())));
        };
        let (old, new): (Vec<_>, Vec<_>) = (old.items().iter().collect(), new.items().iter().collect());
        let may_overlap = lists.key == "oneOf" && !(are_exclusive(&old, &self.old) && are_exclusive(&new, &self.new));
        let context = if may_overlap { context.at_most(Certainty::HarmOnly) } else { context };

        let mut matching = Matching::of_equals(&old, &new);
        matching.round(&|index, key| *key += &Tag::of(old[index], &self.old).key(), &|index, key| {
            *key += &Tag::of(new[index], &self.new).key()
        });
        if matching.old.len() == matching.new.len() {
            matching.round(&|_, _| {}, &|_, _| {});
        }
        for &(from, to) in &matching.paired {
            self.enqueue(View::of(old[from]), View::of(new[to]), context);
        }
        if matching.old.is_empty() && matching.new.is_empty() && matching.paired.iter().any(|(from, to)| from != to) {
            self.report(lists, &reason::EQUIVALENT);
        }
        let removed = matching.old.iter().map(|&index| (Some(old[index]), None));
        for (old, new) in removed.chain(matching.new.iter().map(|&index| (None, Some(new[index])))) {
            self.lone_branch(Pair { old, new, ..lists }, context);
        }
    }

    fn lone_branch(&mut self, pair: Pair<'a>, context: Context) {
        let gains = pair.new.is_some() != (pair.key == "allOf");
        let effect = if pair.all(Node::is_object) { Effect::of(gains, !gains) } else { Effect::Unsure };
        self.report_whole(pair, context.judge(effect));
    }

    /// Where only one side is an `anyOf`, as when a parameter becomes nullable, reads the other side as one of its
    /// branches. Returns the keywords that are left to compare.
    pub(super) fn unwrap_lone_union(&mut self, old: View<'a>, new: View<'a>, context: Context) -> (View<'a>, View<'a>) {
        let (union, plain, union_is_new) = match (old.get("anyOf"), new.get("anyOf")) {
            (None, Some(union)) if new.says_only("anyOf") => (union, &old, true),
            (Some(union), None) if old.says_only("anyOf") => (union, &new, false),
            _ => return (old, new),
        };
        let (union_side, plain_side) = if union_is_new { (&self.new, &self.old) } else { (&self.old, &self.new) };
        let pair = |plain: Slot<'a>, union: Slot<'a>| {
            let (old, new) = if union_is_new { (plain, union) } else { (union, plain) };
            Pair { key: "anyOf", old, new, is_shadowed: false }
        };

        let plain_types = allowed_types(plain.get("type")).filter(|_| plain.says_only("type"));
        if let Some((plain_types, union_types)) = plain_types.zip(bare_types(union)) {
            let (from, to) = if union_is_new { (plain_types, union_types) } else { (union_types, plain_types) };
            self.report(pair(plain.get("type"), Some(union)), context.judge(constraint::of_types(from, to)));
        } else {
            let wanted = Tag::of(plain.node, plain_side).key();
            let is_wanted = |branch: &&'a Node<'a>| branch.is_object() && Tag::of(branch, union_side).key() == wanted;
            let Some(partner) = union.items().iter().find(is_wanted) else { return (old, new) };
            let (binding, branch) = (plain.only(&|key| !is_inert(key)), View::of(partner));
            if union_is_new {
                self.enqueue(binding, branch, context)
            } else {
                self.enqueue(branch, binding, context)
            }
            for other in union.items().iter().filter(|other| other.start != partner.start) {
                self.lone_branch(pair(None, Some(other)), context);
            }
            if union.items().len() == 1 {
                self.edits.push(Edit { old: Some(old.node), new: Some(new.node), reason: &reason::REFERENCE });
            }
        }
        (old.only(&is_inert), new.only(&is_inert))
    }
}

/// The types of a union whose branches say nothing else.
fn bare_types(union: &Node) -> Option<Types> {
    let types = |branch: &Node| allowed_types(Some(branch.get("type").filter(|_| branch.members().len() == 1)?));
    let all = union.items().iter().try_fold(Types::NONE, |all, branch| Some(all.or(types(branch)?)));
    all.filter(|all| *all != Types::NONE)
}

fn are_exclusive<'a>(branches: &[&'a Node<'a>], side: &Side<'a>) -> bool {
    branches.len() <= MAX_EXCLUSIVE && {
        let tags: Vec<_> = branches.iter().map(|branch| Tag::of(branch, side)).collect();
        tags.iter().enumerate().all(|(index, tag)| tags[..index].iter().all(|other| tag.excludes(other)))
    }
}

/// What tells a branch from its neighbours. The default is a branch of which nothing is known.
#[derive(Default)]
struct Tag<'a> {
    types: Option<Types>,
    /// The one value that is allowed: for the branch itself, or for a required property of an object.
    constants: Vec<(Option<&'a str>, String)>,
}

impl<'a> Tag<'a> {
    fn of(branch: &'a Node<'a>, side: &Side<'a>) -> Self {
        let node = side.target(branch.get("$ref")).unwrap_or(branch);
        // Some validators ignore whatever stands beside `$ref`, and some add `null` to the types of what is `nullable`.
        let is_readable = |schema: &Node| schema.member("$ref").is_none() && schema.member("nullable").is_none();
        // A tag reads only the surface of a schema.
        if !side.spend(size(Some(node)) / 8) || !is_readable(node) {
            return Self::default();
        }
        let constant = |schema: &'a Node<'a>| match schema.get("enum").map_or(&[][..], Node::items) {
            _ if !is_readable(schema) => None,
            [only] => Some(canonical(only)),
            _ => schema.get("const").map(canonical),
        };
        let view = View::of(node);
        let types = allowed_types(view.get("type"));
        let mut constants: Vec<_> = constant(node).map(|value| (None, value)).into_iter().collect();
        if types == Some(Types::OBJECT) {
            let mut required = properties::required(&view);
            let fields = view.get("properties").map_or(&[][..], Node::members).iter().rev();
            let fields = fields.filter(|field| required.remove(&*field.key));
            let fixed = fields.filter_map(|field| Some((Some(&*field.key), constant(&field.value)?)));
            constants.extend(fixed.take(MAX_CONSTANTS));
        }
        Self { types, constants }
    }

    fn key(&self) -> String {
        format!("{:?}{:?}", self.types, self.constants)
    }

    fn excludes(&self, other: &Self) -> bool {
        let share_no_type = |(a, b)| !EACH_TYPE.iter().any(|&one| includes(a, one) && includes(b, one));
        self.types.zip(other.types).is_some_and(share_no_type)
            || self.constants.iter().any(|(key, value)| other.constants.iter().any(|(k, v)| k == key && v != value))
    }
}
