//! Gives diagnostics their locations: by byte offset in the list that was read, or by item and pointer in any file.

use rustc_hash::FxHashMap;

use super::{Diagnostic, FileLocation, ItemId};
use crate::catalog::{Catalog, Document, Tool};
use crate::diagnostic::{Finding, Tools};
use crate::json::{Location, Locator, Node, Offset, pointer_to};
use crate::lang::Lang;

/// Turns the findings on one list into diagnostics.
pub struct FindingLocator<'a> {
    catalog: &'a Catalog<'a>,
    file: Option<&'a str>,
    lang: Lang,
    locator: Locator<'a>,
    /// The length of the pointer to the array of tools.
    list_pointer_length: usize,
}

impl<'a> FindingLocator<'a> {
    pub fn new(catalog: &'a Catalog<'a>, file: Option<&'a str>, lang: Lang) -> Self {
        let list_pointer_length = pointer_to(&catalog.document.root, catalog.list.start).len();
        Self { catalog, file, lang, locator: catalog.document.locator(), list_pointer_length }
    }

    /// `tool` is the name of the tool that was checked, if it was not the server.
    pub fn diagnostic(&self, tool: Option<&str>, finding: Finding) -> Diagnostic {
        let Finding { rule, severity, offset, problem, payload } = finding;
        let is_in_instructions = || self.catalog.instructions().is_some_and(|node| covers(node, offset));
        let item = match tool {
            Some(name) => ItemId::tool(name),
            None if is_in_instructions() => ItemId::Instructions,
            None => ItemId::Server,
        };
        let location = FileLocation::new(self.file, self.locator.locate(offset));
        let holder = self.tool_at(offset);
        let item_pointer = match holder {
            Some(_) => without_first_segment(&location.pointer[self.list_pointer_length..]).to_owned(),
            None => pointer_to(self.catalog.envelope.unwrap_or(self.catalog.list), offset),
        };
        let (identity_tool, key) = match (&payload.tools, holder) {
            // A finding on several tools points at whichever is listed first, so its location cannot identify it.
            (Some(Tools::Names(names)), _) => (None, sorted(names).join("\0")),
            (Some(Tools::Count(_)), _) => (None, String::new()),
            (None, Some(holder)) => (Some(ItemId::tool(holder.name)), item_pointer.clone()),
            (None, None) => (None, location.pointer.clone()),
        };
        let diagnostic = Diagnostic {
            item_pointer,
            fingerprint: payload.fingerprint.clone(),
            details: payload,
            ..Diagnostic::new(rule, severity, item, location, problem, self.lang)
        };
        diagnostic.identified(identity_tool.as_ref().and_then(ItemId::tool_name), &key)
    }

    pub fn locate(&self, offset: Offset) -> Location {
        self.locator.locate(offset)
    }

    fn tool_at(&self, offset: Offset) -> Option<&'a Tool<'a>> {
        let tools = &self.catalog.tools;
        tools.get(tools.partition_point(|tool| tool.node.end <= offset)).filter(|tool| covers(tool.node, offset))
    }
}

fn covers(node: &Node, offset: Offset) -> bool {
    (node.start..node.end).contains(&offset)
}

fn without_first_segment(pointer: &str) -> &str {
    pointer.match_indices('/').nth(1).map_or("", |(start, _)| &pointer[start..])
}

fn sorted(names: &[String]) -> Vec<&str> {
    let mut names: Vec<_> = names.iter().map(String::as_str).collect();
    names.sort_unstable();
    names
}

/// Finds the items of a list, or of one pin of a baseline, in their file.
pub struct ItemLocator<'a> {
    file: Option<&'a str>,
    root: &'a Node<'a>,
    locator: Locator<'a>,
    definitions: FxHashMap<ItemId, &'a Node<'a>>,
}

impl<'a> ItemLocator<'a> {
    /// `tools` and `instructions` are nodes of `document`.
    pub fn new(
        document: &'a Document<'a>,
        file: Option<&'a str>,
        tools: &[&'a Node<'a>],
        instructions: Option<&'a Node<'a>>,
    ) -> Self {
        let tools = tools.iter().map(|&node| (ItemId::tool(Tool::new(node).name), node));
        let definitions = tools.chain(instructions.map(|node| (ItemId::Instructions, node))).collect();
        Self { file, root: &document.root, locator: document.locator(), definitions }
    }

    /// Follows `pointer` into the item as far as this file has it. An item that the file lacks is placed at a stored
    /// file's label, or else at the whole text.
    pub fn locate(&self, item: &ItemId, pointer: &str) -> FileLocation {
        let node = match item {
            ItemId::Server => Some(follow(self.root, pointer)).filter(|node| node.start != self.root.start),
            ItemId::Instructions => self.definitions.get(item).copied(),
            ItemId::Tool { .. } => self.definitions.get(item).map(|tool| follow(tool, pointer)),
        };
        let node = node.or_else(|| self.root.get("target")).unwrap_or(self.root);
        FileLocation::new(self.file, self.locator.locate(node.start))
    }
}

/// The node at `pointer`, or its nearest ancestor that exists.
fn follow<'a>(mut node: &'a Node<'a>, pointer: &str) -> &'a Node<'a> {
    for segment in pointer.split('/').skip(1) {
        let child = if node.is_array() {
            segment.parse().ok().and_then(|index: usize| node.items().get(index))
        } else {
            node.member(&segment.replace("~1", "/").replace("~0", "~")).map(|member| &member.value)
        };
        let Some(child) = child else { break };
        node = child;
    }
    node
}
