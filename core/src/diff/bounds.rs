//! Keeps a report small, whatever was compared. Verdicts are made before anything is cut.

use std::cell::Cell;

use super::{Change, Impact, Span};
use crate::json::Node;

/// For one value as it is printed, and for one span. The largest real definition takes half of it.
const LONGEST: usize = 1 << 20;
/// For all changes as they are printed. The largest real list, with every description changed, takes about half.
const ROOM: usize = 24 << 20;
/// Hostile changes have their own, so that no flood of others pushes them out.
const HOSTILE_ROOM: usize = 8 << 20;
/// What keys and indentation add.
const CHANGE_OVERHEAD: usize = 250;
const SPAN_OVERHEAD: usize = 80;
const VALUE_INDENT: usize = 10;

/// What is left of a report's size.
pub struct OutputBudget([Cell<usize>; 2]);

impl Default for OutputBudget {
    fn default() -> Self {
        Self([ROOM, HOSTILE_ROOM].map(Cell::new))
    }
}

impl OutputBudget {
    pub fn is_left_for(&self, impact: Impact) -> bool {
        self.of(impact).get() > 0
    }

    /// `values` is the printed size of `before` and `after`.
    pub fn spend(&self, change: &Change, values: usize) {
        let words: usize = change.words.iter().map(|span| SPAN_OVERHEAD + span.text.len()).sum();
        let place = change.tool.as_ref().map_or(0, String::len) + change.pointer.len();
        let room = self.of(change.impact);
        room.set(room.get().saturating_sub(CHANGE_OVERHEAD + place + change.reason.len() + values + words));
    }

    fn of(&self, impact: Impact) -> &Cell<usize> {
        &self.0[usize::from(impact == Impact::Hostile)]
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
            size = Some(size + key + measure(child, indent + 2)?).filter(|size| *size <= LONGEST)?;
        }
        (size <= LONGEST).then_some(size)
    }
    measure(node, VALUE_INDENT)
}

/// Takes the middle out of each span that is too long, and says whether there was one.
pub fn cut_spans(spans: &mut [Span]) -> bool {
    let mut is_cut = false;
    for Span { text, .. } in spans.iter_mut().filter(|span| span.text.len() > LONGEST) {
        // Nobody reads on for a megabyte, and the ends show what it is.
        let (head, tail) = (text.floor_char_boundary(LONGEST / 64), text.ceil_char_boundary(text.len() - LONGEST / 64));
        *text = [&text[..head], " … ", &text[tail..]].concat();
        is_cut = true;
    }
    is_cut
}
