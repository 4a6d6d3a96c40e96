use super::flaws::{describe, draft, each_flaw, stops_compiler};
use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "output_schema_refused",
    category: Category::Spec,
    severity: Severity::Medium,
    title: Text {
        en: "The TypeScript SDK cannot use a valid output schema.",
        ja: "有効な出力スキーマですが、TypeScript SDK では扱えません。",
    },
    why: Text {
        en: "Version 1 of the SDK, on which many clients are built, compiles every output schema as draft-07 with \
             Ajv, whatever it declares. Ajv refuses some keywords of OpenAPI and of other drafts.",
        ja: "多くのクライアントが使う SDK のバージョン 1 は、\
             宣言にかかわらず出力スキーマを Ajv で draft-07 としてコンパイルします。\
             Ajv は OpenAPI やほかの draft の一部のキーワードを拒否します。",
    },
    fix: Text {
        en: "Keep to what draft-07 and 2020-12 both understand.",
        ja: "draft-07 と 2020-12 の両方で通じる書き方にしてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object"},
  "outputSchema": {
    "type": "object",
    "properties": {"note": {"nullable": true}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object"},
  "outputSchema": {
    "type": "object",
    "properties": {"note": {"type": ["string", "null"]}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(Keywords::NONE, check);

fn check<'a>(site: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Inspection) {
    if !schema.is_output {
        return;
    }
    each_flaw(site, &mut |flaw| {
        if !schema.is_invalid_by(&flaw) && stops_compiler(&flaw, site, schema) {
            draft(&flaw, site, schema, out).violates(Revisions::SINCE_2025_06, &|lang| describe(&flaw, lang));
        }
    });
    for member in site.node.members() {
        if let Some((facet, problem)) = objection(member, site, schema).filter(|_| schema.references.reaches(site)) {
            out.at(member.start)
                .with(facet)
                .violates(Revisions::SINCE_2025_06, &|lang| format!("{}: {}", quote(&member.key), problem.get(lang)));
        }
    }
}

fn objection<'a>(
    Member { key, value, .. }: &Member,
    site: &SchemaNode<'_, 'a>,
    schema: &Schema<'a>,
) -> Option<(Condition, Text)> {
    let names_another =
        |reference: &str| schema.references.target(site, reference).is_some_and(|node| node.start != site.node.start);
    let (en, ja) = match (&**key, value.as_bool()) {
        ("items", Some(false)) if site.has(Keyword::PrefixItems) => {
            let (en, ja) = (
                "`false` is read as forbidding the `prefixItems` too. Use `maxItems`.",
                "`false` は `prefixItems` の要素も禁じると解釈されます。`maxItems` を使ってください。",
            );
            return Some((Condition::Misread, Text { en, ja }));
        }
        ("nullable", flag)
            if flag.is_none() || !site.has(Keyword::Type) || (flag == Some(false) && site.types.meets(Types::NULL)) =>
        {
            (
                "it needs a boolean, and a `type` that agrees. Allow null through `type` or `anyOf` instead.",
                "真偽値と、矛盾しない `type` が必要です。代わりに `type` か `anyOf` で null を許可してください。",
            )
        }
        ("id", _) => (
            "this keyword is refused. Write `$id`, or remove it.",
            "このキーワードは拒否されます。`$id` にするか削除してください。",
        ),
        ("$id", _) if names_another(value.as_str()?) => NOT_UNIQUE,
        ("$anchor", _) if names_another(&format!("#{}", value.as_str()?)) => NOT_UNIQUE,
        ("$async", Some(true)) if !site.is_root() => {
            ("this keyword is refused. Remove it.", "このキーワードは拒否されます。削除してください。")
        }
        ("formatMinimum" | "formatMaximum" | "formatExclusiveMinimum" | "formatExclusiveMaximum", _)
            if value.as_str().is_none()
                || !matches!(site.text(Keyword::Format), Some("date" | "time" | "date-time")) =>
        {
            ("it needs a string, and a `format` of date or time.", "文字列の値と、日付か時刻の `format` が必要です。")
        }
        _ => return None,
    };
    Some((Condition::Uncompilable, Text { en, ja }))
}

const NOT_UNIQUE: (&str, &str) =
    ("another subschema has the same one. Make it unique.", "ほかのサブスキーマと重複しています。一意にしてください。");

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn minds_only_output_schemas() {
        for (schema, place) in [
            (json!({"id": "a"}), "/id"),
            (json!({"enum": []}), "/enum"),
            (json!({"prefixItems": [{}], "items": false}), "/items"),
        ] {
            assert!(is_silent(&RULE, "spec", taking(schema.clone())));
            assert_eq!(places(&RULE, "spec", returning(schema)), [place]);
        }
        assert!(is_silent(
            &RULE,
            "spec",
            returning(json!({"type": "object", "nullable": true, "properties": {"id": {}}}))
        ));
    }
}
