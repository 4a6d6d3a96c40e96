use serde::{Deserialize, Serialize};

/// The one scale, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

/// The scale as `lint` spells it: high is major; medium and low are minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LintSeverity {
    Critical,
    Major,
    Minor,
}

impl From<Severity> for LintSeverity {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Critical => Self::Critical,
            Severity::High => Self::Major,
            Severity::Medium | Severity::Low => Self::Minor,
        }
    }
}

/// The mildest severity that fails a gate, in either spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Threshold {
    Critical,
    High,
    Major,
    Medium,
    Low,
    Minor,
    Any,
    None,
}

impl Threshold {
    pub(crate) fn is_met_by(self, severity: Severity) -> bool {
        let mildest = match self {
            Self::Critical => Severity::Critical,
            Self::High | Self::Major => Severity::High,
            Self::Medium => Severity::Medium,
            Self::Low | Self::Minor | Self::Any => Severity::Low,
            Self::None => return false,
        };
        severity >= mildest
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::High => "high",
            Self::Major => "major",
            Self::Medium => "medium",
            Self::Low => "low",
            Self::Minor | Self::Any => "minor",
            Self::None => "none",
        }
    }
}

/// How many independent signs agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Low,
    Medium,
    High,
}
