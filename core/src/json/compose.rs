//! Writes JSON from parts that are JSON already. A tree of `serde_json` values would cost 10 kB of the module.

pub fn string(text: &str) -> String {
    serde_json::to_string(text).expect("a string can always be written")
}

pub fn array(items: &[String]) -> String {
    format!("[{}]", items.join(","))
}

/// A member whose value is empty is left out.
pub fn object(members: &[(&str, &str)]) -> String {
    let present = members.iter().filter(|(_, value)| !value.is_empty());
    format!("{{{}}}", present.map(|(key, value)| format!("{}:{value}", string(key))).collect::<Vec<_>>().join(","))
}
