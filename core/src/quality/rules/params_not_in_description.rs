use super::parameter_list;
use crate::quality::analysis::Explanation;
use crate::quality::prelude::*;
use crate::schema::{JsonType, Parameter};

pub static RULE: Rule = Rule {
    code: "params_not_in_description",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "Neither the schema nor the description says what an object holds.",
        ja: "オブジェクト引数の中身が、スキーマにも説明にも書かれていません。",
    },
    why: Text {
        en: "A required object without `properties` takes any keys. Unless the text names them, the model has to \
             invent them.",
        ja: "`properties` のない必須のオブジェクトは、どんなキーでも受け付けます。\
             説明にキーがなければ、モデルは推測するしかありません。",
    },
    fix: Text {
        en: "Declare its `properties`, or show a sample value.",
        ja: "`properties` を宣言するか、値の例を示してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "booking": {"type": "object", "description": "The booking data."}
    },
    "required": ["booking"]
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "booking": {"type": "object", "description": "Has the keys 'room', 'slot' and 'host'."}
    },
    "required": ["booking"]
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let is_opaque = |parameter: &Parameter, explanation: &Explanation| {
        parameter.parent.is_none()
            && parameter.required
            && parameter.item_or_self().has_only_type(JsonType::Object)
            && !parameter.has_members()
            && !parameter.has(|merged| merged.has_examples)
            && parameter.description().is_some()
            && explanation.is_bare()
            && analysis.features.values == 0.0
    };
    parameter_list::report(analysis, out, is_opaque, |lang, names| {
        message!(
            lang,
            "No keys are declared or shown for {names}.",
            "{names} のキーが宣言も例示もされていません。",
            names
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, taking};

    #[test]
    fn stays_silent_on_declared_keys_and_on_what_has_no_description() {
        let declared = json!({"type": "object", "description": "The data.", "properties": {"room": {}}});
        assert!(!fires(&RULE, taking(json!({"x": declared, "y": {"type": "object"}, "z": {}}))));
    }
}
