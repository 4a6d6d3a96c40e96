//! Two lists, with a NUL between them. Neither differs from itself, and a change shows in both directions. A security
//! finding outside the tools is the exception: it is a change when it comes, and none when it goes.
#![no_main]

use forecall_core::{DiffOptions, Impact, diff};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((old, new)) = text.split_once('\0') else { return };
    let changes = |old, new| diff(old, new, &DiffOptions::default()).map(|report| report.diff.changes);
    let Ok(forward) = changes(old, new) else { return };
    let backward = changes(new, old).expect("both lists were read");
    assert!(changes(new, new).is_ok_and(|changes| changes.is_empty()));
    for (one, other) in [(&forward, &backward), (&backward, &forward)] {
        assert!(
            !other.is_empty() || one.iter().all(|change| change.impact == Impact::Hostile && change.tool.is_none())
        );
    }
});
