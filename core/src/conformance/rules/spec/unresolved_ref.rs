use crate::conformance::prelude::*;
use crate::schema::is_schema;

pub static RULE: Rule = Rule {
    code: "unresolved_ref",
    category: Category::Spec,
    severity: Severity::High,
    title: Text { en: "A `$ref` leads to no schema.", ja: "`$ref` の参照先がありません。" },
    why: Text {
        en: "Each schema stands alone: clients fetch nothing, and know nothing of the document that it was cut from. \
             The TypeScript SDK compiles output schemas while it lists, so there one such reference loses every \
             tool.",
        ja: "スキーマはそれぞれ独立しています。クライアントは何も取得せず、切り出し元の文書も知りません。\
             TypeScript SDK は一覧の取得時に出力スキーマをコンパイルするため、\
             1 か所の誤りですべてのツールが失われます。",
    },
    fix: Text {
        en: "Put the definition under this schema's `$defs` and refer to it there, or write it in place.",
        ja: "定義をこのスキーマの `$defs` に置いて参照するか、その場に展開してください。",
    },
    bad: r##"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"$ref": "#/$defs/Room"}}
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

/// How far a chain of references is followed in search of a loop.
const MAX_HOPS: usize = 16;

fn check<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Checker) {
    let Some((value, reference)) = subschema.get(Keyword::Ref).zip(subschema.text(Keyword::Ref)) else { return };
    let follow = |node: &Node| schema.resolver.resolve(node.get("$ref")?);
    let target = follow(subschema.node).filter(|target| is_schema(target));
    let is_loop = std::iter::successors(target, |node| follow(node))
        .take(MAX_HOPS)
        .any(|node| node.start == subschema.node.start);
    if target.is_some() && !is_loop {
        return;
    }
    let is_remote = !is_loop && reference.contains("://");
    let revisions = if is_remote { Revision::SINCE_2026_07 } else { Revision::SINCE_2025_11 };
    out.at(value.start).with_if(schema.is_output && schema.reaches(subschema), Condition::Uncompilable).violates(
        revisions,
        &|lang| {
            let reference = quote(reference);
            match (is_loop, is_remote) {
                (true, _) => {
                    message!(
                        lang,
                        "{reference} leads only back to itself.",
                        "{reference} は自分自身に戻るだけの参照です。",
                        reference
                    )
                }
                (_, true) => message!(
                    lang,
                    "{reference} is on the network, and is not fetched.",
                    "{reference} はネットワーク上にあり、取得されません。",
                    reference
                ),
                _ => message!(
                    lang,
                    "There is no schema at {reference}.",
                    "{reference} にスキーマがありません。",
                    reference
                ),
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn honours_anchors_and_identifiers() {
        let room = json!({"$id": "room.json", "$defs": {"a": {}}, "items": {"$ref": "#/$defs/a"}});
        for reference in [
            "#",
            "#desk",
            "room.json",
            "https://example.com/room.json#/$defs/a",
            "https://example.com/tool#/$defs/desk",
        ] {
            let defs = json!({"desk": {"$anchor": "desk"}, "room": room});
            let tool = with_input_schema(
                json!({"$id": "https://example.com/tool", "$defs": defs, "properties": {"it": {"$ref": reference}}}),
            );
            assert!(is_silent(&RULE, "spec", tool), "{reference}");
        }
    }

    #[test]
    fn reports_what_leads_nowhere() {
        for reference in ["#/definitions/a", "#a", "a.json", "https://example.com/a", "#/type", "#/properties/it"] {
            assert_eq!(pointers(&RULE, "spec", with_parameter(json!({"$ref": reference}))), ["/$ref"], "{reference}");
        }
        assert!(is_silent(
            &RULE,
            "spec",
            with_parameter(json!({"properties": {"$ref": {}}, "const": {"$ref": "#/a"}}))
        ));
    }
}
