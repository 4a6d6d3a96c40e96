use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "boolean_property",
    category: Category::Spec,
    severity: Severity::High,
    title: Text {
        en: "A top-level property's schema is `true` or `false`.",
        ja: "最上位のプロパティのスキーマが `true` または `false` です。",
    },
    why: Text {
        en: "JSON Schema allows it, but MCP did not before 2026-07-28. Generators write it for a value of any type. \
             Deeper down it is harmless.",
        ja: "JSON Schema では有効ですが、2026-07-28 より前の MCP では認められません。\
             任意の型の値に対して生成ツールがよく出力します。より深い位置では問題ありません。",
    },
    fix: Text {
        en: "Give it an object as its schema: `{}` means the same as `true`.",
        ja: "スキーマをオブジェクトにしてください（`{}` は `true` と同じ意味です）。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object", "properties": {"note": true}}
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {"type": "object", "properties": {"note": {}}}
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Properties), check);

fn check(subschema: &SchemaNode, schema: &Schema, out: &mut Checker) {
    let Some(properties) = subschema.get(Keyword::Properties).filter(|_| subschema.is_root()) else { return };
    let since = if schema.is_output { Revision::SINCE_2025_06 } else { Revision::ALL };
    for Member { key, value, .. } in properties.members().iter().filter(|member| member.value.as_bool().is_some()) {
        out.at(value.start).violates(since & Revision::UNTIL_2025_11, &|lang| {
            let (name, found) = (quote(key), shown(value));
            message!(lang, "The schema of {name} is {found}.", "{name} のスキーマが {found} です。", name, found)
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn minds_only_the_top_level() {
        assert_eq!(pointers(&RULE, "spec", with_output_field(json!(false))), [""]);
        assert!(is_silent(&RULE, "spec", with_parameter(json!({"properties": {"a": true}}))));
    }
}
