use super::root_not_object;
use super::schema_errors::{describe, each_schema_error, start_diagnostic};
use crate::conformance::prelude::*;
use crate::schema::SchemaErrorKind;

pub static RULE: Rule = Rule {
    code: "invalid_schema",
    category: Category::Spec,
    severity: Severity::High,
    title: Text {
        en: "A schema is not valid in its dialect.", ja: "スキーマがその方言で有効ではありません。"
    },
    why: Text {
        en: "MCP requires valid JSON Schema, in the dialect that `$schema` names or else in 2020-12. Clients and \
             model APIs check it. A misspelt `type` also counts as no type in the score.",
        ja: "MCP は、\
             `$schema` が示す方言（なければ 2020-12）で有効な JSON Schema を求め、\
             クライアントやモデルの API もそれを検査します。綴りを誤った `type` は、\
             スコアでも型なしとして扱われます。",
    },
    fix: Text {
        en: "Correct the keyword, or remove it.", ja: "キーワードを直すか、削除してください。"
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"seats": {"type": "int"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"seats": {"type": "integer"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(Keywords::empty(), check);

fn check(subschema: &SchemaNode, schema: &Schema, out: &mut Checker) {
    each_schema_error(subschema, &mut |error| {
        if !schema.is_invalid_by(&error) {
            return;
        }
        // Every revision of the protocol's own schema gives these two a type at the root.
        let is_typed = subschema.is_root() && matches!(error.keyword, Keyword::Properties | Keyword::Required);
        let revisions = match (is_typed && matches!(error.kind, SchemaErrorKind::WrongType(_)), schema.is_output) {
            (true, false) => Revision::ALL,
            (true, true) => Revision::SINCE_2025_06,
            (false, _) => Revision::SINCE_2025_11,
        };
        start_diagnostic(&error, subschema, schema, out)
            .merge_into(&root_not_object::RULE)
            .violates(revisions, &|lang| describe(&error, lang));
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn judges_by_the_declared_dialect() {
        let bound =
            |dialect| with_input_schema(json!({"$schema": dialect, "not": {"minimum": 0, "exclusiveMinimum": true}}));
        assert!(is_silent(&RULE, "spec", bound("http://json-schema.org/draft-04/schema#")));
        assert_eq!(
            pointers(&RULE, "spec", bound("http://json-schema.org/draft-07/schema#")),
            ["/not/exclusiveMinimum"]
        );
    }

    #[test]
    fn suggests_the_type_that_was_meant() {
        assert!(
            found(&RULE, "spec", with_parameter(json!({"type": ["null", "Float"]})))[0]
                .message
                .contains(r#"Write `"number"`."#)
        );
    }

    #[test]
    fn takes_no_name_or_value_for_a_keyword() {
        assert!(is_silent(
            &RULE,
            "spec",
            with_parameter(json!({"properties": {"type": {}, "required": {}}, "default": {"type": 1}}))
        ));
    }
}
