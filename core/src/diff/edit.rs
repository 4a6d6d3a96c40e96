//! A difference between two trees, before it is written out as a [`Change`](super::Change).

use super::reason::Reason;
use super::{ChangeKind, Impact, prose};
use crate::json::Node;

/// A value that may be absent.
pub type Slot<'a> = Option<&'a Node<'a>>;

#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub old: Slot<'a>,
    pub new: Slot<'a>,
    pub reason: Reason,
}

impl Edit<'_> {
    pub fn impact(&self) -> Impact {
        self.reason.impact()
    }

    pub fn is_cosmetic(&self) -> bool {
        let texts = self.old.and_then(Node::as_str).zip(self.new.and_then(Node::as_str));
        self.kind() == ChangeKind::Reordered
            || (self.reason == Reason::TextChanged && texts.is_some_and(|(old, new)| prose::has_same_lines(old, new)))
    }

    pub fn kind(&self) -> ChangeKind {
        match (self.old, self.new) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ if self.reason == Reason::Reordered => ChangeKind::Reordered,
            _ if self.reason == Reason::TextMoved || self.reason == Reason::OtherMoved => ChangeKind::Moved,
            _ => ChangeKind::Changed,
        }
    }
}

pub fn differ(old: Slot, new: Slot) -> bool {
    match (old, new) {
        (Some(old), Some(new)) => !crate::json::same(old, new),
        _ => old.is_some() || new.is_some(),
    }
}

/// The value's length in the source, in bytes.
pub fn size(slot: Slot) -> usize {
    slot.map_or(0, |node| (node.end - node.start) as usize)
}
