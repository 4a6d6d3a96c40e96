use std::borrow::Cow;

/// A byte offset into a document.
pub type Offset = u32;

/// A value and its byte range in the document.
#[derive(Debug)]
pub struct Node<'a> {
    pub start: Offset,
    pub end: Offset,
    pub value: Value<'a>,
}

#[derive(Debug)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    /// As written, so that no digit is lost.
    Number(&'a str),
    String(Cow<'a, str>),
    Array(Box<[Node<'a>]>),
    /// In source order, with duplicate keys kept.
    Object(Box<[Member<'a>]>),
}

#[derive(Debug)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    /// Where the key's opening quote is.
    pub start: Offset,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// The member under `key`: the last of duplicates, as in `JSON.parse`.
    pub fn member(&self, key: &str) -> Option<&Member<'a>> {
        self.members().iter().rfind(|member| member.key == key)
    }

    /// The value under `key`, with `null` read as absent.
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.member(key).map(|member| &member.value).filter(|value| !value.is_null())
    }

    /// An object's members; nothing for any other value.
    pub fn members(&self) -> &[Member<'a>] {
        match &self.value {
            Value::Object(members) => members,
            _ => &[],
        }
    }

    /// An array's items; nothing for any other value.
    pub fn items(&self) -> &[Node<'a>] {
        match &self.value {
            Value::Array(items) => items,
            _ => &[],
        }
    }

    /// The item, or the member's value, whose range contains `offset`.
    pub fn child_at(&self, offset: Offset) -> Option<&Node<'a>> {
        let child = match &self.value {
            Value::Array(items) => items.get(items.partition_point(|item| item.end <= offset))?,
            Value::Object(members) => &members.get(members.partition_point(|member| member.value.end <= offset))?.value,
            _ => return None,
        };
        (child.start <= offset).then_some(child)
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.value {
            Value::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn type_name(&self) -> &'static str {
        match self.value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        }
    }

    /// This value as it is written in `document`.
    pub fn source<'t>(&self, document: &'t str) -> &'t str {
        &document[self.start as usize..self.end as usize]
    }
}
