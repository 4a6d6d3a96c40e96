//! Which of a baseline's definitions a list is compared with, and what an approval does to the baseline.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::format::Baseline;
use super::list::{Definition, ItemKey, List};
use super::variant::Variant;
use crate::sort;

impl<'a> Baseline<'a> {
    /// The variant's own pin or, if it has none, the nearest.
    pub fn pin_for(&self, variant: &Variant) -> &List<'a> {
        &self.pins[self.nearest_first(variant)[0]]
    }

    /// What `seen` must equal. A variant that has a pin is compared with that pin alone, so that it cannot go back to a
    /// definition which another variant still has.
    pub fn expected(&self, seen: &List<'a>) -> List<'a> {
        if let Some(own) = self.own_pin(&seen.variant) {
            return self.pins[own].clone();
        }
        let pins: Vec<_> = self.nearest_first(&seen.variant).into_iter().map(|index| &self.pins[index]).collect();
        let nearest = pins[0];
        // Another client may be offered fewer items. So missing items count only for the same client, and are
        // carried over when their kind was not read.
        let is_same_client = nearest.variant.has_same_client(&seen.variant);
        let is_required = |&key: &ItemKey| is_same_client || !seen.covers(key) || !seen.get(key).is_empty();
        let (mut definitions, mut accepted) = (Vec::new(), Vec::new());
        for key in List::keys([nearest, seen].into_iter()).into_iter().filter(is_required) {
            if let Some(pin) = self.approving_pin(&pins, key, seen.get(key)) {
                definitions.extend_from_slice(pin.get(key));
                accepted.extend_from_slice(pin.accepted_for(key));
            }
        }
        let coverage = pins.iter().fold(nearest.coverage, |all, pin| all.union(pin.coverage));
        nearest.with_definitions(definitions).covering(coverage).accepting(accepted)
    }

    /// The nearest pin that has these definitions. Failing that, the nearest that has the item, to show what changed.
    fn approving_pin<'p>(&self, pins: &[&'p List<'a>], key: ItemKey, seen: &[Definition]) -> Option<&'p List<'a>> {
        let is_withdrawn = |definition: &Definition| self.withdrawn.binary_search(&definition.hash).is_ok();
        let mut candidates = pins.iter().copied().filter(|pin| {
            let pinned = pin.get(key);
            !pinned.is_empty() && !pinned.iter().any(is_withdrawn)
        });
        candidates.clone().find(|pin| hashes(pin.get(key)).eq(hashes(seen))).or_else(|| candidates.next())
    }

    /// The baseline with `new` as its variant's pin, or `None` if that changes nothing. `expected` is what the person
    /// who approves it saw it compared with.
    pub fn with_pin(&self, mut new: List<'a>, expected: &List) -> Option<Self> {
        let [before, after] = [expected, &new].map(|list| hashes(list.definitions()).collect::<FxHashSet<_>>());
        let is_approved_again = |hash: &str| after.contains(hash) && !before.contains(hash);
        let mut withdrawn: Vec<_> = self.withdrawn.iter().filter(|hash| !is_approved_again(hash)).cloned().collect();

        let mut pins = self.pins.clone();
        if let Some(own) = self.own_pin(&new.variant) {
            let old = &mut pins[own];
            withdrawn.extend(before.difference(&after).map(|&hash| hash.to_owned()));
            if old.variant.matches(&new.variant) {
                new.variant = new.variant.completed_by(&old.variant);
            }
            if old.is_equivalent(&new) {
                return None;
            }
            // When only some tools are approved, the others still need their literals.
            *old = new.with_literals(old.literals().iter().copied());
        } else {
            pins.push(new);
        }

        let held: FxHashSet<_> = pins.iter().flat_map(|pin| hashes(pin.definitions())).collect();
        withdrawn.retain(|hash| held.contains(hash.as_str()));
        sort::ascending(&mut withdrawn);
        withdrawn.dedup();
        Some(Self { pins, withdrawn, ..*self })
    }

    /// A pin of the instructions alone belongs to whichever variant first lists its tools.
    fn own_pin(&self, variant: &Variant) -> Option<usize> {
        let nearest = self.nearest_first(variant)[0];
        let pin = &self.pins[nearest];
        (pin.variant.matches(variant) || !pin.coverage.has_tools()).then_some(nearest)
    }

    /// Indices into `pins`. Of equally near pins, the one approved last comes first.
    fn nearest_first(&self, variant: &Variant) -> Vec<usize> {
        let variant = Variant { era: variant.era.or(self.pins[0].variant.era), ..variant.clone() };
        let mut indices: Vec<_> = (0..self.pins.len()).collect();
        sort::by_key(&mut indices, |&index| {
            let pin = &self.pins[index];
            (variant.distance(&pin.variant), Reverse((pin.captured_at, index)))
        });
        indices
    }
}

fn hashes<'d>(definitions: &'d [Definition]) -> impl Iterator<Item = &'d str> {
    definitions.iter().map(|definition| definition.hash.as_str())
}
