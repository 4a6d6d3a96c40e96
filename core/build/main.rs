//! Compiles the files in `data/` into static tables.

mod clients;
mod forms;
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
    fs::write(out.join("forms.rs"), forms::compile()).expect("OUT_DIR is writable");
    fs::write(out.join("clients.rs"), clients::compile(Path::new("data/clients"))).expect("OUT_DIR is writable");
    for name in ["quality", "security", "cues"] {
        let table = lexicon::compile(&Path::new("data").join(name));
        fs::write(out.join(name).with_extension("rs"), table).expect("OUT_DIR is writable");
    }
}
