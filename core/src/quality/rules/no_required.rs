use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_required",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The schema does not say which parameters are required.",
        ja: "どの引数が必須かがスキーマに書かれていません。",
    },
    why: Text {
        en: "Without `required`, every parameter is optional, and a model may leave out one that the tool needs.",
        ja: "`required` がないとすべてが任意になり、必要な引数をモデルが省くことがあります。",
    },
    fix: Text {
        en: "Add `required`, as `[]` if all are optional.",
        ja: "`required` を追加してください（すべて任意なら `[]`）。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "slot": {"type": "string"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "slot": {"type": "string"}
    },
    "required": ["slot"]
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let Some(parameters) = &analysis.parameters else { return };
    // Where every parameter has a default, all are plainly meant to be optional.
    if parameters.root.required.is_empty() && parameters.top_level().any(|parameter| !parameter.merged.has_default) {
        out.flag(analysis.tool.offset_of("inputSchema"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::fires;

    #[test]
    fn stays_silent_where_optional_is_clearly_meant() {
        for schema in [
            json!({"type": "object"}),
            json!({"properties": {"a": {}}, "required": []}),
            json!({"properties": {"a": {"default": 1}}}),
            json!({"allOf": [{"properties": {"a": {}}, "required": ["a"]}]}),
        ] {
            assert!(!fires(&RULE, json!({"name": "a", "inputSchema": schema})), "{schema}");
        }
    }
}
