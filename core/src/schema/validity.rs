//! Checks a keyword's value as the meta-schemas of all dialects do, in one pass.

use rustc_hash::FxHashSet;

use super::{Dialects, Form, Keyword, Types};
use crate::json::{Node, Value};

/// A longer list is searched for repeats through a set.
const COMPARED_PAIRWISE: usize = 24;

/// A value that some dialects refuse.
pub struct Flaw<'a> {
    pub keyword: Keyword,
    /// The keyword's value, or a part of it.
    pub node: &'a Node<'a>,
    pub fault: Fault,
    pub dialects: Dialects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Of another JSON type than the form asks for.
    WrongType(Form),
    /// Of the right JSON type, yet not of the form.
    WrongValue(Form),
    Empty,
    Repeated,
}

pub fn flaws<'a>(keyword: Keyword, value: &'a Node<'a>, report: &mut dyn FnMut(Flaw<'a>)) {
    let mut checker = Checker { keyword, report };
    match (keyword, &value.value) {
        (Keyword::Items, Value::Array(_)) => {
            checker.flag(value, Fault::WrongType(Form::Schema), Dialects::V2020);
            checker.check(value, Form::SchemaList, Dialects::UNTIL_2019);
        }
        (Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum, _) => {
            checker.check(value, Form::Number, Dialects::SINCE_6);
            checker.check(value, Form::Flag, Dialects::DRAFT_4);
        }
        (Keyword::AdditionalProperties | Keyword::AdditionalItems, Value::Bool(_)) => {}
        (Keyword::Required, Value::Array(names)) if names.is_empty() => {
            checker.flag(value, Fault::Empty, Dialects::DRAFT_4);
        }
        // Later editions of the draft-06 and draft-07 meta-schemas dropped these two, but validators still ship them.
        (Keyword::Enum, Value::Array(values)) if values.is_empty() => {
            checker.flag(value, Fault::Empty, Dialects::UNTIL_7)
        }
        (Keyword::Enum, Value::Array(values)) => checker.distinct(values, Dialects::UNTIL_7),
        _ => checker.check(value, keyword.form(), keyword.dialects()),
    }
}

struct Checker<'r, 'a> {
    keyword: Keyword,
    report: &'r mut dyn FnMut(Flaw<'a>),
}

impl<'a> Checker<'_, 'a> {
    fn flag(&mut self, node: &'a Node<'a>, fault: Fault, dialects: Dialects) {
        if dialects != Dialects::NONE {
            (self.report)(Flaw { keyword: self.keyword, node, fault, dialects });
        }
    }

    fn check(&mut self, node: &'a Node<'a>, form: Form, dialects: Dialects) {
        let wrong_value = Fault::WrongValue(form);
        match (form, &node.value) {
            (Form::Any, _)
            | (Form::Text, Value::String(_))
            | (Form::Flag, Value::Bool(_))
            | (Form::Number, Value::Number(_))
            | (Form::List, Value::Array(_))
            | (Form::Schema, Value::Object(_)) => {}
            (Form::Schema, Value::Bool(_)) => self.flag(node, Fault::WrongType(form), dialects.and(Dialects::DRAFT_4)),
            (Form::Positive | Form::Count, Value::Number(_)) => {
                let number = number(node).unwrap_or_default();
                if if form == Form::Count { number < 0.0 || number.fract() > 0.0 } else { number <= 0.0 } {
                    self.flag(node, wrong_value, dialects);
                }
            }
            (Form::Identifier, Value::String(uri)) => {
                if uri.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty()) {
                    self.flag(node, wrong_value, dialects.and(Dialects::SINCE_2019));
                }
            }
            (Form::AnchorName, Value::String(name)) => {
                for (dialect, first, later) in [(Dialects::V2020, "_", "-._"), (Dialects::V2019, "", "-._:")] {
                    let is_valid = name
                        .starts_with(|letter: char| letter.is_ascii_alphabetic() || first.contains(letter))
                        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || later.contains(letter));
                    if !is_valid {
                        self.flag(node, wrong_value, dialects.and(dialect));
                    }
                }
            }
            (Form::TypeNames, Value::String(_)) => self.type_name(node),
            (Form::TypeNames | Form::SchemaList, Value::Array(items)) if items.is_empty() => {
                self.flag(node, Fault::Empty, dialects);
            }
            (Form::TypeNames, Value::Array(names)) => {
                names.iter().for_each(|name| self.type_name(name));
                self.distinct(names, dialects);
            }
            (Form::Names, Value::Array(names)) => {
                names.iter().for_each(|name| self.check(name, Form::Text, dialects));
                self.distinct(names, dialects);
            }
            (Form::SchemaList, Value::Array(items)) => {
                items.iter().for_each(|item| self.check(item, Form::Schema, dialects));
            }
            (Form::SchemaMap | Form::NamesMap | Form::FlagMap | Form::SchemaOrNamesMap, Value::Object(members)) => {
                for member in members {
                    let inner = match form {
                        Form::FlagMap => Form::Flag,
                        Form::NamesMap => Form::Names,
                        Form::SchemaOrNamesMap if member.value.is_array() => Form::Names,
                        _ => Form::Schema,
                    };
                    self.check(&member.value, inner, dialects);
                }
            }
            _ => self.flag(node, Fault::WrongType(form), dialects),
        }
    }

    fn type_name(&mut self, name: &'a Node<'a>) {
        if name.is_array() || Types::named_by(name) == Types::NONE {
            self.flag(name, Fault::WrongValue(Form::TypeNames), Dialects::ALL);
        }
    }

    /// Reports the first repeat among the strings, numbers, booleans and nulls.
    fn distinct(&mut self, items: &'a [Node<'a>], dialects: Dialects) {
        let mut seen = FxHashSet::default();
        let repeat = items.iter().enumerate().find(|&(index, item)| {
            Scalar::of(item).is_some_and(|scalar| match items.len() {
                ..=COMPARED_PAIRWISE => items[..index].iter().any(|earlier| Scalar::of(earlier) == Some(scalar)),
                _ => !seen.insert(scalar),
            })
        });
        if let Some((_, item)) = repeat {
            self.flag(item, Fault::Repeated, dialects);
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

impl Types {
    /// Whether `value` is of one of these types.
    pub fn admit(self, value: &Node) -> bool {
        self.meets(match value.value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(_) if number(value).is_some_and(|number| number.fract() == 0.0) => {
                Self::INTEGER.or(Self::NUMBER)
            }
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        })
    }
}
