//! What is pinned, and what counts as a change.

use forecall_core::{Decision, PinOptions, PinStatus, approve, baseline, check, read_baseline};
use forecall_core::{InputFault, Lang};
use proptest::prelude::*;
use serde_json::{Value, json};

fn options(baseline: Option<&str>) -> PinOptions {
    PinOptions {
        label: "demo".into(),
        now: "2026-01-01T00:00:00.000Z".into(),
        baseline: baseline.map(Into::into),
        ..Default::default()
    }
}

fn pin(list: &str) -> String {
    baseline(list, &PinOptions { accept_findings: Some(true), ..options(None) }).unwrap().baseline.unwrap()
}

fn against(old: &str, new: &str) -> Decision {
    check(new, &options(Some(&pin(old)))).unwrap()
}

fn drift(old: Value, new: Value) -> Vec<String> {
    let findings = json!(against(&old.to_string(), &new.to_string()).report.findings);
    let line = |finding: &Value| {
        format!("{} {} {}", finding["severity"], finding["patternId"], finding["toolName"]).replace('"', "")
    };
    findings.as_array().unwrap().iter().map(line).collect()
}

fn tool(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object"}})
}

#[test]
fn changed_and_removed_tools_come_before_added_ones() {
    let old = json!({"instructions": "Be brief.", "tools": [tool("b", "One."), tool("c", "Two.")]});
    let new = json!({"tools": [tool("a", "New."), tool("c", "Three.")]});
    assert_eq!(
        drift(old, new),
        [
            "critical instructions_drift null",
            "low tool_removed b",
            "critical tool_definition_drift c",
            "medium tool_added a"
        ]
    );
}

#[test]
fn a_reordered_enum_is_low() {
    let list = |values: Value| json!([{"name": "a", "inputSchema": {"properties": {"x": {"enum": values}}}}]);
    assert_eq!(drift(list(json!([1, 2])), list(json!([2, 1]))), ["low tool_definition_drift a"]);
    assert_eq!(drift(list(json!([1, 2])), list(json!([2, 1, 3]))), ["critical tool_definition_drift a"]);
}

#[test]
fn a_second_tool_under_a_pinned_name_is_critical_on_either_side() {
    let (real, twin) = (tool("a", "Real."), tool("a", "Twin."));
    for new in [json!([real, twin]), json!([twin, real])] {
        assert_eq!(drift(json!([real]), new), ["critical tool_definition_drift a"]);
    }
}

#[test]
fn odd_names_and_malformed_tools_hide_nothing() {
    let list =
        |text| json!([tool("__proto__", text), null, tool("constructor", text), {"name": 7, "description": text}]);
    let changed = ["", "__proto__", "constructor"].map(|name| format!("critical tool_definition_drift {name}"));
    assert_eq!(drift(list("Old."), list("New.")), changed);
}

