//! The `eval` job: cases graded by a search, or summed up from a model's trials.

use serde::Deserialize;

use crate::api::lint::LintOptions;
use crate::catalog::{Catalog, InputError, InputFault};
use crate::diagnostic::{Message, Rule, message, quote};
use crate::eval::{Comparison, Grade, Index, Interval, Ranking, Trial};
use crate::json::Location;
use crate::lang::Lang;
use crate::output::{CaseResult, Confusion, EvalReport};
use crate::registry::eval::{SEARCH_MISS, WRONG_CALL};
use crate::run::{Diagnostic, FileLocation, ItemId, Run, Verdict};

const DEFAULT_TOP: u32 = 5;
const MAX_LISTED: usize = 10;
/// A sum of shares such as 1/3 can fall just short of the figure that it equals.
const ROUNDING_ERROR: f64 = 1e-9;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CoreEvalCase", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub request: String,
    /// `null` if no tool should be called.
    #[cfg_attr(test, ts(optional = false))]
    pub tool: Option<String>,
    /// Where it starts in `casesFile`.
    pub line: Option<u32>,
    /// A model's trials, which replace the search. Empty if the case did not finish.
    pub trials: Option<Vec<Trial>>,
    /// The same on an older list.
    pub base_trials: Option<Vec<Trial>>,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct EvalOptions {
    /// The language of messages. English by default.
    pub lang: Option<Lang>,
    /// 32 MiB by default.
    pub max_bytes: Option<u32>,
    /// 10,000 by default.
    pub max_tools: Option<u32>,
    /// A case passes if its tool ranks this high. 5 by default.
    pub top: Option<u32>,
    /// The run fails if the pass rate is below this. 100 by default.
    pub fail_under: Option<f64>,
    /// The text of an older list to compare with. A case fails on it if it lacks the tool.
    pub base: Option<String>,
    /// The path by which diagnostics call the cases' file.
    pub cases_file: Option<String>,
}

/// What one case gave on one list.
struct Attempt<'a> {
    search: Option<Ranking>,
    trials: &'a [Trial],
    /// The share that passed, unless the case was skipped.
    share: Option<f64>,
}

/// Tests the list in `text` against `cases`.
pub fn eval(text: &str, cases: &[Case], options: &EvalOptions) -> Result<(EvalReport, Run), InputError> {
    let EvalOptions { lang, max_bytes, max_tools, .. } = *options;
    let reader = LintOptions { lang, max_bytes, max_tools, ..LintOptions::default() };
    let (lang, top) = (lang.unwrap_or_default(), options.top.unwrap_or(DEFAULT_TOP));

    let attempts = reader.with_catalog(text, |catalog| {
        require_tools(catalog, cases, lang).map(|()| attempt(catalog, cases, top, |case| case.trials.as_deref()))
    })??;
    let on_base = |catalog: &Catalog| attempt(catalog, cases, top, |case| case.base_trials.as_deref());
    let older = options.base.as_deref().map(|base| reader.with_catalog(base, on_base)).transpose()?;
    let pairs: Vec<_> =
        older.iter().flatten().zip(&attempts).filter_map(|(old, new)| old.share.zip(new.share)).collect();

    let shares = || attempts.iter().filter_map(|attempt| attempt.share);
    let total = shares().count() as u32;
    let share = (total > 0).then(|| shares().sum::<f64>() / f64::from(total));
    let is_unfinished = |case: &Case| [&case.trials, &case.base_trials].into_iter().flatten().any(Vec::is_empty);
    let verdict = match share.filter(|_| !cases.iter().any(is_unfinished)) {
        Some(share) => Verdict::failed_if(100.0 * share + ROUNDING_ERROR < options.fail_under.unwrap_or(100.0)),
        None => Verdict::Unchecked,
    };
    let mut run = Run { verdict, ..Run::default() };
    let mut report = EvalReport {
        total,
        passed: shares().filter(|&share| share == 1.0).count() as u32,
        skipped: cases.len() as u32 - total,
        pass_rate: share.map(|share| 100.0 * share),
        interval: share.map(|share| Interval::wilson(share, total)),
        base: Comparison::of(&pairs),
        confusions: confusions(cases),
        cases: Vec::new(),
    };
    for (index, (case, attempt)) in cases.iter().zip(attempts).enumerate() {
        let failure = explain(&attempt, top, lang);
        report.cases.push(CaseResult {
            request: case.request.clone(),
            tool: case.tool.clone(),
            passed: attempt.share.map(|share| share == 1.0),
            message: failure.as_ref().map(|(_, message)| message.to_string()),
            search: attempt.search,
            trials: attempt.trials.to_vec(),
        });
        run.diagnostics.extend(failure.map(|(rule, message)| diagnostic(rule, message, index, case, options)));
    }
    Ok((report, run))
}

fn require_tools(catalog: &Catalog, cases: &[Case], lang: Lang) -> Result<(), InputError> {
    let mut names = cases.iter().filter_map(|case| case.tool.as_deref());
    let Some(name) = names.find(|&name| catalog.tools.iter().all(|tool| tool.name != name)) else { return Ok(()) };
    let message = message!(
        lang,
        "A case expects {name}, which is not in the list.",
        "ケースが期待する {name} は一覧にありません。",
        name = quote(name)
    );
    Err(InputError::new(InputFault::InvalidOptions, message))
}

