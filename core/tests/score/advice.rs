//! The fixes that would gain the most.

use super::*;

/// Each fix as its component, its gain, the number of weak tools and the names shown.
fn fixes(list: Value) -> Value {
    let report = lint(&list.to_string(), &LintOptions::default()).unwrap();
    report.top_fixes.iter().map(|fix| json!([fix.component, fix.gain, fix.tool_count, fix.tools])).collect()
}

#[test]
fn the_three_fixes_with_most_to_gain_come_best_first() {
    assert_eq!(
        fixes(json!([{"name": "ping"}])),
        json!([["parameters", 25.0, 1, ["ping"]], ["purpose", 20.0, 1, ["ping"]], ["usageContext", 20.0, 1, ["ping"]]])
    );
    assert_eq!(fixes(json!([])), json!([]));
}

#[test]
fn a_fix_counts_every_weak_tool_and_names_the_weakest_three() {
    let vague = json!({"type": "object", "properties": {"qux": {"type": "string"}}});
    let list = json!([
        {"name": "a", "inputSchema": vague},
        {"name": "b", "outputSchema": fields(3, true)},
        {"name": "c"},
        {"name": "d", "inputSchema": {"type": "object"}},
        {"name": "e", "annotations": {"readOnlyHint": true}},
    ]);
    let found = fixes(list);
    let fix = found.as_array().unwrap().iter().find(|fix| fix[0] == "parameters").unwrap();
    assert_eq!((&fix[2], &fix[3]), (&json!(4), &json!(["c", "e", "b"])));
}

#[test]
fn three_quarters_of_a_component_needs_no_fix() {
    let mut adequate = tool(PURPOSE);
    adequate["outputSchema"] = fields(8, true);
    adequate["annotations"] = json!({"readOnlyHint": false});
    assert_eq!(components(json!([adequate])).purpose, 18);
    assert_eq!(fixes(json!([adequate, {"name": "ping"}]))[2], json!(["purpose", 10.0, 1, ["ping"]]));
}
