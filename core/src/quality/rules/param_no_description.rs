use super::parameter_list;
use crate::quality::analysis::Explanation;
use crate::quality::prelude::*;
use crate::schema::Parameter;

pub static RULE: Rule = Rule {
    code: "param_no_description",
    category: Category::Quality,
    severity: Severity::High,
    title: Text { en: "Parameters have no description.", ja: "説明のない引数があります。" },
    why: Text {
        en: "A name and a type rarely say what to pass. An `Args:` entry in the description counts. The finding is \
             minor when at least half of the parameters are described.",
        ja: "名前と型だけでは、何を渡せばよいか分かりません。説明内の `Args:` の記述も有効です。\
             半数以上に説明があれば minor になります。",
    },
    fix: Text {
        en: "Describe a parameter by its meaning and format.", ja: "引数の意味と形式を書いてください。"
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "slot": {"type": "string"}
    }
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "slot": {"type": "string", "description": "Start of the hour, as 2026-03-02T09:00."}
    }
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    // An object with properties needs no description of its own, and neither does a constant.
    let lacks = |parameter: &Parameter, explanation: &Explanation| {
        !explanation.is_described && !parameter.has_members() && !parameter.merged.is_constant
    };
    let problem =
        |lang, names: Message| message!(lang, "No description for {names}.", "{names} に説明がありません。", names);
    let lacking = analysis.explained().filter(|(parameter, explanation)| lacks(parameter, explanation)).count();
    if let Some(finding) = parameter_list::report(analysis, out, lacks, problem)
        && lacking * 2 <= analysis.explanations.len()
    {
        finding.severity = Severity::Medium;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, issues, taking};

    #[test]
    fn lists_paths_and_points_at_the_first() {
        let found = issues(&RULE, taking(json!({"guests": {"items": {"properties": {"mail": {}}}}, "slot": {}})));
        assert_eq!(found[0]["params"], json!(["slot", "guests[].mail"]));
        assert_eq!(found[0]["pointer"], "/0/inputSchema/properties/slot");
        assert_eq!(found[0]["severity"], "major");
    }

    #[test]
    fn is_minor_when_half_are_described() {
        assert_eq!(issues(&RULE, taking(json!({"a": {"description": "Floor"}, "b": {}})))[0]["severity"], "minor");
    }

    #[test]
    fn a_generated_title_is_no_description() {
        assert!(fires(&RULE, taking(json!({"start_time": {"title": "Start Time"}}))));
    }

    #[test]
    fn reads_docstrings_and_nullable_unions() {
        let mut tool =
            taking(json!({"slot": {}, "note": {"anyOf": [{"description": "Shown on the door"}, {"type": "null"}]}}));
        tool["description"] = json!("Books a room.\n\nArgs:\n    slot (str): Start of the hour");
        assert!(!fires(&RULE, tool));
    }
}
