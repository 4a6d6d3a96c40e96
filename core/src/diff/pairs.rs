//! Decides which part of the old side goes with which part of the new.

use super::edit::{Edit, Slot, differ};
use super::equals::{firsts, firsts_of, partners};
use super::reason::Reason;
use crate::json::{Member, Node, write_canonical};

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
    let members: Vec<_> = old.iter().chain(new).rev().copied().collect();
    let firsts = firsts(&members.iter().map(|member| &*member.key).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for (index, partner) in partners(&firsts, new.len()).into_iter().enumerate().rev() {
        let Member { key, value, .. } = members[index];
        let (old, new) = match partner {
            _ if index < new.len() => (partner.map(|old| &members[old].value), Some(value)),
            None => (Some(value), None),
            Some(_) => continue,
        };
        pairs.push(Pair { key, old, new, is_shadowed: firsts[index] != index });
    }
    pairs
}

/// Writes what the item with this index is to be paired by.
type Key<'k> = &'k dyn Fn(usize, &mut String);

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
    pub fn round(&mut self, old_key: Key, new_key: Key) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let (old, new) = (std::mem::take(&mut self.old), std::mem::take(&mut self.new));
        let firsts = firsts_of(old.len() + new.len(), &|index, key| match old.get(index) {
            Some(&from) => old_key(from, key),
            None => new_key(new[index - old.len()], key),
        });
        for (index, partner) in partners(&firsts, old.len()).into_iter().enumerate() {
            match (old.get(index), partner) {
                (Some(&from), Some(partner)) => self.paired.push((from, new[partner - old.len()])),
                (Some(&from), None) => self.old.push(from),
                (None, None) => self.new.push(new[index - old.len()]),
                (None, Some(_)) => {}
            }
        }
    }

    /// Pairs the items that are the same.
    pub fn of_equals(old: &[&Node], new: &[&Node]) -> Self {
        let mut matching = Self::new(old.len(), new.len());
        matching.round(&|index, key| write_canonical(old[index], key), &|index, key| write_canonical(new[index], key));
        matching
    }
}
