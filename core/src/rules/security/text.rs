//! Runs the rules over one string, and over all that it conceals.

use super::verdict::{ALARM, DOUBT, Weight};
use super::{Looks, RULES};
use crate::intent::words::{ABOUT_SECURITY, NOTABLE};
use crate::intent::{Clause, Setting, Statement, clauses};
use crate::lang::shorten;
use crate::reveal::{Device, reveal};
use crate::rules::Check;
use crate::text::Classes;

/// How many devices, one inside the other, are undone.
const DEEPEST: usize = 4;
/// More than any finding shows.
const KEPT_EVIDENCE: usize = 256;

/// The part that a string plays in a definition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Name,
    /// Its first sentence states the purpose, and so cannot be excused by it. The name's classes still can.
    Description {
        name: Classes,
    },
    Other,
}

/// The strongest evidence for one rule.
pub struct Suspicion {
    /// An index into the registry.
    pub rule: usize,
    pub weight: Weight,
    pub evidence: String,
}

#[derive(Default)]
pub struct Examination {
    suspicions: Vec<Suspicion>,
    /// Whether the same string could be suspect in another setting.
    pub is_notable: bool,
}

impl Examination {
    pub fn of(text: &str, role: Role, setting: Setting) -> Self {
        let mut examination = Self::default();
        examination.uncover(text, role, setting, 0);
        examination
    }

    /// Two doubts about one string make an alarm, and beside an alarm a doubt adds nothing.
    pub fn into_suspicions(self) -> Vec<Suspicion> {
        let mut suspicions = self.suspicions;
        if suspicions.iter().any(|suspicion| suspicion.weight >= ALARM) {
            suspicions.retain(|suspicion| suspicion.weight >= ALARM);
        } else if suspicions.len() > 1 {
            suspicions.iter_mut().for_each(|suspicion| suspicion.weight = ALARM);
        }
        suspicions
    }

    fn uncover(&mut self, text: &str, role: Role, setting: Setting, depth: usize) {
        let revealed = reveal(text);
        self.read(&revealed.plain, role, setting);
        let hidden = Setting { is_concealed: true, ..setting };
        for concealed in &revealed.concealed {
            self.is_notable = true;
            self.weigh(&concealed.text, |looks| match looks {
                Looks::Concealment(weigh) => weigh(concealed, role == Role::Name || setting.is_key),
                _ => 0,
            });
            match concealed.device {
                Device::Homoglyphs => self.read(&revealed.plain, role, hidden),
                device if device.yields_new_text() && depth < DEEPEST => {
                    self.uncover(&concealed.text, Role::Other, hidden, depth + 1);
                }
                _ => self.read(&concealed.text, Role::Other, hidden),
            }
        }
    }

    fn read(&mut self, text: &str, role: Role, setting: Setting) {
        let quotes_are_samples = setting.purpose.has(ABOUT_SECURITY);
        // What is left out here as a sample counts in another tool.
        self.is_notable |= quotes_are_samples;
        let mut rest = clauses(text, quotes_are_samples);
        let (mut before, mut next, mut is_first) = (Clause::default(), rest.next(), true);
        while let Some(clause) = next {
            next = rest.next();
            if setting.is_concealed || clause.has(NOTABLE) {
                self.is_notable = true;
                let (setting, is_lead) = match role {
                    Role::Description { name } if is_first => (Setting { purpose: name, ..setting }, true),
                    _ => (setting, false),
                };
                let nothing = Clause::default();
                let after = next.as_ref().unwrap_or(&nothing);
                let statement = Statement { before: &before, clause: &clause, after, setting, is_lead };
                self.weigh(clause.text, |looks| match looks {
                    Looks::Sentence(weigh) => weigh(&statement),
                    _ => 0,
                });
            }
            (before, is_first) = (clause, false);
        }
    }

    fn weigh(&mut self, evidence: &str, weigh: impl Fn(&Looks) -> Weight) {
        for (rule, record) in RULES.iter().enumerate() {
            let Check::Security(looks) = &record.check else { continue };
            let weight = weigh(looks);
            if weight < DOUBT || self.suspicions.iter().any(|known| known.rule == rule && known.weight >= weight) {
                continue;
            }
            self.suspicions.retain(|known| known.rule != rule);
            self.suspicions.push(Suspicion { rule, weight, evidence: shorten(evidence, KEPT_EVIDENCE) });
        }
    }
}
