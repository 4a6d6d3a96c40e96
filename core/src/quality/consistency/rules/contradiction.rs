//! What the rules on contradictions share.

use crate::diagnostic::{Findings, Message, quote};
use crate::lang::Lang;
use crate::quality::consistency::{Contradiction, Kind};

/// What a message quotes of the text's side.
pub struct Quoted {
    pub text: Message,
    /// Empty if the contradiction is about no parameter.
    pub param: Message,
}

/// Reports each contradiction for which `problem` has a message.
pub fn report(found: &[Contradiction], out: &mut Findings, problem: fn(Lang, &Kind, Quoted) -> Option<Message>) {
    for Contradiction { text, offset, param, kind } in found {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let quoted = Quoted { text: quote(&text), param: param.as_deref().map(quote).unwrap_or_default() };
        if let Some(problem) = problem(out.lang, kind, quoted) {
            out.add(*offset, problem).payload.param.clone_from(param);
        }
    }
}

/// Adds the suggestion of a similar name to `problem`, if there is one.
pub fn suggest(lang: Lang, problem: Message, nearest: Option<&str>) -> Message {
    let Some(name) = nearest.map(quote) else { return problem };
    problem.then(
        lang,
        crate::diagnostic::message!(lang, "The nearest name is {name}.", "最も近い名前は {name} です。", name),
    )
}

/// A tool whose one optional parameter, `size`, has `schema` and `description`.
#[cfg(test)]
pub fn sized(description: &str, mut schema: serde_json::Value) -> serde_json::Value {
    schema["description"] = description.into();
    documented("Reserves a space.", serde_json::json!({"size": schema}))
}

/// A tool with these optional parameters.
#[cfg(test)]
pub fn documented(description: &str, properties: serde_json::Value) -> serde_json::Value {
    let schema = serde_json::json!({"type": "object", "properties": properties});
    serde_json::json!({"name": "book_room", "description": description, "inputSchema": schema})
}

/// Asserts that `rule` fires on the input made of each of `firing`, and on none of `silent`.
#[cfg(test)]
#[track_caller]
pub fn assert_cases(
    rule: &crate::diagnostic::Rule,
    input: impl Fn(&str) -> serde_json::Value,
    firing: &[&str],
    silent: &[&str],
) {
    let fires = |text: &&&str| crate::testing::fires(rule, input(text));
    let missed: Vec<_> = firing.iter().filter(|text| !fires(text)).collect();
    let flagged: Vec<_> = silent.iter().filter(fires).collect();
    assert!(missed.is_empty() && flagged.is_empty(), "missed {missed:#?}, flagged {flagged:#?}");
}
