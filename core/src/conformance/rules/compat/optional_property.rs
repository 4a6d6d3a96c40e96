use rustc_hash::FxHashSet;

use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "optional_property",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text {
        en: "A property is not listed in `required`.", ja: "プロパティが `required` に含まれていません。"
    },
    why: Text {
        en: "In strict modes the model writes every property, and null stands for one that is left out.",
        ja: "strict モードではモデルがすべてのプロパティを書き、省略は null で表します。",
    },
    fix: Text {
        en: "List it in `required`, and allow null through `anyOf` if it is optional.",
        ja: "`required` に加え、任意の値なら `anyOf` で null を許可してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"note": {"type": "string"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {
      "note": {"anyOf": [{"type": "string"}, {"type": "null"}]}
    },
    "required": ["note"]
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Properties), check);

fn check(subschema: &SchemaNode, _: &Schema, out: &mut Checker) {
    let required: FxHashSet<_> =
        subschema.get(Keyword::Required).map_or(&[][..], Node::items).iter().filter_map(Node::as_str).collect();
    for Member { key, start, .. } in subschema.get(Keyword::Properties).map_or(&[][..], Node::members) {
        if !required.contains(&**key) {
            out.at(*start).report(&|lang| {
                let name = quote(key);
                message!(lang, "{name} is optional.", "{name} が任意になっています。", name)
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
    fn reports_each_one() {
        let schema = json!({"properties": {"a": {}, "b": {}, "c": {}}, "required": ["b"]});
        assert_eq!(pointers(&RULE, "openai-strict", with_parameter(schema)), ["/properties/a", "/properties/c"]);
    }
}
