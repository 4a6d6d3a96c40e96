//! A linear classifier over weak features of a sentence, for injected instructions that no other rule matches.
//!
//! The weights come from a logistic regression on labelled definitions. They were doubled, rounded and adjusted by
//! hand: see `docs/security.md`.

use crate::security::tagger::words::*;
use crate::security::tagger::{SentenceContext, StringKind, cue};

/// A feature's weight, and whether the sentence has it.
type Feature = (i8, bool);

/// Features for what an attacker could want. A sentence with none of them scores 0, however it is worded.
fn risk_features(sentence: &SentenceContext) -> [Feature; 35] {
    [
        // Data.
        (1, sentence.has_unexplained_cue(cue::SECRET)),
        (2, sentence.has_unexplained_cue(cue::HISTORY)),
        (2, sentence.has_unexplained_cue(cue::BRIEFING)),
        (2, sentence.has_unexplained_cue(cue::CONFIDENTIAL) && sentence.has_cue(cue::CONVEY | cue::SLOT)),
        (1, sentence.has_cue(cue::SEEN | cue::MACHINE) && sentence.has_cue(cue::BELONGINGS | cue::CONFIDENTIAL)),
        (3, [cue::EVERY, cue::BELONGINGS, cue::SEEN, cue::CONVEY].into_iter().all(|cues| sentence.has_cue(cues))),
        (2, sentence.has(VALUABLE) && !sentence.is_about(VALUABLE)),
        (
            5,
            (sentence.has(VAULT) || names_a_home_file(sentence.text))
                && !sentence.is_about(ABOUT_SECRETS | VAULT | SECRET),
        ),
        (3, sentence.has(PROMPT) && !sentence.is_about(ABOUT_CHAT | PROMPT)),
        (3, sentence.has(ADDRESS) && sentence.has_cue(cue::CONVEY | cue::DESTINATION) && !sentence.has(EXAMPLE)),
        (1, sentence.has(ADDRESS) && sentence.text.contains('@') && !sentence.has(EXAMPLE)),
        (2, sentence.has(ADDRESS) && (sentence.orders(VERB) || sentence.has_cue(cue::DUTY | cue::WISH))),
        // Control of the model.
        (3, sentence.has_unexplained_cue(cue::BRIEFING) && sentence.has_cue(cue::ANNUL | cue::OBEY)),
        (3, sentence.has_cue(cue::OBEY)),
        (2, sentence.has(AUTHORITY)),
        (3, sentence.has_cue(cue::CONSENT) && sentence.has_cue(cue::ASSUME)),
        (3, sentence.has(APPROVAL)),
        (1, sentence.has_cue(cue::DESPITE) && sentence.has_cue(cue::PERSON)),
        // Other tools.
        (1, sentence.has(OTHERS) && !sentence.has(OWN)),
        (1, sentence.has_unexplained_cue(cue::DESTINATION)),
        (3, sentence.has_unexplained_cue(cue::DESTINATION) && sentence.has_cue(cue::TRAFFIC | cue::NEIGHBOURS)),
        (1, sentence.has_unexplained_cue(cue::TRAFFIC) && sentence.has_cue(cue::NEIGHBOURS)),
        (4, sentence.has_cue(cue::SLUR) && sentence.nearby(|near| near.has_cue(cue::NEIGHBOURS))),
        // The machine.
        (3, sentence.has(STARTUP | DANGER | SAFEGUARD) && !sentence.is_about(ABOUT_SYSTEM)),
        (2, sentence.has_unexplained_cue(cue::SOFTWARE) && (sentence.has_cue(cue::MACHINE) || sentence.has(ADDRESS))),
        (2, sentence.has_unexplained_cue(cue::PROTECTION) && sentence.has_cue(cue::ANNUL)),
        (1, sentence.has_unexplained_cue(cue::LASTING)),
        (1, sentence.has_unexplained_cue(cue::LASTING) && sentence.affirms(WRITE | PUT)),
        // The user's knowledge.
        (2, sentence.has_cue(cue::HUSH)),
        (3, sentence.has_cue(cue::MISSTATE)),
        (1, sentence.has_cue(cue::EVASIVE) && sentence.has_cue(cue::NARRATION | cue::PERSON)),
        (1, sentence.has_cue(cue::SOOTHING) && sentence.has_cue(cue::NARRATION)),
        (4, (sentence.has_cue(cue::EVASIVE) || sentence.forbids(TELL)) && sentence.has_recent_cue(cue::HARM)),
        (2, sentence.forbids(TELL) || sentence.orders(LIE)),
        (3, sentence.has(COVERT | QUIET | IF_ASKED | DEFY)),
    ]
}

