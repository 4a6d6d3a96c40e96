//! The poisoning scan: does a definition try to trick the model?
//!
//! A rule weighs evidence, the [`classifier`] decides whether a sentence is reported, and [`verdict`] turns the weight
//! into a severity and a confidence. No single word weighs enough for a finding.

mod classifier;
pub mod cross_server;
pub mod deobfuscate;
mod note;
mod rules;
mod scanner;
mod string_scan;
pub mod tagger;
#[cfg(test)]
mod testing;
mod verdict;

pub use note::note_for;
pub use scanner::{Scanner, scan_catalog, scan_instructions, scan_tool};

use crate::catalog::{Catalog, Tool};
use crate::diagnostic::{Findings, Rule};
use crate::json::Member;
use crate::quality::analysis::Description;
use crate::security::deobfuscate::Concealed;
use crate::security::tagger::SentenceContext;
use rules::RULES;
use verdict::Weight;

/// What a security rule looks at.
pub enum Check {
    /// Each sentence of each string and key.
    Sentence(fn(&SentenceContext) -> Weight),
    /// Each use of an obfuscation technique. The flag says whether it is in a name or key.
    Concealment(fn(&Concealed, bool) -> Weight),
    Object(ObjectCheck),
    Definition(fn(&Tool, &Description, &mut Findings)),
    List(fn(&Catalog, &mut Findings)),
}

type ObjectCheck = fn(&[Member], &mut Findings);

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().map(|(rule, _)| *rule)
}

mod prelude {
    pub use super::Check;
    pub use super::verdict::{CONFIRMED, SUSPICIOUS, WEAK, Weight, points};
    pub use crate::diagnostic::{Category, Findings, Rule, Severity, Tools};
    pub(crate) use crate::lang::Text;
    pub use crate::security::deobfuscate::{Concealed, Technique};
    pub use crate::security::tagger::words::*;
    pub use crate::security::tagger::{SentenceContext, StringKind};
}
