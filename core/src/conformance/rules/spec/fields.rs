//! The types that the protocol's own schema gives to fields.

use crate::conformance::prelude::*;
use crate::schema::number;

pub struct Field(pub &'static str, pub Kind, pub Revisions);

pub enum Kind {
    Typed(&'static str),
    Count,
    OneOf(&'static [&'static str]),
    Object(&'static [Field]),
    ArrayOf(&'static Kind),
}

pub const STRING: Kind = Kind::Typed("string");
pub const BOOLEAN: Kind = Kind::Typed("boolean");
pub const OBJECT: Kind = Kind::Object(&[]);

/// Reports each of `fields` that `object` has with a wrong value, `null` included.
pub fn check_fields(object: &Node, fields: &[Field], out: &mut Checker) {
    for Field(key, kind, revisions) in fields {
        if let Some(member) = object.member(key) {
            check_value(key, &member.value, kind, *revisions, out);
        }
    }
}

fn check_value(key: &'static str, value: &Node, kind: &Kind, revisions: Revisions, out: &mut Checker) {
    match kind {
        Kind::Typed(name) if value.type_name() == *name => {}
        Kind::Count if number(value).is_some_and(|number| number >= 0.0 && number.fract() == 0.0) => {}
        Kind::OneOf(words) if value.as_str().is_some_and(|word| words.contains(&word)) => {}
        Kind::Object(fields) if value.is_object() => check_fields(value, fields, out),
        Kind::ArrayOf(kind) if value.is_array() => {
            value.items().iter().for_each(|item| check_value(key, item, kind, revisions, out));
        }
        _ => out.at(value.start).violates(revisions, &|lang| {
            let (expected, found) = (kind.describe(lang), shown(value));
            message!(
                lang,
                "In `{key}`, expected {expected}, found {found}.",
                "`{key}` には {expected} が必要ですが、{found} があります。",
                key,
                expected,
                found
            )
        }),
    }
}

impl Kind {
    fn describe(&self, lang: Lang) -> Message {
        match self {
            Self::Typed(name) => (*name).into(),
            Self::Count => message!(lang, "an integer of 0 or more", "0 以上の整数"),
            Self::OneOf(words) => Message::join(words.iter().map(|word| Message::trusted(&format!("`{word}`"))), " | "),
            Self::Object(_) => "object".into(),
            Self::ArrayOf(_) => "array".into(),
        }
    }
}
