//! Estimates what a definition costs in a model's context, without a tokeniser.

use crate::json::{Node, Value};

/// Bytes of compact JSON per token, as measured with OpenAI's o200k on real English lists.
const ASCII_BYTES_PER_TOKEN: f64 = 4.55;
/// Other scripts take more tokens for their bytes: roughly three for every four Chinese characters.
const OTHER_BYTES_PER_TOKEN: f64 = 4.0;

/// The same however the document is indented or escaped.
pub fn estimate_tokens(definition: &Node) -> u32 {
    cost(definition).ceil() as u32
}

fn cost(node: &Node) -> f64 {
    let ascii = |bytes: usize| bytes as f64 / ASCII_BYTES_PER_TOKEN;
    let string = |text: &str| {
        let other = if text.is_ascii() { 0 } else { text.bytes().filter(|byte| !byte.is_ascii()).count() };
        ascii(text.len() - other + 2) + other as f64 / OTHER_BYTES_PER_TOKEN
    };
    match &node.value {
        Value::Null | Value::Bool(true) => ascii(4),
        Value::Bool(false) => ascii(5),
        Value::Number(digits) => ascii(digits.len()),
        Value::String(text) => string(text),
        Value::Array(items) => ascii(items.len().max(1) + 1) + items.iter().map(cost).sum::<f64>(),
        Value::Object(members) => {
            ascii((2 * members.len()).max(1) + 1) + members.iter().map(|m| string(&m.key) + cost(&m.value)).sum::<f64>()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_the_compact_form() {
        let estimate = |text| estimate_tokens(&crate::json::parse(text).unwrap());
        let compact = r#"{"name":"ping","tags":[1.5,true,false,null,[],{}]}"#;
        assert_eq!(estimate(compact), (compact.len() as f64 / ASCII_BYTES_PER_TOKEN).ceil() as u32);
        assert_eq!(estimate("{\n  \"a\": \"\\u65e5\\u672c\"\n}"), estimate(r#"{"a":"日本"}"#));
    }
}
