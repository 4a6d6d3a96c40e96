use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_input_schema",
    category: Category::Spec,
    severity: Severity::High,
    title: Text { en: "The tool has no `inputSchema`.", ja: "ツールに `inputSchema` がありません。" },
    why: Text {
        en: "MCP requires one even of a tool without parameters, and the official SDK clients refuse a list in which \
             any tool lacks it.",
        ja: "MCP は引数のないツールにも `inputSchema` を求めます。\
             公式 SDK のクライアントは、1 つでも欠けていると一覧全体を拒否します。",
    },
    fix: Text {
        en: "Add one: `{\"type\": \"object\", \"properties\": {}}` if there are no parameters.",
        ja: "追加してください（引数がなければ `{\"type\": \"object\", \"properties\": {}}`）。",
    },
    bad: r#"[{
  "name": "book_room"
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object", "properties": {}}
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    if tool.input_schema().is_none() {
        let offset = tool.node.member("inputSchema").map_or(tool.node.start, |member| member.value.start);
        out.at(offset).violates(Revision::ALL, &|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn takes_null_for_none() {
        assert_eq!(pointers(&RULE, "spec", json!({"inputSchema": null, "name": "a", "title": ""})), [""]);
        assert!(is_silent(&RULE, "spec", tool_named("a")));
    }
}
