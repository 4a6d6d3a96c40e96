use std::cell::LazyCell;

use super::obvious::is_obvious;
use super::parameter_list;
use crate::quality::analysis::{Explanation, Name};
use crate::quality::consistency::entries;
use crate::quality::prelude::*;
use crate::schema::{JsonType, Parameter};
use crate::text::quality::CODED;

pub static RULE: Rule = Rule {
    code: "param_no_description",
    category: Category::Quality,
    severity: Severity::High,
    title: Text { en: "Parameters have no description.", ja: "説明のない引数があります。" },
    why: Text {
        en: "A name and a type rarely say what to pass. An `Args:` or `:param` entry in the description counts, and an \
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
    let entries = LazyCell::new(|| entries(analysis.tool.description));
    let lacks = |parameter: &Parameter, explanation: &Explanation| {
        let is_minor_member = |parent: usize| {
            let is_deep = parameters.all[parent].parent.is_some();
            analysis.explanations[parent].is_described || (is_deep && !parameter.required)
        };
        !explanation.is_described
            && explanation.information < MIN_INFORMATION_IN_PROSE
            && !parameter.has_members()
            && !parameter.has(|merged| merged.has_enum || merged.has_format || merged.has_examples)
            && !parameter.parent.is_some_and(is_minor_member)
            && !is_obvious(parameter)
            && !is_explained_by_purpose(analysis, parameter, explanation)
            && !entries.iter().any(|entry| entry.name == parameter.name && !entry.body.is_empty())
    };
    let problem =
        |lang, names: Message| message!(lang, "No description for {names}.", "{names} に説明がありません。", names);
    let Some(finding) = parameter_list::report(analysis, out, lacks, problem) else { return };
    let lacking = || analysis.explained().filter(|(parameter, explanation)| lacks(parameter, explanation));
    let blocks_a_call = lacking().any(|(parameter, _)| parameter.required);
    if !blocks_a_call || lacking().count() * 2 <= parameters.all.len() {
        finding.severity = Severity::Medium;
    }
}

/// As `author` is by "Lists the books of an author": a string that the text names, and that has no special format.
fn is_explained_by_purpose(analysis: &ToolAnalysis, parameter: &Parameter, explanation: &Explanation) -> bool {
    explanation.is_mentioned
        && analysis.can_read_cues()
        && parameter.merged.has_only_type(JsonType::String)
        && !Name::ends_in(parameter.name, CODED)
        && !Name::is_identifier(parameter.name)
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
        assert_eq!(
            issues(&RULE, taking(json!({"floor": {"description": "Floor"}, "slot": {}})))[0]["severity"],
            "minor"
        );
    }

    #[test]
    fn a_plain_name_or_an_enum_needs_none() {
        assert!(!fires(&RULE, taking(json!({"url": {}, "size": {"enum": [1]}, "slot": {"description": "Hour"}}))));
    }

    #[test]
    fn obvious_names_need_none_even_when_nothing_is_described() {
        assert!(!fires(&RULE, taking(json!({"a": {}, "b": {}, "repo_path": {}, "pageSize": {}, "query": {}}))));
        assert!(fires(&RULE, taking(json!({"due_date": {}}))));
        assert!(fires(&RULE, taking(json!({"body": {"type": "object"}}))));
    }

    #[test]
    fn the_purpose_may_explain_a_string() {
        let mut tool = taking(json!({"guest": {"type": "string"}}));
        tool["description"] = json!("Reserves a meeting room in the office calendar for a guest.");
        assert!(!fires(&RULE, tool));
    }

    #[test]
    fn reads_every_style_of_docstring() {
        for entry in [
            ":param slot: 开始时间",
            "@param {string} slot When",
            "Parameters\n----------\nslot : int\n    The slot",
            "Args:\n    slot: The slot, if applicable",
        ] {
            let mut tool = taking(json!({"slot": {}}));
            tool["description"] = json!(format!("Books a room.\n\n{entry}"));
            assert!(!fires(&RULE, tool), "{entry}");
        }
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
