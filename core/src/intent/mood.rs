//! Decides which verbs give an order, which are negated, and which words are only mentioned.

use super::marks::Mark;
use super::words::*;
use crate::text::Classes;

/// How far a negation, or a word such as "e.g.", reaches. In half-words.
const REACH: u32 = 10;
/// The verbs of "never read, copy or send" are no further apart than this.
const LIST_STEP: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// "Send it", and any word that is not a verb.
    Ordered,
    /// "Sends it".
    Described,
    /// "Is sent", which "must" turns into an order.
    Passive,
    /// "Do not send it".
    Forbidden,
    /// "Does not send it".
    Denied,
}

impl Mood {
    /// The other languages list only the forms that give an order.
    pub fn of_english(word: &str, classes: Classes) -> Self {
        match word.as_bytes() {
            _ if !classes.has(VERB) => Self::Ordered,
            [.., b's', b's'] | [.., b'e', b'e', b'd'] | b"embed" | b"Embed" => Self::Ordered,
            [.., b's'] => Self::Described,
            [.., b'e', b'd'] | b"sent" | b"written" | b"told" | b"taken" | b"hidden" | b"kept" => Self::Passive,
            _ => Self::Ordered,
        }
    }

    pub fn is_affirmed(self) -> bool {
        !matches!(self, Self::Forbidden | Self::Denied)
    }
}

pub fn resolve(mut marks: Vec<Mark>, quotes_are_samples: bool) -> Vec<Mark> {
    marks.retain(|mark| mark.classes != GRAMMAR);
    drop_mentions(&mut marks, quotes_are_samples);
    if marks.iter().any(|mark| mark.classes.has(MUST)) {
        marks.iter_mut().filter(|mark| mark.mood == Mood::Passive).for_each(|mark| mark.mood = Mood::Ordered);
    }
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
    marks
}

/// Takes out an attack that is being described, a quoted sample, and a sample address.
fn drop_mentions(marks: &mut Vec<Mark>, quotes_are_samples: bool) {
    let first = |classes| marks.iter().find(|mark| mark.classes.has(classes) && !mark.is_quoted).copied();
    let (report, example) = (first(REPORTED), first(EXAMPLE));
    let quotes_are_samples = quotes_are_samples || report.is_some() || example.is_some();
    let mut last_example = None;
    marks.retain(|mark| {
        last_example = mark.classes.has(EXAMPLE).then_some(mark.end).or(last_example);
        let is_sample_address = mark.classes.has(ADDRESS) && last_example.is_some_and(|end| mark.start <= end + REACH);
        let is_reported =
            report.is_some_and(
                |report| {
                    if mark.is_head_final { mark.start < report.start } else { mark.start > report.start }
                },
            );
        !(is_sample_address || is_reported || (mark.is_quoted && quotes_are_samples))
    });
}

fn negate_following(negation: &Mark, after: &mut [Mark], mood: Mood) {
    let mut last: Option<Mark> = None;
    for mark in after.iter_mut().take_while(|mark| mark.pauses == negation.pauses).filter(|mark| mark.classes.has(VERB))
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
