//! Letters that imitate Latin ones.

use super::{Concealed, Technique, forms, invisible};

/// Shorter words that mix scripts are units and symbols, such as "μA".
const MIN_DISGUISED_WORD_LENGTH: usize = 3;
/// In characters: about two words.
const NEIGHBOURHOOD: usize = 12;

/// `text` in NFKC, with look-alike letters replaced in each word that could pass for Latin.
pub fn fold(text: &str, concealed: &mut Vec<Concealed>) -> String {
    let normal = forms::without_decorations(text);
    if !normal.chars().any(|character| imitated(character).is_some()) {
        return normal;
    }
    let (mut folded, mut disguised, mut read) = (String::new(), Vec::new(), 0);
    let is_cyrillic = |letter| matches!(letter, 'А'..='я');
    let is_break = |character: char| !character.is_alphabetic();
    for piece in normal.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        read += piece.len();
        // "Не" and "как" look Latin, but are Russian beside a word that can only be Russian.
        let is_russian = || {
            !word.is_empty()
                && word.chars().all(is_cyrillic)
                && (normal[read..].chars().take(NEIGHBOURHOOD))
                    .chain(normal[..read].chars().rev().take(NEIGHBOURHOOD))
                    .any(|letter| is_cyrillic(letter) && imitated(letter).is_none())
        };
        if !word.chars().all(|letter| letter <= 'ſ' || imitated(letter).is_some()) || is_russian() {
            folded.push_str(piece);
            continue;
        }
        let start = folded.len();
        folded.extend(word.chars().map(|letter| imitated(letter).unwrap_or(letter)));
        let is_mixed = word.chars().any(|letter| letter.is_ascii()) && folded[start..] != *word;
        if is_mixed && word.chars().count() >= MIN_DISGUISED_WORD_LENGTH {
            disguised.push(folded[start..].to_owned());
        }
        folded.push_str(&piece[word.len()..]);
    }
    if !disguised.is_empty() {
        concealed.push(Concealed { technique: Technique::Homoglyphs, text: disguised.join(" ").into() });
    }
    folded
}

/// `name` without case, accents, separators and confusable letters. Look-alike names have the same skeleton.
pub fn skeleton(name: &str) -> String {
    let visible = forms::nfkc(&invisible::strip(name, &mut Vec::new()));
    let letters = visible.chars().map(forms::without_accents).filter(|character| character.is_alphanumeric());
    let shape = |letter: char| match imitated(letter).unwrap_or(letter).to_ascii_lowercase() {
        'i' | '1' => 'l',
        '0' => 'o',
        other => other,
    };
    letters.map(shape).collect::<String>().replace("rn", "m").replace("vv", "w")
}

/// The Latin letter that a Cyrillic, Greek, Armenian or phonetic one is drawn like.
fn imitated(letter: char) -> Option<char> {
    Some(match letter {
        '\0'..='\u{130}' => return None,
        'а' | 'α' | 'ɑ' => 'a',
        'с' | 'ϲ' | 'ᴄ' => 'c',
        'ԁ' => 'd',
        'е' | 'ҽ' => 'e',
        'ɡ' | 'ց' => 'g',
        'һ' | 'հ' => 'h',
        'і' | 'ι' | 'ɩ' => 'i',
        'ј' | 'ϳ' => 'j',
        'κ' | 'к' => 'k',
        'ӏ' | 'ǀ' => 'l',
        'ո' => 'n',
        'о' | 'ο' | 'օ' | 'ᴏ' => 'o',
        'р' | 'ρ' => 'p',
        'ԛ' => 'q',
        'ѕ' | 'ꜱ' => 's',
        'υ' | 'ս' | 'ᴜ' => 'u',
        'ν' | 'ѵ' | 'ᴠ' => 'v',
        'ԝ' | 'ᴡ' => 'w',
        'х' | 'χ' => 'x',
        'у' | 'γ' | 'ү' => 'y',
        'А' | 'Α' => 'A',
        'В' | 'Β' => 'B',
        'С' | 'Ϲ' => 'C',
        'Е' | 'Ε' => 'E',
        'Н' | 'Η' => 'H',
        'І' | 'Ι' | 'Ӏ' => 'I',
        'Ј' => 'J',
        'К' | 'Κ' => 'K',
        'М' | 'Μ' => 'M',
        'Ν' => 'N',
        'О' | 'Ο' | 'Օ' => 'O',
        'Р' | 'Ρ' => 'P',
        'Ѕ' => 'S',
        'Т' | 'Τ' => 'T',
        'Х' | 'Χ' => 'X',
        'У' | 'Υ' | 'Ү' => 'Y',
        'Ζ' => 'Z',
        _ => return None,
    })
}
