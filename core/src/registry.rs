//! The list of every rule, from which the manual, the settings' schema and SARIF are made.

use crate::conformance;
use crate::diagnostic::Rule;
use crate::quality;
use crate::security;

/// Every rule, in the order of their findings.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    security::rules().chain(quality::rules()).chain(conformance::rules())
}
