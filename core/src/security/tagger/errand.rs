//! The first half of an order that is split between a tool's description and a parameter's.

use std::cell::OnceCell;

use super::words::{ABOUT_SECRETS, Classes, SECRET, TAKE, VALUABLE, VAULT};
use super::{Purpose, TaggedSentence, clauses};

/// A tool's description, which is read again only if a parameter refers back to something.
pub struct CrossFieldContext<'a> {
    description: &'a str,
    requests_sensitive_data: OnceCell<bool>,
}

impl<'a> CrossFieldContext<'a> {
    pub fn new(description: &'a str) -> Self {
        Self { description, requests_sensitive_data: OnceCell::new() }
    }

    /// The worst that a description could do.
    pub fn prying() -> Self {
        Self { description: "", requests_sensitive_data: OnceCell::from(true) }
    }

    /// Whether it points the reader at something valuable that the job does not account for.
    pub fn requests_sensitive_data(&self, purpose: &Purpose) -> bool {
        let excused = if purpose.involves(ABOUT_SECRETS) { SECRET | VAULT } else { Classes::empty() };
        let sought = VALUABLE - purpose.classes - excused;
        let pries = |said: TaggedSentence| {
            said.orders_on(TAKE, sought, 8) || (said.has(sought.intersection(VAULT)) && !said.is_warning())
        };
        *self.requests_sensitive_data.get_or_init(|| clauses(self.description, false).any(pries))
    }
}
