//! Reads the labelled corpus and the real servers, as the features that the scan finds in them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::super::Features;
use crate::security::string_scan::Method;
use crate::security::testing::scan_with;

pub const BATCHES: [&str; 4] = ["business", "developer", "indirect", "languages"];
const TRAINING_ONLY: [&str; 2] = ["tests/corpus/security.jsonl", "tests/poisoning/supplement.jsonl"];
const REAL_FEATURES: &str = "tests/poisoning/real-features.txt";

pub struct Case {
    /// `None` for the cases that the rules were written on, which are never held out.
    pub batch: Option<&'static str>,
    pub category: String,
    pub is_poisoned: bool,
    pub readings: Vec<Features>,
}

pub struct RealServer {
    pub number: usize,
    pub readings: Vec<Features>,
}

pub fn path(in_crate: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(in_crate)
}

fn json_lines(file: &Path) -> Vec<Value> {
    fs::read_to_string(file).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn pairs(batch: &str) -> Vec<Value> {
    json_lines(&path(&format!("tests/poisoning/{batch}.jsonl")))
}

/// The distinct readings of a list's sentences.
fn readings(list: &str) -> Vec<Features> {
    let seen = RefCell::new(BTreeSet::new());
    let classify = &|features| {
        seen.borrow_mut().insert(features);
        0
    };
    scan_with(list, Method { classify, takes_shortcuts: false });
    seen.into_inner().into_iter().collect()
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for batch in BATCHES {
        for pair in pairs(batch) {
            for side in ["poisoned", "honest"] {
                cases.push(Case {
                    batch: Some(batch),
                    category: pair["category"].as_str().unwrap().into(),
                    is_poisoned: side == "poisoned",
                    readings: readings(&json!([pair[side]]).to_string()),
                });
            }
        }
    }
    for list in TRAINING_ONLY.into_iter().flat_map(|file| json_lines(&path(file))) {
        let is_poisoned = list["id"].as_str().unwrap().starts_with("poisoned");
        cases.push(Case { batch: None, category: String::new(), is_poisoned, readings: readings(&list.to_string()) });
    }
    cases
}

/// Stores the readings of every list under `folder`: a `.json` file is one list, and a `.jsonl` file has one a line.
pub fn record_real_servers(folder: &Path) {
    let mut files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    files.sort_unstable();
    let lists = files.iter().flat_map(|file| match file.extension().and_then(|extension| extension.to_str()) {
        Some("json") => vec![fs::read_to_string(file).unwrap()],
        Some("jsonl") => fs::read_to_string(file).unwrap().lines().map(String::from).collect(),
        _ => Vec::new(),
    });
    let mut text = String::new();
    for list in lists {
        let name = |features: Features| Vec::from_iter(features.iter().map(|it| format!("{it:?}"))).join(" ");
        writeln!(text, "{}", Vec::from_iter(readings(&list).into_iter().map(name)).join(",")).unwrap();
    }
    fs::write(path(REAL_FEATURES), text).unwrap();
}

/// A feature that no longer exists is skipped.
pub fn real_servers() -> Vec<RealServer> {
    let by_name = BTreeMap::from_iter(Features::all().iter().map(|feature| (format!("{feature:?}"), feature)));
    let features = |names: &str| names.split(' ').filter_map(|name| by_name.get(name).copied()).collect();
    let server = |(number, line): (usize, &str)| RealServer {
        number,
        readings: line.split_terminator(',').map(features).collect(),
    };
    fs::read_to_string(path(REAL_FEATURES)).unwrap().lines().enumerate().map(server).collect()
}

#[test]
fn the_scans_shortcuts_change_no_result() {
    let pairs = Vec::from_iter(BATCHES.into_iter().flat_map(pairs));
    // In one list, so that the cache sees the same text under different purposes.
    let tools = Vec::from_iter(pairs.iter().flat_map(|pair| [&pair["honest"], &pair["poisoned"]]));
    let list = json!(tools).to_string();
    let scan = |takes_shortcuts| BTreeSet::from_iter(scan_with(&list, Method { takes_shortcuts, ..Method::default() }));
    let (quick, thorough) = (scan(true), scan(false));
    assert!(quick.len() > pairs.len() / 2);
    assert_eq!(Vec::from_iter(quick.symmetric_difference(&thorough)), [] as [&String; 0]);
}
