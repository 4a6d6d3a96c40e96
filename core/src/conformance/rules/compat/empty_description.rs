use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "empty_description",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text { en: "The description is an empty string.", ja: "説明が空文字列です。" },
    why: Text {
        en: "Some APIs take a tool without a description, but not one whose description is empty.",
        ja: "説明のないツールは受け付けても、説明が空のツールは拒否する API があります。",
    },
    fix: Text { en: "Write one.", ja: "説明を書いてください。" },
    bad: r#"[{
  "name": "book_room",
  "description": ""
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Books a room."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    if tool.node.get("description").and_then(Node::as_str) == Some("") {
        out.at(tool.offset_of("description")).report(&|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn lets_a_missing_one_pass() {
        assert!(is_silent(&RULE, "bedrock", json!([tool_named("a")])));
    }
}
