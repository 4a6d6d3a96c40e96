//! A JSON tree that remembers where everything was written.
//!
//! A place in a document is a byte [`Offset`]. Code that finds something keeps only that; [`Locator`] turns it into a
//! JSON Pointer, a line and a column when a report is written.

mod locate;
mod parse;
mod tree;

pub use locate::{Location, Locator, Position, pointer_to};
pub use parse::{MAX_DEPTH, SyntaxError, SyntaxFault, parse, parse_to_depth};
pub use tree::{Member, Node, Offset, Value};
