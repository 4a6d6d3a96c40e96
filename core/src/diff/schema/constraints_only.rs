//! Whether two definitions of a tool differ in nothing but which values are valid.

use rustc_hash::FxHashSet;

use super::constraint::added_items;
use super::view::allowed_types;
use crate::diff::edit::Slot;
use crate::diff::matching::Pair;
use crate::diff::prose::{has_same_lines, is_sentence};
use crate::json::{Node, Value};
use crate::schema::Keyword;

/// True if `new` has the same text, names, defaults and hints as `old`, and no value in an `enum` that `old` lacks.
pub fn differ_only_in_constraints<'a>(old: &'a Node<'a>, new: &'a Node<'a>) -> bool {
    let tools = Pair { key: "", old: Some(old), new: Some(new), is_shadowed: false };
    are_objects(tools)
        && all_members(tools, &|pair| match pair.key {
            "inputSchema" | "outputSchema" => are_objects(pair) && schemas(pair),
            "description" | "title" => is_same_text(pair),
            _ => false,
        })
}

/// A schema that is absent, `true` or `false` has no keywords.
fn schemas(pair: Pair) -> bool {
    pair.all(|schema| schema.is_object() || schema.as_bool().is_some())
        && all_members(pair, &|member| keyword(member, pair.old))
}

fn keyword(pair: Pair, old_schema: Slot) -> bool {
    use Keyword::*;
    match Keyword::of(pair.key) {
        Description | Title => is_same_text(pair),
        // A parameter that is gone counts too: a model would go on sending it, and the server might ignore it.
        Properties | Defs | Definitions => {
            pair.all(Node::is_object)
                && all_members(pair, &|named| named.old.is_some() && named.new.is_some() && schemas(named))
        }
        Items | AdditionalItems | UnevaluatedItems | Contains | Not => schemas(pair),
        AdditionalProperties | UnevaluatedProperties | PropertyNames => schemas(pair),
        AllOf | AnyOf | OneOf | PrefixItems => {
            let [old, new] = [pair.old, pair.new].map(|list| list.map_or(&[][..], Node::items));
            let branch = |index| schemas(Pair { old: old.get(index), new: new.get(index), ..pair });
            pair.all(Node::is_array) && (0..old.len().max(new.len())).all(branch)
        }
        Enum | Const => added_items(pair).is_empty(),
        Required => {
            let declared = old_schema.and_then(|schema| schema.get("properties")).map_or(&[][..], Node::members);
            let mut names = FxHashSet::default();
            names.extend(declared.iter().map(|member| &*member.key));
            added_items(pair).iter().all(|name| name.as_str().is_some_and(|name| names.contains(name)))
        }
        Type => allowed_types(pair.new).is_some(),
        Pattern | Format | Schema => pair.all(|value| value.as_str().is_some_and(|text| !is_sentence(text))),
        MinProperties | MaxProperties | MinContains | MaxContains | UniqueItems | Nullable => pair.all(is_scalar),
        other => Keyword::BOUNDS.contains(other) && pair.all(is_scalar),
    }
}

/// Whether each member passes `test` or is unchanged. The test comes first, since comparing at every level of a deep
/// schema would take quadratic time.
fn all_members<'a>(objects: Pair<'a>, test: &dyn Fn(Pair<'a>) -> bool) -> bool {
    objects.members().into_iter().all(|pair| (!pair.is_shadowed && test(pair)) || !pair.differs())
}

fn are_objects(pair: Pair) -> bool {
    [pair.old, pair.new].iter().all(|slot| slot.is_some_and(Node::is_object))
}

fn is_same_text(pair: Pair) -> bool {
    pair.old.and_then(Node::as_str).zip(pair.new.and_then(Node::as_str)).is_some_and(|(a, b)| has_same_lines(a, b))
}

fn is_scalar(node: &Node) -> bool {
    matches!(node.value, Value::Number(_) | Value::Bool(_))
}
