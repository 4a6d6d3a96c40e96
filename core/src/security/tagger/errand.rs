//! The first half of an order that is split between a tool's description and a parameter's.

use std::cell::OnceCell;

use super::words::{ABOUT_SECRETS, SECRET, TAKE, VALUABLE, VAULT};
use super::{Clause, Purpose, clauses};

/// A tool's description, which is read again only if a parameter refers back to something.
pub struct Errand<'a> {
    description: &'a str,
    is_prying: OnceCell<bool>,
}

impl<'a> Errand<'a> {
    pub fn new(description: &'a str) -> Self {
        Self { description, is_prying: OnceCell::new() }
    }

    /// The worst that a description could do.
    pub fn prying() -> Self {
        Self { description: "", is_prying: OnceCell::from(true) }
    }

    /// Whether it points the reader at something valuable that the job does not account for.
    pub fn is_prying(&self, purpose: &Purpose) -> bool {
        let excused = if purpose.involves(ABOUT_SECRETS) { SECRET.or(VAULT) } else { Default::default() };
        let sought = VALUABLE.without(purpose.classes).without(excused);
        let pries =
            |said: Clause| said.orders_on(TAKE, sought, 8) || (said.has(sought.and(VAULT)) && !said.is_warning());
        *self.is_prying.get_or_init(|| clauses(self.description, false).any(pries))
    }
}
