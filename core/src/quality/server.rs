use super::similar::SimilarPairs;
use crate::catalog::Catalog;
use crate::quality::analysis::{Boilerplate, Description};

/// What the rules about a whole list look at.
pub struct ServerAnalysis<'a> {
    pub catalog: &'a Catalog<'a>,
    /// One for each tool.
    pub descriptions: &'a [Description<'a>],
    pub boilerplate: &'a Boilerplate,
    pub similar: SimilarPairs,
}

impl<'a> ServerAnalysis<'a> {
    pub fn new(catalog: &'a Catalog<'a>, descriptions: &'a [Description<'a>], boilerplate: &'a Boilerplate) -> Self {
        Self { catalog, descriptions, boilerplate, similar: SimilarPairs::find(descriptions, boilerplate) }
    }
}
