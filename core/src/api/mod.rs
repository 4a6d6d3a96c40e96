//! One function for each job: text and options in, a report out.

pub mod detect;
pub mod diff;
pub mod hash;
pub mod lint;
pub mod lint_sarif;
pub mod parse;
pub mod redaction;
pub mod scan;
