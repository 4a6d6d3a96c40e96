//! Verifies and summarises a single stored file.

use serde::Serialize;

use super::format::{Baseline, misplaced, parse_stored, server_id};
use super::guardbee;
use super::list::{ServerInfo, text_at};
use super::pending::Pending;
use super::variant::Era;
use crate::catalog::InputError;
use crate::lang::Lang;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BaselineSummary {
    pub server_id: String,
    /// The label. GuardBee's may hold a secret.
    pub target: String,
    #[cfg_attr(test, ts(type = "'forecall' | 'guardbee'"))]
    pub format: &'static str,
    /// Of the first pin, as are the next two.
    pub tool_count: u32,
    pub captured_at: String,
    pub server_info: ServerInfo,
    /// Each era that has a pin, in the order in which they were first pinned.
    pub eras: Vec<Era>,
}

/// Verifies a baseline, and with `label` that it is that label's.
pub fn read_baseline(text: &str, label: Option<&str>, lang: Lang) -> Result<BaselineSummary, InputError> {
    let document = parse_stored(text, lang)?;
    let baseline = Baseline::read(&document, lang)?;
    if label.is_some_and(|label| label != baseline.label) {
        return Err(misplaced(lang));
    }
    let first = &baseline.pins[0];
    let mut eras = Vec::new();
    for era in baseline.pins.iter().filter_map(|pin| pin.variant.era) {
        if !eras.contains(&era) {
            eras.push(era);
        }
    }
    Ok(BaselineSummary {
        server_id: server_id(baseline.label),
        target: baseline.label.to_owned(),
        format: if guardbee::wrote(&document.root) { "guardbee" } else { "forecall" },
        tool_count: first.tools().len() as u32,
        captured_at: first.captured_at.to_owned(),
        server_info: first.server.clone(),
        eras,
    })
}

/// Whose list is pending.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct PendingSummary {
    pub label: String,
    pub digest: String,
    /// The id of the GuardBee baseline that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guardbee_id: Option<String>,
}

/// Verifies a pending list, and that it is the one for the baseline `id`.
pub fn read_pending(text: &str, id: &str, lang: Lang) -> Result<PendingSummary, InputError> {
    let document = parse_stored(text, lang)?;
    let (Pending { label, digest, .. }, _) = Pending::read(&document, lang)?;
    if server_id(&label) != id {
        return Err(misplaced(lang));
    }
    // It becomes part of a path.
    let guardbee_id =
        text_at(&document.root, "guardbeeId").filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Ok(PendingSummary { label, digest, guardbee_id: guardbee_id.map(str::to_owned) })
}
