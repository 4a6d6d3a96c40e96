//! The jobs that compare a list with its baseline: `check`, `baseline`, `approve` and the guard's.

use crate::baseline::{
    Coverage, GuardDecision, Observer, Outcome, Pending, PinOptions, ResourceDecision, Review, parse_stored,
};
use crate::catalog::{Catalog, Document, InputError, Limits};
use crate::lang::Lang;
use crate::output::Decision;

/// Compares `list` with the baseline, which it never replaces. Without one, it pins a list that is not flagged.
pub fn check(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    Review::run_on_text(list, Observer::Check, Coverage::ALL, options, |review| {
        Ok(Decision::new(review, Outcome::of_check(review)?))
    })
}

/// Pins `list` for its variant, whatever that pin was.
pub fn baseline(list: &str, options: &PinOptions) -> Result<Decision, InputError> {
    Review::run_on_text(list, Observer::Check, Coverage::ALL, options, |review| {
        Ok(Decision::new(review, Outcome::of_baseline(review)?))
    })
}

/// Pins a pending list, or some tools of it.
pub fn approve(pending: &str, options: &PinOptions) -> Result<Decision, InputError> {
    let lang = options.lang.unwrap_or_default();
    let document = parse_stored(pending, lang)?;
    let (Pending { origin, .. }, catalog) = Pending::read(&document, lang)?;
    Review::run(&catalog, origin, options, |review| Ok(Decision::new(review, Outcome::of_approve(review)?)))
}

/// Decides which tools, prompts and templates of whole lists, with all their pages, reach the client.
pub fn guard(list: &str, options: &PinOptions) -> Result<GuardDecision, InputError> {
    Review::run_on_text(list, Observer::Guard, Coverage::ALL, options, GuardDecision::on_list)
}

/// Decides whether the instructions of a dump that has no tools reach the client.
pub fn guard_instructions(dump: &str, options: &PinOptions) -> Result<GuardDecision, InputError> {
    Review::run_on_text(dump, Observer::Guard, Coverage::INSTRUCTIONS, options, GuardDecision::on_instructions)
}

/// Decides which `resources` of a dump reach the client. They are never pinned, so one page can be judged alone.
pub fn guard_resources(dump: &str) -> Result<ResourceDecision, InputError> {
    let (limits, lang) = (Limits::default(), Lang::default());
    let document = Document::parse(dump, limits, lang)?;
    Ok(ResourceDecision::of(&Catalog::read(&document, limits, lang)?))
}
