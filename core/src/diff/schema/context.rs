//! From what a change does to the set of valid values, to what that means for a caller.

use super::view::{View, is_inert};
use crate::diff::pairs::by_key;
use crate::diff::reason::{self, Reason};

/// A caller sends input and receives output, so what is harmless in one breaks the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Input,
    Output,
}

/// What a change does to the values that a schema accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Same,
    Wider,
    Narrower,
    /// Some are gained and some are lost.
    Shifted,
    Unsure,
}

impl Effect {
    pub fn of(gains: bool, loses: bool) -> Self {
        match (gains, loses) {
            (false, false) => Self::Same,
            (true, false) => Self::Wider,
            (false, true) => Self::Narrower,
            (true, true) => Self::Shifted,
        }
    }
}

/// How far an effect on one part carries over to the whole schema.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Certainty {
    /// As under `not` or `if`.
    None,
    /// As in a `oneOf`, where a wider branch can come to overlap another.
    HarmOnly,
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
    pub fn within(self, old: &View, new: &View) -> Self {
        // What a combinator said may now be said by plain keywords, or the reverse: no keyword can be judged alone.
        let trades = |from: &View, to: &View| {
            from.combinators().any(|key| to.get(key).is_none())
                && by_key(&from.keywords, &to.keywords).iter().any(|pair| pair.old.is_none() && !is_inert(pair.key))
        };
        let is_restructured = trades(old, new) || trades(new, old);
        let sources = old.combinators().count() + usize::from(old.get("properties").is_some());
        let is_shared = self.is_shared || sources > 1 || old.get("allOf").is_some_and(|parts| parts.items().len() > 1);
        Self { is_shared, ..if is_restructured { self.at_most(Certainty::None) } else { self } }
    }

    pub fn judge(self, effect: Effect) -> &'static Reason {
        self.qualify(match (effect, self.direction) {
            (Effect::Unsure, _) => &reason::UNSETTLED,
            (Effect::Same, _) => &reason::EQUIVALENT,
            (Effect::Wider, Direction::Input) => &reason::INPUT_WIDER,
            (Effect::Narrower, Direction::Output) => &reason::OUTPUT_NARROWER,
            (_, Direction::Input) => &reason::INPUT_NARROWER,
            (_, Direction::Output) => &reason::OUTPUT_WIDER,
        })
    }

    /// Withdraws a verdict on one part, unless it holds for the whole.
    pub fn qualify(self, reason: &'static Reason) -> &'static Reason {
        let needed = if reason.impact > reason::UNSETTLED.impact { Certainty::HarmOnly } else { Certainty::Full };
        if self.certainty >= needed { reason } else { &reason::UNSETTLED }
    }
}
