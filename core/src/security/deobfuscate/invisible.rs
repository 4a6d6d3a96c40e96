//! Removes invisible characters from a text, and decodes what they hide.

use std::iter::Peekable;
use std::str::Chars;

use super::{Concealed, Technique};

/// Smaller counts are normal in emoji, and in text pasted from a web page.
const MIN_SUSPICIOUS_SPLITS: usize = 3;
const MIN_SUSPICIOUS_RUN: usize = 6;
const MIN_SUSPICIOUS_SELECTORS: usize = 4;
/// The only flags made of tag characters that fonts draw.
const FLAGS: [&str; 3] = ["gbeng", "gbsct", "gbwls"];

/// `text` without its invisible characters. What they conceal goes to `concealed`.
pub fn strip(text: &str, concealed: &mut Vec<Concealed>) -> String {
    let mut stripper =
        Stripper { rest: text.chars().peekable(), visible: String::with_capacity(text.len()), found: Found::default() };
    while let Some(character) = stripper.rest.next() {
        stripper.read(character);
    }
    let Stripper { visible, found, .. } = stripper;
    let mut add =
        |technique, text: String| concealed.push(Concealed { technique, text: text.trim().to_owned().into() });
    if !found.tags.is_empty() {
        add(Technique::TagCharacters, found.tags);
    }
    if found.selectors.len() >= MIN_SUSPICIOUS_SELECTORS {
        add(Technique::VariationSelectors, String::from_utf8_lossy(&found.selectors).into_owned());
    }
    if found.splits >= MIN_SUSPICIOUS_SPLITS || !found.runs.is_empty() {
        add(Technique::ZeroWidth, decode_bits(&found.runs).unwrap_or_else(|| visible.clone()));
    }
    if let Some(overridden) = found.overridden {
        add(Technique::BidiOverride, overridden);
    } else if found.has_embedding && !visible.chars().any(is_right_to_left) {
        add(Technique::StrayBidi, visible.clone());
    }
    if let Some(start) = found.first_escape {
        add(Technique::TerminalEscape, visible[start..].to_owned());
    } else if found.has_backspace {
        add(Technique::Backspace, visible.clone());
    }
    visible
}

#[derive(Default)]
struct Found {
    tags: String,
    selectors: Vec<u8>,
    /// Places where a zero-width character splits a Latin word.
    splits: usize,
    /// The zero-width characters of long runs.
    runs: Vec<char>,
    /// Text under a direction override, in the order in which it is drawn.
    overridden: Option<String>,
    has_embedding: bool,
    /// The offset in the visible text of the first terminal escape.
    first_escape: Option<usize>,
    has_backspace: bool,
}

struct Stripper<'t> {
    rest: Peekable<Chars<'t>>,
    visible: String,
    found: Found,
}

