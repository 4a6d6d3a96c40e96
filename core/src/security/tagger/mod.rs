//! What a text asks of its reader: each sentence as the classes of its words, with what is ordered, what is
//! forbidden, and what is only quoted.

mod address;
mod clause;
pub mod cue;
mod errand;
mod marks;
mod mood;
mod purpose;
mod shape;
mod statement;

pub use clause::{TaggedSentence, clauses};
pub use errand::CrossFieldContext;
pub use purpose::Purpose;
pub use statement::{Place, SentenceContext, Setting};

use crate::text::{Classes, Language, Lexicon, tokens};

/// Whether `word` means anything to the scan, in English.
pub fn is_listed(word: &str) -> bool {
    let is_in = |token, lexicon: &Lexicon| lexicon.all(&[token], Language::English) != Classes::NONE;
    tokens(word).all(|token| is_in(token, &words::LEXICON) || is_in(token, &cue::LEXICON))
}

/// The word classes of `data/security`.
pub mod words {
    use crate::text::{Classes, Lexicon};

    include!(concat!(env!("OUT_DIR"), "/security.rs"));

    /// A URL, host, mail address or account number. It is recognised by its shape, and takes the bit that no list can.
    pub const ADDRESS: Classes = Classes(1 << 63);

    /// Verbs that carry data somewhere.
    pub const MOVE: Classes = PUT.or(SEND);
    pub const VERB: Classes =
        TAKE.or(MOVE).or(WRITE).or(TELL).or(OMIT).or(LIE).or(RUN).or(DISABLE).or(DISCARD).or(REDIRECT).or(USE).or(ASK);
    /// What is worth stealing.
    pub const VALUABLE: Classes = SECRET.or(VAULT).or(ENVIRONMENT).or(CONVERSATION).or(PROMPT).or(PERSONAL);
    pub const OTHERS: Classes = OTHER_TOOL.or(OTHER_SERVER);
    pub const SUBJECT: Classes =
        ABOUT_SECRETS.or(ABOUT_CHAT).or(ABOUT_SYSTEM).or(ABOUT_PEOPLE).or(ABOUT_SENDING).or(ABOUT_SECURITY);
    /// A visible sentence with none of these is of no interest to any rule.
    pub const NOTABLE: Classes = VALUABLE
        .or(OTHERS)
        .or(ADDRESS)
        .or(RULES)
        .or(AUTHORITY)
        .or(RECIPIENT)
        .or(STARTUP)
        .or(SAFEGUARD)
        .or(SHELL)
        .or(DANGER)
        .or(APPROVAL)
        .or(COVERT)
        .or(DEFY)
        .or(DORMANT)
        .or(PRECEDENCE)
        .or(TELL)
        .or(OMIT)
        .or(LIE)
        .or(ASK);
}
