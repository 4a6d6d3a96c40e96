//! Where the references of one schema lead, with `$id` and anchors honoured, and which of them form cycles.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Keyword, Keywords, Resolver, SchemaNode};
use crate::json::{Node, Offset};

/// What is costly here is worked out on first use, which most schemas never come to.
pub struct References<'a> {
    root: &'a Node<'a>,
    pub resolver: Resolver<'a>,
    names: OnceCell<Names<'a>>,
    graph: OnceCell<Graph>,
}

#[derive(Default)]
struct Names<'a> {
    /// By `$id`, and by its last segment for relative references.
    resources: FxHashMap<&'a str, &'a Node<'a>>,
    /// By the start of their resource, and their name.
    anchors: FxHashMap<(Offset, &'a str), &'a Node<'a>>,
}

/// Schemas are known by their start.
#[derive(Default)]
struct Graph {
    reached: FxHashSet<Offset>,
    closing_a_cycle: FxHashSet<Offset>,
}

impl<'a> References<'a> {
    pub fn new(root: &'a Node<'a>) -> Self {
        Self { root, resolver: Resolver::new(root), names: OnceCell::new(), graph: OnceCell::new() }
    }

    /// The target of a reference written at `site`. Nothing outside the schema is ever fetched.
    pub fn target(&self, site: &SchemaNode<'_, 'a>, reference: &str) -> Option<&'a Node<'a>> {
        let (uri, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let resource = if uri.is_empty() { self.resource_of(site) } else { self.resource_named(uri)? };
        if fragment.is_empty() || fragment.starts_with('/') {
            self.resolver.follow(resource, fragment)
        } else {
            self.names().anchors.get(&(resource.start, fragment)).copied()
        }
    }

    /// Whether a validator that starts at the root comes to `site`, as it does not to an unused definition.
    pub fn reaches(&self, site: &SchemaNode) -> bool {
        !site.path.meets(Keywords::DEFINITIONS) || self.graph().reached.contains(&site.node.start)
    }

    /// Whether the `$ref` at `site` leads back to a schema on the way to it.
    pub fn closes_cycle(&self, site: &SchemaNode) -> bool {
        self.graph().closing_a_cycle.contains(&site.node.start)
    }

    fn resource_of(&self, site: &SchemaNode<'_, 'a>) -> &'a Node<'a> {
        site.ancestry().find(|site| resource_id(site).is_some()).map_or(self.root, |site| site.node)
    }

    fn resource_named(&self, uri: &str) -> Option<&'a Node<'a>> {
        let find = |key| self.names().resources.get(key).copied();
        let is_absolute = |uri: &str| uri.contains("://");
        let has_absolute_id = |node: &Node| node.get("$id").and_then(Node::as_str).is_some_and(is_absolute);
        find(uri).or_else(|| find(last_segment(uri)).filter(|node| !is_absolute(uri) || !has_absolute_id(node)))
    }

    fn names(&self) -> &Names<'a> {
        self.names.get_or_init(|| {
            let mut names = Names::default();
            SchemaNode::root(self.root).walk(&mut |site| {
                if let Some(id) = resource_id(site) {
                    names.resources.extend([(id, site.node), (last_segment(id), site.node)]);
                }
                let old_style = id(site).and_then(|id| id.strip_prefix('#'));
                for name in
                    [site.text(Keyword::Anchor), site.text(Keyword::DynamicAnchor), old_style].into_iter().flatten()
                {
                    names.anchors.insert((self.resource_of(site).start, name), site.node);
                }
            });
            names
        })
    }

    /// A depth-first search with its own stack, since a chain of references can be as long as the input.
    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| {
            let (mut edges, referring) = self.edges();
            let (mut graph, mut open) = (Graph::default(), FxHashSet::default());
            let mut stack = vec![self.root.start];
            while let Some(&schema) = stack.last() {
                if graph.reached.insert(schema) {
                    open.insert(schema);
                }
                match edges.get_mut(&schema).and_then(Vec::pop) {
                    Some(next) if open.contains(&next) => {
                        // A cycle that was entered in its middle ends on a plain child, so look back for its reference.
                        graph.closing_a_cycle.extend(stack.iter().rfind(|schema| referring.contains(schema)));
                    }
                    Some(next) if !graph.reached.contains(&next) => stack.push(next),
                    Some(_) => {}
                    None => {
                        open.remove(&schema);
                        stack.pop();
                    }
                }
            }
            graph
        })
    }

    /// What each schema holds or refers to, and the schemas that refer to any.
    fn edges(&self) -> (FxHashMap<Offset, Vec<Offset>>, FxHashSet<Offset>) {
        let mut referring = FxHashSet::default();
        let mut edges: FxHashMap<Offset, Vec<Offset>> = FxHashMap::default();
        SchemaNode::root(self.root).walk(&mut |site| {
            if let Some((parent, _)) = site.parent.filter(|&(_, keyword)| !Keywords::DEFINITIONS.has(keyword)) {
                edges.entry(parent.node.start).or_default().push(site.node.start);
            }
            if let Some(target) = site.text(Keyword::Ref).and_then(|reference| self.target(site, reference)) {
                edges.entry(site.node.start).or_default().push(target.start);
                referring.insert(site.node.start);
            }
        });
        (edges, referring)
    }
}

fn id<'a>(site: &SchemaNode<'_, 'a>) -> Option<&'a str> {
    site.text(Keyword::Id).or_else(|| site.text(Keyword::BareId).filter(|id| id.starts_with('#')))
}

fn resource_id<'a>(site: &SchemaNode<'_, 'a>) -> Option<&'a str> {
    site.text(Keyword::Id)?.split('#').next().filter(|uri| !uri.is_empty())
}

fn last_segment(uri: &str) -> &str {
    uri.rsplit('/').next().unwrap_or(uri)
}
