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

pub const CHECK: Check = Check::Root(Keywords::empty(), check);

fn check(root: &SchemaNode, _: &Schema, out: &mut Checker) {
    let (mut properties, mut members, mut characters, mut has_huge_enum) = (0, 0, 0, false);
    root.walk(&mut |subschema| {
        let values = subschema.get(Keyword::Enum).map_or(&[][..], Node::items);
        let own: usize = values.iter().map(length).sum();
        properties += usize::from(subschema.is_under(Keyword::Properties));
        members += values.len();
        characters += own
            + subschema.get(Keyword::Const).map_or(0, length)
            + subschema.name.map_or(0, |name| name.chars().count());
        let Some(list) = subschema.get(Keyword::Enum) else { return };
        out.enter(subschema);
        has_huge_enum |= measure(out, list, Condition::EnumMembers, &|_| values.len());
        measure(out, list, Condition::EnumCharacters, &|constraint| {
            if values.len() > constraint.above_members { own } else { 0 }
        });
    });
    out.enter(root);
    measure(out, root.node, Condition::Properties, &|_| properties);
    measure(out, root.node, Condition::EnumMembers, &|_| if has_huge_enum { 0 } else { members });
    measure(out, root.node, Condition::Characters, &|_| characters);
    measure(out, root.node, Condition::Bytes, &|constraint| bytes_kept(root, constraint.keywords));
}

/// Reports `size` if it exceeds a constraint with this condition, and returns whether it does.
fn measure(out: &mut Checker, node: &Node, condition: Condition, size: &dyn Fn(&Constraint) -> usize) -> bool {
    let is_past = |constraint: &Constraint| constraint.when == condition && size(constraint) > constraint.max;
    let (en, ja) = match condition {
        Condition::Properties => ("properties", "プロパティの数"),
        Condition::EnumMembers => ("enum members", "列挙値の数"),
        Condition::Bytes => ("bytes", "バイト数"),
        _ => ("characters in names and values", "名前と値の文字数"),
    };
    out.at(node.start).with(condition).breaks(&is_past, &|lang, broken| {
        let (size, max, unit) = (size(broken[0].constraint), lowest_max(broken), Text { en, ja }.get(lang));
        message!(
            lang,
            "There are {size} {unit}, and the limit is {max}.",
            "{unit}が {size} で、上限は {max} です。",
            size,
            unit,
            max
        )
    });
    out.constraints().iter().any(|each| is_past(each.constraint))
}

fn length(value: &Node) -> usize {
    value.as_str().map_or(0, |text| text.chars().count())
}

/// The approximate size of the schema as compact JSON, counting only the keywords in `kept`.
fn bytes_kept(root: &SchemaNode, kept: Keywords) -> usize {
    const PUNCTUATION: usize = r#""":,"#.len();
    let scalar = |value: &Node| value.as_str().map_or((value.end - value.start) as usize, |text| text.len() + 2);
    let mut bytes = 0;
    root.walk(&mut |subschema| {
        if !subschema.path.is_subset(kept) {
            return;
        }
        bytes += 1 + subschema.name.map_or(0, |name| name.len() + PUNCTUATION);
        for (_, Member { key, value, .. }) in subschema.entries().filter(|&(keyword, _)| kept.contains(keyword)) {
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
        let at = |schema| pointers(&RULE, "openai-strict", with_parameter(schema));
        assert!(at(list(1000, 4)).is_empty() && at(list(250, 100)).is_empty());
        assert_eq!([at(list(1001, 4)), at(list(251, 100))], [["/enum"], ["/enum"]]);
        assert_eq!(at(json!({"anyOf": [list(600, 4), list(600, 4)]})), [""]);
    }

    #[test]
    fn counts_only_the_bytes_that_are_kept() {
        let long = "a".repeat(5000);
        assert!(is_silent(&RULE, "codex", with_parameter(json!({"title": long}))));
        assert!(!is_silent(&RULE, "codex", with_parameter(json!({"description": long}))));
    }
}
