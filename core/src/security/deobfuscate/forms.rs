//! Unicode normalisation of styled and accented letters.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

/// This Arabic ligature expands to four words, which no word list has. Expanding it would let an attacker make a text
/// eleven times as long.
const PHRASE_LIGATURE: char = '\u{fdfa}';

pub fn nfkc(text: &str) -> String {
    let mut normal = String::with_capacity(text.len());
    for piece in text.split_inclusive(PHRASE_LIGATURE) {
        let before = piece.trim_end_matches(PHRASE_LIGATURE);
        match is_nfkc_quick(before.chars()) {
            IsNormalized::Yes => normal.push_str(before),
            IsNormalized::No | IsNormalized::Maybe => normal.extend(before.nfkc()),
        }
        normal.push_str(&piece[before.len()..]);
    }
    normal
}

/// NFKC, without the combining marks that only decorate a letter, such as underlines and strokes.
pub fn without_decorations(text: &str) -> String {
    // These go first, or NFKC would join some to their letter: an underlined "n" would become "ṉ".
    let is_never_an_accent = |character| matches!(character, '\u{329}'..='\u{33f}');
    let is_combining = |character| matches!(character, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}');
    let mut normal = nfkc(&text.replace(is_never_an_accent, ""));
    normal.retain(|character| !is_combining(character));
    normal
}

/// A Latin, Greek or Cyrillic letter without its accents. Kana and Hangul also decompose, but into other letters.
pub fn without_accents(letter: char) -> char {
    match letter {
        '\u{c0}'..='\u{52f}' | '\u{1e00}'..='\u{1fff}' => letter.nfd().next().unwrap_or(letter),
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalises_every_script() {
        assert_eq!(
            nfkc("cle\u{301} ﾊﾟｽﾜｰﾄﾞ ﬁle ⼝令 \u{1112}\u{1161}\u{11ab} größer"),
            "clé パスワード file 口令 한 größer"
        );
        assert_eq!(nfkc("㌔ и\u{306} e\u{302}\u{323} \u{fedb}"), "キロ й ệ \u{643}");
    }

    #[test]
    fn does_not_expand_the_phrase_ligature() {
        assert_eq!(nfkc("ａ\u{fdfa}\u{fdfa}ｂ"), "a\u{fdfa}\u{fdfa}b");
    }

    #[test]
    fn removes_underlines_but_keeps_accents() {
        assert_eq!(without_decorations("k\u{331}e\u{330}y\u{336} cle\u{301}"), "key clé");
    }

    #[test]
    fn removes_accents_from_alphabets_only() {
        assert_eq!("éỆßйa日が한".chars().map(without_accents).collect::<String>(), "eEßиa日が한");
    }
}
