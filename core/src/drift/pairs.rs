//! Decides which part of the old side goes with which part of the new.

use rustc_hash::FxHashMap;

use super::edit::{Edit, Slot, differ};
use super::reason::Reason;
use crate::json::{Member, Node};
use crate::order::Order;

/// The values of one key on both sides.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: &'a str,
    pub old: Slot<'a>,
    pub new: Slot<'a>,
    /// Whether the key comes again later in its object.
    pub is_shadowed: bool,
}

impl<'a> Pair<'a> {
    pub fn differs(&self) -> bool {
        differ(self.old, self.new)
    }

    pub fn edit(&self, reason: &'static Reason) -> Edit<'a> {
        Edit { old: self.old, new: self.new, reason }
    }

    /// Whether every side that is present passes `test`.
    pub fn all(&self, test: impl Fn(&'a Node<'a>) -> bool) -> bool {
        self.old.into_iter().chain(self.new).all(test)
    }

    /// Pairs the members of two objects, of which one may be absent.
    pub fn members(&self) -> Vec<Pair<'a>> {
        let members = |slot: Slot<'a>| slot.map_or(&[][..], Node::members).iter().collect::<Vec<_>>();
        by_key(&members(self.old), &members(self.new))
    }
}

/// Duplicates are paired from the last, which is the one that `JSON.parse` keeps.
pub fn by_key<'a>(old: &[&'a Member<'a>], new: &[&'a Member<'a>]) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut places = FxHashMap::default();
    for (members, is_new) in [(new, true), (old, false)] {
        let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
        for member in members.iter().rev() {
            let key = &*member.key;
            let later = repeats.entry(key).or_default();
            let place = *places.entry((key, *later)).or_insert(pairs.len());
            if place == pairs.len() {
                pairs.push(Pair { key, old: None, new: None, is_shadowed: *later > 0 });
            }
            *(if is_new { &mut pairs[place].new } else { &mut pairs[place].old }) = Some(&member.value);
            *later += 1;
        }
    }
    pairs.reverse();
    pairs
}

/// Pairs the items of two lists, by index, in rounds that each use a looser likeness than the last.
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

    /// Pairs the items whose keys are equal, in order.
    pub fn round(&mut self, old_key: &dyn Fn(usize) -> String, new_key: &dyn Fn(usize) -> String) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let mut waiting: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for &new in self.new.iter().rev() {
            waiting.entry(new_key(new)).or_default().push(new);
        }
        self.old.retain(|&old| {
            let partner = waiting.get_mut(&old_key(old)).and_then(Vec::pop);
            self.paired.extend(partner.map(|new| (old, new)));
            partner.is_none()
        });
        self.new = waiting.into_values().flatten().collect();
        self.new.order();
    }

    /// Pairs the items that are the same.
    pub fn of_equals(old: &[&Node], new: &[&Node]) -> Self {
        let mut matching = Self::new(old.len(), new.len());
        matching.round(&|index| super::canonical(old[index]), &|index| super::canonical(new[index]));
        matching
    }
}
