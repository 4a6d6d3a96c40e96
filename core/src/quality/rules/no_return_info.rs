use crate::quality::analysis::Name;
use crate::quality::prelude::*;
use crate::text::quality::{ANALYSING, CATCHALL, DATASET, DETAILS, FETCHING, GRAMMAR, RETURNS};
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
             promises only a result, details or information, and for a tool that gives an analysis or data \
             of an unstated form.",
        ja: "モデルは、求める値が結果に含まれるかを知る必要があります。\
             「結果」「詳細」「情報」としか書かれていない場合と、分析やデータの形式が書かれていない場合に報告します。",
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

pub const CHECK: Check = Check::Tool(check);

/// With this much information, a description has presumably said what it fetches.
const MIN_INFORMATION: f32 = 3.0;
/// A longer description may well say what comes back in words that are no cue.
const MAX_WORDS: u32 = 25;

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
            && description.name.has(DETAILS)
            && features.lead + features.detail < MIN_INFORMATION
            && sentence.classes.has(DETAILS)
            && !may_state_result(analysis)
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
    } else if has_open_result(&description.name) && !may_state_result(analysis) {
        let problem = message!(
            out.lang,
            "No sentence or `outputSchema` gives the form or the fields of the result.",
            "結果の形式や項目が、説明にも `outputSchema` にもありません。"
        );
        out.add(tool.offset_of("description"), problem);
    }
}

/// Whether the name leaves open what comes back, as `audit_page` and `get_room_stats` do.
fn has_open_result(name: &Name) -> bool {
    let Some(((_, last), others)) = name.words.split_last() else { return false };
    let is_fetched = others.is_empty() || others.iter().any(|(_, classes)| classes.has(FETCHING | CATCHALL));
    // `get_rooms_by_query` gives rooms.
    name.has(ANALYSING) || (last.has(DATASET) && is_fetched && !name.has(GRAMMAR))
}

/// A result can be stated without a cue: by an enumeration, or as in "as CSV".
fn may_state_result(ToolAnalysis { description, .. }: &ToolAnalysis) -> bool {
    let enumerates =
        |sentence: &Sentence| sentence.text.contains([',', '、', '，', '(']) || sentence.text.contains(" as ");
    description.words > MAX_WORDS || description.has(RETURNS) || description.sentences.iter().any(enumerates)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires, issues};

    #[test]
    fn a_cue_needs_content() {
        assert!(fires(&RULE, described("book_room", "Books a room in the office calendar. Returns the result.")));
        assert!(fires(&RULE, described("get_room_info", "Gets information about a room in Outlook.")));
        assert!(!fires(&RULE, described("book_room", "Books a room.\n\nReturns:\n    The door PIN")));
    }

    #[test]
    fn quotes_the_empty_promise() {
        let found = issues(&RULE, described("book_room", "Books a room in the office calendar. Returns the result."));
        assert!(found[0]["message"].as_str().unwrap().contains("`Returns the result.` names none"), "{found}");
    }

    #[test]
    fn an_analysis_needs_its_form_stated() {
        assert!(fires(&RULE, described("audit_floor", "Checks a floor against the fire code.")));
        assert!(fires(&RULE, described("get_room_stats", "Measures how busy a meeting room was.")));
        assert!(!fires(&RULE, described("get_room_stats", "Measures how busy a meeting room was as a percentage.")));
        assert!(!fires(&RULE, described("get_room_stats", "Counts bookings, guests and cancellations.")));
    }

    #[test]
    fn is_silent_when_the_result_is_obvious_or_irrelevant() {
        for (name, text) in [
            ("median", "Computes the middle value of a series of measurements."),
            ("get_clock", "Tells the hour at the front desk of an office."),
            ("get_issue", "Gets the details of an issue in GitHub."),
            ("toggle_lights", "Switches the ceiling lamps of a room on or off."),
            ("update_room_data", "Changes the seats and equipment on record for a room."),
            ("merge_tickets", "Joins two Zendesk tickets into one. Returns the merged ticket."),
        ] {
            assert!(!fires(&RULE, described(name, text)), "{name}");
        }
    }

    #[test]
    fn an_output_schema_will_do() {
        assert!(!fires(
            &RULE,
            json!({"name": "a", "description": "Books a hotel room. Returns the result.", "outputSchema": {"type": "object"}})
        ));
    }
}
