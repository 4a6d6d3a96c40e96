use crate::conformance::prelude::*;
use crate::schema::{Scalar, types_allow};

pub static RULE: Rule = Rule {
    code: "value_mismatch",
    category: Category::Spec,
    severity: Severity::Medium,
    title: Text {
        en: "A default, constant or enum member breaks its own schema.",
        ja: "デフォルト値、定数、列挙値が自身のスキーマに反しています。",
    },
    why: Text {
        en: "A model copies these values, and the call then fails validation.",
        ja: "モデルはこれらの値をそのまま使うため、呼び出しが検証で失敗します。",
    },
    fix: Text {
        en: "Change the value, or the schema, so that they agree.",
        ja: "値かスキーマを直して、食い違いをなくしてください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"seats": {"type": "integer", "default": "4"}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"seats": {"type": "integer", "default": 4}}
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Default | Keyword::Enum | Keyword::Const), check);

/// A larger union is assumed to allow any value.
const MAX_BRANCHES: usize = 8;

fn check<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Checker) {
    let members = subschema.get(Keyword::Enum).map_or(&[][..], Node::items);
    let types = allowed_types(subschema, schema);
    let has_wrong_type = |value: &&Node| types.is_some_and(|types| !types_allow(types, value));
    // A `null` is left to `null_default`.
    let default = subschema.get(Keyword::Default).filter(|default| !default.is_null());
    let mut report = |keyword: Keyword, value: &Node, broken: Keyword| {
        out.at(value.start).violates(Revision::ALL, &|lang| {
            let (key, found, broken) = (keyword.name(), shown(value), broken.name());
            message!(
                lang,
                "`{key}` has {found}, which `{broken}` does not allow.",
                "`{key}` の {found} は `{broken}` で許可されていません。",
                key,
                found,
                broken
            )
        });
    };
    let mistyped_member = members.iter().find(has_wrong_type);
    for (keyword, value) in
        [(Keyword::Enum, mistyped_member), (Keyword::Const, subschema.get(Keyword::Const)), (Keyword::Default, default)]
    {
        if let Some(value) = value.filter(has_wrong_type) {
            report(keyword, value, Keyword::Type);
        }
    }
    let is_unlisted = |value: &&Node| {
        Scalar::of(value).is_some_and(|value| members.iter().all(|member| Scalar::of(member) != Some(value)))
    };
    if let Some(default) = default.filter(|value| !members.is_empty() && !has_wrong_type(value)).filter(is_unlisted) {
        report(Keyword::Default, default, Keyword::Enum);
    }
}

/// The types that a schema allows, directly or through a union or a reference. `None` if it does not limit them.
pub fn allowed_types<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>) -> Option<Types> {
    allowed_types_within(subschema, schema, 2)
}

fn allowed_types_within<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, depth: usize) -> Option<Types> {
    let nullable = if subschema.get(Keyword::Nullable).and_then(Node::as_bool) == Some(true) {
        Types::only(JsonType::Null)
    } else {
        Types::empty()
    };
    if !subschema.types.is_empty() {
        return Some(subschema.types | nullable);
    }
    let branches = match subschema.get(Keyword::Ref).filter(|reference| reference.as_str().is_some()) {
        Some(reference) => std::slice::from_ref(schema.resolver.resolve(reference)?),
        None => subschema.get(Keyword::AnyOf).or(subschema.get(Keyword::OneOf))?.items(),
    };
    let depth = depth.checked_sub(1).filter(|_| (1..=MAX_BRANCHES).contains(&branches.len()))?;
    branches.iter().try_fold(nullable, |types, branch| {
        // A shared definition is read once for each use, so a huge one is not read at all.
        let branch = Some(branch).filter(|branch| branch.members().len() <= 4 * MAX_BRANCHES)?;
        Some(types | allowed_types_within(&SchemaNode::root(branch), schema, depth)?)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn compares_as_json_schema_does() {
        for schema in [
            json!({"type": "integer", "default": 1.0, "enum": [1, 2]}),
            json!({"type": "string", "nullable": true, "default": null}),
            json!({"anyOf": [{"type": "string"}, {}], "default": 1}),
        ] {
            assert!(is_silent(&RULE, "spec", with_parameter(schema.clone())), "{schema}");
        }
    }

    #[test]
    fn points_at_the_value() {
        for (schema, cursor) in [
            (json!({"type": "integer", "enum": [1, 1.5, "2"]}), "/enum/1"),
            (json!({"type": "string", "const": 1}), "/const"),
            (json!({"anyOf": [{"type": "integer"}, {"type": "null"}], "default": "1"}), "/default"),
            (json!({"enum": ["a"], "default": "b"}), "/default"),
        ] {
            assert_eq!(pointers(&RULE, "spec", with_parameter(schema)), [cursor]);
        }
    }
}
