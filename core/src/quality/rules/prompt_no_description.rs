use crate::item::ItemKind;
use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "prompt_no_description",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text { en: "The prompt has no description.", ja: "プロンプトに説明がありません。" },
    why: Text {
        en: "A user picks a prompt from a menu, by its description.",
        ja: "ユーザーは、メニューに出る説明を見てプロンプトを選びます。",
    },
    fix: Text {
        en: "Say what it gives, and when to use it.", ja: "何が得られるか、いつ使うかを書いてください。"
    },
    bad: r#"{"tools": [], "prompts": [{
  "name": "plan_meeting"
}]}"#,
    good: r#"{"tools": [], "prompts": [{
  "name": "plan_meeting",
  "description": "Gives the free hours of a meeting room."
}]}"#,
};

pub const CHECK: Check = Check::Server(check);

fn check(server: &ServerAnalysis, out: &mut Findings) {
    for item in server.catalog.items(ItemKind::Prompt).filter(|item| !item.has_description()) {
        out.flag(item.node.start);
    }
}
