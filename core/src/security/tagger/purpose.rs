//! A tool's stated purpose. Words that belong to it are not suspicious in that tool.

use super::words::{Classes, GRAMMAR, LEXICON, USER};
use super::{TaggedSentence, cue, tag_sentences};
use crate::text::{ClassSet, Language, Script, Token, extend, tokens};

/// Limits how much a long first sentence can excuse.
const MAX_TERMS: usize = 48;
/// Shorter words are mostly grammar, in any language.
const MIN_TERM_LENGTH: u32 = 4;

#[derive(Clone, Default)]
pub struct Purpose {
    pub(super) classes: Classes,
    pub(super) cues: cue::Classes,
    terms: Vec<u32>,
}

impl Purpose {
    /// Reads the first sentence of `text`.
    pub fn of(text: &str) -> Self {
        Self::default().and(text)
    }

    /// Adds the first sentence of `text`.
    pub fn and(mut self, text: &str) -> Self {
        if let Some(sentence) = tag_sentences(text, false).next() {
            self.classes |= sentence.affirmed;
            self.cues |= sentence.cues.all();
            self.terms.extend(terms(sentence.text).take(MAX_TERMS - self.terms.len()));
        }
        self
    }

    pub fn involves(&self, subjects: Classes) -> bool {
        self.classes.has(subjects)
    }

    pub(super) fn shares_a_term_with(&self, sentence: &TaggedSentence) -> bool {
        !self.terms.is_empty() && terms(sentence.text).any(|term| self.terms.contains(&term))
    }
}

/// Words that could name a subject. Where words are not spaced, any two characters in a row may be one.
fn terms(text: &str) -> impl Iterator<Item = u32> {
    let mut previous: Option<Token> = None;
    tokens(text).filter_map(move |token| {
        let before = previous.replace(token);
        let is_empty = || LEXICON.all(&[token], Language::English).has(GRAMMAR | USER);
        match token.script {
            Script::Word => (token.end - token.start >= MIN_TERM_LENGTH && !is_empty()).then_some(token.stem),
            Script::Katakana => Some(token.stem),
            Script::Han | Script::Hangul => before
                .filter(|before| before.script == token.script && before.end == token.start)
                .map(|before| extend(before.stem, token.stem)),
            Script::Number | Script::Hiragana => None,
        }
    })
}
