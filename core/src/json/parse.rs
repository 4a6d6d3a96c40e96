//! Builds the tree from jiter's events.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::{Member, Node, Offset, Value};

/// How deeply arrays and objects may nest. Every walk of the tree may therefore recurse.
pub const MAX_DEPTH: usize = 128;
/// Short values take twenty times their size as a tree. The largest real list has 95,000 values.
pub const MAX_VALUES: usize = 2_500_000;

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub fault: SyntaxFault,
    pub offset: Offset,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SyntaxFault {
    TooDeep,
    TooManyValues,
    CutOff,
    TrailingComma,
    TrailingText,
    LoneSurrogate,
    BadEscape,
    ControlCharacter,
    BadNumber,
    MissingColon,
    MissingComma,
    UnquotedKey,
    MissingValue,
}

/// Parses strict JSON. The text must be shorter than 4 GiB.
pub fn parse(text: &str) -> Result<Node<'_>, SyntaxError> {
    parse_within(text, MAX_DEPTH, MAX_VALUES)
}

/// For a file of our own, which wraps what it stores in more levels and values.
pub fn parse_within(text: &str, max_depth: usize, max_values: usize) -> Result<Node<'_>, SyntaxError> {
    let jiter = Jiter::new(text.as_bytes());
    let mut parser = Parser { text, max_depth, values_left: max_values, jiter, items: Vec::new(), members: Vec::new() };
    let first = parser.jiter.peek()?;
    let root = parser.node(first, 0)?;
    parser.jiter.finish()?;
    Ok(root)
}

struct Parser<'a> {
    text: &'a str,
    max_depth: usize,
    values_left: usize,
    jiter: Jiter<'a>,
    // The children of all open containers, so that each container is allocated once, at its final size.
    items: Vec<Node<'a>>,
    members: Vec<Member<'a>>,
}

impl<'a> Parser<'a> {
    fn node(&mut self, peek: Peek, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let start = self.jiter.current_index();
        let too_many = SyntaxError { fault: SyntaxFault::TooManyValues, offset: start as Offset };
        self.values_left = self.values_left.checked_sub(1).ok_or(too_many)?;
        let value = match peek {
            Peek::Array | Peek::Object if depth == self.max_depth => {
                return Err(SyntaxError { fault: SyntaxFault::TooDeep, offset: start as Offset });
            }
            Peek::Array => self.array(depth + 1)?,
            Peek::Object => self.object(depth + 1)?,
            Peek::String => Value::String(keep(self.jiter.known_str()?, self.text, start)),
            // Skipping checks the syntax too, and leaves jiter's parser of floats out of the module.
            _ => {
                self.jiter.known_skip(peek)?;
                match peek {
                    Peek::Null => Value::Null,
                    Peek::True | Peek::False => Value::Bool(peek == Peek::True),
                    _ => Value::Number(&self.text[start..self.jiter.current_index()]),
                }
            }
        };
        Ok(Node { start: start as Offset, end: self.jiter.current_index() as Offset, value })
    }

    fn array(&mut self, depth: usize) -> Result<Value<'a>, SyntaxError> {
        let first = self.items.len();
        let mut next = self.jiter.known_array()?;
        while let Some(peek) = next {
            let item = self.node(peek, depth)?;
            self.items.push(item);
            next = self.jiter.array_step()?;
        }
        Ok(Value::Array(self.items.drain(first..).collect()))
    }

    fn object(&mut self, depth: usize) -> Result<Value<'a>, SyntaxError> {
        let first = self.members.len();
        let mut before_key = self.jiter.current_index();
        let mut next = self.jiter.known_object()?;
        while let Some(key) = next {
            // Only white space and one `{` or `,` can stand before the key's quote.
            let start = before_key + self.text.as_bytes()[before_key..].iter().take_while(|&&b| b != b'"').count();
            let key = keep(key, self.text, start);
            let peek = self.jiter.peek()?;
            let value = self.node(peek, depth)?;
            self.members.push(Member { key, start: start as Offset, value });
            before_key = self.jiter.current_index();
            next = self.jiter.next_key()?;
        }
        Ok(Value::Object(self.members.drain(first..).collect()))
    }
}

/// Borrows the string from `text`, unless it had escapes and so was decoded into jiter's own buffer.
fn keep<'a>(decoded: &str, text: &'a str, quote: usize) -> Cow<'a, str> {
    let rest = &text[quote + 1..];
    if std::ptr::eq(decoded.as_ptr(), rest.as_ptr()) {
        Cow::Borrowed(&rest[..decoded.len()])
    } else {
        Cow::Owned(decoded.to_owned())
    }
}

impl From<JiterError> for SyntaxError {
    fn from(error: JiterError) -> Self {
        use JsonErrorType::*;
        let fault = match error.error_type {
            JiterErrorType::JsonError(kind) => match kind {
                EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue => {
                    SyntaxFault::CutOff
                }
                TrailingComma => SyntaxFault::TrailingComma,
                TrailingCharacters => SyntaxFault::TrailingText,
                LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape | InvalidUnicodeCodePoint => {
                    SyntaxFault::LoneSurrogate
                }
                InvalidEscape => SyntaxFault::BadEscape,
                ControlCharacterWhileParsingString => SyntaxFault::ControlCharacter,
                InvalidNumber | NumberOutOfRange => SyntaxFault::BadNumber,
                ExpectedColon => SyntaxFault::MissingColon,
                ExpectedListCommaOrEnd | ExpectedObjectCommaOrEnd => SyntaxFault::MissingComma,
                KeyMustBeAString => SyntaxFault::UnquotedKey,
                _ => SyntaxFault::MissingValue,
            },
            JiterErrorType::WrongType { .. } => SyntaxFault::MissingValue,
        };
        Self { fault, offset: error.index as Offset }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_duplicate_keys_and_reads_the_last() {
        let root = parse(r#"{"a": "x", "\u0061": "y\n"}"#).unwrap();
        assert_eq!(root.members().iter().map(|member| member.start).collect::<Vec<_>>(), [1, 11]);
        assert_eq!(root.get("a").unwrap().as_str(), Some("y\n"));
    }

    #[test]
    fn keeps_numbers_as_written() {
        let root = parse("[9007199254740993, 1.0, 1e999]").unwrap();
        let numbers: Vec<_> = root.items().iter().map(|item| format!("{:?}", item.value)).collect();
        assert_eq!(numbers, [r#"Number("9007199254740993")"#, r#"Number("1.0")"#, r#"Number("1e999")"#]);
    }

    #[test]
    fn nests_to_the_limit_and_no_further() {
        let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse(&nested(MAX_DEPTH)).is_ok());
        assert_eq!(parse(&nested(100_000)).unwrap_err(), SyntaxError { fault: SyntaxFault::TooDeep, offset: 128 });
    }

    #[test]
    fn counts_values_to_the_limit_and_no_further() {
        let text = r#"[1, {"a": null}]"#;
        assert!(parse_within(text, MAX_DEPTH, 4).is_ok());
        let error = parse_within(text, MAX_DEPTH, 3).unwrap_err();
        assert_eq!(error, SyntaxError { fault: SyntaxFault::TooManyValues, offset: 10 });
    }

    #[test]
    fn refuses_either_half_of_a_surrogate_pair() {
        for text in [r#""\ud83d""#, r#""\ude00""#, r#""\ud83d\u0041""#, r#""\ud83d\n""#] {
            assert_eq!(parse(text).unwrap_err().fault, SyntaxFault::LoneSurrogate, "{text}");
        }
    }
}
