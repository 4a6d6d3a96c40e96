//! Finds the equal strings in a list. All pairing and grouping goes through here, and so through one hash table's code.

use rustc_hash::{FxBuildHasher, FxHashMap};

/// So few are found sooner by looking at each.
const MAX_SEARCHED: usize = 16;

/// For each key, the index of the first that equals it.
pub fn firsts(keys: &[&str]) -> Vec<usize> {
    let indexed = keys.iter().copied().enumerate();
    if keys.len() <= MAX_SEARCHED {
        return indexed
            .map(|(index, key)| keys[..index].iter().position(|other| *other == key).unwrap_or(index))
            .collect();
    }
    let mut known = FxHashMap::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    indexed.map(|(index, key)| *known.entry(key).or_insert(index)).collect()
}

/// [`firsts`] for keys that have to be written first.
pub fn firsts_of(count: usize, write_key: &dyn Fn(usize, &mut String)) -> Vec<usize> {
    let (mut text, mut ends) = (String::new(), vec![0]);
    for index in 0..count {
        write_key(index, &mut text);
        ends.push(text.len());
    }
    firsts(&ends.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect::<Vec<_>>())
}

/// Pairs the keys before `split` with their equals after it, in order. For each key, the index of its partner.
pub fn partners(firsts: &[usize], split: usize) -> Vec<Option<usize>> {
    // The equals of each first key are chained from it.
    let mut next = vec![None; firsts.len()];
    for index in (split..firsts.len()).rev().filter(|&index| firsts[index] < split) {
        next[index] = next[firsts[index]].replace(index);
    }
    let mut partners = vec![None; firsts.len()];
    for (index, &first) in firsts[..split].iter().enumerate() {
        if let Some(partner) = next[first] {
            next[first] = next[partner];
            (partners[index], partners[partner]) = (Some(partner), Some(index));
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_equal_in_a_list_of_any_length() {
        for count in 0..3 * MAX_SEARCHED {
            let expected: Vec<_> = (0..count).map(|index| index % 7).collect();
            assert_eq!(firsts_of(count, &|index, key| key.push_str(&"x".repeat(index % 7))), expected);
        }
    }

    #[test]
    fn pairs_equals_in_order() {
        let firsts = firsts(&["a", "b", "a", "a", "c", "a", "a", "c"]);
        assert_eq!(partners(&firsts, 4), [Some(5), None, Some(6), None, None, Some(0), Some(2), None]);
    }
}
