//! Estimates what a definition costs in a model's context, without a tokeniser.

use crate::ascii::count_beyond_ascii;
use crate::json::{Node, Value};

/// Bytes of compact JSON per token, as measured with OpenAI's o200k on real English lists.
const ASCII_BYTES_PER_TOKEN: f64 = 4.55;
/// Other scripts take more tokens for their bytes: roughly three for every four Chinese characters.
const OTHER_BYTES_PER_TOKEN: f64 = 4.0;

/// The same however the document is indented or escaped.
pub fn estimate_tokens(definition: &Node) -> u32 {
    let mut beyond_ascii = 0;
    let ascii = compact_bytes(definition, &mut beyond_ascii) - beyond_ascii;
    (ascii as f64 / ASCII_BYTES_PER_TOKEN + beyond_ascii as f64 / OTHER_BYTES_PER_TOKEN).ceil() as u32
}

fn compact_bytes(node: &Node, beyond_ascii: &mut usize) -> usize {
    let string = |text: &str, beyond_ascii: &mut usize| {
        *beyond_ascii += count_beyond_ascii(text.as_bytes());
        text.len() + 2
    };
    match &node.value {
        Value::Null | Value::Bool(true) => 4,
        Value::Bool(false) => 5,
        Value::Number(digits) => digits.len(),
        Value::String(text) => string(text, beyond_ascii),
        Value::Array(items) => {
            items.iter().fold(items.len().max(1) + 1, |bytes, item| bytes + compact_bytes(item, beyond_ascii))
        }
        Value::Object(members) => members.iter().fold((2 * members.len()).max(1) + 1, |bytes, member| {
            bytes + string(&member.key, beyond_ascii) + compact_bytes(&member.value, beyond_ascii)
        }),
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
