//! What is said about each parameter in its own schema.

use rustc_hash::{FxHashMap, FxHashSet};

use super::weigh::{weigh, without_translated_word};
use super::{Name, Prose, prefix};
use crate::json::Offset;
use crate::memo::Memo;
use crate::schema::Parameter;
use crate::text::quality::{EFFECT, EXAMPLE, LIMIT, SOURCE, USAGE};
use crate::text::{Dialect, Sentence, name_id, sentences};

/// More than this adds nothing to the score, so it is not read.
const WEIGHED_BYTES: usize = 600;

/// How well a parameter is explained, in its schema or in the tool's description.
#[derive(Clone, Copy, Default)]
pub struct Explanation {
    pub is_described: bool,
    /// Whether the tool's description names it.
    pub is_mentioned: bool,
    pub words: f32,
    pub information: f32,
    /// Sample values and numbers.
    pub values: f32,
    /// Information about limits and effects.
    pub limits: f32,
    /// Whether it says where to get the value.
    pub has_source: bool,
}

impl Explanation {
    pub fn is_terse(&self) -> bool {
        self.words < 4.0
    }
}

/// The name and sentences of each parameter met so far, by its name, its description and the tool's dialect.
pub type Passages<'a> = Memo<(&'a str, &'a str, Dialect), (Name, Vec<Sentence<'a>>, Dialect)>;

pub struct Explainer<'a, 'p> {
    prose: &'a Prose<'a>,
    passages: &'p mut Passages<'a>,
    /// By the description's offset: a definition that is used many times is read once.
    known: FxHashMap<Offset, Explanation>,
    said: FxHashSet<u32>,
    /// The specific words of everything read so far.
    pub topic: FxHashSet<u32>,
}

impl<'a, 'p> Explainer<'a, 'p> {
    pub fn new(prose: &'a Prose<'a>, passages: &'p mut Passages<'a>) -> Self {
        Self { prose, passages, known: FxHashMap::default(), said: FxHashSet::default(), topic: FxHashSet::default() }
    }

    pub fn explain(&mut self, parameter: &Parameter<'a>) -> Explanation {
        if let Some(node) = parameter.description() {
            if let Some(&known) = self.known.get(&node.start) {
                return known;
            }
            let explanation = self.read(node.as_str().unwrap_or_default(), parameter);
            self.known.insert(node.start, explanation);
            return explanation;
        }
        // Pydantic gives every parameter its own name as a title, and that describes nothing.
        let id = |text| name_id(prefix(text, WEIGHED_BYTES));
        let title = parameter.shape.title.filter(|title| title.contains(' ') && id(title) != id(parameter.name));
        title.map(|title| self.read(title, parameter)).unwrap_or_default()
    }

    fn read(&mut self, text: &'a str, parameter: &Parameter<'a>) -> Explanation {
        let (text, dialect) = (prefix(text, WEIGHED_BYTES), self.prose.dialect);
        let (name, sentences, dialect) =
            self.passages.get((prefix(parameter.name, WEIGHED_BYTES), text, dialect), || {
                let dialect = if dialect.is_english && !text.is_ascii() { Dialect::of(text) } else { dialect };
                (Name::of(parameter.name), sentences(text, dialect), dialect)
            });
        let mut explanation = Explanation { is_described: true, ..Explanation::default() };
        self.said.clear();
        for sentence in sentences {
            let weight = weigh(sentence, |id| name.contains(id) || self.prose.name.contains(id), &mut self.said);
            explanation.words += sentence.words();
            explanation.information += weight.information;
            explanation.values += weight.values;
            if sentence.classes.has(EXAMPLE) && weight.values == 0.0 {
                explanation.values += (weight.references + weight.information / 4.0).min(1.0);
            }
            if sentence.classes.has(LIMIT.or(EFFECT)) {
                explanation.limits += weight.information;
            }
            let names_a_tool = weight.references > 0.0 && sentence.classes.has(SOURCE.or(USAGE));
            explanation.has_source |= names_a_tool || (sentence.classes.has(SOURCE) && weight.information >= 2.0);
        }
        explanation.information = without_translated_word(explanation.information, *dialect);
        if parameter.parent.is_none() {
            self.topic.extend(&self.said);
        }
        explanation
    }
}
