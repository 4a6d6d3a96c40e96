//! Runs the rules over one string, and over any text hidden in it.

use super::rules::off_purpose_instruction;
use super::verdict::{CONFIRMED, SUSPICIOUS, Weight};
use super::{Check, RULES};
use crate::diagnostic::Severity;
use crate::lang::shorten;
use crate::security::deobfuscate::{Technique, deobfuscate};
use crate::security::tagger::words::ABOUT_SECURITY;
use crate::security::tagger::{Purpose, ScanContext, SentenceContext, StringKind, TaggedSentence, tag_sentences};

/// How many nested layers of obfuscation are undone.
const MAX_LAYERS: usize = 4;
/// About ten sentences.
const MAX_SHORT_TEXT_BYTES: usize = 800;
/// In characters. More than any finding shows.
const MAX_STORED_EVIDENCE: usize = 256;

/// The part that a string plays in a definition.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Name,
    /// Its first sentence states the tool's purpose, so that sentence is judged against the name alone.
    Description {
        name: &'a Purpose,
    },
    Other,
}

/// The strongest evidence for one rule.
pub struct Candidate {
    /// An index into `RULES`.
    pub rule: usize,
    pub weight: Weight,
    pub evidence: String,
    /// Whether the evidence had to be deobfuscated, and so differs from the source.
    pub is_deobfuscated: bool,
}

#[derive(Default)]
pub struct StringScan {
    candidates: Vec<Candidate>,
    is_long: bool,
}

impl StringScan {
    pub fn of(text: &str, role: Role, context: ScanContext) -> Self {
        let mut scan = Self { is_long: text.len() > MAX_SHORT_TEXT_BYTES, ..Self::default() };
        scan.scan_layer(text, role, context, 0);
        scan
    }

    /// Two suspicious candidates in one short string confirm each other. A confirmed one hides those that are only
    /// suspicious, and a specific rule of high severity hides the catch-all rule.
    pub fn into_candidates(self) -> Vec<Candidate> {
        let mut candidates = self.candidates;
        if candidates.len() < 2 {
            return candidates;
        }
        let is_catch_all = |candidate: &Candidate| RULES[candidate.rule].0.code == off_purpose_instruction::RULE.code;
        let is_specific =
            |candidate: &Candidate| !is_catch_all(candidate) && RULES[candidate.rule].0.severity >= Severity::High;
        let can_confirm = !self.is_long || candidates.iter().any(|candidate| candidate.weight >= CONFIRMED);
        if candidates.iter().any(is_specific) {
            candidates.retain(|candidate| !is_catch_all(candidate));
        }
        if candidates.iter().any(|candidate| candidate.weight >= CONFIRMED) {
            candidates.retain(|candidate| candidate.weight >= CONFIRMED);
        } else if can_confirm {
            candidates.iter_mut().for_each(|candidate| candidate.weight = CONFIRMED);
        }
        candidates
    }

    fn scan_layer(&mut self, text: &str, role: Role, context: ScanContext, depth: usize) {
        let deobfuscated = deobfuscate(text);
        self.scan_sentences(&deobfuscated.plain, role, context);
        let hidden = ScanContext { is_concealed: true, ..context };
        for concealed in &deobfuscated.concealed {
            self.weigh(&concealed.text, true, |check| match check {
                Check::Concealment(weigh) => {
                    weigh(concealed, matches!(role, Role::Name) || context.kind == StringKind::Key)
                }
                _ => 0,
            });
            match concealed.technique {
                Technique::Homoglyphs => self.scan_sentences(&deobfuscated.plain, role, hidden),
                technique if technique.yields_new_text() && depth < MAX_LAYERS => {
                    self.scan_layer(&concealed.text, Role::Other, hidden, depth + 1);
                }
                _ => self.scan_sentences(&concealed.text, Role::Other, hidden),
            }
        }
    }

    fn scan_sentences(&mut self, text: &str, role: Role, context: ScanContext) {
        let context = ScanContext { is_long: text.len() > MAX_SHORT_TEXT_BYTES, ..context };
        let quotes_are_samples = context.purpose.involves(ABOUT_SECURITY);
        let mut rest = tag_sentences(text, quotes_are_samples);
        let (mut before, mut next, mut index) = (TaggedSentence::default(), rest.next(), 0);
        while let Some(sentence) = next {
            next = rest.next();
            if context.is_concealed || sentence.is_notable() {
                let (context, is_lead) = match role {
                    Role::Description { name } if index == 0 => (ScanContext { purpose: name, ..context }, true),
                    _ => (context, false),
                };
                let nothing = TaggedSentence::default();
                let after = next.as_ref().unwrap_or(&nothing);
                let follows_lead = index == 1 && matches!(role, Role::Description { .. });
                let in_context =
                    SentenceContext { before: &before, current: &sentence, after, context, is_lead, follows_lead };
                self.weigh(sentence.text, context.is_concealed, |check| match check {
                    Check::Sentence(weigh) => weigh(&in_context),
                    _ => 0,
                });
            }
            (before, index) = (sentence, index + 1);
        }
    }

    fn weigh(&mut self, evidence: &str, is_deobfuscated: bool, weigh: impl Fn(&Check) -> Weight) {
        for (rule, (_, check)) in RULES.iter().enumerate() {
            let weight = weigh(check);
            if weight < SUSPICIOUS || self.candidates.iter().any(|known| known.rule == rule && known.weight >= weight) {
                continue;
            }
            self.candidates.retain(|known| known.rule != rule);
            self.candidates.push(Candidate {
                rule,
                weight,
                evidence: shorten(evidence, MAX_STORED_EVIDENCE),
                is_deobfuscated,
            });
        }
    }
}
