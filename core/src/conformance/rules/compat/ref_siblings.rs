use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "ref_siblings",
    category: Category::Compat,
    severity: Severity::High,
    title: Text {
        en: "`$ref` has other keywords beside it.", ja: "`$ref` と並んでほかのキーワードがあります。"
    },
    why: Text {
        en: "JSON Schema has allowed that since 2019-09, but some APIs still take only a description and a default \
             there.",
        ja: "JSON Schema は 2019-09 から認めていますが、\
             説明とデフォルト値しか受け付けない API があります。",
    },
    fix: Text {
        en: "Move them into the definition, or write the definition in place.",
        ja: "定義の中に移すか、定義をその場に展開してください。",
    },
    bad: r##"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"$ref": "#/$defs/Room", "title": "Room"}},
    "$defs": {"Room": {"type": "string"}}
  }
}]"##,
    good: r##"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"$ref": "#/$defs/Room"}},
    "$defs": {"Room": {"type": "string"}}
  }
}]"##,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Ref), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    out.at(subschema.node.start).breaks(
        &|constraint| !constraint.keywords.is_disjoint(subschema.keywords),
        &|lang, broken| {
            let refused = subschema.entries().filter(|&(keyword, _)| broken[0].constraint.keywords.contains(keyword));
            let keys: Vec<_> = refused.map(|(_, member)| &member.key).collect();
            let keys = Message::list(lang, &keys, keys.len());
            message!(lang, "`$ref` has {keys} beside it.", "`$ref` と並んで {keys} があります。", keys)
        },
    );
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn allows_a_description_and_a_default() {
        assert!(is_silent(&RULE, "all", with_parameter(json!({"$ref": "#", "description": "", "default": {}}))));
    }
}
