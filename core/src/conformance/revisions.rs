use crate::lang::{Lang, tr};

const NAMES: [&str; 5] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];

/// A run of revisions of the MCP specification, both ends included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revisions(usize, usize);

impl Revisions {
    pub const ALL: Self = Self::since(0);
    pub const SINCE_2025_03: Self = Self::since(1);
    pub const SINCE_2025_06: Self = Self::since(2);
    pub const SINCE_2025_11: Self = Self::since(3);
    pub const SINCE_2026_07: Self = Self::since(4);

    const fn since(first: usize) -> Self {
        Self(first, NAMES.len() - 1)
    }

    pub const fn until_2025_11(self) -> Self {
        Self(self.0, Self::SINCE_2025_11.0)
    }

    pub(super) fn names(self) -> &'static [&'static str] {
        &NAMES[self.0..=self.1]
    }

    /// Nothing if it is all of them.
    pub(super) fn sentence(self, lang: Lang) -> Option<String> {
        let (first, last) = (NAMES[self.0], NAMES[self.1]);
        match self {
            Self::ALL => None,
            _ if first == last => Some(tr!(lang, "This concerns MCP {first}.", "MCP {first} が対象です。")),
            _ => Some(tr!(lang, "This concerns MCP {first} to {last}.", "MCP {first} から {last} が対象です。")),
        }
    }
}
