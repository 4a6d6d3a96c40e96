//! Resolves `$ref` within one schema: JSON Pointers, `$anchor` and `$id`. Nothing outside the schema is fetched.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::{Keyword, SchemaNode};
use crate::json::{Node, Offset};

/// A larger object gets a hash index. Otherwise many references into a large `$defs` would take quadratic time.
const MAX_LINEAR_SEARCH: usize = 32;

type Index<'a> = FxHashMap<&'a str, &'a Node<'a>>;

pub struct Resolver<'a> {
    root: &'a Node<'a>,
    /// The members of large objects, by the object's offset.
    indexes: RefCell<FxHashMap<Offset, Index<'a>>>,
    /// The result for each `$ref`, by its offset, since a shared definition is read once for each use.
    targets: RefCell<FxHashMap<Offset, Option<&'a Node<'a>>>>,
    /// Collected on first use, since most references are JSON Pointers.
    identifiers: OnceCell<Identifiers<'a>>,
}

/// A resource is the root, or a subschema with an `$id`. A fragment such as `#room` is relative to its resource.
#[derive(Default)]
struct Identifiers<'a> {
    /// By `$id`, and also by its last path segment, for relative references.
    resources: Index<'a>,
    /// By the offset of the resource and the name of the anchor.
    anchors: FxHashMap<(Offset, &'a str), &'a Node<'a>>,
}

impl<'a> Resolver<'a> {
    pub fn new(root: &'a Node<'a>) -> Self {
        Self { root, indexes: RefCell::default(), targets: RefCell::default(), identifiers: OnceCell::new() }
    }

    /// The target of `reference`, which is the value of a `$ref` in this schema.
    pub fn resolve(&self, reference: &Node) -> Option<&'a Node<'a>> {
        let (text, offset) = (reference.as_str()?, reference.start);
        *self.targets.borrow_mut().entry(offset).or_insert_with(|| self.resolve_at(text, offset))
    }

    /// The target that `reference` would have if it were written at `offset`.
    pub fn resolve_at(&self, reference: &str, offset: Offset) -> Option<&'a Node<'a>> {
        let (uri, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let resource = if uri.is_empty() { self.resource_at(offset) } else { self.resource_named(uri)? };
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8().ok()?;
        match fragment.strip_prefix('/') {
            Some(pointer) => pointer.split('/').try_fold(resource, |node, key| self.child(node, &unescape(key))),
            None if fragment.is_empty() => Some(resource),
            None => self.identifiers().anchors.get(&(resource.start, &*fragment)).copied(),
        }
    }

    /// An array's item or an object's member, in constant time however large the object is.
    pub fn child(&self, node: &'a Node<'a>, key: &str) -> Option<&'a Node<'a>> {
        if node.is_array() {
            return node.items().get(key.parse::<usize>().ok()?);
        }
        if node.members().len() <= MAX_LINEAR_SEARCH {
            return node.member(key).map(|member| &member.value);
        }
        let build = || node.members().iter().map(|member| (&*member.key, &member.value)).collect();
        self.indexes.borrow_mut().entry(node.start).or_insert_with(build).get(key).copied()
    }

    /// The innermost resource that contains `offset`.
    fn resource_at(&self, offset: Offset) -> &'a Node<'a> {
        let ancestors = std::iter::successors(self.root.child_at(offset), |node| node.child_at(offset));
        ancestors.filter(|node| self.resource_id(node).is_some()).last().unwrap_or(self.root)
    }

    /// A schema's `$id`, unless it is only a fragment.
    fn resource_id(&self, schema: &'a Node<'a>) -> Option<&'a str> {
        let id = self.child(schema, Keyword::Id.name())?.as_str()?;
        (!id.is_empty() && !id.starts_with('#')).then_some(id)
    }

    fn resource_named(&self, uri: &str) -> Option<&'a Node<'a>> {
        let find = |key| self.identifiers().resources.get(key).copied();
        let is_absolute = |uri: &str| uri.contains("://");
        let has_absolute_id = |node| self.resource_id(node).is_some_and(is_absolute);
        find(uri).or_else(|| find(last_segment(uri)).filter(|node| !is_absolute(uri) || !has_absolute_id(node)))
    }

    fn identifiers(&self) -> &Identifiers<'a> {
        self.identifiers.get_or_init(|| {
            let mut found = Identifiers::default();
            SchemaNode::root(self.root).walk(&mut |subschema| {
                let node = subschema.node;
                if let Some(uri) = self.resource_id(node).and_then(|id| id.split('#').next()) {
                    found.resources.extend([(uri, node), (last_segment(uri), node)]);
                }
                // Up to draft-07, an anchor is written as `"$id": "#name"`.
                let id = subschema.text(Keyword::Id).or(subschema.text(Keyword::BareId));
                let anchors = [Keyword::Anchor, Keyword::DynamicAnchor].map(|keyword| subschema.text(keyword));
                for name in anchors.into_iter().flatten().chain(id.and_then(|id| id.strip_prefix('#'))) {
                    found.anchors.insert((self.resource_at(node.start).start, name), node);
                }
            });
            found
        })
    }
}

fn unescape(segment: &str) -> Cow<'_, str> {
    if segment.contains('~') { segment.replace("~1", "/").replace("~0", "~").into() } else { segment.into() }
}

fn last_segment(uri: &str) -> &str {
    uri.rsplit('/').next().unwrap_or(uri)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCHEMA: &str = r##"{
        "title": "root",
        "$defs": {
            "a/b c": {"anyOf": [{}, {"title": "escaped"}]},
            "room": {"title": "outer room", "$anchor": "room"},
            "old": {"title": "draft-07", "$id": "#old"},
            "hotel": {
                "title": "hotel",
                "$id": "https://example.com/hotel.json",
                "$defs": {"room": {"title": "inner room", "$anchor": "room"}},
                "items": {"$comment": "inside"}
            }
        },
        "default": {"$anchor": "value"}
    }"##;

    /// The title of what `reference` leads to, if it is written where `marker` is.
    fn title(reference: &str, marker: &str) -> Option<String> {
        let root = crate::json::parse(SCHEMA).unwrap();
        let target = Resolver::new(&root).resolve_at(reference, SCHEMA.find(marker).unwrap() as Offset)?;
        Some(target.get("title").unwrap().as_str().unwrap().to_owned())
    }

    #[test]
    fn resolves_pointers_anchors_and_ids() {
        for (reference, expected) in [
            ("#", Some("root")),
            ("#/$defs/a~1b%20c/anyOf/1", Some("escaped")),
            ("#room", Some("outer room")),
            ("#old", Some("draft-07")),
            ("hotel.json", Some("hotel")),
            ("https://example.com/hotel.json#room", Some("inner room")),
            ("#/$defs/missing", None),
            ("#value", None),
            ("https://example.org/hotel.json", None),
        ] {
            assert_eq!(title(reference, "root").as_deref(), expected, "{reference}");
        }
    }

    #[test]
    fn a_fragment_is_relative_to_the_nearest_id() {
        assert_eq!(title("#", "inside").as_deref(), Some("hotel"));
        assert_eq!(title("#room", "inside").as_deref(), Some("inner room"));
        assert_eq!(title("#/$defs/room", "inside").as_deref(), Some("inner room"));
        assert_eq!(title("#old", "inside"), None);
    }
}
