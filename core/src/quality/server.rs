use super::similar::SimilarPairs;
use crate::catalog::Catalog;
use crate::quality::analysis::{Boilerplate, Description};

/// What the rules about a whole list look at.
pub struct Server<'a> {
    pub catalog: &'a Catalog<'a>,
    /// One for each tool.
    pub prose: &'a [Description<'a>],
    pub notes: &'a Boilerplate,
    pub similar: SimilarPairs,
}

impl<'a> Server<'a> {
    pub fn new(catalog: &'a Catalog<'a>, prose: &'a [Description<'a>], notes: &'a Boilerplate) -> Self {
        Self { catalog, prose, notes, similar: SimilarPairs::find(prose, notes) }
    }
}
