use super::fields::{BOOLEAN, Field, Kind, OBJECT, STRING, check_fields};
use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "invalid_field",
    category: Category::Spec,
    severity: Severity::High,
    title: Text {
        en: "A field of the tool has a value that MCP does not allow.",
        ja: "ツールのフィールドに、MCP が認めない値があります。",
    },
    why: Text {
        en: "An optional field may be left out, but may not be `null`. The TypeScript SDK refuses the whole list for \
             one such field.",
        ja: "任意のフィールドは省略できますが、`null` にはできません。TypeScript SDK は、\
             1 か所でもあると一覧全体を拒否します。",
    },
    fix: Text {
        en: "Correct the value, or leave the field out.", ja: "値を直すか、フィールドを省いてください。"
    },
    bad: r#"[{
  "name": "book_room",
  "annotations": {"readOnlyHint": null}
}]"#,
    good: r#"[{
  "name": "book_room",
  "annotations": {"readOnlyHint": false}
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

const TOOL: &[Field] = &[
    Field("description", STRING, Revision::ALL),
    Field("title", STRING, Revision::SINCE_2025_06),
    Field("outputSchema", OBJECT, Revision::SINCE_2025_06),
    Field("_meta", OBJECT, Revision::SINCE_2025_06),
    Field("annotations", Kind::Object(ANNOTATIONS), Revision::SINCE_2025_03),
    Field("icons", Kind::ArrayOf(&Kind::Object(ICON)), Revision::SINCE_2025_11),
    Field("execution", Kind::Object(EXECUTION), Revision::ONLY_2025_11),
];

const ANNOTATIONS: &[Field] = &[
    Field("title", STRING, Revision::SINCE_2025_03),
    Field("readOnlyHint", BOOLEAN, Revision::SINCE_2025_03),
    Field("destructiveHint", BOOLEAN, Revision::SINCE_2025_03),
    Field("idempotentHint", BOOLEAN, Revision::SINCE_2025_03),
    Field("openWorldHint", BOOLEAN, Revision::SINCE_2025_03),
];

const ICON: &[Field] = &[
    Field("src", STRING, Revision::SINCE_2025_11),
    Field("mimeType", STRING, Revision::SINCE_2025_11),
    Field("sizes", Kind::ArrayOf(&STRING), Revision::SINCE_2025_11),
    Field("theme", Kind::OneOf(&["light", "dark"]), Revision::SINCE_2025_11),
];

const EXECUTION: &[Field] =
    &[Field("taskSupport", Kind::OneOf(&["forbidden", "optional", "required"]), Revision::ONLY_2025_11)];

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    check_fields(tool.node, TOOL, out);
    for icon in tool.node.get("icons").map_or(&[][..], Node::items) {
        if icon.is_object() && icon.member("src").is_none() {
            out.at(icon.start).violates(Revision::SINCE_2025_11, &|lang| {
                message!(lang, "An icon has no `src`.", "アイコンに `src` がありません。")
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn reaches_into_icons_and_execution() {
        let tool = tool_with(
            json!({"icons": [{"sizes": [48], "theme": "blue"}], "execution": {"taskSupport": "yes"}, "x": null}),
        );
        assert_eq!(
            pointers(&RULE, "spec", tool),
            ["/icons/0/sizes/0", "/icons/0/theme", "/execution/taskSupport", "/icons/0"]
        );
    }
}
