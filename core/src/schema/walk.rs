//! Visits every subschema once, without following references. It tells keywords from property names such as `type`.

use super::{Dialect, Dialects, JsonType, Keyword, Keywords, Types, ValueKind};
use crate::json::{Member, Node};

/// A subschema, with its keywords indexed and its path from the root.
pub struct SchemaNode<'s, 'a> {
    /// An object or a boolean.
    pub node: &'a Node<'a>,
    pub keywords: Keywords,
    /// What `type` names.
    pub types: Types,
    /// The schema that holds this one, and the keyword under which it does.
    pub parent: Option<(&'s SchemaNode<'s, 'a>, Keyword)>,
    /// Its key in a map such as `properties`.
    pub name: Option<&'a str>,
    /// The keywords on the way from the root.
    pub path: Keywords,
    /// The total length of the property names on the way from the root.
    pub path_bytes: usize,
    /// For each of `keywords`, its index among the members.
    member_indexes: [u32; Keyword::TABLE.len()],
}

impl<'s, 'a> SchemaNode<'s, 'a> {
    /// Treats `node` as a root, with no parent.
    pub fn root(node: &'a Node<'a>) -> Self {
        let (keywords, path, member_indexes) = (Keywords::empty(), Keywords::empty(), [0; Keyword::TABLE.len()]);
        let mut subschema = Self {
            node,
            keywords,
            types: Types::empty(),
            parent: None,
            name: None,
            path,
            path_bytes: 0,
            member_indexes,
        };
        for (index, member) in node.members().iter().enumerate() {
            let keyword = Keyword::of(&member.key);
            subschema.keywords |= keyword;
            subschema.member_indexes[keyword as usize] = index as u32;
        }
        subschema.types = subschema.get(Keyword::Type).map_or(Types::empty(), JsonType::named_by);
        subschema
    }

    /// Visits this schema, then all that it holds. References are not followed.
    pub fn walk(&self, visit: &mut dyn FnMut(&SchemaNode<'_, 'a>)) {
        visit(self);
        self.each_child(&mut |keyword, name, node| {
            let mut child = SchemaNode::root(node);
            child.parent = Some((self, keyword));
            child.name = name;
            child.path = self.path | keyword;
            child.path_bytes = self.path_bytes + name.map_or(0, str::len);
            child.walk(visit);
        });
    }

    /// The schemas held directly, each with its keyword and any name.
    pub fn each_child(&self, visit: &mut dyn FnMut(Keyword, Option<&'a str>, &'a Node<'a>)) {
        for (keyword, Member { value, .. }) in self.entries() {
            let mut visit_if_schema = |name, node: &'a Node<'a>| {
                if is_schema(node) {
                    visit(keyword, name, node);
                }
            };
            match keyword.value_kind() {
                ValueKind::SchemaMap | ValueKind::SchemaOrNamesMap => {
                    value.members().iter().for_each(|member| visit_if_schema(Some(&member.key), &member.value));
                }
                ValueKind::Schema if keyword != Keyword::Items || !value.is_array() => visit_if_schema(None, value),
                ValueKind::Schema | ValueKind::SchemaList => {
                    value.items().iter().for_each(|item| visit_if_schema(None, item))
                }
                _ => {}
            }
        }
    }

    /// Each keyword with its member: the last of duplicates, and the last of the unknown ones.
    pub fn entries(&self) -> impl Iterator<Item = (Keyword, &'a Member<'a>)> {
        self.keywords
            .iter()
            .map(|keyword| (keyword, &self.node.members()[self.member_indexes[keyword as usize] as usize]))
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub fn member(&self, keyword: Keyword) -> Option<&'a Member<'a>> {
        self.has(keyword).then(|| &self.node.members()[self.member_indexes[keyword as usize] as usize])
    }

    pub fn get(&self, keyword: Keyword) -> Option<&'a Node<'a>> {
        self.member(keyword).map(|member| &member.value)
    }

    pub fn text(&self, keyword: Keyword) -> Option<&'a str> {
        self.get(keyword)?.as_str()
    }

    pub fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    pub fn is_under(&self, keyword: Keyword) -> bool {
        self.parent.is_some_and(|(_, under)| under == keyword)
    }

    /// This schema, then those around it, up to the root.
    pub fn ancestry(&self) -> impl Iterator<Item = &SchemaNode<'s, 'a>> {
        std::iter::successors(Some(self), |subschema| subschema.parent.map(|(parent, _)| parent))
    }

    /// The dialects that know every keyword on the path, and so validate this subschema.
    pub fn dialects(&self) -> Dialects {
        self.path.iter().fold(Dialect::ALL, |dialects, keyword| dialects & keyword.dialects())
    }
}

pub fn is_schema(node: &Node) -> bool {
    node.is_object() || node.as_bool().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_keywords_from_names_and_values() {
        let text =
            r#"{"properties": {"not": {"items": [true, {}]}, "$ref": 1}, "default": {"not": {}}, "x": {"not": {}}}"#;
        let mut seen = Vec::new();
        SchemaNode::root(&crate::json::parse(text).unwrap()).walk(&mut |subschema| {
            seen.extend(subschema.parent.map(|(_, keyword)| (keyword.name(), subschema.name.map(str::to_owned))));
        });
        assert_eq!(seen, [("properties", Some("not".into())), ("items", None), ("items", None)]);
    }
}
