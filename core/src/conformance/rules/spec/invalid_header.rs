use rustc_hash::FxHashSet;

use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "invalid_header",
    category: Category::Spec,
    severity: Severity::Medium,
    title: Text {
        en: "An `x-mcp-header` breaks the rules for mirrored parameters.",
        ja: "`x-mcp-header` が、ヘッダーに写す引数の規則に反しています。",
    },
    why: Text {
        en: "It copies an argument into an HTTP header. Over HTTP, a client must drop a tool whose annotation is \
             invalid. Proxies log headers, so it is no place for a secret.",
        ja: "引数を HTTP ヘッダーに写す注釈です。HTTP では、\
             クライアントは注釈が無効なツールを除外しなければなりません。ヘッダーはプロキシに記録されるため、\
             秘密情報には使えません。",
    },
    fix: Text { en: "Correct the annotation, or remove it.", ja: "注釈を直すか、削除してください。" },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "site": {"type": "string", "x-mcp-header": "Office Site"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "site": {"type": "string", "x-mcp-header": "Office-Site"}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Root(enum_set!(Keyword::XMcpHeader), check);

const SECRETS: [&str; 7] = ["password", "passwd", "secret", "apikey", "accesstoken", "authtoken", "privatekey"];

fn check(root: &SchemaNode, schema: &Schema, out: &mut Checker) {
    if schema.is_output {
        return;
    }
    let mut taken = FxHashSet::default();
    root.walk(&mut |subschema| {
        let Some(value) = subschema.get(Keyword::XMcpHeader) else { return };
        let header = value.as_str().unwrap_or_default().to_ascii_lowercase();
        let is_token = |character: char| character.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(character);
        let (is_malformed, en, ja) = if header.is_empty() || !header.chars().all(is_token) {
            (true, "The header's name is not an HTTP token.", "ヘッダー名が HTTP のトークンではありません。")
        } else if subschema.path != Keyword::Properties {
            (
                true,
                "The annotation is not reached through `properties` alone.",
                "注釈が `properties` だけをたどる位置にありません。",
            )
        } else if ![JsonType::String, JsonType::Integer, JsonType::Boolean]
            .iter()
            .any(|&allowed| subschema.types - JsonType::Null == allowed)
        {
            (
                true,
                "The parameter is not a string, an integer or a boolean.",
                "引数が文字列、整数、真偽値のいずれでもありません。",
            )
        } else if !taken.insert(header) {
            (true, "Another parameter has the same header.", "ほかの引数が同じヘッダーを使っています。")
        } else if subschema.name.is_some_and(is_secret) {
            (false, "The parameter seems to be a secret.", "引数が秘密情報のようです。")
        } else {
            return;
        };
        out.enter(subschema);
        out.at(value.start)
            .with_if(is_malformed, Condition::Malformed)
            .violates(Revision::SINCE_2026_07, &|lang| Text { en, ja }.get(lang).into());
    });
}

fn is_secret(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(['_', '-'], "");
    letters == "token" || SECRETS.iter().any(|secret| letters.ends_with(secret))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn checks_name_place_type_and_uniqueness() {
        let header = |kind, name| json!({"type": kind, "x-mcp-header": name});
        assert!(is_silent(&RULE, "spec", with_parameter(json!({"properties": {"a": header("integer", "A")}}))));
        for (schema, cursor) in [
            (header("string", ""), ""),
            (header("number", "A"), ""),
            (json!({"items": header("string", "A")}), "/items"),
            (json!({"properties": {"a": header("string", "A"), "b": header("string", "a")}}), "/properties/b"),
            (json!({"properties": {"api_key": header("string", "A")}}), "/properties/api_key"),
        ] {
            assert_eq!(pointers(&RULE, "spec", with_parameter(schema)), [format!("{cursor}/x-mcp-header")]);
        }
    }
}
