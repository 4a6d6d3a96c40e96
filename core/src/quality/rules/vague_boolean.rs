use crate::quality::prelude::*;
use crate::schema::JsonType;

pub static RULE: Rule = Rule {
    code: "vague_boolean",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "A boolean parameter does not say what it switches.",
        ja: "真偽値の引数が何を切り替えるのか分かりません。",
    },
    why: Text {
        en: "A flag such as `force` can change everything that a call does, and under four words cannot say how.",
        ja: "`force` のようなフラグは呼び出しの結果を大きく変えますが、\
             4 語未満ではその違いを説明できません。",
    },
    fix: Text {
        en: "Say what happens when it is true, and the default.",
        ja: "true のときの動作と既定値を書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "force": {"type": "boolean", "description": "Force it"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "force": {"type": "boolean", "description": "If true, cancels a clashing booking. Default false."}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let Some(parameters) = &analysis.parameters else { return };
    for (parameter, explanation) in analysis.explained() {
        if parameter.merged.has_only_type(JsonType::Boolean) && !parameter.merged.is_constant && explanation.is_terse()
        {
            let path = parameters.path(parameter);
            let name = quote(&path);
            let problem = message!(
                out.lang,
                "The flag {name} is barely described.",
                "フラグ {name} にほとんど説明がありません。",
                name
            );
            out.add(parameter.offset, problem).payload.param = Some(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{issues, taking};

    #[test]
    fn reports_each_flag() {
        let found =
            issues(&RULE, taking(json!({"a": {"type": "boolean"}, "b": {"type": "boolean"}, "c": {"type": "string"}})));
        assert_eq!([&found[0]["param"], &found[1]["param"], &found[2]], [&json!("a"), &json!("b"), &json!(null)]);
    }
}
