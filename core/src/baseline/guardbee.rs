//! Imports GuardBee's baselines. They keep only some fields of each tool, with numbers as JavaScript rounds them.

use rustc_hash::FxHashMap;

use super::format::{Baseline, BaselineError, text};
use super::list::{Definition, List, ServerInfo};
use super::variant::Variant;
use crate::diagnostic::Message;
use crate::json::{self, Member, Node, Value, canonical, sha256_hex, sorted, write_string};
use crate::lang::{Lang, tr};
use crate::sort;

/// In the order in which GuardBee hashes them.
const KEPT_FIELDS: [&str; 5] = ["annotations", "description", "inputSchema", "name", "outputSchema"];
const KEPT_ANNOTATIONS: [&str; 5] = ["title", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

/// Whether GuardBee wrote this file.
pub fn wrote(root: &Node) -> bool {
    root.member("formatVersion").is_none()
        && root.get("serverId").is_some()
        && root.get("tools").is_some_and(Node::is_object)
}

pub fn read<'a>(root: &'a Node<'a>) -> Result<Baseline<'a>, BaselineError<'a>> {
    let mut tools = Vec::new();
    for Member { value: entry, .. } in root.get("tools").map_or(&[][..], Node::members) {
        let snapshot = entry.get("snapshot").ok_or(BaselineError::Field(entry, "snapshot"))?;
        if guardbee_hash(snapshot, Proto::Dropped) != text(entry, "hash")? {
            return Err(BaselineError::Hash(entry));
        }
        tools.push(Definition::tool(snapshot));
    }
    let pin = List::new(Variant::default(), text(root, "capturedAt")?, ServerInfo::read(root.get("serverInfo")), tools);
    Ok(Baseline { label: text(root, "target")?, pins: vec![pin], withdrawn: Vec::new() })
}

/// The pin as a tool list, with all that GuardBee did not keep taken from `seen`, so that only the rest can differ.
pub fn complete(pin: &List, seen: &List) -> String {
    let completed = |snapshot: &Definition| {
        let same_name = seen.get(snapshot.key);
        let wanted = guardbee_hash(snapshot.node, Proto::Kept);
        match same_name.iter().find(|tool| guardbee_hash(tool.node, Proto::Kept) == wanted) {
            Some(unchanged) => canonical(unchanged.node),
            None => merge(snapshot.node, same_name.first().map(|tool| tool.node), &KEPT_FIELDS),
        }
    };
    let tools: Vec<_> = pin.tools().iter().map(completed).collect();
    let instructions = seen.instructions().map_or("null".to_owned(), |found| canonical(found.node));
    format!(r#"{{"instructions":{instructions},"tools":[{}]}}"#, tools.join(","))
}

/// The fields of `seen` that a GuardBee baseline says nothing about.
pub fn unpinned_fields(seen: &List) -> Vec<String> {
    let mut fields: Vec<_> = seen.instructions().map(|_| "instructions".to_owned()).into_iter().collect();
    for tool in seen.tools() {
        fields.extend(unkept(Some(tool.node), &KEPT_FIELDS).map(|member| member.key.to_string()));
        let annotations = unkept(tool.node.get("annotations"), &KEPT_ANNOTATIONS);
        fields.extend(annotations.map(|member| format!("annotations.{}", member.key)));
    }
    sort::ascending(&mut fields);
    fields.dedup();
    fields
}

/// Tells the user which fields are not pinned.
pub fn note(fields: &[String], lang: Lang) -> String {
    let note = tr!(
        lang,
        "This baseline is GuardBee's. Until the next `forecall baseline`, these are unpinned: `title`, `icons`, \
         `execution`, `_meta`, unknown keys, and the server's `instructions`.",
        "GuardBee のベースラインです。次の `forecall baseline` まで、`title`、`icons`、`execution`、`_meta`、未知のキー、\
         サーバーの `instructions` は固定されません。"
    );
    if fields.is_empty() {
        return note;
    }
    let fields = Message::list(lang, fields, fields.len());
    lang.join(&note, &tr!(lang, "This server sends {fields}.", "このサーバーは {fields} を送っています。"))
}

fn unkept<'a>(object: Option<&'a Node<'a>>, kept: &'static [&str]) -> impl Iterator<Item = &'a Member<'a>> {
    object.into_iter().flat_map(Node::members).filter(|member| !kept.contains(&&*member.key))
}

