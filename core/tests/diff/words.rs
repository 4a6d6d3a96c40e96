//! A change as a person reads it: word by word, and grouped with its repeats.

use forecall_core::Mark;

use super::*;

fn marked(change: &Change) -> String {
    let spans = change.words.iter().map(|span| match span.mark {
        Mark::Kept => span.text.clone(),
        Mark::Removed => format!("[-{}-]", span.text),
        Mark::Added => format!("{{+{}+}}", span.text),
    });
    spans.collect()
}

fn reworded(old: &str, new: &str) -> String {
    marked(&tool_changes(&json!({"description": old}), &json!({"description": new}))[0])
}

#[test]
fn edits_that_are_far_apart_are_marked_apart() {
    assert_eq!(
        reworded(
            "Reads a file from the local disk, then closes it.",
            "Writes a file from the local disk, then deletes it."
        ),
        "[-Reads-]{+Writes+} a file from the local disk, then [-closes-]{+deletes+} it."
    );
    assert_eq!(reworded("Get one red box.", "Get two red bags."), "Get [-one red box-]{+two red bags+}.");
    assert_eq!(reworded("Get one blue box.", "Get two blue bags."), "Get [-one-]{+two+} blue [-box-]{+bags+}.");
    assert_eq!(reworded("Set max_size now.", "Set min_size now."), "Set [-max_size-]{+min_size+} now.");
}

#[test]
fn a_text_that_keeps_under_a_third_is_shown_whole() {
    let (old, new) = ("Enumerates-unresolved tickets alphabetically", "Permanently.obliterates tickets irreversibly");
    assert_eq!(reworded(old, new), format!("[-{old}-]{{+{new}+}}"));
}

#[test]
fn a_very_long_text_is_compared_at_its_ends() {
    let edit = |repeats: usize| {
        let middle = format!(" {}", "x".repeat(999)).repeat(repeats);
        reworded(&format!("Start a{middle} b end"), &format!("Start c{middle} d end")).replace(&middle, "…")
    };
    assert_eq!(edit(60), "Start [-a-]{+c+}… [-b-]{+d+} end");
    assert_eq!(edit(70), "Start [-a… b-]{+c… d+} end");
}

#[test]
fn other_values_are_shown_as_json() {
    let shown = |old: Value, new: Value| marked(&tool_changes(&json!({"x": old}), &json!({"x": new}))[0]);
    assert_eq!(shown(json!(["a"]), json!(["a", "b"])), r#"["a"{+, "b"+}]"#);
    assert_eq!(shown(json!("1"), json!(1)), r#"[-"1"-]{+1+}"#);
    assert_eq!(
        shown(json!(null), json!({"$a_1": [true], "a b": 2, "": 3})),
        r#"[-null-]{+{"": 3, $a_1: [true], "a b": 2}+}"#
    );
    assert_eq!(marked(&tool_changes(&json!({}), &json!({"title": ""}))[0]), r#"{+""+}"#);
}

#[test]
fn a_move_is_shown_as_its_pointers() {
    assert_eq!(marked(&tool_changes(&json!({"_meta": {"a": 1}}), &json!({"_meta": {"b": 1}}))[0]), "/_meta/[-a-]{+b+}");
}

#[test]
fn a_new_tool_is_shown_in_full_and_a_removed_one_by_name() {
    let tool = json!([{"name": "add", "description": "Adds.", "title": "Add", "inputSchema": {
        "type": "object",
        "properties": {"a": {"type": "number"}},
    }}]);
    assert_eq!(
        marked(&changes(json!([]), tool.clone())[0]),
        "{+Adds.\n• a: {type: \"number\"}\ninputSchema.type: \"object\"\ntitle: \"Add\"+}"
    );
    assert_eq!(marked(&changes(tool, json!([]))[0]), "");

    let malformed = json!([{"name": "add", "description": 1, "inputSchema": {"properties": [2]}}]);
    assert_eq!(marked(&changes(json!([]), malformed)[0]), "{+inputSchema.properties: [2]\ndescription: 1+}");
    assert_eq!(marked(&changes(json!([7]), json!([]))[0]), "[-7-]");
    assert_eq!(marked(&tool_changes(&json!({"title": "Add"}), &json!({}))[0]), "[-Add-]");
}

#[test]
fn changes_share_a_group_only_if_they_are_the_same_edit() {
    let is_one_group = |old: [Value; 2], new: [Value; 2]| {
        let list =
            |[a, b]: [Value; 2]| json!([{"name": "a", "inputSchema": a}, {"name": "b", "inputSchema": b}]).to_string();
        diff(&list(old), &list(new), &DiffOptions::default()).unwrap().diff.groups.len() == 1
    };
    let empty = || [json!({}), json!({})];
    let two = |key: &str| [json!({key: "A"}), json!({key: "B"})];
    assert!(is_one_group(two("title"), empty()));
    assert!(!is_one_group(empty(), two("title")));
    assert!(!is_one_group(two("description"), empty()));
    assert!(!is_one_group(empty(), [json!({"minimum": 1}), json!({"maximum": 1})]));

    let (text, nil, flag) = (json!({"type": "string"}), json!({"type": "null"}), json!({"type": "boolean"}));
    assert!(is_one_group(
        [json!({"anyOf": [text]}), json!({"anyOf": [text, flag]})],
        [json!({"anyOf": [text, nil]}), json!({"anyOf": [text, flag, nil]})],
    ));
}
