use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "schema_too_deep",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text {
        en: "Objects are nested more deeply than a target allows.",
        ja: "オブジェクトの入れ子が対象の上限より深くなっています。",
    },
    why: Text {
        en: "Strict modes compile the schema into a grammar, and limit its depth.",
        ja: "strict モードはスキーマを文法にコンパイルするため、深さを制限しています。",
    },
    fix: Text { en: "Flatten the parameters.", ja: "引数の階層を浅くしてください。" },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": «{"type": "object", "properties": {"a§": »×11{}«}}»×11
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Type | Keyword::Properties), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let is_object =
        |subschema: &&SchemaNode| subschema.types.contains(JsonType::Object) || subschema.has(Keyword::Properties);
    let is_level = |subschema: &&SchemaNode| {
        is_object(subschema)
            && !subschema.parent.is_some_and(|(parent, under)| Keyword::IN_PLACE.contains(under) && is_object(&parent))
    };
    if !is_level(&subschema) {
        return;
    }
    // Depth is counted from the enclosing definition, since it may be used at any depth.
    let inside = subschema
        .ancestry()
        .position(|subschema| subschema.parent.is_none_or(|(_, under)| Keyword::DEFINITIONS.contains(under)));
    let above = subschema.ancestry().take(inside.unwrap_or_default() + 1).skip(1).filter(is_level).count();
    out.at(subschema.node.start).breaks(&|constraint| above == constraint.max, &|lang, _| {
        message!(
            lang,
            "This object is inside {above} others, and only {above} levels are allowed.",
            "このオブジェクトは {above} 階層の下にあり、上限は {above} 階層です。",
            above
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn reports_only_the_first_level_past_the_limit() {
        let nested = |levels| {
            (1..levels)
                .fold(json!({"type": "string"}), |inner, _| json!({"type": "object", "properties": {"a": inner}}))
        };
        assert!(is_silent(&RULE, "all", with_parameter(nested(10))));
        assert_eq!(pointers(&RULE, "all", with_parameter(nested(14))), ["/properties/a".repeat(9)]);
    }
}
