//! Turns a tool's analysis into six components that add up to a score from 0 to 100. `docs/scoring.md` gives the method.

mod advice;
mod components;
mod explain;
mod faults;
mod parameters;
mod scorer;
mod shares;
mod tokens;

pub use advice::{TopFix, top_fixes};
pub use explain::ScoreExplanation;
pub use scorer::Scorer;
pub use tokens::estimate_tokens;

use serde::Serialize;

/// Rises with every change that can move a score.
pub const LINT_VERSION: u32 = 101;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ToolComponents"))]
#[serde(rename_all = "camelCase")]
pub struct Components {
    pub purpose: u32,
    pub usage_context: u32,
    pub parameters: u32,
    pub r#return: u32,
    pub constraints: u32,
    pub examples: u32,
}

impl Components {
    pub const MAXIMA: Self =
        Self { purpose: 20, usage_context: 20, parameters: 25, r#return: 15, constraints: 10, examples: 10 };

    pub fn total(self) -> u32 {
        self.purpose + self.usage_context + self.parameters + self.r#return + self.constraints + self.examples
    }
}

/// The mean to one decimal, ties to even; 0 for no scores.
pub fn average(scores: impl ExactSizeIterator<Item = u32>) -> f64 {
    let count = scores.len().max(1) as f64;
    (f64::from(scores.sum::<u32>() * 10) / count).round_ties_even() / 10.0
}

/// Diminishing returns: `half` earns half of the credit, and five times that earns all of it.
///
/// Only IEEE arithmetic is used, so that every platform gives the same score.
fn saturate(amount: f32, half: f32) -> f32 {
    (amount / (0.75 * amount + 1.25 * half)).min(1.0)
}

/// Combines shares from 0 to 1 like independent probabilities: 0.5 and 0.5 give 0.75.
fn combine(shares: &[f32]) -> f32 {
    1.0 - shares.iter().map(|share| 1.0 - share).product::<f32>()
}

fn credit_if(condition: bool, share: f32) -> f32 {
    if condition { share } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn averages_round_ties_to_even() {
        assert_eq!(average([0, 0, 0, 1].into_iter()), 0.2);
        assert_eq!(average([0, 0, 0, 3].into_iter()), 0.8);
        assert_eq!(average([].into_iter()), 0.0);
    }

    #[test]
    fn credit_saturates() {
        assert_eq!([0.0, 2.0, 10.0, 1e9].map(|amount| saturate(amount, 2.0)), [0.0, 0.5, 1.0, 1.0]);
    }
}
