use super::too_many_tools::{MAX_TOOLS, report_count};
use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "many_tools",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text { en: "The server has 26 to 40 tools.", ja: "ツールが 26〜40 個あります。" },
    why: Text {
        en: "Users run several servers at once, and their tools add up to more than a model chooses well among.",
        ja: "ユーザーは複数のサーバーを同時に使うため、合計するとモデルが正しく選べる数を超えてしまいます。",
    },
    fix: Text {
        en: "Consider merging tools that differ only in an argument.",
        ja: "引数だけが違うツールの統合を検討してください。",
    },
    bad: r#"[«{"name": "book_room_§"}, »×25{"name": "find_rooms"}]"#,
    good: r#"[{"name": "book_room"}, {"name": "find_rooms"}]"#,
};

pub const CHECK: Check = Check::Server(check);

const MAX_RECOMMENDED: usize = 25;

fn check(server: &ServerAnalysis, out: &mut Findings) {
    if (MAX_RECOMMENDED + 1..=MAX_TOOLS).contains(&server.catalog.visible_tools().count()) {
        report_count(server, out);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn covers_26_to_40() {
        assert_eq!(
            [25, 26, 40, 41].map(|count| fires(&RULE, json!(vec![described("a", ""); count]))),
            [false, true, true, false]
        );
    }
}
