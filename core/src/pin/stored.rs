//! What can be asked of one stored file by itself.

use serde::Serialize;

use super::baseline::{Baseline, Damage, misplaced, parse_stored, require_known_format, server_id, text};
use super::list::{Era, List, ServerInfo, text_at};
use super::{guardbee, write};
use crate::catalog::{Catalog, Document, InputError, Limits};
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
    /// The first is the one to ask the server in.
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
    Ok(BaselineSummary {
        server_id: server_id(baseline.label),
        target: baseline.label.to_owned(),
        format: if baseline.is_guardbee { "guardbee" } else { "forecall" },
        tool_count: first.tools().len() as u32,
        captured_at: first.captured_at.to_owned(),
        server_info: first.server.clone(),
        eras: baseline.pins.iter().filter_map(|pin| pin.era).collect(),
    })
}

/// Whose list is pending.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct PendingSummary {
    pub label: String,
    /// The id of the GuardBee baseline that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guardbee_id: Option<String>,
}

/// Verifies a pending list, and that it is the one for the baseline `id`.
pub fn read_pending(text: &str, id: &str, lang: Lang) -> Result<PendingSummary, InputError> {
    let document = parse_stored(text, lang)?;
    let (label, _) = pending_catalog(&document, lang)?;
    if server_id(label) != id {
        return Err(misplaced(lang));
    }
    // It becomes part of a path.
    let guardbee_id =
        text_at(&document.root, "guardbeeId").filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Ok(PendingSummary { label: label.to_owned(), guardbee_id: guardbee_id.map(str::to_owned) })
}

pub fn pending_catalog<'a>(document: &'a Document<'a>, lang: Lang) -> Result<(&'a str, Catalog<'a>), InputError> {
    let root = &document.root;
    let explain = |damage: Damage| damage.explain(document.text, lang);
    require_known_format(root).map_err(explain)?;
    let catalog = Catalog::read(document, Limits::default(), lang)?;
    if List::of(&catalog, "").digest() != text(root, "digest").map_err(explain)? {
        return Err(explain(Damage::Hash(root)));
    }
    Ok((text(root, "target").map_err(explain)?, catalog))
}

/// If `text` is a baseline, ours or GuardBee's, the tool list that `other` would be checked against.
/// Without `other`, it is the first pin as it stands.
pub fn pinned_list(text: &str, other: Option<&Catalog>, lang: Lang) -> Result<Option<String>, InputError> {
    // A list is not parsed only to learn that it is no baseline.
    if !(text.contains(r#""pins""#) || text.contains(r#""serverId""#)) {
        return Ok(None);
    }
    let Ok(document) = parse_stored(text, lang) else { return Ok(None) };
    if document.root.get("pins").is_none() && !guardbee::wrote(&document.root) {
        return Ok(None);
    }
    let baseline = Baseline::read(&document, lang)?;
    let seen = other.map(|catalog| List::of(catalog, ""));
    let pin = baseline.pin_for(seen.as_ref().and_then(|seen| seen.era));
    Ok(Some(match seen {
        Some(seen) if baseline.is_guardbee => guardbee::complete(pin, &seen),
        _ => write::dump(baseline.label, pin),
    }))
}
