use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "array_no_items",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text { en: "An array has no `items`.", ja: "配列に `items` がありません。" },
    why: Text {
        en: "It is valid JSON Schema, but several targets refuse it, and with it every other tool in the request. \
             `prefixItems` does not stand in for it.",
        ja: "JSON Schema としては有効ですが、複数の対象が拒否し、\
             同じリクエストのほかのツールも使えなくなります。`prefixItems` では代わりになりません。",
    },
    fix: Text {
        en: "Give `items` the schema of the elements, or `{}` for any.",
        ja: "`items` に要素のスキーマ（任意の値なら `{}`）を書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"guests": {"type": "array"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "guests": {"type": "array", "items": {"type": "string"}}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Type), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    if !subschema.types.contains(JsonType::Array) {
        return;
    }
    let builder = match subschema.get(Keyword::Items) {
        None => out.at(subschema.node.start),
        Some(items) if items.as_bool() == Some(false) => out.at(items.start).with(Condition::Closed),
        Some(_) => return,
    };
    builder.with_if(subschema.text(Keyword::Type).is_none(), Condition::TypeList).report(&|lang| {
        message!(lang, "The array has no schema in `items`.", "配列の `items` にスキーマがありません。")
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn knows_where_vs_code_does_not_look() {
        for tool in [
            with_parameter(json!({"type": ["array", "null"]})),
            with_input_schema(json!({"$defs": {"a": {"items": {"type": "array"}}}})),
        ] {
            assert!(is_silent(&RULE, "vscode", tool.clone()) && !is_silent(&RULE, "openai", tool));
        }
        assert!(is_silent(&RULE, "all", with_output_field(json!({"type": "array"}))));
    }
}
