use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "params_not_in_description",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The description mentions none of the three or more parameters.",
        ja: "引数が 3 つ以上ありますが、説明はどれにも触れていません。",
    },
    why: Text {
        en: "With several inputs, a model needs to know which ones matter. Where the schema describes them all, the \
             description need not repeat it.",
        ja: "入力が複数あるときは、どれが重要かをモデルに伝える必要があります。スキーマですべて説明していれば、\
             繰り返す必要はありません。",
    },
    fix: Text { en: "Say how the main ones are used.", ja: "主な引数の使い方を書いてください。" },
    bad: r#"[{
  "name": "book_room",
  "description": "Makes a reservation.",
  "inputSchema": {
    "type": "object",
    "properties": {
      "room": {"type": "string"},
      "slot": {"type": "string"},
      "host": {"type": "string"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves the room for one slot in the name of the host.",
  "inputSchema": {
    "type": "object",
    "properties": {
      "room": {"type": "string"},
      "slot": {"type": "string"},
      "host": {"type": "string"}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

const MIN_PARAMETERS: usize = 3;

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let top_level =
        || analysis.explained().filter(|(parameter, _)| parameter.parent.is_none()).map(|(_, explanation)| explanation);
    let is_covered = top_level().any(|explanation| explanation.is_mentioned)
        || top_level().all(|explanation| explanation.is_described);
    // English only: other languages translate a parameter's name, so a mention cannot be detected.
    if analysis.has_description()
        && analysis.description.language.is_english
        && top_level().count() >= MIN_PARAMETERS
        && !is_covered
    {
        out.flag(analysis.tool.offset_of("description"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, taking};

    #[test]
    fn stays_silent_with_few_or_described_parameters() {
        assert!(!fires(&RULE, taking(json!({"x": {}, "y": {}}))));
        let explanation = json!({"description": "Metres from the door"});
        assert!(!fires(&RULE, taking(json!({"x": explanation, "y": explanation, "z": explanation}))));
    }
}
