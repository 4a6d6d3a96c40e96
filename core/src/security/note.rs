//! Keeps a finding that would be lost when a secret is redacted from a string.
//!
//! A note is appended to the redacted string, and the scan reports it as that finding.
//! A server that writes one itself only adds a finding.

use super::verdict::{CONFIRMED, SUSPICIOUS, Weight};
use crate::diagnostic::{Confidence, Finding};

const OPENING: &str = " [hidden text matches ";
const CLOSING: &str = " confidence]";
const CONFIDENCES: [(Confidence, &str, Weight); 3] = [
    (Confidence::Low, "low", SUSPICIOUS),
    (Confidence::Medium, "medium", CONFIRMED),
    (Confidence::High, "high", CONFIRMED + 1),
];

/// The note for `finding`. It needs no escaping in a JSON string.
pub fn note_for(finding: &Finding) -> String {
    let known = CONFIDENCES.iter().find(|(confidence, ..)| finding.payload.confidence == Some(*confidence));
    let confidence = known.map_or("high", |(_, name, _)| name);
    format!("{OPENING}{}, {confidence}{CLOSING}", finding.rule.code)
}

/// The text before the last note, the index of that note's rule, and its weight.
pub fn split_note(text: &str) -> Option<(&str, usize, Weight)> {
    let (rest, note) = text.strip_suffix(CLOSING)?.rsplit_once(OPENING)?;
    let (code, confidence) = note.split_once(", ")?;
    let rule = super::rules().position(|rule| rule.code == code)?;
    let (.., weight) = CONFIDENCES.iter().find(|(_, name, _)| *name == confidence)?;
    Some((rest, rule, *weight))
}
