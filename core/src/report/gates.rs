//! The conditions under which a report fails a build.

use serde::Serialize;

use super::LintReport;
use crate::catalog::InputError;
use crate::lang::{Lang, plural, tr};
use crate::rules::Threshold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Gate {
    FailUnder,
    MinToolScore,
    FailOn,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FailedGate {
    pub gate: Gate,
    pub message: String,
}

pub struct Gates {
    fail_under: f64,
    min_tool_score: f64,
    fail_on: Threshold,
}

impl Gates {
    pub fn new(
        fail_under: Option<f64>,
        min_tool_score: Option<f64>,
        fail_on: Option<Threshold>,
    ) -> Result<Self, InputError> {
        let score = |value: Option<f64>, name| match value.unwrap_or_default() {
            score @ 0.0..=100.0 => Ok(score),
            _ => Err(InputError::invalid_options(&format!("`{name}` must be from 0 to 100"))),
        };
        Ok(Self {
            fail_under: score(fail_under, "failUnder")?,
            min_tool_score: score(min_tool_score, "minToolScore")?,
            fail_on: fail_on.unwrap_or(Threshold::None),
        })
    }

    pub fn failures(&self, report: &LintReport, lang: Lang) -> Vec<FailedGate> {
        let checks = [
            (Gate::FailUnder, self.low_average(report, lang)),
            (Gate::MinToolScore, self.low_tools(report, lang)),
            (Gate::FailOn, self.severe_issues(report, lang)),
        ];
        checks.into_iter().filter_map(|(gate, message)| Some(FailedGate { gate, message: message? })).collect()
    }

    fn low_average(&self, report: &LintReport, lang: Lang) -> Option<String> {
        let (average, bar) = (report.score_avg, self.fail_under);
        (average < bar).then(|| {
            tr!(lang, "The average, {average}, is below {bar}.", "平均 {average} 点が基準の {bar} 点を下回っています。")
        })
    }

    fn low_tools(&self, report: &LintReport, lang: Lang) -> Option<String> {
        let bar = self.min_tool_score;
        let low: Vec<_> =
            report.tools.iter().filter(|tool| f64::from(tool.score) < bar).map(|tool| &tool.name).collect();
        let (count, s, names) = (low.len(), plural(low.len()), lang.list(&low, low.len()));
        (count > 0).then(|| {
            tr!(
                lang,
                "{count} tool{s} scored below {bar}: {names}.",
                "{bar} 点未満のツールが {count} 個あります: {names}。"
            )
        })
    }

    fn severe_issues(&self, report: &LintReport, lang: Lang) -> Option<String> {
        let count = report.issues().filter(|issue| self.fail_on.is_met_by(issue.level)).count();
        let (s, level) = (plural(count), self.fail_on.name());
        (count > 0).then(|| {
            tr!(lang, "Found {count} issue{s} at level {level} or worse.", "{level} 以上の問題が {count} 件あります。")
        })
    }
}
