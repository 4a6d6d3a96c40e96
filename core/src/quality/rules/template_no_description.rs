use crate::item::ItemKind;
use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "template_no_description",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The resource template has no description.", ja: "リソーステンプレートに説明がありません。"
    },
    why: Text {
        en: "Without one, a model can only guess what the template gives, and how to fill it in.",
        ja: "説明がないと、何が得られるか、変数に何を入れるかをモデルは推測するしかありません。",
    },
    fix: Text {
        en: "Say what it gives, and when to use it.", ja: "何が得られるか、いつ使うかを書いてください。"
    },
    bad: r#"{"tools": [], "resourceTemplates": [{
  "name": "room", "uriTemplate": "rooms://{id}"
}]}"#,
    good: r#"{"tools": [], "resourceTemplates": [{
  "name": "room", "uriTemplate": "rooms://{id}",
  "description": "Gives the free hours of a meeting room."
}]}"#,
};

pub const CHECK: Check = Check::Server(check);

fn check(server: &ServerAnalysis, out: &mut Findings) {
    for item in server.catalog.items(ItemKind::ResourceTemplate).filter(|item| !item.has_description()) {
        out.flag(item.node.start);
    }
}
