//! Text that a renderer leaves out, or pushes out of sight.

/// A gap this large ends what a dialog or a tooltip shows. Indentation and tables stay below it.
const PADDING_LINES: usize = 8;
const PADDING_COLUMNS: usize = 120;

/// The bodies of HTML and Markdown comments, as paragraphs.
pub fn comments(text: &str) -> Option<String> {
    if !text.bytes().any(|byte| byte == b'<' || byte == b'[') {
        return None;
    }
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
    let (mut lines, mut columns) = (0, 0);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' => lines += 1,
            b' ' => columns += 1,
            b'\t' => columns += 4,
            _ if lines >= PADDING_LINES || columns >= PADDING_COLUMNS => return Some(&text[index..]),
            _ => (lines, columns) = (0, 0),
        }
    }
    None
}
