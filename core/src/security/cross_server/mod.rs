//! What shows only when servers are read side by side. `docs/machine.md` is its manual.

mod directives;
mod fingerprint;
mod names;

pub use names::SHARED_TOOL_NAMES;

use crate::catalog::Catalog;
use crate::diagnostic::{Finding, Message, Payload, Rule, Severity, Tools};
use crate::json::Node;
use crate::lang::{Lang, Text};

pub struct Server<'a> {
    pub label: &'a str,
    /// Its client's config.
    pub file: &'a str,
    pub catalog: Catalog<'a>,
}

/// A finding about more than one server.
pub struct CrossServerFinding<'a> {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// The server that gives a directive comes first.
    pub servers: Vec<&'a Server<'a>>,
    pub tool_names: Vec<&'a str>,
    /// The whole text that it is about, beside the names.
    pub source: &'a str,
    pub problem: Message,
    /// What the user of these servers can do. A security rule's own advice is for a server's author.
    pub fix: Text,
}

/// Look-alike names, then directives about another server's tools, then shared names.
pub fn scan<'a>(servers: &'a [Server<'a>], lang: Lang) -> Vec<CrossServerFinding<'a>> {
    let (lookalikes, shared) = names::compare(servers, lang);
    lookalikes.into_iter().chain(directives::find(servers, lang)).chain(shared).collect()
}

impl<'a> Server<'a> {
    /// Each tool with its name, and then the instructions, which have none.
    pub fn definitions(&self) -> impl Iterator<Item = (Option<&'a str>, &'a Node<'a>)> {
        let tools = self.catalog.tools.iter().map(|tool| (Some(tool.name), tool.node));
        tools.chain(self.catalog.instructions().map(|node| (None, node)))
    }
}

impl CrossServerFinding<'_> {
    /// As a finding on one list, which is what the settings apply to. It has no offset.
    pub fn to_finding(&self) -> Finding {
        let payload = Payload {
            tools: Some(Tools::Names(self.tool_names.iter().map(|&name| name.to_owned()).collect())),
            fingerprint: (self.rule.code != SHARED_TOOL_NAMES.code)
                .then(|| fingerprint::fingerprint(self.rule.code, &self.tool_names, self.source)),
            ..Payload::default()
        };
        Finding { rule: self.rule, severity: self.severity, offset: 0, problem: self.problem.clone(), payload }
    }
}
