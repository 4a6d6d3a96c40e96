//! Tests a list against requests: whether a keyword search finds the right tool, and whether a model calls it rightly.

mod grade;
mod keyword;
mod search;
mod statistics;

pub use grade::{Call, Expectation, Grade, Trial, grade};
pub use search::{Index, Ranking};
pub use statistics::{Comparison, Interval, Trend};
