//! What each definition says, measured once for the score and the quality rules alike.

mod evidence;
mod name;
mod notes;
mod parameter;
mod passage;
mod weigh;

pub use evidence::Evidence;
pub use name::Name;
pub use notes::Boilerplate;
pub use parameter::Explanation;
pub use passage::ParamDocCache;

use crate::catalog::Tool;
use crate::schema::{Parameter, Parameters};
use crate::text::{DetectedLanguage, Sentence, sentences, tokens};

/// How much of a description is weighed. No client passes more on to a model.
const WEIGHED_BYTES: usize = 32 * 1024;

/// The part of a reading that is compared across tools, and so is kept for all of them at once.
pub struct Description<'a> {
    pub name: Name,
    pub language: DetectedLanguage,
    pub sentences: Vec<Sentence<'a>>,
    /// The length of the description, in words or their equivalent.
    pub words: u32,
}

impl<'a> Description<'a> {
    pub fn of(tool: &Tool<'a>) -> Self {
        let weighed = prefix(tool.description, WEIGHED_BYTES);
        let language = DetectedLanguage::of(weighed);
        let sentences = sentences(weighed, language);
        let words = sentences.iter().map(Sentence::words).sum::<f32>().round() as u32;
        let further_words = tokens(&tool.description[weighed.len()..]).count() as u32;
        Self { name: Name::of(tool.name), language, sentences, words: words + further_words }
    }
}

/// Everything known about one tool.
pub struct ToolAnalysis<'a> {
    pub tool: Tool<'a>,
    pub prose: &'a Description<'a>,
    /// `None` if there is no input schema.
    pub parameters: Option<Parameters<'a>>,
    /// One for each of `parameters.all`.
    pub explanations: Vec<Explanation>,
    pub evidence: Evidence,
}

impl<'a> ToolAnalysis<'a> {
    pub fn new(
        tool: Tool<'a>,
        prose: &'a Description<'a>,
        notes: &Boilerplate,
        passages: &mut ParamDocCache<'a>,
    ) -> Self {
        let parameters = tool.input_schema().map(Parameters::of);
        let (evidence, explanations) = evidence::gather(&tool, prose, parameters.as_ref(), notes, passages);
        Self { tool, prose, parameters, explanations, evidence }
    }

    pub fn has_description(&self) -> bool {
        !self.tool.description.trim().is_empty()
    }

    /// Whether a missing cue means that something was left unsaid.
    pub fn can_read_cues(&self) -> bool {
        self.has_description() && !self.evidence.is_unlisted_language
    }

    /// Each parameter, with how well it is explained.
    pub fn explained(&self) -> impl Iterator<Item = (&Parameter<'a>, &Explanation)> {
        self.parameters.iter().flat_map(|parameters| &parameters.all).zip(&self.explanations)
    }
}

/// At most the first `bytes` of `text`, cut between characters.
fn prefix(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
