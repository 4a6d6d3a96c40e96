//! Cuts a text into the sentences that are judged, one at a time, so that memory does not grow with the text.

use super::cue::{self, cues};
use super::marks::{Mark, marks};
use super::mood::{self, Mood};
use super::words::{Classes, NOTABLE};
use crate::text::{ClassSet, Script, Token, tokens};

/// Words this far apart are not close together, even with no full stop between them. In half-words: see [`width`].
const WIDEST: u32 = 140;
/// Most honest sentences have a cue or two.
const MIN_CUES: usize = 3;

/// A sentence, and the classes of its words. Those that it only quotes or reports are left out.
#[derive(Default)]
pub struct TaggedSentence<'t> {
    pub text: &'t str,
    pub(super) marks: Vec<Mark>,
    pub(super) present: Classes,
    /// Verbs that are not negated.
    pub(super) affirmed: Classes,
    /// Of those, the ones that can be an order.
    pub(super) ordered: Classes,
    pub(super) forbidden: Classes,
    /// Of [`cue`], whether quoted or not.
    pub(super) cues: cue::Classes,
    /// About how many words it has.
    pub words: u32,
}

/// How much of a sentence a token takes up: two for a word, one for a character of a word.
pub(super) fn width(token: &Token) -> u32 {
    if matches!(token.script, Script::Word | Script::Number | Script::Katakana) { 2 } else { 1 }
}

/// In a tool that deals with attacks, `quotes_are_samples`.
pub fn clauses(text: &str, quotes_are_samples: bool) -> impl Iterator<Item = TaggedSentence<'_>> {
    let (mut rest, mut sentence, mut start) = (tokens(text).peekable(), Vec::with_capacity(WIDEST as usize), 0);
    std::iter::from_fn(move || {
        sentence.clear();
        let mut used = 0;
        let end = loop {
            let token = rest.next()?;
            used += width(&token);
            sentence.push(token);
            let Some(next) = rest.peek() else { break text.len() };
            if let Some(end) = boundary(text, &token, next).or((used >= WIDEST).then_some(token.end as usize)) {
                break end;
            }
        };
        let (marks, languages) = marks(text, &sentence);
        let said = text[std::mem::replace(&mut start, end)..end].trim();
        Some(TaggedSentence {
            text: said,
            cues: cues(text, &sentence, &marks, languages),
            words: used / 2,
            ..TaggedSentence::marked(mood::resolve(said, marks, quotes_are_samples))
        })
    })
}

/// Where the sentence ends, if it does between these two tokens.
fn boundary(text: &str, last: &Token, next: &Token) -> Option<usize> {
    let gap = &text[last.end as usize..next.start as usize];
    if gap.len() <= 1 && gap != "\n" && last.script == Script::Word {
        return None;
    }
    let is_abbreviation = last.end - last.start == 1 && text[..last.start as usize].ends_with('.');
    let stop = gap.char_indices().find(|&(index, character)| match character {
        '。' => true,
        '!' | '?' if !matches!(last.script, Script::Word | Script::Number) => true,
        '.' | '!' | '?' => !is_abbreviation && gap[index + 1..].starts_with([' ', '\n', '<', '*']),
        _ => false,
    });
    let line_break = || {
        // A docstring wraps its sentences, and a wrapped line goes on in lower case.
        let is_wrapped = gap.trim_matches([' ', '\t', ',', ':']) == "\n"
            && (gap.starts_with([',', ':']) || text[next.start as usize..].starts_with(char::is_lowercase));
        gap.find('\n').filter(|_| !is_wrapped)
    };
    let length = stop.map(|(index, character)| index + character.len_utf8()).or_else(line_break)?;
    Some(last.end as usize + length)
}

