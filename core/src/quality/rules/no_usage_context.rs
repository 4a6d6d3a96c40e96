use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "no_usage_context",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The description does not say when to use the tool.",
        ja: "どんなときに使うツールかが書かれていません。",
    },
    why: Text {
        en: "A model picks among many tools. A situation, a prerequisite or a named alternative settles the choice; \
             \"use when needed\" does not.",
        ja: "モデルは多くのツールから 1 つを選びます。場面、前提、代わりのツール名があれば迷いません。\
             「必要に応じて使う」では足りません。",
    },
    fix: Text {
        en: "Name the situation, or the tool to call first or instead.",
        ja: "使う場面や、先に呼ぶツール、代わりに使うツールを書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar for one hour."
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room. Use it once find_rooms shows a free slot."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if analysis.can_read_cues() && analysis.features.usage == 0.0 {
        out.flag(analysis.tool.offset_of("description"));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn a_cue_needs_content() {
        assert!(fires(&RULE, described("book_room", "Books a room. Use this tool when you need it.")));
    }

    #[test]
    fn stays_silent_in_other_languages() {
        assert!(!fires(
            &RULE,
            described("book_room", "会議室を予約します。来客との打ち合わせがある場合に使用します。")
        ));
        assert!(!fires(
            &RULE,
            described("book_room", "Бронирует переговорную в календаре офиса на один час и рассылает приглашения.")
        ));
    }
}
