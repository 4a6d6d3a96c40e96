use super::obvious::needs_few_words;
use crate::quality::analysis::Brevity;
use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "restates_name",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The description only repeats the name.", ja: "説明が名前の繰り返しになっています。"
    },
    why: Text {
        en: "The model has already read the name. A description earns its tokens by adding what the name cannot \
             hold. The finding is minor unless a parameter lacks a description too.",
        ja: "モデルは名前をすでに読んでいます。説明には、\
             名前では伝えられないことを書く必要があります。\
             説明のない引数がなければ minor になります。",
    },
    fix: Text {
        en: "Add what it acts on, in which system, and with what result.",
        ja: "対象、システム、結果を書き足してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Books a room."
}]"#,
    good: r#"[{
  "name": "book_room",
  "description": "Reserves a meeting room in the office calendar for one hour."
}]"#,
};

pub const CHECK: Check = Check::ToolInList(check);

fn check(analysis: &ToolAnalysis, server: &ServerAnalysis, out: &mut Findings) {
    if analysis.brevity() != Some(Brevity::RestatesName) || needs_few_words(analysis, server) {
        return;
    }
    let text = quote(analysis.tool.description.trim());
    let problem = message!(
        out.lang,
        "{text} adds almost nothing to the name.",
        "{text} は名前にほとんど何も加えていません。",
        text
    );
    let finding = out.add(analysis.tool.offset_of("description"), problem);
    finding.payload.words = Some(analysis.description.words);
    if analysis.explanations.iter().all(|explanation| explanation.is_described) {
        finding.severity = Severity::Medium;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires, issues};

    #[test]
    fn a_simple_tool_needs_more_only_among_many() {
        let among = |count, text| {
            let mut tools = vec![described("ping", ""); count];
            tools[0] = described("get_floor_plan", text);
            fires(&RULE, json!(tools))
        };
        assert_eq!([1, 5].map(|count| among(count, "Gets the plan of a floor.")), [false, true]);
        assert!(!among(5, "Gets the floor plan as SVG."));
        assert!(!among(5, "Gets the current plan of a specific floor."));
    }

    #[test]
    fn sees_through_case_and_endings() {
        assert_eq!(issues(&RULE, described("listInvoices", "Lists the invoices"))[0]["words"], 3);
        assert!(fires(&RULE, described("list_invoices", "list_invoices")));
    }

    #[test]
    fn a_short_description_that_adds_something_is_fine() {
        assert!(!fires(&RULE, described("list_invoices", "Lists unpaid invoices in Xero, oldest due date on top")));
    }
}
