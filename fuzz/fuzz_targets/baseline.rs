//! The text is read as a baseline. It is also pinned as a list, which must then open again and check as unchanged.
#![no_main]

use forecall_core::Lang;
use forecall_core::{PinOptions, PinStatus, baseline, check, read_baseline};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = PinOptions { label: "demo".to_owned(), accept_findings: Some(true), ..PinOptions::default() };
    let against = |stored: &str| PinOptions { baseline: Some(stored.to_owned()), ..options.clone() };
    if read_baseline(text, None, Lang::En).is_ok() {
        check(r#"[{"name": "ping"}]"#, &against(text)).expect("a baseline that opens can be checked against");
    }

    let Ok(decision) = baseline(text, &options) else { return };
    let stored = decision.baseline.expect("findings are accepted, so the list is pinned");
    let report = check(text, &against(&stored)).expect("what was written opens").report;
    assert_eq!(report.status, PinStatus::Unchanged);
    assert!(report.catalog_findings.is_empty(), "{:?}", report.catalog_findings);
});
