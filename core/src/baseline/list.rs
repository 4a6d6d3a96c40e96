//! One list as it is pinned: each definition with its hash, in an order that does not depend on the server's.

use serde::Serialize;

use super::variant::{Era, Variant};
use crate::catalog::Catalog;
use crate::json::{Node, hash, sha256_hex};
use crate::lang::{MAX_NAME_CHARS, shorten};

/// The kinds of definition that were read. Any other kind is unknown, rather than empty.
/// The instructions are always read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coverage {
    pub tools: bool,
}

impl Coverage {
    pub const ALL: Self = Self { tools: true };
    pub const INSTRUCTIONS: Self = Self { tools: false };

    pub fn names(self) -> &'static [&'static str] {
        if self.tools { &["instructions", "tools"] } else { &["instructions"] }
    }

    pub fn includes(self, key: ItemKey) -> bool {
        key == ItemKey::Instructions || self.tools
    }
}

/// What is approved or withheld as a whole. Unlike a diagnostic's `ItemId`, it has the name in full.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKey<'a> {
    Instructions,
    /// All tools with this name. Tools that have no name share the empty one.
    Tool(&'a str),
}

impl<'a> ItemKey<'a> {
    pub fn tool_name(self) -> Option<&'a str> {
        match self {
            Self::Instructions => None,
            Self::Tool(name) => Some(name),
        }
    }

    /// With a long name cut short, for storing it beside each finding. Keys keep their order.
    pub fn truncated(self) -> Self {
        let cut = |name: &'a str| name.char_indices().nth(MAX_NAME_CHARS).map_or(name, |(end, _)| &name[..end]);
        self.tool_name().map_or(self, |name| Self::Tool(cut(name)))
    }
}

#[derive(Clone)]
pub struct Definition<'a> {
    pub key: ItemKey<'a>,
    pub node: &'a Node<'a>,
    pub hash: String,
}

impl<'a> Definition<'a> {
    pub fn tool(node: &'a Node<'a>) -> Self {
        Self { key: Self::key_of(node), ..Self::instructions(node) }
    }

    pub fn key_of(tool: &'a Node<'a>) -> ItemKey<'a> {
        ItemKey::Tool(text_at(tool, "name").unwrap_or_default())
    }

    pub fn instructions(node: &'a Node<'a>) -> Self {
        Self { key: ItemKey::Instructions, node, hash: hash(node) }
    }
}

/// A security finding that was in a definition when it was pinned. The fingerprint binds it to the exact text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Accepted<'a> {
    /// As [`ItemKey::truncated`] gives it.
    pub key: ItemKey<'a>,
    pub code: &'a str,
    pub fingerprint: &'a str,
}

#[derive(Clone)]
pub struct List<'a> {
    pub variant: Variant,
    pub coverage: Coverage,
    pub captured_at: &'a str,
    /// As the server describes itself: shown, and never compared.
    pub server: ServerInfo,
    /// By item, then by hash.
    definitions: Vec<Definition<'a>>,
    /// Sorted.
    accepted: Vec<Accepted<'a>>,
    /// Digests of the strings in which `***` is the server's own, and no hidden secret. Sorted.
    literals: Vec<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerInfo {
    pub name: Option<String>,
    pub version: Option<String>,
}

impl ServerInfo {
    pub(super) fn read(node: Option<&Node>) -> Self {
        let field = |key| Some(shorten(node?.get(key)?.as_str()?, MAX_NAME_CHARS));
        Self { name: field("name"), version: field("version") }
    }
}

impl<'a> List<'a> {
    pub fn new(
        variant: Variant,
        captured_at: &'a str,
        server: ServerInfo,
        mut definitions: Vec<Definition<'a>>,
    ) -> Self {
        definitions.sort_by(|a, b| (a.key, &a.hash).cmp(&(b.key, &b.hash)));
        Self {
            variant,
            coverage: Coverage::ALL,
            captured_at,
            server,
            definitions,
            accepted: Vec::new(),
            literals: Vec::new(),
        }
    }

    pub fn covering(self, coverage: Coverage) -> Self {
        Self { coverage, ..self }
    }