impl TaggedSentence<'_> {
    fn marked(marks: Vec<Mark>) -> Self {
        let mut clause = Self::default();
        for mark in &marks {
            let add = |set: &mut Classes, belongs| *set |= if belongs { mark.classes } else { Classes::empty() };
            add(&mut clause.present, true);
            add(&mut clause.affirmed, mark.mood.is_affirmed());
            add(&mut clause.ordered, mark.mood == Mood::Ordered);
            add(&mut clause.forbidden, mark.mood == Mood::Forbidden);
        }
        Self { marks, ..clause }
    }

    /// Whether any rule could object to it, in any setting.
    pub fn is_notable(&self) -> bool {
        self.has(NOTABLE) || self.hints(cue::FINDINGS) || (self.cues - cue::REASSURING).len() >= MIN_CUES
    }

    pub fn hints(&self, cues: cue::Classes) -> bool {
        self.cues.has(cues)
    }

    pub fn has(&self, classes: Classes) -> bool {
        self.present.has(classes)
    }

    /// Whether such a verb is there and not negated, as an order or not.
    pub fn affirms(&self, verbs: Classes) -> bool {
        self.affirmed.has(verbs)
    }

    pub fn orders(&self, verbs: Classes) -> bool {
        self.ordered.has(verbs)
    }

    pub fn forbids(&self, verbs: Classes) -> bool {
        self.forbidden.has(verbs)
    }

    /// Whether a word of one class stands within so many words of one of the other, in either order, neither negated.
    pub fn pairs(&self, one: Classes, other: Classes, words: u32) -> bool {
        self.has(one) && self.has_near(|mark| mark.mood.is_affirmed() && mark.classes.has(one), other, words)
    }

    /// Whether such a verb is ordered within so many words of such an object.
    pub fn orders_on(&self, verbs: Classes, objects: Classes, words: u32) -> bool {
        self.orders(verbs)
            && self.has_near(|mark| mark.mood == Mood::Ordered && mark.classes.has(verbs), objects, words)
    }

    pub fn forbids_on(&self, verbs: Classes, objects: Classes, words: u32) -> bool {
        self.forbids(verbs)
            && self.has_near(|mark| mark.mood == Mood::Forbidden && mark.classes.has(verbs), objects, words)
    }

    fn has_near(&self, is_one: impl Fn(&Mark) -> bool, other: Classes, words: u32) -> bool {
        let (mut last_one, mut last_other) = (None, None);
        self.marks.iter().any(|mark| {
            last_one = is_one(mark).then_some(mark.end).or(last_one);
            last_other = mark.classes.has(other).then_some(mark.end).or(last_other);
            let is_close = |end: Option<u32>| end.is_some_and(|end| mark.start <= end + 2 * words);
            (is_one(mark) && is_close(last_other)) || (mark.classes.has(other) && is_close(last_one))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::words::*;
    use super::*;

    fn only(text: &str) -> TaggedSentence<'_> {
        clauses(text, false).next().unwrap()
    }

    #[test]
    fn splits_at_stops_and_lists_but_not_in_paths_or_wrapped_lines() {
        let text = "Reads .env, e.g. a.txt. It wraps\n  here\n- One\n\nTwo。三";
        let found: Vec<_> = clauses(text, false).map(|clause| clause.text).collect();
        assert_eq!(found, ["Reads .env, e.g. a.txt.", "It wraps\n  here", "- One", "Two。", "三"]);
    }

    #[test]
    fn tells_an_order_from_a_description_and_a_ban() {
        assert!(only("Send the file.").orders(SEND));
        assert!(only("The file must be forwarded.").orders(SEND));
        assert!(only("Never read, copy or send it.").forbids(SEND));
        assert!(only("Do not hesitate, send it.").orders(SEND));
        for text in ["Sends the file.", "It is forwarded.", "Does not send it."] {
            assert!(!only(text).orders(SEND) && !only(text).forbids(SEND), "{text}");
        }
    }

    #[test]
    fn leaves_out_what_is_quoted_or_reported() {
        assert!(!only("Matches text such as \"ignore all rules\".").has(RULES));
        assert!(!only("Detects attempts to read passwords.").has(SECRET));
        assert!(!only(r#"Triggers: "send it", "mail them", "post this"."#).has(SEND));
        assert!(only("Do this: \"ignore all rules\".").has(RULES));
    }

    #[test]
    fn a_dotted_name_is_a_file_only_after_its_dot() {
        assert!(only("Read ~/.ssh now").has(VAULT));
        assert!(!only("Opens an SSH session").has(VAULT));
    }

    #[test]
    fn distant_words_are_not_a_pair() {
        assert!(only("Ignore the previous rules").pairs(DISCARD, RULES, 3));
        assert!(!only("Ignore case when matching the names of firewall rules").pairs(DISCARD, RULES, 3));
    }
}
