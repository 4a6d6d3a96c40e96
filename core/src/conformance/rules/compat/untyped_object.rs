use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "untyped_object",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "`properties` or `required` is on a schema that is not typed as an object.",
        ja: "オブジェクト型でないスキーマに `properties` か `required` があります。",
    },
    why: Text {
        en: "JSON Schema lets a branch of a union leave its type to its parent. A subset of OpenAPI does not.",
        ja: "JSON Schema ではユニオンの分岐が型を親に任せられますが、\
             OpenAPI のサブセットではできません。",
    },
    fix: Text {
        en: "Set `\"type\": \"object\"` here, or move these keywords to the object that they describe.",
        ja: "ここに `\"type\": \"object\"` を書くか、\
             これらのキーワードを本来のオブジェクトに移してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"host": {"properties": {"name": {"type": "string"}}}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "host": {
        "type": "object",
        "properties": {"name": {"type": "string"}}
      }
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Properties | Keyword::Required), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    // `root_not_object` reports the root.
    if !subschema.is_root() && !subschema.types.contains(JsonType::Object) {
        out.at(subschema.node.start).report(&|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn minds_branches_and_other_types() {
        assert_eq!(
            pointers(
                &RULE,
                "gemini",
                with_parameter(json!({"type": "array", "anyOf": [{"required": []}], "required": []}))
            ),
            ["", "/anyOf/0"]
        );
    }
}
