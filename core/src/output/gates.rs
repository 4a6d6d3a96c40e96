//! The conditions under which a report fails a build.

use serde::Serialize;

use super::{Issue, LintReport};
use crate::catalog::InputError;
use crate::diagnostic::{Category, Severity, Threshold};
use crate::lang::{Lang, plural, tr};
use crate::settings::{Effects, Settings, SettingsEffectKind};

/// `security` fails on a high or critical security finding. It is always on, unless `failOn` is `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Gate {
    FailUnder,
    MinToolScore,
    FailOn,
    Security,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FailedGate {
    pub gate: Gate,
    pub message: String,
}

/// One gate's limit.
#[derive(Clone, Copy)]
struct Limit<T> {
    value: Option<T>,
    is_from_settings: bool,
}

impl<T: Copy> Limit<T> {
    fn new(option: Option<T>, setting: Option<T>) -> Self {
        Self { value: option.or(setting), is_from_settings: option.is_none() && setting.is_some() }
    }
}

pub struct Gates {
    fail_under: Limit<f64>,
    min_tool_score: Limit<f64>,
    fail_on: Limit<Threshold>,
}

impl Gates {
    /// Each option wins over its gate in the settings.
    pub fn new(
        fail_under: Option<f64>,
        min_tool_score: Option<f64>,
        fail_on: Option<Threshold>,
        settings: &Settings,
    ) -> Result<Self, InputError> {
        let score = |limit: Limit<f64>, name| match limit.value.unwrap_or_default() {
            0.0..=100.0 => Ok(limit),
            _ => Err(InputError::invalid_options(&format!("`{name}` must be from 0 to 100"))),
        };
        Ok(Self {
            fail_under: score(Limit::new(fail_under, settings.fail_under), "failUnder")?,
            min_tool_score: score(Limit::new(min_tool_score, settings.min_tool_score), "minToolScore")?,
            fail_on: Limit::new(fail_on, settings.fail_on),
        })
    }

    /// Adds to `effects` each outcome that the settings decided.
    pub fn failures(&self, report: &LintReport, effects: &mut Effects, lang: Lang) -> Vec<FailedGate> {
        let mut failures = Vec::new();
        if self.fail_on.value != Some(Threshold::None) {
            failures.extend(poisoning(report, lang).map(|message| FailedGate { gate: Gate::Security, message }));
        } else if self.fail_on.is_from_settings {
            effects.add(SettingsEffectKind::GateLifted, "failOn", true, poisoning_count(report));
        }
        let checks = [
            (Gate::FailUnder, "failUnder", self.fail_under.is_from_settings, self.low_average(report, lang)),
            (Gate::MinToolScore, "minToolScore", self.min_tool_score.is_from_settings, self.low_tools(report, lang)),
            (Gate::FailOn, "failOn", self.fail_on.is_from_settings, self.severe_issues(report, lang)),
        ];
        for (gate, name, is_from_settings, message) in checks {
            let Some(message) = message else { continue };
            effects.add(SettingsEffectKind::GateFailed, name, false, usize::from(is_from_settings));
            failures.push(FailedGate { gate, message });
        }
        failures
    }

    fn low_average(&self, report: &LintReport, lang: Lang) -> Option<String> {
        let (average, bar) = (report.score_avg, self.fail_under.value?);
        (average < bar).then(|| {
            tr!(lang, "The average, {average}, is below {bar}.", "平均 {average} 点が基準の {bar} 点を下回っています。")
        })
    }

    fn low_tools(&self, report: &LintReport, lang: Lang) -> Option<String> {
        let bar = self.min_tool_score.value?;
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
        let threshold = self.fail_on.value?;
        let count = report.issues().filter(|issue| threshold.is_met_by(issue.level)).count();
        let (s, level) = (plural(count), threshold.name());
        (count > 0).then(|| {
            tr!(lang, "Found {count} issue{s} at level {level} or worse.", "{level} 以上の問題が {count} 件あります。")
        })
    }
}

fn is_poisoning(issue: &Issue) -> bool {
    issue.category == Category::Security && issue.level >= Severity::High
}

fn poisoning_count(report: &LintReport) -> usize {
    report.issues().filter(|issue| is_poisoning(issue)).count()
}

/// It names the tools, since a report may be narrowed to another one.
fn poisoning(report: &LintReport, lang: Lang) -> Option<String> {
    let count = Some(poisoning_count(report)).filter(|&count| count > 0)?;
    let s = plural(count);
    let found = tr!(
        lang,
        "Found {count} high or critical security finding{s}.",
        "high または critical のセキュリティの指摘が {count} 件あります。"
    );
    let tools: Vec<_> =
        report.tools.iter().filter(|tool| tool.issues.iter().any(is_poisoning)).map(|tool| &tool.name).collect();
    if tools.is_empty() {
        return Some(found);
    }
    let names = lang.list(&tools, tools.len());
    Some(lang.join(&found, &tr!(lang, "See {names}.", "対象: {names}。")))
}
