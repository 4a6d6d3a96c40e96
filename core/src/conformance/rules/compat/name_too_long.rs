use crate::conformance::prelude::*;
use crate::conformance::rules::spec::invalid_name;

pub static RULE: Rule = Rule {
    code: "name_too_long",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "The name, with the server's in front, is too long for a target.",
        ja: "サーバー名を付けた名前が対象の上限を超えています。",
    },
    why: Text {
        en: "Clients put the server's name in front of each tool's. Give the one that your users configure with \
             `--server-name`; otherwise a dump's own is assumed, or none.",
        ja: "クライアントはツール名の前にサーバー名を付けます。\
             利用者が設定する名前を `--server-name` で指定してください。\
             指定がなければダンプ内の名前を使い、それもなければ何も付けません。",
    },
    fix: Text {
        en: "Shorten the tool's name, or the server's.", ja: "ツール名かサーバー名を短くしてください。"
    },
    bad: r#"[{
  "name": "book_a_meeting_room_in_the_office_calendar_and_invite_all_attendees"
}]"#,
    good: r#"[{
  "name": "book_room"
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    let (rule_set, length) = (out.rule_set, tool.name.chars().count());
    let prefix_length = |constraint: &Constraint| match constraint.prefix.contains(SERVER) {
        true if rule_set.server_name_length > 0 => {
            (constraint.prefix.len() - SERVER.len() + rule_set.server_name_length).min(constraint.max_prefix)
        }
        _ => 0,
    };
    let max_length = |constraint: &Constraint| constraint.max.saturating_sub(prefix_length(constraint));
    // Users choose the name in their config, so the server's own name is only a guess.
    let is_assumed = rule_set.is_name_assumed && out.constraints().iter().all(|each| length <= each.constraint.max);
    let builder = out.at(tool.offset_of("name")).assumed_if(is_assumed).merge_into(&invalid_name::RULE);
    builder.breaks(&|constraint| length > max_length(constraint), &|lang, broken| {
        let max = broken.iter().map(|each| max_length(each.constraint)).min().unwrap_or_default();
        match rule_set.server_name.filter(|_| max < lowest_max(broken)).map(quote) {
            Some(server) => message!(
                lang,
                "The name has {length} characters, and {max} fit after the server's name, {server}.",
                "名前が {length} 文字あり、サーバー名 {server} の後に収まるのは {max} 文字です。",
                length,
                max,
                server
            ),
            None => message!(
                lang,
                "The name has {length} characters, and the limit is {max}.",
                "名前が {length} 文字あり、上限は {max} 文字です。",
                length,
                max
            ),
        }
    });
}

const SERVER: &str = "{server}";

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn counts_the_prefix_only_if_the_server_has_a_name() {
        let dump =
            |server: &str, length| json!({"server": {"name": server}, "tools": [tool_named(&"a".repeat(length))]});
        assert!(is_silent(&RULE, "all", dump("", 60)));
        assert!(is_silent(&RULE, "cursor", dump("rooms", 55)) && !is_silent(&RULE, "cursor", dump("rooms", 56)));
        assert!(is_silent(&RULE, "openai", dump("rooms", 52)) && !is_silent(&RULE, "openai", dump("rooms", 53)));
        let long = "s".repeat(40);
        assert!(is_silent(&RULE, "vscode", dump(&long, 46)) && !is_silent(&RULE, "vscode", dump(&long, 47)));
    }
}
