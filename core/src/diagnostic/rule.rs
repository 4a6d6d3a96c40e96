//! A rule's record: its code, its default severity and its page in the manual.

use serde::Serialize;

use super::Severity;
use crate::lang::Text;

/// The question that a rule helps to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Quality,
    Spec,
    Compat,
    Security,
}

/// The fields are described at [`RulePage`](crate::RulePage).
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
