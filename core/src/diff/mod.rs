//! Whether a definition has changed, and how much the change matters. `docs/diff.md` is its manual.
//!
//! A [`Comparison`] turns two definitions into [`Change`]s, and [`Diff`] puts changes in the order for reading.

mod bounds;
mod change;
mod compare;
mod edit;
mod equals;
mod hostile;
mod pairs;
mod prose;
mod reason;
mod schema;
mod scores;
mod tool;
mod volatile;
mod words;
mod write;

pub use change::{Change, ChangeKind, Diff, Impact};
pub use compare::{Comparison, ToolChanges};
pub use scores::Scores;
pub use words::{Mark, Span};
