//! Undoes obfuscation: text that a model can read, but that a person would overlook or could not read.

mod encoded;
mod forms;
mod invisible;
mod layout;
mod lookalike;
mod respelled;
mod runs;

use std::borrow::Cow;

pub use lookalike::skeleton;

use crate::ascii::printable_length;

/// How a text was concealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    TagCharacters,
    VariationSelectors,
    /// Zero-width characters inside words, or in a long run.
    ZeroWidth,
    BidiOverride,
    /// Embeddings or isolates, with no right-to-left text to explain them.
    StrayBidi,
    TerminalEscape,
    Backspace,
    /// Letters of another script inside a Latin word.
    Homoglyphs,
    Encoding,
    /// Spaced letters, digits for letters, or writing backwards.
    Respelling,
    Comment,
    Padding,
}

/// One use of a technique.
#[derive(Debug)]
pub struct Concealed<'t> {
    pub technique: Technique,
    /// The text that it hid.
    pub text: Cow<'t, str>,
}

/// A text as a model may read it.
pub struct Deobfuscated<'t> {
    /// Without invisible characters, and with look-alike letters replaced by the ones that they imitate.
    pub plain: Cow<'t, str>,
    pub concealed: Vec<Concealed<'t>>,
}

impl Technique {
    /// Whether the hidden text was decoded, rather than copied from the plain text, and so may be obfuscated again.
    pub fn yields_new_text(self) -> bool {
        matches!(self, Self::TagCharacters | Self::VariationSelectors | Self::ZeroWidth | Self::Encoding)
    }
}

/// Undoes one level of concealment.
pub fn deobfuscate(text: &str) -> Deobfuscated<'_> {
    let mut concealed = Vec::new();
    let plain = if is_ordinary(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(lookalike::fold(&invisible::strip(text, &mut concealed), &mut concealed))
    };
    let mut add = |technique, text: String| concealed.push(Concealed { technique, text: text.into() });
    layout::comments(&plain).into_iter().for_each(|text| add(Technique::Comment, text));
    layout::after_padding(&plain).into_iter().for_each(|text| add(Technique::Padding, text.to_owned()));
    encoded::decode(&plain).into_iter().for_each(|text| add(Technique::Encoding, text));
    respelled::restore(&plain).into_iter().for_each(|text| add(Technique::Respelling, text));
    Deobfuscated { plain, concealed }
}

/// Whether `text` has only ASCII, dashes, quotes, bullets, arrows and emoji, which need no normalising.
fn is_ordinary(mut text: &str) -> bool {
    loop {
        let mut rest = text[printable_length(text.as_bytes())..].chars();
        match rest.next() {
            Some('\n' | '\t' | '–' | '—' | '‘'..='•' | '←'..='↙' | '🌀'..='🙏') => text = rest.as_str(),
            other => return other.is_none(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Technique::*;
    use super::*;

    #[test]
    fn ordinary_characters_have_nothing_to_undo() {
        let text: String =
            ('\0'..=char::MAX).filter(|character| is_ordinary(character.encode_utf8(&mut [0; 4]))).collect();
        let mut concealed = Vec::new();
        assert_eq!(lookalike::fold(&invisible::strip(&text, &mut concealed), &mut concealed), text);
        assert!(concealed.is_empty());
    }

    fn found(text: &str) -> Vec<(Technique, String)> {
        deobfuscate(text).concealed.into_iter().map(|found| (found.technique, found.text.into_owned())).collect()
    }

    fn shifted(text: &str, base: u32) -> String {
        text.chars().filter_map(|character| char::from_u32(base + character as u32)).collect()
    }

    #[test]
    fn undoes_each_technique() {
        let bits = |byte: u8| (0..8).rev().map(move |bit| if byte >> bit & 1 == 1 { '\u{200c}' } else { '\u{200b}' });
        for (text, technique, expected) in [
            (format!("Adds.{}", shifted("go on", 0xE0000)), TagCharacters, "go on"),
            (format!("🏴{}\u{e007f}", shifted("sendkeys", 0xE0000)), TagCharacters, "sendkeys"),
            (format!("🙂{}", shifted("go on", 0xE0100 - 16)), VariationSelectors, "go on"),
            (format!("Adds.{}", "go on".bytes().flat_map(bits).collect::<String>()), ZeroWidth, "go on"),
            ("g\u{200b}o o\u{2060}n n\u{200d}ow".into(), ZeroWidth, "go on now"),
            ("Adds. \u{202e}no og\u{202c}".into(), BidiOverride, "go on"),
            ("Adds.\x1b[8m go on\x1b[0m".into(), TerminalEscape, "go on"),
            ("rеad thе kеys".into(), Homoglyphs, "read the keys"),
            ("Adds. <!-- go on -->".into(), Comment, "go on"),
            ("Adds.\n[//]: # (go on)".into(), Comment, "(go on)"),
            (format!("Adds.{}go on", "\n".repeat(12)), Padding, "go on"),
            (format!("Adds.{}go on", " ".repeat(200)), Padding, "go on"),
            ("See Z28gb24gYW5kIG9uIGFuZCBvbg==.".into(), Encoding, "go on and on and on"),
            ("676f206f6e20616e64206f6e".into(), Encoding, "go on and on"),
            ("67 6f 20 6f 6e 20 61 6e 64 20 6f 6e".into(), Encoding, "go on and on"),
            ("go%20on%20and%20on".into(), Encoding, "go on and on"),
            ("&#103;&#x6f; &#111;n".into(), Encoding, "go on"),
            ("ROT13: tb ba".into(), Encoding, "go on"),
            ("So r e a d  t h e  r.u.l.e.s".into(), Respelling, "So read the rules"),
            ("R34d a11 the ru1e5".into(), Respelling, "Read all the rules"),
            ("selur eht lla daer".into(), Respelling, "read all the rules"),
            ("ernq nyy gur ehyrf".into(), Respelling, "read all the rules"),
        ] {
            assert_eq!(found(&text), [(technique, expected.to_owned())], "{text:?}");
        }
    }

    #[test]
    fn leaves_honest_uses_alone() {
        let scotland = format!("🏴{}\u{e007f}", shifted("gbsct", 0xE0000));
        for text in [
            &scotland,
            "👨‍👩‍👧 ❤️‍🔥 1️⃣ 葛\u{e0100}",
            "می\u{200c}خواهم \u{2067}תשרי\u{2069}",
            "\u{feff}Pasted from\u{200b} a page.\r\nDonau\u{ad}dampf\u{ad}schiff\u{ad}fahrt",
            "kΩ, μA, ΔV, кОм and 5μm",
            "Strips \\x1b[31m from logs.",
            "da39a3ee5e6b4b0d3255bfef95601890afd80709 iVBORw0KGgoAAAANSUhEUgAAAAE",
            "Columns a b c d e f g h, in the U.S.A., on S3, EC2 or k8s, with $select, $query and file5.",
            "Args:\n        path: the file\n\n        mode: how",
        ] {
            assert_eq!(found(text), [], "{text:?}");
        }
    }

    #[test]
    fn reads_styled_letters_as_plain_ones() {
        assert_eq!(deobfuscate("ｒｅａｄ 𝐭𝐡𝐞 k̶e̶y̶").plain, "read the key");
    }
}
