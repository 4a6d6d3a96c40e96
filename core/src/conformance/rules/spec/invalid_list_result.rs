use super::fields::{Field, Kind, OBJECT, STRING, check_fields};
use crate::catalog::Catalog;
use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "invalid_list_result",
    category: Category::Spec,
    severity: Severity::High,
    title: Text {
        en: "A field beside `tools` is missing or has a wrong value.",
        ja: "`tools` と並ぶフィールドが欠けているか、値が誤っています。",
    },
    why: Text {
        en: "`nextCursor` is a string or absent, never `null`. From MCP 2026-07-28 a result carries `resultType`, \
             `ttlMs` and `cacheScope`; a saved list that has no `resultType` is taken to be older.",
        ja: "`nextCursor` は文字列か省略のどちらかで、`null` にはできません。\
             MCP 2026-07-28 からは、結果に `resultType`、`ttlMs`、\
             `cacheScope` が必要です。`resultType` のない一覧は、\
             それより古い版とみなします。",
    },
    fix: Text { en: "Correct the result of `tools/list`.", ja: "`tools/list` の結果を直してください。" },
    bad: r#"{"tools": [], "nextCursor": null}"#,
    good: r#"{"tools": []}"#,
};

pub const CHECK: Check = Check::List(check);

const RESULT: &[Field] = &[
    Field("nextCursor", STRING, Revision::ALL),
    Field("_meta", OBJECT, Revision::ALL),
    Field("resultType", Kind::OneOf(&["complete"]), Revision::SINCE_2026_07),
    Field("ttlMs", Kind::Count, Revision::SINCE_2026_07),
    Field("cacheScope", Kind::OneOf(&["public", "private"]), Revision::SINCE_2026_07),
];

fn check(catalog: &Catalog, out: &mut Checker) {
    let Some(result) = catalog.envelope else { return };
    check_fields(result, RESULT, out);
    for key in ["ttlMs", "cacheScope"] {
        if result.member("resultType").is_some() && result.member(key).is_none() {
            out.at(result.start).violates(Revision::SINCE_2026_07, &|lang| {
                message!(lang, "The result has no `{key}`.", "結果に `{key}` がありません。", key)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn asks_for_cache_fields_only_of_a_modern_result() {
        assert!(is_silent(
            &RULE,
            "spec",
            json!({"tools": [], "resultType": "complete", "ttlMs": 0, "cacheScope": "public"})
        ));
        assert_eq!(
            pointers(&RULE, "spec", json!({"tools": [], "resultType": "complete", "ttlMs": -1})),
            ["/ttlMs", ""]
        );
    }
}