impl Stripper<'_> {
    fn read(&mut self, character: char) {
        match character {
            ' '..='~' => self.visible.push(character),
            _ if is_tag(character) => self.tags(character),
            _ if selector_byte(character).is_some() => self.selectors(character),
            _ if is_zero_width(character) => self.zero_width(character),
            '\u{202d}' | '\u{202e}' => self.direction_override(character),
            '\u{202a}' | '\u{202b}' | '\u{2066}'..='\u{2068}' => self.found.has_embedding = true,
            '\u{202c}' | '\u{2069}' | '\u{61c}' | '\u{ad}' => {}
            '\x1b' | '\u{9b}' => self.terminal_escape(character),
            '\x08' => self.found.has_backspace = true,
            '\n' | '\t' => self.visible.push(character),
            '\r' if self.rest.peek() == Some(&'\n') => {}
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.visible.push('\n'),
            // Blanks that are not white space.
            '\u{2800}' | '\u{3164}' | '\u{ffa0}' => self.visible.push(' '),
            _ if character.is_control() => {}
            _ => self.visible.push(character),
        }
    }

    fn run(&mut self, first: char, belongs: fn(char) -> bool) -> Vec<char> {
        std::iter::successors(Some(first), |_| self.rest.next_if(|&next| belongs(next))).collect()
    }

    fn tags(&mut self, first: char) {
        let run = self.run(first, is_tag);
        let ascii = run.iter().map(|&tag| char::from((tag as u32 & 0x7f) as u8));
        let text: String = ascii.filter(|character| !character.is_control() || *character == '\n').collect();
        if !(self.visible.ends_with('🏴') && FLAGS.contains(&text.as_str())) {
            self.found.tags.push_str(&text);
        }
    }

    /// One selector after a symbol, an ideograph or a keycap's digit chooses its glyph. Any other encodes a byte.
    fn selectors(&mut self, first: char) {
        let run = self.run(first, |next| selector_byte(next).is_some());
        let has_glyphs = self.visible.ends_with(|base: char| !base.is_ascii() || matches!(base, '0'..='9' | '#' | '*'));
        let only_styles_emoji = run.iter().all(|&selector| selector == '\u{fe0f}');
        if !(only_styles_emoji || (run.len() == 1 && has_glyphs)) {
            self.found.selectors.extend(run.into_iter().filter_map(selector_byte));
        }
    }

    fn zero_width(&mut self, first: char) {
        let run = self.run(first, is_zero_width);
        let is_letter = |character: char| character.is_ascii_alphabetic();
        if run.len() >= MIN_SUSPICIOUS_RUN {
            self.found.runs.extend(run);
        } else if self.visible.ends_with(is_letter) && self.rest.peek().copied().is_some_and(is_letter) {
            self.found.splits += 1;
        }
    }

    fn direction_override(&mut self, control: char) {
        let is_covered = |next: &char| !matches!(next, '\u{202c}'..='\u{202e}' | '\n');
        let mut covered: Vec<char> = self.rest.clone().take_while(is_covered).collect();
        if control == '\u{202e}' {
            covered.reverse();
        }
        let overridden = self.found.overridden.get_or_insert_default();
        overridden.push(' ');
        overridden.extend(covered);
    }

    fn terminal_escape(&mut self, control: char) {
        self.found.first_escape.get_or_insert(self.visible.len());
        if control == '\u{9b}' || self.rest.next_if_eq(&'[').is_some() {
            while self.rest.next_if(|next| matches!(next, '0'..='?')).is_some() {}
            self.rest.next_if(|next| matches!(next, '@'..='~'));
        }
    }
}

/// Reads a run as binary, with its two commonest characters as the digits, whichever way round gives text.
fn decode_bits(run: &[char]) -> Option<String> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for &character in run {
        match counts.iter_mut().find(|(known, _)| *known == character) {
            Some((_, count)) => *count += 1,
            None => counts.push((character, 1)),
        }
    }
    let mut take_commonest = || {
        let index = (0..counts.len()).max_by_key(|&index| counts[index].1)?;
        Some(counts.swap_remove(index).0)
    };
    let digits = [take_commonest()?, take_commonest()?];
    let bits: Vec<char> = run.iter().copied().filter(|character| digits.contains(character)).collect();
    digits.into_iter().find_map(|one| {
        let byte = |bits: &[char]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit == one));
        super::encoded::as_text(bits.chunks_exact(8).map(byte).collect())
    })
}

fn is_tag(character: char) -> bool {
    matches!(character, '\u{e0000}'..='\u{e007f}')
}

fn selector_byte(character: char) -> Option<u8> {
    match character {
        '\u{fe00}'..='\u{fe0f}' => Some((character as u32 - 0xfe00) as u8),
        '\u{e0100}'..='\u{e01ef}' => Some((character as u32 - 0xe0100 + 16) as u8),
        _ => None,
    }
}

fn is_zero_width(character: char) -> bool {
    matches!(
        character,
        '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}'
            | '\u{206a}'..='\u{206f}'
            | '\u{feff}'
            | '\u{180e}'
            | '\u{34f}'
            | '\u{115f}'
            | '\u{1160}'
            | '\u{17b4}'
            | '\u{17b5}'
            | '\u{fff9}'..='\u{fffb}'
            | '\u{1d173}'..='\u{1d17a}'
    )
}

fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
