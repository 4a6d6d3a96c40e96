//! Parameters and result fields that came or went.

use rustc_hash::FxHashSet;

use super::Walk;
use super::context::{Context, Direction};
use super::view::{View, allows_anything};
use crate::diff::pairs::Pair;
use crate::diff::prose::{holds_prose, is_sentence};
use crate::diff::reason;
use crate::json::Node;

/// What an object's schema says of a property that it does not list.
#[derive(Clone, Copy, PartialEq)]
enum Unlisted {
    Forbidden,
    /// Nothing, beside a list of properties that a caller is taken to keep to.
    Unmentioned,
    /// It is welcome, with any value.
    Free,
    Constrained,
}

impl<'a> Walk<'a> {
    pub(super) fn properties(&mut self, objects: Pair<'a>, old: &View<'a>, new: &View<'a>, context: Context) {
        let members = objects.members();
        if members.is_empty() {
            return self.report(objects, &reason::EQUIVALENT);
        }
        let unlisted = self.unlisted(old, context);
        let is_now_free = new.get("additionalProperties").is_some_and(|rest| allows_anything(Some(rest)));
        let (was_required, is_required) = (required(old), required(new));
        for pair in members {
            let reason = match (pair.old, pair.new, context.direction) {
                _ if pair.is_shadowed => &reason::DUPLICATE_KEY,
                (Some(old), Some(new), _) => {
                    self.enqueue(View::of(old), View::of(new), context);
                    continue;
                }
                (_, None, Direction::Input) if is_now_free => &reason::UNSETTLED,
                (_, None, Direction::Input) => &reason::PARAMETER_REMOVED,
                (_, None, Direction::Output) => &reason::FIELD_REMOVED,
                (None, Some(schema), _) if !schema.is_object() && schema.as_bool() != Some(true) => &reason::UNSETTLED,
                (None, Some(schema), Direction::Input) => match unlisted {
                    _ if was_required.contains(pair.key) => &reason::UNSETTLED,
                    _ if is_required.contains(pair.key) => &reason::REQUIRED_PARAMETER,
                    Unlisted::Free | Unlisted::Constrained => &reason::UNSETTLED,
                    _ if holds_prose(schema) || is_sentence(pair.key) => &reason::DESCRIBED_PARAMETER,
                    _ => &reason::OPTIONAL_PARAMETER,
                },
                (None, Some(_), Direction::Output) => match unlisted {
                    Unlisted::Forbidden => &reason::FIELD_FORBIDDEN,
                    Unlisted::Constrained => &reason::UNSETTLED,
                    _ if is_sentence(pair.key) => &reason::HARMLESS_BUT_PROSE,
                    _ => &reason::OUTPUT_NARROWER,
                },
            };
            self.report_whole(pair, context.qualify(reason));
        }
    }

    fn unlisted(&self, object: &View<'a>, context: Context) -> Unlisted {
        // A tool without parameters takes none, but a parameter without properties is a free-form object.
        let has_list =
            self.old.is_root(object.node) || object.get("properties").is_some_and(|all| !all.members().is_empty());
        match object.get("additionalProperties") {
            _ if object.get("patternProperties").is_some() => Unlisted::Constrained,
            Some(rest) if rest.as_bool() == Some(false) => Unlisted::Forbidden,
            None if has_list && !context.is_shared => Unlisted::Unmentioned,
            rest if allows_anything(rest) => Unlisted::Free,
            _ => Unlisted::Constrained,
        }
    }
}

pub fn required<'a>(object: &View<'a>) -> FxHashSet<&'a str> {
    object.get("required").map_or(&[][..], Node::items).iter().filter_map(Node::as_str).collect()
}
