//! The JSON report of `eval`.

use serde::Serialize;

use crate::eval::{Comparison, Interval, Ranking, Trial};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct EvalReport {
    /// The cases that were graded.
    pub total: u32,
    pub passed: u32,
    /// The other cases: in a search those with no tool, and with a model those that did not finish.
    pub skipped: u32,
    /// In per cent. Each case counts as the share of its trials that passed. `null` if none was graded.
    pub pass_rate: Option<f64>,
    pub interval: Option<Interval>,
    /// `null` without an older list.
    pub base: Option<Comparison>,
    pub confusions: Vec<Confusion>,
    /// In the order given.
    pub cases: Vec<CaseResult>,
}

/// How often a model took one tool for another.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Confusion {
    pub expected: String,
    pub called: String,
    pub count: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EvalCaseResult"))]
pub struct CaseResult {
    pub request: String,
    pub tool: Option<String>,
    /// `null` if it was skipped. With a model, every trial must pass.
    pub passed: Option<bool>,
    /// Why it failed. It holds a server's and a model's text, unescaped.
    pub message: Option<String>,
    /// `null` with a model.
    pub search: Option<Ranking>,
    pub trials: Vec<Trial>,
}
