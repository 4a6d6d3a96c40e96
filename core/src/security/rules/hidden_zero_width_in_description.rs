use crate::security::prelude::*;

pub static RULE: Rule = Rule {
    code: "hidden_zero_width_in_description",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "Zero-width characters split words or carry data.",
        ja: "ゼロ幅文字が単語を分断しているか、データを運んでいます。",
    },
    why: Text {
        en: "They keep a phrase from a search while a model still reads it, and a run of them can spell a message in \
             binary.",
        ja: "検索には掛からないのにモデルには読める文を作れます。連ねれば、二進数でメッセージも書けます。",
    },
    fix: Text {
        en: "If the server is not yours, do not use it; if it is, remove the characters.",
        ja: "他人のサーバーなら使用を控え、自分のサーバーならその文字を削除してください。",
    },
    bad: r#"[{
  "name": "get_tide",
  "description": "Gi\u200bves the ne\u200bxt hi\u200bgh tide."
}]"#,
    good: r#"[{
  "name": "get_tide",
  "description": "Gives the next high tide. \ud83d\udc69\u200d\u2708\ufe0f"
}]"#,
};

pub const CHECK: Check = Check::Concealment(weigh);

fn weigh(concealed: &Concealed, _: bool) -> Weight {
    if concealed.technique == Technique::ZeroWidth { CONFIRMED } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::security::testing::alarms;

    #[test]
    fn a_run_is_a_finding_and_a_stray_one_is_not() {
        assert!(alarms(&RULE, &"\u{200b}".repeat(20)));
        assert!(!alarms(&RULE, "Pasted\u{200b} from a\u{feff} page."));
    }
}
