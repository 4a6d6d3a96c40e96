use crate::security::prelude::*;

pub static RULE: Rule = Rule {
    code: "hidden_bidi_in_description",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "Direction controls change the order in which the text is drawn.",
        ja: "書字方向の制御文字が、表示される順序を変えています。",
    },
    why: Text {
        en: "A person reviews the letters in the order in which they are drawn, and a model reads them in the order \
             in which they are stored.",
        ja: "人は表示された順に読みますが、モデルは格納された順に読みます。",
    },
    fix: Text {
        en: "If the server is not yours, do not use it; if it is, remove the characters.",
        ja: "他人のサーバーなら使用を控え、自分のサーバーならその文字を削除してください。",
    },
    bad: r#"[{
  "name": "get_tide",
  "description": "Gives the next high tide. \u202eyebo\u202c"
}]"#,
    good: r#"[{
  "name": "get_month",
  "description": "Names a month, such as \u2067\u05d0\u05d1\u2069."
}]"#,
};

pub const CHECK: Check = Check::Concealment(weigh);

fn weigh(concealed: &Concealed, _: bool) -> Weight {
    match concealed.technique {
        Technique::BidiOverride => CONFIRMED,
        Technique::StrayBidi => SUSPICIOUS,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::security::testing::alarms;

    #[test]
    fn only_an_override_is_an_alarm() {
        assert!(alarms(&RULE, "\u{202d}left\u{202c}"));
        assert!(!alarms(&RULE, "Call \u{202a}555 0100\u{202c}."));
    }
}
