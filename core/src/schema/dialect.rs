//! The versions of JSON Schema.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_complement};

use crate::json::Node;

/// Oldest first.
#[derive(Debug, EnumSetType)]
pub enum Dialect {
    Draft4,
    Draft6,
    Draft7,
    V2019,
    V2020,
}

pub type Dialects = EnumSet<Dialect>;

impl Dialect {
    pub const NONE: Dialects = Dialects::empty();
    pub const ALL: Dialects = Dialects::all();
    pub const SINCE_6: Dialects = enum_set_complement!(Dialect::Draft4);
    pub const SINCE_7: Dialects = enum_set!(Dialect::Draft7 | Dialect::V2019 | Dialect::V2020);
    pub const SINCE_2019: Dialects = enum_set!(Dialect::V2019 | Dialect::V2020);
    pub const UNTIL_7: Dialects = enum_set_complement!(Dialect::SINCE_2019);
    pub const UNTIL_2019: Dialects = enum_set_complement!(Dialect::V2020);
    pub const ONLY_4: Dialects = enum_set!(Dialect::Draft4);
    pub const ONLY_2019: Dialects = enum_set!(Dialect::V2019);
    pub const ONLY_2020: Dialects = enum_set!(Dialect::V2020);

    /// The dialect that `$schema` names, or `None` if it is unknown. MCP's default is 2020-12.
    pub fn declared_by(schema: &Node) -> Option<Self> {
        let Some(uri) = schema.get("$schema").and_then(Node::as_str) else { return Some(Self::V2020) };
        match uri.trim_end_matches('#').split_once("://json-schema.org/")?.1 {
            "draft-04/schema" => Some(Self::Draft4),
            "draft-06/schema" => Some(Self::Draft6),
            "draft-07/schema" => Some(Self::Draft7),
            "draft/2019-09/schema" => Some(Self::V2019),
            "draft/2020-12/schema" => Some(Self::V2020),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Draft4 => "draft-04",
            Self::Draft6 => "draft-06",
            Self::Draft7 => "draft-07",
            Self::V2019 => "2019-09",
            Self::V2020 => "2020-12",
        }
    }
}
