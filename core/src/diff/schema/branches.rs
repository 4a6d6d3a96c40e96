//! `allOf`, `anyOf` and `oneOf`. Any pairing of branches is sound. A good pairing reports fewer changes.

use super::context::{Certainty, Context, SetChange};
use super::references::SchemaSide;
use super::view::{SchemaView, allowed_types, is_annotation};
use super::{SchemaDiffer, constraint, properties};
use crate::diff::edit::{Edit, Slot, size};
use crate::diff::matching::{Matching, Pair};
use crate::diff::reason::Reason;
use crate::json::{Node, canonical};
use crate::schema::{JsonType, Keyword, Types};

/// Showing that branches exclude each other takes quadratic time.
const MAX_EXCLUSIVE_BRANCHES: usize = 64;
const MAX_CONSTANTS: usize = 4;

impl<'a> SchemaDiffer<'a> {
    pub(super) fn branches(&mut self, lists: Pair<'a>, context: Context) {
        let (Some(old), Some(new)) = (lists.old, lists.new) else {
            return self
                .report_whole(lists, context.reason_for(SetChange::of(lists.old.is_some(), lists.new.is_some())));
        };
        let (old, new): (Vec<_>, Vec<_>) = (old.items().iter().collect(), new.items().iter().collect());
        let may_overlap = lists.key == "oneOf" && !(are_exclusive(&old, &self.old) && are_exclusive(&new, &self.new));
        let context = if may_overlap { context.at_most(Certainty::BreakingOnly) } else { context };

        let mut matching = Matching::by_value(&old, &new);
        matching.pair_by(
            |index| Discriminator::of(old[index], &self.old),
            |index| Discriminator::of(new[index], &self.new),
        );
        if matching.old.len() == matching.new.len() {
            // The rest are paired in order.
            matching.pair_by(|_| (), |_| ());
        }
        for &(from, to) in &matching.paired {
            self.enqueue(SchemaView::of(old[from]), SchemaView::of(new[to]), context);
        }
        if matching.old.is_empty() && matching.new.is_empty() && matching.paired.iter().any(|(from, to)| from != to) {
            self.report(lists, Reason::Equivalent);
        }
        let removed = matching.old.iter().map(|&index| (Some(old[index]), None));
        for (old, new) in removed.chain(matching.new.iter().map(|&index| (None, Some(new[index])))) {
            self.unpaired_branch(Pair { old, new, ..lists }, context);
        }
    }

    fn unpaired_branch(&mut self, pair: Pair<'a>, context: Context) {
        let gains = pair.new.is_some() != (pair.key == "allOf");
        let effect = if pair.all(Node::is_object) { SetChange::of(gains, !gains) } else { SetChange::Unknown };
        self.report_whole(pair, context.reason_for(effect));
    }

    /// Where only one side is an `anyOf`, as when a parameter becomes nullable, reads the other side as one of its
    /// branches. Returns the keywords that are left to compare.
    pub(super) fn unwrap_one_sided_union(
        &mut self,
        old: SchemaView<'a>,
        new: SchemaView<'a>,
        context: Context,
    ) -> (SchemaView<'a>, SchemaView<'a>) {
        let (union, plain, union_is_new) = match (old.get(Keyword::AnyOf), new.get(Keyword::AnyOf)) {
            (None, Some(union)) if new.constrains_only_by(Keyword::AnyOf) => (union, &old, true),
            (Some(union), None) if old.constrains_only_by(Keyword::AnyOf) => (union, &new, false),
            _ => return (old, new),
        };
        let (union_side, plain_side) = if union_is_new { (&self.new, &self.old) } else { (&self.old, &self.new) };
        let pair = |plain: Slot<'a>, union: Slot<'a>| {
            let (old, new) = if union_is_new { (plain, union) } else { (union, plain) };
            Pair { key: "anyOf", old, new, is_shadowed: false }
        };

        let plain_types = allowed_types(plain.get(Keyword::Type)).filter(|_| plain.constrains_only_by(Keyword::Type));
        if let Some((plain_types, union_types)) = plain_types.zip(bare_types(union)) {
            let (from, to) = if union_is_new { (plain_types, union_types) } else { (union_types, plain_types) };
            self.report(
                pair(plain.get(Keyword::Type), Some(union)),
                context.reason_for(constraint::of_types(from, to)),
            );
        } else {
            let wanted = Discriminator::of(plain.node, plain_side);
            let is_wanted =
                |branch: &&'a Node<'a>| branch.is_object() && Discriminator::of(branch, union_side) == wanted;
            let Some(partner) = union.items().iter().find(is_wanted) else { return (old, new) };
            let (constraints, branch) = (plain.only(&|key| !is_annotation(key)), SchemaView::of(partner));
            if union_is_new {
                self.enqueue(constraints, branch, context)
            } else {
                self.enqueue(branch, constraints, context)
            }
            for other in union.items().iter().filter(|other| other.start != partner.start) {
                self.unpaired_branch(pair(None, Some(other)), context);
            }
            if union.items().len() == 1 {
                self.edits.push(Edit { old: Some(old.node), new: Some(new.node), reason: Reason::ReferenceChanged });
            }
        }
        (old.only(&is_annotation), new.only(&is_annotation))
    }
}

