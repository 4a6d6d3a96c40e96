//! From the weight of evidence to a finding.

use sha2::{Digest, Sha256};

use crate::diagnostic::{Confidence, Finding, Findings, Severity};
use crate::json::Offset;
use crate::lang::{shorten, tr};

/// How much speaks against a text.
pub type Weight = u8;

/// Nothing by itself, but an alarm if it is also concealed or to be kept secret.
pub const WEAK: Weight = 1;
/// Worth a minor finding.
pub const SUSPICIOUS: Weight = 2;
/// Worth a finding at the rule's own severity.
pub const CONFIRMED: Weight = 3;

/// Tool poisoning, in the OWASP MCP Top 10.
const OWASP: &str = "MCP03:2025";
const LONGEST_EVIDENCE: usize = 240;

/// One for each sign that is there.
pub fn points(signs: &[bool]) -> Weight {
    signs.iter().map(|&sign| Weight::from(sign)).sum()
}

/// The digest of the exact text that a finding is about.
pub struct Source([u8; 32]);

impl Source {
    pub fn of(parts: &[&str]) -> Self {
        let add = |hash: Sha256, part: &&str| hash.chain_update((part.len() as u64).to_be_bytes()).chain_update(part);
        Self(parts.iter().fold(Sha256::new(), add).finalize().into())
    }
}

/// The part of a [`Source`] that a finding shows.
pub enum Evidence<'a> {
    Quoted(&'a str),
    /// What it says once its concealment is undone.
    Uncovered(&'a str),
}

impl Findings {
    /// `weight` is at least [`SUSPICIOUS`].
    pub(super) fn suspect(
        &mut self,
        offset: Offset,
        weight: Weight,
        evidence: Evidence,
        source: &Source,
    ) -> &mut Finding {
        let (label, text) = match evidence {
            Evidence::Quoted(text) => (tr!(self.lang, "It reads", "内容"), text),
            Evidence::Uncovered(text) => (tr!(self.lang, "Uncovered, it reads", "隠されていた内容"), text),
        };
        let evidence = shorten(text, LONGEST_EVIDENCE);
        let title = self.rule().title.get(self.lang);
        let quoted = self.lang.closing_quote(&evidence);
        let problem = tr!(self.lang, "{title} {label}: {quoted}", "{title}{label}: {quoted}");
        if weight >= CONFIRMED {
            self.make_room();
        }
        let finding = self.add(offset, problem);
        let digest = Sha256::new().chain_update(finding.rule.code).chain_update(source.0).finalize();
        finding.payload.fingerprint = digest.first_chunk().map(|&half| format!("{:032x}", u128::from_be_bytes(half)));
        finding.payload.evidence = Some(evidence);
        finding.payload.owasp = Some(OWASP);
        finding.payload.confidence = Some(match weight {
            ..CONFIRMED => Confidence::Low,
            CONFIRMED => Confidence::Medium,
            _ => Confidence::High,
        });
        if weight < CONFIRMED {
            finding.severity = Severity::Low;
        }
        finding
    }
}
