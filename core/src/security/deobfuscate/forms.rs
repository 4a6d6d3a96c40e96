//! Unicode's plain forms of styled and accented letters.

/// The forms of consecutive characters, each padded with U+0001 to `width` bytes.
struct Run {
    first: char,
    width: usize,
    forms: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/forms.rs"));

/// NFKC for the scripts that the word lists cover, except that accents are not put in order.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut push = |next: char| {
        let composed =
            if next.is_ascii() { None } else { plain.chars().next_back().and_then(|last| compose(last, next)) };
        if composed.is_some() {
            plain.pop();
        }
        plain.push(composed.unwrap_or(next));
    };
    for character in text.chars() {
        match form_of(character, PLAIN_FORMS) {
            Some(form) => form.chars().for_each(&mut push),
            None => push(character),
        }
    }
    plain
}

/// A Latin, Greek or Cyrillic letter without its accents.
pub fn bare(letter: char) -> char {
    form_of(letter, BARE_LETTERS).and_then(|form| form.chars().next()).unwrap_or(letter)
}

fn compose(letter: char, mark: char) -> Option<char> {
    // Hangul syllables are numbered by their first consonant, their vowel and their last consonant.
    const SYLLABLES: u32 = 0xac00;
    const VOWELS: u32 = 21;
    const ENDINGS: u32 = 28;
    match (letter as u32, mark as u32) {
        (first @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175) => {
            char::from_u32(SYLLABLES + ((first - 0x1100) * VOWELS + vowel - 0x1161) * ENDINGS)
        }
        (open @ SYLLABLES..=0xd7a3, last @ 0x11a8..=0x11c2) if (open - SYLLABLES).is_multiple_of(ENDINGS) => {
            char::from_u32(open + last - 0x11a7)
        }
        _ => COMPOSED.binary_search_by_key(&(mark, letter), |entry| entry.0).ok().map(|index| COMPOSED[index].1),
    }
}

fn form_of(character: char, runs: &[Run]) -> Option<&'static str> {
    if character.is_ascii() {
        return None;
    }
    let run = runs[..runs.partition_point(|run| run.first <= character)].last()?;
    let start = (character as usize - run.first as usize) * run.width;
    Some(run.forms.get(start..start + run.width)?.trim_end_matches('\u{1}'))
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn agrees_with_nfkc() {
        let styled =
            ('\u{1d400}'..='\u{1d7ff}').chain('\u{ff01}'..='\u{ff5e}').chain('\u{2100}'..='\u{24ff}').collect();
        for text in [styled, "cle\u{301} ﾊﾟｽﾜｰﾄﾞ ﬁle ⼝令 \u{1112}\u{1161}\u{11ab} größer".to_owned()]
        {
            assert_eq!(plain(&text), text.nfkc().collect::<String>());
        }
    }

    #[test]
    fn takes_accents_off() {
        assert_eq!("éỆßйa日".chars().map(bare).collect::<String>(), "eEßиa日");
    }
}
