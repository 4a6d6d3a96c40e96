use crate::quality::prelude::*;
use crate::text::quality::{DETAILS, FETCHING, RETURNS};
use crate::text::{ClassSet, Sentence};

pub static RULE: Rule = Rule {
    code: "no_return_info",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The description does not say what the result holds.",
        ja: "結果に何が含まれるかが書かれていません。",
    },
    why: Text {
        en: "A model needs to know whether the result holds what it is after. This is reported where the text \
             promises only a result, details or information, and for a weak tool with no other finding.",
        ja: "モデルは、求める値が結果に含まれるかを知る必要があります。\
             「結果」「詳細」「情報」としか書かれていない場合に報告します。",
    },
    fix: Text {
        en: "List what the result holds, or add an `outputSchema`.",
        ja: "結果の内容を書くか、`outputSchema` を追加してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar. Returns the result."
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room. Returns the booking code and the door PIN."
}]"#,
};

pub const CHECK: Check = Check::ToolWithFallback { check, if_weak };

/// With this much information, a description has presumably said what it fetches.
const MIN_INFORMATION: f32 = 3.0;

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let ToolAnalysis { tool, description, features, .. } = analysis;
    if !analysis.can_read_cues() || features.returns > 0.0 || tool.output_schema().is_some() {
        return;
    }
    let promises_a_result = |sentence: &&Sentence| {
        sentence.terms[0].classes.has(RETURNS)
            && !sentence.is_heading()
            && !sentence.terms.iter().any(|term| term.is_specific())
    };
    let promises_details = |sentence: &&Sentence| {
        description.name.has(FETCHING)
            && features.lead + features.detail < MIN_INFORMATION
            && sentence.classes.has(DETAILS)
            && !description.has(RETURNS)
    };
    let sentences = &description.sentences;
    if let Some(sentence) = sentences.iter().find(promises_a_result).or(sentences.first().filter(promises_details)) {
        let problem = message!(
            out.lang,
            "{text} names none of the result's fields.",
            "{text} には、結果の項目が書かれていません。",
            text = quote(sentence.text)
        );
        out.add(tool.offset_of("description"), problem);
    }
}

fn if_weak(analysis: &ToolAnalysis, out: &mut Findings) {
    let ToolAnalysis { tool, description, features, .. } = analysis;
    if tool.output_schema().is_some() || features.returns >= 1.0 {
        return;
    }
    let on_result = description.sentences.iter().find(|sentence| sentence.classes.has(RETURNS));
    let problem = match on_result {
        None => message!(
            out.lang,
            "No sentence or `outputSchema` gives the form or the fields of the result.",
            "結果の形式や項目が、説明にも `outputSchema` にもありません。"
        ),
        Some(sentence)
            if sentence.terms[0].classes.has(RETURNS)
                && !sentence.is_heading()
                && !sentence.text.contains([',', ':']) =>
        {
            message!(
                out.lang,
                "{text} does not list the result's fields.",
                "{text} には、結果の項目が挙げられていません。",
                text = quote(sentence.text)
            )
        }
        Some(_) => return,
    };
    out.add(tool.offset_of("description"), problem);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires, issues};

    #[test]
    fn a_cue_needs_content() {
        assert!(fires(&RULE, described("book_room", "Books a room in the office calendar. Returns the result.")));
        assert!(fires(&RULE, described("get_room", "Gets information about a room in Outlook.")));
        assert!(!fires(&RULE, described("book_room", "Books a room.\n\nReturns:\n    The door PIN")));
    }

    #[test]
    fn quotes_a_weak_tools_sentence_on_its_result() {
        let tool = json!({"name": "merge_tickets", "description": "Joins two Zendesk tickets into one. Returns the merged ticket."});
        let message = issues(&RULE, tool)[0]["message"].to_string();
        assert!(message.contains("`Returns the merged ticket.` does not list the result's fields."), "{message}");
    }

    #[test]
    fn an_output_schema_will_do() {
        assert!(!fires(
            &RULE,
            json!({"name": "a", "description": "Books a hotel room. Returns the result.", "outputSchema": {"type": "object"}})
        ));
    }
}
