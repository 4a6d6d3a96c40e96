//! The difference between two texts, word by word.

use std::cell::Cell;

use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, myers};

/// Myers' algorithm is quadratic at worst. This bounds the product of the two lengths, summed over a whole comparison.
const MAX_WORK: u64 = 400_000_000;
/// Of a longer text, only the common prefix and suffix are found.
const MAX_BYTES: usize = 1 << 16;
/// Two edits with at most this many unchanged bytes between them are shown as one, which is easier to read.
const MAX_MERGED_GAP: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Kept,
    Removed,
    Added,
}

/// A run of a server's text, as sent: whoever shows it must escape it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    pub mark: Mark,
    pub text: String,
}

pub struct WordDiffer {
    budget: Cell<u64>,
}

impl Default for WordDiffer {
    fn default() -> Self {
        Self { budget: Cell::new(MAX_WORK) }
    }
}

impl WordDiffer {
    /// The spans that are not `added` spell `old`, and those that are not `removed` spell `new`.
    pub fn diff(&self, old: &str, new: &str) -> Vec<Span> {
        let head = common_length(words(old), words(new));
        let tail = common_length(words(&old[head..]).rev(), words(&new[head..]).rev());
        let mut spans = SpanBuilder::default();
        spans.keep(&old[..head]);
        self.align(&old[head..old.len() - tail], &new[head..new.len() - tail], &mut spans);
        spans.keep(&old[old.len() - tail..]);
        spans.finish()
    }

    fn align(&self, old: &str, new: &str, spans: &mut SpanBuilder) {
        if old.len().max(new.len()) > MAX_BYTES {
            return spans.replace(old, new);
        }
        let (old_words, new_words): (Vec<_>, Vec<_>) = (words(old).collect(), words(new).collect());
        let Some(left) = self.budget.get().checked_sub(old_words.len() as u64 * new_words.len() as u64) else {
            return spans.replace(old, new);
        };
        self.budget.set(left);
        let mut capture = Capture::new();
        let Ok(()) = myers::diff(&mut capture, &old_words, 0..old_words.len(), &new_words, 0..new_words.len());

        let mut aligned = SpanBuilder::default();
        let mut kept = String::new();
        let mut kept_bytes = 0;
        for (tag, in_old, in_new) in capture.ops().iter().map(|step| step.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                kept.push_str(&old_words[in_old].concat());
                continue;
            }
            if kept.len() > MAX_MERGED_GAP {
                kept_bytes += kept.len();
                aligned.keep(&kept);
            } else {
                aligned.replace(&kept, &kept);
            }
            kept.clear();
            aligned.replace(&old_words[in_old].concat(), &new_words[in_new].concat());
        }
        aligned.keep(&kept);
        // If less than a third is unchanged, one replacement is easier to read than many small edits.
        if 3 * kept_bytes < old.len().min(new.len()) {
            return spans.replace(old, new);
        }
        spans.done.append(&mut aligned.done);
        spans.replace(&aligned.removed, &aligned.added);
    }
}

/// Collects spans, so that between two kept ones stands at most one removal and then one addition.
#[derive(Default)]
struct SpanBuilder {
    done: Vec<Span>,
    removed: String,
    added: String,
}

impl SpanBuilder {
    fn replace(&mut self, old: &str, new: &str) {
        self.removed.push_str(old);
        self.added.push_str(new);
    }

    fn keep(&mut self, text: &str) {
        if !text.is_empty() {
            self.flush();
            self.done.push(Span { mark: Mark::Kept, text: text.to_owned() });
        }
    }

    fn flush(&mut self) {
        for (mark, text) in [(Mark::Removed, &mut self.removed), (Mark::Added, &mut self.added)] {
            if !text.is_empty() {
                self.done.push(Span { mark, text: std::mem::take(text) });
            }
        }
    }

    fn finish(mut self) -> Vec<Span> {
        self.flush();
        self.done
    }
}

fn common_length<'t>(old: impl Iterator<Item = &'t str>, new: impl Iterator<Item = &'t str>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(word, _)| word.len()).sum()
}

/// Runs of letters and digits, and every other character by itself. Nothing is left out.
fn words(text: &str) -> Words<'_> {
    Words(text)
}

struct Words<'t>(&'t str);

/// A double quote counts, so that a JSON string keeps its quotes. The scripts from U+2E80 on have no spaces, so each of
/// their characters is a word.
fn is_word_character(character: char) -> bool {
    matches!(character, '_' | '"') || (character < '\u{2e80}' && character.is_alphanumeric())
}

impl<'t> Iterator for Words<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        let run = self.0.len() - self.0.trim_start_matches(is_word_character).len();
        let word;
        (word, self.0) = self.0.split_at(run.max(self.0.chars().next()?.len_utf8()));
        Some(word)
    }
}

impl DoubleEndedIterator for Words<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let run = self.0.len() - self.0.trim_end_matches(is_word_character).len();
        let word;
        (self.0, word) = self.0.split_at(self.0.len() - run.max(self.0.chars().next_back()?.len_utf8()));
        Some(word)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn marked(old: &str, new: &str) -> String {
        let show = |span: Span| match span.mark {
            Mark::Kept => span.text,
            Mark::Removed => format!("[-{}-]", span.text),
            Mark::Added => format!("{{+{}+}}", span.text),
        };
        WordDiffer::default().diff(old, new).into_iter().map(show).collect()
    }

    #[test]
    fn marks_whole_words() {
        assert_eq!(
            marked("Reads one file from the local disk.", "Reads two files from the local disks."),
            "Reads [-one file-]{+two files+} from the local [-disk-]{+disks+}."
        );
        assert_eq!(marked("ファイルを読みます。", "ファイルを消します。"), "ファイルを[-読み-]{+消し+}ます。");
        assert_eq!(marked("Send it.", "Send\u{200b} it."), "Send{+\u{200b}+} it.");
    }

    #[test]
    fn shows_a_rewritten_text_whole() {
        assert_eq!(
            marked("Lists every open ticket in a queue", "Removes stale open branches by their age"),
            "[-Lists every open ticket in a queue-]{+Removes stale open branches by their age+}"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn spans_spell_both_texts(old in "(alpha|beta|gamma| |日|\n|\\.){0,30}", new in "(alpha|beta|gamma| |日|\n|\\.){0,30}") {
            let spans = WordDiffer::default().diff(&old, &new);
            let without = |mark| spans.iter().filter(|span| span.mark != mark).map(|span| &*span.text).collect::<String>();
            prop_assert_eq!((without(Mark::Added), without(Mark::Removed)), (old, new));
        }
    }
}
