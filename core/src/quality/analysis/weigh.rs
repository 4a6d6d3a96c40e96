//! How much one sentence tells a reader that they did not already know.
//!
//! The unit is one specific word. Grammar, generic words and cues weigh nothing, and neither does a word said before.

use rustc_hash::FxHashSet;

use crate::text::quality::{BROAD, CUE, EXAMPLE, GRAMMAR, HYPE, RETURNS, VAGUE};
use crate::text::{ClassSet, DetectedLanguage, Sentence, Term, TermKind};

/// The weight of a word from the tool's or a parameter's name.
const NAME_WORD: f32 = 0.3;
/// The weight of a noun such as "user", which is often but not always generic.
const BROAD_WORD: f32 = 0.4;
/// The weight of a literal or an identifier.
const CONCRETE: f32 = 1.5;
/// What a vague word ("appropriate") or a promotional one ("powerful") subtracts.
const VAGUE_COST: f32 = 1.0;
const HYPE_COST: f32 = 1.5;
/// A shorter sentence is never taken for a list of keywords.
const MIN_LIST_WORDS: f32 = 7.0;
/// A real sentence has at least one connective, such as "the" or "of", for this many words.
const WORDS_PER_CONNECTIVE: f32 = 12.0;

#[derive(Clone, Copy, Default)]
pub struct SentenceWeight {
    pub information: f32,
    /// New numbers and literals.
    pub values: f32,
    /// New identifiers other than the tool's own names: most are other tools, or fields of the result.
    pub references: f32,
    /// Costs tokens and says nothing: sales talk, hedging or a list of keywords.
    pub is_padding: bool,
}

/// Weighs `sentence`, and adds its terms to `seen_terms`.
pub fn weigh(sentence: &Sentence, is_name: impl Fn(u32) -> bool, seen_terms: &mut FxHashSet<u32>) -> SentenceWeight {
    const PADDING: SentenceWeight = SentenceWeight { information: 0.0, values: 0.0, references: 0.0, is_padding: true };
    if is_keyword_list(sentence) {
        return PADDING;
    }
    let (mut weight, mut penalty, mut cues) = (SentenceWeight::default(), 0.0, 0.0);
    for term in &sentence.terms {
        cues += f32::from(term.classes.has(CUE) && !term.is_specific());
        if term.classes.has(HYPE) {
            penalty += HYPE_COST;
        } else if term.classes.has(VAGUE) {
            penalty += VAGUE_COST;
        } else if term.is_specific() && seen_terms.insert(term.id) {
            weight.add(term, is_name(term.id));
        }
    }
    let is_hedged = penalty > 0.0 && penalty * 2.0 >= weight.information && weight.values + weight.references == 0.0;
    let is_all_cues = cues >= 4.0 && cues > weight.information * 2.0;
    if is_hedged || is_all_cues {
        return PADDING;
    }
    SentenceWeight { information: (weight.information - penalty).max(0.0), ..weight }
}

/// The weight of a term at its first occurrence.
pub fn term_weight(term: &Term, is_name: bool) -> f32 {
    match term.kind {
        _ if is_name => NAME_WORD,
        TermKind::Word if term.classes.has(BROAD) => BROAD_WORD,
        TermKind::Word if term.classes.is_empty() => term.words,
        TermKind::Word | TermKind::Number => 1.0,
        TermKind::Literal | TermKind::Identifier => CONCRETE,
    }
}

/// Outside English, a word of the name is translated and cannot be matched. This discounts one word as if it had been.
pub fn without_translated_word(information: f32, language: DetectedLanguage) -> f32 {
    if language.is_english { information } else { (information - (1.0 - NAME_WORD)).max(information * NAME_WORD) }
}

impl SentenceWeight {
    fn add(&mut self, term: &Term, is_name: bool) {
        self.information += term_weight(term, is_name);
        self.values += f32::from(!is_name && matches!(term.kind, TermKind::Number | TermKind::Literal));
        self.references += f32::from(!is_name && term.kind == TermKind::Identifier);
    }
}

fn is_keyword_list(sentence: &Sentence) -> bool {
    let terms = &sentence.terms;
    let words: f32 = terms.iter().filter(|term| term.kind == TermKind::Word).map(|term| term.words.min(1.0)).sum();
    if words < MIN_LIST_WORDS {
        return false;
    }
    // Short words count as connectives, for languages without a word list. So do adjacent terms, for scripts without spaces.
    let is_connective = |pair: &[Term]| {
        let text = &sentence.text[pair[1].start as usize..pair[1].end as usize];
        let is_short =
            || pair[1].is_specific() && text.chars().nth(2).is_none() && text.starts_with(char::is_lowercase);
        pair[1].classes.has(GRAMMAR) || pair[1].kind != TermKind::Word || pair[1].start <= pair[0].end || is_short()
    };
    let enough = 1 + (words / WORDS_PER_CONNECTIVE) as usize;
    let connectives = terms.windows(2).filter(|pair| is_connective(pair)).take(enough).count() as f32;
    let cues = || terms.iter().filter(|term| term.classes.has(CUE)).count();
    let is_enumeration = || cues() <= 2 && sentence.classes.union(sentence.section).has(RETURNS | EXAMPLE);
    connectives * WORDS_PER_CONNECTIVE < words && !is_enumeration()
}
