use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "enum_not_strings",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "An `enum` is not a list of non-empty strings on a string.",
        ja: "`enum` が、文字列型に付けた空でない文字列の一覧ではありません。",
    },
    why: Text {
        en: "In a subset of OpenAPI, only strings can be enumerated.",
        ja: "OpenAPI のサブセットでは、列挙できるのは文字列だけです。",
    },
    fix: Text {
        en: "Use `\"type\": \"string\"` with non-empty members, or remove `enum` and list the values in the \
             description.",
        ja: "`\"type\": \"string\"` と空でない値を使うか、\
             `enum` を削除して値を説明に書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"floor": {"type": "integer", "enum": [1, 2]}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"floor": {"type": "string", "enum": ["1", "2"]}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Enum), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let Some(list) = subschema.get(Keyword::Enum) else { return };
    let non_string = list.items().iter().find(|member| member.as_str().is_none_or(str::is_empty));
    if non_string.is_some() || !subschema.types.contains(JsonType::String) {
        out.at(list.start).report(&|lang| match non_string.map(shown) {
            Some(non_string) => {
                message!(
                    lang,
                    "`enum` has the member {non_string}.",
                    "`enum` に {non_string} が含まれています。",
                    non_string
                )
            }
            None => message!(
                lang,
                "`enum` is on a schema whose type is not string.",
                "`enum` の付いたスキーマが文字列型ではありません。"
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
    fn minds_empty_members_and_a_missing_type() {
        for schema in [json!({"type": "string", "enum": ["a", ""]}), json!({"enum": ["a"]})] {
            assert_eq!(pointers(&RULE, "gemini", with_parameter(schema)), ["/enum"]);
        }
    }
}
