use crate::conformance::prelude::*;
use crate::schema::Shape;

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

pub const CHECK: Check = Check::Each(Keywords::of(&[Keyword::Required]), check);

fn check<'a>(site: &SchemaNode<'_, 'a>, schema: &Schema<'a>, out: &mut Inspection) {
    let mut lenders = None;
    for (entry, name) in schema.required_but_not_own(site) {
        let Some(lenders) = lenders.get_or_insert_with(|| declarations(site, schema)) else { return };
        if !lenders.iter().any(|properties| schema.references.resolver.child(properties, name).is_some()) {
            out.at(entry.start).violates(Revisions::ALL, &|lang| {
                let name = quote(name);
                tr!(
                    lang,
                    "{name} is required, but no property has that name.",
                    "{name} は必須ですが、その名前のプロパティがありません。"
                )
            });
        }
    }
}

impl<'a> Schema<'a> {
    /// The entries of `required` that the `properties` beside it do not declare.
    pub fn required_but_not_own(&self, site: &SchemaNode<'_, 'a>) -> impl Iterator<Item = (&'a Node<'a>, &'a str)> {
        let properties = site.get(Keyword::Properties).filter(|properties| properties.is_object());
        let entries = site.get(Keyword::Required).map_or(&[][..], Node::items);
        let names = entries.iter().filter_map(|entry| Some((entry, entry.as_str()?)));
        names.filter(move |(_, name)| {
            properties.and_then(|properties| self.references.resolver.child(properties, name)).is_none()
        })
    }
}

/// Every `properties` that describes the same object. Nothing if a name may rightly be declared in none.
fn declarations<'a>(mut site: &SchemaNode<'_, 'a>, schema: &Schema<'a>) -> Option<Vec<&'a Node<'a>>> {
    let mut all = Vec::new();
    for _ in 0..MAX_LEVELS {
        let shape = Shape::of(site.node, &schema.references.resolver);
        let is_map = shape.additional.is_some_and(|values| !values.members().is_empty());
        if is_map || shape.is_broken || site.has(Keyword::PatternProperties) || site.is_under(Keyword::Not) {
            return None;
        }
        all.extend(shape.properties);
        all.extend([Keyword::Then, Keyword::Else].iter().filter_map(|&branch| site.get(branch)?.get("properties")));
        match site.parent {
            Some((parent, keyword)) if Keywords::IN_PLACE.has(keyword) => site = parent,
            // A definition with no properties is a mix-in, for whichever schema refers to it.
            Some((_, keyword)) if Keywords::DEFINITIONS.has(keyword) && all.is_empty() => return None,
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
            assert!(is_silent(&RULE, "spec", rooted(schema.clone())), "{schema}");
        }
    }

    #[test]
    fn does_not_borrow_from_another_object() {
        let schema = json!({"properties": {"a": {}}, "items": {"anyOf": [{"required": ["a"]}]}});
        assert_eq!(places(&RULE, "spec", taking(schema)), ["/items/anyOf/0/required/0"]);
    }
}
