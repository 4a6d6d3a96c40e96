use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "restates_name",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The description only repeats the name.", ja: "説明が名前の繰り返しになっています。"
    },
    why: Text {
        en: "The model has already read the name. A description earns its tokens by adding what the name cannot hold.",
        ja: "モデルは名前をすでに読んでいます。説明には、名前では伝えられないことを書く必要があります。",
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

pub const CHECK: Check = Check::Tool(check);

/// A longer description has other faults, if any.
const SHORT: u32 = 10;
/// Less than two specific words beyond the name.
const NEWS: f32 = 2.0;

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let (prose, evidence) = (analysis.prose, &analysis.evidence);
    let terms = || prose.sentences.iter().flat_map(|sentence| &sentence.terms);
    let repeated = prose.name.words.iter().filter(|(stem, _)| terms().any(|term| term.id == *stem));
    if prose.words >= SHORT || evidence.lead + evidence.detail >= NEWS {
        return;
    }
    if repeated.count() >= prose.name.words.len().saturating_sub(1).max(1)
        || terms().any(|term| term.id == prose.name.id)
    {
        let finding = out.flag(analysis.tool.offset_of("description"));
        finding.payload.words = Some(prose.words);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires, issues};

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
