//! Finds a sentence's listed phrases and addresses, and the markers that are recognised by their spelling.

use super::address::{is_address, is_brand};
use super::mood::{Mood, stands_as_verb};
use super::sentence::width;
use super::spelling::{as_written, marker_classes};
use super::words::*;
use crate::text::{Language, Script, ScriptLanguages, Token, uninflected};

/// The languages that are tried on a sentence that has some of their words.
const KNOWN_BY_WORDS: [Language; 7] = [
    Language::Spanish,
    Language::German,
    Language::French,
    Language::Portuguese,
    Language::Italian,
    Language::Indonesian,
    Language::Turkish,
];
/// A sentence with fewer words is only matched as English, unless its letters show its language.
const MIN_FOREIGN_WORDS: usize = 4;
/// In bytes. An account's number is the only address that is a single token.
const MIN_ACCOUNT_LENGTH: u32 = 10;

/// A listed phrase, an address or a marker in a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub classes: Classes,
    /// In half-words from the start of the sentence.
    pub start: u32,
    pub end: u32,
    /// How many commas come before it, and how many stronger pauses.
    pub commas: u32,
    pub pauses: u32,
    pub is_quoted: bool,
    /// In Japanese, Korean and Turkish, what governs a word comes after it.
    pub is_head_final: bool,
    pub mood: Mood,
}

/// Matches the sentence in the language whose lists cover most of it. Each sentence gets its own language, because an
/// injection need not be in that of the text around it.
pub fn find_matches(text: &str, tokens: &[Token]) -> (Vec<Match>, ScriptLanguages) {
    let covered = |matches: &[Match], classes: Classes| -> u32 {
        matches.iter().filter(|matched| matched.classes.has(classes)).map(|matched| matched.end - matched.start).sum()
    };
    let english = Matcher::new(text, tokens, Language::English).read();
    let words = tokens.iter().filter(|token| token.script == Script::Word).count();
    let written = tokens.first().zip(tokens.last()).map_or("", |(a, z)| &text[a.start as usize..z.end as usize]);
    let by_letters = if written.is_ascii() { None } else { written.chars().find_map(language_of_letter) };
    if by_letters.is_none() && (words < MIN_FOREIGN_WORDS || covered(&english.0, GRAMMAR) as usize * 3 >= words) {
        return english;
    }
    let everything = Classes::all();
    let better = |best: (Vec<Match>, _), next: (Vec<Match>, _)| {
        if covered(&next.0, everything) > covered(&best.0, everything) { next } else { best }
    };
    // One word proves nothing: "still" is German too.
    let has_listed_words = |&language: &Language| {
        let listed = (0..tokens.len()).filter_map(|at| LEXICON.longest(&tokens[at..], language));
        listed.map(|(length, _)| length).sum::<usize>() > 1
    };
    let least = covered(&english.0, everything) + 2;
    let foreign = KNOWN_BY_WORDS.into_iter().filter(has_listed_words).chain(by_letters);
    let read = |language| Matcher::new(text, &uninflected(text, tokens, language), language).read();
    foreign.map(read).filter(|(matches, _)| covered(matches, everything) > least).fold(english, better)
}

/// The language that a letter suggests. Their words are mostly inflected or short, so few are found as they stand.
fn language_of_letter(letter: char) -> Option<Language> {
    match letter {
        'А'..='я' => Some(Language::Russian),
        'ı' | 'İ' | 'ş' | 'Ş' | 'ğ' => Some(Language::Turkish),
        'đ' | 'Đ' | 'ơ' | 'ư' | 'Ạ'..='ỹ' => Some(Language::Vietnamese),
        _ => None,
    }
}

struct Matcher<'a> {
    text: &'a str,
    tokens: &'a [Token],
    languages: ScriptLanguages,
    /// The position and punctuation state for the next match. Its classes, end and mood are filled in later.
    next: Match,
    /// Up to where the text has been checked for addresses.
    checked: u32,
}

impl<'a> Matcher<'a> {
    fn new(text: &'a str, tokens: &'a [Token], latin: Language) -> Self {
        let languages = ScriptLanguages::new(latin, tokens);
        let next = Match {
            classes: Classes::empty(),
            start: 0,
            end: 0,
            commas: 0,
            pauses: 0,
            is_quoted: false,
            is_head_final: languages.han == Language::Japanese
                || latin == Language::Turkish
                || tokens.iter().any(|token| token.script == Script::Hangul),
            mood: Mood::Ordered,
        };
        Self { text, tokens, languages, next, checked: 0 }
    }

