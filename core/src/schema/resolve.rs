//! Follows `$ref` within one schema.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::json::{Node, Offset};

/// An object with more members gets an index, or many references into a large `$defs` would take quadratic time.
const SCANNED_MEMBERS: usize = 32;

type Index<'a> = FxHashMap<&'a str, &'a Node<'a>>;

pub struct Resolver<'a> {
    root: &'a Node<'a>,
    indexes: RefCell<FxHashMap<Offset, Index<'a>>>,
}

impl<'a> Resolver<'a> {
    pub fn new(root: &'a Node<'a>) -> Self {
        Self { root, indexes: RefCell::default() }
    }

    /// The target of a reference such as `#/$defs/Room`. Nothing outside the schema is ever fetched.
    pub fn resolve(&self, reference: &str) -> Option<&'a Node<'a>> {
        self.follow(self.root, reference.strip_prefix('#')?)
    }

    /// The target of a URI's fragment that is a JSON Pointer.
    pub fn follow(&self, base: &'a Node<'a>, fragment: &str) -> Option<&'a Node<'a>> {
        let pointer = percent_encoding::percent_decode_str(fragment).decode_utf8().ok()?;
        if pointer.is_empty() {
            return Some(base);
        }
        pointer.strip_prefix('/')?.split('/').try_fold(base, |node, segment| self.child(node, &unescape(segment)))
    }

    pub fn child(&self, node: &'a Node<'a>, segment: &str) -> Option<&'a Node<'a>> {
        if node.is_array() {
            return node.items().get(segment.parse::<usize>().ok()?);
        }
        if node.members().len() <= SCANNED_MEMBERS {
            return node.member(segment).map(|member| &member.value);
        }
        let build = || node.members().iter().map(|member| (&*member.key, &member.value)).collect();
        self.indexes.borrow_mut().entry(node.start).or_insert_with(build).get(segment).copied()
    }
}

fn unescape(segment: &str) -> Cow<'_, str> {
    if segment.contains('~') { segment.replace("~1", "/").replace("~0", "~").into() } else { segment.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolves_local_pointers_only() {
        let text = r#"{"$defs": {"a/b c": {"anyOf": [1, 2]}}}"#;
        let root = crate::json::parse(text).unwrap();
        let resolve = |reference| Resolver::new(&root).resolve(reference).map(|node| node.source(text));
        assert_eq!(resolve("#/$defs/a~1b%20c/anyOf/1"), Some("2"));
        assert_eq!(resolve("#"), Some(text));
        assert_eq!(resolve("#/$defs/missing"), None);
        assert_eq!(resolve("https://example.com/schema#/$defs"), None);
    }
}
