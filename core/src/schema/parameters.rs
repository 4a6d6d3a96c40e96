//! Flattens a schema into a list of its parameters, nested ones included.

use rustc_hash::FxHashSet;

use super::{JsonType, MergedSchema, Resolver};
use crate::json::{Node, Offset};
use crate::lang::shorten;

/// A shared definition is listed at every use until there are this many parameters, and after that only at its first.
/// Ordinary schemas thus read as if inlined, and references that branch exponentially cost linear time.
const INLINING_BUDGET: usize = 128;
/// No model reads more, so no more are listed.
const MAX_PARAMETERS: usize = 5_000;
const MAX_ARRAY_LEVELS: u8 = 4;

pub struct Parameter<'a> {
    pub name: &'a str,
    /// Where its key is.
    pub offset: Offset,
    pub parent: Option<usize>,
    pub required: bool,
    pub merged: MergedSchema<'a>,
    /// For an array, the schema of its innermost items.
    pub element: Option<MergedSchema<'a>>,
    array_levels: u8,
}

impl<'a> Parameter<'a> {
    /// The schema of the value, or of one item if the value is an array.
    pub fn item_or_self(&self) -> &MergedSchema<'a> {
        self.element.as_ref().unwrap_or(&self.merged)
    }

    pub fn description(&self) -> Option<&'a Node<'a>> {
        self.merged.description.or(self.item_or_self().description)
    }

    /// Whether the schema of the value, or of its items, passes `test`.
    pub fn has(&self, test: impl Fn(&MergedSchema) -> bool) -> bool {
        test(&self.merged) || self.element.as_ref().is_some_and(test)
    }

    /// Whether it is an object with named members, or an array of them.
    pub fn has_members(&self) -> bool {
        self.item_or_self().properties.iter().any(|properties| !properties.members().is_empty())
    }
}

pub struct Parameters<'a> {
    pub root: MergedSchema<'a>,
    /// In breadth-first order, so a parent precedes its children.
    pub all: Vec<Parameter<'a>>,
}

impl<'a> Parameters<'a> {
    pub fn of(schema: &'a Node<'a>) -> Self {
        let resolver = Resolver::new(schema);
        let root = MergedSchema::of(schema, &resolver);
        let mut parameters = Self { all: members(&root, None, MAX_PARAMETERS, &resolver), root };
        let mut listed = FxHashSet::default();
        let mut index = 0;
        while let Some(parameter) = parameters.all.get(index) {
            if let Some(identity) = parameter.item_or_self().identity() {
                let is_within_budget = listed.insert(identity) || parameters.all.len() < INLINING_BUDGET;
                if is_within_budget && !parameters.is_recursive(parameter, identity) {
                    let max_count = MAX_PARAMETERS - parameters.all.len();
                    let children = members(parameter.item_or_self(), Some(index), max_count, &resolver);
                    parameters.all.extend(children);
                }
            }
            index += 1;
        }
        parameters
    }

    /// Whether the schema may have more parameters than are listed.
    pub fn is_capped(&self) -> bool {
        self.all.len() >= MAX_PARAMETERS
    }

    pub fn top_level(&self) -> impl Iterator<Item = &Parameter<'a>> {
        self.all.iter().take_while(|parameter| parameter.parent.is_none())
    }

    /// Such as `a`, `a.b` or `a[].b`.
    pub fn path(&self, parameter: &Parameter) -> String {
        let segment = |parent: &Parameter| shorten(parent.name, 200) + &"[]".repeat(parent.array_levels.into());
        let mut segments: Vec<String> = self.ancestors(parameter).map(segment).collect();
        segments.reverse();
        segments.push(shorten(parameter.name, 200));
        shorten(&segments.join("."), 400)
    }

    fn ancestors(&self, parameter: &Parameter) -> impl Iterator<Item = &Parameter<'a>> {
        let parent = |index: Option<usize>| index.map(|index| &self.all[index]);
        std::iter::successors(parent(parameter.parent), move |ancestor| parent(ancestor.parent))
    }

    fn is_recursive(&self, parameter: &Parameter, identity: Offset) -> bool {
        self.root.identity() == Some(identity)
            || self.ancestors(parameter).any(|ancestor| ancestor.item_or_self().identity() == Some(identity))
    }

    /// Whether the schema is valid and declares that the tool has no parameters.
    pub fn declares_none(&self) -> bool {
        let is_open = self.root.additional.is_some_and(|additional| !additional.members().is_empty());
        self.all.is_empty()
            && self.is_valid()
            && !is_open
            && self.root.required.iter().all(|list| list.items().is_empty())
    }

    pub fn is_valid(&self) -> bool {
        self.root.types == JsonType::Object && !self.root.is_broken
    }
}