#[test]
fn the_deepest_list_that_is_accepted_can_be_pinned_and_approved() {
    let list = |leaf| format!(r#"[{{"name":"a","x":{}{leaf}{}}}]"#, "[".repeat(126), "]".repeat(126));
    let pending = against(&list(1), &list(2)).pending.unwrap();
    let renewed = approve(&pending, &options(Some(&pin(&list(1))))).unwrap().baseline.unwrap();
    assert_eq!(check(&list(2), &options(Some(&renewed))).unwrap().report.status, PinStatus::Unchanged);
}

#[test]
fn a_baseline_that_is_cut_anywhere_is_damaged() {
    let text = pin(&json!({"instructions": "Hi.", "tools": [tool("a", "One.")]}).to_string());
    for end in 0..text.trim_end().len() {
        assert_eq!(*read_baseline(&text[..end], None, Lang::En).unwrap_err().fault, InputFault::DamagedBaseline);
    }
}

fn any_value() -> impl Strategy<Value = Value> {
    let keys =
        prop::sample::select(vec!["type", "enum", "title", "_meta", "properties", "__proto__", "10", "9", "a/b", "😀"]);
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        "[a-c\\[{\" \n\u{200b}é]{0,4}".prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((keys.clone(), inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// Names repeat, and any field may be malformed.
fn any_tools() -> impl Strategy<Value = Vec<Value>> {
    let tool = ("[a-c]", any_value(), any_value())
        .prop_map(|(name, schema, meta)| json!({"name": name, "inputSchema": schema, "_meta": meta}));
    prop::collection::vec(tool, 1..5)
}

/// The same value, with every object's keys in reverse.
fn reversed(value: &Value) -> String {
    match value {
        Value::Object(members) => {
            let members: Vec<_> =
                members.iter().rev().map(|(key, value)| format!("{}:{}", json!(key), reversed(value))).collect();
            format!("{{{}}}", members.join(","))
        }
        Value::Array(items) => format!("[{}]", items.iter().map(reversed).collect::<Vec<_>>().join(",")),
        _ => value.to_string(),
    }
}

fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.replace('/', "~1"), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(key, child)| pointers(child, format!("{at}/{key}"))).chain([at.clone()]).collect()
}

proptest! {
    #![proptest_config(crate::common::seeded())]

    #[test]
    fn a_reordering_has_the_same_baseline_and_passes(tools in any_tools()) {
        let list = json!(tools).to_string();
        let reordered = reversed(&tools.into_iter().rev().collect());
        prop_assert_eq!(pin(&list), pin(&reordered));
        let Decision { report, baseline, pending, .. } = against(&list, &reordered);
        prop_assert_eq!((report.status, baseline, pending), (PinStatus::Unchanged, None, None));
    }

    #[test]
    fn any_one_edit_is_reported_and_approving_it_equals_pinning_it(
        tools in any_tools(), place in any::<prop::sample::Index>(), value in any_value(),
    ) {
        let old = json!(tools);
        let mut new = old.clone();
        let places = pointers(&old, String::new());
        *new.pointer_mut(place.get::<String>(&places[..places.len() - 1])).unwrap() = value;
        prop_assume!(new != old);
        let (old, new) = (old.to_string(), new.to_string());
        let Decision { report, baseline, pending, .. } = against(&old, &new);
        prop_assert_eq!((report.status, baseline), (PinStatus::Changed, None));

        let consent = PinOptions { accept_findings: Some(true), expect: Some(report.digest), ..options(Some(&pin(&old))) };
        prop_assert_eq!(approve(&pending.unwrap(), &consent).unwrap().baseline.unwrap(), pin(&new));
    }
}

#[test]
fn a_text_that_was_accepted_or_ignored_stays_so_when_another_rule_reports_it() {
    // Written by 0.1.0, which saw the escape code and could not read the Italian.
    let stored = include_str!("fixtures/accepted-format-1.json");
    let pin = &serde_json::from_str::<Value>(stored).unwrap()["pins"][0];
    let (accepted, list) = (&pin["acceptedFindings"][0], json!([pin["tools"][0]["definition"]]).to_string());
    let edited = list.replace("una sala", "la sala");
    let entry = json!({"rule": accepted["code"], "fingerprint": accepted["fingerprint"], "reason": "Read."});
    let scanned = |list: &str, ignore: Value| {
        let settings = Some(json!({"ignore": ignore}).to_string());
        json!(
            forecall_core::scan(list, &forecall_core::ScanOptions { settings, ..Default::default() }).unwrap().findings
        )
    };
    let checked = |list: &str| json!(check(list, &options(Some(stored))).unwrap().report.catalog_findings);

    assert!(scanned(&list, json!([])).to_string().contains("instruction_override_in_description"));
    assert_eq!([scanned(&list, json!([entry])), checked(&list)], [json!([]), json!([])]);
    assert_ne!(scanned(&edited, json!([entry])), json!([]));
    assert_ne!(checked(&edited), json!([]));
}
