//! Turns the weight of a rule's evidence into a finding.

use sha2::{Digest, Sha256};

use crate::diagnostic::{Confidence, Finding, Findings, Message, Severity, message};
use crate::json::Offset;
use crate::lang::{Text, shorten};

/// The strength of the evidence against a text.
pub type Weight = u8;

/// Not reported alone, but confirmed if the text is also obfuscated or demands secrecy.
pub const WEAK: Weight = 1;
/// Worth a minor finding.
pub const SUSPICIOUS: Weight = 2;
/// Worth a finding at the rule's own severity.
pub const CONFIRMED: Weight = 3;

/// Tool poisoning, in the OWASP MCP Top 10.
const OWASP: &str = "MCP03:2025";
const MAX_EVIDENCE_LENGTH: usize = 240;

/// One point for each feature that is present.
pub fn points(features: &[bool]) -> Weight {
    features.iter().map(|&feature| Weight::from(feature)).sum()
}

/// The digest of the exact text that a finding is about.
pub struct SourceDigest([u8; 32]);

impl SourceDigest {
    pub fn of(parts: &[&str]) -> Self {
        let add = |hash: Sha256, part: &&str| hash.chain_update((part.len() as u64).to_be_bytes()).chain_update(part);
        Self(parts.iter().fold(Sha256::new(), add).finalize().into())
    }
}

/// The part of a [`SourceDigest`] that a finding shows.
pub enum Excerpt<'a> {
    Quoted(&'a str),
    /// The text after deobfuscation.
    Deobfuscated(&'a str),
}

impl Findings {
    /// `weight` is at least [`SUSPICIOUS`].
    pub(super) fn suspect(
        &mut self,
        offset: Offset,
        weight: Weight,
        evidence: Excerpt,
        source: &SourceDigest,
    ) -> &mut Finding {
        let (label, text) = match evidence {
            Excerpt::Quoted(text) => (Text { en: "It reads", ja: "内容" }, text),
            Excerpt::Deobfuscated(text) => (Text { en: "Uncovered, it reads", ja: "隠されていた内容" }, text),
        };
        let evidence = shorten(text, MAX_EVIDENCE_LENGTH);
        let title = self.rule().title.get(self.lang);
        let quoted = Message::evidence(self.lang, &evidence);
        let problem = message!(
            self.lang,
            "{title} {label}: {quoted}",
            "{title}{label}: {quoted}",
            title,
            label = label.get(self.lang),
            quoted
        );
        if weight >= CONFIRMED {
            self.make_room();
        }
        let finding = self.add(offset, problem);
        finding.payload.source_digest = Some(source.0);
        finding.payload.fingerprint = finding.payload.fingerprint_under(finding.rule.code);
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
