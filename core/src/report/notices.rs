use serde::Serialize;

use crate::catalog::Catalog;
use crate::lang::{Lang, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NoticeCode {
    PartialList,
    NoTools,
    NoInstructions,
}

/// Something about the input that limits what the report can say.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    pub code: NoticeCode,
    pub message: &'static str,
}

pub fn notices(catalog: &Catalog, lang: Lang) -> Vec<Notice> {
    let conditions = [
        (NoticeCode::PartialList, catalog.is_partial()),
        (NoticeCode::NoTools, catalog.tools.is_empty()),
        (NoticeCode::NoInstructions, !catalog.is_dump()),
    ];
    let holding = conditions.into_iter().filter(|&(_, holds)| holds);
    holding.map(|(code, _)| Notice { code, message: code.message().get(lang) }).collect()
}

impl NoticeCode {
    fn message(self) -> Text {
        match self {
            Self::PartialList => Text {
                en: "This list is partial: its `nextCursor` says that the server has more tools.",
                ja: "この一覧は一部だけです。`nextCursor` があるので、サーバーにはまだツールがあります。",
            },
            Self::NoTools => Text {
                en: "The list has no tools. A server often lists none when a setting or variable is missing.",
                ja: "一覧にツールがありません。設定や環境変数が足りないと、ツールを返さないサーバーがあります。",
            },
            Self::NoInstructions => Text {
                en: "The input does not record the server's instructions, so they were not checked.",
                ja: "入力にサーバーの instructions が記録されていないため、その検査は行っていません。",
            },
        }
    }
}
