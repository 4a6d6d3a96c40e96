//! A schema as a list of keywords, which may be gathered from several objects or be a part of one.

use crate::diff::edit::Slot;
use crate::diff::prose::is_prose_key;
use crate::json::{Member, Node};
use crate::schema::Types;

/// The keywords that apply another schema to the same value.
const COMBINATORS: [&str; 7] = ["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas", "dependencies"];

pub const EACH_TYPE: [Types; 7] =
    [Types::NULL, Types::BOOLEAN, Types::INTEGER, Types::NUMBER, Types::STRING, Types::ARRAY, Types::OBJECT];

#[derive(Clone)]
pub struct SchemaView<'a> {
    pub node: &'a Node<'a>,
    /// Of duplicates, the last counts.
    pub keywords: Vec<&'a Member<'a>>,
}

impl<'a> SchemaView<'a> {
    pub fn of(node: &'a Node<'a>) -> Self {
        Self { node, keywords: node.members().iter().collect() }
    }

    pub fn get(&self, key: &str) -> Slot<'a> {
        self.keywords.iter().rfind(|member| member.key == key).map(|member| &member.value)
    }

    pub fn only(&self, keep: &dyn Fn(&str) -> bool) -> Self {
        Self { node: self.node, keywords: self.keywords.iter().copied().filter(|member| keep(&member.key)).collect() }
    }

    pub fn combinators(&self) -> impl Iterator<Item = &'static str> {
        COMBINATORS.into_iter().filter(|key| self.get(key).is_some())
    }

    /// Whether `key` is the only keyword that affects validation.
    pub fn constrains_only_by(&self, key: &str) -> bool {
        let mut constraints = self.keywords.iter().filter(|member| !is_annotation(&member.key));
        constraints.next().is_some_and(|member| member.key == key) && constraints.next().is_none()
    }
}

/// Whether a keyword does not affect validation.
pub fn is_annotation(key: &str) -> bool {
    is_prose_key(key)
        || matches!(key, "default" | "deprecated" | "readOnly" | "writeOnly" | "$schema" | "$defs" | "definitions")
}

pub fn allows_anything(schema: Slot) -> bool {
    schema.is_none_or(|schema| schema.as_bool().unwrap_or(schema.is_object() && schema.members().is_empty()))
}

/// The types that a `type` keyword allows, with integers among numbers. `None` if it is malformed.
pub fn allowed_types(keyword: Slot) -> Option<Types> {
    let Some(keyword) = keyword else { return EACH_TYPE.into_iter().reduce(Types::or) };
    let names = if keyword.is_array() { keyword.items() } else { std::slice::from_ref(keyword) };
    let named = |name: &Node| match name.as_str().map(|_| Types::named_by(name))? {
        Types::NONE => None,
        Types::NUMBER => Some(Types::NUMBER.or(Types::INTEGER)),
        types => Some(types),
    };
    names.iter().try_fold(Types::NONE, |all, name| Some(all.or(named(name)?))).filter(|all| *all != Types::NONE)
}

pub fn includes(types: Types, others: Types) -> bool {
    types.or(others) == types
}
