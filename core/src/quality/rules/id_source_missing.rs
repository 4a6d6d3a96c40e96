use super::parameter_list;
use crate::quality::analysis::{Explanation, Name};
use crate::quality::prelude::*;
use crate::quality::request::Request;
use crate::schema::Parameter;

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
}, {"name": "find_rooms"}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "room_id": {"type": "string", "description": "From find_rooms."}
    },
    "required": ["room_id"]
  }
}, {"name": "find_rooms"}]"#,
};

pub const CHECK: Check = Check::ToolInList(check);

fn check(analysis: &ToolAnalysis, server: &ServerAnalysis, out: &mut Findings) {
    if analysis.features.names_a_prerequisite || analysis.features.is_unlisted_language {
        return;
    }
    let lacks_source = |parameter: &Parameter, explanation: &Explanation| {
        let is_known = explanation.has_source
            || explanation.has_source_cue
            || parameter.has(|merged| merged.has_enum || merged.has_default || merged.has_examples);
        parameter.parent.is_none()
            && parameter.required
            && explanation.is_bare()
            && !is_known
            && Name::is_identifier(parameter.name)
    };
    let Some((id, explanation)) =
        analysis.explained().find(|(parameter, explanation)| lacks_source(parameter, explanation))
    else {
        return;
    };
    // `room_id` identifies a room, and a bare `id` whatever the tool acts on.
    let noun = Name::of(id.name).words.iter().nth_back(1).map(|&(stem, _)| stem);
    let noun = noun.or(Request::of(&analysis.description.name).noun);
    let finder = noun.and_then(|noun| server.finder_of(noun)).filter(|(finder, _)| finder.name != analysis.tool.name);
    // With no tool to name, the id is the user's to give, and it is enough to say what it identifies.
    let is_enough = match finder {
        Some((_, description)) => analysis.description.mentions(description.name.id),
        None => explanation.words > 3.0,
    };
    if is_enough {
        return;
    }
    parameter_list::report(analysis, out, lacks_source, |lang, names| {
        let problem =
            message!(lang, "Nothing says where to get {names}.", "{names} の入手方法が書かれていません。", names);
        let Some((finder, _)) = finder else { return problem };
        let (id, finder) = (quote(id.name), quote(finder.name));
        problem.then(
            lang,
            message!(lang, "{finder} probably returns {id}.", "{id} はおそらく {finder} が返します。", finder, id),
        )
    });
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::RULE;
    use crate::testing::{described, fires, issues, taking};

    fn bare() -> Value {
        json!({"description": "The ID."})
    }

    #[test]
    fn reports_only_identifiers() {
        let found =
            issues(&RULE, taking(json!({"roomID": bare(), "guest_ids": bare(), "paid": bare(), "id_format": bare()})));
        assert_eq!(found[0]["params"], json!(["guest_ids", "roomID"]));
    }

    #[test]
    fn names_the_tool_that_finds_them() {
        let found = issues(&RULE, json!([taking(json!({"room_id": bare()})), described("list_rooms", "")]));
        assert!(found[0]["message"].as_str().unwrap().contains("`list_rooms` probably returns `room_id`."));
    }

    #[test]
    fn the_description_may_name_the_source() {
        let mut tool = taking(json!({"room_id": bare()}));
        tool["description"] = json!("Books a room. Call find_rooms first.");
        assert!(!fires(&RULE, json!([tool, described("find_rooms", "")])));
    }
}
