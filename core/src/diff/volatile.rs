//! Leaves out the parts of a definition that the settings call volatile, such as a timestamp.

use std::borrow::Cow;

use crate::json::{Member, Node, Value};

/// A copy of `node` without what the pointers name. Every node keeps its span, and an item of an array keeps its index.
pub fn without<'a>(node: &'a Node<'a>, pointers: &[&str]) -> Node<'a> {
    let value = match &node.value {
        Value::Null => Value::Null,
        Value::Bool(flag) => Value::Bool(*flag),
        Value::Number(written) => Value::Number(written),
        Value::String(text) => Value::String(Cow::Borrowed(text)),
        Value::Array(items) => {
            let item = |(index, item): (usize, &'a Node<'a>)| {
                child(item, &|| index.to_string(), pointers).unwrap_or(Node { value: Value::Null, ..*item })
            };
            Value::Array(items.iter().enumerate().map(item).collect())
        }
        Value::Object(members) => {
            let member = |member: &'a Member<'a>| {
                let value = child(&member.value, &|| member.key.replace('~', "~0").replace('/', "~1"), pointers)?;
                Some(Member { key: Cow::Borrowed(&member.key), start: member.start, value })
            };
            Value::Object(members.iter().filter_map(member).collect())
        }
    };
    Node { value, ..*node }
}

/// The part of `node` that a pointer names.
pub fn part<'a>(node: &'a Node<'a>, pointer: &str) -> Option<&'a Node<'a>> {
    pointer.split('/').skip(1).try_fold(node, |node, segment| match &node.value {
        Value::Array(items) => items.get(segment.parse::<usize>().ok()?),
        _ => node.get(&segment.replace("~1", "/").replace("~0", "~")),
    })
}

fn child<'a>(node: &'a Node<'a>, segment: &dyn Fn() -> String, pointers: &[&str]) -> Option<Node<'a>> {
    let below: Vec<&str> =
        pointers.iter().filter_map(|pointer| pointer.strip_prefix('/')?.strip_prefix(segment().as_str())).collect();
    (!below.contains(&"")).then(|| without(node, &below))
}
