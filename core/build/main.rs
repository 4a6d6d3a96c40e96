//! Compiles the files in `data/` into static tables.

#[path = "../src/text/language.rs"]
mod language;
mod lexicon;
#[path = "../src/text/token.rs"]
#[expect(dead_code, reason = "only the stems are needed here")]
mod token;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=data");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("quality.rs"), lexicon::compile(Path::new("data/quality"))).expect("OUT_DIR is writable");
}
