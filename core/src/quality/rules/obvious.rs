//! What needs no explanation.

use crate::quality::ServerAnalysis;
use crate::quality::analysis::{Name, ToolAnalysis};
use crate::schema::{JsonType, Parameter};
use crate::text::quality::{CODED, FAMILIAR, OBVIOUS};
use crate::text::{Term, name_id, tokens};

/// Fewer words than this describe no tool.
const MIN_WORDS: u32 = 4;
/// A tool with more parameters is not a simple one.
const MAX_PARAMETERS: usize = 2;
/// A description of this length is a whole statement, and no mere label.
const MIN_STATEMENT_WORDS: u32 = 7;
/// One specific word that is not in a name.
const MIN_INFORMATION: f32 = 1.0;
/// Names whose last word alone would be unclear.
const PAGING: [&str; 3] = ["page_size", "page_token", "max_results"];

/// Whether the name says what to pass, as `url`, `page_size` or a flag named `include_archived` does.
pub fn is_obvious(parameter: &Parameter) -> bool {
    let (name, item) = (parameter.name, parameter.item_or_self());
    if item.has_only_type(JsonType::Boolean) {
        return tokens(name).nth(1).is_some();
    }
    // A date has a familiar name, but many formats.
    let is_plain = Name::ends_in(name, FAMILIAR | OBVIOUS) && !Name::ends_in(name, CODED);
    (is_plain || PAGING.map(name_id).contains(&name_id(name))) && !item.has_only_type(JsonType::Object)
}

/// Whether a short description is all that the tool needs. Its inputs must be clear, and the text must be a whole
/// statement or, on a simple tool, add to the name or have few other tools to be told from.
pub fn needs_few_words(analysis: &ToolAnalysis, server: &ServerAnalysis) -> bool {
    let ToolAnalysis { description, features, .. } = analysis;
    let has_clear_inputs =
        analysis.explained().all(|(parameter, explanation)| explanation.is_described || is_obvious(parameter));
    let is_simple = analysis.explanations.len() <= MAX_PARAMETERS && description.words >= MIN_WORDS;
    let has_subject = description.sentences.iter().flat_map(|sentence| &sentence.terms).any(Term::is_specific);
    let is_distinct = features.lead + features.detail >= MIN_INFORMATION || server.is_small();
    has_clear_inputs && has_subject && (description.words >= MIN_STATEMENT_WORDS || (is_simple && is_distinct))
}
