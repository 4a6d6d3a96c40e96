//! The fingerprint of a finding across servers. Users store it in their settings, so the recipe must never change.

use std::sync::LazyLock;

use crate::json::sha256_hex;
use crate::sort;

/// The first and last code point of each range, in order.
static ESCAPED: LazyLock<Vec<[u32; 2]>> = LazyLock::new(|| {
    let ranges =
        include_str!("escaped.txt").lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let code_point = |hex| u32::from_str_radix(hex, 16).expect("a code point is in hex");
    ranges.map(|range| <[_; 2]>::from(range.split_once('-').expect("a range has a hyphen")).map(code_point)).collect()
});

/// Hashes the code, the sorted names as in `["a", "b"]`, and the text that the finding is about.
pub fn fingerprint(code: &str, names: &[&str], source: &str) -> String {
    let mut names = names.to_vec();
    sort::ascending(&mut names);
    let names: Vec<_> = names.into_iter().map(quoted).collect();
    sha256_hex(&format!("{code}[{}]{source}", names.join(", ")))[..32].to_owned()
}

/// Rust's `{:?}` looks the same, but may change with the toolchain.
fn quoted(name: &str) -> String {
    let mut quoted = String::from('"');
    for character in name.chars() {
        match character {
            '\0' => quoted.push_str(r"\0"),
            '\t' => quoted.push_str(r"\t"),
            '\n' => quoted.push_str(r"\n"),
            '\r' => quoted.push_str(r"\r"),
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if is_escaped(character.into()) => quoted.extend(character.escape_unicode()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

fn is_escaped(code_point: u32) -> bool {
    let range = ESCAPED.get(ESCAPED.partition_point(|&[_, last]| last < code_point));
    range.is_some_and(|&[first, _]| first <= code_point)
}
