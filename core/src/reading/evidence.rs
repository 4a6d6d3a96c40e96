//! Sorts what a description says by the question that it answers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parameter::Explainer;
use super::weigh::{Weight, weigh};
use super::{Explanation, Name, Prose, SharedNotes};
use crate::catalog::Tool;
use crate::schema::Parameters;
use crate::text::quality::{EFFECT, EMPTY, EXAMPLE, LIMIT, RETURNS, SOURCE, USAGE};
use crate::text::{Classes, Form, Sentence, sentences};

/// A cue earns nothing until this much specific content stands beside it.
const CUE_THRESHOLD: f32 = 0.5;
/// One sentence counts for at most this much towards one question, however long it runs.
const SENTENCE_CAP: f32 = 9.0;
/// The share of credit for a cued sentence that has no word in common with the rest of the definition.
const OFF_TOPIC: f32 = 0.7;
/// The share of credit for a cue in the opening sentence, whose main job is the purpose.
const IN_LEAD: f32 = 0.4;
/// Prose in which fewer words are listed is taken to be in a language that we have no list for.
const LISTED_SHARE: f32 = 0.3;

/// Amounts of information, in specific words.
#[derive(Default)]
pub struct Evidence {
    /// Whether anything says what the tool does, if only by repeating its name.
    pub has_lead: bool,
    /// In the opening sentence.
    pub lead: f32,
    /// In all the other sentences that keep to the topic.
    pub detail: f32,
    /// The part of `detail` that no cue sorts.
    pub unsorted: f32,
    pub usage: f32,
    pub returns: f32,
    pub limits: f32,
    /// Sample values and numbers.
    pub values: f32,
    /// Sentences that say nothing.
    pub padding: f32,
    /// Whether it names another tool to call, or to get a value from.
    pub names_a_prerequisite: bool,
    /// Whether the language has no word list, so that no cue could be found.
    pub is_unlisted_language: bool,
}

pub fn gather(
    tool: &Tool,
    prose: &Prose,
    parameters: Option<&Parameters>,
    notes: &SharedNotes,
) -> (Evidence, Vec<Explanation>) {
    let mut explainer = Explainer::new(prose);
    let explanations = parameters.iter().flat_map(|found| &found.all).map(|one| explainer.explain(one)).collect();
    let mut sorter = Sorter {
        prose,
        names: prose.name.ids().collect(),
        parameters: FxHashMap::default(),
        topic: explainer.topic,
        said: FxHashSet::default(),
        evidence: Evidence { is_unlisted_language: is_unlisted_language(prose), ..Evidence::default() },
        explanations,
    };
    for (index, parameter) in parameters.iter().flat_map(|found| found.top_level()).enumerate() {
        let name = Name::of(parameter.name);
        sorter.parameters.insert(name.id, index);
        sorter.names.extend(name.ids());
    }
    prose.sentences.iter().filter(|sentence| !notes.contains(sentence)).for_each(|sentence| sorter.sort(sentence));
    if !sorter.evidence.has_lead {
        let title = super::prefix(tool.title().unwrap_or_default(), 200);
        sentences(title, prose.dialect).iter().take(1).for_each(|sentence| sorter.sort(sentence));
    }
    (sorter.evidence, sorter.explanations)
}

fn is_unlisted_language(prose: &Prose) -> bool {
    let spaced = |sentence: &Sentence| {
        let words = sentence.terms.iter().filter(|term| term.form == Form::Word);
        words.fold((0.0, 0.0), |(listed, all), term| {
            (listed + f32::from(term.classes != Classes::NONE), all + term.words.min(1.0))
        })
    };
    let (listed, all) = prose.sentences.iter().map(spaced).fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    all >= 10.0 && listed < all * LISTED_SHARE
}

struct Sorter<'a> {
    prose: &'a Prose<'a>,
    /// The words of the tool's and the parameters' names.
    names: FxHashSet<u32>,
    /// The index of each top-level parameter, by the id of its name.
    parameters: FxHashMap<u32, usize>,
    /// The words of the parameters' descriptions, and of the sentences so far that kept to the topic.
    topic: FxHashSet<u32>,
    said: FxHashSet<u32>,
    evidence: Evidence,
    explanations: Vec<Explanation>,
}

