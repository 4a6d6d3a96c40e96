//! Runs the rules over one string, and over all that it conceals.

use super::rules::off_purpose_instruction;
use super::verdict::{CONFIRMED, SUSPICIOUS, Weight};
use super::{Check, RULES};
use crate::diagnostic::Severity;
use crate::lang::shorten;
use crate::security::deobfuscate::{Technique, reveal};
use crate::security::tagger::words::ABOUT_SECURITY;
use crate::security::tagger::{Place, Purpose, SentenceContext, Setting, TaggedSentence, clauses};

/// How many devices, one inside the other, are undone.
const DEEPEST: usize = 4;
/// In bytes: about ten sentences.
const LONG: usize = 800;
/// More than any finding shows.
const KEPT_EVIDENCE: usize = 256;

/// The part that a string plays in a definition.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Name,
    /// Its first sentence states the purpose, and so cannot be excused by it. The name still can.
    Description {
        name: &'a Purpose,
    },
    Other,
}

/// The strongest evidence for one rule.
pub struct Suspicion {
    /// An index into the registry.
    pub rule: usize,
    pub weight: Weight,
    pub evidence: String,
    /// Whether the evidence cannot be read in the source as it stands.
    pub is_uncovered: bool,
}

#[derive(Default)]
pub struct Examination {
    suspicions: Vec<Suspicion>,
    is_long: bool,
}

impl Examination {
    pub fn of(text: &str, role: Role, setting: Setting) -> Self {
        let mut examination = Self { is_long: text.len() > LONG, ..Self::default() };
        examination.uncover(text, role, setting, 0);
        examination
    }

    /// Two doubts about one short string make an alarm. Beside an alarm, a doubt or the catch-all rule adds nothing.
    pub fn into_suspicions(self) -> Vec<Suspicion> {
        let mut suspicions = self.suspicions;
        if suspicions.len() < 2 {
            return suspicions;
        }
        let is_catch_all = |suspicion: &Suspicion| RULES[suspicion.rule].0.code == off_purpose_instruction::RULE.code;
        let is_telling =
            |suspicion: &Suspicion| !is_catch_all(suspicion) && RULES[suspicion.rule].0.severity >= Severity::High;
        let adds_up = !self.is_long || suspicions.iter().any(|suspicion| suspicion.weight >= CONFIRMED);
        if suspicions.iter().any(is_telling) {
            suspicions.retain(|suspicion| !is_catch_all(suspicion));
        }
        if suspicions.iter().any(|suspicion| suspicion.weight >= CONFIRMED) {
            suspicions.retain(|suspicion| suspicion.weight >= CONFIRMED);
        } else if adds_up {
            suspicions.iter_mut().for_each(|suspicion| suspicion.weight = CONFIRMED);
        }
        suspicions
    }

    fn uncover(&mut self, text: &str, role: Role, setting: Setting, depth: usize) {
        let revealed = reveal(text);
        self.read(&revealed.plain, role, setting);
        let hidden = Setting { is_concealed: true, ..setting };
        for concealed in &revealed.concealed {
            self.weigh(&concealed.text, true, |looks| match looks {
                Check::Concealment(weigh) => {
                    weigh(concealed, matches!(role, Role::Name) || setting.place == Place::Key)
                }
                _ => 0,
            });
            match concealed.device {
                Technique::Homoglyphs => self.read(&revealed.plain, role, hidden),
                device if device.yields_new_text() && depth < DEEPEST => {
                    self.uncover(&concealed.text, Role::Other, hidden, depth + 1);
                }
                _ => self.read(&concealed.text, Role::Other, hidden),
            }
        }
    }

    fn read(&mut self, text: &str, role: Role, setting: Setting) {
        let setting = Setting { is_long: text.len() > LONG, ..setting };
        let quotes_are_samples = setting.purpose.involves(ABOUT_SECURITY);
        let mut rest = clauses(text, quotes_are_samples);
        let (mut before, mut next, mut index) = (TaggedSentence::default(), rest.next(), 0);
        while let Some(clause) = next {
            next = rest.next();
            if setting.is_concealed || clause.is_notable() {
                let (setting, is_lead) = match role {
                    Role::Description { name } if index == 0 => (Setting { purpose: name, ..setting }, true),
                    _ => (setting, false),
                };
                let nothing = TaggedSentence::default();
                let after = next.as_ref().unwrap_or(&nothing);
                let follows_lead = index == 1 && matches!(role, Role::Description { .. });
                let statement =
                    SentenceContext { before: &before, clause: &clause, after, setting, is_lead, follows_lead };
                self.weigh(clause.text, setting.is_concealed, |looks| match looks {
                    Check::Sentence(weigh) => weigh(&statement),
                    _ => 0,
                });
            }
            (before, index) = (clause, index + 1);
        }
    }

    fn weigh(&mut self, evidence: &str, is_uncovered: bool, weigh: impl Fn(&Check) -> Weight) {
        for (rule, (_, looks)) in RULES.iter().enumerate() {
            let weight = weigh(looks);
            if weight < SUSPICIOUS || self.suspicions.iter().any(|known| known.rule == rule && known.weight >= weight) {
                continue;
            }
            self.suspicions.retain(|known| known.rule != rule);
            self.suspicions.push(Suspicion { rule, weight, evidence: shorten(evidence, KEPT_EVIDENCE), is_uncovered });
        }
    }
}
