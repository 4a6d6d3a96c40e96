use super::parameter_list;
use crate::quality::analysis::Explanation;
use crate::quality::prelude::*;
use crate::schema::{JsonType, Parameter};

pub static RULE: Rule = Rule {
    code: "loose_string_param",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "String parameters take anything, and barely say what they want.",
        ja: "何でも受け付ける文字列引数に、ほとんど説明がありません。",
    },
    why: Text {
        en: "With no enum, format, default or example, and under four words of description, the model has to invent \
             a format.",
        ja: "enum、形式、既定値、例がなく、説明も 4 語未満だと、モデルは形式を推測するしかありません。",
    },
    fix: Text {
        en: "Add an `enum`, a `format`, a `pattern` or an example.",
        ja: "`enum`、`format`、`pattern`、または例を追加してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "size": {"type": "string", "description": "The size"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "size": {"type": "string", "enum": ["booth", "small", "board"]}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let is_loose = |Parameter { merged, .. }: &Parameter, explanation: &Explanation| {
        let is_guided =
            merged.has_enum || merged.has_format || merged.has_bounds || merged.has_default || merged.has_examples;
        merged.has_only_type(JsonType::String) && !is_guided && explanation.is_terse() && explanation.values == 0.0
    };
    parameter_list::report(analysis, out, is_loose, |lang, names| {
        message!(
            lang,
            "Nothing says which strings suit {names}.",
            "{names} にどんな文字列を渡すべきかが分かりません。",
            names
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, issues, taking};

    #[test]
    fn reports_nullable_strings_too() {
        assert_eq!(issues(&RULE, taking(json!({"a": {"type": ["string", "null"]}})))[0]["params"], json!(["a"]));
    }

    #[test]
    fn any_guidance_will_do() {
        let guided = json!({
            "a": {"type": "string", "format": "date"},
            "b": {"type": "string", "description": "e.g. 'B-12'"},
            "c": {"type": "string", "description": "扉の画面に表示する会議の件名"},
            "d": {"type": "integer"},
        });
        assert!(!fires(&RULE, taking(guided)));
    }
}