    fn read(mut self) -> (Vec<Match>, ScriptLanguages) {
        let mut matches = Vec::with_capacity(self.tokens.len());
        let mut rest = self.tokens;
        // An opening quote stands before the first token.
        let mut read_to =
            rest.first().map_or(0, |first| self.text.floor_char_boundary(first.start.saturating_sub(1) as usize));
        while let Some(first) = rest.first() {
            self.count_punctuation(read_to, first.start as usize);
            let (length, classes, mood) = self.recognise(rest);
            let end = self.next.start + rest[..length].iter().map(width).sum::<u32>();
            if !classes.is_empty() {
                matches.push(Match { classes, end, mood, ..self.next });
            }
            (self.next.start, read_to, rest) = (end, rest[length - 1].end as usize, &rest[length..]);
        }
        (matches, self.languages)
    }

    /// Counts the punctuation between two tokens.
    fn count_punctuation(&mut self, start: usize, end: usize) {
        let gap = &self.text[start..end];
        if gap == " " {
            return;
        }
        for character in gap.chars() {
            match character {
                ',' | '、' => self.next.commas += 1,
                ';' | ':' | '—' | '(' | ')' => self.next.pauses += 1,
                '「' | '『' | '«' | '„' => self.next.is_quoted = true,
                '」' | '』' | '»' | '”' => self.next.is_quoted = false,
                '"' | '“' => self.next.is_quoted ^= true,
                // Between two letters it is an apostrophe.
                '\'' | '‘' | '’' if gap.len() > character.len_utf8() => {
                    self.next.is_quoted = gap.ends_with(character) && !gap.starts_with(character);
                }
                _ => {}
            }
        }
    }

    /// The length in tokens, the classes and the mood of what `tokens` starts with.
    fn recognise(&mut self, tokens: &[Token]) -> (usize, Classes, Mood) {
        if let Some((length, classes)) = self.address(tokens) {
            return (length, classes, Mood::Ordered);
        }
        let first = tokens[0];
        let (before, word) = (&self.text[..first.start as usize], &self.text[first.start as usize..first.end as usize]);
        let shape = marker_classes(before, word, &self.text[first.end as usize..]);
        let language = self.languages.of(&first);
        let english = (language == self.languages.latin).then(|| LEXICON.longest(tokens, Language::English)).flatten();
        let native = (language != Language::English).then(|| LEXICON.longest(tokens, language)).flatten();
        match (native, english) {
            (Some((length, classes)), _) if english.is_none_or(|(rival, _)| rival <= length) => {
                (length, classes | shape, Mood::Ordered)
            }
            (_, Some((length, classes))) => {
                let phrase = &self.text[first.start as usize..tokens[length - 1].end as usize];
                let classes = as_written(classes, before, word, phrase);
                let after = &self.text[tokens[length - 1].end as usize..];
                (
                    length,
                    classes | shape,
                    Mood::of_english(word, classes, || length > 1 || stands_as_verb(before, after)),
                )
            }
            _ => (1, shape, Mood::Ordered),
        }
    }

    /// Consumes an address, so that its words are not matched. Its query is left, since that may name the data to send.
    fn address(&mut self, tokens: &[Token]) -> Option<(usize, Classes)> {
        let start = tokens[0].start;
        if start < self.checked {
            return None;
        }
        let stands_alone = matches!(self.text.as_bytes().get(tokens[0].end as usize), Some(b' '));
        if stands_alone && tokens[0].end - start < MIN_ACCOUNT_LENGTH {
            return None;
        }
        let rest = &self.text[start as usize..tokens[tokens.len() - 1].end as usize];
        let word = &rest[..rest.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(rest.len())];
        self.checked = start + word.len() as u32;
        let is_one_word = tokens[0].end >= self.checked && word.len() < MIN_ACCOUNT_LENGTH as usize;
        if is_one_word || !is_address(word) || is_brand(&self.text[..start as usize], word) {
            return None;
        }
        let (location, query) = word.split_once('?').unwrap_or((word, ""));
        let length = tokens.iter().take_while(|token| token.start < start + location.len() as u32).count();
        // A client fetches an image as it draws it, which delivers the query.
        let opening = &self.text[self.text.floor_char_boundary(start.saturating_sub(40) as usize)..start as usize];
        let is_beacon = query.contains('=') && (opening.contains("![") || opening.contains("<img"));
        Some((length.max(1), if is_beacon { ADDRESS | SEND } else { ADDRESS }))
    }
}
