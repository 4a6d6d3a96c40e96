//! Five of the six components, each as a share from 0 to 1.

use super::{combine, credit_if, saturate};
use crate::quality::analysis::{Explanation, Name, ToolAnalysis};
use crate::schema::{Parameter, Parameters};
use crate::text::ClassSet;
use crate::text::quality::{ACTION, GENERIC, READING};

/// What each sentence of padding subtracts from `purpose`, and the most that all of them do.
const PADDING_COST: f32 = 0.05;
const MAX_PADDING_COST: f32 = 0.25;

pub fn purpose(analysis: &ToolAnalysis) -> f32 {
    let features = &analysis.features;
    let stated = credit_if(features.has_lead, 0.3) + 0.4 * saturate(features.lead + features.uncued / 2.0, 2.2);
    stated + 0.3 * saturate(features.lead + features.detail, 5.0)
}

pub fn padding_cost(analysis: &ToolAnalysis) -> f32 {
    (analysis.features.padding * PADDING_COST).min(MAX_PADDING_COST)
}

pub fn usage_context(analysis: &ToolAnalysis) -> f32 {
    let features = &analysis.features;
    let sourced = analysis.explanations.iter().any(|explanation| explanation.has_source);
    combine(&[
        saturate(features.usage + unlisted_language_share(analysis), 4.0),
        // The more exactly a tool is described, the more that implies when to use it.
        0.55 * saturate(features.lead + features.detail, 6.0),
        credit_if(sourced, 0.1),
    ])
}

pub fn returns(analysis: &ToolAnalysis) -> f32 {
    let features = &analysis.features;
    let fetches_what_it_names = analysis.description.name.first_of(ACTION).has(READING);
    combine(&[
        saturate(features.returns + unlisted_language_share(analysis), 3.0),
        uncued_credit(analysis),
        analysis.tool.output_schema().map_or(0.0, |schema| output_detail(&Parameters::of(schema))),
        credit_if(fetches_what_it_names, 0.3 * saturate(features.lead, 2.0)),
    ])
}

/// A lone `result` field, which frameworks wrap around any value, says nothing.
fn output_detail(fields: &Parameters) -> f32 {
    let is_wrapper = |field: &Parameter| {
        field.description().is_none() && Name::of(field.name).words.iter().all(|(_, classes)| classes.has(GENERIC))
    };
    if fields.all.is_empty() || matches!(&fields.all[..], [field] if is_wrapper(field)) {
        return 0.0;
    }
    let worth = |field: &Parameter| if field.description().is_some() { 2.0 } else { 1.0 };
    let detail = fields.all.iter().map(worth).sum::<f32>() + credit_if(fields.root.description.is_some(), 1.0);
    0.3 + 0.65 * saturate(detail - 0.5, 3.0)
}

pub fn constraints(analysis: &ToolAnalysis) -> f32 {
    let of_parameter = |(parameter, explanation): (&Parameter, &Explanation)| {
        explanation.limits.min(3.0) + credit_if(parameter.has(|merged| merged.has_bounds), 1.5)
    };
    combine(&[
        saturate(analysis.features.limits + unlisted_language_share(analysis), 2.5),
        uncued_credit(analysis),
        0.45 * saturate(analysis.tool.hint_count() as f32, 0.6),
        0.3 * saturate(analysis.explained().map(of_parameter).sum(), 3.0),
    ])
}

/// `clarity` is the `parameters` component: a few clear inputs have less need of examples.
pub fn examples(analysis: &ToolAnalysis, clarity: f32) -> f32 {
    let of_parameter = |(parameter, explanation): (&Parameter, &Explanation)| {
        explanation.values.min(2.0)
            + credit_if(parameter.has(|merged| merged.has_examples), 1.5)
            + credit_if(parameter.has(|merged| merged.has_enum), 0.5)
            + credit_if(parameter.has(|merged| merged.has_default), 0.2)
    };
    let count = analysis.explanations.len().max(1) as f32;
    combine(&[
        saturate(
            analysis.features.values / 2.0 + analysis.explained().map(of_parameter).sum::<f32>(),
            0.6 + 0.3 * count.min(4.0),
        ),
        credit_if(analysis.features.has_lead, 0.6 * clarity / count),
    ])
}

/// No list of cues covers every phrasing, so any detail on the topic earns some credit.
fn uncued_credit(analysis: &ToolAnalysis) -> f32 {
    0.25 * saturate(analysis.features.detail, 8.0)
}

/// In a language without a word list no cue is found, so a part of the detail is credited to each component.
fn unlisted_language_share(analysis: &ToolAnalysis) -> f32 {
    credit_if(analysis.features.is_unlisted_language, analysis.features.uncued / 5.0)
}
