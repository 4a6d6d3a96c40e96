use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "root_no_properties",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "The input schema has no `properties`.", ja: "入力スキーマに `properties` がありません。"
    },
    why: Text {
        en: "MCP allows that for a tool without parameters, but some APIs insist on the key.",
        ja: "MCP は引数のないツールでの省略を認めていますが、\
             このキーを必須とする API があります。",
    },
    fix: Text { en: "Add `\"properties\": {}`.", ja: "`\"properties\": {}` を追加してください。" },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object"}
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object", "properties": {}}
}]"#,
};

pub const CHECK: Check = Check::Root(Keywords::empty(), check);

fn check(root: &SchemaNode, _: &Schema, out: &mut Checker) {
    if root.text(Keyword::Type) == Some("object") && !root.has(Keyword::Properties) {
        out.at(root.node.start).report(&|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn leaves_nested_objects_and_untyped_roots_alone() {
        assert!(is_silent(&RULE, "all", with_parameter(json!({"type": "object"}))));
        assert!(is_silent(&RULE, "all", tool_with(json!({"inputSchema": {}}))));
    }
}