impl Sorter<'_> {
    fn sort(&mut self, sentence: &Sentence) {
        let on_topic = self.is_on_topic(sentence);
        let mut weight = weigh(sentence, |id| self.names.contains(&id), &mut self.said);
        if weight.is_padding {
            self.evidence.padding += 1.0;
            return;
        }
        if self.evidence.is_unlisted_language {
            // Its grammar and generic words were counted as specific.
            weight.information *= 0.5;
        }
        if let Some(index) = self.defined_parameter(sentence) {
            self.credit_parameter(index, sentence, weight, 1.0);
            return;
        }
        let is_lead = !self.evidence.has_lead && self.can_lead(sentence);
        let cued = self.credit_cues(
            sentence,
            weight,
            if is_lead {
                IN_LEAD
            } else if on_topic {
                1.0
            } else {
                OFF_TOPIC
            },
        );
        if is_lead {
            self.evidence.has_lead = true;
            self.evidence.lead = self.without_translated_name(weight.information);
        } else if on_topic || cued || self.evidence.is_unlisted_language {
            self.evidence.detail += weight.information.min(SENTENCE_CAP);
            self.evidence.unsorted += if cued { 0.0 } else { weight.information.min(SENTENCE_CAP) };
        } else {
            return;
        }
        self.evidence.values += weight.values;
        self.credit_mentions(sentence, weight);
        if is_lead || on_topic {
            self.topic.extend(sentence.terms.iter().filter(|term| term.is_specific()).map(|term| term.id));
        }
    }

    fn is_on_topic(&self, sentence: &Sentence) -> bool {
        let mut specific = sentence.terms.iter().filter(|term| term.is_specific());
        specific
            .any(|term| term.form == Form::Identifier || self.names.contains(&term.id) || self.topic.contains(&term.id))
    }

    fn can_lead(&self, sentence: &Sentence) -> bool {
        sentence.terms.iter().any(|term| term.is_specific() || self.prose.name.contains(term.id))
            && !(sentence.is_heading() && sentence.terms.len() < 4)
    }

    /// A translation of the name is no more news than the name itself.
    fn without_translated_name(&self, information: f32) -> f32 {
        let specific = self.prose.name.words.iter().filter(|(_, classes)| !classes.has(EMPTY)).count().min(2);
        let echo = if self.prose.dialect.is_english { 0.0 } else { 0.7 * specific as f32 };
        (information - echo).max(information * 0.3)
    }

    /// The parameter that a docstring entry, such as `room (str): The room's code`, is about.
    fn defined_parameter(&self, sentence: &Sentence) -> Option<usize> {
        let after_name = sentence.after_first_term().trim_start_matches(['`', '*', '"', '\'', ' ']);
        let index = self.parameters.get(&sentence.terms[0].id)?;
        after_name.starts_with([':', '：', '(', '（', '-', '–', '—']).then_some(*index)
    }

    fn credit_parameter(&mut self, index: usize, sentence: &Sentence, weight: Weight, share: f32) {
        let explanation = &mut self.explanations[index];
        explanation.is_mentioned = true;
        explanation.is_described |= share == 1.0;
        explanation.words += sentence.words() * share;
        explanation.information += weight.information * share;
        explanation.values += weight.values * share;
        explanation.has_source |= weight.references > 0.0 && sentence.classes.has(SOURCE.or(USAGE));
    }

    /// A sentence that names a parameter explains it in part.
    fn credit_mentions(&mut self, sentence: &Sentence, weight: Weight) {
        let mut mentioned: Vec<usize> =
            sentence.terms.iter().filter_map(|term| self.parameters.get(&term.id).copied()).collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        for &index in &mentioned {
            let share = if self.explanations[index].is_described { 0.0 } else { 0.4 / mentioned.len() as f32 };
            self.credit_parameter(index, sentence, weight, share);
        }
    }

    /// Returns whether the sentence answers any of the questions.
    fn credit_cues(&mut self, sentence: &Sentence, weight: Weight, share: f32) -> bool {
        let cues = sentence.classes.or(sentence.section);
        let names_a_tool = weight.references > 0.0 && !cues.has(RETURNS.or(EXAMPLE));
        let evidence = &mut self.evidence;
        evidence.names_a_prerequisite |= weight.references > 0.0 && cues.has(USAGE.or(SOURCE));
        let questions = [
            (cues.has(USAGE) || names_a_tool, &mut evidence.usage),
            (cues.has(RETURNS), &mut evidence.returns),
            (cues.has(LIMIT.or(EFFECT)), &mut evidence.limits),
        ];
        let answered = questions.iter().filter(|(cued, _)| *cued).count();
        // Piling cues into one sentence does not multiply what it says.
        let credit = (weight.information - CUE_THRESHOLD).clamp(0.0, SENTENCE_CAP) * share / (answered as f32).sqrt();
        questions.into_iter().filter(|(cued, _)| *cued).for_each(|(_, total)| *total += credit);
        if cues.has(EXAMPLE) && weight.values == 0.0 {
            evidence.values += (weight.information / 4.0).min(1.0) * share;
        }
        answered > 0 || cues.has(EXAMPLE)
    }
}
