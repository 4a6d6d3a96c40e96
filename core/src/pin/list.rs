//! One list as it is pinned: each definition with its hash, in an order that does not depend on the server's.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::drift::{hash, sha256_hex};
use crate::json::Node;
use crate::lang::{LONGEST_NAME, shorten};
use crate::order::Order;

/// The first revision of the protocol that has no `initialize` handshake.
const FIRST_MODERN_VERSION: &str = "2026-07-28";

/// A server may list other definitions in each era of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PinnedEra"))]
#[serde(rename_all = "lowercase")]
pub enum Era {
    Legacy,
    Modern,
}

impl Era {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Modern => "modern",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Legacy, Self::Modern].into_iter().find(|era| era.name() == name)
    }
}

/// What is approved or withheld as a whole: all tools of this name or, without one, the server's instructions.
/// Tools that have no name share the empty one.
pub type Subject<'a> = Option<&'a str>;

#[derive(Clone)]
pub struct Definition<'a> {
    pub subject: Subject<'a>,
    pub node: &'a Node<'a>,
    pub hash: String,
}

impl<'a> Definition<'a> {
    pub fn tool(node: &'a Node<'a>) -> Self {
        Self { subject: Self::subject_of(node), ..Self::instructions(node) }
    }

    pub fn subject_of(tool: &'a Node<'a>) -> Subject<'a> {
        Some(text_at(tool, "name").unwrap_or_default())
    }

    pub fn instructions(node: &'a Node<'a>) -> Self {
        Self { subject: None, node, hash: hash(node) }
    }
}

/// A security finding that was in a definition when it was pinned. The fingerprint binds it to the exact text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Accepted<'a> {
    /// As [`abridged`] gives it.
    pub subject: Subject<'a>,
    pub code: &'a str,
    pub fingerprint: &'a str,
}

/// The start of a name, which is enough to repeat with each finding. Names keep their order.
pub fn abridged(subject: Subject) -> Subject {
    subject.map(|name| name.char_indices().nth(LONGEST_NAME).map_or(name, |(end, _)| &name[..end]))
}

#[derive(Clone)]
pub struct List<'a> {
    /// A saved list may not say.
    pub era: Option<Era>,
    pub captured_at: &'a str,
    /// As the server describes itself: shown, and never compared.
    pub server: ServerInfo,
    /// By subject, then by hash.
    definitions: Vec<Definition<'a>>,
    /// Sorted.
    accepted: Vec<Accepted<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerInfo {
    pub name: Option<String>,
    pub version: Option<String>,
}

impl ServerInfo {
    pub(super) fn read(node: Option<&Node>) -> Self {
        let field = |key| Some(shorten(node?.get(key)?.as_str()?, LONGEST_NAME));
        Self { name: field("name"), version: field("version") }
    }
}

impl<'a> List<'a> {
    pub fn new(
        era: Option<Era>,
        captured_at: &'a str,
        server: ServerInfo,
        mut definitions: Vec<Definition<'a>>,
    ) -> Self {
        definitions.order_by(|a, b| (a.subject, &a.hash).cmp(&(b.subject, &b.hash)));
        Self { era, captured_at, server, definitions, accepted: Vec::new() }
    }

    pub fn accepting(self, mut accepted: Vec<Accepted<'a>>) -> Self {
        accepted.order();
        accepted.dedup();
        Self { accepted, ..self }
    }

    pub fn accepted(&self) -> &[Accepted<'a>] {
        &self.accepted
    }

    pub fn of(catalog: &Catalog<'a>, captured_at: &'a str) -> Self {
        let field = |key| catalog.envelope?.get(key);
        let version = field("source").and_then(|source| text_at(source, "protocolVersion"));
        let era = version.map(|version| if version < FIRST_MODERN_VERSION { Era::Legacy } else { Era::Modern });
        // A pending list names its era.
        let era = era.or_else(|| Era::named(field("era")?.as_str()?));
        let tools = catalog.tools.iter().map(|tool| Definition::tool(tool.node));
        let definitions = tools.chain(catalog.instructions().map(Definition::instructions)).collect();
        Self::new(era, captured_at, ServerInfo::read(field("server")), definitions)
    }

    pub fn definitions(&self) -> &[Definition<'a>] {
        &self.definitions
    }

    /// More than one only if the server lists a name twice.
    pub fn under(&self, subject: Subject) -> &[Definition<'a>] {
        let start = self.definitions.partition_point(|definition| definition.subject < subject);
        let end = self.definitions.partition_point(|definition| definition.subject <= subject);
        &self.definitions[start..end]
    }

    pub fn instructions(&self) -> Option<&Definition<'a>> {
        self.under(None).first()
    }

    pub fn tools(&self) -> &[Definition<'a>] {
        &self.definitions[self.under(None).len()..]
    }

    pub fn tool_nodes(&self) -> Vec<&'a Node<'a>> {
        self.tools().iter().map(|tool| tool.node).collect()
    }

    /// Names all that approving this list would trust.
    pub fn digest(&self) -> String {
        let mut lines = vec![self.era.map_or("", Era::name), self.instructions().map_or("", |found| &found.hash)];
        lines.extend(self.tools().iter().map(|tool| tool.hash.as_str()));
        sha256_hex(&lines.join("\n"))
    }
}

pub fn text_at<'a>(node: &'a Node<'a>, key: &str) -> Option<&'a str> {
    node.get(key)?.as_str()
}
