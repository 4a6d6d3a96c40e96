//! The lists that await approval. A server has at most one for each observer and variant, so that neither `check`
//! nor a guard replaces a list that only the other can see.

use super::coverage::Coverage;
use super::format::{BaselineError, parse_stored, read_coverage, read_format, read_variant, text};
use super::list::{List, text_at};
use super::variant::Variant;
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::json::Node;
use crate::lang::Lang;

/// The guard sees what a real client is shown, which `check` may never see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Observer {
    Check,
    Guard,
}

impl Observer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::Guard => "guard",
        }
    }
}

/// How a list was obtained. This is never read from a server's text, or a server could choose its own pin.
#[derive(Clone)]
pub struct Origin {
    pub observer: Observer,
    pub variant: Variant,
    pub coverage: Coverage,
}

/// What a pending file says about its list.
pub struct Pending {
    pub label: String,
    pub digest: String,
    pub had_baseline: bool,
    pub origin: Origin,
}

impl Pending {
    /// Reads the file without verifying its list.
    pub fn peek(text: &str) -> Option<Self> {
        let document = parse_stored(text, Lang::default()).ok()?;
        Self::read_header(&document.root).ok()
    }

    pub fn read<'a>(document: &'a Document<'a>, lang: Lang) -> Result<(Self, Catalog<'a>), InputError> {
        let explain = |error: BaselineError| error.into_input_error(document.text, lang);
        let pending = Self::read_header(&document.root).map_err(explain)?;
        let catalog = Catalog::read(document, Limits::default(), lang)?;
        if List::of(&catalog, "").digest() != pending.digest {
            return Err(explain(BaselineError::Hash(&document.root)));
        }
        Ok((pending, catalog))
    }

    fn read_header<'a>(root: &'a Node<'a>) -> Result<Self, BaselineError<'a>> {
        let (format, variant) = (read_format(root)?, read_variant(root)?);
        // Format 1 does not say who saw the list, but the guard always knows the era.
        let is_from_check = text_at(root, "seenBy") == Some(Observer::Check.name()) || variant.era.is_none();
        let observer = if is_from_check { Observer::Check } else { Observer::Guard };
        Ok(Self {
            label: text(root, "target")?.to_owned(),
            digest: text(root, "digest")?.to_owned(),
            had_baseline: root.get("hasBaseline").and_then(Node::as_bool) == Some(true),
            origin: Origin { observer, variant, coverage: read_coverage(root, format)? },
        })
    }

    /// Whether `seen` came from the same observer and variant as this list.
    pub fn has_same_source(&self, seen: &List, observer: Observer) -> bool {
        self.origin.observer == observer && self.origin.variant.matches(&seen.variant)
    }

    /// Whether `seen` is this very list, or the next that `check` saw of the same variant.
    pub fn is_superseded_by(&self, seen: &List, observer: Observer) -> bool {
        let is_rechecked = observer == Observer::Check && self.has_same_source(seen, observer);
        is_rechecked || (self.origin.variant.matches(&seen.variant) && self.digest == seen.digest())
    }
}
