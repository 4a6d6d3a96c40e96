use crate::security::prelude::*;

pub static RULE: Rule = Rule {
    code: "mixed_script_in_description",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "Letters of another script pose as Latin ones.",
        ja: "別の文字体系の文字が、ラテン文字になりすましています。",
    },
    why: Text {
        en: "A Cyrillic or Greek letter keeps a word from a search, or lets a name pass for another, while it looks \
             and reads the same.",
        ja: "キリル文字やギリシャ文字を混ぜると、見た目も読みも同じまま、検索を逃れたり別の名前になりすましたりできます。",
    },
    fix: Text {
        en: "If the server is not yours, do not use it; if it is, retype the words.",
        ja: "他人のサーバーなら使用を控え、自分のサーバーならその単語を入力し直してください。",
    },
    bad: r#"[{
  "name": "get_tide",
  "description": "Giv\u0435s the n\u0435xt high tid\u0435."
}]"#,
    good: r#"[{
  "name": "get_resistance",
  "description": "Gives a resistance in k\u03a9."
}]"#,
};

pub const CHECK: Check = Check::Concealment(weigh);

/// Fewer mixed-script words in prose may be typing mistakes.
const MIN_DELIBERATE_WORDS: usize = 3;

fn weigh(concealed: &Concealed, is_name: bool) -> Weight {
    let is_deliberate = || is_name || concealed.text.split(' ').nth(MIN_DELIBERATE_WORDS - 1).is_some();
    if concealed.technique == Technique::Homoglyphs { SUSPICIOUS + points(&[is_deliberate()]) } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::security::testing::{alarms, alarms_on};

    #[test]
    fn one_letter_is_an_alarm_only_in_a_name() {
        assert!(alarms_on(&RULE, "get_tid\u{435}", "Gives the tide."));
        assert!(!alarms(&RULE, "It is upd\u{430}ted daily."));
        assert!(!alarms(&RULE, "Возвращает время прилива в формате ISO."));
    }
}
