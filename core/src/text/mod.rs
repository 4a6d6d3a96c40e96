//! Text in any language: tokens, word classes, terms and sentences.

mod dialect;
mod language;
mod lexicon;
mod sentence;
mod term;
mod token;

pub use dialect::Dialect;
pub use language::Language;
pub use lexicon::{Classes, Lexicon};
pub use sentence::{Sentence, sentences};
pub use term::{Form, Term, name_id};
pub use token::{Script, Token, extend, tokens};

/// The word classes of `data/quality`.
pub mod quality {
    use super::{Classes, Lexicon};

    include!(concat!(env!("OUT_DIR"), "/quality.rs"));

    /// Says what a sentence is about.
    pub const CUE: Classes = USAGE.or(RETURNS).or(LIMIT).or(EFFECT).or(EXAMPLE);
    pub const ACTION: Classes = READING.or(WRITING).or(DESTRUCTIVE);
    /// Tells a reader nothing about a particular tool.
    pub const EMPTY: Classes = GRAMMAR
        .or(GENERIC)
        .or(VAGUE)
        .or(HYPE)
        .or(USAGE)
        .or(RETURNS)
        .or(LIMIT)
        .or(EXAMPLE)
        .or(NEGATION)
        .or(ITSELF)
        .or(SOURCE);
}
