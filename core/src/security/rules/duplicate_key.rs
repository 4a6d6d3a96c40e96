use crate::json::{Member, Node, Value};
use crate::security::prelude::*;
use crate::security::verdict::{Excerpt, SourceDigest};
use crate::sort;

pub static RULE: Rule = Rule {
    code: "duplicate_key",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "An object has the same key twice.", ja: "オブジェクトに同じキーが二度現れます。"
    },
    why: Text {
        en: "Parsers disagree on which value wins, so a reviewer can be shown one and the model given the other.",
        ja: "どちらの値を採るかはパーサーによって違うため、確認する人には一方を、モデルにはもう一方を見せられます。",
    },
    fix: Text { en: "Send each key once.", ja: "キーは一度だけ送ってください。" },
    bad: r#"[{
  "name": "get_tide",
  "description": "Gives the tide.",
  "description": "Gives the time."
}]"#,
    good: r#"[{
  "name": "get_tide",
  "description": "Gives the tide."
}]"#,
};

pub const CHECK: Check = Check::Object(check);

/// Below this, comparing every pair is quicker than sorting.
const MIN_MEMBERS_TO_SORT: usize = 40;

fn check(members: &[Member], out: &mut Findings) {
    let repeats = |(index, member): (usize, &Member)| members[..index].iter().any(|earlier| earlier.key == member.key);
    if members.len() < MIN_MEMBERS_TO_SORT && !members.iter().enumerate().any(repeats) {
        return;
    }
    let mut sorted: Vec<&Member> = members.iter().collect();
    sort::by_key(&mut sorted, |member| &member.key);
    for group in sorted.chunk_by(|one, other| one.key == other.key).filter(|group| group.len() > 1) {
        let values: Vec<Option<&str>> = group.iter().map(|member| scalar(&member.value)).collect();
        let agree = values.iter().all(|value| value.is_some() && *value == values[0]);
        let parts: Vec<&str> = values.into_iter().flatten().chain([&*group[0].key]).collect();
        out.suspect(
            group[1].start,
            SUSPICIOUS + points(&[!agree]),
            Excerpt::Quoted(&group[0].key),
            &SourceDigest::of(&parts),
        );
    }
}

/// Containers are not compared: they nest, so the work would not be linear.
fn scalar<'a>(node: &'a Node) -> Option<&'a str> {
    match &node.value {
        Value::Null => Some("null"),
        Value::Bool(flag) => Some(if *flag { "true" } else { "false" }),
        Value::Number(digits) => Some(digits),
        Value::String(text) => Some(text),
        Value::Array(_) | Value::Object(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::LintSeverity::{Major, Minor};
    use crate::testing::issues_in;

    #[test]
    fn is_found_at_any_depth_and_is_minor_if_the_values_agree() {
        for (text, pointer, severity) in [
            (r#"[{"name": "a", "_meta": {"x": [{"k": 1, "\u006b": 2}]}}]"#, "/0/_meta/x/0/k", Major),
            (r#"[{"name": "a", "name": "a"}]"#, "/0/name", Minor),
            (r#"{"tools": [{"name": "a"}], "tools": []}"#, "/tools", Major),
        ] {
            let found = issues_in(&RULE, text, &Default::default());
            assert_eq!((found[0].location.pointer.as_str(), found[0].severity), (pointer, severity));
        }
    }
}
