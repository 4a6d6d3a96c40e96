//! The jobs of `eval`.

use forecall_core::{Call, Case};
use wasm_bindgen::prelude::*;

use crate::{Reported, outcome, plain, read_options};

#[wasm_bindgen(js_name = evalRun)]
pub fn eval_run(list: &str, cases: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let cases = read_options::<Vec<Case>>(cases);
    let result = cases.and_then(|cases| forecall_core::eval(list, &cases, &read_options(options)?));
    outcome(result.map(Reported::with_run))
}

#[wasm_bindgen]
pub fn grade(expected: JsValue, calls: JsValue, step: u32) -> Result<JsValue, JsValue> {
    let calls: Vec<Call> = serde_wasm_bindgen::from_value(calls)?;
    plain(&forecall_core::grade(&serde_wasm_bindgen::from_value(expected)?, &calls, step))
}
