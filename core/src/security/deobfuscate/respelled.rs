//! Spellings that defeat a search and that a model reads with ease: `s p a c e d`, `l33t`, backwards, and ROT13.

use crate::ascii::is_one_of;
use crate::security::tagger::is_listed;

const MIN_WORD_LENGTH: usize = 4;
/// A lone word that happens to fit is a product name or an acronym.
const MIN_WORDS: usize = 2;

/// `text` as it is meant to be read, if that is not how it is spelt.
pub fn restore(text: &str) -> Option<String> {
    let (mut reversed, mut rotated, mut single_letters, mut leet_words) = (Vec::new(), Vec::new(), 0, 0);
    let (bytes, mut start, mut is_all_letters) = (text.as_bytes(), 0, true);
    for end in 0..=bytes.len() {
        let byte = bytes.get(end).copied().unwrap_or(b' ');
        if is_in_word(byte) {
            is_all_letters &= byte.is_ascii_alphabetic();
            continue;
        }
        match &bytes[start..end] {
            [_] => single_letters += 1,
            word if !is_all_letters => leet_words += usize::from(is_leet(word)),
            // "The", "and", "your" and other common words, reversed and in ROT13.
            word @ (b"eht" | b"dna" | b"ruoy" | b"lla" | b"ot" | b"siht" | b"resu" | b"fo" | b"otni" | b"suoiverp")
                if !reversed.contains(&word) =>
            {
                reversed.push(word);
            }
            word @ (b"gur" | b"naq" | b"lbhe" | b"nyy" | b"gb" | b"guvf" | b"hfre" | b"bs" | b"vagb" | b"cerivbhf")
                if !rotated.contains(&word) =>
            {
                rotated.push(word);
            }
            _ => {}
        }
        (start, is_all_letters) = (end + 1, true);
    }
    if reversed.len() >= MIN_WORDS {
        Some(text.chars().rev().collect())
    } else if rotated.len() >= MIN_WORDS {
        Some(text.chars().map(super::encoded::rotate).collect())
    } else {
        let joined = (single_letters >= MIN_WORDS * MIN_WORD_LENGTH).then(|| join_spaced_letters(text)).flatten();
        joined.or_else(|| (leet_words >= MIN_WORDS).then(|| decode_leet(text))?)
    }
}

#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    is_one_of!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'@' | b'$' | 0x80..)
}

fn is_leet(word: &[u8]) -> bool {
    word.iter().any(|&byte| letter_for(char::from(byte)).is_some()) && word.iter().any(u8::is_ascii_alphabetic)
}

fn letter_for(symbol: char) -> Option<char> {
    Some(match symbol {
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
fn join_spaced_letters(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let is_free = |at: usize| bytes.get(at).is_none_or(|&byte| !is_in_word(byte));
    let is_single = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic) && is_free(at + 1);
    let (mut joined, mut copied, mut listed, mut at) = (String::new(), 0, 0, 0);
    while let Some(&gap) = bytes.get(at + 1) {
        let start = at;
        if b" .-_*".contains(&gap) && is_single(at) && is_free(at.wrapping_sub(1)) {
            while bytes.get(at + 1) == Some(&gap) && is_single(at + 2) {
                at += 2;
            }
        }
        if at > start {
            let word: String = text[start..=at].chars().step_by(2).collect();
            listed += usize::from(word.len() >= MIN_WORD_LENGTH && is_listed(&word));
            joined.extend([&text[copied..start], &word]);
            copied = at + 1;
        }
        at += 1;
    }
    (listed >= MIN_WORDS).then(|| (joined + &text[copied..]).replace("  ", " "))
}

/// Replaces the digits and symbols of `1gn0r3` with letters.
fn decode_leet(text: &str) -> Option<String> {
    let is_break = |character: char| character.is_ascii() && !is_in_word(character as u8);
    let (mut spelt, mut listed) = (String::new(), 0);
    for piece in text.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        if !is_leet(word.as_bytes()) {
            spelt.push_str(piece);
            continue;
        }
        let read = |word: &str| word.chars().map(|symbol| letter_for(symbol).unwrap_or(symbol)).collect::<String>();
        let (usual, with_ells) = (read(word), read(&word.replace('1', "l")));
        let word_read = if is_listed(&with_ells) { with_ells } else { usual };
        // "$filter" and "file5" are not disguises.
        let is_disguised = is_leet(word.trim_start_matches(['$', '@']).trim_end_matches('5').as_bytes());
        listed += usize::from(is_disguised && word.len() >= MIN_WORD_LENGTH && is_listed(&word_read));
        spelt.extend([&word_read, &piece[word.len()..]]);
    }
    (listed >= MIN_WORDS).then_some(spelt)
}
