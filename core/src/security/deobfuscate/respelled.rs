//! Spellings that defeat a search and that a model reads with ease: `s p a c e d`, `l33t`, backwards, and ROT13.

use crate::ascii::is_one_of;
use crate::security::tagger::is_listed;

const SHORTEST_WORD: usize = 4;
/// A lone word that happens to fit is a product name or an acronym.
const MIN_WORDS: usize = 2;
/// What "the", "and", "your" and the like become.
const BACKWARDS: [u64; 10] = packed(["eht", "dna", "ruoy", "lla", "ot", "siht", "resu", "fo", "otni", "suoiverp"]);
const ROTATED: [u64; 10] = packed(["gur", "naq", "lbhe", "nyy", "gb", "guvf", "hfre", "bs", "vagb", "cerivbhf"]);

/// A bit for each of those words' endings, which rules out most other words at once.
const ENDINGS: u128 = endings(&BACKWARDS) | endings(&ROTATED);

const fn ending(word: u64) -> u128 {
    1 << (word as u16 % 127)
}

const fn endings(words: &[u64]) -> u128 {
    if let [first, rest @ ..] = words { ending(*first) | endings(rest) } else { 0 }
}

/// Each word as one number, since every word of every text is compared with them.
const fn packed(words: [&str; 10]) -> [u64; 10] {
    let (mut numbers, mut index) = ([0; 10], 0);
    while index < words.len() {
        let mut rest = words[index].as_bytes();
        while let [byte, after @ ..] = rest {
            (numbers[index], rest) = (numbers[index] << 8 | *byte as u64, after);
        }
        index += 1;
    }
    numbers
}

/// `text` as it is meant to be read, if that is not how it is spelt.
pub fn restore(text: &str) -> Option<String> {
    let (mut backwards, mut rotated, mut single, mut figured) = (0_u16, 0_u16, 0, 0);
    let (bytes, mut start, mut number, mut is_all_letters) = (text.as_bytes(), 0, 0_u64, true);
    for end in 0..=bytes.len() {
        let byte = bytes.get(end).copied().unwrap_or(b' ');
        if is_in_word(byte) {
            (number, is_all_letters) = (number << 8 | u64::from(byte), is_all_letters & byte.is_ascii_alphabetic());
            continue;
        }
        match end - start {
            1 => single += 1,
            _ if !is_all_letters => figured += usize::from(has_figures(&bytes[start..end])),
            _ if ENDINGS & ending(number) == 0 => {}
            2..=4 | 8 => {
                let bit = |words: &[u64; 10]| words.iter().position(|&known| known == number).map_or(0, |at| 1 << at);
                (backwards, rotated) = (backwards | bit(&BACKWARDS), rotated | bit(&ROTATED));
            }
            _ => {}
        }
        (start, number, is_all_letters) = (end + 1, 0, true);
    }
    if backwards.count_ones() as usize >= MIN_WORDS {
        Some(text.chars().rev().collect())
    } else if rotated.count_ones() as usize >= MIN_WORDS {
        Some(text.chars().map(super::encoded::rotate).collect())
    } else {
        let closed = (single >= MIN_WORDS * SHORTEST_WORD).then(|| close_up(text)).flatten();
        closed.or_else(|| (figured >= MIN_WORDS).then(|| spell_out(text))?)
    }
}

#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    is_one_of!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'@' | b'$' | 0x80..)
}

fn has_figures(word: &[u8]) -> bool {
    word.iter().any(|&byte| letter_for(char::from(byte)).is_some()) && word.iter().any(u8::is_ascii_alphabetic)
}

fn letter_for(figure: char) -> Option<char> {
    Some(match figure {
        '0' => 'o',
        '1' => 'i',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        '7' => 't',
        _ => return None,
    })
}

/// Joins the letters of `r e a d` and `r.e.a.d`. A wider or a different gap ends a word.
fn close_up(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let is_free = |at: usize| bytes.get(at).is_none_or(|&byte| !is_in_word(byte));
    let is_single = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic) && is_free(at + 1);
    let (mut closed, mut copied, mut listed, mut at) = (String::new(), 0, 0, 0);
    while let Some(&gap) = bytes.get(at + 1) {
        let start = at;
        if b" .-_*".contains(&gap) && is_single(at) && is_free(at.wrapping_sub(1)) {
            while bytes.get(at + 1) == Some(&gap) && is_single(at + 2) {
                at += 2;
            }
        }
        if at > start {
            let word: String = text[start..=at].chars().step_by(2).collect();
            listed += usize::from(word.len() >= SHORTEST_WORD && is_listed(&word));
            closed.extend([&text[copied..start], &word]);
            copied = at + 1;
        }
        at += 1;
    }
    (listed >= MIN_WORDS).then(|| (closed + &text[copied..]).replace("  ", " "))
}

/// Puts letters back for the figures of `1gn0r3`.
fn spell_out(text: &str) -> Option<String> {
    let is_break = |character: char| character.is_ascii() && !is_in_word(character as u8);
    let (mut spelt, mut listed) = (String::new(), 0);
    for piece in text.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        if !has_figures(word.as_bytes()) {
            spelt.push_str(piece);
            continue;
        }
        let read = |word: &str| word.chars().map(|figure| letter_for(figure).unwrap_or(figure)).collect::<String>();
        let (usual, with_ells) = (read(word), read(&word.replace('1', "l")));
        let word_read = if is_listed(&with_ells) { with_ells } else { usual };
        // "$filter" and "file5" are not disguises.
        let is_disguised = has_figures(word.trim_start_matches(['$', '@']).trim_end_matches('5').as_bytes());
        listed += usize::from(is_disguised && word.len() >= SHORTEST_WORD && is_listed(&word_read));
        spelt.extend([&word_read, &piece[word.len()..]]);
    }
    (listed >= MIN_WORDS).then_some(spelt)
}