/// The types of a union whose branches say nothing else.
fn bare_types(union: &Node) -> Option<Types> {
    let types = |branch: &Node| allowed_types(Some(branch.get("type").filter(|_| branch.members().len() == 1)?));
    let all = union.items().iter().try_fold(Types::empty(), |all, branch| Some(all | types(branch)?));
    all.filter(|all| !all.is_empty())
}

fn are_exclusive<'a>(branches: &[&'a Node<'a>], side: &SchemaSide<'a>) -> bool {
    branches.len() <= MAX_EXCLUSIVE_BRANCHES && {
        let discriminators: Vec<_> = branches.iter().map(|branch| Discriminator::of(branch, side)).collect();
        discriminators
            .iter()
            .enumerate()
            .all(|(index, discriminator)| discriminators[..index].iter().all(|other| discriminator.excludes(other)))
    }
}

/// The types and constants that tell a branch from the others. The default means that nothing is known.
#[derive(Default, PartialEq, Eq, Hash)]
struct Discriminator<'a> {
    types: Option<Types>,
    /// The one value that is allowed: for the branch itself, or for a required property of an object.
    constants: Vec<(Option<&'a str>, String)>,
}

impl<'a> Discriminator<'a> {
    fn of(branch: &'a Node<'a>, side: &SchemaSide<'a>) -> Self {
        let node = side.target(branch.get("$ref")).unwrap_or(branch);
        // Some validators ignore whatever stands beside `$ref`, and some add `null` to the types of what is `nullable`.
        let is_unambiguous = |schema: &Node| schema.member("$ref").is_none() && schema.member("nullable").is_none();
        // Only the top levels of the schema are read, so this costs a fraction of its size.
        if !side.spend(size(Some(node)) / 8) || !is_unambiguous(node) {
            return Self::default();
        }
        let constant = |schema: &'a Node<'a>| match schema.get("enum").map_or(&[][..], Node::items) {
            _ if !is_unambiguous(schema) => None,
            [only] => Some(canonical(only)),
            _ => schema.get("const").map(canonical),
        };
        let view = SchemaView::of(node);
        let types = allowed_types(view.get(Keyword::Type));
        let mut constants: Vec<_> = constant(node).map(|value| (None, value)).into_iter().collect();
        if types == Some(Types::only(JsonType::Object)) {
            let mut required = properties::required(&view);
            let fields = view.get(Keyword::Properties).map_or(&[][..], Node::members).iter().rev();
            let fields = fields.filter(|field| required.remove(&*field.key));
            let fixed = fields.filter_map(|field| Some((Some(&*field.key), constant(&field.value)?)));
            constants.extend(fixed.take(MAX_CONSTANTS));
        }
        Self { types, constants }
    }

    fn excludes(&self, other: &Self) -> bool {
        self.types.zip(other.types).is_some_and(|(a, b)| a.is_disjoint(b))
            || self.constants.iter().any(|(key, value)| other.constants.iter().any(|(k, v)| k == key && v != value))
    }
}
