use crate::catalog::Catalog;
use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "tool_limit",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "The list has more tools than a target takes.", ja: "ツールの数が対象の上限を超えています。"
    },
    why: Text {
        en: "A request carries the tools of all connected servers, so the limit is met even sooner in use.",
        ja: "リクエストには接続中の全サーバーのツールが含まれるため、実際にはさらに早く上限に達します。",
    },
    fix: Text {
        en: "Merge tools, split the server, or let users choose sets of tools.",
        ja: "ツールを統合するか、サーバーを分割するか、使うツールを選べるようにしてください。",
    },
    bad: r#"[
  «{"name": "book_room_§"},»×128
  {"name": "book_desk"}
]"#,
    good: r#"[
  {"name": "book_room"},
  {"name": "book_desk"}
]"#,
};

pub const CHECK: Check = Check::List(check);

fn check(catalog: &Catalog, out: &mut Checker) {
    let count = catalog.visible_tools().count();
    out.at(catalog.list.start).breaks(&|constraint| count > constraint.max, &|lang, broken| {
        let max = lowest_max(broken);
        message!(
            lang,
            "The list has {count} tools, and the limit is {max}.",
            "ツールが {count} 個あり、上限は {max} 個です。",
            count,
            max
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn leaves_lifted_limits_alone() {
        let list = |count: usize| json!((0..count).map(|index| tool_named(&format!("t{index}"))).collect::<Vec<_>>());
        assert!(is_silent(&RULE, "all", list(128)));
        assert_eq!(found(&RULE, "all", list(129))[0].payload.targets, Some(vec!["openai", "openai-strict"]));
    }
}
