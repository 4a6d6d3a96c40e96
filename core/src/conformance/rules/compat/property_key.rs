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

pub const CHECK: Check = Check::Root(Keywords::of(&[Keyword::Properties]), check);

fn check(root: &SchemaNode, _: &Schema, out: &mut Inspection) {
    for Member { key, start, .. } in root.get(Keyword::Properties).map_or(&[][..], Node::members) {
        let stray = |limit: &Constraint| key.chars().find(|&character| !limit.allows(character));
        out.at(*start).breaks(
            &|limit| !(1..=limit.max).contains(&key.len()) || stray(limit).is_some(),
            &|lang, broken| {
                let (name, most) = (quote(key), lowest(broken));
                match stray(broken[0].constraint) {
                    Some(stray) => tr!(
                        lang,
                        "The parameter {name} contains `{stray}`.",
                        "引数 {name} に `{stray}` が含まれています。"
                    ),
                    None => tr!(
                        lang,
                        "The parameter {name} must have 1 to {most} characters.",
                        "引数 {name} は 1〜{most} 文字である必要があります。"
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
        assert!(is_silent(&RULE, "all", taking(json!({"properties": {"$top": {}}}))));
        let keys = json!({"": {}, "a".repeat(64): {}, "b".repeat(65): {}, "c.d-e": {}, "é": {}});
        assert_eq!(found(&RULE, "anthropic", rooted(json!({"properties": keys}))).len(), 3);
    }
}
