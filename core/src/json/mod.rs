//! A JSON tree that remembers where everything was written.
//!
//! A place in a document is a byte [`Offset`]. Code that finds something keeps only that; [`Locator`] turns it into a
//! JSON Pointer, a line and a column when a report is written.

mod canonical;
pub mod compose;
mod locate;
mod parse;
mod tree;

pub use canonical::{canonical, hash, same, sha256_hex, sorted, write_canonical, write_string, write_value};
pub use locate::{Location, Locator, Position, pointer_to, pointer_toward};
pub use parse::{MAX_DEPTH, MAX_VALUES, SyntaxError, SyntaxFault, parse, parse_within};
pub use tree::{Member, Node, Offset, Value};
