use super::similar::SimilarPairs;
use crate::catalog::Catalog;
use crate::quality::analysis::{Prose, SharedNotes};

/// What the rules about a whole list look at.
pub struct Server<'a> {
    pub catalog: &'a Catalog<'a>,
    /// One for each tool.
    pub prose: &'a [Prose<'a>],
    pub notes: &'a SharedNotes,
    pub similar: SimilarPairs,
}

impl<'a> Server<'a> {
    pub fn new(catalog: &'a Catalog<'a>, prose: &'a [Prose<'a>], notes: &'a SharedNotes) -> Self {
        Self { catalog, prose, notes, similar: SimilarPairs::find(prose, notes) }
    }
}
