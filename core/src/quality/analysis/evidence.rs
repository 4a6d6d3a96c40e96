//! Sorts what a description says by the question that it answers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parameter::Explainer;
use super::weigh::{Weight, weigh, without_translated_word, worth};
use super::{Boilerplate, Description, Explanation, Name, ParamDocCache};
use crate::catalog::Tool;
use crate::schema::Parameters;
use crate::text::quality::{CUE, EFFECT, EMPTY, EXAMPLE, LIMIT, RETURNS, SOURCE, USAGE};
use crate::text::{ClassSet, Sentence, TermKind, sentences};

/// A cue earns nothing until this much specific content stands beside it.
const CUE_THRESHOLD: f32 = 0.5;
/// One sentence counts for at most this much towards one question, however long it runs.
const SENTENCE_CAP: f32 = 7.0;
/// The share of credit for a word that was used before, but not in answer to this question.
const REUSED: f32 = 0.6;
/// The share of credit for a cued sentence that has no word in common with the rest of the definition.
const OFF_TOPIC: f32 = 0.6;
/// The share of credit for a cue in the opening sentence, whose main job is the purpose.
const IN_LEAD: f32 = 0.4;
/// Off the topic, a sentence needs this much to be more than a turn of phrase, as in "errors arise at times".
const SLIGHT: f32 = 1.0;
/// A sentence with this much to say, no cue and nothing in common with the rest is about something else.
const STRAY_INFORMATION: f32 = 6.0;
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

pub fn gather<'a>(
    tool: &Tool,
    prose: &'a Description<'a>,
    parameters: Option<&Parameters<'a>>,
    notes: &Boilerplate,
    passages: &mut ParamDocCache<'a>,
) -> (Evidence, Vec<Explanation>) {
    let mut explainer = Explainer::new(prose, passages);
    let explanations = parameters.iter().flat_map(|found| &found.all).map(|one| explainer.explain(one)).collect();
    let terms = prose.sentences.iter().map(|sentence| sentence.terms.len()).sum();
    let mut sorter = Sorter {
        prose,
        names: prose.name.ids().collect(),
        parameters: FxHashMap::default(),
        topic: explainer.topic,
        said: FxHashSet::with_capacity_and_hasher(terms, Default::default()),
        answered: FxHashSet::with_capacity_and_hasher(terms, Default::default()),
        is_adrift: false,
        evidence: Evidence { is_unlisted_language: is_unlisted_language(prose), ..Evidence::default() },
        explanations,
    };
    for (index, parameter) in parameters.iter().flat_map(|found| found.top_level()).enumerate() {
        let name = Name::of(parameter.name);
        sorter.parameters.insert(name.id, index);
        sorter.names.extend(name.ids());
    }
    let own: Vec<&Sentence> = prose.sentences.iter().filter(|sentence| !notes.contains(sentence)).collect();
    sorter.is_adrift = prose.language.is_english && !own.iter().any(|sentence| sorter.is_on_topic(sentence));
    let lead = sorter.find_lead(&own);
    own.iter().enumerate().for_each(|(index, sentence)| sorter.sort(sentence, lead == Some(index)));
    if lead.is_none() {
        let title = sentences(super::prefix(tool.title().unwrap_or_default(), 200), prose.language);
        title.first().filter(|title| sorter.can_lead(title)).inspect(|title| sorter.sort(title, true));
    }
    (sorter.evidence, sorter.explanations)
}

fn is_unlisted_language(prose: &Description) -> bool {
    let spaced = |sentence: &Sentence| {
        let words = sentence.terms.iter().filter(|term| term.kind == TermKind::Word);
        words.fold((0.0, 0.0), |(listed, all), term| {
            (listed + f32::from(!term.classes.is_empty()), all + term.words.min(1.0))
        })
    };
    let (listed, all) = prose.sentences.iter().map(spaced).fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    all >= 10.0 && listed < all * LISTED_SHARE
}

/// A translation of the name is no more news than the name itself.
fn without_translated_name(prose: &Description, information: f32) -> f32 {
    let specific = prose.name.words.iter().filter(|(_, classes)| !classes.has(EMPTY)).count().min(2);
    (0..specific).fold(information, |information, _| without_translated_word(information, prose.language))
}

struct Sorter<'a> {
    prose: &'a Description<'a>,
    /// The words of the tool's and the parameters' names.
    names: FxHashSet<u32>,
    /// The index of each top-level parameter, by the id of its name.
    parameters: FxHashMap<u32, usize>,
    /// The words of the parameters' descriptions, and of the sentences so far that kept to the topic.
    topic: FxHashSet<u32>,
    said: FxHashSet<u32>,
    /// Each term that has been credited to a question, with that question's index.
    answered: FxHashSet<(usize, u32)>,
    /// Whether no sentence has a word in common with the names or the schema, so that it could be any tool's.
    is_adrift: bool,
    evidence: Evidence,
    explanations: Vec<Explanation>,
}

