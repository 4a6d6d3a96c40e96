//! Reads a text into a [`Catalog`]: finds the tool list, applies the size limits, and explains input that is refused.

mod error;
mod fields;
mod list;
mod syntax;
mod tool;

pub use error::{InputError, InputFault, InvalidField, ShapeCause, SnakeCaseKey, SyntaxCause};
pub use tool::Tool;

use crate::diagnostic::message;
use crate::json::{self, Locator, Node, Position};
use crate::lang::Lang;

/// How much input is accepted. Real servers reach 6 MB and 1,291 tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub max_bytes: u32,
    pub max_tools: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_bytes: 32 << 20, max_tools: 10_000 }
    }
}

impl Limits {
    pub fn or_default(max_bytes: Option<u32>, max_tools: Option<u32>) -> Self {
        let default = Self::default();
        Self { max_bytes: max_bytes.unwrap_or(default.max_bytes), max_tools: max_tools.unwrap_or(default.max_tools) }
    }

    pub fn check_tool_count(self, count: usize, lang: Lang) -> Result<(), InputError> {
        let (count, limit) = (count as u32, self.max_tools);
        if count <= limit {
            return Ok(());
        }
        let message = message!(
            lang,
            "The list has {count} tools, and the limit is {limit}.",
            "ツールが {count} 個あり、上限の {limit} 個を超えています。",
            count,
            limit
        );
        Err(InputError::new(InputFault::TooManyTools { count, limit }, message))
    }
}

/// A JSON text and its tree.
pub struct Document<'a> {
    pub text: &'a str,
    pub root: Node<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, limits: Limits, lang: Lang) -> Result<Self, InputError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let limit = limits.max_bytes;
        if text.len() > limit as usize {
            let message = message!(
                lang,
                "The input is larger than the limit of {limit} bytes.",
                "入力が上限の {limit} バイトを超えています。",
                limit
            );
            return Err(InputError::new(InputFault::InputTooLarge { limit }, message));
        }
        let root = json::parse(text).map_err(|error| syntax::explain(text, &error, lang))?;
        Ok(Self { text, root })
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator::new(self.text, &self.root)
    }
}

/// A server's tools, as sent. Malformed tools are kept: whether to refuse them is for each command to decide.
pub struct Catalog<'a> {
    pub document: &'a Document<'a>,
    /// The array of tools.
    pub list: &'a Node<'a>,
    /// The object that holds the array, unless the document is the bare array.
    pub envelope: Option<&'a Node<'a>>,
    pub tools: Vec<Tool<'a>>,
}

impl<'a> Catalog<'a> {
    pub fn read(document: &'a Document<'a>, limits: Limits, lang: Lang) -> Result<Self, InputError> {
        let (envelope, list) = list::find_list(document, lang)?;
        let count = limits.check_tool_count(list.items().len(), lang);
        count.map_err(|error| error.at(Position::of(document.text, list.start)))?;
        Ok(Self { document, list, envelope, tools: list.items().iter().map(Tool::new).collect() })
    }

    /// Whether the document also records the handshake. Only then do missing instructions mean that the server sent none.
    pub fn is_dump(&self) -> bool {
        self.envelope.is_some_and(|envelope| {
            envelope.get("server").is_some_and(Node::is_object) || envelope.member("instructions").is_some()
        })
    }

    pub fn instructions(&self) -> Option<&'a Node<'a>> {
        self.envelope?.get("instructions")
    }

    /// The tools that a model is shown.
    pub fn visible_tools(&self) -> impl Iterator<Item = &Tool<'a>> {
        self.tools.iter().filter(|tool| tool.is_visible_to_model())
    }

    /// Whether the server offered a further page.
    pub fn is_partial(&self) -> bool {
        self.envelope
            .is_some_and(|envelope| ["nextCursor", "next_cursor"].iter().any(|key| envelope.get(key).is_some()))
    }
}
