//! The canonical form of a JSON value (RFC 8785), and its hash.
//!
//! The RFC covers I-JSON only, and a server may send more. So that no change can pass unseen:
//!
//! - members with the same key are all kept, in the order in which they were written;
//! - a number that a double cannot tell from its neighbours (one from 2^53 up, or one that overflows or underflows)
//!   keeps all of its digits, in the RFC's notation.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::json::{Member, Node, Value};
use crate::order::Order;

/// From here up, a double no longer holds every integer.
const INEXACT_FROM: f64 = (1u64 << 53) as f64;

pub fn canonical(node: &Node) -> String {
    let mut out = String::new();
    write_value(node, &mut out);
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
            a.len() == b.len()
                && sorted(a).iter().zip(sorted(b)).all(|(a, b)| a.key == b.key && same(&a.value, &b.value))
        }
        _ => false,
    }
}

/// In canonical order: by UTF-16 code unit, and duplicates as written.
pub fn sorted<'n, 'a>(members: &'n [Member<'a>]) -> Vec<&'n Member<'a>> {
    let mut members: Vec<_> = members.iter().collect();
    members.order_by(|a, b| a.key.encode_utf16().cmp(b.key.encode_utf16()));
    members
}

fn write_value(node: &Node, out: &mut String) {
    match &node.value {
        Value::Null => out.push_str("null"),
        Value::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Number(written) => out.push_str(&number(written)),
        Value::String(text) => write_string(text, out),
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index > 0 { "," } else { "" });
                write_value(item, out);
            }
            out.push(']');
        }
        Value::Object(members) => {
            out.push('{');
            for (index, member) in sorted(members).into_iter().enumerate() {
                out.push_str(if index > 0 { "," } else { "" });
                write_string(&member.key, out);
                out.push(':');
                write_value(&member.value, out);
            }
            out.push('}');
        }
    }
}

/// serde_json escapes exactly what the RFC does, in the same way.
fn write_string(text: &str, out: &mut String) {
    out.push_str(&serde_json::to_string(text).expect("a string can always be written"));
}

fn number(written: &str) -> String {
    let rounded = written.parse::<f64>().ok().filter(|double| *double != 0.0 && double.abs() < INEXACT_FROM);
    // serde_json breaks a tie between two shortest forms as ECMAScript does; `f64::to_string` does not.
    let shortest = rounded.and_then(|double| serde_json::to_string(&double).ok());
    notation(shortest.as_deref().unwrap_or(written)).unwrap_or_else(|| written.to_owned())
}

/// The same digits as ECMAScript lays them out. `None` if the exponent is too large to count with.
fn notation(number: &str) -> Option<String> {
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
}
