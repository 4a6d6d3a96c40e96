//! A bounded cache for work on a list's strings. Generated servers repeat most of theirs in every tool.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The cache is cleared when it is this full, so that memory does not grow with the list.
const MAX_ENTRIES: usize = 8192;

pub struct Memo<K, V>(FxHashMap<K, V>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        if self.0.len() == MAX_ENTRIES {
            self.0.clear();
        }
        self.0.entry(key).or_insert_with(compute)
    }
}
