//! Visits every subschema once, where it is written. Only here is it decided whether a key is a keyword or a name.

use super::{Dialects, Form, Keyword, Keywords, Types};
use crate::json::{Member, Node};

/// One schema, with its keys classified.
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
    /// The length of the names on the way from the root.
    pub path_bytes: usize,
    /// For each of `keywords`, its index among the members.
    slots: [u32; Keyword::TABLE.len()],
}

impl<'s, 'a> SchemaNode<'s, 'a> {
    /// A schema taken by itself.
    pub fn root(node: &'a Node<'a>) -> Self {
        let (keywords, path, slots) = (Keywords::NONE, Keywords::NONE, [0; Keyword::TABLE.len()]);
        let mut site =
            Self { node, keywords, types: Types::NONE, parent: None, name: None, path, path_bytes: 0, slots };
        for (index, member) in node.members().iter().enumerate() {
            let keyword = Keyword::of(&member.key);
            site.keywords = site.keywords.with(keyword);
            site.slots[keyword as usize] = index as u32;
        }
        site.types = site.get(Keyword::Type).map_or(Types::NONE, Types::named_by);
        site
    }

    /// Visits this schema, then all that it holds. References are not followed.
    pub fn walk(&self, visit: &mut dyn FnMut(&SchemaNode<'_, 'a>)) {
        visit(self);
        self.each_child(&mut |keyword, name, node| {
            let mut child = SchemaNode::root(node);
            child.parent = Some((self, keyword));
            child.name = name;
            child.path = self.path.with(keyword);
            child.path_bytes = self.path_bytes + name.map_or(0, str::len);
            child.walk(visit);
        });
    }

    /// The schemas held directly, each with its keyword and any name.
    pub fn each_child(&self, visit: &mut dyn FnMut(Keyword, Option<&'a str>, &'a Node<'a>)) {
        for (keyword, Member { value, .. }) in self.entries() {
            let mut offer = |name, node: &'a Node<'a>| {
                if is_schema(node) {
                    visit(keyword, name, node);
                }
            };
            match keyword.form() {
                Form::SchemaMap | Form::SchemaOrNamesMap => {
                    value.members().iter().for_each(|member| offer(Some(&member.key), &member.value));
                }
                Form::Schema if keyword != Keyword::Items || !value.is_array() => offer(None, value),
                Form::Schema | Form::SchemaList => value.items().iter().for_each(|item| offer(None, item)),
                _ => {}
            }
        }
    }

    /// Each keyword with its member: the last of duplicates, and the last of the unknown ones.
    pub fn entries(&self) -> impl Iterator<Item = (Keyword, &'a Member<'a>)> {
        self.keywords.map(|keyword| (keyword, &self.node.members()[self.slots[keyword as usize] as usize]))
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.has(keyword)
    }

    pub fn member(&self, keyword: Keyword) -> Option<&'a Member<'a>> {
        self.has(keyword).then(|| &self.node.members()[self.slots[keyword as usize] as usize])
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
        std::iter::successors(Some(self), |site| site.parent.map(|(parent, _)| parent))
    }

    /// The dialects whose meta-schema reaches this far.
    pub fn dialects(&self) -> Dialects {
        self.path.map(Keyword::dialects).fold(Dialects::ALL, Dialects::and)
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
        SchemaNode::root(&crate::json::parse(text).unwrap()).walk(&mut |site| {
            seen.extend(site.parent.map(|(_, keyword)| (keyword.name(), site.name.map(str::to_owned))));
        });
        assert_eq!(seen, [("properties", Some("not".into())), ("items", None), ("items", None)]);
    }
}
