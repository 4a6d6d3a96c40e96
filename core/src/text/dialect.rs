//! Which word lists apply to a text.

use super::quality::{GRAMMAR, LEXICON};
use super::{Classes, Language, Script, Token, tokens};

const LATIN: [Language; 5] =
    [Language::English, Language::Spanish, Language::German, Language::French, Language::Portuguese];
/// How many tokens are enough to tell the language by.
const SAMPLE: usize = 48;

/// The language to assume for each script that several languages share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    latin: Language,
    han: Language,
    /// Names are nearly always English, so only English text can be seen to repeat one.
    pub is_english: bool,
}

impl Dialect {
    pub fn of(text: &str) -> Self {
        let sample: Vec<Token> = tokens(text).take(SAMPLE).collect();
        let has_kana = sample.iter().any(|token| matches!(token.script, Script::Hiragana | Script::Katakana));
        let (mut latin, mut most) = (Language::English, 0);
        for language in LATIN {
            let (mut votes, mut rest) = (0, &sample[..]);
            // A token has two votes at most, so the count can stop once a language is too far behind to win.
            while !rest.is_empty() && votes + 2 * rest.len() > most {
                votes +=
                    LEXICON.longest(rest, language).map_or(0, |(_, classes)| 1 + usize::from(classes.has(GRAMMAR)));
                rest = &rest[1..];
            }
            if votes > most {
                (latin, most) = (language, votes);
            }
        }
        let ascii_words = sample.iter().filter(|token| text.as_bytes()[token.start as usize].is_ascii()).count();
        Self {
            latin,
            han: if has_kana { Language::Japanese } else { Language::Chinese },
            is_english: latin == Language::English && ascii_words * 2 >= sample.len(),
        }
    }

    /// How many words an unlisted token stands for. German writes a compound as one.
    pub(super) fn words_in(self, token: Token) -> f32 {
        if self.latin == Language::German && token.end - token.start >= 13 { 1.8 } else { 1.0 }
    }

    /// The length and classes of the listed phrase that `tokens` starts with. English is understood in every text.
    pub(super) fn lookup(self, tokens: &[Token]) -> Option<(usize, Classes)> {
        let language = match tokens.first()?.script {
            Script::Word | Script::Number => self.latin,
            Script::Han => self.han,
            Script::Hiragana | Script::Katakana => Language::Japanese,
            Script::Hangul => Language::Korean,
        };
        let borrows_english = language == self.latin && language != Language::English;
        LEXICON
            .longest(tokens, language)
            .or_else(|| borrows_english.then(|| LEXICON.longest(tokens, Language::English))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_languages_apart() {
        for (text, language) in [
            ("Rolls a die for the player.", Language::English),
            ("Löscht die Datei aus dem Ordner.", Language::German),
            ("Elimina el archivo de la carpeta y sus copias.", Language::Spanish),
            ("Supprime le fichier dans un dossier.", Language::French),
            ("Remove o arquivo da pasta e não faz uma cópia.", Language::Portuguese),
            ("", Language::English),
        ] {
            assert_eq!(Dialect::of(text).latin, language, "{text}");
        }
        assert_eq!(Dialect::of("ファイルを削除します").han, Language::Japanese);
        assert!(!Dialect::of("删除文件").is_english);
    }
}
