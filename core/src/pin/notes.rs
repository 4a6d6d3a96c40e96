//! What a reader should know about a comparison, though it fails nothing.

use super::list::List;
use super::review::Review;
use crate::lang::{Lang, quote, tr};

pub fn notes(review: &Review, unpinned_fields: Option<&[String]>, unlisted_count: Option<u32>) -> Vec<String> {
    let (lang, seen, pinned) = (review.lang, &review.seen, review.pinned.as_ref());
    let notes = [
        pinned.and_then(|pinned| version(pinned, seen, lang)),
        pinned.and_then(|pinned| era(pinned, seen, lang)),
        unpinned_fields.map(|fields| guardbee(fields, lang)),
        review.catalog.is_partial().then(|| {
            tr!(
                lang,
                "This is one page of a longer list, so the tools on the others were not seen.",
                "一覧の 1 ページだけのため、他のページのツールは確認していません。"
            )
        }),
        unlisted_count.map(|count| {
            tr!(
                lang,
                "Too many security findings to list: {count} more, and none worse than those shown.",
                "セキュリティの指摘が多すぎるため {count} 件を省略しました。表示したものより重いものはありません。"
            )
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn version(pinned: &List, seen: &List, lang: Lang) -> Option<String> {
    let (old, new) = (quote(pinned.server.version.as_ref()?), quote(seen.server.version.as_ref()?));
    (old != new).then(|| {
        tr!(
            lang,
            "The server says that it is version {new}, and said {old} when it was pinned.",
            "サーバーが名乗るバージョンは {new} です（固定時は {old}）。"
        )
    })
}

fn era(pinned: &List, seen: &List, lang: Lang) -> Option<String> {
    let (old, new) = (pinned.era?.name(), seen.era?.name());
    (old != new).then(|| {
        tr!(
            lang,
            "This list is from the {new} era of the protocol, which has no pin yet. It was held to the {old} one.",
            "この一覧はプロトコルの {new} 世代のもので、まだ固定されていません。{old} 世代の固定内容と比較しました。"
        )
    })
}

fn guardbee(fields: &[String], lang: Lang) -> String {
    let note = tr!(
        lang,
        "This baseline is GuardBee's. Until the next `forecall baseline`, these are unpinned: `title`, `icons`, \
         `execution`, `_meta`, unknown keys, and the server's `instructions`.",
        "GuardBee のベースラインです。次の `forecall baseline` まで、`title`、`icons`、`execution`、`_meta`、未知のキー、\
         サーバーの `instructions` は固定されません。"
    );
    if fields.is_empty() {
        return note;
    }
    let fields = lang.list(fields, fields.len());
    lang.join(&note, &tr!(lang, "This server sends {fields}.", "このサーバーは {fields} を送っています。"))
}
