use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "description_cut",
    category: Category::Compat,
    severity: Severity::Medium,
    title: Text { en: "A target cuts the description short.", ja: "対象が説明を途中で切り捨てます。" },
    why: Text {
        en: "The model never sees the end, and nobody is told.",
        ja: "末尾はモデルに届かず、そのことは誰にも通知されません。",
    },
    fix: Text {
        en: "Shorten it, and put what matters most first.", ja: "短くして、重要なことを先に書いてください。"
    },
    bad: r#"[{
  "name": "book_room",
  "description": "«Books a room. »×300"
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Books a room."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    let length = || tool.description.encode_utf16().count();
    let is_cut = |constraint: &Constraint| tool.description.len() > constraint.max && length() > constraint.max;
    out.at(tool.offset_of("description")).breaks(&is_cut, &|lang, broken| {
        let (length, max) = (length(), lowest_max(broken));
        message!(
            lang,
            "The description has {length} characters, and is cut at {max}.",
            "説明が {length} 文字あり、{max} 文字で切られます。",
            length,
            max
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn counts_characters_not_bytes() {
        assert!(is_silent(&RULE, "all", tool_with(json!({"description": "予".repeat(4096)}))));
        assert!(!is_silent(&RULE, "anthropic", tool_with(json!({"description": "a".repeat(4097)}))));
    }
}
