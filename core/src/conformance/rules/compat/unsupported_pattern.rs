use crate::conformance::prelude::*;
use crate::schema::Pattern;

pub static RULE: Rule = Rule {
    code: "unsupported_pattern",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "A pattern uses a feature that a target's engine lacks.",
        ja: "対象のエンジンにない機能をパターンが使っています。",
    },
    why: Text {
        en: "Some APIs compile patterns with an engine that has no lookaround and no `\\p{...}`. Zod 4 writes \
             lookahead for `z.email()`.",
        ja: "先読み・後読みや `\\p{...}` のないエンジンでパターンをコンパイルする API があります。\
             Zod 4 は `z.email()` に先読みを出力します。",
    },
    fix: Text {
        en: "Simplify or remove the pattern, and check the value in the server.",
        ja: "パターンを単純にするか削除して、値はサーバーで検証してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string", "pattern": "^(?!0)[0-9]+$"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string", "pattern": "^[1-9][0-9]*$"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Pattern), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let Some((value, pattern)) =
        subschema.get(Keyword::Pattern).zip(subschema.text(Keyword::Pattern).map(Pattern::parse))
    else {
        return;
    };
    let builder = out.at(value.start).with_if(pattern.has_lookaround, Condition::Lookaround);
    builder.with_if(pattern.has_property_escape, Condition::PropertyEscape).breaks(&|_| true, &|lang, broken| {
        if broken[0].constraint.when == Condition::Lookaround {
            message!(lang, "The pattern looks ahead or behind.", "パターンに先読みか後読みがあります。")
        } else {
            message!(lang, "The pattern has a `\\p{{...}}` escape.", "パターンに `\\p{{...}}` があります。")
        }
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn reads_the_pattern_rather_than_searching_it() {
        let passes = |pattern: &str| is_silent(&RULE, "openai", with_parameter(json!({"pattern": pattern})));
        assert!([r"\(?=a", "[(?!]", "(?<year>a)(?:b)", r"\\p{2}"].into_iter().all(passes));
        assert!(!["(?<!a)b", "a(?=b)", r"[\P{L}]"].into_iter().any(passes));
    }
}
