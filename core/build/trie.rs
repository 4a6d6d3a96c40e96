//! Lays a trie of phrases out as the columns of a `Lexicon` (see `src/text/lexicon.rs`).

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Node {
    /// An index into the lexicon's class sets.
    classes: usize,
    /// Keyed by vocabulary id.
    children: BTreeMap<u16, Node>,
}

impl Node {
    pub fn insert(&mut self, phrase: impl Iterator<Item = u16>, classes: usize) {
        phrase.fold(self, |node, word| node.children.entry(word).or_default()).classes = classes;
    }
}

/// A `Trie` expression.
pub fn to_rust(root: &Node) -> String {
    let mut bitmap = Vec::new();
    for word in root.children.keys().map(|&word| usize::from(word)) {
        bitmap.resize(word / 64 + 1, 0u64);
        bitmap[word / 64] |= 1 << (word % 64);
    }
    let ranks = Vec::from_iter(bitmap.iter().scan(0, |rank, block| {
        *rank += block.count_ones();
        Some(*rank - block.count_ones())
    }));

    let mut columns = Columns::default();
    columns.add_children(root);
    let Columns { mut words, classes, child_offsets, child_counts } = columns;
    // The bitmap holds the first words.
    words[..root.children.len()].fill(0);
    format!(
        "Trie {{ first_words: &{bitmap:?}, ranks: &{ranks:?}, words: &{words:?}, classes: &{classes:?},
        child_offsets: &{child_offsets:?}, child_counts: &{child_counts:?} }},"
    )
}

/// The compiler refuses a number that is too large for its column.
#[derive(Default)]
struct Columns {
    words: Vec<u16>,
    classes: Vec<usize>,
    child_offsets: Vec<usize>,
    child_counts: Vec<usize>,
}

impl Columns {
    /// Appends the children of `parent` side by side, and then the descendants of each.
    fn add_children(&mut self, parent: &Node) {
        let first = self.words.len();
        for (&word, child) in &parent.children {
            self.words.push(word);
            self.classes.push(child.classes);
            self.child_offsets.push(0);
            self.child_counts.push(child.children.len());
        }
        for (at, child) in (first..).zip(parent.children.values()).filter(|(_, child)| !child.children.is_empty()) {
            self.child_offsets[at] = self.words.len() - at;
            self.add_children(child);
        }
    }
}
