//! Takes from Unicode's normalisation data only what `reveal` needs. The whole of it is an eighth of the module's size.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

/// Arabic presentation forms and squared Japanese words, which no word list could match, and rare ideographs.
const LEFT_OUT: [RangeInclusive<char>; 5] = [
    '\u{3300}'..='\u{3370}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
    '\u{1ee00}'..='\u{1eeff}',
    '\u{2f800}'..='\u{2fa1f}',
];
/// Latin, Greek and Cyrillic.
const ALPHABETS: [RangeInclusive<char>; 2] = ['\u{c0}'..='\u{52f}', '\u{1e00}'..='\u{1fff}'];

pub fn compile() -> String {
    let kept = ('\u{80}'..=char::MAX).filter(|character| !LEFT_OUT.iter().any(|range| range.contains(character)));
    let plain = table("PLAIN_FORMS", kept, |character| character.nfkc().collect());
    let bare = table("BARE_LETTERS", ALPHABETS.into_iter().flatten(), |character| character.nfd().take(1).collect());
    plain + &bare + &compositions()
}

/// Each letter that is another with one mark, sorted by the mark and that letter.
fn compositions() -> String {
    let letters = || ('A'..='\u{17f}').chain('\u{3041}'..='\u{30ff}');
    let marks = ('\u{300}'..='\u{328}').chain(['\u{3099}', '\u{309a}']);
    let pairs = marks.flat_map(|mark| letters().map(move |letter| (mark, letter)));
    let composed = Vec::from_iter(pairs.filter_map(|(mark, letter)| Some(((mark, letter), compose(letter, mark)?))));
    format!("static COMPOSED: &[((char, char), char)] = &{composed:?};\n")
}

fn table(name: &str, characters: impl Iterator<Item = char>, form: fn(char) -> String) -> String {
    let (mut runs, mut forms) = (Vec::<(char, usize)>::new(), Vec::new());
    let mut previous = 0;
    for character in characters.filter(|&character| form(character) != character.to_string()) {
        if character as u32 != previous + 1 {
            runs.push((character, forms.len()));
        }
        previous = character as u32;
        forms.push(form(character));
    }
    let ends = runs.iter().skip(1).map(|run| run.1).chain([forms.len()]);
    let run = |(&(first, start), end): (&(char, usize), usize)| {
        // Forms are padded to the widest of their run, so that the place of each can be calculated.
        let width = forms[start..end].iter().map(String::len).max().unwrap_or_default();
        let padded: String =
            forms[start..end].iter().map(|form| form.clone() + &"\u{1}".repeat(width - form.len())).collect();
        format!("Run {{ first: {first:?}, width: {width}, forms: {padded:?} }},")
    };
    format!("static {name}: &[Run] = &[{}];\n", runs.iter().zip(ends).map(run).collect::<String>())
}
