//! Pinning: the baseline format, and every verdict of `baseline`, `check` and `approve`.
//!
//! Text comes in, and plain data goes out with the text to store. Where and whether it is stored is the caller's job.

mod baseline;
mod guardbee;
mod list;
mod write;

use baseline::{Baseline, parse_stored};
use list::List;

use crate::catalog::{Catalog, InputError};
use crate::lang::Lang;

/// If `text` is a baseline, ours or GuardBee's, the tool list that `other` would be checked against.
/// Without `other`, it is the first pin as it stands.
pub fn pinned_list(text: &str, other: Option<&Catalog>, lang: Lang) -> Result<Option<String>, InputError> {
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
