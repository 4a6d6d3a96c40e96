//! The language of Forecall's own messages.

use serde::{Deserialize, Serialize};

/// The language in which messages are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Ja,
}

/// A fixed text in every [`Lang`].
#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub en: &'static str,
    pub ja: &'static str,
}

impl Text {
    pub fn get(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.en,
            Lang::Ja => self.ja,
        }
    }
}

/// Formats the English or the Japanese template, with variables captured as `format!` captures them.
macro_rules! tr {
    ($lang:expr, $en:literal, $ja:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($en),
            $crate::lang::Lang::Ja => format!($ja),
        }
    };
}
pub(crate) use tr;

impl Lang {
    /// Two sentences in a row. Japanese puts no space between them.
    pub(crate) fn join(self, first: &str, second: &str) -> String {
        tr!(self, "{first} {second}", "{first}{second}")
    }

    /// A quotation that ends our sentence. It gets a full stop unless it brings its own.
    pub(crate) fn closing_quote(self, text: &str) -> String {
        let is_closed = text.ends_with(['.', '!', '?', '…', '。', '！', '？']);
        match (self, is_closed) {
            (_, true) => format!("`{text}`"),
            (Lang::En, false) => format!("`{text}`."),
            (Lang::Ja, false) => format!("`{text}`。"),
        }
    }

    /// Such as "a, b and c".
    pub(crate) fn and(self, names: &[&str]) -> String {
        match (self, names) {
            (Lang::En, [first @ .., last]) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
            _ => names.join("、"),
        }
    }

    /// The first few names, quoted, and how many were left out.
    pub(crate) fn list(self, names: &[impl AsRef<str>], total: usize) -> String {
        self.list_at_most(4, names, total)
    }

    pub(crate) fn list_at_most(self, limit: usize, names: &[impl AsRef<str>], total: usize) -> String {
        let shown: Vec<String> = names.iter().take(limit).map(|name| quote(name.as_ref())).collect();
        let (rest, shown) = (total - shown.len(), shown.join(Text { en: ", ", ja: "、" }.get(self)));
        if rest == 0 { shown } else { tr!(self, "{shown} and {rest} more", "{shown} ほか {rest} 件") }
    }
}

/// Where a tool's name is only shown, it is cut to this.
pub const MAX_NAME_CHARS: usize = 256;

/// A server's text inside one of our messages: marked off, and short whatever was sent.
pub fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, 80))
}

/// At most `limit` characters, the last of them an ellipsis if any were cut.
pub fn shorten(text: &str, limit: usize) -> String {
    let mut starts = text.char_indices().map(|(start, _)| start).skip(limit - 1);
    match (starts.next(), starts.next()) {
        (Some(cut), Some(_)) => format!("{}…", &text[..cut]),
        _ => text.to_owned(),
    }
}

/// The ending of an English noun after `count`.
pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortens_only_past_the_limit() {
        assert_eq!(shorten("日本語", 3), "日本語");
        assert_eq!(shorten("日本語だ", 3), "日本…");
    }

    #[test]
    fn a_quotation_ends_in_one_full_stop() {
        assert_eq!(Lang::En.closing_quote("Do it."), "`Do it.`");
        assert_eq!(Lang::En.closing_quote("do it"), "`do it`.");
        assert_eq!(Lang::Ja.closing_quote("読むこと。"), "`読むこと。`");
        assert_eq!(Lang::Ja.closing_quote("読むこと"), "`読むこと`。");
    }

    #[test]
    fn lists_a_few_names_and_counts_the_rest() {
        assert_eq!(Lang::En.list(&["a", "b"], 2), "`a`, `b`");
        assert_eq!(Lang::En.list(&["a", "b", "c", "d", "e"], 9), "`a`, `b`, `c`, `d` and 5 more");
    }
}
