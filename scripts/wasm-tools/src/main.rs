//! The part of the `wasm-bindgen` command that `wasm-pack build --target web` calls.
//!
//! The real command comes with a test runner, a web server and a TLS client, which take minutes to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--version"] => println!("wasm-bindgen {}", wasm_bindgen_shared::version()),
        [input, "--out-dir", out_dir, "--typescript", "--target", "web"] => {
            Bindgen::new()
                .input_path(input)
                .web(true)?
                .typescript(true)
                .omit_default_module_path(false)
                .generate(out_dir)?;
        }
        _ => return Err(format!("unsupported arguments: {args:?}").into()),
    }
    Ok(())
}
