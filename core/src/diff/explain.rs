//! Says what an edit does, where its keyword tells more than its reason.

use super::edit::Edit;
use super::reason::Reason;
use crate::json::Node;
use crate::lang::Text;
use crate::schema::Keyword;

/// In English and in Japanese.
type Sentence = (&'static str, &'static str);

/// `pointer` is the edit's own.
pub fn explain(edit: &Edit, pointer: &str) -> Text {
    let mut segments = pointer.rsplit('/');
    // Directly under `properties`, a key is the name of a parameter.
    let key = segments.next().filter(|_| segments.next() != Some("properties")).unwrap_or_default();
    let flag = edit.new.and_then(Node::as_bool);
    let sentence = match edit.reason {
        Reason::HintChanged => hint(key, flag),
        Reason::InputNarrowed => narrowed(Keyword::of(key), flag),
        Reason::InputWidened => widened(Keyword::of(key)),
        Reason::Undecidable if key == "pattern" => Some((
            "A pattern changed, and may refuse other values than before.",
            "パターンが変わり、拒否される値が変わる可能性があります。",
        )),
        _ => None,
    };
    sentence.map_or(edit.reason.text(), |(en, ja)| Text { en, ja })
}

/// A hint that is not `true` or `false` says nothing.
fn hint(key: &str, value: Option<bool>) -> Option<Sentence> {
    Some(match (key, value) {
        ("readOnlyHint", Some(true)) => ("Now marked as read-only.", "読み取り専用とされました。"),
        ("readOnlyHint", Some(false)) => ("Now marked as not read-only.", "読み取り専用ではないとされました。"),
        ("readOnlyHint", None) => {
            ("No longer says if it is read-only.", "読み取り専用かどうかの指定がなくなりました。")
        }
        ("destructiveHint", Some(true)) => ("Now marked as destructive.", "破壊的とされました。"),
        ("destructiveHint", Some(false)) => ("Now marked as not destructive.", "破壊的ではないとされました。"),
        ("destructiveHint", None) => ("No longer says if it is destructive.", "破壊的かどうかの指定がなくなりました。"),
        ("idempotentHint", Some(true)) => ("Now marked as safe to repeat.", "繰り返しても安全とされました。"),
        ("idempotentHint", Some(false)) => {
            ("Now marked as not safe to repeat.", "繰り返すと安全ではないとされました。")
        }
        ("openWorldHint", Some(true)) => ("Now marked as reaching outside.", "外部にアクセスするとされました。"),
        ("openWorldHint", Some(false)) => ("Now marked as not reaching outside.", "外部にアクセスしないとされました。"),
        _ => return None,
    })
}

fn narrowed(keyword: Keyword, value: Option<bool>) -> Option<Sentence> {
    Some(match keyword {
        Keyword::AdditionalProperties | Keyword::UnevaluatedProperties if value == Some(false) => {
            ("Extra arguments are now refused.", "余分な引数は拒否されるようになりました。")
        }
        Keyword::Required => ("A parameter is now required.", "引数が必須になりました。"),
        Keyword::Type => ("A type is no longer accepted.", "受け付けられなくなった型があります。"),
        Keyword::Enum | Keyword::Const => {
            ("Some values are no longer accepted.", "受け付けられなくなった値があります。")
        }
        Keyword::Pattern | Keyword::Format => ("A value must now have a set form.", "値の書式が制限されました。"),
        Keyword::Items => ("A list's items are now restricted.", "配列の要素が制限されました。"),
        _ if Keyword::BOUNDS.contains(keyword) => ("A limit is now tighter.", "上限や下限が厳しくなりました。"),
        _ => return None,
    })
}

fn widened(keyword: Keyword) -> Option<Sentence> {
    Some(match keyword {
        Keyword::AdditionalProperties => ("More extra arguments are accepted.", "余分な引数の制限が緩くなりました。"),
        Keyword::Required => ("A parameter is now optional.", "引数が省略可能になりました。"),
        Keyword::Type | Keyword::Enum | Keyword::Const => ("More values are accepted.", "受け付ける値が増えました。"),
        _ if Keyword::BOUNDS.contains(keyword) => ("A limit is now looser.", "上限や下限が緩くなりました。"),
        _ => return None,
    })
}
