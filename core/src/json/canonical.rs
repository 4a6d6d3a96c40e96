//! The canonical form of a JSON value (RFC 8785), and its hash.
//!
//! The RFC covers I-JSON only, but a server may send any JSON. Two extensions make sure that every change alters the hash:
//!
//! - members with the same key are all kept, in the order in which they were written;
//! - a number that a double cannot tell from its neighbours (one from 2^53 up, or one that overflows or underflows)
//!   keeps all of its digits, in the RFC's notation.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::json::{Member, Node, Value};
use crate::sort;

/// From here up, a double no longer holds every integer.
const INEXACT_FROM: f64 = (1u64 << 53) as f64;
/// A double keeps any number of this many digits.
const EXACT_DIGITS: usize = 15;

pub fn canonical(node: &Node) -> String {
    let mut out = String::new();
    write_canonical(node, &mut out);
    out
}

/// The SHA-256 of the canonical form, in hex.
pub fn hash(node: &Node) -> String {
    sha256_hex(&canonical(node))
}

pub fn sha256_hex(text: &str) -> String {
    Sha256::digest(text).iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// Whether two values have the same canonical form.
pub fn same(a: &Node, b: &Node) -> bool {
    match (&a.value, &b.value) {
        (Value::Null, Value::Null) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a == b || number(a) == number(b),
        (Value::String(a), Value::String(b)) => a == b,
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            if a.len() != b.len() {
                return false;
            }
            if a.iter().zip(b).all(|(a, b)| a.key == b.key) {
                return a.iter().zip(b).all(|(a, b)| same(&a.value, &b.value));
            }
            sorted(a).iter().zip(sorted(b)).all(|(a, b)| a.key == b.key && same(&a.value, &b.value))
        }
        _ => false,
    }
}

/// In canonical order: by UTF-16 code unit, and duplicates as written.
pub fn sorted<'n, 'a>(members: &'n [Member<'a>]) -> Vec<&'n Member<'a>> {
    let mut members: Vec<_> = members.iter().collect();
    if !members.is_sorted_by(|a, b| compare_utf16(&a.key, &b.key).is_le()) {
        sort::by(&mut members, |a, b| compare_utf16(&a.key, &b.key));
    }
    members
}

/// Compares by UTF-16 code unit without converting. That is byte order, except that U+E000 to U+FFFF (first byte EE or
/// EF) sort after the characters above U+FFFF.
fn compare_utf16(a: &str, b: &str) -> Ordering {
    let rank = |byte: u8| if matches!(byte, 0xEE | 0xEF) { byte | 0x10 } else { byte };
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b) {
        Some((a, b)) => rank(a).cmp(&rank(b)),
        None => a.len().cmp(&b.len()),
    }
}

pub fn write_canonical(node: &Node, out: &mut String) {
    write_value(node, ",", write_key, out);
}

fn write_key(key: &str, out: &mut String) {
    write_string(key, out);
    out.push(':');
}

/// Writes the canonical form, with the caller's separator and way of writing keys.
pub fn write_value(node: &Node, comma: &str, write_key: fn(&str, &mut String), out: &mut String) {
    match &node.value {
        Value::Null => out.push_str("null"),
        Value::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Number(written) => out.push_str(&number(written)),
        Value::String(text) => write_string(text, out),
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index > 0 { comma } else { "" });
                write_value(item, comma, write_key, out);
            }
            out.push(']');
        }
        Value::Object(members) => {
            out.push('{');
            for (index, member) in sorted(members).into_iter().enumerate() {
                out.push_str(if index > 0 { comma } else { "" });
                write_key(&member.key, out);
                write_value(&member.value, comma, write_key, out);
            }
            out.push('}');
        }
    }
}

/// serde_json escapes exactly what the RFC does, in the same way.
pub fn write_string(text: &str, out: &mut String) {
    if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        return out.push_str(&serde_json::to_string(text).expect("a string can always be written"));
    }
    out.reserve(text.len() + 2);
    out.extend(["\"", text, "\""]);
}

fn number(written: &str) -> Cow<'_, str> {
    let has = |wanted: u8| written.bytes().any(|byte| byte.eq_ignore_ascii_case(&wanted));
    let is_padded = has(b'.') && (written.ends_with('0') || written.trim_start_matches('-').starts_with("0.000000"));
    if written.len() <= EXACT_DIGITS && !has(b'e') && !is_padded && written != "-0" {
        Cow::Borrowed(written)
    } else {
        Cow::Owned(normalize_number(written))
    }
}

