//! Splits text into tokens. The build script shares this file, so that word lists are split as text is.

/// How a token is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// A word of a language that puts spaces between words, or one part of a camelCase name.
    Word,
    /// Starts with a digit.
    Number,
    /// One Chinese character.
    Han,
    /// One character.
    Hiragana,
    /// A whole run, which is a loan word.
    Katakana,
    /// One syllable.
    Hangul,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    /// A hash of the token without case and without a regular English ending.
    pub stem: u32,
    pub script: Script,
}

/// Extends the hash of a word by a character, or the hash of a phrase by a token.
pub const fn extend(hash: u32, next: u32) -> u32 {
    (hash.rotate_left(13) ^ next).wrapping_mul(0x9E37_79B1).wrapping_add(0x7F4A_7C15)
}

/// How many of a hash's top bits choose its bucket in a lexicon.
pub const BUCKET_BITS: u32 = 12;

pub const fn bucket_of(hash: u32) -> usize {
    (hash >> (u32::BITS - BUCKET_BITS)) as usize
}

pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, position: 0 }
}

pub struct Tokens<'a> {
    text: &'a str,
    position: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (start, first, script) = loop {
            let (start, character) = (self.position, self.peek()?);
            self.position += character.len_utf8();
            if let Some(script) = script_of(character) {
                break (start, character, script);
            }
        };
        match script {
            Script::Word | Script::Number => self.finish_word(first),
            Script::Katakana => {
                while let Some(next) = self.peek().filter(|&next| script_of(next) == Some(script)) {
                    self.position += next.len_utf8();
                }
            }
            Script::Han | Script::Hiragana | Script::Hangul => {}
        }
        Some(Token {
            start: start as u32,
            end: self.position as u32,
            stem: stem(&self.text[start..self.position]),
            script,
        })
    }
}

impl Tokens<'_> {
    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.position)? {
            byte @ 0..0x80 => Some(byte as char),
            _ => self.text[self.position..].chars().next(),
        }
    }

    fn finish_word(&mut self, mut previous: char) {
        while let Some(next) = self.peek() {
            let continues = matches!(script_of(next), Some(Script::Word | Script::Number)) || is_combining(next);
            if !continues || (previous.is_ascii_lowercase() && next.is_ascii_uppercase()) {
                break;
            }
            self.position += next.len_utf8();
            previous = next;
        }
    }
}

#[inline]
fn script_of(character: char) -> Option<Script> {
    match character {
        'a'..='z' | 'A'..='Z' => Some(Script::Word),
        '0'..='9' => Some(Script::Number),
        '\0'..='\x7f' | '・' => None,
        '\u{4e00}'..='\u{9fff}' | '\u{3400}'..='\u{4dbf}' | '\u{20000}'..='\u{3134f}' | '々' => Some(Script::Han),
        '\u{3041}'..='\u{309f}' => Some(Script::Hiragana),
        '\u{30a1}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => Some(Script::Katakana),
        '\u{ac00}'..='\u{d7a3}' => Some(Script::Hangul),
        '０'..='９' => Some(Script::Number),
        _ => character.is_alphanumeric().then_some(Script::Word),
    }
}

/// Accents written as characters of their own, and the Indic and Thai marks that are not letters.
fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{970}'..='\u{dff}' | '\u{e47}'..='\u{e4e}')
}

fn stem(word: &str) -> u32 {
    let (root, ending) = split_ending(word);
    let hash = if root.is_ascii() {
        root.bytes().fold(0, |hash, byte| extend(hash, byte.to_ascii_lowercase().into()))
    } else {
        root.chars().flat_map(char::to_lowercase).fold(0, |hash, character| extend(hash, character.into()))
    };
    ending.map_or(hash, |letter| extend(hash, letter.into()))
}

/// The root, and a letter to put back. Short words are left alone, or "note" would become "not".
fn split_ending(word: &str) -> (&str, Option<u8>) {
    let cut = |word: &str, ending: &[u8], shortest_root: usize| {
        let root = word.len().checked_sub(ending.len()).filter(|&root| root >= shortest_root)?;
        word.as_bytes()[root..].eq_ignore_ascii_case(ending).then_some(root)
    };
    if !matches!(word.as_bytes().last().map(u8::to_ascii_lowercase), Some(b's' | b'd' | b'g' | b'e')) {
        return (word, None);
    }
    if let Some(root) = cut(word, b"ies", 2).or_else(|| cut(word, b"ied", 2)) {
        return (&word[..root], Some(b'y'));
    }
    let singular = &word[..cut(word, b"s", 3).filter(|_| cut(word, b"ss", 0).is_none()).unwrap_or(word.len())];
    let root = cut(singular, b"ing", 4).or_else(|| cut(singular, b"ed", 4)).or_else(|| cut(singular, b"e", 4));
    (&singular[..root.unwrap_or(singular.len())], None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        tokens(text).map(|token| &text[token.start as usize..token.end as usize]).collect()
    }

    #[test]
    fn splits_names_and_prose() {
        assert_eq!(split("getUser_byID, v2.1 größer"), ["get", "User", "by", "ID", "v2", "1", "größer"]);
        assert_eq!(split("ファイルを削除 파일"), ["ファイル", "を", "削", "除", "파", "일"]);
    }

    #[test]
    fn stems_ignore_case_and_regular_endings() {
        for forms in [["delete", "Deletes", "deleting"], ["query", "queries", "QUERIED"], ["Été", "été", "étés"]]
        {
            assert!(forms.iter().all(|form| stem(form) == stem(forms[0])), "{forms:?}");
        }
        assert_ne!(stem("notes"), stem("not"));
    }
}
