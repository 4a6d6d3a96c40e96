use crate::conformance::prelude::*;
use crate::schema::Pattern;

pub static RULE: Rule = Rule {
    code: "invalid_pattern",
    category: Category::Spec,
    severity: Severity::Medium,
    title: Text {
        en: "A pattern is not a JavaScript regular expression.",
        ja: "パターンが JavaScript の正規表現として無効です。",
    },
    why: Text {
        en: "JSON Schema uses ECMAScript's syntax, which lacks Python's `(?P<name>` and `(?i)`. Output schemas are \
             compiled in Unicode mode, which also refuses needless escapes such as `\\_`.",
        ja: "JSON Schema は ECMAScript の構文を使うため、\
             Python の `(?P<name>` や `(?i)` は使えません。\
             出力スキーマは Unicode モードでコンパイルされるので、\
             `\\_` のような不要なエスケープも拒否されます。",
    },
    fix: Text {
        en: "Rewrite it so that `new RegExp(pattern, \"u\")` accepts it.",
        ja: "`new RegExp(pattern, \"u\")` が通る形に書き直してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string", "pattern": "(?i)^[a-z]+$"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string", "pattern": "^[A-Za-z]+$"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Pattern | Keyword::PatternProperties), check);

fn check(subschema: &SchemaNode, schema: &Schema, out: &mut Checker) {
    let own = subschema.get(Keyword::Pattern).and_then(|value| Some((value.start, value.as_str()?)));
    let keys = subschema.get(Keyword::PatternProperties).map_or(&[][..], Node::members);
    for (offset, text) in own.into_iter().chain(keys.iter().map(|member| (member.start, &*member.key))) {
        let pattern = Pattern::parse(text);
        let Some(piece) = pattern.syntax_error.or(pattern.unicode_mode_error.filter(|_| schema.is_output)) else {
            continue;
        };
        let is_compiled = schema.is_output && schema.reaches(subschema);
        out.at(offset).with_if(is_compiled, Condition::Uncompilable).violates(Revision::SINCE_2025_11, &|lang| {
            let piece = quote(piece);
            message!(
                lang,
                "JavaScript cannot compile the pattern, because of {piece}.",
                "{piece} のため、JavaScript はこのパターンをコンパイルできません。",
                piece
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
    fn asks_for_unicode_mode_only_where_it_is_used() {
        assert!(is_silent(&RULE, "spec", with_parameter(json!({"pattern": r"^[\w-.]\_$"}))));
        assert_eq!(
            pointers(&RULE, "spec", with_output_field(json!({"patternProperties": {r"\_": {}}}))),
            [r"/patternProperties/\_"]
        );
    }
}
