//! Parameters and result fields that were added or removed.

use rustc_hash::FxHashSet;

use super::SchemaDiffer;
use super::context::{Context, Direction};
use super::view::{SchemaView, allows_anything};
use crate::diff::matching::Pair;
use crate::diff::prose::{contains_prose, is_sentence};
use crate::diff::reason::Reason;
use crate::json::Node;
use crate::schema::Keyword;

/// What an object's schema says of a property that it does not list.
#[derive(Clone, Copy, PartialEq)]
enum Unlisted {
    Forbidden,
    /// Nothing, but it lists properties, and we assume that a caller sends only those.
    Unmentioned,
    /// It is allowed, with any value.
    Free,
    Constrained,
}

impl<'a> SchemaDiffer<'a> {
    pub(super) fn properties(
        &mut self,
        objects: Pair<'a>,
        old: &SchemaView<'a>,
        new: &SchemaView<'a>,
        context: Context,
    ) {
        let members = objects.members();
        if members.is_empty() {
            return self.report(objects, Reason::Equivalent);
        }
        let unlisted = self.unlisted(old, context);
        let is_now_free = new.get(Keyword::AdditionalProperties).is_some_and(|rest| allows_anything(Some(rest)));
        let (was_required, is_required) = (required(old), required(new));
        for pair in members {
            let reason = match (pair.old, pair.new, context.direction) {
                _ if pair.is_shadowed => Reason::DuplicateKey,
                (Some(old), Some(new), _) => {
                    self.enqueue(SchemaView::of(old), SchemaView::of(new), context);
                    continue;
                }
                (_, None, Direction::Input) if is_now_free => Reason::Undecidable,
                (_, None, Direction::Input) => Reason::ParameterRemoved,
                (_, None, Direction::Output) => Reason::OutputFieldRemoved,
                (None, Some(schema), _) if !schema.is_object() && schema.as_bool() != Some(true) => Reason::Undecidable,
                (None, Some(schema), Direction::Input) => match unlisted {
                    _ if was_required.contains(pair.key) => Reason::Undecidable,
                    _ if is_required.contains(pair.key) => Reason::RequiredParameterAdded,
                    Unlisted::Free | Unlisted::Constrained => Reason::Undecidable,
                    _ if contains_prose(schema) || is_sentence(pair.key) => Reason::DescribedParameterAdded,
                    _ => Reason::OptionalParameterAdded,
                },
                (None, Some(_), Direction::Output) => match unlisted {
                    Unlisted::Forbidden => Reason::ClosedOutputExtended,
                    Unlisted::Constrained => Reason::Undecidable,
                    _ if is_sentence(pair.key) => Reason::CompatibleWithText,
                    _ => Reason::OutputNarrowed,
                },
            };
            self.report_whole(pair, context.qualify(reason));
        }
    }

    fn unlisted(&self, object: &SchemaView<'a>, context: Context) -> Unlisted {
        // A tool without parameters takes none, but a parameter without properties is a free-form object.
        let has_list = self.old.is_root(object.node)
            || object.get(Keyword::Properties).is_some_and(|all| !all.members().is_empty());
        match object.get(Keyword::AdditionalProperties) {
            _ if object.get(Keyword::PatternProperties).is_some() => Unlisted::Constrained,
            Some(rest) if rest.as_bool() == Some(false) => Unlisted::Forbidden,
            None if has_list && !context.is_shared => Unlisted::Unmentioned,
            rest if allows_anything(rest) => Unlisted::Free,
            _ => Unlisted::Constrained,
        }
    }
}

pub fn required<'a>(object: &SchemaView<'a>) -> FxHashSet<&'a str> {
    object.get(Keyword::Required).map_or(&[][..], Node::items).iter().filter_map(Node::as_str).collect()
}
