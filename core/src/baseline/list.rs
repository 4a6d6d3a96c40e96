//! One list as it is pinned: each definition with its hash, in an order that does not depend on the server's.

use serde::Serialize;

use super::coverage::Coverage;
use super::variant::{Era, Variant};
use crate::catalog::Catalog;
use crate::item::{Item, ItemKind};
use crate::json::{Node, hash, sha256_hex};
use crate::lang::{MAX_NAME_CHARS, shorten};
use crate::sort;

/// What is approved or withheld as a whole. Unlike a diagnostic's `ItemId`, it has the name in full.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKey<'a> {
    Instructions,
    /// All items of this kind with this name. Those that have no name share the empty one.
    Named(ItemKind, &'a str),
}

impl<'a> ItemKey<'a> {
    pub fn of(item: Item<'a>) -> Self {
        Self::Named(item.kind, item.name())
    }

    pub fn tool(name: &'a str) -> Self {
        Self::Named(ItemKind::Tool, name)
    }

    pub fn kind(self) -> Option<ItemKind> {
        self.named().map(|(kind, _)| kind)
    }

    pub fn name(self) -> Option<&'a str> {
        self.named().map(|(_, name)| name)
    }

    pub fn tool_name(self) -> Option<&'a str> {
        self.name().filter(|_| self.kind() == Some(ItemKind::Tool))
    }

    pub fn named(self) -> Option<(ItemKind, &'a str)> {
        match self {
            Self::Instructions => None,
            Self::Named(kind, name) => Some((kind, name)),
        }
    }

    /// With a long name cut short, for storing it beside each finding. Keys keep their order.
    pub fn truncated(self) -> Self {
        let cut = |name: &'a str| name.char_indices().nth(MAX_NAME_CHARS).map_or(name, |(end, _)| &name[..end]);
        self.named().map_or(self, |(kind, name)| Self::Named(kind, cut(name)))
    }
}

#[derive(Clone)]
pub struct Definition<'a> {
    pub key: ItemKey<'a>,
    pub node: &'a Node<'a>,
    pub hash: String,
}

impl<'a> Definition<'a> {
    pub fn of(item: Item<'a>) -> Self {
        Self { key: ItemKey::of(item), ..Self::instructions(item.node) }
    }

    pub fn tool(node: &'a Node<'a>) -> Self {
        Self::of(Item { kind: ItemKind::Tool, node })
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
        sort::by(&mut definitions, |a, b| (a.key, &a.hash).cmp(&(b.key, &b.hash)));
        Self {
            variant,
            coverage: Coverage::TOOLS,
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

    pub fn covers(&self, key: ItemKey) -> bool {
        key.kind().is_none_or(|kind| self.coverage.has(kind))
    }

    /// A copy with other definitions, and no accepted findings.
    pub fn with_definitions(&self, definitions: Vec<Definition<'a>>) -> Self {
        let list = Self::new(self.variant.clone(), self.captured_at, self.server.clone(), definitions);
        list.covering(self.coverage).with_literals(self.literals.iter().copied())
    }

    pub fn with_literals(mut self, more: impl Iterator<Item = &'a str>) -> Self {
        self.literals.extend(more);
        sort::ascending(&mut self.literals);
        self.literals.dedup();
        self
    }

    pub fn literals(&self) -> &[&'a str] {
        &self.literals
    }

    pub fn accepting(self, mut accepted: Vec<Accepted<'a>>) -> Self {
        sort::ascending(&mut accepted);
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
        sort::ascending(&mut keys);
        keys.dedup();
        keys
    }

    pub fn of(catalog: &Catalog<'a>, captured_at: &'a str) -> Self {
        let items = ItemKind::PINNED.into_iter().flat_map(|kind| catalog.items(kind)).map(Definition::of);
        let definitions = items.chain(catalog.instructions().map(Definition::instructions)).collect();
        let server = ServerInfo::read(catalog.server_info());
        Self::new(Variant::of(catalog), captured_at, server, definitions)
            .covering(Coverage::of(catalog))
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
        self.of_kind(ItemKind::Tool)
    }

    pub fn of_kind(&self, kind: ItemKind) -> &[Definition<'a>] {
        let start = self.definitions.partition_point(|definition| definition.key.kind() < Some(kind));
        let end = self.definitions.partition_point(|definition| definition.key.kind() <= Some(kind));
        &self.definitions[start..end]
    }

    pub fn nodes(&self, kind: ItemKind) -> Vec<&'a Node<'a>> {
        self.of_kind(kind).iter().map(|definition| definition.node).collect()
    }

    /// Every definition but the instructions.
    pub fn items(&self) -> Vec<Item<'a>> {
        self.definitions.iter().filter_map(|each| Some(Item { kind: each.key.kind()?, node: each.node })).collect()
    }

    pub fn tool_nodes(&self) -> Vec<&'a Node<'a>> {
        self.nodes(ItemKind::Tool)
    }

    /// A hash of everything that approving this list would trust.
    pub fn digest(&self) -> String {
        sha256_hex(&format!("{}\n{}", self.variant.era.map_or("", Era::name), self.hashes().join("\n")))
    }

    /// The first is that of the instructions, or empty. Each kind but the tools follows its key, if it has any items.
    fn hashes(&self) -> Vec<&str> {
        let mut hashes = vec![self.instructions().map_or("", |found| &found.hash)];
        for kind in ItemKind::PINNED {
            let definitions = self.of_kind(kind);
            hashes.extend((kind != ItemKind::Tool && !definitions.is_empty()).then(|| kind.list_key()));
            hashes.extend(definitions.iter().map(|definition| definition.hash.as_str()));
        }
        hashes
    }
}

pub fn literals_in<'a>(holder: &'a Node<'a>) -> impl Iterator<Item = &'a str> {
    holder.get("literals").map_or(&[][..], Node::items).iter().filter_map(Node::as_str)
}

pub fn text_at<'a>(node: &'a Node<'a>, key: &str) -> Option<&'a str> {
    node.get(key)?.as_str()
}
