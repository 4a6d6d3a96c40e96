//! Converts and forwards: text and options in, plain data out, nothing for the caller to free.

mod baseline;
mod eval;

use forecall_core::{InputError, Lang, LintOptions, Run, ServerList, Settings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// Smaller and faster than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A panic is thrown with its message, for the caller to report. Nothing is printed.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Has the next call replace this instance with a new one.
#[wasm_bindgen]
pub fn discard() {
    wasm_bindgen::handler::schedule_reinit();
}

/// A command's JSON report. The run comes with it only if it was asked for, since converting it takes time.
#[derive(Serialize)]
struct Reported<Report> {
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<Run>,
}

impl<Report> Reported<Report> {
    fn alone(report: Report) -> Self {
        Self { report, run: None }
    }

    fn with_run((report, run): (Report, Run)) -> Self {
        Self { report, run: Some(run) }
    }
}

#[wasm_bindgen]
pub fn lint(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::lint(text, &options)).map(Reported::alone))
}

#[wasm_bindgen(js_name = lintRun)]
pub fn lint_run(text: &str, file: Option<String>, options: JsValue) -> Result<JsValue, JsValue> {
    let result = read_options(options).and_then(|options| forecall_core::lint_run(text, file.as_deref(), &options));
    outcome(result.map(Reported::with_run))
}

#[wasm_bindgen(js_name = scanList)]
pub fn scan_list(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::scan(text, &options)).map(Reported::alone))
}

#[wasm_bindgen(js_name = scanRun)]
pub fn scan_run(text: &str, file: Option<String>, options: JsValue) -> Result<JsValue, JsValue> {
    let result = read_options(options).and_then(|options| forecall_core::scan_run(text, file.as_deref(), &options));
    outcome(result.map(Reported::with_run))
}

#[wasm_bindgen]
pub fn diff(old: &str, new: &str, options: JsValue) -> Result<JsValue, JsValue> {
    let options = read_options(options).map_err(Into::into);
    outcome(options.and_then(|options| forecall_core::diff(old, new, &options)).map(Reported::alone))
}

#[wasm_bindgen(js_name = diffRun)]
pub fn diff_run(old: &str, new: &str, new_file: Option<String>, options: JsValue) -> Result<JsValue, JsValue> {
    let options = read_options(options).map_err(Into::into);
    let result = options.and_then(|options| forecall_core::diff_run(old, new, new_file.as_deref(), &options));
    outcome(result.map(Reported::with_run))
}

#[wasm_bindgen(js_name = crossCheck)]
pub fn cross_check(lists: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let lists = read_options::<Vec<ServerList>>(lists);
    outcome(lists.and_then(|lists| forecall_core::cross_check(&lists, &read_options(options)?)))
}

#[wasm_bindgen]
pub fn sarif(runs: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let runs: Vec<Run> = serde_wasm_bindgen::from_value(runs)?;
    plain(&forecall_core::sarif(&runs, &serde_wasm_bindgen::from_value(options)?))
}

#[wasm_bindgen]
pub fn parse(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options::<LintOptions>(options).and_then(|options| forecall_core::parse(text, &options)))
}

#[wasm_bindgen]
pub fn hash(definition: &str, lang: JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Hashed {
        hash: String,
    }
    outcome(read_options(lang).and_then(|lang| forecall_core::hash(definition, lang)).map(|hash| Hashed { hash }))
}

#[wasm_bindgen(js_name = keepFindings)]
pub fn keep_findings(sent: &str, hidden: &str) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Noted {
        text: Option<String>,
    }
    outcome(forecall_core::keep_findings(sent, hidden).map(|text| Noted { text }))
}

#[wasm_bindgen(js_name = isList)]
pub fn is_list(text: &str) -> bool {
    forecall_core::is_list(text)
}

#[wasm_bindgen]
pub fn rules(lang: JsValue) -> Result<JsValue, JsValue> {
    let lang: Option<Lang> = serde_wasm_bindgen::from_value(lang)?;
    plain(&forecall_core::rule_pages(lang.unwrap_or_default()))
}

#[wasm_bindgen(js_name = validateSettings)]
pub fn validate_settings(text: &str, lang: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(lang).and_then(|lang| Settings::read(Some(text), lang)).map(drop))
}

fn read_options<T: DeserializeOwned + Default>(options: JsValue) -> Result<T, InputError> {
    serde_wasm_bindgen::from_value::<Option<T>>(options)
        .map(Option::unwrap_or_default)
        .map_err(|error| InputError::invalid_options(error.to_string().trim_start_matches("Error: ")))
}

/// `{ok: true, ...value}` or `{ok: false, error}`.
fn outcome<T: Serialize, E: Serialize>(result: Result<T, E>) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Success<T> {
        ok: bool,
        #[serde(flatten)]
        value: T,
    }
    #[derive(Serialize)]
    struct Failure<E> {
        ok: bool,
        error: E,
    }
    match result {
        Ok(value) => plain(&Success { ok: true, value }),
        Err(error) => plain(&Failure { ok: false, error }),
    }
}

/// By way of text, since only `JSON.parse` keeps a server's key named `__proto__`.
fn plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}