fn members<'a>(
    merged: &MergedSchema<'a>,
    parent: Option<usize>,
    max_count: usize,
    resolver: &Resolver<'a>,
) -> Vec<Parameter<'a>> {
    let required = merged.required.iter().flat_map(|list| list.items()).take(MAX_PARAMETERS).filter_map(Node::as_str);
    let required: FxHashSet<&str> = required.collect();
    // Branches of a union often repeat a name.
    let mut named = FxHashSet::default();
    let declared = merged.properties.iter().flat_map(|properties| properties.members()).take(max_count);
    let count = merged.properties.iter().map(|properties| properties.members().len()).sum::<usize>().min(max_count);
    named.reserve(count);
    let mut members = Vec::with_capacity(count);
    members.extend(declared.filter(|member| named.insert(&*member.key)).map(|member| {
        let merged = MergedSchema::of(&member.value, resolver);
        let (element, array_levels) = innermost_items(&merged, resolver);
        let (name, offset) = (&*member.key, member.start);
        Parameter { name, offset, parent, required: required.contains(name), merged, element, array_levels }
    }));
    members
}

fn innermost_items<'a>(merged: &MergedSchema<'a>, resolver: &Resolver<'a>) -> (Option<MergedSchema<'a>>, u8) {
    let (mut element, mut levels) = (None, 0);
    while levels < MAX_ARRAY_LEVELS {
        let outer = element.as_ref().unwrap_or(merged);
        let Some(items) = outer.items.filter(|_| outer.properties.is_empty()) else { break };
        (element, levels) = (Some(MergedSchema::of(items, resolver)), levels + 1);
    }
    (element, levels)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn paths(schema: &serde_json::Value) -> Vec<String> {
        let text = schema.to_string();
        let root = crate::json::parse(&text).unwrap();
        let parameters = Parameters::of(&root);
        parameters.all.iter().map(|parameter| parameters.path(parameter)).collect()
    }

    #[test]
    fn sees_through_references_and_combinators() {
        let schema = json!({
            "$defs": {"Place": {"properties": {"city": {}}}},
            "allOf": [{"properties": {"from": {"anyOf": [{"$ref": "#/$defs/Place"}, {"type": "null"}]}}}],
            "properties": {"stops": {"items": {"$ref": "#/$defs/Place"}}},
        });
        assert_eq!(paths(&schema), ["stops", "from", "stops[].city", "from.city"]);
    }

    #[test]
    fn follows_anchors_and_ids() {
        let schema = json!({
            "$ref": "#booking",
            "$defs": {
                "Booking": {"$anchor": "booking", "properties": {"room": {"$ref": "room.json"}}},
                "Room": {"$id": "room.json", "$ref": "#/$defs/Keys", "$defs": {"Keys": {"properties": {"floor": {}}}}},
            },
        });
        assert_eq!(paths(&schema), ["room", "room.floor"]);
    }

    #[test]
    fn stops_at_cycles() {
        let schema = json!({
            "$defs": {"A": {"$ref": "#/$defs/A"}, "Tree": {"properties": {"child": {"$ref": "#/$defs/Tree"}}}},
            "properties": {"a": {"$ref": "#/$defs/A"}, "root": {"$ref": "#"}, "tree": {"$ref": "#/$defs/Tree"}},
        });
        assert_eq!(paths(&schema), ["a", "root", "tree", "tree.child"]);
    }

    #[test]
    fn branching_references_stay_small() {
        let level = |depth: usize| {
            let next = json!({"$ref": format!("#/$defs/{}", depth + 1)});
            (depth.to_string(), json!({"properties": {"left": next, "right": next}, "allOf": [next, next]}))
        };
        let definitions: serde_json::Map<_, _> = (0..100).map(level).collect();
        assert!(paths(&json!({"$defs": definitions, "$ref": "#/$defs/0"})).len() < 400);
    }
}
