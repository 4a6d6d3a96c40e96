use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "invalid_meta_key",
    category: Category::Spec,
    severity: Severity::Low,
    title: Text {
        en: "A key of `_meta` is not of the form that MCP requires.",
        ja: "`_meta` のキーが MCP の定める形式ではありません。",
    },
    why: Text {
        en: "A key is an optional prefix of dotted labels and a slash, then a name that starts and ends with a \
             letter or digit. Prefixes whose second label is `mcp` or `modelcontextprotocol` are reserved. No client \
             is known to refuse others.",
        ja: "キーは、ドット区切りのラベルとスラッシュからなる任意の接頭辞と、\
             英数字で始まり英数字で終わる名前で構成されます。\
             2 番目のラベルが `mcp` か `modelcontextprotocol` の接頭辞は予約されています。\
             違反を拒否するクライアントは知られていません。",
    },
    fix: Text { en: "Write it like `com.example/name`.", ja: "`com.example/name` の形で書いてください。" },
    bad: r#"[{
  "name": "book_room",
  "_meta": {"_owner": "facilities"}
}]"#,
    good: r#"[{
  "name": "book_room",
  "_meta": {"com.example/owner": "facilities"}
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(ListedTool { tool, .. }: &ListedTool, out: &mut Checker) {
    for Member { key, start, .. } in tool.node.get("_meta").map_or(&[][..], Node::members) {
        let (prefix, name) = key.split_once('/').map_or((None, &**key), |(prefix, name)| (Some(prefix), name));
        let labels = || prefix.into_iter().flat_map(|prefix| prefix.split('.'));
        let is_label =
            |label: &str| label.starts_with(|first: char| first.is_ascii_alphabetic()) && is_word(label, "-");
        if !labels().all(is_label) || !is_word(name, "-_.") {
            out.at(*start).violates(Revision::SINCE_2025_06, &|lang| {
                let key = quote(key);
                message!(lang, "{key} is not a valid key of `_meta`.", "{key} は `_meta` のキーとして無効です。", key)
            });
        // The protocol's own extensions put their keys under `io.modelcontextprotocol`.
        } else if matches!(labels().nth(1), Some("mcp" | "modelcontextprotocol"))
            && !key.starts_with("io.modelcontextprotocol")
        {
            out.at(*start).violates(Revision::SINCE_2025_11, &|lang| {
                let key = quote(key);
                message!(lang, "The prefix of {key} is reserved for MCP.", "{key} の接頭辞は MCP の予約です。", key)
            });
        }
    }
}

/// Letters and digits, with `inner` allowed between them.
fn is_word(text: &str, inner: &str) -> bool {
    let is_inner = |character| inner.contains(character);
    text.trim_matches(is_inner) == text
        && text.chars().all(|character| character.is_ascii_alphanumeric() || is_inner(character))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn follows_the_grammar() {
        let is_valid = |key: &str| is_silent(&RULE, "spec", tool_with(json!({"_meta": {key: 1}})));
        assert!(
            ["ui", "ui/resourceUri", "com.example.mcp/a_b", "a/", "io.modelcontextprotocol/ui"]
                .into_iter()
                .all(is_valid)
        );
        assert!(!["a-", "/a", "1a/b", "a..b/c", "a/b/c", "a b", "dev.mcp/a"].into_iter().any(is_valid));
    }
}
