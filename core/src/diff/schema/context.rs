//! From what a change does to the set of valid values, to what that means for a caller.

use super::view::{SchemaView, is_annotation};
use crate::diff::matching::pair_members;
use crate::diff::reason::Reason;
use crate::schema::Keyword;

/// A caller sends input and receives output, so what is harmless in one breaks the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Input,
    Output,
}

/// What a change does to the values that a schema accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetChange {
    Same,
    Wider,
    Narrower,
    /// Some are gained and some are lost.
    Mixed,
    Unknown,
}

impl SetChange {
    pub fn of(gains: bool, loses: bool) -> Self {
        match (gains, loses) {
            (false, false) => Self::Same,
            (true, false) => Self::Wider,
            (false, true) => Self::Narrower,
            (true, true) => Self::Mixed,
        }
    }
}

/// Which conclusions about a subschema also hold for the whole schema.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Certainty {
    /// None, as under `not` or `if`.
    None,
    /// Only that a change is breaking, as in a `oneOf`, where a wider branch can come to overlap another.
    BreakingOnly,
    Full,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    pub direction: Direction,
    pub certainty: Certainty,
    /// Whether another part of the schema may declare properties of the same object.
    pub is_shared: bool,
}

impl Context {
    pub fn at_most(self, certainty: Certainty) -> Self {
        Self { certainty: self.certainty.min(certainty), ..self }
    }

    /// The context of the keywords of two schemas.
    pub fn within(self, old: &SchemaView, new: &SchemaView) -> Self {
        // If plain keywords replace a combinator, or the reverse, no keyword can be compared by itself.
        let replaces_combinator = |from: &SchemaView, to: &SchemaView| {
            from.combinators().any(|key| to.get(key).is_none())
                && pair_members(&from.keywords, &to.keywords)
                    .iter()
                    .any(|pair| pair.old.is_none() && !is_annotation(pair.key))
        };
        let is_restructured = replaces_combinator(old, new) || replaces_combinator(new, old);
        let sources = old.combinators().count() + usize::from(old.get(Keyword::Properties).is_some());
        let is_shared =
            self.is_shared || sources > 1 || old.get(Keyword::AllOf).is_some_and(|parts| parts.items().len() > 1);
        Self { is_shared, ..if is_restructured { self.at_most(Certainty::None) } else { self } }
    }

    pub fn reason_for(self, effect: SetChange) -> Reason {
        self.qualify(match (effect, self.direction) {
            (SetChange::Unknown, _) => Reason::Undecidable,
            (SetChange::Same, _) => Reason::Equivalent,
            (SetChange::Wider, Direction::Input) => Reason::InputWidened,
            (SetChange::Narrower, Direction::Output) => Reason::OutputNarrowed,
            (_, Direction::Input) => Reason::InputNarrowed,
            (_, Direction::Output) => Reason::OutputWidened,
        })
    }

    /// `reason` if it holds for the whole schema, and otherwise `Undecidable`.
    pub fn qualify(self, reason: Reason) -> Reason {
        let needed =
            if reason.impact() > Reason::Undecidable.impact() { Certainty::BreakingOnly } else { Certainty::Full };
        if self.certainty >= needed { reason } else { Reason::Undecidable }
    }
}
