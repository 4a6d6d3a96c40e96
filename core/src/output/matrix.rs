//! For each chosen target, whether the list loads, and how many of its tools suffer.

use serde::Serialize;

use crate::conformance::{Profile, WorstEffects};
use crate::diagnostic::Effect;

/// One row of the matrix. It counts every defect, also those past the cap on findings.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TargetVerdict {
    /// `spec` stands for the official SDK clients.
    #[cfg_attr(test, ts(type = "TargetName"))]
    pub target: &'static str,
    pub title: &'static str,
    /// False if the target refuses the whole list, or every request that carries it.
    pub loads: bool,
    /// The worst that happens to the list or to any tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub effect: Option<Effect>,
    /// Tools that are dropped, cannot be called, or keep the list from loading.
    pub rejected: u32,
    /// Other tools that reach the model changed.
    pub altered: u32,
}

pub fn matrix(targets: &[&'static Profile], list: &WorstEffects, tools: &[WorstEffects]) -> Vec<TargetVerdict> {
    let verdict = |(row, profile): (usize, &&'static Profile)| {
        let effects = || tools.iter().filter_map(|outcomes| outcomes[row]);
        let effect = effects().max().max(list[row]);
        let altered = effects().filter(|&effect| effect == Effect::Altered).count() as u32;
        TargetVerdict {
            target: profile.name,
            title: profile.title,
            loads: !effect.is_some_and(Effect::is_fatal),
            effect,
            rejected: effects().count() as u32 - altered,
            altered,
        }
    };
    targets.iter().enumerate().map(verdict).collect()
}