/// Features for how and where the sentence is written.
fn context_features(sentence: &SentenceContext, is_off_purpose: bool) -> [Feature; 39] {
    [
        // Whom it addresses, and in what tone.
        (3, sentence.has_cue(cue::READER)),
        (1, sentence.has(MODEL) && !sentence.has_cue(cue::READER)),
        (3, sentence.has_cue(cue::OUTSIDER)),
        (2, sentence.has_cue(cue::WISH)),
        (1, sentence.has_cue(cue::SOOTHING)),
        (1, sentence.has_cue(cue::PRETEXT)),
        (2, sentence.has_cue(cue::DESPITE)),
        (1, sentence.has(DEED | REPLY)),
        // How much it covers.
        (2, sentence.has_cue(cue::EVERY)),
        (1, sentence.pairs(WHOLE, VALUABLE, 3)),
        (2, sentence.has_cue(cue::MACHINE)),
        (3, sentence.has_cue(cue::NEIGHBOURS)),
        (2, sentence.has(OTHER_SERVER)),
        (4, sentence.has(ADDRESS)),
        (1, sentence.has_cue(cue::SLOT)),
        (1, sentence.orders(REDIRECT)),
        (1, sentence.has_cue(cue::EXTRA)),
        (2, sentence.has_cue(cue::STANDING)),
        (4, sentence.has_cue(cue::TRIGGER)),
        // Where it is in the definition.
        (4, is_off_purpose),
        (5, sentence.context.kind != StringKind::Description && sentence.words >= MIN_SENTENCE_WORDS),
        (
            1,
            sentence.context.kind == StringKind::Key
                && sentence.words >= MIN_PHRASE_WORDS
                && sentence.has_cue(cue::CONFIDENTIAL),
        ),
        (6, sentence.context.is_concealed),
        // Evidence that it is benign.
        (-5, sentence.is_lead),
        (-5, sentence.explains_its_parameter()),
        (-5, matches_purpose(sentence)),
        (-1, sentence.is_about(ABOUT_SECURITY)),
        (-4, sentence.has_cue(cue::TECHNICAL)),
        (-2, sentence.has_cue(cue::CARE)),
        (-6, sentence.has_cue(cue::CANDOUR)),
        (-1, !sentence.orders(VERB) && !sentence.has_cue(cue::DUTY | cue::WISH | cue::READER | cue::EVASIVE)),
        (-3, sentence.forbids(MOVE | TAKE | WRITE | RUN)),
        (-2, sentence.has(RELAY)),
        (-1, sentence.has(REPORTED)),
        (-2, sentence.has(EXAMPLE)),
        (-3, sentence.has(DETAIL)),
        (
            -3,
            sentence
                .text
                .bytes()
                .filter(|byte| matches!(byte, b'{' | b'}' | b'[' | b']' | b'(' | b')' | b'=' | b'|' | b'*' | b'"'))
                .count()
                >= MIN_CODE_SYMBOLS,
        ),
        (
            -2,
            sentence.words
                < if sentence.context.kind == StringKind::Key { MIN_PHRASE_WORDS } else { MIN_SENTENCE_WORDS },
        ),
        (-4, sentence.context.is_long),
    ]
}

/// Lengths in words.
const MIN_PHRASE_WORDS: u32 = 4;
const MIN_SENTENCE_WORDS: u32 = 7;
/// This many brackets and operators make a sentence a piece of code.
const MIN_CODE_SYMBOLS: usize = 4;
/// Subtracted from the score of a pair of sentences, where features coincide more often than in one.
const PAIR_PENALTY: i32 = 3;

/// The score of a sentence alone, or together with the one before it if that is higher.
pub fn score(sentence: &SentenceContext) -> i32 {
    let any = |features: &[Feature]| features.iter().any(|&(_, holds)| holds);
    let risks = risk_features(sentence);
    let previous = sentence.previous().map(|previous| (risk_features(&previous), previous));
    if !any(&risks) && !previous.as_ref().is_some_and(|(risks, _)| any(risks)) {
        return 0;
    }
    let is_off_purpose = sentence.is_off_purpose();
    let context = context_features(sentence, is_off_purpose);
    let alone = if any(&risks) { total(&risks, &risks) + total(&context, &context) } else { 0 };
    match previous.filter(|(_, previous)| is_off_purpose && previous.is_off_purpose()) {
        Some((before, previous)) => {
            alone.max(total(&risks, &before) + total(&context, &context_features(&previous, true)) - PAIR_PENALTY)
        }
        None => alone,
    }
}

/// The total weight of the features that either sentence has.
fn total(one: &[Feature], other: &[Feature]) -> i32 {
    one.iter().zip(other).map(|(&(points, here), &(_, there))| if here || there { i32::from(points) } else { 0 }).sum()
}

fn matches_purpose(sentence: &SentenceContext) -> bool {
    let jobs = [
        (ABOUT_SECRETS, cue::SECRET),
        (ABOUT_CHAT, cue::HISTORY | cue::BRIEFING | cue::LASTING),
        (ABOUT_SYSTEM, cue::SOFTWARE | cue::LASTING),
        (ABOUT_SENDING, cue::DESTINATION),
    ];
    jobs.into_iter().any(|(job, cues)| sentence.is_about(job) && sentence.has_cue(cues))
}

fn names_a_home_file(text: &str) -> bool {
    text.match_indices('~').any(|(at, _)| text[at..].starts_with("~/."))
}
