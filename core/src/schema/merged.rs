//! A summary of a schema, merged with its `$ref` target and the branches of its `allOf`, `anyOf` and `oneOf`.

use super::{JsonType, Keyword, Resolver, Types};
use crate::json::{Node, Offset, Value};

/// The most subschemas that are merged. It bounds the work on references that branch exponentially.
const MAX_MERGED: usize = 48;
/// The most members that are read of one subschema. It bounds the work on a definition that is used many times.
const MAX_KEYWORDS: usize = 64;

/// If several subschemas have a description, a title or items, the outermost counts.
#[derive(Default)]
pub struct MergedSchema<'a> {
    pub types: Types,
    pub description: Option<&'a Node<'a>>,
    pub title: Option<&'a str>,
    pub has_enum: bool,
    /// Whether only one value is allowed.
    pub is_constant: bool,
    pub has_format: bool,
    pub has_bounds: bool,
    pub has_default: bool,
    pub has_examples: bool,
    /// The value of `additionalProperties`.
    pub additional: Option<&'a Node<'a>>,
    /// The values of every `properties` keyword.
    pub properties: Vec<&'a Node<'a>>,
    /// The values of every `required` keyword.
    pub required: Vec<&'a Node<'a>>,
    /// The schema of an array's items.
    pub items: Option<&'a Node<'a>>,
    /// Whether a reference does not resolve, or `properties` is not an object.
    pub is_broken: bool,
    schema: Option<&'a Node<'a>>,
    /// The subschemas that were merged into `schema`.
    subschemas: Vec<&'a Node<'a>>,
}

impl<'a> MergedSchema<'a> {
    pub fn of(schema: &'a Node<'a>, resolver: &Resolver<'a>) -> Self {
        let mut merged = Self::default();
        let (mut queue, mut next) = (MergeQueue::default(), 0);
        merged.merge(schema, resolver, &mut queue);
        while let Some(&part) = queue.0.get(next) {
            merged.merge(part, resolver, &mut queue);
            next += 1;
        }
        Self { schema: Some(schema), subschemas: queue.0, ..merged }
    }

    /// The schema and the subschemas that were merged into it, outermost first.
    pub fn parts(&self) -> impl Iterator<Item = &'a Node<'a>> {
        self.schema.iter().chain(&self.subschemas).copied()
    }

    /// The value of `keyword` in each part that has it.
    pub fn values_of(&self, keyword: &str) -> impl Iterator<Item = &'a Node<'a>> {
        let members = self.parts().flat_map(|part| part.members().iter().take(MAX_KEYWORDS));
        members.filter(move |member| member.key == keyword).map(|member| &member.value)
    }

    fn merge(&mut self, schema: &'a Node<'a>, resolver: &Resolver<'a>, queue: &mut MergeQueue<'a>) {
        for member in schema.members().iter().take(MAX_KEYWORDS).filter(|member| !member.value.is_null()) {
            let value = &member.value;
            let text = || value.as_str().filter(|text| !text.trim_start().is_empty());
            match Keyword::of(&member.key) {
                Keyword::Type => self.types |= JsonType::named_by(value),
                Keyword::Description => self.description = self.description.or(text().map(|_| value)),
                Keyword::Title => self.title = self.title.or(text()),
                Keyword::Enum if !value.items().is_empty() => self.set_enum(value.items().len()),
                Keyword::Const => self.set_enum(1),
                keyword if Keyword::FORMATS.contains(keyword) => self.has_format |= text().is_some(),
                keyword if Keyword::BOUNDS.contains(keyword) => self.has_bounds |= is_real_bound(value),
                Keyword::Default => self.has_default = true,
                Keyword::Examples | Keyword::Example => {
                    self.has_examples |= !value.is_array() || !value.items().is_empty()
                }
                Keyword::AdditionalProperties => self.additional = self.additional.or(Some(value)),
                Keyword::Properties if value.is_object() => self.properties.push(value),
                Keyword::Properties => self.is_broken = true,
                Keyword::Required if value.is_array() => self.required.push(value),
                Keyword::Items | Keyword::PrefixItems => {
                    self.items = self.items.or(value.items().first()).or(Some(value))
                }
                keyword if Keyword::BRANCHES.contains(keyword) => {
                    value.items().iter().take(MAX_MERGED).for_each(|part| queue.add(part))
                }
                Keyword::Ref => match resolver.resolve(value) {
                    Some(target) => queue.add(target),
                    None => self.is_broken = true,
                },
                _ => {}
            }
        }
    }

    /// Whether `expected` is its only type, apart from `null`.
    pub fn has_only_type(&self, expected: JsonType) -> bool {
        self.types - JsonType::Null == expected
    }

    fn set_enum(&mut self, value_count: usize) {
        self.is_constant = value_count == 1 && !self.has_enum;
        self.has_enum = true;
    }

    /// The offset of its first `properties`. If it repeats on one path, the schema is recursive.
    pub(super) fn identity(&self) -> Option<Offset> {
        self.properties.first().map(|properties| properties.start)
    }
}

#[derive(Default)]
struct MergeQueue<'a>(Vec<&'a Node<'a>>);

impl<'a> MergeQueue<'a> {
    fn add(&mut self, part: &'a Node<'a>) {
        if self.0.len() < MAX_MERGED && self.0.iter().all(|known| known.start != part.start) {
            self.0.push(part);
        }
    }
}

/// Zod gives every integer the bounds ±(2^53 − 1), which tell a reader nothing.
fn is_real_bound(value: &Node) -> bool {
    matches!(value.value, Value::Number(digits) if digits.trim_start_matches('-') != "9007199254740991")
}