fn normalize_number(written: &str) -> String {
    let rounded = written.parse::<f64>().ok().filter(|double| *double != 0.0 && double.abs() < INEXACT_FROM);
    // serde_json breaks a tie between two shortest forms as ECMAScript does; `f64::to_string` does not.
    let shortest = rounded.and_then(|double| serde_json::to_string(&double).ok());
    ecmascript_notation(shortest.as_deref().unwrap_or(written)).unwrap_or_else(|| written.to_owned())
}

/// Formats the digits of `number` as ECMAScript does. `None` if the exponent overflows an `i32`.
fn ecmascript_notation(number: &str) -> Option<String> {
    let (sign, magnitude) = number.split_at(usize::from(number.starts_with('-')));
    let (mantissa, exponent) = magnitude.split_once(['e', 'E']).unwrap_or((magnitude, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let significant = all.trim_start_matches('0');
    let digits = significant.trim_end_matches('0');
    if digits.is_empty() {
        return Some("0".to_owned());
    }
    // How many digits stand before the decimal point.
    let point = i64::from(exponent.parse::<i32>().ok()?) + significant.len() as i64 - fraction.len() as i64;
    let zeros = |count: i64| "0".repeat(count as usize);
    Some(match point {
        1..=21 if digits.len() as i64 <= point => format!("{sign}{digits}{}", zeros(point - digits.len() as i64)),
        1..=21 => format!("{sign}{}.{}", &digits[..point as usize], &digits[point as usize..]),
        -5..=0 => format!("{sign}0.{}{digits}", zeros(-point)),
        _ => {
            let (first, rest) = digits.split_at(1);
            format!("{sign}{first}{}{rest}e{:+}", if rest.is_empty() { "" } else { "." }, point - 1)
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::json::parse;

    fn form(text: &str) -> String {
        canonical(&parse(text).unwrap())
    }

    #[test]
    fn orders_keys_by_utf16_unit_and_escapes_little() {
        let text = r#"{"～": 1, "😀": [true, null], "10": "\u00e9\/\u001F\n\u007f", "9": {}}"#;
        assert_eq!(form(text), "{\"10\":\"é/\\u001f\\n\u{7f}\",\"9\":{},\"😀\":[true,null],\"～\":1}");
    }

    #[test]
    fn writes_numbers_as_ecmascript_does() {
        assert_eq!(
            form("[1.0, -0.0, 1E20, 1e21, 0.000001, 1e-7, -12.50e1, 0.10000000000000001, 1424953923781206.25]"),
            "[1,0,100000000000000000000,1e+21,0.000001,1e-7,-125,0.1,1424953923781206.2]"
        );
    }

    #[test]
    fn keeps_the_digits_that_a_double_would_lose() {
        assert_eq!(
            form("[9007199254740993, 90071992547409930e-1, 10e998, 2e999, 1e-999, 1e99999999999]"),
            "[9007199254740993,9007199254740993,1e+999,2e+999,1e-999,1e99999999999]"
        );
    }

    #[test]
    fn keeps_duplicate_keys_in_their_order() {
        assert_eq!(form(r#"{"b": 2, "a": 0, "b": 1}"#), r#"{"a":0,"b":2,"b":1}"#);
        assert!(!same(&parse(r#"{"b": 2, "b": 1}"#).unwrap(), &parse(r#"{"b": 1, "b": 2}"#).unwrap()));
    }

    #[test]
    fn hashes_the_canonical_form() {
        assert_eq!(hash(&parse("{ }").unwrap()), "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_number_is_left_alone_only_if_it_is_canonical(written in r"-?(0|[1-9][0-9]{0,17})(\.0{0,8}[0-9]{1,9})?") {
            prop_assert_eq!(number(&written), normalize_number(&written));
        }

        #[test]
        fn bytes_give_the_order_of_utf16(a in "[aé\u{d7ff}\u{e000}～😀\u{10ffff}]{0,3}", b in "[aé\u{d7ff}\u{e000}～😀\u{10ffff}]{0,3}") {
            prop_assert_eq!(compare_utf16(&a, &b), a.encode_utf16().cmp(b.encode_utf16()));
        }
    }
}
