//! Will a model understand it? The analysis of each definition, the score, and the rules.

pub mod analysis;
mod rules;
pub mod score;
mod server;
mod similar;

pub use server::ServerAnalysis;

use crate::diagnostic::{Finding, Findings, Rule};
use crate::lang::Lang;
use analysis::ToolAnalysis;
use rules::RULES;

/// What a quality rule looks at.
pub enum Check {
    Tool(fn(&ToolAnalysis, &mut Findings)),
    Server(fn(&ServerAnalysis, &mut Findings)),
}

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().map(|(rule, _)| *rule)
}

pub fn check_tool(analysis: &ToolAnalysis, lang: Lang) -> Vec<Finding> {
    run(lang, |check, out| {
        if let Check::Tool(check) = check {
            check(analysis, out);
        }
    })
}

pub fn check_server(server: &ServerAnalysis, lang: Lang) -> Vec<Finding> {
    run(lang, |check, out| {
        if let Check::Server(check) = check {
            check(server, out);
        }
    })
}

fn run(lang: Lang, apply: impl Fn(&Check, &mut Findings)) -> Vec<Finding> {
    let findings_of = |(rule, check): &(&'static Rule, Check)| {
        let mut out = Findings::new(rule, lang);
        apply(check, &mut out);
        out.take()
    };
    RULES.iter().flat_map(findings_of).collect()
}

/// What every rule file needs.
mod prelude {
    pub use super::analysis::ToolAnalysis;
    pub use super::{Check, ServerAnalysis};
    pub use crate::diagnostic::{Category, Findings, Rule, Severity, Tools};
    pub(crate) use crate::diagnostic::{Message, message, quote};
    pub(crate) use crate::lang::{Text, plural};
}
