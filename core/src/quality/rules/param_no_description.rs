use super::parameter_list;
use crate::quality::analysis::{Explanation, Name};
use crate::quality::prelude::*;
use crate::schema::{JsonType, Parameter};
use crate::text::quality::FAMILIAR;
use crate::text::tokens;

pub static RULE: Rule = Rule {
    code: "param_no_description",
    category: Category::Quality,
    severity: Severity::High,
    title: Text { en: "Parameters have no description.", ja: "説明のない引数があります。" },
    why: Text {
        en: "A name and a type rarely say what to pass. An `Args:` entry in the description counts, and an \
             `enum`, a `format` or a name such as `url` needs none. The finding is major when most parameters \
             lack one, a required one among them.",
        ja: "名前と型だけでは、何を渡せばよいか分かりません。\
             説明内の `Args:` の記述も有効です。\
             `enum` や `format` がある引数と、`url` のような名前には不要です。\
             必須の引数を含む過半数に説明がなければ major になります。",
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

/// This much in the sentences that mention a parameter describes it.
const MIN_INFORMATION_IN_PROSE: f32 = 1.0;

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let Some(parameters) = &analysis.parameters else { return };
    // A few plain names can do without, but not a tool that explains none of its inputs.
    let explains_none = analysis.explanations.iter().all(|explanation| !explanation.is_described);
    let lacks = |parameter: &Parameter, explanation: &Explanation| {
        let is_covered_by_parent = parameter.parent.is_some_and(|parent| analysis.explanations[parent].is_described);
        !explanation.is_described
            && explanation.information < MIN_INFORMATION_IN_PROSE
            && !parameter.has_members()
            && !parameter.has(|merged| merged.has_enum || merged.has_format || merged.has_examples)
            && !is_covered_by_parent
            && (explains_none || !has_plain_name(parameter))
    };
    let problem =
        |lang, names: Message| message!(lang, "No description for {names}.", "{names} に説明がありません。", names);
    let Some(finding) = parameter_list::report(analysis, out, lacks, problem) else { return };
    let lacking = || analysis.explained().filter(|(parameter, explanation)| lacks(parameter, explanation));
    let blocks_a_call = lacking().any(|(parameter, _)| parameter.required && !has_plain_name(parameter));
    if !blocks_a_call || lacking().count() * 2 <= parameters.all.len() {
        finding.severity = Severity::Medium;
    }
}

/// Such as `url`, or a flag named `include_archived`.
fn has_plain_name(parameter: &Parameter) -> bool {
    Name::ends_in(parameter.name, FAMILIAR)
        || (parameter.merged.has_only_type(JsonType::Boolean) && tokens(parameter.name).nth(1).is_some())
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
    fn a_plain_name_or_an_enum_needs_none() {
        assert!(!fires(&RULE, taking(json!({"url": {}, "size": {"enum": [1]}, "slot": {"description": "Hour"}}))));
    }

    #[test]
    fn says_when_the_count_is_capped() {
        let many: serde_json::Map<_, _> = (0..5001).map(|index| (format!("p{index}"), json!({}))).collect();
        let found = issues(&RULE, taking(many.into()));
        assert!(found[0]["message"].as_str().unwrap().contains("Only the first 5000 parameters were read."));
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