fn attempt<'a>(
    catalog: &Catalog,
    cases: &'a [Case],
    top: u32,
    trials_of: fn(&Case) -> Option<&[Trial]>,
) -> Vec<Attempt<'a>> {
    let index = std::cell::LazyCell::new(|| Index::new(&catalog.tools));
    let one = |case: &'a Case| match trials_of(case) {
        Some(trials) => {
            let passes = trials.iter().filter(|trial| trial.grade == Grade::Right).count();
            Attempt { search: None, trials, share: (!trials.is_empty()).then(|| passes as f64 / trials.len() as f64) }
        }
        None => {
            let search = case.tool.as_deref().map(|tool| index.rank(&case.request, tool));
            let share = search.as_ref().map(|search| f64::from(search.rank.is_some_and(|rank| rank <= top)));
            Attempt { search, trials: &[], share }
        }
    };
    cases.iter().map(one).collect()
}

fn confusions(cases: &[Case]) -> Vec<Confusion> {
    let mut all: Vec<Confusion> = Vec::new();
    for case in cases {
        for trial in case.trials.iter().flatten().filter(|trial| trial.grade == Grade::WrongTool) {
            let (Some(expected), Some(called)) = (&case.tool, &trial.called) else { continue };
            match all.iter_mut().find(|each| each.expected == *expected && each.called == *called) {
                Some(known) => known.count += 1,
                None => all.push(Confusion { expected: expected.clone(), called: called.clone(), count: 1 }),
            }
        }
    }
    all
}

/// Why the case failed, if it did.
fn explain(attempt: &Attempt, top: u32, lang: Lang) -> Option<(&'static Rule, Message)> {
    attempt.share.filter(|&share| share < 1.0)?;
    match &attempt.search {
        Some(ranking) => Some((&SEARCH_MISS, explain_miss(ranking, top, lang))),
        None => Some((&WRONG_CALL, explain_trials(attempt.trials, lang)?)),
    }
}

fn explain_miss(Ranking { rank, ranked_above, missing_words }: &Ranking, top: u32, lang: Lang) -> Message {
    let list = |names: &[String]| Message::list_at_most(lang, MAX_LISTED, names, names.len());
    let mut message = match *rank {
        Some(rank) => message!(
            lang,
            "The tool ranks {rank}, outside the top {top}.",
            "ツールは {rank} 位で、上位 {top} 件に入りません。",
            rank,
            top
        ),
        None => {
            message!(lang, "The tool shares no word with the request.", "ツールとリクエストに共通する語がありません。")
        }
    };
    if !ranked_above.is_empty() {
        let tools = list(ranked_above);
        message = message.then(lang, message!(lang, "Above it: {tools}.", "上位のツール: {tools}。", tools));
    }
    if !missing_words.is_empty() {
        let words = list(missing_words);
        message = message.then(lang, message!(lang, "It lacks: {words}.", "ツールにない語: {words}。", words));
    }
    message
}

/// Describes the first trial that failed.
fn explain_trials(trials: &[Trial], lang: Lang) -> Option<Message> {
    let failures = trials.iter().filter(|trial| trial.grade != Grade::Right);
    let first = failures.clone().next()?;
    let [called, detail] = [&first.called, &first.detail].map(|text| quote(text.as_deref().unwrap_or_default()));
    let message = match first.grade {
        Grade::Right => return None,
        Grade::WrongTool => {
            message!(
                lang,
                "The model called the wrong tool, {called}.",
                "モデルは別のツール {called} を呼びました。",
                called
            )
        }
        Grade::NoCall => message!(lang, "The model did not call the tool.", "モデルはツールを呼びませんでした。"),
        Grade::NeedlessCall => message!(
            lang,
            "The model called {called}, though no tool was needed.",
            "ツールは不要なのに、モデルは {called} を呼びました。",
            called
        ),
        Grade::InvalidArguments => {
            message!(
                lang,
                "The arguments break the schema: {detail}.",
                "引数がスキーマに反しています: {detail}。",
                detail
            )
        }
        Grade::DifferentArguments => {
            message!(
                lang,
                "The arguments differ from the case's: {detail}.",
                "引数がケースと異なります: {detail}。",
                detail
            )
        }
    };
    let (failed, all) = (failures.count(), trials.len());
    let tally = message!(lang, "{failed} of {all} trials failed.", "{all} 回中 {failed} 回失敗しました。", failed, all);
    Some(if all > 1 { message.then(lang, tally) } else { message })
}

/// It points at the case, since a live server's list is in no file.
fn diagnostic(rule: &'static Rule, reason: Message, index: usize, case: &Case, options: &EvalOptions) -> Diagnostic {
    let (lang, line) = (options.lang.unwrap_or_default(), case.line.unwrap_or(1));
    let location = Location { pointer: format!("/{index}"), line, column: 1, end_line: line, end_column: 1 };
    let location = FileLocation::new(options.cases_file.as_deref(), location);
    let item = case.tool.as_deref().map_or(ItemId::Server, ItemId::tool);
    let request = quote(&case.request);
    let message = message!(lang, "Request: {request}.", "リクエスト: {request}。", request).then(lang, reason);
    Diagnostic::new(rule, rule.severity, item, location, message, lang).identified(case.tool.as_deref(), &case.request)
}
