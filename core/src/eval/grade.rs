//! Grades a model's reply to one request.

use serde::{Deserialize, Serialize};

use crate::json::{self, Node, Value};

/// How many replies a model gets, look-ups included.
const MAX_STEPS: u32 = 3;

/// What a case asks of a model.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Expectation {
    /// `null` if no tool should be called.
    pub tool: Option<String>,
    /// The JSON text of an object, whose keys must match.
    pub arguments: String,
    /// Look-ups that may come first.
    pub before: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ModelCall", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub name: String,
    /// As the model wrote them, so perhaps not JSON.
    pub arguments: String,
    /// What a JSON Schema validator found. Patterns need a regex engine, which the core lacks.
    pub schema_error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Right,
    WrongTool,
    NoCall,
    NeedlessCall,
    InvalidArguments,
    DifferentArguments,
}

/// One graded attempt at a case.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    pub grade: Grade,
    /// The tool whose call decided the grade.
    pub called: Option<String>,
    /// How the arguments break the schema, or else the arguments.
    pub detail: Option<String>,
}

/// Grades the calls of reply number `step`, from 1. `None` means that they are look-ups, and the model may go on.
pub fn grade(expected: &Expectation, calls: &[Call], step: u32) -> Option<Trial> {
    let trial = |grade, call: Option<&Call>| Trial {
        grade,
        called: call.map(|call| call.name.clone()),
        detail: call.map(|call| call.schema_error.as_ref().unwrap_or(&call.arguments).clone()),
    };
    let (on_silence, on_other_tool) = match expected.tool {
        Some(_) => (Grade::NoCall, Grade::WrongTool),
        None => (Grade::Right, Grade::NeedlessCall),
    };
    let is_wanted = |call: &&Call| expected.tool.as_ref() == Some(&call.name);
    if calls.is_empty() {
        return Some(trial(on_silence, None));
    }
    // A client would run every call, so a right one does not excuse a stray one.
    if let stray @ Some(_) = calls.iter().find(|call| !is_wanted(call) && !expected.before.contains(&call.name)) {
        return Some(trial(on_other_tool, stray));
    }
    let mut wanted = calls.iter().filter(is_wanted);
    let Some(first) = wanted.clone().next() else {
        return (step >= MAX_STEPS).then(|| trial(on_other_tool, calls.first()));
    };
    if let invalid @ Some(_) = wanted.clone().find(|call| !is_valid(call)) {
        return Some(trial(Grade::InvalidArguments, invalid));
    }
    Some(match wanted.find(|call| has_arguments(call, &expected.arguments)) {
        Some(call) => trial(Grade::Right, Some(call)),
        None => trial(Grade::DifferentArguments, Some(first)),
    })
}

fn is_valid(call: &Call) -> bool {
    call.schema_error.is_none() && json::parse(&call.arguments).is_ok_and(|arguments| arguments.is_object())
}

fn has_arguments(call: &Call, expected: &str) -> bool {
    matches!((json::parse(expected), json::parse(&call.arguments)), (Ok(expected), Ok(given)) if agrees(&expected, &given))
}

/// An object may have further keys, and a string may differ in case and in the space around it.
fn agrees(expected: &Node, given: &Node) -> bool {
    match (&expected.value, &given.value) {
        (Value::Object(members), Value::Object(_)) => members
            .iter()
            .all(|member| given.member(&member.key).is_some_and(|other| agrees(&member.value, &other.value))),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| agrees(item, other))
        }
        (Value::String(text), Value::String(other)) => text.trim().to_lowercase() == other.trim().to_lowercase(),
        _ => json::same(expected, given),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graded(tool: Option<&str>, calls: &[(&str, &str)], step: u32) -> Option<Grade> {
        let expected = Expectation {
            tool: tool.map(str::to_owned),
            arguments: r#"{"query": "moby dick", "in": {"years": [1851]}}"#.to_owned(),
            before: vec!["branches".to_owned()],
        };
        let call = |&(name, arguments): &(&str, &str)| Call {
            name: name.to_owned(),
            arguments: arguments.to_owned(),
            schema_error: None,
        };
        grade(&expected, &calls.iter().map(call).collect::<Vec<_>>(), step).map(|trial| trial.grade)
    }

    const RIGHT: (&str, &str) = ("search", r#"{"query": "Moby Dick ", "in": {"years": [1851.0], "a": 1}, "b": 2}"#);
    const LOOK_UP: (&str, &str) = ("branches", "{}");

    #[test]
    fn grades_a_reply() {
        for (calls, expected) in [
            (&[RIGHT][..], Grade::Right),
            (&[LOOK_UP, RIGHT], Grade::Right),
            (&[], Grade::NoCall),
            (&[RIGHT, ("delete", "{}")], Grade::WrongTool),
            (&[("search", "{")], Grade::InvalidArguments),
            (&[("search", "[]")], Grade::InvalidArguments),
            (&[("search", r#"{"query": "moby dick"}"#)], Grade::DifferentArguments),
            (&[("search", r#"{"query": "moby dick", "in": {"years": [1851, 1]}}"#)], Grade::DifferentArguments),
        ] {
            assert_eq!(graded(Some("search"), calls, 1), Some(expected), "{calls:?}");
        }
        assert_eq!(graded(None, &[], 1), Some(Grade::Right));
        assert_eq!(graded(None, &[RIGHT], 1), Some(Grade::NeedlessCall));
    }

    #[test]
    fn look_ups_end_at_the_third_step() {
        assert_eq!(graded(Some("search"), &[LOOK_UP], 2), None);
        assert_eq!(graded(Some("search"), &[LOOK_UP], 3), Some(Grade::WrongTool));
    }
}
