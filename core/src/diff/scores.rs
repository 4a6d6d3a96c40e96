use serde::Serialize;

use crate::catalog::Tool;
use crate::json::Node;
use crate::quality::analysis::{Boilerplate, Description, ParamDocCache, ToolAnalysis};
use crate::quality::score::{Components, average};

/// The average score of two lists, as `lint` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scores {
    pub before: f64,
    pub after: f64,
}

impl Scores {
    pub(crate) fn of(old: &[&Node], new: &[&Node]) -> Self {
        Self { before: average_of(old), after: average_of(new) }
    }
}

fn average_of(tools: &[&Node]) -> f64 {
    let tools: Vec<_> = tools.iter().map(|node| Tool::new(node)).collect();
    let prose: Vec<_> = tools.iter().map(Description::of).collect();
    let notes = Boilerplate::find(&prose);
    let mut passages = ParamDocCache::default();
    average(
        tools
            .iter()
            .zip(&prose)
            .map(|(&tool, prose)| Components::of(&ToolAnalysis::new(tool, prose, &notes, &mut passages)).total()),
    )
}
