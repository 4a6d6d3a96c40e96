use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "duplicate_name",
    category: Category::Spec,
    severity: Severity::High,
    title: Text { en: "An earlier tool has the same name.", ja: "同じ名前のツールがすでにあります。" },
    why: Text {
        en: "A call names its tool, so only one of them can ever be reached.",
        ja: "呼び出しは名前でツールを指定するため、どちらか一方にしか届きません。",
    },
    fix: Text {
        en: "Rename or remove one of them.", ja: "どちらかの名前を変えるか、削除してください。"
    },
    bad: r#"[
  {"name": "book_room"},
  {"name": "book_room"}
]"#,
    good: r#"[
  {"name": "book_room"},
  {"name": "book_desk"}
]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(listed: &ListedTool, out: &mut Checker) {
    if listed.has_duplicate_name {
        out.at(listed.tool.offset_of("name")).violates(Revision::SINCE_2025_11, &|lang| RULE.title.get(lang).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn reports_the_later_ones_and_minds_case() {
        assert_eq!(pointers(&RULE, "spec", json!([tool_named("a"), tool_named("A"), tool_named("a")])), ["/2/name"]);
    }
}
