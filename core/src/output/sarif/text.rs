//! Paths and a server's words, as SARIF needs them written.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::lang::shorten;

const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
const MAX_NAME_LENGTH: usize = 128;

pub fn uri(path: &str) -> String {
    let encoded = |path| utf8_percent_encode(path, NOT_IN_PATH).to_string();
    match path.as_bytes() {
        [b'/', ..] => format!("file://{}", encoded(path)),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("file:///{}{}", &path[..2], encoded(&path[2..]))
        }
        _ => encoded(path),
    }
}

pub fn name(tool: &str) -> String {
    visible(&shorten(tool, MAX_NAME_LENGTH))
}

/// In a message, braces mark placeholders and `[text](target)` is a link.
pub fn message(tool: Option<&str>, text: &str) -> String {
    let subject = tool.map(|tool| name(tool) + ": ").unwrap_or_default();
    let text = (subject + &visible(text)).replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") } else { text }
}

/// Spells out controls and invisible characters, which a viewer would obey or hide.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if is_hidden(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_a_uri_reference() {
        assert_eq!(uri("my lists/a:b#é.json"), "my%20lists/a%3Ab%23%C3%A9.json");
        assert_eq!(uri("/srv/100%.json"), "file:///srv/100%25.json");
        assert_eq!(uri("C:/lists/a b.json"), "file:///C:/lists/a%20b.json");
    }

    #[test]
    fn a_message_has_no_link_placeholder_or_hidden_character() {
        assert_eq!(message(Some("a\u{202e}\n"), "{0} in a[].b"), "a\\u{{202e}}\\n: {{0}} in a[].b");
        assert_eq!(message(None, r"\[here](1)"), r"\\\[here\](1)");
    }
}
