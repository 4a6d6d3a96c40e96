//! Keeps a report small, whatever was compared. Verdicts are made before anything is cut.

use std::cell::Cell;

use super::{Change, Impact, Span};
use crate::json::Node;

/// For one value as it is printed, and for one span. The largest real definition takes half of it.
const MAX_VALUE_BYTES: usize = 1 << 20;
/// For all changes as they are printed. The largest real list, with every description changed, takes about half.
const MAX_REPORT_BYTES: usize = 24 << 20;
/// Hostile changes have a separate budget, so that many other changes cannot push them out.
const MAX_HOSTILE_BYTES: usize = 8 << 20;
/// Estimates of the bytes that JSON keys and indentation add.
const CHANGE_OVERHEAD: usize = 250;
const SPAN_OVERHEAD: usize = 80;
const VALUE_INDENT: usize = 10;

/// The bytes that a report may still take.
pub struct OutputBudget {
    hostile: Cell<usize>,
    others: Cell<usize>,
}

impl Default for OutputBudget {
    fn default() -> Self {
        Self { hostile: Cell::new(MAX_HOSTILE_BYTES), others: Cell::new(MAX_REPORT_BYTES) }
    }
}

impl OutputBudget {
    pub fn has_room_for(&self, impact: Impact) -> bool {
        self.remaining(impact).get() > 0
    }

    /// `values` is the printed size of `before` and `after`.
    pub fn spend(&self, change: &Change, values: usize) {
        let words: usize = change.words.iter().map(|span| SPAN_OVERHEAD + span.text.len()).sum();
        let place = change.tool.as_ref().map_or(0, String::len) + change.pointer.len();
        // A reason in parts is printed twice.
        let parts = change.reason_parts.iter().flatten().count();
        let reason = change.reason.as_str().len() * if parts > 0 { 2 } else { 1 } + parts * SPAN_OVERHEAD;
        let remaining = self.remaining(change.impact);
        remaining.set(remaining.get().saturating_sub(CHANGE_OVERHEAD + place + reason + values + words));
    }

    fn remaining(&self, impact: Impact) -> &Cell<usize> {
        if impact == Impact::Hostile { &self.hostile } else { &self.others }
    }
}

/// About how much the value takes as indented JSON, which deep nesting can multiply a hundredfold. `None` if too much.
pub fn printed_size(node: &Node) -> Option<usize> {
    fn measure(node: &Node, indent: usize) -> Option<usize> {
        let mut size = indent;
        if node.items().is_empty() && node.members().is_empty() {
            size += node.as_str().map_or((node.end - node.start) as usize, str::len);
        }
        let members = node.members().iter().map(|member| (member.key.len(), &member.value));
        for (key, child) in members.chain(node.items().iter().map(|item| (0, item))) {
            size = Some(size + key + measure(child, indent + 2)?).filter(|size| *size <= MAX_VALUE_BYTES)?;
        }
        (size <= MAX_VALUE_BYTES).then_some(size)
    }
    measure(node, VALUE_INDENT)
}

/// Takes the middle out of each span that is too long, and says whether there was one.
pub fn cut_spans(spans: &mut [Span]) -> bool {
    let mut is_cut = false;
    for Span { text, .. } in spans.iter_mut().filter(|span| span.text.len() > MAX_VALUE_BYTES) {
        // The two ends are enough to tell what the text is.
        let (head, tail) = (
            text.floor_char_boundary(MAX_VALUE_BYTES / 64),
            text.ceil_char_boundary(text.len() - MAX_VALUE_BYTES / 64),
        );
        *text = [&text[..head], " … ", &text[tail..]].concat();
        is_cut = true;
    }
    is_cut
}
