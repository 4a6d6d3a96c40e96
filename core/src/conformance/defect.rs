//! A defect with all the targets that it affects, and its wording as one finding.

use super::{Constraint, Revisions, SPEC};
use crate::diagnostic::{Category, ConstraintConfidence, Effect, Finding, Payload, Rule, Severity, TargetEffect};
use crate::json::Offset;
use crate::lang::{Lang, Text, tr};

/// A constraint of a chosen target.
#[derive(Clone, Copy)]
pub struct Limit {
    /// The target's index among the chosen.
    pub(super) row: usize,
    pub target: &'static str,
    pub constraint: &'static Constraint,
}

pub(super) struct Defect {
    pub rule: &'static Rule,
    pub offset: Offset,
    pub problem: String,
    pub revisions: Option<Revisions>,
    pub broken: Vec<Limit>,
    /// The targets that demand the opposite.
    pub opposed: Vec<&'static str>,
    /// Whether it rests on a guess, so that no effect is more than likely.
    pub is_assumed: bool,
}

impl Defect {
    pub fn into_finding(self, lang: Lang) -> Finding {
        let effects = self.effects();
        let worst = effects.iter().map(|each| each.effect.severity(each.confidence)).max().unwrap_or(Severity::Low);
        let floor = if self.rule.category == Category::Spec { self.rule.severity } else { Severity::Low };
        let sentences = [
            self.revisions.and_then(|revisions| revisions.sentence(lang)),
            consequences(&effects, lang),
            self.conflict(lang),
        ];
        let problem = sentences.iter().flatten().fold(self.problem, |text, next| lang.join(&text, next));
        let payload = Payload {
            targets: Some(effects.iter().map(|each| each.target).filter(|&target| target != SPEC).collect()),
            effect: effects.iter().map(|each| each.effect).max(),
            effects: Some(effects),
            revisions: self.revisions.map(Revisions::names),
            conflicts_with: Some(self.opposed).filter(|opposed| !opposed.is_empty()),
            ..Payload::default()
        };
        Finding { rule: self.rule, severity: worst.max(floor), offset: self.offset, problem, payload }
    }

    /// The worst for each target.
    fn effects(&self) -> Vec<TargetEffect> {
        let rows = self.broken.iter().map(|limit| limit.row + 1).max().unwrap_or(0);
        let worst_in = |row| {
            let limits = self.broken.iter().filter(|limit| limit.row == row);
            let Limit { target, constraint, .. } =
                limits.max_by_key(|limit| (limit.constraint.effect, limit.constraint.confidence))?;
            let confidence = if self.is_assumed { ConstraintConfidence::Reported } else { constraint.confidence };
            Some(TargetEffect { target, effect: constraint.effect, confidence })
        };
        (0..rows).filter_map(worst_in).collect()
    }

    fn conflict(&self, lang: Lang) -> Option<String> {
        let names = lang.and(&self.opposed);
        (!names.is_empty()).then(|| {
            tr!(
                lang,
                "The opposite is demanded by {names}, so no one schema suits them all: choose which to serve.",
                "{names} は逆のことを要求するため、1 つのスキーマでは両立できません。どちらに合わせるかを選んでください。"
            )
        })
    }
}

/// A sentence for each effect, worst first.
fn consequences(effects: &[TargetEffect], lang: Lang) -> Option<String> {
    use Effect::*;
    let sentence = |effect: Effect| {
        let sdks = Text { en: "official SDK clients", ja: "公式 SDK のクライアント" }.get(lang);
        let name = |each: &TargetEffect| if each.target == SPEC { sdks } else { each.target };
        let names: Vec<_> = effects.iter().filter(|each| each.effect == effect).map(name).collect();
        let (names, words) = (lang.and(&names), effect.words().get(lang));
        (!names.is_empty()).then(|| tr!(lang, "On {names}, {words}.", "{names}: {words}。"))
    };
    let worst_first = [RequestFails, ListFails, ToolDropped, CallsFail, Altered];
    worst_first.into_iter().filter_map(sentence).reduce(|text, next| lang.join(&text, &next))
}
