//! One finding for several parameters.

use crate::diagnostic::{Finding, Findings};
use crate::lang::Lang;
use crate::quality::analysis::{Explanation, ToolAnalysis};
use crate::schema::Parameter;

const MAX_PATHS: usize = 200;

/// Reports the parameters that are `at_fault`, at the first of them. `problem` is given their names.
pub fn report<'f>(
    analysis: &ToolAnalysis,
    out: &'f mut Findings,
    at_fault: impl Fn(&Parameter, &Explanation) -> bool,
    problem: impl Fn(Lang, &str) -> String,
) -> Option<&'f mut Finding> {
    let parameters = analysis.parameters.as_ref()?;
    let faulty = analysis.explained().filter(|(parameter, explanation)| at_fault(parameter, explanation));
    let faulty: Vec<&Parameter> = faulty.map(|(parameter, _)| parameter).collect();
    let offset = faulty.first()?.offset;
    let paths: Vec<String> = faulty.iter().take(MAX_PATHS).map(|parameter| parameters.path(parameter)).collect();
    let finding = out.add(offset, problem(out.lang, &out.lang.list(&paths, faulty.len())));
    finding.payload.params = Some(paths);
    Some(finding)
}
