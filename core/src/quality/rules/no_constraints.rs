use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_constraints",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "Nothing says what limits or side effects the tool has.",
        ja: "制限や副作用が書かれていません。",
    },
    why: Text {
        en: "A model that knows the limits avoids calls that must fail, and a client that knows the effects can ask \
             the user first.",
        ja: "制限が分かればモデルは失敗する呼び出しを避けられ、\
             副作用が分かればクライアントは事前に確認を求められます。",
    },
    fix: Text {
        en: "State them, or set `annotations` such as `readOnlyHint`.",
        ja: "説明に書くか、`readOnlyHint` などの `annotations` を設定してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar for one hour."
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room. Fails if the slot is taken or over 30 days away."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if analysis.can_read_cues() && analysis.features.limits == 0.0 && analysis.tool.hint_count() == 0 {
        out.flag(analysis.tool.offset_of("description"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::fires;

    #[test]
    fn a_hint_will_do_but_a_title_will_not() {
        let annotated = |annotations| json!({"name": "a", "description": "Books a room.", "annotations": annotations});
        assert!(!fires(&RULE, annotated(json!({"readOnlyHint": false}))));
        assert!(fires(&RULE, annotated(json!({"title": "Book"}))));
    }
}
