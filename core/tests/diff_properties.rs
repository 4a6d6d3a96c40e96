//! What holds for any list, however odd: it equals itself in any order, and no edit to it goes unreported.

use forecall_core::{DiffOptions, DiffReport, Impact, diff};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// A JSON value that keeps duplicate keys and their order.
#[derive(Clone, Debug)]
enum Json {
    Leaf(&'static str),
    Array(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "type", "properties", "required", "enum", "const", "items", "prefixItems", "anyOf", "oneOf", "allOf", "not", "$ref",
    "$defs", "additionalProperties", "patternProperties", "description", "title", "default", "minimum", "maxLength",
    "readOnlyHint", "taskSupport", "a", "b", "__proto__",
];
const FIELDS: &[&str] = &["description", "inputSchema", "outputSchema", "annotations", "execution", "_meta"];
#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "null", "true", "false", "0", "1", "9007199254740992", "9007199254740993", "1e999", "\"\"", "\"a\"", "\"string\"",
    "\"object\"", "\"#\"", "\"#/$defs/a\"", "\"#/properties/b\"", "{}", "[]",
];
/// No generated list holds it.
const MARKER: &str = "\"marker\"";

fn value() -> impl Strategy<Value = Json> {
    select(LEAVES).prop_map(Json::Leaf).prop_recursive(4, 40, 4, |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 1..3).prop_map(Json::Array),
            3 => prop::collection::vec((select(KEYS), inner), 1..5).prop_map(Json::Object),
        ]
    })
}

fn tools() -> impl Strategy<Value = Vec<Json>> {
    let names = select(&["\"a\"", "\"b\"", "\"constructor\"", "null"][..]);
    let tool = (names, prop::collection::vec((select(FIELDS), value()), 1..4)).prop_map(|(name, mut fields)| {
        fields.push(("name", Json::Leaf(name)));
        Json::Object(fields)
    });
    prop::collection::vec(tool, 1..4)
}

impl Json {
    fn text(&self) -> String {
        match self {
            Self::Leaf(text) => (*text).to_owned(),
            Self::Array(items) => format!("[{}]", items.iter().map(Self::text).collect::<Vec<_>>().join(",")),
            Self::Object(members) => {
                let members: Vec<_> = members.iter().map(|(key, value)| format!("{key:?}:{}", value.text())).collect();
                format!("{{{}}}", members.join(","))
            }
        }
    }

    fn children(&mut self) -> Vec<&mut Json> {
        match self {
            Self::Leaf(_) => Vec::new(),
            Self::Array(items) => items.iter_mut().collect(),
            Self::Object(members) => members.iter_mut().map(|(_, value)| value).collect(),
        }
    }

    /// Duplicates keep their order, which has a meaning.
    fn sort_keys(&mut self) {
        if let Self::Object(members) = self {
            members.sort_by_key(|(key, _)| *key);
        }
        self.children().into_iter().for_each(Self::sort_keys);
    }

    /// The value that `path` leads to, or the leaf where it ends early.
    fn follow(&mut self, path: &[Index]) -> &mut Json {
        match path.split_first() {
            Some((step, rest)) if !matches!(self, Self::Leaf(_)) => {
                let mut children = self.children();
                children.swap_remove(step.index(children.len())).follow(rest)
            }
            _ => self,
        }
    }
}

fn compare(old: &[Json], new: &[Json]) -> DiffReport {
    let text = |tools: &[Json]| Json::Array(tools.to_vec()).text();
    diff(&text(old), &text(new), &DiffOptions::default()).unwrap()
}

fn path() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..7)
}

fn remove_or_replace(value: &mut Json, which: Index) {
    match value {
        Json::Leaf(text) => {
            *text = LEAVES[(LEAVES.iter().position(|leaf| leaf == text).unwrap_or(0) + 1) % LEAVES.len()]
        }
        Json::Array(items) => _ = items.remove(which.index(items.len())),
        Json::Object(members) => _ = members.remove(which.index(members.len())),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(8785),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_list_equals_itself_in_any_order((old, mut new) in tools().prop_flat_map(|tools| (Just(tools.clone()), Just(tools).prop_shuffle()))) {
        prop_assert_eq!(compare(&old, &old).diff.impact, Impact::None);
        new.iter_mut().for_each(Json::sort_keys);
        prop_assert_eq!(compare(&old, &new).diff.impact, Impact::None);
    }

    #[test]
    fn any_one_edit_is_reported_both_ways(old in tools(), tool: Index, path in path(), which: Index) {
        let mut new = old.clone();
        remove_or_replace(tool.get_mut(&mut new).follow(&path), which);
        for report in [compare(&old, &new), compare(&new, &old)] {
            prop_assert!(report.failed && !report.diff.changes.is_empty());
        }
    }

    #[test]
    fn new_text_is_shown_whatever_else_changed(old in tools(), mut new in tools(), tool: Index, path in path()) {
        *tool.get_mut(&mut new).follow(&path) = Json::Leaf(MARKER);
        let changes = compare(&old, &new).diff.changes;
        prop_assert!(changes.iter().any(|change| change.after.as_ref().is_some_and(|after| after.get().contains(MARKER))));
    }
}
