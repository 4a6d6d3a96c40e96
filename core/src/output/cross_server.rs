//! The JSON of a finding across servers.

use serde::Serialize;

use crate::diagnostic::{Severity, Tools};
use crate::lang::Lang;
use crate::run::Diagnostic;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CrossFinding {
    pub pattern_id: &'static str,
    pub severity: Severity,
    /// Labels. The server that gives a directive comes first.
    pub servers: Vec<String>,
    pub tool_names: Vec<String>,
    pub message: String,
    /// Identifies the text behind the finding, for the settings to ignore it by.
    pub fingerprint: Option<String>,
}

impl CrossFinding {
    pub(crate) fn new(diagnostic: &Diagnostic, lang: Lang) -> Self {
        Self {
            pattern_id: diagnostic.rule.code,
            severity: diagnostic.severity,
            servers: diagnostic.servers.clone(),
            tool_names: match &diagnostic.details.tools {
                Some(Tools::Names(names)) => names.clone(),
                _ => Vec::new(),
            },
            message: diagnostic.full_message(lang),
            fingerprint: diagnostic.fingerprint.clone(),
        }
    }
}
