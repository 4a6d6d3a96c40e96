//! Where the checks put their defects.

use super::defect::{Defect, Limit};
use super::{Condition, Constraint, Plan, Revisions};
use crate::diagnostic::{Effect, Finding, MAX_FINDINGS, Rule};
use crate::json::Offset;
use crate::lang::Lang;
use crate::schema::{Keywords, SchemaNode};

/// Every finding repeats the names above it in its pointer, so long names could multiply the report's size.
const MAX_PATH_BYTES: usize = 64 << 10;

/// The worst that happens to one tool, or to the list, on each chosen target.
pub type Outcomes = Vec<Option<Effect>>;

/// The defects of one tool, or of the list.
pub struct Inspection<'p> {
    pub plan: &'p Plan<'p>,
    /// The index in the plan of the rule that is running.
    pub(super) step: usize,
    pub(super) place: Place,
    /// For each rule of the plan.
    defects: Vec<Vec<Defect>>,
    path_bytes: usize,
    /// Counts the defects that are not listed too.
    outcomes: Outcomes,
}

/// Where the walk is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub side: Option<Condition>,
    pub path: Keywords,
    pub path_bytes: usize,
}

impl Place {
    pub const OUTSIDE: Self = Self { side: None, path: Keywords::NONE, path_bytes: 0 };
}

impl<'p> Inspection<'p> {
    pub(super) fn new(plan: &'p Plan<'p>) -> Self {
        let outcomes = vec![None; plan.targets.len()];
        Self { plan, step: 0, place: Place::OUTSIDE, defects: Vec::new(), path_bytes: 0, outcomes }
    }

    /// The chosen targets' constraints under the rule that is running.
    pub fn limits(&self) -> &'p [Limit] {
        &self.plan.steps[self.step].limits
    }

    /// Says where the next defects are, for a check that does a walk of its own.
    pub fn enter(&mut self, site: &SchemaNode) {
        (self.place.path, self.place.path_bytes) = (site.path, site.path_bytes);
    }

    /// Begins a defect. Nothing is recorded until it is given its words.
    pub fn at(&mut self, offset: Offset) -> DiagnosticBuilder<'_, 'p> {
        DiagnosticBuilder { out: self, offset, facets: 0, joins: None, opposed: Vec::new(), is_assumed: false }
    }

    pub(super) fn finish(self) -> (Vec<Finding>, Outcomes) {
        let findings = self.defects.into_iter().flatten().map(|defect| defect.into_finding(self.plan.lang));
        (findings.collect(), self.outcomes)
    }
}

#[must_use]
pub struct DiagnosticBuilder<'o, 'p> {
    out: &'o mut Inspection<'p>,
    offset: Offset,
    facets: u32,
    joins: Option<&'static Rule>,
    opposed: Vec<&'static str>,
    is_assumed: bool,
}

impl DiagnosticBuilder<'_, '_> {
    pub fn with(self, facet: Condition) -> Self {
        self.with_if(true, facet)
    }

    pub fn with_if(mut self, holds: bool, facet: Condition) -> Self {
        self.facets |= u32::from(holds) << facet as u32;
        self
    }

    /// If an earlier `rule` has reported this place, it is the same defect, and only gains targets.
    pub fn joining(self, rule: &'static Rule) -> Self {
        Self { joins: Some(rule), ..self }
    }

    /// Names the chosen targets that demand the opposite, by their constraints under `rule`.
    pub fn opposed_by(mut self, rule: &'static Rule, opposes: &dyn Fn(&Constraint) -> bool) -> Self {
        let limits =
            self.out.plan.steps.iter().filter(|step| step.rule.code == rule.code).flat_map(|step| &step.limits);
        self.opposed = limits.filter(|limit| opposes(limit.constraint)).map(|limit| limit.target).collect();
        self.opposed.dedup();
        self
    }

    pub fn assumed_if(self, is_assumed: bool) -> Self {
        Self { is_assumed, ..self }
    }

    /// Records a breach of the specification, whichever targets are chosen.
    pub fn violates(self, revisions: Revisions, problem: &dyn Fn(Lang) -> String) {
        let broken = self.broken(&|_| true);
        self.record(Some(revisions), broken, problem);
    }

    /// Records a defect if any chosen target has a constraint on it.
    pub fn report(self, problem: &dyn Fn(Lang) -> String) {
        self.breaks(&|_| true, &|lang, _| problem(lang));
    }

    /// Records a defect if it breaks any constraint of a chosen target. `problem` is given the broken ones.
    pub fn breaks(self, is_broken: &dyn Fn(&Constraint) -> bool, problem: &dyn Fn(Lang, &[Limit]) -> String) {
        let broken = self.broken(is_broken);
        if !broken.is_empty() {
            self.record(None, broken.clone(), &|lang| problem(lang, &broken));
        }
    }

    fn broken(&self, is_broken: &dyn Fn(&Constraint) -> bool) -> Vec<Limit> {
        let Place { side, path, .. } = self.out.place;
        let holds = |&facet: &Condition| side == Some(facet) || self.facets & (1 << facet as u32) != 0;
        let applies = |Limit { constraint, .. }: &&Limit| {
            constraint.when.iter().all(holds)
                && !constraint.unless.iter().any(holds)
                && !constraint.not_under.meets(path)
                && is_broken(constraint)
        };
        self.out.limits().iter().filter(applies).copied().collect()
    }

    fn record(self, revisions: Option<Revisions>, broken: Vec<Limit>, problem: &dyn Fn(Lang) -> String) {
        let Self { out, offset, joins, opposed, is_assumed, .. } = self;
        for limit in &broken {
            out.outcomes[limit.row] = out.outcomes[limit.row].max(Some(limit.constraint.effect));
        }
        out.defects.resize_with(out.plan.steps.len(), Vec::new);
        let joined = joins.and_then(|rule| {
            let step = out.plan.steps.iter().position(|step| step.rule.code == rule.code)?;
            out.defects[step].iter_mut().find(|defect| defect.offset == offset)
        });
        if let Some(defect) = joined {
            defect.broken.extend(broken);
        } else if out.defects[out.step].len() < MAX_FINDINGS && out.path_bytes < MAX_PATH_BYTES {
            out.path_bytes += out.place.path_bytes;
            let (rule, problem) = (out.plan.steps[out.step].rule, problem(out.plan.lang));
            out.defects[out.step].push(Defect { rule, offset, problem, revisions, broken, opposed, is_assumed });
        }
    }
}
