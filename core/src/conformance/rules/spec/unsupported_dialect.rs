use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "unsupported_dialect",
    category: Category::Spec,
    severity: Severity::Low,
    title: Text {
        en: "A schema declares a dialect that clients need not know.",
        ja: "クライアントが対応しているとは限らない方言を宣言しています。",
    },
    why: Text {
        en: "Clients must support only 2020-12. In practice they take draft-07 too, which is therefore not reported. \
             A client that cannot validate a result refuses it.",
        ja: "クライアントに対応が義務づけられているのは 2020-12 だけです。\
             実際には draft-07 も通るため、これは報告しません。結果を検証できないクライアントは、\
             その結果を拒否します。",
    },
    fix: Text {
        en: "Write the schema in 2020-12, and remove `$schema`.",
        ja: "スキーマを 2020-12 で書き、`$schema` を削除してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object"},
  "outputSchema": {
    "$schema": "http://json-schema.org/draft-04/schema#",
    "type": "object"
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object"},
  "outputSchema": {"type": "object"}
}]"#,
};

pub const CHECK: Check = Check::Root(enum_set!(Keyword::Schema), check);

fn check(root: &SchemaNode, schema: &Schema, out: &mut Checker) {
    let Some(uri) = root.get(Keyword::Schema) else { return };
    if schema.dialect.is_none() || (schema.is_output && schema.dialect == Some(Dialect::Draft4)) {
        out.at(uri.start).violates(Revision::SINCE_2025_11, &|lang| {
            let uri = shown(uri);
            message!(
                lang,
                "Clients need not know the dialect {uri}.",
                "クライアントが方言 {uri} に対応しているとは限りません。",
                uri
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
    fn accepts_the_usual_spellings() {
        for uri in [
            "http://json-schema.org/draft-07/schema#",
            "https://json-schema.org/draft-07/schema",
            "https://json-schema.org/draft/2020-12/schema",
        ] {
            assert!(is_silent(&RULE, "spec", with_input_schema(json!({"$schema": uri}))));
        }
        assert_eq!(pointers(&RULE, "spec", with_input_schema(json!({"$schema": "draft7"}))), ["/$schema"]);
    }
}
