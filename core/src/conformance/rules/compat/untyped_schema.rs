use crate::conformance::prelude::*;
use crate::conformance::rules::spec::{boolean_property, root_not_object};

pub static RULE: Rule = Rule {
    code: "untyped_schema",
    category: Category::Compat,
    severity: Severity::Medium,
    title: Text {
        en: "A schema gives no hint of its type.", ja: "スキーマに型の手がかりがありません。"
    },
    why: Text {
        en: "A client that needs a type guesses one, or empties the schema, and its description goes with it.",
        ja: "型を必要とするクライアントは、型を推測するかスキーマを空にします。その際、説明も失われます。",
    },
    fix: Text {
        en: "Give it a `type`, or an `anyOf` of the types that it takes.",
        ja: "`type` か、取りうる型の `anyOf` を書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"note": {"description": "Any note."}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"note": {"type": "string", "description": "Any note."}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(Keywords::empty(), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let needs_type = match subschema.node.as_bool() {
        Some(_) => !subschema.is_under(Keyword::AdditionalProperties),
        None => !subschema.keywords.is_empty(),
    };
    if needs_type {
        let same = if subschema.is_root() { &root_not_object::RULE } else { &boolean_property::RULE };
        let builder = out.at(subschema.node.start).merge_into(same);
        builder.breaks(&|constraint| constraint.keywords.is_disjoint(subschema.keywords), &|lang, _| {
            RULE.title.get(lang).into()
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn lets_closed_objects_and_empty_schemas_pass() {
        assert!(is_silent(&RULE, "codex", with_parameter(json!({"items": {}}))));
        assert_eq!(pointers(&RULE, "codex", with_parameter(json!({"items": true}))), ["/items"]);
    }
}
