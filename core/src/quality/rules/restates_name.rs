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

/// A description of this length is left to the other rules.
const MIN_WORDS_TO_PASS: u32 = 10;
/// Two specific words beyond the name are enough.
const MIN_INFORMATION_TO_PASS: f32 = 2.0;

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let (description, features) = (analysis.description, &analysis.features);
    let terms = || description.sentences.iter().flat_map(|sentence| &sentence.terms);
    let repeated = description.name.words.iter().filter(|(stem, _)| terms().any(|term| term.id == *stem));
    if description.words >= MIN_WORDS_TO_PASS || features.lead + features.detail >= MIN_INFORMATION_TO_PASS {
        return;
    }
    if repeated.count() >= description.name.words.len().saturating_sub(1).max(1)
        || terms().any(|term| term.id == description.name.id)
    {
        let finding = out.flag(analysis.tool.offset_of("description"));
        finding.payload.words = Some(description.words);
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
