//! Finds long runs of a kind of byte, without looking at most of the others.

use std::ops::Range;

/// Every run of at least `shortest` bytes that belong.
pub fn runs(text: &str, shortest: usize, belongs: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        // No such run starts before a window's last stranger.
        while let Some(stranger) = bytes.get(start..start + shortest)?.iter().rposition(|&byte| !belongs(byte)) {
            start += stranger + 1;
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