    /// A copy with other definitions, and no accepted findings.
    pub fn with_definitions(&self, definitions: Vec<Definition<'a>>) -> Self {
        let list = Self::new(self.variant.clone(), self.captured_at, self.server.clone(), definitions);
        list.covering(self.coverage).with_literals(self.literals.iter().copied())
    }

    pub fn with_literals(mut self, more: impl Iterator<Item = &'a str>) -> Self {
        self.literals.extend(more);
        self.literals.sort();
        self.literals.dedup();
        self
    }

    pub fn literals(&self) -> &[&'a str] {
        &self.literals
    }

    pub fn accepting(self, mut accepted: Vec<Accepted<'a>>) -> Self {
        accepted.sort();
        accepted.dedup();
        Self { accepted, ..self }
    }

    pub fn accepted(&self) -> &[Accepted<'a>] {
        &self.accepted
    }

    pub fn accepted_for(&self, key: ItemKey) -> &[Accepted<'a>] {
        let key = key.truncated();
        let start = self.accepted.partition_point(|finding| finding.key < key);
        let end = self.accepted.partition_point(|finding| finding.key <= key);
        &self.accepted[start..end]
    }

    /// Whether storing one in place of the other would change only the time and the variant.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self.hashes() == other.hashes()
            && (self.coverage, &self.accepted, &self.server) == (other.coverage, &other.accepted, &other.server)
    }

    /// The instructions, then each name in any of the lists, in order.
    pub fn keys<'l>(lists: impl Iterator<Item = &'l Self>) -> Vec<ItemKey<'a>>
    where
        'a: 'l,
    {
        let definitions = lists.flat_map(Self::definitions);
        let mut keys: Vec<_> = definitions.map(|definition| definition.key).chain([ItemKey::Instructions]).collect();
        keys.sort();
        keys.dedup();
        keys
    }

    pub fn of(catalog: &Catalog<'a>, captured_at: &'a str) -> Self {
        let tools = catalog.tools.iter().map(|tool| Definition::tool(tool.node));
        let definitions = tools.chain(catalog.instructions().map(Definition::instructions)).collect();
        let server = ServerInfo::read(catalog.envelope.and_then(|envelope| envelope.get("server")));
        Self::new(Variant::of(catalog), captured_at, server, definitions)
            .with_literals(catalog.envelope.into_iter().flat_map(literals_in))
    }

    /// Only the definitions, for comparing them.
    pub fn of_nodes(tools: &[&'a Node<'a>], instructions: Option<&'a Node<'a>>) -> Self {
        let definitions =
            tools.iter().map(|tool| Definition::tool(tool)).chain(instructions.map(Definition::instructions));
        Self::new(Variant::default(), "", ServerInfo::read(None), definitions.collect())
    }

    pub fn definitions(&self) -> &[Definition<'a>] {
        &self.definitions
    }

    /// More than one only if the server lists a name twice.
    pub fn get(&self, key: ItemKey) -> &[Definition<'a>] {
        let start = self.definitions.partition_point(|definition| definition.key < key);
        let end = self.definitions.partition_point(|definition| definition.key <= key);
        &self.definitions[start..end]
    }

    pub fn instructions(&self) -> Option<&Definition<'a>> {
        self.get(ItemKey::Instructions).first()
    }

    pub fn tools(&self) -> &[Definition<'a>] {
        &self.definitions[self.get(ItemKey::Instructions).len()..]
    }

    pub fn tool_nodes(&self) -> Vec<&'a Node<'a>> {
        self.tools().iter().map(|tool| tool.node).collect()
    }

    /// A hash of everything that approving this list would trust.
    pub fn digest(&self) -> String {
        sha256_hex(&format!("{}\n{}", self.variant.era.map_or("", Era::name), self.hashes().join("\n")))
    }

    /// The first is that of the instructions, or empty.
    fn hashes(&self) -> Vec<&str> {
        let instructions = self.instructions().map_or("", |found| &found.hash);
        [instructions].into_iter().chain(self.tools().iter().map(|tool| tool.hash.as_str())).collect()
    }
}

pub fn literals_in<'a>(holder: &'a Node<'a>) -> impl Iterator<Item = &'a str> {
    holder.get("literals").map_or(&[][..], Node::items).iter().filter_map(Node::as_str)
}

pub fn text_at<'a>(node: &'a Node<'a>, key: &str) -> Option<&'a str> {
    node.get(key)?.as_str()
}
