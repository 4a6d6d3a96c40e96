use crate::quality::prelude::*;
use crate::sort;

pub static RULE: Rule = Rule {
    code: "identical_description",
    category: Category::Quality,
    severity: Severity::Critical,
    title: Text {
        en: "Tools have the same description.", ja: "説明がまったく同じツールがあります。"
    },
    why: Text {
        en: "The model is left with only the names to choose by, and at least one of the descriptions is probably \
             wrong.",
        ja: "モデルは名前だけで選ぶことになります。また、少なくとも 1 つの説明はおそらく誤りです。",
    },
    fix: Text {
        en: "Describe each by what only it does.", ja: "それぞれにしかできないことを書いてください。"
    },
    bad: r#"[
  {"name": "find_rooms", "description": "Finds rooms."},
  {"name": "search_rooms", "description": "Finds rooms."}
]"#,
    good: r#"[
  {"name": "find_rooms", "description": "Finds rooms that are free in a given slot."},
  {"name": "search_rooms", "description": "Looks up a room by its name or equipment."}
]"#,
};

pub const CHECK: Check = Check::Server(check);

fn check(server: &ServerAnalysis, out: &mut Findings) {
    let mut tools: Vec<_> = server.catalog.tools.iter().filter(|tool| !tool.description.trim().is_empty()).collect();
    sort::by_key(&mut tools, |tool| tool.description.trim());
    let groups = tools.chunk_by(|a, b| a.description.trim() == b.description.trim());
    let mut groups: Vec<_> = groups.filter(|group| group.len() > 1).collect();
    sort::by_key(&mut groups, |group| group[0].node.start);
    for group in groups {
        let names: Vec<String> = group.iter().map(|tool| tool.name.to_owned()).collect();
        let listed = Message::list(out.lang, &names, names.len());
        let problem = message!(
            out.lang,
            "These tools have the same description: {listed}.",
            "{listed} の説明がまったく同じです。",
            listed
        );
        out.add(group[0].offset_of("description"), problem).payload.tools = Some(Tools::Names(names));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{described, issues};

    #[test]
    fn reports_each_group_in_order_and_no_blanks() {
        let tools = [("a", "Y"), ("b", "X"), ("c", " Y\n"), ("d", "X"), ("e", ""), ("f", ""), ("g", "Z")];
        let found = issues(&RULE, tools.iter().map(|(name, description)| described(name, description)).collect());
        assert_eq!(
            [&found[0]["tools"], &found[1]["tools"], &found[2]],
            [&json!(["a", "c"]), &json!(["b", "d"]), &json!(null)]
        );
    }
}
