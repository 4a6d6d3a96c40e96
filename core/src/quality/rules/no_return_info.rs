use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_return_info",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "Nothing says what the tool returns.", ja: "ツールが何を返すかが書かれていません。"
    },
    why: Text {
        en: "A model plans several calls ahead. It needs to know whether this result holds what the next call takes.",
        ja: "モデルは数手先の呼び出しまで計画します。次の呼び出しに必要な値が結果に含まれるかを知る必要があります。",
    },
    fix: Text {
        en: "List what the result holds, or add an `outputSchema`.",
        ja: "結果の内容を書くか、`outputSchema` を追加してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar for one hour."
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room. Returns the booking code and the door PIN."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if analysis.can_read_cues() && analysis.features.returns == 0.0 && analysis.tool.output_schema().is_none() {
        out.flag(analysis.tool.offset_of("description"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn a_cue_needs_content() {
        assert!(fires(&RULE, described("book_room", "Books a room. Returns the result.")));
        assert!(!fires(&RULE, described("book_room", "Books a room.\n\nReturns:\n    The door PIN")));
    }

    #[test]
    fn an_output_schema_will_do() {
        assert!(!fires(
            &RULE,
            json!({"name": "a", "description": "Books a room.", "outputSchema": {"type": "object"}})
        ));
    }
}
