//! The values of the `type` keyword.

use enumset::{EnumSet, EnumSetType};

use super::number;
use crate::json::{Node, Value};

/// Bounds the work on a shared definition, which is read once for each use. A valid list has at most seven names.
const MAX_NAMES: usize = 64;

#[derive(Debug, EnumSetType)]
pub enum JsonType {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

pub type Types = EnumSet<JsonType>;

impl JsonType {
    /// `None` unless `name` is a string that names a type.
    pub fn parse(name: &Node) -> Option<Self> {
        match name.as_str()? {
            "null" => Some(Self::Null),
            "boolean" => Some(Self::Boolean),
            "integer" => Some(Self::Integer),
            "number" => Some(Self::Number),
            "string" => Some(Self::String),
            "array" => Some(Self::Array),
            "object" => Some(Self::Object),
            _ => None,
        }
    }

    /// The types that the value of a `type` keyword names. Unknown names are skipped.
    pub fn named_by(value: &Node) -> Types {
        value.items().iter().take(MAX_NAMES).chain([value]).filter_map(Self::parse).collect()
    }
}

/// Whether `value` is of one of `types`. A whole number is both an integer and a number.
pub fn types_allow(types: Types, value: &Node) -> bool {
    let is_whole = || number(value).is_some_and(|number| number.fract() == 0.0);
    match value.value {
        Value::Null => types.contains(JsonType::Null),
        Value::Bool(_) => types.contains(JsonType::Boolean),
        Value::Number(_) => types.contains(JsonType::Number) || (types.contains(JsonType::Integer) && is_whole()),
        Value::String(_) => types.contains(JsonType::String),
        Value::Array(_) => types.contains(JsonType::Array),
        Value::Object(_) => types.contains(JsonType::Object),
    }
}
