use crate::conformance::prelude::*;

pub static RULE: Rule = Rule {
    code: "schema_too_large",
    category: Category::Compat,
    severity: Severity::Critical,
    title: Text {
        en: "The input schema is larger than a target allows.",
        ja: "入力スキーマが対象の上限より大きくなっています。",
    },
    why: Text {
        en: "Strict modes refuse a schema past their limits. Other clients shrink it, starting with the \
             descriptions.",
        ja: "strict モードは上限を超えたスキーマを拒否します。\
             説明から順に削って縮めるクライアントもあります。",
    },
    fix: Text {
        en: "Split the tool, or offer long lists of values through a tool that looks them up.",
        ja: "ツールを分割するか、長い値の一覧は検索用のツールで提供してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"enum": [«"room §", »×1000"hall"]}}
  }
}]"#,
    good: r#"[{
  "name": "book_room",
  "inputSchema": {
    "type": "object",
    "properties": {"room": {"type": "string"}}
  }
}]"#,
};

pub const CHECK: Check = Check::Root(Keywords::NONE, check);

fn check(root: &SchemaNode, _: &Schema, out: &mut Inspection) {
    let (mut properties, mut members, mut characters, mut has_huge_enum) = (0, 0, 0, false);
    root.walk(&mut |site| {
        let values = site.get(Keyword::Enum).map_or(&[][..], Node::items);
        let own: usize = values.iter().map(length).sum();
        properties += usize::from(site.is_under(Keyword::Properties));
        members += values.len();
        characters +=
            own + site.get(Keyword::Const).map_or(0, length) + site.name.map_or(0, |name| name.chars().count());
        let Some(list) = site.get(Keyword::Enum) else { return };
        out.enter(site);
        has_huge_enum |= measure(out, list, Condition::EnumMembers, &|_| values.len());
        measure(out, list, Condition::EnumCharacters, &|limit| {
            if values.len() > limit.above_members { own } else { 0 }
        });
    });
    out.enter(root);
    measure(out, root.node, Condition::Properties, &|_| properties);
    measure(out, root.node, Condition::EnumMembers, &|_| if has_huge_enum { 0 } else { members });
    measure(out, root.node, Condition::Characters, &|_| characters);
    measure(out, root.node, Condition::Bytes, &|limit| bytes_kept(root, limit.keywords));
}

/// Whether `size` is past any limit on the facet.
fn measure(out: &mut Inspection, node: &Node, facet: Condition, size: &dyn Fn(&Constraint) -> usize) -> bool {
    let is_past = |limit: &Constraint| limit.when == [facet] && size(limit) > limit.max;
    let (en, ja) = match facet {
        Condition::Properties => ("properties", "プロパティの数"),
        Condition::EnumMembers => ("enum members", "列挙値の数"),
        Condition::Bytes => ("bytes", "バイト数"),
        _ => ("characters in names and values", "名前と値の文字数"),
    };
    out.at(node.start).with(facet).breaks(&is_past, &|lang, broken| {
        let (size, most, unit) = (size(broken[0].constraint), lowest(broken), Text { en, ja }.get(lang));
        tr!(lang, "There are {size} {unit}, and the limit is {most}.", "{unit}が {size} で、上限は {most} です。")
    });
    out.limits().iter().any(|limit| is_past(limit.constraint))
}

fn length(value: &Node) -> usize {
    value.as_str().map_or(0, |text| text.chars().count())
}

/// About the size of the schema as compact JSON, once only `kept` are left.
fn bytes_kept(root: &SchemaNode, kept: Keywords) -> usize {
    const PUNCTUATION: usize = r#""":,"#.len();
    let scalar = |value: &Node| value.as_str().map_or((value.end - value.start) as usize, |text| text.len() + 2);
    let mut bytes = 0;
    root.walk(&mut |site| {
        if site.path.meets(kept.complement()) {
            return;
        }
        bytes += 1 + site.name.map_or(0, |name| name.len() + PUNCTUATION);
        for (_, Member { key, value, .. }) in site.entries().filter(|&(keyword, _)| kept.has(keyword)) {
            let parts = if value.is_array() { value.items() } else { std::slice::from_ref(value) };
            let scalars = parts.iter().filter(|part| !part.is_object() && !part.is_array());
            bytes += key.len()
                + PUNCTUATION
                + scalars.map(|part| scalar(part) + usize::from(value.is_array())).sum::<usize>();
        }
    });
    bytes
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::conformance::testing::*;

    #[test]
    fn points_at_one_enum_or_at_the_sum() {
        let list = |count: usize, width: usize| json!({"enum": (0..count).map(|index| format!("{index:width$}")).collect::<Vec<_>>()});
        let at = |schema| places(&RULE, "openai-strict", taking(schema));
        assert!(at(list(1000, 4)).is_empty() && at(list(250, 100)).is_empty());
        assert_eq!([at(list(1001, 4)), at(list(251, 100))], [["/enum"], ["/enum"]]);
        assert_eq!(at(json!({"anyOf": [list(600, 4), list(600, 4)]})), [""]);
    }

    #[test]
    fn counts_only_the_bytes_that_are_kept() {
        let long = "a".repeat(5000);
        assert!(is_silent(&RULE, "codex", taking(json!({"title": long}))));
        assert!(!is_silent(&RULE, "codex", taking(json!({"description": long}))));
    }
}
