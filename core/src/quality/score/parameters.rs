//! The `parameters` component: could a model fill in every input?

use super::{combine, credit_if, saturate};
use crate::quality::analysis::{Explanation, Name, ToolAnalysis};
use crate::schema::{JsonType, Parameter};
use crate::text::quality::FAMILIAR;

/// The share for a valid schema without parameters, and for one that also has `additionalProperties: false`.
const NO_PARAMETERS: f32 = 0.8;
const CLOSED_WITHOUT_PARAMETERS: f32 = 0.9;
/// How much of a container's clarity comes from its members, and how much of theirs they inherit from it.
const FROM_MEMBERS: f32 = 0.7;
const INHERITED: f32 = 0.4;
/// The penalty on an unclear parameter list grows by this for each further parameter, up to four.
const COMPOUNDING: f32 = 0.1;

/// A running weighted mean.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f32,
    weight: f32,
}

impl Mean {
    fn with(self, &Weighted { clarity, weight }: &Weighted) -> Self {
        Self { sum: self.sum + clarity * weight, weight: self.weight + weight }
    }

    fn value(self) -> Option<f32> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

pub fn clarity(analysis: &ToolAnalysis) -> f32 {
    let Some(parameters) = &analysis.parameters else { return 0.0 };
    if parameters.declares_none() {
        let is_closed = parameters.root.additional.is_some_and(|additional| additional.as_bool() == Some(false));
        return if is_closed { CLOSED_WITHOUT_PARAMETERS } else { NO_PARAMETERS };
    }
    of_list(&each(analysis)) * if parameters.is_valid() { 1.0 } else { 0.5 }
}

/// A top-level parameter's clarity, from 0 to 1, and its weight in the component.
#[derive(Clone, Copy)]
pub struct Weighted {
    pub clarity: f32,
    pub weight: f32,
}

/// One for each top-level parameter, in order.
pub fn each(analysis: &ToolAnalysis) -> Vec<Weighted> {
    let all = analysis.parameters.as_ref().map_or(&[][..], |parameters| &parameters.all);
    let (mut top, mut members) = (Vec::new(), vec![Mean::default(); all.len()]);
    // Backwards, so that members are done before their container.
    for (index, parameter) in all.iter().enumerate().rev() {
        let own = own_clarity(parameter, &analysis.explanations[index]);
        let clarity = members[index].value().map_or(own, |of_members| {
            FROM_MEMBERS * combine(&[of_members, INHERITED * own]) + (1.0 - FROM_MEMBERS) * own.max(of_members)
        });
        let weighted = Weighted { clarity, weight: if parameter.required { 2.0 } else { 1.0 } };
        match parameter.parent {
            Some(parent) => members[parent] = members[parent].with(&weighted),
            None => top.push(weighted),
        }
    }
    top.reverse();
    top
}

/// A call needs all of its inputs right, so unclear parameters cost more when there are more of them.
pub fn of_list(top_level: &[Weighted]) -> f32 {
    let mean = top_level.iter().fold(Mean::default(), Mean::with).value().unwrap_or_default();
    let further = top_level.len().saturating_sub(1).min(4) as f32;
    mean * (1.0 - COMPOUNDING * further * (1.0 - mean))
}

fn own_clarity(parameter: &Parameter, explanation: &Explanation) -> f32 {
    let item = parameter.item_or_self();
    let is_familiar = Name::ends_in(parameter.name, FAMILIAR);
    let clarity = combine(&[
        credit_if(!parameter.merged.types.is_empty(), 0.15),
        credit_if(explanation.is_described && explanation.information > 0.0, 0.25),
        credit_if(is_familiar, 0.4),
        0.95 * saturate(explanation.information, 2.7),
        credit_if(parameter.has(|merged| merged.has_enum), 0.45),
        credit_if(parameter.has(|merged| merged.has_format), 0.3),
        credit_if(parameter.has(|merged| merged.has_examples), 0.35),
        credit_if(parameter.has(|merged| merged.has_default), 0.15),
        credit_if(parameter.has(|merged| merged.has_bounds), 0.1),
    ]);
    let needs_structure =
        item.has_only_type(JsonType::Object) || item.has_only_type(JsonType::Array) || item.types.is_empty();
    let is_opaque = needs_structure && !parameter.has_members() && !item.has_enum && explanation.values == 0.0;
    clarity * if is_opaque { 0.7 } else { 1.0 }
}
