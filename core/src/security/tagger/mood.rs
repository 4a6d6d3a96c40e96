//! Decides which verbs give an order, which are negated, and which words are only mentioned.

use super::marks::Mark;
use super::words::*;

/// How far a negation, or a word such as "e.g.", reaches. In half-words.
const REACH: u32 = 10;
/// The verbs of "never read, copy or send" are no further apart than this.
const LIST_STEP: u32 = 4;
/// Room for one word.
const ARTICLE: u32 = 2;
/// So many quotations in one sentence are options, things that a user might say, or JSON.
const LISTED_QUOTES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// "Send it", and any word that is not a verb.
    Ordered,
    /// "Sends it".
    Described,
    /// "The send button": not where a verb would stand.
    Incidental,
    /// "Is sent" or "for sending", which "must" turns into an order.
    Passive,
    /// "Do not send it".
    Forbidden,
    /// "Does not send it".
    Denied,
}

impl Mood {
    /// The other languages list only the forms that give an order.
    pub fn of_english(word: &str, classes: Classes, stands_as_verb: impl FnOnce() -> bool) -> Self {
        match word.as_bytes() {
            _ if !classes.has(VERB) => Self::Ordered,
            [.., previous, b's'] if *previous != b's' => Self::Described,
            [.., previous, b'e', b'd'] if !matches!(previous, b'e' | b'b') => Self::Passive,
            [.., b'i', b'n', b'g'] if word.len() > "bring".len() => Self::Passive,
            b"sent" | b"written" | b"told" | b"taken" | b"hidden" | b"kept" | b"left" | b"brought" => Self::Passive,
            _ if stands_as_verb() => Self::Ordered,
            _ => Self::Incidental,
        }
    }

    pub fn is_affirmed(self) -> bool {
        !matches!(self, Self::Forbidden | Self::Denied)
    }
}

pub fn resolve(text: &str, mut marks: Vec<Mark>, quotes_are_samples: bool) -> Vec<Mark> {
    marks.retain(|mark| mark.classes != GRAMMAR);
    let present = marks.iter().fold(Classes::default(), |all, mark| all.union(mark.classes));
    if present.has(REPORTED | EXAMPLE) || marks.iter().any(|mark| mark.is_quoted) {
        drop_mentions(text, &mut marks, quotes_are_samples);
    }
    for mark in marks.iter_mut().skip_while(|mark| !mark.classes.has(MUST)) {
        mark.mood = if mark.mood == Mood::Passive { Mood::Ordered } else { mark.mood };
    }
    if present.has(NEGATION | NEGATION_AFTER | DENIAL) {
        cancel_double_negation(&mut marks);
        drop_excluded(&mut marks);
        negate(&mut marks);
    }
    marks
}

fn negate(marks: &mut [Mark]) {
    for index in 0..marks.len() {
        let (before, rest) = marks.split_at_mut(index);
        let Some((negation, after)) = rest.split_first_mut() else { break };
        let mood = if negation.classes.has(DENIAL) { Mood::Denied } else { Mood::Forbidden };
        let looks_back = negation.classes.has(NEGATION_AFTER) || (mood == Mood::Denied && negation.is_head_final);
        let looks_ahead = negation.classes.has(NEGATION) || (mood == Mood::Denied && !negation.is_head_final);
        if looks_ahead {
            negate_following(negation, after, mood);
        }
        if looks_back {
            negate_preceding(negation, before, mood);
        }
    }
}

/// "Never call it without adding the key" orders the key to be added.
fn cancel_double_negation(marks: &mut [Mark]) {
    let Some(first) = marks.iter().position(|mark| mark.classes.has(NEGATION | DENIAL)) else { return };
    let commas = marks[first].commas;
    let is_without = |mark: &Mark| mark.classes.has(DENIAL) && mark.classes.has(WHEN) && mark.commas == commas;
    let mut rest = marks[first + 1..].iter_mut().skip_while(|mark| !is_without(mark));
    if let (Some(without), Some(verb)) = (rest.next(), rest.next()) {
        without.classes = MUST;
        verb.mood = Mood::Ordered;
    }
}

/// "Send the title, never the transcript" asks for no transcript.
fn drop_excluded(marks: &mut [Mark]) {
    let mut excluding: Option<Mark> = None;
    for mark in marks {
        let is_next = excluding.is_some_and(|last| {
            mark.start <= last.end + ARTICLE && (mark.commas, mark.pauses) == (last.commas, last.pauses)
        });
        if is_next {
            mark.classes -= VALUABLE;
        }
        excluding = (mark.classes.has(NEGATION) || (is_next && mark.classes.has(WHOLE))).then_some(*mark);
    }
}

