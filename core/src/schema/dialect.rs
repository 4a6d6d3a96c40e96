//! The versions of JSON Schema.

use crate::json::Node;

/// A set of dialects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialects(u8);

impl Dialects {
    pub const NONE: Self = Self(0);
    pub const DRAFT_4: Self = Self(1);
    pub const DRAFT_6: Self = Self(2);
    pub const DRAFT_7: Self = Self(4);
    pub const V2019: Self = Self(8);
    pub const V2020: Self = Self(16);

    pub const ALL: Self = Self(31);
    pub const SINCE_6: Self = Self::ALL.without(Self::DRAFT_4);
    pub const SINCE_7: Self = Self::SINCE_6.without(Self::DRAFT_6);
    pub const SINCE_2019: Self = Self::SINCE_7.without(Self::DRAFT_7);
    pub const UNTIL_7: Self = Self::ALL.without(Self::SINCE_2019);
    pub const UNTIL_2019: Self = Self::ALL.without(Self::V2020);

    const KNOWN: [(Self, &str, &str); 5] = [
        (Self::V2020, "2020-12", "draft/2020-12/schema"),
        (Self::V2019, "2019-09", "draft/2019-09/schema"),
        (Self::DRAFT_7, "draft-07", "draft-07/schema"),
        (Self::DRAFT_6, "draft-06", "draft-06/schema"),
        (Self::DRAFT_4, "draft-04", "draft-04/schema"),
    ];

    /// What a schema declares: 2020-12 if it is silent, as MCP has it, and none if the name is unknown.
    pub fn declared_by(schema: &Node) -> Self {
        let Some(uri) = schema.get("$schema").and_then(Node::as_str) else { return Self::V2020 };
        let path = uri.trim_end_matches('#').split_once("://json-schema.org/").map(|(_, path)| path);
        Self::KNOWN.iter().find(|known| Some(known.2) == path).map_or(Self::NONE, |known| known.0)
    }

    /// The name of the newest in the set.
    pub fn name(self) -> &'static str {
        Self::KNOWN.iter().find(|known| self.meets(known.0)).map_or("", |known| known.1)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.and(other) != Self::NONE
    }
}
