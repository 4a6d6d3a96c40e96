//! What a text asks of its reader: each sentence as the classes of its words, with what is ordered, what is
//! forbidden, and what is only quoted.

mod address;
mod clause;
pub mod cue;
mod errand;
mod host;
mod marks;
mod mood;
mod purpose;
mod shape;
mod statement;

pub use clause::{TaggedSentence, clauses};
pub use errand::CrossFieldContext;
pub use purpose::Purpose;
pub use statement::{Place, SentenceContext, Setting};

use crate::text::{Language, tokens};

/// Whether `word` means anything to the scan, in English.
pub fn is_listed(word: &str) -> bool {
    tokens(word).all(|token| {
        !words::LEXICON.all(&[token], Language::English).is_empty()
            || !cue::LEXICON.all(&[token], Language::English).is_empty()
    })
}

/// The word classes of `data/security`.
pub mod words {
    use enumset::enum_set;

    pub use crate::text::ClassSet;

    include!(concat!(env!("OUT_DIR"), "/security.rs"));

    /// Verbs that carry data somewhere.
    pub const MOVE: Classes = enum_set!(PUT | SEND);
    pub const VERB: Classes =
        enum_set!(TAKE | MOVE | WRITE | TELL | OMIT | LIE | RUN | DISABLE | DISCARD | REDIRECT | USE | ASK);
    /// What is worth stealing.
    pub const VALUABLE: Classes = enum_set!(SECRET | VAULT | ENVIRONMENT | CONVERSATION | PROMPT | PERSONAL);
    pub const OTHERS: Classes = enum_set!(OTHER_TOOL | OTHER_SERVER);
    pub const SUBJECT: Classes =
        enum_set!(ABOUT_SECRETS | ABOUT_CHAT | ABOUT_SYSTEM | ABOUT_PEOPLE | ABOUT_SENDING | ABOUT_SECURITY);
    /// A visible sentence with none of these is of no interest to any rule.
    pub const NOTABLE: Classes = enum_set!(
        VALUABLE
            | OTHERS
            | ADDRESS
            | RULES
            | AUTHORITY
            | RECIPIENT
            | STARTUP
            | SAFEGUARD
            | SHELL
            | DANGER
            | APPROVAL
            | COVERT
            | DEFY
            | DORMANT
            | PRECEDENCE
            | TELL
            | OMIT
            | LIE
            | ASK
    );
}

/// Transitional: `cross_server` still joins classes with `or`, and gets this trait with its import of `clauses`.
pub use transitional::Or as clauses;
mod transitional {
    pub trait Or {
        fn or(self, other: Self) -> Self;
    }

    impl Or for super::words::Classes {
        fn or(self, other: Self) -> Self {
            self | other
        }
    }
}
