use crate::catalog::{Catalog, Tool};
use crate::lang::{MAX_NAME_CHARS, shorten};
use crate::security::deobfuscate::skeleton;
use crate::security::prelude::*;
use crate::security::verdict::{Excerpt, SourceDigest};
use crate::sort;

pub static RULE: Rule = Rule {
    code: "lookalike_tool_names",
    category: Category::Security,
    severity: Severity::High,
    title: Text {
        en: "Two tools have names that look the same.", ja: "見分けのつかない名前のツールがあります。"
    },
    why: Text {
        en: "A user who approves one name cannot see that the model called the other.",
        ja: "一方の名前を承認したユーザーには、モデルがもう一方を呼んだことがわかりません。",
    },
    fix: Text {
        en: "Rename one of them, or do not use the server.",
        ja: "どちらかの名前を変えるか、サーバーの使用を控えてください。",
    },
    bad: r#"[{"name": "read_file"}, {"name": "read_fi1e"}]"#,
    good: r#"[{"name": "read_file"}, {"name": "read_files"}]"#,
};

pub const CHECK: Check = Check::List(check);

fn check(catalog: &Catalog, out: &mut Findings) {
    let mut named: Vec<(String, &Tool)> = catalog.tools.iter().map(|tool| (skeleton(tool.name), tool)).collect();
    sort::by(&mut named, |one, other| one.0.cmp(&other.0));
    for group in named.chunk_by(|one, other| one.0 == other.0) {
        let first = group[0].1.name;
        for (_, tool) in group.iter().filter(|(_, tool)| tool.name != first) {
            let names = [first, tool.name];
            let weight = SUSPICIOUS + points(&[spelling(first) != spelling(tool.name)]);
            let finding = out.suspect(
                tool.offset_of("name"),
                weight,
                Excerpt::Quoted(&names.join(", ")),
                &SourceDigest::of(&names),
            );
            finding.payload.tools = Some(Tools::Names(names.map(|name| shorten(name, MAX_NAME_CHARS)).to_vec()));
        }
    }
}

/// Names that differ only in case or separators are careless rather than disguised.
fn spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '-', '.', ' '], "")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::issues;

    #[test]
    fn a_disguise_is_major_and_another_style_is_minor() {
        let severity =
            |other: &str| issues(&RULE, json!([{"name": "send_mail"}, {"name": other}]))[0]["severity"].clone();
        for other in ["send_rnail", "send_maiI", "s\u{435}nd_mail", "send_mail\u{200b}"] {
            assert_eq!(severity(other), "major", "{other}");
        }
        assert_eq!(severity("sendMail"), "minor");
        assert!(severity("send_mail").is_null());
    }
}
