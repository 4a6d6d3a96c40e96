//! What a person reads: the summary, the sentences and the reasons.

use forecall_core::{DiffOptions, DiffReport, SentenceMark, Topic, diff};
use serde_json::{Value, json};

use super::{POISON, schema_changes, tool_changes};

const WARNING: &str = "Results are cached for one hour.";

fn report(old: &Value, new: &Value, tool: Option<&str>) -> DiffReport {
    let options = DiffOptions { tool: tool.map(Into::into), ..Default::default() };
    diff(&old.to_string(), &new.to_string(), &options).unwrap()
}

fn tool(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description})
}

fn lines(report: &DiffReport) -> Vec<(Topic, Vec<&str>)> {
    let lines = report.diff.summary.iter();
    lines.map(|line| (line.topic, line.items.iter().flatten().map(String::as_str).collect())).collect()
}

fn marks(report: &DiffReport) -> Vec<Vec<SentenceMark>> {
    report.diff.changes.iter().map(|change| change.sentences.iter().map(|each| each.mark).collect()).collect()
}

#[test]
fn the_summary_names_the_items_of_each_topic() {
    let old = json!([tool("gone", "Goes."), tool("bad", "Adds."), tool("less", "Adds. Fast."), tool("more", "Adds.")]);
    let new = json!([tool("new", "Comes."), tool("bad", POISON), tool("less", "Adds."), tool("more", "Adds all.")]);
    let report = report(&old, &new, None);
    let expected = [
        (Topic::Hostile, "bad"),
        (Topic::Added, "new"),
        (Topic::Removed, "gone"),
        (Topic::NewText, "more"),
        (Topic::OldText, "less"),
    ];
    assert_eq!(lines(&report), expected.map(|(topic, name)| (topic, vec![name])));
    assert!(report.tokens.after > report.tokens.before);
}

#[test]
fn the_commonest_reasons_get_a_line_and_the_rest_share_one() {
    let closed = json!({"additionalProperties": false});
    let schemas = [json!({"minimum": 1}), json!({"type": "object"}), json!({"enum": [1]}), closed.clone(), closed];
    let list = |schema: &dyn Fn(&Value) -> Value| {
        ["a", "b", "c", "d", "e"]
            .iter()
            .zip(&schemas)
            .map(|(name, new)| json!({"name": name, "inputSchema": schema(new)}))
            .collect()
    };
    let report = report(&list(&|_| json!({})), &list(&Value::clone), None);
    assert_eq!(lines(&report), [vec!["d", "e"], vec!["a"], vec!["b", "c"]].map(|names| (Topic::Breaking, names)));
    let reasons: Vec<_> = report.diff.summary.iter().map(|line| line.reason.as_deref()).collect();
    assert_eq!(reasons, [Some("Extra arguments are now refused."), Some("A limit is now tighter."), None]);
}

#[test]
fn a_reason_says_what_changed() {
    let hint = |value: bool| json!({"annotations": {"destructiveHint": value}});
    assert_eq!(tool_changes(&hint(true), &hint(false))[0].reason.as_str(), "Now marked as not destructive.");
    // This `minimum` is a parameter, and no limit.
    let parameter = |schema: bool| json!({"properties": {"minimum": schema}});
    let changes = schema_changes("inputSchema", &parameter(true), &parameter(false));
    assert_eq!(changes[0].reason.as_str(), "A call that was valid may now fail.");
}

#[test]
fn a_new_sentence_is_new_once() {
    let old = json!([tool("a", "Reads."), tool("b", "Writes.")]);
    let new = json!([tool("a", &format!("Reads. {WARNING}")), tool("b", &format!("Writes. Slowly. {WARNING}"))]);
    assert_eq!(marks(&report(&old, &new, None)), [vec![], vec![SentenceMark::Added, SentenceMark::Repeated]]);
}

#[test]
fn a_sentence_moves_only_within_its_tool() {
    let list = |description: &str, parameter: &str| json!([{"name": "a", "description": description, "inputSchema": {"description": parameter}}]);
    let moved =
        report(&list(&format!("Reads. {WARNING}"), "A path."), &list("Reads.", &format!("A path. {WARNING}")), None);
    assert_eq!(marks(&moved), [[SentenceMark::MovedOut], [SentenceMark::MovedIn]]);
    assert_eq!(lines(&moved), [(Topic::OldText, vec!["a"])]);

    let across = report(&json!([tool("a", WARNING), tool("b", "")]), &json!([tool("a", ""), tool("b", WARNING)]), None);
    assert_eq!(lines(&across), [(Topic::NewText, vec!["b"]), (Topic::OldText, vec!["a"])]);
}

#[test]
fn one_tool_can_be_compared_alone() {
    let (old, new) = (json!([tool("a", "One."), tool("b", "Two.")]), json!([tool("a", "One."), tool("b", "Six.")]));
    assert_eq!(lines(&report(&old, &new, Some("b"))), [(Topic::NewText, vec!["b"])]);
    let unchanged = report(&old, &new, Some("a"));
    assert_eq!((unchanged.failed, unchanged.tool.unwrap().outline.as_str()), (false, "One."));
    let options = DiffOptions { tool: Some("c".into()), ..Default::default() };
    assert!(diff(&old.to_string(), &new.to_string(), &options).is_err());
}
