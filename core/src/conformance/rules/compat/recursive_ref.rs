use crate::conformance::prelude::*;
use crate::conformance::rules::spec::unresolved_ref;

pub static RULE: Rule = Rule {
    code: "recursive_ref",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text { en: "The schema is recursive.", ja: "スキーマが再帰しています。" },
    why: Text {
        en: "An API that writes references out in place cannot finish a cycle.",
        ja: "参照をその場に展開する API は、循環を展開しきれません。",
    },
    fix: Text {
        en: "Write out as many levels as are needed, or take a flat list whose entries name their parent.",
        ja: "必要な深さまで展開するか、親を指す要素の平らな配列で受け取ってください。",
    },
    bad: r##"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"fallback": {"$ref": "#"}}
  }
}]"##,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"fallback": {"type": "string"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Ref), check);

fn check(subschema: &SchemaNode, schema: &Schema, out: &mut Checker) {
    if let Some(value) = subschema.get(Keyword::Ref).filter(|_| schema.closes_cycle(subschema)) {
        out.at(value.start).merge_into(&unresolved_ref::RULE).report(&|lang| {
            let reference = shown(value);
            message!(
                lang,
                "The reference {reference} closes a cycle.",
                "参照 {reference} で循環しています。",
                reference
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
    fn tells_a_cycle_from_reuse() {
        let to = |name: &str| json!({"$ref": format!("#/$defs/{name}")});
        let tool = |last| {
            with_input_schema(
                json!({"properties": {"x": to("a"), "y": to("a")}, "$defs": {"a": {"items": to("b")}, "b": {"items": last}}}),
            )
        };
        assert!(is_silent(&RULE, "gemini-cli", tool(json!({}))));
        assert_eq!(pointers(&RULE, "gemini-cli", tool(to("a"))), ["/$defs/b/items/$ref"]);
    }
}
