//! Converts and forwards: text and options in, plain data out, nothing for the caller to free.

mod baseline;
mod cross_server;

use forecall_core::{DiffReport, InputError, Lang, LintOptions, LintReport, ListFile, Settings};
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

#[wasm_bindgen]
pub fn lint(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Linted {
        report: LintReport,
    }
    let report = read_options(options).and_then(|options| forecall_core::lint(text, &options));
    outcome(report.map(|report| Linted { report }))
}

#[wasm_bindgen(js_name = lintSarif)]
pub fn lint_sarif(files: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Log {
        sarif: String,
    }
    let files = read_options::<Vec<ListFile>>(files);
    let log = files.and_then(|files| forecall_core::lint_sarif(&files, &read_options(options)?));
    outcome(log.map(|sarif| Log { sarif }))
}

#[wasm_bindgen]
pub fn diff(old: &str, new: &str, options: JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Compared {
        report: DiffReport,
    }
    let report = read_options(options).map_err(Into::into).and_then(|options| forecall_core::diff(old, new, &options));
    outcome(report.map(|report| Compared { report }))
}

#[wasm_bindgen]
pub fn parse(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options::<LintOptions>(options).and_then(|options| forecall_core::parse(text, &options)))
}

#[wasm_bindgen(js_name = scanList)]
pub fn scan_list(text: &str, options: JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Scanned {
        report: forecall_core::ScanReport,
    }
    let report = read_options(options).and_then(|options| forecall_core::scan(text, &options));
    outcome(report.map(|report| Scanned { report }))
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