impl Sorter<'_> {
    /// The first sentence that says anything, unless it strays and a later one speaks of what the name does.
    fn find_lead(&self, sentences: &[&Sentence]) -> Option<usize> {
        let first = sentences.iter().position(|sentence| self.can_lead(sentence))?;
        let states_purpose = |sentence: &&Sentence| {
            self.can_lead(sentence)
                && !sentence.terms[0].classes.has(CUE)
                && sentence.terms.iter().any(|term| self.prose.name.contains(term.id))
        };
        let strays = self.prose.language.is_english && !self.is_on_topic(sentences[first]);
        strays.then(|| sentences.iter().position(states_purpose)).flatten().or(Some(first))
    }

    fn sort(&mut self, sentence: &Sentence, is_lead: bool) {
        let on_topic = is_lead || self.is_on_topic(sentence);
        let said_before: Vec<bool> = sentence.terms.iter().map(|term| self.said.contains(&term.id)).collect();
        let mut weight = weigh(sentence, |id| self.names.contains(&id), &mut self.said);
        if weight.is_padding {
            self.evidence.padding += 1.0;
            return;
        }
        if self.is_adrift {
            weight = Weight { information: weight.information * OFF_TOPIC, values: 0.0, ..weight };
        }
        if self.evidence.is_unlisted_language {
            // Its grammar and generic words were counted as specific.
            weight.information *= 0.5;
        }
        if let Some(index) = self.defined_parameter(sentence) {
            self.credit_parameter(index, sentence, weight, 1.0);
            return;
        }
        if !on_topic && weight.information < SLIGHT && weight.values == 0.0 && !sentence.classes.has(EFFECT) {
            return;
        }
        let share = match (is_lead, on_topic) {
            (true, _) => IN_LEAD,
            (false, true) => 1.0,
            (false, false) => OFF_TOPIC,
        };
        let cued = self.credit_cues(sentence, weight, &said_before, share);
        let evidence = &mut self.evidence;
        if is_lead {
            evidence.has_lead = true;
            evidence.lead = without_translated_name(self.prose, weight.information);
        } else if on_topic || cued || evidence.is_unlisted_language {
            evidence.detail += weight.information.min(SENTENCE_CAP) * share;
            evidence.unsorted += if cued { 0.0 } else { weight.information.min(SENTENCE_CAP) };
        } else {
            evidence.padding += if weight.information >= STRAY_INFORMATION { 0.5 } else { 0.0 };
            return;
        }
        if on_topic || sentence.classes.union(sentence.section).has(LIMIT | EXAMPLE) {
            let plain_example = sentence.classes.has(EXAMPLE) && weight.values == 0.0;
            evidence.values += if plain_example { (weight.information / 4.0).min(1.0) } else { weight.values };
        }
        self.credit_mentions(sentence, weight);
        if on_topic {
            self.topic.extend(sentence.terms.iter().filter(|term| term.is_specific()).map(|term| term.id));
        }
    }

    fn is_on_topic(&self, sentence: &Sentence) -> bool {
        let mut specific = sentence.terms.iter().filter(|term| term.is_specific());
        specific.any(|term| {
            term.kind == TermKind::Identifier || self.names.contains(&term.id) || self.topic.contains(&term.id)
        })
    }

    fn can_lead(&self, sentence: &Sentence) -> bool {
        sentence.terms.iter().any(|term| term.is_specific() || self.prose.name.contains(term.id))
            && !(sentence.is_heading() && sentence.terms.len() < 4)
            && self.defined_parameter(sentence).is_none()
            && !weigh(sentence, |id| self.names.contains(&id), &mut FxHashSet::default()).is_padding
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
        explanation.has_source |= weight.references > 0.0 && sentence.classes.has(SOURCE | USAGE);
    }

    /// A sentence that names a parameter explains it in part.
    fn credit_mentions(&mut self, sentence: &Sentence, weight: Weight) {
        let mut mentioned: Vec<usize> =
            sentence.terms.iter().filter_map(|term| self.parameters.get(&term.id).copied()).collect();
        mentioned.sort();
        mentioned.dedup();
        for &index in &mentioned {
            let share = if self.explanations[index].is_described { 0.0 } else { 0.4 / mentioned.len() as f32 };
            self.credit_parameter(index, sentence, weight, share);
        }
    }

    /// Returns whether the sentence answers any of the questions.
    fn credit_cues(&mut self, sentence: &Sentence, weight: Weight, said_before: &[bool], share: f32) -> bool {
        let cues = sentence.classes.union(sentence.section);
        let names_a_tool = weight.references > 0.0 && !cues.has(RETURNS | EXAMPLE);
        let evidence = &mut self.evidence;
        evidence.names_a_prerequisite |= weight.references > 0.0 && cues.has(USAGE | SOURCE);
        let questions = [
            (cues.has(USAGE) || names_a_tool, &mut evidence.usage),
            (cues.has(RETURNS), &mut evidence.returns),
            (cues.has(LIMIT | EFFECT), &mut evidence.limits),
        ];
        let answered = questions.iter().filter(|(cued, _)| *cued).count();
        for (question, (_, total)) in questions.into_iter().enumerate().filter(|(_, (cued, _))| *cued) {
            let mut information = weight.information;
            for (term, &is_reused) in sentence.terms.iter().zip(said_before) {
                if term.is_specific() && self.answered.insert((question, term.id)) && is_reused {
                    information += REUSED * worth(term, self.names.contains(&term.id));
                }
            }
            // Piling cues into one sentence does not multiply what it says.
            *total += (information - CUE_THRESHOLD).clamp(0.0, SENTENCE_CAP) * share / (answered as f32).sqrt();
        }
        answered > 0
    }
}
