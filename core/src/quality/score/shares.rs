//! Credit by need: from what a definition says to the points of each component.

use super::{Components, combine, components, credit_if, parameters};
use crate::quality::analysis::ToolAnalysis;

/// The first facts are worth most: a share of this size becomes 0.5. It applies to purpose, usage and constraints.
const HALF_CREDIT: f32 = 0.25;
/// How much of the four lesser components a tool does not need, if its purpose and its inputs are wholly clear.
const NOT_NEEDED: f32 = 0.5;
/// How much more, if it has no inputs and says what it returns.
const NOT_NEEDED_WITHOUT_INPUTS: f32 = 0.5;
/// The share of `return` from which a tool has said what it returns.
const STATED_RESULT: f32 = 0.3;

/// How much a definition says for each component, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Shares {
    pub purpose: f32,
    pub usage_context: f32,
    pub parameters: f32,
    pub r#return: f32,
    pub constraints: f32,
    pub examples: f32,
    padding_cost: f32,
    has_no_inputs: bool,
}

impl Shares {
    pub fn of(analysis: &ToolAnalysis) -> Self {
        let clarity = parameters::clarity(analysis);
        Self {
            purpose: components::purpose(analysis),
            usage_context: components::usage_context(analysis),
            parameters: clarity,
            r#return: components::returns(analysis),
            constraints: components::constraints(analysis),
            examples: components::examples(analysis, clarity),
            padding_cost: components::padding_cost(analysis),
            has_no_inputs: analysis.parameters.as_ref().is_some_and(|parameters| parameters.declares_none()),
        }
    }

    pub fn points(self) -> Components {
        let points = |share: f32, max: u32| (share.clamp(0.0, 1.0) * max as f32).round() as u32;
        let (max, purpose) = (Components::MAXIMA, scale(self.purpose));
        let simplicity =
            credit_if(self.has_no_inputs, NOT_NEEDED_WITHOUT_INPUTS * (self.r#return / STATED_RESULT).min(1.0));
        let not_needed = purpose * self.parameters * (NOT_NEEDED + simplicity);
        let by_need = |share: f32, max: u32| points(combine(&[share, not_needed]), max);
        Components {
            purpose: points(purpose - self.padding_cost, max.purpose),
            usage_context: by_need(scale(self.usage_context), max.usage_context),
            parameters: points(self.parameters, max.parameters),
            r#return: by_need(self.r#return, max.r#return),
            constraints: by_need(scale(self.constraints), max.constraints),
            examples: by_need(self.examples, max.examples),
        }
    }
}

/// Keeps 0 and 1, and raises what lies between.
fn scale(share: f32) -> f32 {
    share / (share + (1.0 - share) * HALF_CREDIT / (1.0 - HALF_CREDIT))
}
