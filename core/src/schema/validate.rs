//! Checks a keyword's value as the meta-schemas of all dialects do, in one pass.

use rustc_hash::FxHashSet;

use super::{Dialect, Dialects, JsonType, Keyword, ValueKind};
use crate::json::{Node, Value};

/// A longer list is searched for duplicates with a hash set.
const MAX_LINEAR_SEARCH: usize = 24;

/// A keyword's value that the meta-schemas of `dialects` refuse.
pub struct SchemaError<'a> {
    pub keyword: Keyword,
    /// The keyword's value, or a part of it.
    pub node: &'a Node<'a>,
    pub kind: SchemaErrorKind,
    pub dialects: Dialects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaErrorKind {
    /// The value has the wrong JSON type.
    WrongType(ValueKind),
    /// The JSON type is right but the value is not, such as a negative `minLength`.
    WrongValue(ValueKind),
    Empty,
    Repeated,
}

pub fn validate_keyword<'a>(keyword: Keyword, value: &'a Node<'a>, report: &mut dyn FnMut(SchemaError<'a>)) {
    let mut validator = Validator { keyword, report };
    match (keyword, &value.value) {
        (Keyword::Items, Value::Array(_)) => {
            validator.error(value, SchemaErrorKind::WrongType(ValueKind::Schema), Dialect::ONLY_2020);
            validator.check(value, ValueKind::SchemaList, Dialect::UNTIL_2019);
        }
        (Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum, _) => {
            validator.check(value, ValueKind::Number, Dialect::SINCE_6);
            validator.check(value, ValueKind::Flag, Dialect::ONLY_4);
        }
        (Keyword::AdditionalProperties | Keyword::AdditionalItems, Value::Bool(_)) => {}
        (Keyword::Required, Value::Array(names)) if names.is_empty() => {
            validator.error(value, SchemaErrorKind::Empty, Dialect::ONLY_4);
        }
        // Later editions of the draft-06 and draft-07 meta-schemas dropped these two, but validators still ship them.
        (Keyword::Enum, Value::Array(values)) if values.is_empty() => {
            validator.error(value, SchemaErrorKind::Empty, Dialect::UNTIL_7)
        }
        (Keyword::Enum, Value::Array(values)) => validator.check_distinct(values, Dialect::UNTIL_7),
        _ => validator.check(value, keyword.value_kind(), keyword.dialects()),
    }
}

struct Validator<'r, 'a> {
    keyword: Keyword,
    report: &'r mut dyn FnMut(SchemaError<'a>),
}

impl<'a> Validator<'_, 'a> {
    fn error(&mut self, node: &'a Node<'a>, kind: SchemaErrorKind, dialects: Dialects) {
        if !dialects.is_empty() {
            (self.report)(SchemaError { keyword: self.keyword, node, kind, dialects });
        }
    }

    fn check(&mut self, node: &'a Node<'a>, kind: ValueKind, dialects: Dialects) {
        let wrong_value = SchemaErrorKind::WrongValue(kind);
        match (kind, &node.value) {
            (ValueKind::Any, _)
            | (ValueKind::Text, Value::String(_))
            | (ValueKind::Flag, Value::Bool(_))
            | (ValueKind::Number, Value::Number(_))
            | (ValueKind::List, Value::Array(_))
            | (ValueKind::Schema, Value::Object(_)) => {}
            (ValueKind::Schema, Value::Bool(_)) => {
                self.error(node, SchemaErrorKind::WrongType(kind), dialects & Dialect::ONLY_4)
            }
            (ValueKind::Positive | ValueKind::Count, Value::Number(_)) => {
                let number = number(node).unwrap_or_default();
                if if kind == ValueKind::Count { number < 0.0 || number.fract() > 0.0 } else { number <= 0.0 } {
                    self.error(node, wrong_value, dialects);
                }
            }
            (ValueKind::Identifier, Value::String(uri)) => {
                if uri.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty()) {
                    self.error(node, wrong_value, dialects & Dialect::SINCE_2019);
                }
            }
            (ValueKind::AnchorName, Value::String(name)) => {
                for (dialect, first, later) in [(Dialect::V2020, "_", "-._"), (Dialect::V2019, "", "-._:")] {
                    let is_valid = name
                        .starts_with(|letter: char| letter.is_ascii_alphabetic() || first.contains(letter))
                        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || later.contains(letter));
                    if !is_valid {
                        self.error(node, wrong_value, dialects & dialect);
                    }
                }
            }
            (ValueKind::TypeNames, Value::String(_)) => self.check_type_name(node),
            (ValueKind::TypeNames | ValueKind::SchemaList, Value::Array(items)) if items.is_empty() => {
                self.error(node, SchemaErrorKind::Empty, dialects);
            }
            (ValueKind::TypeNames, Value::Array(names)) => {
                names.iter().for_each(|name| self.check_type_name(name));
                self.check_distinct(names, dialects);
            }
            (ValueKind::Names, Value::Array(names)) => {
                names.iter().for_each(|name| self.check(name, ValueKind::Text, dialects));
                self.check_distinct(names, dialects);
            }
            (ValueKind::SchemaList, Value::Array(items)) => {
                items.iter().for_each(|item| self.check(item, ValueKind::Schema, dialects));
            }
            (
                ValueKind::SchemaMap | ValueKind::NamesMap | ValueKind::FlagMap | ValueKind::SchemaOrNamesMap,
                Value::Object(members),
            ) => {
                for member in members {
                    let inner = match kind {
                        ValueKind::FlagMap => ValueKind::Flag,
                        ValueKind::NamesMap => ValueKind::Names,
                        ValueKind::SchemaOrNamesMap if member.value.is_array() => ValueKind::Names,
                        _ => ValueKind::Schema,
                    };
                    self.check(&member.value, inner, dialects);
                }
            }
            _ => self.error(node, SchemaErrorKind::WrongType(kind), dialects),
        }
    }

    fn check_type_name(&mut self, name: &'a Node<'a>) {
        if JsonType::parse(name).is_none() {
            self.error(name, SchemaErrorKind::WrongValue(ValueKind::TypeNames), Dialect::ALL);
        }
    }

    /// Reports the first repeat among the strings, numbers, booleans and nulls.
    fn check_distinct(&mut self, items: &'a [Node<'a>], dialects: Dialects) {
        let mut seen = FxHashSet::default();
        let repeat = items.iter().enumerate().find(|&(index, item)| {
            Scalar::of(item).is_some_and(|scalar| match items.len() {
                ..=MAX_LINEAR_SEARCH => items[..index].iter().any(|earlier| Scalar::of(earlier) == Some(scalar)),
                _ => !seen.insert(scalar),
            })
        });
        if let Some((_, item)) = repeat {
            self.error(item, SchemaErrorKind::Repeated, dialects);
        }
    }
}

/// A value that is not a container, in a form that compares as JSON Schema does: `1` equals `1.0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Number(u64),
    String(&'a str),
}

impl<'a> Scalar<'a> {
    pub fn of(node: &'a Node<'a>) -> Option<Self> {
        match &node.value {
            Value::Null => Some(Self::Null),
            Value::Bool(flag) => Some(Self::Bool(*flag)),
            Value::Number(_) => Some(Self::Number((number(node)? + 0.0).to_bits())),
            Value::String(text) => Some(Self::String(text)),
            Value::Array(_) | Value::Object(_) => None,
        }
    }
}

pub fn number(node: &Node) -> Option<f64> {
    match node.value {
        Value::Number(digits) => digits.parse().ok(),
        _ => None,
    }
}
