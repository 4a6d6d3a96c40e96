//! A rule's record: its code, its default severity and its page in the manual.

use serde::{Deserialize, Serialize};

use super::Severity;
use crate::lang::Text;

/// The question that a rule helps to answer. `lint` reports only the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Quality,
    Spec,
    Compat,
    Security,
    Drift,
    CrossServer,
    Eval,
}

/// The fields are described at [`RulePage`](crate::RulePage).
#[derive(Debug)]
pub struct Rule {
    pub code: &'static str,
    pub category: Category,
    pub severity: Severity,
    pub title: Text,
    pub why: Text,
    /// Ends every message of the rule.
    pub fix: Text,
    pub bad: &'static str,
    pub good: &'static str,
}

/// Pairs the `RULE` of each named module with its `CHECK`.
macro_rules! rules {
    ($($module:ident),* $(,)?) => { &[$((&$module::RULE, $module::CHECK)),*] };
}
pub(crate) use rules;
