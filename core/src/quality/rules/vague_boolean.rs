use crate::diagnostic::MAX_FINDINGS;
use crate::quality::analysis::Explanation;
use crate::quality::prelude::*;
use crate::schema::{JsonType, Parameter};
use crate::text::tokens;

pub static RULE: Rule = Rule {
    code: "vague_boolean",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "A boolean parameter does not say what it switches.",
        ja: "真偽値の引数が何を切り替えるのか分かりません。",
    },
    why: Text {
        en: "A flag such as `force` can change everything that a call does. Its name is one word, and its \
             description adds nothing to it.",
        ja: "`force` のようなフラグは呼び出しの結果を大きく変えます。名前が 1 語で、\
             説明がそれに何も加えていない場合に報告します。",
    },
    fix: Text {
        en: "Say what happens when it is true, and the default.",
        ja: "true のときの動作と既定値を書いてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "force": {"type": "boolean", "description": "Force it"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "force": {"type": "boolean", "description": "If true, cancels a clashing booking. Default false."}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let Some(parameters) = &analysis.parameters else { return };
    let vague: Vec<_> =
        analysis.explained().filter(|(parameter, explanation)| is_vague(parameter, explanation)).collect();
    for (index, (parameter, _)) in vague.iter().enumerate().take(MAX_FINDINGS) {
        let path = parameters.path(parameter);
        let mut problem = message!(
            out.lang,
            "The description of the flag {name} adds nothing to its name.",
            "フラグ {name} の説明は、名前に何も加えていません。",
            name = quote(&path)
        );
        if index + 1 == MAX_FINDINGS && vague.len() > MAX_FINDINGS {
            let rest = vague.len() - MAX_FINDINGS;
            problem = problem.then(
                out.lang,
                message!(out.lang, "{rest} more are not listed.", "ほか {rest} 件は省略します。", rest),
            );
        }
        out.add(parameter.offset, problem).payload.param = Some(path);
    }
}

fn is_vague(parameter: &Parameter, explanation: &Explanation) -> bool {
    parameter.merged.has_only_type(JsonType::Boolean)
        && !parameter.merged.is_constant
        && parameter.parent.is_none()
        && parameter.description().is_some()
        && explanation.words < 4.0
        && explanation.information < 0.5
        && tokens(parameter.name).nth(1).is_none()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{issues, taking};

    #[test]
    fn reports_each_flag_that_neither_name_nor_description_explains() {
        let flag = |description: &str| json!({"type": "boolean", "description": description});
        let flags = json!({"deep": flag("Deep"), "force": flag("Force it"), "hard": flag("Skips the bin"), "skip_bin": flag("Skip bin")});
        let found = issues(&RULE, taking(flags));
        assert_eq!(
            [&found[0]["param"], &found[1]["param"], &found[2]],
            [&json!("deep"), &json!("force"), &json!(null)]
        );
    }
}
