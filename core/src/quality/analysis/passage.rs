//! A parameter's description, read once however many tools have it.

use rustc_hash::FxHashSet;

use super::weigh::{weigh, without_translated_word};
use super::{Explanation, Name};
use crate::memo::Memo;
use crate::text::quality::{EFFECT, EXAMPLE, LIMIT, SOURCE, USAGE};
use crate::text::{ClassSet, DetectedLanguage, Sentence, sentences};

/// By the parameter's name, its description and the tool's language.
pub type ParamDocCache<'a> = Memo<(&'a str, &'a str, DetectedLanguage), Passage<'a>>;

pub struct Passage<'a> {
    name: Name,
    sentences: Vec<Sentence<'a>>,
    language: DetectedLanguage,
    /// Its specific words.
    pub said: Vec<u32>,
    /// What it explains, if none of those words is in the tool's name.
    usual: Explanation,
}

impl<'a> Passage<'a> {
    pub fn read(name: &str, text: &'a str, language: DetectedLanguage) -> Self {
        let language = if language.is_english && !text.is_ascii() { DetectedLanguage::of(text) } else { language };
        let (name, sentences) = (Name::of(name), sentences(text, language));
        let passage = Self { name, sentences, language, said: Vec::new(), usual: Explanation::default() };
        let (usual, said) = passage.weigh(None);
        Self { usual, said: said.into_iter().collect(), ..passage }
    }

    pub fn explanation(&self, tool: &Name) -> Explanation {
        if self.said.iter().any(|&id| tool.contains(id)) { self.weigh(Some(tool)).0 } else { self.usual }
    }

    fn weigh(&self, tool: Option<&Name>) -> (Explanation, FxHashSet<u32>) {
        let is_name = |id| self.name.contains(id) || tool.is_some_and(|tool| tool.contains(id));
        let mut said = FxHashSet::default();
        said.reserve(self.sentences.iter().map(|sentence| sentence.terms.len()).sum());
        let mut explanation = Explanation { is_described: true, ..Explanation::default() };
        for sentence in &self.sentences {
            let weight = weigh(sentence, is_name, &mut said);
            explanation.words += sentence.words();
            explanation.information += weight.information;
            explanation.values += weight.values;
            if sentence.classes.has(EXAMPLE) && weight.values == 0.0 {
                explanation.values += (weight.references + weight.information / 4.0).min(1.0);
            }
            if sentence.classes.has(LIMIT | EFFECT) {
                explanation.limits += weight.information;
            }
            let names_a_tool = weight.references > 0.0 && sentence.classes.has(SOURCE | USAGE);
            explanation.has_source |= names_a_tool || (sentence.classes.has(SOURCE) && weight.information >= 2.0);
        }
        explanation.information = without_translated_word(explanation.information, self.language);
        (explanation, said)
    }
}
