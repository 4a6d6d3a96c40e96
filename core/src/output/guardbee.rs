//! The values that GuardBee's JSON has for a security finding, which `check` keeps for its users.

/// The category that GuardBee's JSON gives a security finding.
pub fn category(code: &str) -> &'static str {
    match code {
        "annotation_readonly_lie" => "confused-deputy",
        "mixed_script_in_description" | "encoded_blob_in_description" | "duplicate_key" | "lookalike_tool_names" => {
            "obfuscation"
        }
        _ => "description-injection",
    }
}

/// A pointer as GuardBee's JSON spells it: `/inputSchema/properties/a/enum/0` is `inputSchema.a.enum[0]`.
pub fn field(pointer: &str) -> String {
    let mut field = String::new();
    let mut is_parameter = false;
    for segment in pointer.split('/').skip(1) {
        if !is_parameter && segment.parse::<u32>().is_ok() {
            field.extend(["[", segment, "]"]);
        } else if is_parameter || segment != "properties" {
            field.extend([if field.is_empty() { "" } else { "." }, &segment.replace("~1", "/").replace("~0", "~")]);
        }
        is_parameter = !is_parameter && segment == "properties";
    }
    field
}
