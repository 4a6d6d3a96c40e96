//! Any text is refused, or gets a report whose scores are in range and whose pointers lead somewhere.
#![no_main]

use forecall_core::{Lang, LintOptions, lint};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lang = if text.len().is_multiple_of(2) { Lang::En } else { Lang::Ja };
    let options = LintOptions { lang: Some(lang), targets: Some(vec!["all".to_owned()]), ..LintOptions::default() };
    let Ok(report) = lint(text, &options) else { return };
    assert!(report.tools.iter().all(|tool| tool.score <= 100));

    // serde_json keeps only the last of duplicate keys.
    let has_duplicates = report.issues().any(|issue| issue.code == "duplicate_key");
    if let (Ok(document), false) = (serde_json::from_str::<serde_json::Value>(text), has_duplicates) {
        for issue in report.issues() {
            assert!(document.pointer(&issue.location.pointer).is_some(), "{issue:?}");
        }
    }
});
