//! The words of a text as a search engine indexes them.

use std::ops::Range;

use crate::text::quality::{GRAMMAR, LEXICON};
use crate::text::{ClassSet, Language, Script, ScriptLanguages, Token, extend, tokens};

/// A token that is no stop word.
pub struct Keyword {
    /// Equal for words with the same stem.
    pub id: u32,
    /// If it touches the keyword before it, the id of the two together. Such pairs stand for the words of Chinese,
    /// Japanese and Korean, and let `GitHub` match `github`.
    pub pair_id: Option<u32>,
    pub range: Range<usize>,
}

impl Keyword {
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        [self.id].into_iter().chain(self.pair_id)
    }
}

pub fn keywords(text: &str) -> Vec<Keyword> {
    let all: Vec<Token> = tokens(text).collect();
    // A request is too short to tell one Latin language from another.
    let languages = ScriptLanguages::new(Language::English, &all);
    let is_stop_word = |token: &Token| {
        token.script == Script::Hiragana
            || LEXICON.longest(&[*token], languages.of(token)).is_some_and(|(_, classes)| classes.has(GRAMMAR))
    };
    let mut found = Vec::new();
    let mut previous: Option<Token> = None;
    for token in all.into_iter().filter(|token| !is_stop_word(token)) {
        let touching = previous.replace(token).filter(|last| last.end == token.start && last.script == token.script);
        let pair_id = touching.and_then(|last| match token.script {
            Script::Word => {
                let joined = text[last.range().start..token.range().end].to_ascii_lowercase();
                tokens(&joined).next().map(|word| word.stem)
            }
            _ => Some(extend(last.stem, token.stem)),
        });
        found.push(Keyword { id: token.stem, pair_id, range: token.range() });
    }
    found
}
