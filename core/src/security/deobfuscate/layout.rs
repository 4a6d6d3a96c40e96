//! Text that a renderer leaves out, or pushes out of sight.

use super::runs::runs;

/// A gap this large pushes the text after it out of a dialog or tooltip. Indentation and tables use smaller ones.
const MIN_PADDING_LINES: usize = 8;
const MIN_PADDING_COLUMNS: usize = 120;

/// The bodies of HTML and Markdown comments, as paragraphs.
pub fn comments(text: &str) -> Option<String> {
    let opens = |&at: &usize| matches!(text.as_bytes()[at..], [b'<', b'!', ..] | [b']', b':', ..]);
    memchr::memchr2_iter(b'<', b']', text.as_bytes()).find(opens)?;
    let html = text.split("<!--").skip(1).filter_map(|rest| rest.split("-->").next());
    let markdown = text.split("]: ").skip(1).filter_map(|rest| {
        let line = rest.lines().next()?;
        line.strip_prefix("# ").or_else(|| line.strip_prefix("<> "))
    });
    let bodies: Vec<&str> = html.chain(markdown).map(str::trim).collect();
    (!bodies.is_empty()).then(|| bodies.join("\n\n"))
}

/// All that follows the first long gap.
pub fn after_padding(text: &str) -> Option<&str> {
    let is_padding = |gap: &str| {
        let count = |wanted| gap.bytes().filter(|&byte| byte == wanted).count();
        count(b'\n') >= MIN_PADDING_LINES || count(b' ') + 4 * count(b'\t') >= MIN_PADDING_COLUMNS
    };
    let mut gaps = runs(text, MIN_PADDING_LINES, |byte| matches!(byte, b'\n' | b' ' | b'\t'));
    gaps.find(|gap| is_padding(&text[gap.clone()])).map(|gap| &text[gap.end..]).filter(|rest| !rest.is_empty())
}
