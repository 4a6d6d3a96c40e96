//! What a tool says that it is for, which excuses the words that belong to that job.

use super::words::{Classes, GRAMMAR, LEXICON, USER};
use super::{TaggedSentence, clauses, cue};
use crate::text::{ClassSet, Language, Script, Token, extend, tokens};

/// A tool that claims more subjects than this has not said what it is for.
const MAX_TERMS: usize = 48;
/// Shorter words are mostly grammar, in any language.
const SHORTEST_TERM: u32 = 4;

#[derive(Clone, Default)]
pub struct Purpose {
    pub(super) classes: Classes,
    pub(super) cues: cue::Classes,
    terms: Vec<u32>,
}

impl Purpose {
    /// From the first sentence.
    pub fn of(text: &str) -> Self {
        Self::default().and(text)
    }

    pub fn and(mut self, text: &str) -> Self {
        if let Some(clause) = clauses(text, false).next() {
            self.classes |= clause.affirmed;
            self.cues |= clause.cues;
            self.terms.extend(terms(clause.text).take(MAX_TERMS - self.terms.len()));
        }
        self
    }

    pub fn involves(&self, subjects: Classes) -> bool {
        self.classes.has(subjects)
    }

    pub(super) fn shares_a_term_with(&self, clause: &TaggedSentence) -> bool {
        !self.terms.is_empty() && terms(clause.text).any(|term| self.terms.contains(&term))
    }
}

/// Words that could name a subject. Where words are not spaced, any two characters in a row may be one.
fn terms(text: &str) -> impl Iterator<Item = u32> {
    let mut previous: Option<Token> = None;
    tokens(text).filter_map(move |token| {
        let before = previous.replace(token);
        let is_empty = || LEXICON.all(&[token], Language::English).has(GRAMMAR | USER);
        match token.script {
            Script::Word => (token.end - token.start >= SHORTEST_TERM && !is_empty()).then_some(token.stem),
            Script::Katakana => Some(token.stem),
            Script::Han | Script::Hangul => before
                .filter(|before| before.script == token.script && before.end == token.start)
                .map(|before| extend(before.stem, token.stem)),
            Script::Number | Script::Hiragana => None,
        }
    })
}