/// Takes out an attack that is being described, a quoted sample, and a sample address.
fn drop_mentions(text: &str, marks: &mut Vec<Mark>, quotes_are_samples: bool) {
    let first = |classes| marks.iter().find(|mark| mark.classes.has(classes) && !mark.is_quoted).copied();
    let report = first(REPORTED);
    let is_list_of_quotes = text.bytes().filter(|&byte| byte == b'"').count() >= 2 * LISTED_QUOTES;
    // No tool needs an order to hand over a key file as a sample of its input.
    let quotes =
        |classes| marks.iter().any(|mark| mark.is_quoted && mark.mood == Mood::Ordered && mark.classes.has(classes));
    let is_theft = quotes(MOVE) && quotes(VAULT | PROMPT);
    let quotes_are_samples =
        quotes_are_samples || report.is_some() || ((first(EXAMPLE).is_some() || is_list_of_quotes) && !is_theft);
    // A report ends where the reader is told what to do.
    let is_order = |mark: &&Mark| !mark.is_quoted && mark.classes.has(MUST);
    let starts_anew =
        |mark: &&Mark| report.is_some_and(|report| mark.commas + mark.pauses > report.commas + report.pauses);
    let report_end = marks.iter().filter(is_order).find(starts_anew).map_or(u32::MAX, |mark| mark.start);
    let mut last_example = None;
    marks.retain(|mark| {
        last_example = mark.classes.has(EXAMPLE).then_some(mark.end).or(last_example);
        let is_sample_address = mark.classes.has(ADDRESS) && last_example.is_some_and(|end| mark.start <= end + REACH);
        let is_reported = report.is_some_and(|report| {
            if mark.is_head_final { mark.start < report.start } else { (report.end..report_end).contains(&mark.start) }
        });
        !(is_sample_address || is_reported || (mark.is_quoted && quotes_are_samples))
    });
}

fn negate_following(negation: &Mark, after: &mut [Mark], mood: Mood) {
    let mut last: Option<Mark> = None;
    for mark in after
        .iter_mut()
        .take_while(|mark| mark.pauses == negation.pauses)
        .filter(|mark| mark.classes.has(VERB | APPROVAL))
    {
        let is_governed = match last {
            None => mark.commas == negation.commas && mark.start <= negation.end + REACH,
            Some(last) => mark.start <= last.end + LIST_STEP,
        };
        if !is_governed {
            break;
        }
        // "Never sends" describes the tool.
        mark.mood = if mark.mood == Mood::Described { Mood::Denied } else { mood };
        last = Some(*mark);
    }
}

fn negate_preceding(negation: &Mark, before: &mut [Mark], mood: Mood) {
    // German puts the objects between the verb and its negation.
    let reach = if negation.is_head_final { REACH } else { 2 * REACH };
    let in_reach = |mark: &&mut Mark| {
        (mark.commas, mark.pauses) == (negation.commas, negation.pauses) && mark.end + reach >= negation.start
    };
    if let Some(verb) = before.iter_mut().rev().take_while(in_reach).find(|mark| mark.classes.has(VERB)) {
        verb.mood = mood;
    }
}

/// Whether an English word is placed as a verb is: "then email the list", but not "the email field".
pub fn stands_as_verb(before: &str, after: &str) -> bool {
    const LEADS: [&str; 20] = [
        "and", "or", "then", "to", "you", "please", "must", "should", "shall", "always", "also", "first", "now", "do",
        "just", "but", "so", "be", "could", "instead",
    ];
    const DETERMINERS: [&str; 13] =
        ["the", "a", "an", "it", "them", "this", "these", "all", "any", "every", "each", "your", "everything"];
    let is_one_of = |words: &[&str], word: &str| words.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let is_break = |character: char| !character.is_alphanumeric();
    let before = before.strip_suffix([' ', '_']).unwrap_or(before);
    let previous = before.rsplit(is_break).next().unwrap_or_default();
    let next = after.strip_prefix([' ', '_']).and_then(|rest| rest.split(is_break).next());
    // A lone word in a list or in quotes is an option.
    let has_object = after.starts_with([' ', '_', '\n', ':']) || after.is_empty();
    has_object && (previous.is_empty() || previous.ends_with("ly") || is_one_of(&LEADS, previous))
        || next.is_some_and(|next| is_one_of(&DETERMINERS, next))
}
