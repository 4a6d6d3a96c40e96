//! The verdicts on several servers at once.

use forecall_core::cross_server::{self, ServerList};
use wasm_bindgen::prelude::*;

use crate::{outcome, read_options};

#[wasm_bindgen(js_name = crossCheck)]
pub fn cross_check(lists: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let lists = read_options::<Vec<ServerList>>(lists);
    outcome(lists.and_then(|lists| cross_server::cross_check(&lists, &read_options(options)?)))
}
