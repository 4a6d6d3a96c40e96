use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "invalid_name",
    category: Category::Spec,
    severity: Severity::Low,
    title: Text {
        en: "The name is outside what MCP advises.", ja: "名前が MCP の推奨する範囲を外れています。"
    },
    why: Text {
        en: "A name should have at most 128 characters, all of them ASCII letters, digits, `_`, `-` or `.`. Most \
             clients allow less.",
        ja: "名前は 128 文字以内で、ASCII の英数字と `_`、`-`、\
             `.` だけを使うことが推奨されます。多くのクライアントの制限はさらに厳しいものです。",
    },
    fix: Text {
        en: "Rename the tool: a short name of ASCII letters, digits, `_` and `-` suits every client.",
        ja: "ASCII の英数字と `_`、`-` だけの短い名前に変えてください。",
    },
    bad: r#"[{
  "name": "rooms/book"
}]"#,
    good: r#"[{
  "name": "rooms_book"
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

const MAX_NAME_CHARS: usize = 128;

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    let invalid = tool.name.chars().find(|&character| !character.is_ascii_alphanumeric() && !"_-.".contains(character));
    let length = tool.name.chars().count();
    if invalid.is_some() || length > MAX_NAME_CHARS {
        out.at(tool.offset_of("name")).violates(Revision::SINCE_2025_11, &|lang| match invalid {
            Some(invalid) => message!(
                lang,
                "MCP advises against {invalid} in a name.",
                "MCP は名前に {invalid} を使うことを推奨していません。",
                invalid = quote(&invalid.to_string())
            ),
            None => message!(
                lang,
                "The name has {length} characters, and MCP advises at most {limit}.",
                "名前が {length} 文字あり、MCP の推奨は {limit} 文字以内です。",
                length,
                limit = MAX_NAME_CHARS
            ),
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn allows_dots_and_128_characters() {
        assert!(is_silent(&RULE, "spec", tool_named(&"a.".repeat(64))));
        assert_eq!(pointers(&RULE, "spec", json!([tool_named(&"a".repeat(129))])), ["/name"]);
    }
}
