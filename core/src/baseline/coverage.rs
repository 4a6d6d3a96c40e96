//! Which kinds of definition a list or a pin records.

use crate::catalog::Catalog;
use crate::item::ItemKind;

/// The kinds of definition that were read. Any other kind is unknown, rather than empty.
/// The instructions are always read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coverage(u8);

impl Coverage {
    pub const INSTRUCTIONS: Self = Self(0);
    pub const TOOLS: Self = Self(1 << ItemKind::Tool as u8);
    pub const ALL: Self = Self(u8::MAX);

    /// The pinned kinds that pass `test`.
    pub fn of_kinds(test: impl Fn(ItemKind) -> bool) -> Self {
        Self(ItemKind::PINNED.into_iter().filter(|&kind| test(kind)).map(|kind| 1 << kind as u8).sum())
    }

    pub fn of(catalog: &Catalog) -> Self {
        Self::of_kinds(|kind| catalog.records(kind))
    }

    pub fn has(self, kind: ItemKind) -> bool {
        self.0 & (1 << kind as u8) != 0
    }

    pub fn has_tools(self) -> bool {
        self.has(ItemKind::Tool)
    }

    pub fn kinds(self) -> impl Iterator<Item = ItemKind> {
        ItemKind::PINNED.into_iter().filter(move |&kind| self.has(kind))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// As `covers` has them in a stored file.
    pub fn names(self) -> Vec<&'static str> {
        ["instructions"].into_iter().chain(self.kinds().map(ItemKind::list_key)).collect()
    }
}
