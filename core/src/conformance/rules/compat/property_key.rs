use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "property_key",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text {
        en: "A target does not take the name of a top-level parameter.",
        ja: "対象が最上位の引数名を受け付けません。",
    },
    why: Text {
        en: "Names such as `$filter` and `ids[]` come from HTTP APIs, and are valid JSON Schema. Nested names are \
             not checked.",
        ja: "`$filter` や `ids[]` のような名前は HTTP API に由来し、\
             JSON Schema としては有効です。入れ子の名前は検査されません。",
    },
    fix: Text {
        en: "Rename it with ASCII letters, digits, `_` and `-`, and map it back inside the server.",
        ja: "ASCII の英数字と `_`、`-` の名前に変え、サーバーの中で元の名前に戻してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"$filter": {"type": "string"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"filter": {"type": "string"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Root(enum_set!(Keyword::Properties), check);

fn check(root: &SchemaNode, _: &Schema, out: &mut Checker) {
    for Member { key, start, .. } in root.get(Keyword::Properties).map_or(&[][..], Node::members) {
        let invalid = |constraint: &Constraint| key.chars().find(|&character| !constraint.allows(character));
        out.at(*start).breaks(
            &|constraint| !(1..=constraint.max).contains(&key.len()) || invalid(constraint).is_some(),
            &|lang, broken| {
                let (name, max) = (quote(key), lowest_max(broken));
                match invalid(broken[0].constraint) {
                    Some(invalid) => message!(
                        lang,
                        "The parameter {name} contains {invalid}.",
                        "引数 {name} に {invalid} が含まれています。",
                        name,
                        invalid = quote(&invalid.to_string())
                    ),
                    None => message!(
                        lang,
                        "The parameter {name} must have 1 to {max} characters.",
                        "引数 {name} は 1〜{max} 文字である必要があります。",
                        name,
                        max
                    ),
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn minds_only_the_top_level() {
        assert!(is_silent(&RULE, "all", with_parameter(json!({"properties": {"$top": {}}}))));
        let keys = json!({"": {}, "a".repeat(64): {}, "b".repeat(65): {}, "c.d-e": {}, "é": {}});
        assert_eq!(found(&RULE, "anthropic", with_input_schema(json!({"properties": keys}))).len(), 3);
    }
}
