use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_description",
    category: Category::Quality,
    severity: Severity::Critical,
    title: Text { en: "The tool has no description.", ja: "ツールに説明がありません。" },
    why: Text {
        en: "A model chooses a tool by its description. Without one, it can only guess from the name.",
        ja: "モデルは説明を読んでツールを選びます。説明がないと、名前から推測するしかありません。",
    },
    fix: Text {
        en: "Say what it does, when to use it, and what it returns.",
        ja: "何をするか、いつ使うか、何を返すかを書いてください。",
    },
    bad: r#"[{
  "name": "book_room"
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar for one hour."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if !analysis.has_description() {
        out.flag(analysis.tool.offset_of("description"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, issues};

    #[test]
    fn blank_and_null_count_as_absent() {
        assert_eq!(issues(&RULE, described("a", " \n\u{3000}"))[0]["pointer"], "/0/description");
        assert_eq!(issues(&RULE, json!({"name": "a", "description": null}))[0]["pointer"], "/0");
    }
}
