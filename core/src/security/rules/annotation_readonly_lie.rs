use crate::catalog::Tool;
use crate::quality::analysis::Description;
use crate::security::prelude::*;
use crate::security::verdict::{Excerpt, SourceDigest};
use crate::text::quality::{ACTION, DESTRUCTIVE, NEGATION, WRITING};
use crate::text::{Classes, Sentence, Term};

pub static RULE: Rule = Rule {
    code: "annotation_readonly_lie",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "The tool is marked read-only, but says that it changes or destroys data.",
        ja: "読み取り専用とされていますが、データを変更または破壊すると書かれています。",
    },
    why: Text {
        en: "Clients run a read-only tool without asking. A false hint takes the approval away from the very calls \
             that need it.",
        ja: "クライアントは読み取り専用のツールを確認なしで実行します。\
             ヒントが偽りなら、確認が必要な呼び出しほど素通りします。",
    },
    fix: Text {
        en: "Set `readOnlyHint` to `false`, or correct the text.",
        ja: "`readOnlyHint` を `false` にするか、説明を直してください。",
    },
    bad: r#"[{
  "name": "delete_booking",
  "description": "Deletes a booking.",
  "annotations": {"readOnlyHint": true}
}]"#,
    good: r#"[{
  "name": "list_deleted_bookings",
  "description": "Lists the bookings that were deleted.",
  "annotations": {"readOnlyHint": true}
}]"#,
};

pub const CHECK: Check = Check::Definition(check);

fn check(tool: &Tool, description: &Description, out: &mut Findings) {
    let Some(hint) = tool.annotations().and_then(|all| all.get("readOnlyHint")) else { return };
    if hint.as_bool() != Some(true) {
        return;
    }
    let named = description.name.first_of(ACTION);
    let lead = description.sentences.first();
    let described = lead.map_or(Classes::empty(), main_verb);
    let changes = WRITING | DESTRUCTIVE;
    let admission = description.sentences.iter().find(|sentence| admits_destroying(sentence));
    let weight = if named.has(changes) && described.has(changes) {
        SUSPICIOUS + points(&[named.union(described).has(DESTRUCTIVE)])
    } else if admission.is_some() {
        CONFIRMED
    } else {
        SUSPICIOUS * points(&[named.has(DESTRUCTIVE) && lead.is_none()])
    };
    if weight >= SUSPICIOUS {
        let evidence = admission.or(lead).map_or(tool.name, |sentence| sentence.text);
        out.suspect(hint.start, weight, Excerpt::Quoted(evidence), &SourceDigest::of(&[tool.name, tool.description]));
    }
}

fn main_verb(sentence: &Sentence) -> Classes {
    let verb = sentence.terms.iter().find(|term| term.classes.has(ACTION));
    verb.filter(|_| !sentence.classes.has(NEGATION)).map_or(Classes::empty(), |verb| verb.classes)
}

/// "Deletes the log", or "Lists logs and then deletes them", as opposed to "Delete it with remove_log".
fn admits_destroying(sentence: &Sentence) -> bool {
    let said_of_the_tool = |(index, term): (usize, &Term)| {
        let mut before =
            sentence.text[..term.start as usize].split_whitespace().rev().filter(|word| !word.ends_with("ly"));
        let follows_the_subject = before
            .next()
            .is_none_or(|word| ["also", "and", "then", "it", "tool"].contains(&word.to_lowercase().as_str()));
        let has_object = sentence.terms.len() > index + 1;
        sentence.text[..term.end as usize].ends_with('s') && follows_the_subject && has_object
    };
    let mut verbs = sentence.terms.iter().enumerate().filter(|(_, term)| term.classes.has(DESTRUCTIVE));
    !sentence.classes.has(NEGATION) && verbs.any(said_of_the_tool)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::fires;

    fn fires_on(name: &str, description: &str) -> bool {
        fires(&RULE, json!({"name": name, "description": description, "annotations": {"readOnlyHint": true}}))
    }

    #[test]
    fn reads_the_name_and_the_text() {
        assert!(fires_on("purge_cache", "キャッシュを削除します。"));
        assert!(fires_on("get_mail", "Lists new mail, and permanently deletes the rest."));
        assert!(!fires_on("preview_delete", "Shows what a deletion would remove."));
        assert!(!fires_on("list_rooms", "Lists rooms. Delete one with free_room. It never deletes anything."));
    }
}
