//! A schema as a list of keywords, which may be gathered from several objects or be a part of one.

use crate::diff::edit::Slot;
use crate::json::{Member, Node};
use crate::schema::{JsonType, Keyword, Types};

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

    pub fn get(&self, keyword: Keyword) -> Slot<'a> {
        self.keywords.iter().rfind(|member| member.key == keyword.name()).map(|member| &member.value)
    }

    pub fn only(&self, keep: &dyn Fn(&str) -> bool) -> Self {
        Self { node: self.node, keywords: self.keywords.iter().copied().filter(|member| keep(&member.key)).collect() }
    }

    pub fn combinators(&self) -> impl Iterator<Item = Keyword> {
        Keyword::COMBINATORS.iter().filter(|&keyword| self.get(keyword).is_some())
    }

    /// Whether `keyword` is the only keyword that affects validation.
    pub fn constrains_only_by(&self, keyword: Keyword) -> bool {
        let mut constraints = self.keywords.iter().filter(|member| !is_annotation(&member.key));
        constraints.next().is_some_and(|member| member.key == keyword.name()) && constraints.next().is_none()
    }
}

/// Whether a keyword does not affect validation.
pub fn is_annotation(key: &str) -> bool {
    Keyword::NON_VALIDATING.contains(Keyword::of(key))
}

pub fn allows_anything(schema: Slot) -> bool {
    schema.is_none_or(|schema| schema.as_bool().unwrap_or(schema.is_object() && schema.members().is_empty()))
}

/// The types that a `type` keyword allows, with integers among numbers. `None` if it is malformed.
pub fn allowed_types(keyword: Slot) -> Option<Types> {
    let Some(keyword) = keyword else { return Some(Types::all()) };
    let names = if keyword.is_array() { keyword.items() } else { std::slice::from_ref(keyword) };
    let named = |name| match JsonType::parse(name)? {
        JsonType::Number => Some(JsonType::Number | JsonType::Integer),
        other => Some(Types::only(other)),
    };
    names.iter().try_fold(Types::empty(), |all, name| Some(all | named(name)?)).filter(|all| !all.is_empty())
}
