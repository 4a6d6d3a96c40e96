use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "unsupported_format",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text { en: "A target does not know a `format`.", ja: "対象が知らない `format` です。" },
    why: Text {
        en: "JSON Schema ignores an unknown format, but a target that enforces formats refuses it.",
        ja: "JSON Schema は未知の形式を無視しますが、形式を強制する対象は拒否します。",
    },
    fix: Text {
        en: "Remove `format`, and name the format in the description.",
        ja: "`format` を削除し、形式は説明に書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"agenda": {"type": "string", "format": "uri"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"agenda": {"type": "string", "description": "A URL."}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Format), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let Some((value, format)) = subschema.get(Keyword::Format).zip(subschema.text(Keyword::Format)) else { return };
    out.at(value.start).breaks(&|constraint| !constraint.values.contains(&format), &|lang, broken| {
        let (format, known) = (quote(format), Message::trusted(&broken[0].constraint.values.join(", ")));
        message!(
            lang,
            "The format {format} is none of {known}.",
            "形式 {format} は {known} のいずれでもありません。",
            format,
            known
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn leaves_the_lifted_limit_of_gemini_alone() {
        assert!(is_silent(&RULE, "gemini", with_parameter(json!({"type": "string", "format": "uri"}))));
        assert!(is_silent(&RULE, "all", with_parameter(json!({"type": "string", "format": "uuid"}))));
    }
}
