//! Which subschemas a validator reaches from the root, and which references form cycles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Keyword, Resolver, SchemaNode};
use crate::json::{Node, Offset};

/// A subschema is identified by its byte offset.
#[derive(Default)]
pub struct ReferenceGraph {
    /// Every subschema but the unused definitions.
    pub reachable: FxHashSet<Offset>,
    /// The subschemas whose `$ref` leads back to a schema on the path from the root to them.
    pub recursive: FxHashSet<Offset>,
}

impl ReferenceGraph {
    /// A depth-first search with an explicit stack, since a chain of references can be as long as the input.
    pub fn new<'a>(root: &'a Node<'a>, resolver: &Resolver<'a>) -> Self {
        let (mut edges, with_reference) = edges(root, resolver);
        let (mut graph, mut on_stack) = (Self::default(), FxHashSet::default());
        let mut stack = vec![root.start];
        while let Some(&schema) = stack.last() {
            if graph.reachable.insert(schema) {
                on_stack.insert(schema);
            }
            match edges.get_mut(&schema).and_then(Vec::pop) {
                Some(next) if on_stack.contains(&next) => {
                    // The last edge of the cycle may lead to a plain child, so record the most recent `$ref`.
                    graph.recursive.extend(stack.iter().rfind(|schema| with_reference.contains(schema)));
                }
                Some(next) if !graph.reachable.contains(&next) => stack.push(next),
                Some(_) => {}
                None => {
                    on_stack.remove(&schema);
                    stack.pop();
                }
            }
        }
        graph
    }
}

/// The children and the `$ref` target of each subschema, and the subschemas that have such a target.
fn edges<'a>(root: &'a Node<'a>, resolver: &Resolver<'a>) -> (FxHashMap<Offset, Vec<Offset>>, FxHashSet<Offset>) {
    let mut with_reference = FxHashSet::default();
    let mut edges: FxHashMap<Offset, Vec<Offset>> = FxHashMap::default();
    SchemaNode::root(root).walk(&mut |subschema| {
        if let Some((parent, _)) = subschema.parent.filter(|&(_, keyword)| !Keyword::DEFINITIONS.contains(keyword)) {
            edges.entry(parent.node.start).or_default().push(subschema.node.start);
        }
        if let Some(target) = subschema.get(Keyword::Ref).and_then(|reference| resolver.resolve(reference)) {
            edges.entry(subschema.node.start).or_default().push(target.start);
            with_reference.insert(subschema.node.start);
        }
    });
    (edges, with_reference)
}
