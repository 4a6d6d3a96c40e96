use crate::quality::analysis::Name;
use crate::quality::prelude::*;
use crate::text::quality::{ACTION, DESTRUCTIVE, NEGATION, READING};
use crate::text::{ClassSet, name_id};

pub static RULE: Rule = Rule {
    code: "destructive_unmarked",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The tool seems to destroy data, but has no `destructiveHint`.",
        ja: "データを破壊するツールのようですが、`destructiveHint` がありません。",
    },
    why: Text {
        en: "Clients use the hint to decide when to ask the user, and not all of them assume the worst when it is \
             missing.",
        ja: "クライアントはこのヒントを見てユーザーに確認するかを決めます。\
             ヒントがないときに安全側に倒すとは限りません。",
    },
    fix: Text {
        en: "Set `annotations.destructiveHint`, to `false` if nothing is lost.",
        ja: "`annotations.destructiveHint` を設定してください（何も失われないなら `false`）。",
    },
    bad: r#"[{
  "name": "booking_delete",
  "description": "Frees a reserved room."
}]"#,
    good: r#"[{
  "name": "booking_delete",
  "description": "Frees a reserved room.",
  "annotations": {"destructiveHint": true}
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    let tool = analysis.tool;
    if tool.hint("destructiveHint").is_some() || tool.hint("readOnlyHint") == Some(true) {
        return;
    }
    let name = &analysis.description.name;
    // `list_deleted_rooms` only reads, and `drag_and_drop` drops nothing that matters.
    let reads = name.first_of(ACTION).has(READING) && !ends_in_destructive_verb(tool.name, name);
    let by_name = name.first_of(DESTRUCTIVE).has(DESTRUCTIVE) && !name.contains(name_id("drag"));
    if !reads && (by_name || opens_with_destructive_verb(analysis)) {
        out.flag(tool.offset_of(if by_name { "name" } else { "description" }));
    }
}

/// As in `list_item_delete`, where "list" is a noun.
fn ends_in_destructive_verb(text: &str, name: &Name) -> bool {
    name.words.last().is_some_and(|(_, classes)| classes.has(DESTRUCTIVE)) && !text.ends_with("ed")
}

fn opens_with_destructive_verb(analysis: &ToolAnalysis) -> bool {
    let Some(lead) = analysis.description.sentences.first() else { return false };
    let verb = lead.terms.iter().find(|term| term.classes.has(ACTION));
    verb.is_some_and(|verb| verb.classes.has(DESTRUCTIVE))
        && !lead.classes.has(NEGATION)
        && !analysis.description.name.contains(name_id("drag"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn reads_names_and_opening_sentences() {
        for (name, description) in [
            ("room_delete", ""),
            ("list_item_delete", ""),
            ("purgeCache", ""),
            ("free_room", "Permanently removes a booking."),
            ("free_room", "予約を削除します。"),
        ] {
            assert!(fires(&RULE, described(name, description)), "{name} {description}");
        }
    }

    #[test]
    fn a_mention_is_not_a_deletion() {
        for (name, description) in [
            ("list_deleted_rooms", "Shows what was deleted."),
            ("archive_room", "Hides a room without deleting it."),
            ("book_room", "Books a room. To remove it, call free_room."),
            ("drag_and_drop", "Drops an element on another."),
        ] {
            assert!(!fires(&RULE, described(name, description)), "{name}");
        }
        assert!(!fires(&RULE, json!({"name": "delete_preview", "annotations": {"readOnlyHint": true}})));
    }
}
