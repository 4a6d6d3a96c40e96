use super::parameter_list;
use crate::quality::analysis::Explanation;
use crate::quality::prelude::*;
use crate::schema::Parameter;
use crate::text::tokens;

pub static RULE: Rule = Rule {
    code: "id_source_missing",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "A required identifier does not say where it comes from.",
        ja: "必須の ID をどこで入手するかが書かれていません。",
    },
    why: Text {
        en: "A model cannot know an id. Unless it is told which call yields one, it asks the user or makes one up.",
        ja: "モデルは ID を知りません。どの呼び出しで得られるかが分からないと、ユーザーに尋ねるか、\
             でっち上げます。",
    },
    fix: Text {
        en: "Name the tool that returns it.", ja: "その ID を返すツールの名前を書いてください。"
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "room_id": {"type": "string", "description": "The ID of the room."}
    },
    "required": ["room_id"]
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "room_id": {"type": "string", "description": "From find_rooms."}
    },
    "required": ["room_id"]
  }
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if analysis.features.names_a_prerequisite || analysis.features.is_unlisted_language {
        return;
    }
    let lacks_source = |parameter: &Parameter, explanation: &Explanation| {
        let is_known = explanation.has_source || parameter.has(|merged| merged.has_enum || merged.has_default);
        parameter.parent.is_none() && parameter.required && !is_known && is_identifier(parameter.name)
    };
    parameter_list::report(analysis, out, lacks_source, |lang, names| {
        message!(lang, "Nothing says where to get {names}.", "{names} の入手方法が書かれていません。", names)
    });
}

fn is_identifier(name: &str) -> bool {
    let last_word = tokens(name).last().map(|token| &name[token.start as usize..token.end as usize]);
    last_word.is_some_and(|word| ["id", "ids", "uuid", "guid", "uid"].iter().any(|id| word.eq_ignore_ascii_case(id)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, issues, taking};

    #[test]
    fn reports_only_identifiers() {
        let found = issues(&RULE, taking(json!({"roomID": {}, "guest_ids": {}, "paid": {}, "id_format": {}})));
        assert_eq!(found[0]["params"], json!(["guest_ids", "roomID"]));
    }

    #[test]
    fn the_description_may_name_the_source() {
        let mut tool = taking(json!({"room_id": {}}));
        tool["description"] = json!("Books a room. Call find_rooms first.");
        assert!(!fires(&RULE, tool));
    }
}
