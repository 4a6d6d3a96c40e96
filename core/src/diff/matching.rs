//! Decides which part of the old side goes with which part of the new.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::edit::{Edit, Slot, differ};
use super::reason::Reason;
use crate::json::{Member, Node, canonical};
use crate::sort;

/// The values of one key on both sides.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: &'a str,
    pub old: Slot<'a>,
    pub new: Slot<'a>,
    /// Whether a later duplicate of the key overrides this one.
    pub is_shadowed: bool,
}

impl<'a> Pair<'a> {
    pub fn differs(&self) -> bool {
        differ(self.old, self.new)
    }

    pub fn edit(&self, reason: Reason) -> Edit<'a> {
        Edit { old: self.old, new: self.new, reason }
    }

    /// Whether every side that is present passes `test`.
    pub fn all(&self, test: impl Fn(&'a Node<'a>) -> bool) -> bool {
        self.old.into_iter().chain(self.new).all(test)
    }

    /// Pairs the members of two objects, of which one may be absent.
    pub fn members(&self) -> Vec<Pair<'a>> {
        let members = |slot: Slot<'a>| slot.map_or(&[][..], Node::members).iter().collect::<Vec<_>>();
        pair_members(&members(self.old), &members(self.new))
    }
}

/// The removed members, then those of `new`. Duplicate keys are paired from the last, which `JSON.parse` keeps.
pub fn pair_members<'a>(old: &[&'a Member<'a>], new: &[&'a Member<'a>]) -> Vec<Pair<'a>> {
    let old = number_duplicates(old);
    let mut unpaired: FxHashMap<_, _> = old.iter().copied().collect();
    let pair = |(key, later): MemberId<'a>, old, new| Pair { key, old, new, is_shadowed: later > 0 };
    let current: Vec<_> =
        number_duplicates(new).into_iter().map(|(id, value)| pair(id, unpaired.remove(&id), Some(value))).collect();
    let removed =
        old.iter().filter(|(id, _)| unpaired.contains_key(id)).map(|&(id, value)| pair(id, Some(value), None));
    removed.chain(current).collect()
}

/// A key, and how many times it occurs later in the same object.
type MemberId<'a> = (&'a str, usize);

fn number_duplicates<'a>(members: &[&'a Member<'a>]) -> Vec<(MemberId<'a>, &'a Node<'a>)> {
    let mut counts = FxHashMap::with_capacity_and_hasher(members.len(), FxBuildHasher);
    let mut numbered: Vec<_> = members.iter().map(|member| ((&*member.key, 0), &member.value)).collect();
    for ((key, later), _) in numbered.iter_mut().rev() {
        *later = *counts.entry(*key).and_modify(|count| *count += 1).or_insert(0);
    }
    numbered
}

/// Pairs the items of two lists, by index. Each call of [`Self::pair_by`] works on what the earlier ones left unpaired.
pub struct Matching {
    pub paired: Vec<(usize, usize)>,
    /// The items that have no partner yet.
    pub old: Vec<usize>,
    pub new: Vec<usize>,
}

impl Matching {
    pub fn new(old: usize, new: usize) -> Self {
        Self { paired: Vec::new(), old: (0..old).collect(), new: (0..new).collect() }
    }

    /// Pairs the items that are equal as JSON.
    pub fn by_value(old: &[&Node], new: &[&Node]) -> Self {
        let mut matching = Self::new(old.len(), new.len());
        matching.pair_by(|index| canonical(old[index]), |index| canonical(new[index]));
        matching
    }

    /// Pairs the items whose keys are equal, in order.
    pub fn pair_by<K: Hash + Eq>(&mut self, old_key: impl Fn(usize) -> K, new_key: impl Fn(usize) -> K) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let mut candidates: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        for &to in &self.new {
            candidates.entry(new_key(to)).or_default().push_back(to);
        }
        self.old.retain(|&from| {
            let partner = candidates.get_mut(&old_key(from)).and_then(VecDeque::pop_front);
            self.paired.extend(partner.map(|to| (from, to)));
            partner.is_none()
        });
        self.new = candidates.into_values().flatten().collect();
        sort::ascending(&mut self.new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_equal_keys_in_order() {
        let (old, new) = (["a", "b", "a", "a"], ["c", "a", "a", "d", "c"]);
        let mut matching = Matching::new(old.len(), new.len());
        matching.pair_by(|index| old[index], |index| new[index]);
        assert_eq!((matching.paired, matching.old, matching.new), (vec![(0, 1), (2, 2)], vec![1, 3], vec![0, 3, 4]));
    }
}
