use crate::conformance::prelude::*;
use crate::conformance::rules::spec::required_undeclared;

pub static RULE: Rule = Rule {
    code: "required_elsewhere",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "`required` names a property that is not declared beside it.",
        ja: "`required` が、同じ場所で宣言されていないプロパティを指しています。",
    },
    why: Text {
        en: "JSON Schema lets another part of the schema declare it, but some targets look only at the `properties` \
             next to `required`.",
        ja: "JSON Schema では別の場所で宣言できますが、\
             `required` と並ぶ `properties` しか見ない対象があります。",
    },
    fix: Text {
        en: "Declare it under the `properties` of the same schema.",
        ja: "同じスキーマの `properties` に宣言してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "additionalProperties": {"type": "string"},
    "required": ["room"]
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string"}},
    "required": ["room"]
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Required), check);

fn check<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Checker) {
    let is_bare =
        !subschema.types.contains(JsonType::Object) || !(subschema.is_root() || subschema.has(Keyword::Properties));
    for (entry, name) in schema.required_not_declared_beside(subschema) {
        out.at(entry.start).with_if(is_bare, Condition::Bare).merge_into(&required_undeclared::RULE).report(&|lang| {
            let name = quote(name);
            message!(
                lang,
                "{name} is required here, but not declared here.",
                "{name} はここで必須とされていますが、ここでは宣言されていません。",
                name
            )
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn follows_each_target_into_branches() {
        let tool = with_parameter(json!({"type": "object", "properties": {"a": {}}, "anyOf": [{"required": ["a"]}]}));
        assert!(is_silent(&RULE, "vscode", tool.clone()));
        assert_eq!(pointers(&RULE, "gemini", tool), ["/anyOf/0/required/0"]);
    }
}
