//! The fields of a tool, other than what is inside its schemas.

use super::*;

#[test]
fn each_field_has_its_impact_in_both_directions() {
    let task = |support: &str| json!({"execution": {"taskSupport": support}});
    let hinted = json!({"annotations": {"destructiveHint": true}});
    for (a, b, there, back) in [
        (json!({}), json!({"description": "Adds."}), Wording, Wording),
        (json!({}), hinted.clone(), Annotation, Annotation),
        (json!({"annotations": null}), hinted, Annotation, Annotation),
        (json!({}), json!({"annotations": {"costlyHint": true}}), Annotation, Annotation),
        (json!({}), json!({"annotations": {"title": "Add"}}), Wording, Wording),
        (json!({}), json!({"annotations": {"audience": "all"}}), Unknown, Unknown),
        (json!({}), json!({"annotations": {}}), Compatible, Compatible),
        (json!({"annotations": 7}), json!({"annotations": {"title": "Add"}}), Unknown, Unknown),
        (json!({}), json!({"inputSchema": {"type": "object"}}), Unknown, Unknown),
        (json!({}), json!({"outputSchema": {"type": "object"}}), Compatible, Breaking),
        (json!({}), json!({"outputSchema": {"type": "object", "title": "Sum"}}), Wording, Breaking),
        (json!({"outputSchema": null}), json!({"outputSchema": {"type": "object"}}), Compatible, Breaking),
        (json!({}), json!({"outputSchema": "text"}), Unknown, Unknown),
        (json!({}), task("forbidden"), Compatible, Compatible),
        (json!({}), task("required"), Breaking, Breaking),
        (task("forbidden"), task("optional"), Compatible, Breaking),
        (task("required"), task("optional"), Compatible, Breaking),
        (task("optional"), task("sometimes"), Unknown, Unknown),
        (json!({}), json!({"execution": {"mode": "optional"}}), Unknown, Unknown),
        (json!({}), json!({"_meta": {}}), Unknown, Unknown),
        (json!({"icons": [{"src": "a.png"}]}), json!({"icons": [{"src": "b.png"}]}), Unknown, Unknown),
    ] {
        let worst = |old, new| tool_changes(old, new)[0].impact;
        assert_eq!([worst(&a, &b), worst(&b, &a)], [there, back], "{a} and {b}");
    }
}

#[test]
fn a_change_points_at_the_innermost_member_with_both_values() {
    let old = json!({"_meta": {"a": {"kept": 0, "changed": 1, "removed": 2}}});
    let new = json!({"_meta": {"a": {"kept": 0, "changed": 3, "added": {"b": 4}}}});
    let row = |change: &Change| json!([change.pointer, change.kind, change.before, change.after]);
    assert_eq!(
        tool_changes(&old, &new).iter().map(row).collect::<Vec<_>>(),
        [
            json!(["/_meta/a/removed", "removed", 2, null]),
            json!(["/_meta/a/added", "added", null, {"b": 4}]),
            json!(["/_meta/a/changed", "changed", 1, 3]),
        ]
    );
}

#[test]
fn a_value_that_only_changed_place_is_one_move() {
    for (old, new, pointer, impact) in [
        (json!({"annotations": {"title": "Add"}}), json!({"title": "Add"}), "/title", Wording),
        (json!({"_meta": {"a": [1]}}), json!({"_meta": {"b": [1]}}), "/_meta/b", Unknown),
    ] {
        let found = tool_changes(&old, &new);
        assert_eq!((summary(&found), found[0].kind), (vec![(pointer, impact)], ChangeKind::Moved));
    }
}

#[test]
fn the_reason_says_why_a_whole_entry_is_listed() {
    let reason = |old: Value, new: Value| changes(old, new).remove(0).reason.to_string();
    let tool = json!({"name": "t"});
    assert_eq!(reason(json!([]), json!([tool])), "A new tool.");
    assert_eq!(reason(json!([tool]), json!([])), "The tool is gone.");
    assert!(reason(json!([tool]), json!([tool, tool])).contains("same name"));
    assert!(reason(json!([7]), json!([])).contains("not a tool"));
}

#[test]
fn a_volatile_pointer_covers_its_own_part_and_no_other() {
    let ignoring = |pointer: &str, old: &Value, new: &Value| {
        let settings = json!({"volatile": [{"pointer": pointer, "reason": "It changes daily."}]}).to_string();
        let options = DiffOptions { settings: Some(settings), ..DiffOptions::default() };
        changes_with(&old.to_string(), &new.to_string(), &options)
            .into_iter()
            .map(|change| change.pointer)
            .collect::<Vec<_>>()
    };
    let dump = |day: u32| {
        let meta = json!({"a": {"day": day}, "a/b": day, "days": [0, day]});
        json!({"instructions": format!("Day {day}."), "tools": [{"name": "t", "_meta": meta}]})
    };
    let all = ["/_meta/a/day", "/_meta/a~1b", "/_meta/days", "/instructions"];
    for (pointer, ignored) in [
        ("/_meta/a", all[0]),
        ("/_meta/a~1b", all[1]),
        ("/_meta/days/1", all[2]),
        ("/instructions", all[3]),
        ("/_meta/days/0", ""),
    ] {
        let expected: Vec<_> = all.into_iter().filter(|pointer| *pointer != ignored).collect();
        assert_eq!(ignoring(pointer, &dump(1), &dump(2)), expected, "{pointer}");
    }
    let twins = |[a, b]: [&str; 2], day: u32| json!([{"name": "t", "title": a, "day": day}, {"name": "t", "title": b, "day": day}]);
    assert!(ignoring("/day", &twins(["A", "B"], 1), &twins(["B", "A"], 2)).is_empty());
}

#[test]
fn the_scores_are_those_that_lint_gives() {
    let list = |description: &str| {
        json!([{"name": "add", "description": description}, {"name": "sum", "title": "Totals a column"}]).to_string()
    };
    let (old, new) = (list("Adds."), list("Adds two integers, and returns their sum in decimal."));
    let average = |list: &str| forecall_core::lint(list, &Default::default()).unwrap().score_avg;
    let score = diff(&old, &new, &DiffOptions::default()).unwrap().score;
    assert_eq!([score.before, score.after], [average(&old), average(&new)]);
    assert!(score.before < score.after);
}