/// The snapshot's members, plus those of `seen` that GuardBee does not keep.
fn merge(snapshot: &Node, seen: Option<&Node>, kept: &'static [&str]) -> String {
    let own = snapshot.members().iter().map(|member| match &*member.key {
        "annotations" => {
            pair(member, &merge(&member.value, seen.and_then(|tool| tool.get("annotations")), &KEPT_ANNOTATIONS))
        }
        key => pair(member, &unrounded(&member.value, seen.and_then(|tool| tool.get(key)))),
    });
    let others = unkept(seen, kept).map(|member| pair(member, &canonical(&member.value)));
    braced(own.chain(others).collect())
}

/// `kept`, with the digits of `seen` wherever JavaScript rounded them away.
fn unrounded(kept: &Node, seen: Option<&Node>) -> String {
    let Some(seen) = seen else { return canonical(kept) };
    match (&kept.value, &seen.value) {
        (Value::Number(rounded), Value::Number(exact)) if rounded.parse::<f64>() == exact.parse() => canonical(seen),
        (Value::Object(members), _) => {
            let places: FxHashMap<_, _> = seen.members().iter().map(|member| (&*member.key, &member.value)).collect();
            let write = |member: &Member| pair(member, &unrounded(&member.value, places.get(&*member.key).copied()));
            braced(members.iter().map(write).collect())
        }
        (Value::Array(items), _) => {
            bracketed(items.iter().enumerate().map(|(index, item)| unrounded(item, seen.items().get(index))).collect())
        }
        _ => canonical(kept),
    }
}

/// GuardBee's hash overlooks a key named `__proto__`. A comparison must not.
#[derive(Clone, Copy, PartialEq)]
enum Proto {
    Dropped,
    Kept,
}

fn guardbee_hash(tool: &Node, proto: Proto) -> String {
    let field = |key| {
        let value = match tool.get(key) {
            None => "null".to_owned(),
            Some(node) if key == "annotations" && node.is_object() => {
                stringify_object(node.members(), proto, &|key| KEPT_ANNOTATIONS.contains(&key))
            }
            Some(node) => stringify(node, proto),
        };
        format!(r#""{key}":{value}"#)
    };
    sha256_hex(&braced(KEPT_FIELDS.map(field).into()))
}

/// RFC 8785, but for the order of keys that are array indices, and with every number rounded to a double.
fn stringify(node: &Node, proto: Proto) -> String {
    match &node.value {
        Value::Object(members) => stringify_object(members, proto, &|key| proto == Proto::Kept || key != "__proto__"),
        Value::Array(items) => bracketed(items.iter().map(|item| stringify(item, proto)).collect()),
        Value::Number(written) => {
            let rounded = serde_json::to_string(&written.parse::<f64>().ok()).unwrap_or_default();
            json::parse(&rounded).map(|number| canonical(&number)).unwrap_or_default()
        }
        _ => canonical(node),
    }
}

fn stringify_object(members: &[Member], proto: Proto, is_kept: &dyn Fn(&str) -> bool) -> String {
    let mut members = sorted(members);
    members.retain(|member| is_kept(&member.key));
    sort::by_key(&mut members, |member| {
        member.key.parse().ok().filter(|index: &u32| index.to_string() == member.key).unwrap_or(u32::MAX)
    });
    braced(members.into_iter().map(|member| pair(member, &stringify(&member.value, proto))).collect())
}

fn pair(member: &Member, value: &str) -> String {
    let mut key = String::new();
    write_string(&member.key, &mut key);
    key + ":" + value
}

fn braced(members: Vec<String>) -> String {
    format!("{{{}}}", members.join(","))
}

fn bracketed(items: Vec<String>) -> String {
    format!("[{}]", items.join(","))
}
