use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "bad_name_chars",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The name has characters that MCP advises against.",
        ja: "MCP が推奨しない文字が名前に含まれています。",
    },
    why: Text {
        en: "Model APIs restrict the characters of a name, so clients rewrite or refuse any other.",
        ja: "モデルの API は名前に使える文字を制限しているため、クライアントは名前を書き換えるか拒否します。",
    },
    fix: Text {
        en: "Use only ASCII letters, digits, `_`, `-` and `.`.",
        ja: "ASCII の英数字と `_`、`-`、`.` だけを使ってください。",
    },
    bad: r#"[{
  "name": "book room"
}]"#,
    good: r#"[{
  "name": "book_room"
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let is_allowed = |character: &char| character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.');
    if let Some(character) = analysis.tool.name.chars().find(|character| !is_allowed(character)) {
        let code = Message::trusted(&format!("{:04X}", u32::from(character)));
        let character = quote(&character.to_string());
        let problem = message!(
            out.lang,
            "The name contains {character} (U+{code}).",
            "名前に {character}（U+{code}）が含まれています。",
            character,
            code
        );
        out.add(analysis.tool.offset_of("name"), problem);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn allows_what_the_specification_allows() {
        assert!(!fires(&RULE, described("Rooms.book-v2_1", "")));
        assert!(fires(&RULE, described("réserver", "")));
    }
}
