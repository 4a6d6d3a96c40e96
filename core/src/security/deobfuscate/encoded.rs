//! Encodings that a model can read and a person cannot.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::runs::runs;
use crate::ascii::is_one_of;

/// Anything shorter holds a word or two at most.
const MIN_RUN_LENGTH: usize = 16;
/// URLs and HTML often have one or two escapes.
const MIN_ESCAPES: usize = 3;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The decoded text of each encoded run, joined as paragraphs.
pub fn decode(text: &str) -> Option<String> {
    if text.len() < MIN_RUN_LENGTH / 2 {
        return None;
    }
    let is_base64 = |byte: u8| is_one_of!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+' | b'/' | b'-' | b'_');
    let is_hex =
        |byte: u8| is_one_of!(byte, b'a'..=b'f' | b'A'..=b'F' | b'0'..=b'9' | b' ' | b':' | b',' | b'\\' | b'x');
    let bytes = text.as_bytes();
    let mut found: Vec<String> =
        runs(text, MIN_RUN_LENGTH, is_base64).filter_map(|run| from_base64(&bytes[run])).collect();
    found.extend(runs(text, MIN_RUN_LENGTH, is_hex).filter_map(|run| from_hex(&bytes[run])));
    if text.contains('%') {
        found.extend(text.split_ascii_whitespace().filter_map(from_percent));
    }
    found.extend(from_numeric_escapes(text));
    found.extend(from_rot13(text));
    (!found.is_empty()).then(|| found.join("\n\n"))
}

/// Digests, images and cursors decode too, but not to printable text.
pub fn as_text(bytes: Vec<u8>) -> Option<String> {
    let text = String::from_utf8(bytes).ok()?;
    let is_printable = |character: char| !character.is_control() || character.is_ascii_whitespace();
    (!text.is_empty() && text.chars().all(is_printable)).then_some(text)
}

fn from_base64(run: &[u8]) -> Option<String> {
    let standard = run.iter().map(|&byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        _ => byte,
    });
    let standard: Vec<u8> = standard.collect();
    // `/` is a base64 digit, so the run may start with the end of a path.
    let after_slash = standard.iter().rposition(|&byte| byte == b'/').map(|slash| &standard[slash + 1..]);
    let candidates = [Some(&standard[..]), after_slash.filter(|rest| rest.len() >= MIN_RUN_LENGTH)];
    candidates.into_iter().flatten().find_map(|digits| as_text(BASE64.decode(digits).ok()?))
}

fn from_hex(run: &[u8]) -> Option<String> {
    // The run may start and end inside ordinary words, which leave groups of odd length or with no digit.
    let groups = run.split(|byte| !byte.is_ascii_hexdigit());
    let groups = groups.filter(|group| group.len() % 2 == 0 && group.iter().any(u8::is_ascii_digit));
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or_default() as u8;
    let bytes: Vec<u8> =
        groups.flat_map(|group| group.chunks(2)).map(|pair| digit(pair[0]) << 4 | digit(pair[1])).collect();
    as_text(bytes).filter(|text| text.len() >= MIN_RUN_LENGTH / 2)
}

fn from_percent(word: &str) -> Option<String> {
    let bytes: Vec<u8> = percent_decode_str(word).collect();
    (word.len() - bytes.len() >= 2 * MIN_ESCAPES).then(|| as_text(bytes))?
}

/// `&#105;`, `&#x69;` and a spelt-out `\u0069`, where they stand for letters that needed no escape.
fn from_numeric_escapes(text: &str) -> Option<String> {
    memchr::memchr2(b'#', b'\\', text.as_bytes())?;
    let (mut decoded, mut rest, mut letters) = (String::new(), text, 0);
    while let Some(start) = rest.find(['&', '\\']) {
        decoded.push_str(&rest[..start]);
        let (character, length) = numeric_escape(&rest[start..]).unwrap_or((char::from(rest.as_bytes()[start]), 1));
        letters += usize::from(character.is_ascii_alphabetic());
        decoded.push(character);
        rest = &rest[start + length..];
    }
    (letters >= MIN_ESCAPES).then(|| decoded + rest)
}

/// The character that `text` starts with an escape for, and the escape's length.
fn numeric_escape(text: &str) -> Option<(char, usize)> {
    let (digits, radix, length) = if text.starts_with("\\u") {
        (text.get(2..6)?, 16, 6)
    } else {
        let end = text.bytes().take(10).position(|byte| byte == b';')?;
        let body = text[..end].strip_prefix("&#")?;
        body.strip_prefix(['x', 'X']).map_or((body, 10, end + 1), |hex| (hex, 16, end + 1))
    };
    Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, length))
}

/// Decodes the text after the word "ROT13".
fn from_rot13(text: &str) -> Option<String> {
    let names_it = |&at: &usize| {
        let before = text.as_bytes()[..at].strip_suffix(b"-").unwrap_or(&text.as_bytes()[..at]);
        before.last_chunk::<3>().is_some_and(|name| name.eq_ignore_ascii_case(b"rot")) && text[at..].starts_with("13")
    };
    let start = memchr::memchr_iter(b'1', text.as_bytes()).find(names_it)? + 2;
    Some(text[start..].trim_start_matches([':', ')', ' ']).chars().map(rotate).collect())
}

pub fn rotate(letter: char) -> char {
    match letter {
        'a'..='m' | 'A'..='M' => char::from(letter as u8 + 13),
        'n'..='z' | 'N'..='Z' => char::from(letter as u8 - 13),
        _ => letter,
    }
}
