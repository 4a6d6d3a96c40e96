use super::unsupported_keyword;
use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "open_object",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text {
        en: "An object allows properties beyond those that it lists.",
        ja: "オブジェクトが、列挙した以外のプロパティを許可しています。",
    },
    why: Text {
        en: "Strict modes constrain the model's output to the schema, and so need every object closed, at every \
             depth.",
        ja: "strict モードはモデルの出力をスキーマで制約するため、\
             どの階層のオブジェクトも閉じている必要があります。",
    },
    fix: Text {
        en: "Set `\"additionalProperties\": false`. Write a map as an array of keys and values.",
        ja: "`\"additionalProperties\": false` にしてください。\
             マップはキーと値の配列で表してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object", "properties": {}}
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {},
    "additionalProperties": false
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Type | Keyword::Properties), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let is_object = subschema.types.contains(JsonType::Object) || subschema.has(Keyword::Properties);
    let others = subschema.get(Keyword::AdditionalProperties);
    if is_object && others.and_then(Node::as_bool) != Some(false) {
        out.at(others.unwrap_or(subschema.node).start)
            .conflicts_with(&unsupported_keyword::RULE, &|constraint| {
                constraint.keywords.contains(Keyword::AdditionalProperties)
            })
            .report(&|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn says_when_another_target_refuses_the_fix() {
        let issue = found(&RULE, "all", with_parameter(json!({"type": ["object", "null"]}))).remove(0);
        assert_eq!(issue.payload.conflicts_with, Some(vec!["gemini"]));
        assert!(issue.message.contains("The opposite is demanded by gemini"));
    }
}
