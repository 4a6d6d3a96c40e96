//! Stable sorts that share one copy of the standard library's.
//!
//! `slice::sort` and its kin add about 5 kB to the WebAssembly module for each type and closure that they are given.

use std::cmp::Ordering;

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let sources = sorted_indices(items.len(), &|one, other| compare(&items[one], &items[other]));
        permute(sources, &mut |one, other| items.swap(one, other));
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&one, &other| compare(one, other));
    indices
}

/// Moves the item at `sources[index]` to `index`, for each index, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut index = start;
        loop {
            let source = std::mem::replace(&mut sources[index], index);
            if source == start {
                break;
            }
            swap(index, source);
            index = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for (count, keys) in (0..70_usize).flat_map(|count| [1, 2, 7, 101].map(|keys| (count, keys))) {
            let mut items = Vec::from_iter((0..count).map(|index| ((index * 37 + count) % keys, index)));
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            super::by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
