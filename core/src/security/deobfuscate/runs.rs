//! Finds long runs of a kind of byte, without looking at most of the others.

use std::ops::Range;

/// The range of each run of at least `min_length` bytes for which `belongs` is true.
pub fn runs(text: &str, min_length: usize, belongs: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        // If a byte of the window does not belong, no long enough run starts before it.
        while let Some(outside) = bytes.get(start..start + min_length)?.iter().rposition(|&byte| !belongs(byte)) {
            start += outside + 1;
        }
        let end = start + bytes[start..].iter().take_while(|&&byte| belongs(byte)).count();
        Some(std::mem::replace(&mut start, end)..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_splitting_does() {
        let text = "123 12 a1234 1 12345678 12 123";
        let found: Vec<_> = runs(text, 3, |byte| byte.is_ascii_digit()).map(|run| &text[run]).collect();
        assert_eq!(found, ["123", "1234", "12345678", "123"]);
    }
}
