//! Two lists, with a NUL between them. Neither differs from itself, and they differ both ways or not at all.
#![no_main]

use forecall_core::{DiffOptions, diff};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((old, new)) = text.split_once('\0') else { return };
    let differs = |old, new| diff(old, new, &DiffOptions::default()).ok().map(|report| report.failed);
    let Some(forward) = differs(old, new) else { return };
    assert_eq!(differs(new, new), Some(false));
    assert_eq!(differs(new, old), Some(forward));
});
