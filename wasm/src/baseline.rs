//! The pinning jobs.

use wasm_bindgen::prelude::*;

use crate::{outcome, read_options};

#[wasm_bindgen]
pub fn check(list: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::check(list, &options)))
}

#[wasm_bindgen]
pub fn baseline(list: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::baseline(list, &options)))
}

#[wasm_bindgen]
pub fn approve(pending: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::approve(pending, &options)))
}

#[wasm_bindgen]
pub fn guard(list: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::guard(list, &options)))
}

#[wasm_bindgen(js_name = guardInstructions)]
pub fn guard_instructions(dump: &str, options: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(options).and_then(|options| forecall_core::guard_instructions(dump, &options)))
}

#[wasm_bindgen(js_name = guardResources)]
pub fn guard_resources(dump: &str) -> Result<JsValue, JsValue> {
    outcome(forecall_core::guard_resources(dump))
}

#[wasm_bindgen(js_name = readBaseline)]
pub fn read_baseline(text: &str, label: Option<String>, lang: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(lang).and_then(|lang| forecall_core::read_baseline(text, label.as_deref(), lang)))
}

#[wasm_bindgen(js_name = readPending)]
pub fn read_pending(text: &str, id: &str, lang: JsValue) -> Result<JsValue, JsValue> {
    outcome(read_options(lang).and_then(|lang| forecall_core::read_pending(text, id, lang)))
}

#[wasm_bindgen(js_name = serverId)]
pub fn server_id(label: &str) -> String {
    forecall_core::server_id(label)
}
