//! The text in a definition that is written for the model to read, and a definition as text for a person.

use std::fmt::Write;

use crate::json::{Node, Value, write_value};
use crate::schema::Keyword;
use crate::text::tokens;

/// With this many words, a name or a value can hold an instruction.
const MIN_SENTENCE_WORDS: usize = 4;

pub fn is_prose_key(key: &str) -> bool {
    Keyword::DOCUMENTATION.contains(Keyword::of(key))
}

/// ASCII text needs white space, so that `a_long_snake_case_name` is no sentence. Other scripts may have none.
pub fn is_sentence(text: &str) -> bool {
    let is_spaced = !text.is_ascii() || text.contains(char::is_whitespace);
    is_spaced && tokens(text).nth(MIN_SENTENCE_WORDS - 1).is_some()
}

/// Whether two texts differ at most in indentation and line ends, as one docstring does between versions of Python.
pub fn has_same_lines(old: &str, new: &str) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        text.trim_ascii().lines().flat_map(|line| line.split('\r')).map(str::trim_ascii)
    }
    lines(old).eq(lines(new))
}

pub fn contains_prose(node: &Node) -> bool {
    match &node.value {
        Value::String(text) => is_sentence(text),
        Value::Array(items) => items.iter().any(contains_prose),
        // An object under `description` is the schema of a parameter with that name.
        Value::Object(members) => members.iter().any(|member| {
            (is_prose_key(&member.key) && !member.value.is_object())
                || is_sentence(&member.key)
                || contains_prose(&member.value)
        }),
        _ => false,
    }
}

/// A new tool as lines that a person can read: its description, then each parameter, then every other field.
pub fn outline(tool: &Node) -> String {
    let mut lines = String::new();
    let description = tool.member("description").filter(|member| member.value.as_str().is_some());
    lines.extend(description.and_then(|member| member.value.as_str()));
    let schema = tool.member("inputSchema").filter(|member| member.value.is_object());
    let parameters =
        schema.and_then(|schema| schema.value.member("properties")).filter(|member| member.value.is_object());
    let shown = [tool.member("name"), description, schema, parameters].map(|member| member.map(|member| member.start));
    let objects =
        [parameters.map(|member| ("• ", &member.value)), schema.map(|member| ("inputSchema.", &member.value))];
    for (prefix, object) in objects.into_iter().flatten().chain([("", tool)]) {
        for member in object.members().iter().filter(|member| !shown.contains(&Some(member.start))) {
            let _ = write!(lines, "\n{prefix}{}: {}", member.key, readable(&member.value));
        }
    }
    lines.strip_prefix('\n').unwrap_or(&lines).to_owned()
}

/// The canonical form, with spaces after separators and no quotes around a plain key.
pub fn readable(node: &Node) -> String {
    let write_key = |key: &str, out: &mut String| {
        let is_plain = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$".contains(&byte));
        let _ = if is_plain { write!(out, "{key}: ") } else { write!(out, "{key:?}: ") };
    };
    let mut out = String::new();
    write_value(node, ", ", write_key, &mut out);
    out
}
