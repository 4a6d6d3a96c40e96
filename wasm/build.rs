fn main() {
    // Function names are stripped, but wasm-bindgen needs this section.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-cdylib-link-arg=--keep-section=target_features");
    }
}
