use crate::conformance::prelude::*;
use crate::schema::MergedSchema;

pub static RULE: Rule = Rule {
    code: "required_undeclared",
    category: Category::Spec,
    severity: Severity::Medium,
    title: Text {
        en: "`required` names a property that is not declared.",
        ja: "`required` が、宣言されていないプロパティを指しています。",
    },
    why: Text {
        en: "The model must send a value of which it is told nothing. It is usually left over from a rename.",
        ja: "モデルは、何の説明もない値を送らなければなりません。多くは名前の変更時の直し忘れです。",
    },
    fix: Text {
        en: "Declare it under `properties`, or take it out of `required`.",
        ja: "`properties` に宣言するか、`required` から外してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string"}},
    "required": ["room_id"]
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string"}},
    "required": ["room"]
  }
}]"#,
};

pub const CHECK: Check = Check::Each(enum_set!(Keyword::Required), check);

fn check<'a>(subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Checker) {
    let mut declared = None;
    for (entry, name) in schema.required_not_declared_beside(subschema) {
        let Some(declared) = declared.get_or_insert_with(|| declarations(subschema, schema)) else { return };
        if !declared.iter().any(|properties| schema.resolver.child(properties, name).is_some()) {
            out.at(entry.start).violates(Revision::ALL, &|lang| {
                let name = quote(name);
                message!(
                    lang,
                    "{name} is required, but no property has that name.",
                    "{name} は必須ですが、その名前のプロパティがありません。",
                    name
                )
            });
        }
    }
}

impl<'a> Schema<'a> {
    /// The entries of `required` that the `properties` beside it do not declare.
    pub fn required_not_declared_beside(
        &self,
        subschema: &SchemaNode<'_, 'a>,
    ) -> impl Iterator<Item = (&'a Node<'a>, &'a str)> {
        let properties = subschema.get(Keyword::Properties).filter(|properties| properties.is_object());
        let entries = subschema.get(Keyword::Required).map_or(&[][..], Node::items);
        let names = entries.iter().filter_map(|entry| Some((entry, entry.as_str()?)));
        names.filter(move |(_, name)| properties.and_then(|properties| self.resolver.child(properties, name)).is_none())
    }
}

/// Every `properties` that describes the same object. `None` if the object may validly have undeclared names.
fn declarations<'a>(mut subschema: &SchemaNode<'_, 'a>, schema: &Schema<'a>) -> Option<Vec<&'a Node<'a>>> {
    let mut all = Vec::new();
    for _ in 0..MAX_LEVELS {
        let merged = MergedSchema::of(subschema.node, &schema.resolver);
        let is_map = merged.additional.is_some_and(|values| !values.members().is_empty());
        if is_map || merged.is_broken || subschema.has(Keyword::PatternProperties) || subschema.is_under(Keyword::Not) {
            return None;
        }
        all.extend(merged.properties);
        all.extend(
            [Keyword::Then, Keyword::Else].iter().filter_map(|&branch| subschema.get(branch)?.get("properties")),
        );
        match subschema.parent {
            Some((parent, keyword)) if Keyword::IN_PLACE.contains(keyword) => subschema = parent,
            // A definition without properties may require names that the schemas which refer to it declare.
            Some((_, keyword)) if Keyword::DEFINITIONS.contains(keyword) && all.is_empty() => return None,
            _ => return Some(all),
        }
    }
    None
}

/// How many combinators around a schema are searched.
const MAX_LEVELS: usize = 6;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn sees_through_combinators_and_references() {
        for schema in [
            json!({"properties": {"a": {}}, "oneOf": [{"anyOf": [{"required": ["a"]}]}]}),
            json!({"allOf": [{"$ref": "#/$defs/base"}, {"required": ["a"]}], "$defs": {"base": {"properties": {"a": {}}}}}),
            json!({"additionalProperties": {"type": "string"}, "required": ["a"]}),
            json!({"not": {"required": ["a"]}}),
        ] {
            assert!(is_silent(&RULE, "spec", with_input_schema(schema.clone())), "{schema}");
        }
    }

    #[test]
    fn does_not_borrow_from_another_object() {
        let schema = json!({"properties": {"a": {}}, "items": {"anyOf": [{"required": ["a"]}]}});
        assert_eq!(pointers(&RULE, "spec", with_parameter(schema)), ["/items/anyOf/0/required/0"]);
    }
}
