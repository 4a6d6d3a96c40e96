use super::schema_errors::{describe, each_schema_error, start_diagnostic, stops_compiler};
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

pub const CHECK: Check = Check::Each(Keywords::empty(), check);

fn check<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Checker) {
    if !schema.is_output {
        return;
    }
    each_schema_error(subschema, &mut |error| {
        if !schema.is_invalid_by(&error) && stops_compiler(&error, subschema, schema) {
            start_diagnostic(&error, subschema, schema, out)
                .violates(Revision::SINCE_2025_06, &|lang| describe(&error, lang));
        }
    });
    for member in subschema.node.members() {
        if let Some((condition, problem)) = ajv_error(member, subschema, schema).filter(|_| schema.reaches(subschema)) {
            out.at(member.start)
                .with(condition)
                .violates(Revision::SINCE_2025_06, &|lang| quote(&member.key).append(": ").append(problem.get(lang)));
        }
    }
}

fn ajv_error<'a>(
    Member { key, value, .. }: &Member,
    subschema: &SchemaNode<'_, 'a>,
    schema: &Schema<'a>,
) -> Option<(Condition, Text)> {
    let names_another = |reference: &str| {
        schema.resolver.resolve_at(reference, value.start).is_some_and(|node| node.start != subschema.node.start)
    };
    let (en, ja) = match (&**key, value.as_bool()) {
        ("items", Some(false)) if subschema.has(Keyword::PrefixItems) => {
            let (en, ja) = (
                "`false` is read as forbidding the `prefixItems` too. Use `maxItems`.",
                "`false` は `prefixItems` の要素も禁じると解釈されます。`maxItems` を使ってください。",
            );
            return Some((Condition::Misread, Text { en, ja }));
        }
        ("nullable", flag)
            if flag.is_none()
                || !subschema.has(Keyword::Type)
                || (flag == Some(false) && subschema.types.contains(JsonType::Null)) =>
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
        ("$async", Some(true)) if !subschema.is_root() => {
            ("this keyword is refused. Remove it.", "このキーワードは拒否されます。削除してください。")
        }
        ("formatMinimum" | "formatMaximum" | "formatExclusiveMinimum" | "formatExclusiveMaximum", _)
            if value.as_str().is_none()
                || !matches!(subschema.text(Keyword::Format), Some("date" | "time" | "date-time")) =>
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
        for (schema, cursor) in [
            (json!({"id": "a"}), "/id"),
            (json!({"enum": []}), "/enum"),
            (json!({"prefixItems": [{}], "items": false}), "/items"),
        ] {
            assert!(is_silent(&RULE, "spec", with_parameter(schema.clone())));
            assert_eq!(pointers(&RULE, "spec", with_output_field(schema)), [cursor]);
        }
        assert!(is_silent(
            &RULE,
            "spec",
            with_output_field(json!({"type": "object", "nullable": true, "properties": {"id": {}}}))
        ));
    }
}
