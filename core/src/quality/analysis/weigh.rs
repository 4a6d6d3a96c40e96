//! How much one sentence tells a reader that they did not already know.
//!
//! The unit is one specific word. Grammar, generic words and cues weigh nothing, and neither does a word said before.

use rustc_hash::FxHashSet;

use crate::text::quality::{BROAD, CUE, EXAMPLE, GRAMMAR, HYPE, RETURNS, VAGUE};
use crate::text::{ClassSet, DetectedLanguage, Sentence, Term, TermKind};

/// A word of a name, the first time that prose uses it.
const ECHO: f32 = 0.3;
/// A noun such as "user", which is often but not always generic.
const BROAD_WORD: f32 = 0.4;
/// A literal or an identifier says more than a word.
const CONCRETE: f32 = 1.5;
/// How much information a vague word or a boast casts doubt on.
const VAGUE_COST: f32 = 1.0;
const HYPE_COST: f32 = 1.5;
/// This many words with nothing to join them are a list, not a sentence.
const LIST_WORDS: f32 = 7.0;
/// Prose has at least one word of grammar in so many.
const WORDS_PER_JOINT: f32 = 12.0;

#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub information: f32,
    /// New numbers and literals.
    pub values: f32,
    /// New identifiers other than the tool's own names: most are other tools, or fields of the result.
    pub references: f32,
    /// Costs tokens and says nothing: sales talk, hedging or a list of keywords.
    pub is_padding: bool,
}

/// Weighs `sentence`, and adds its terms to `said`.
pub fn weigh(sentence: &Sentence, is_name: impl Fn(u32) -> bool, said: &mut FxHashSet<u32>) -> Weight {
    const PADDING: Weight = Weight { information: 0.0, values: 0.0, references: 0.0, is_padding: true };
    if is_keyword_list(sentence) {
        return PADDING;
    }
    let (mut weight, mut doubt, mut cues) = (Weight::default(), 0.0, 0.0);
    for term in &sentence.terms {
        cues += f32::from(term.classes.has(CUE) && !term.is_specific());
        if term.classes.has(HYPE) {
            doubt += HYPE_COST;
        } else if term.classes.has(VAGUE) {
            doubt += VAGUE_COST;
        } else if term.is_specific() && said.insert(term.id) {
            weight.add(term, is_name(term.id));
        }
    }
    let is_hedged = doubt > 0.0 && doubt * 2.0 >= weight.information && weight.values + weight.references == 0.0;
    let is_all_cues = cues >= 4.0 && cues > weight.information * 2.0;
    if is_hedged || is_all_cues {
        return PADDING;
    }
    Weight { information: (weight.information - doubt).max(0.0), ..weight }
}

/// What a term is worth to a reader who has not met it.
pub fn worth(term: &Term, is_name: bool) -> f32 {
    match term.kind {
        _ if is_name => ECHO,
        TermKind::Word if term.classes.has(BROAD) => BROAD_WORD,
        TermKind::Word if term.classes.is_empty() => term.words,
        TermKind::Word | TermKind::Number => 1.0,
        TermKind::Literal | TermKind::Identifier => CONCRETE,
    }
}

/// Takes off what one word of a name weighs in translation, where it cannot be recognised as an echo.
pub fn without_translated_word(information: f32, language: DetectedLanguage) -> f32 {
    if language.is_english { information } else { (information - (1.0 - ECHO)).max(information * ECHO) }
}

impl Weight {
    fn add(&mut self, term: &Term, is_name: bool) {
        self.information += worth(term, is_name);
        self.values += f32::from(!is_name && matches!(term.kind, TermKind::Number | TermKind::Literal));
        self.references += f32::from(!is_name && term.kind == TermKind::Identifier);
    }
}

fn is_keyword_list(sentence: &Sentence) -> bool {
    let terms = &sentence.terms;
    let words: f32 = terms.iter().filter(|term| term.kind == TermKind::Word).map(|term| term.words.min(1.0)).sum();
    if words < LIST_WORDS {
        return false;
    }
    // In a language without a word list, the short words are the grammar. In one without spaces, touching terms are.
    let is_joint = |pair: &[Term]| {
        let text = &sentence.text[pair[1].start as usize..pair[1].end as usize];
        let is_short =
            || pair[1].is_specific() && text.chars().nth(2).is_none() && text.starts_with(char::is_lowercase);
        pair[1].classes.has(GRAMMAR) || pair[1].kind != TermKind::Word || pair[1].start <= pair[0].end || is_short()
    };
    let enough = 1 + (words / WORDS_PER_JOINT) as usize;
    let joints = terms.windows(2).filter(|pair| is_joint(pair)).take(enough).count() as f32;
    let cues = || terms.iter().filter(|term| term.classes.has(CUE)).count();
    let is_enumeration = || cues() <= 2 && sentence.classes.union(sentence.section).has(RETURNS | EXAMPLE);
    joints * WORDS_PER_JOINT < words && !is_enumeration()
}
