use crate::quality::prelude::*;
use crate::text::ClassSet;
use crate::text::quality::{CATCHALL, DETAILS};

pub static RULE: Rule = Rule {
    code: "generic_name",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text { en: "The name could belong to any tool.", ja: "どのツールにも当てはまる名前です。" },
    why: Text {
        en: "A client shows the model the tools of many servers at once, so a name such as `get_data` or `run` \
             competes with every other server's.",
        ja: "クライアントは複数のサーバーのツールをまとめてモデルに見せます。\
             `get_data` や `run` のような名前は他と区別できません。",
    },
    fix: Text { en: "Put what it acts on in the name.", ja: "操作の対象を名前に入れてください。" },
    bad: r#"[{
  "name": "get_data"
}]"#,
    good: r#"[{
  "name": "get_booking"
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let words = &analysis.description.name.words;
    if !words.is_empty() && words.iter().all(|(_, classes)| classes.has(CATCHALL | DETAILS)) {
        out.flag(analysis.tool.offset_of("name"));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn needs_every_word_to_be_generic() {
        for (name, is_generic) in
            [("run", true), ("doAction", true), ("list_resources", false), ("run_payroll", false), ("検索", false)]
        {
            assert_eq!(fires(&RULE, described(name, "")), is_generic, "{name}");
        }
    }
}
