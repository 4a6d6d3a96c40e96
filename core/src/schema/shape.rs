//! What a schema says about a value, once `$ref` and the combinators are seen through.

use super::Resolver;
use crate::json::{Node, Offset, Value};

/// How many schemas are merged into one shape at most. It stops cycles and references that branch without end.
const MAX_PARTS: usize = 48;
/// Keywords read of one schema. JSON Schema has fewer, and a shared definition is read once per use.
const MAX_KEYWORDS: usize = 64;

/// A set of JSON Schema type names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types(u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    pub const NUMBER: Self = Self(8);
    pub const STRING: Self = Self(16);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);

    /// The types that the value of a `type` keyword names.
    pub fn named_by(node: &Node) -> Self {
        let named = |name: &Node| match name.as_str() {
            Some("null") => Self::NULL,
            Some("boolean") => Self::BOOLEAN,
            Some("integer") => Self::INTEGER,
            Some("number") => Self::NUMBER,
            Some("string") => Self::STRING,
            Some("array") => Self::ARRAY,
            Some("object") => Self::OBJECT,
            _ => Self::NONE,
        };
        node.items().iter().take(MAX_KEYWORDS).map(named).fold(named(node), Self::or)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether this is `other`, perhaps nullable.
    pub fn is(self, other: Self) -> bool {
        self.or(Self::NULL) == other.or(Self::NULL)
    }
}

/// Where several schemas say the same thing, the outermost wins.
#[derive(Default)]
pub struct Shape<'a> {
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
    /// Whether a reference leads nowhere, or `properties` is not an object.
    pub is_broken: bool,
}

impl<'a> Shape<'a> {
    pub fn of(schema: &'a Node<'a>, resolver: &Resolver<'a>) -> Self {
        let mut shape = Self::default();
        let (mut parts, mut next) = (Parts::default(), 0);
        shape.merge(schema, resolver, &mut parts);
        while let Some(&part) = parts.0.get(next) {
            shape.merge(part, resolver, &mut parts);
            next += 1;
        }
        shape
    }

    fn merge(&mut self, schema: &'a Node<'a>, resolver: &Resolver<'a>, parts: &mut Parts<'a>) {
        for member in schema.members().iter().take(MAX_KEYWORDS).filter(|member| !member.value.is_null()) {
            let value = &member.value;
            let text = || value.as_str().filter(|text| !text.trim_start().is_empty());
            match &*member.key {
                "type" => self.types = self.types.or(Types::named_by(value)),
                "description" => self.description = self.description.or(text().map(|_| value)),
                "title" => self.title = self.title.or(text()),
                "enum" if !value.items().is_empty() => self.allow(value.items().len()),
                "const" => self.allow(1),
                "format" | "pattern" | "contentEncoding" | "contentMediaType" => self.has_format |= text().is_some(),
                "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" | "minLength"
                | "maxLength" | "minItems" | "maxItems" => self.has_bounds |= is_real_bound(value),
                "default" => self.has_default = true,
                "examples" | "example" => self.has_examples |= !value.is_array() || !value.items().is_empty(),
                "additionalProperties" => self.additional = self.additional.or(Some(value)),
                "properties" if value.is_object() => self.properties.push(value),
                "properties" => self.is_broken = true,
                "required" if value.is_array() => self.required.push(value),
                "items" | "prefixItems" => self.items = self.items.or(value.items().first()).or(Some(value)),
                "allOf" | "anyOf" | "oneOf" => value.items().iter().take(MAX_PARTS).for_each(|part| parts.add(part)),
                "$ref" => match value.as_str().and_then(|reference| resolver.resolve(reference)) {
                    Some(target) => parts.add(target),
                    None => self.is_broken = true,
                },
                _ => {}
            }
        }
    }

    fn allow(&mut self, values: usize) {
        self.is_constant = values == 1 && !self.has_enum;
        self.has_enum = true;
    }

    /// Identifies the members' definitions, to tell when a recursive schema comes round again.
    pub(super) fn identity(&self) -> Option<Offset> {
        self.properties.first().map(|properties| properties.start)
    }
}

#[derive(Default)]
struct Parts<'a>(Vec<&'a Node<'a>>);

impl<'a> Parts<'a> {
    fn add(&mut self, part: &'a Node<'a>) {
        if self.0.len() < MAX_PARTS && self.0.iter().all(|known| known.start != part.start) {
            self.0.push(part);
        }
    }
}

/// Zod gives every integer the bounds ±(2^53 − 1), which tell a reader nothing.
fn is_real_bound(value: &Node) -> bool {
    matches!(value.value, Value::Number(digits) if digits.trim_start_matches('-') != "9007199254740991")
}
