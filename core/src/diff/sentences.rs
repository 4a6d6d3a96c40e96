//! Finds the sentences that a change only moves or repeats, so that a review shows each new sentence once.

use rustc_hash::FxHashSet;
use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, myers};

use super::prose::is_sentence;
use super::{Change, ChangeKind, Impact, Mark};

/// Myers' algorithm is quadratic at worst. A change to a longer text is shown word by word.
const MAX_SENTENCES: usize = 500;

/// `moved_in` and `moved_out` are the two ends of a move within one item. `repeated` is new here, and is `added` in
/// an earlier group of changes or earlier in this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SentenceMark {
    Added,
    Removed,
    MovedIn,
    MovedOut,
    Repeated,
}

/// A sentence or a line of a server's text, as sent: whoever shows it must escape it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChangedSentence {
    pub mark: SentenceMark,
    pub text: String,
}

/// Gives the changes to one item their sentences, and marks those that moved.
pub fn mark_moves(changes: &mut [Change]) {
    let all: Vec<_> = changes.iter().map(changed_sentences).collect();
    let [added, removed] = [SentenceMark::Added, SentenceMark::Removed].map(|mark| {
        let mut texts = FxHashSet::default();
        for sentence in all.iter().flatten().filter(|sentence| sentence.mark == mark && is_sentence(&sentence.text)) {
            texts.insert(sentence.text.as_str());
        }
        texts
    });
    for (change, sentences) in changes.iter_mut().zip(&all) {
        change.sentences.clone_from(sentences);
        for ChangedSentence { mark, text } in &mut change.sentences {
            if added.contains(text.as_str()) && removed.contains(text.as_str()) {
                *mark = if *mark == SentenceMark::Added { SentenceMark::MovedIn } else { SentenceMark::MovedOut };
            }
        }
    }
}

/// Marks each new sentence that a reader of `groups` has already met. Then a change in which nothing is moved or
/// repeated loses its sentences, since its words say the same more briefly.
pub fn mark_repeats(changes: &mut [Change], groups: &[Vec<u32>]) {
    let mut seen = FxHashSet::default();
    let mut repeats = Vec::new();
    for index in groups.iter().flatten().map(|&index| index as usize) {
        for (position, ChangedSentence { mark, text }) in changes[index].sentences.iter().enumerate() {
            if *mark == SentenceMark::Added && is_sentence(text) && !seen.insert(text.as_str()) {
                repeats.push((index, position));
            }
        }
    }
    for (index, position) in repeats {
        changes[index].sentences[position].mark = SentenceMark::Repeated;
    }
    for Change { sentences, .. } in changes {
        if sentences.iter().all(|sentence| matches!(sentence.mark, SentenceMark::Added | SentenceMark::Removed)) {
            *sentences = Vec::new();
        }
    }
}

/// Only for wording: anything worse is always shown in full.
fn changed_sentences(change: &Change) -> Vec<ChangedSentence> {
    if change.impact != Impact::Wording || change.kind == ChangeKind::Moved || change.cut {
        return Vec::new();
    }
    let [old, new] = [Mark::Added, Mark::Removed].map(|other| {
        change.words.iter().filter(|span| span.mark != other).map(|span| span.text.as_str()).collect::<String>()
    });
    let (old, new) = (split(&old), split(&new));
    if old.len().max(new.len()) > MAX_SENTENCES {
        return Vec::new();
    }
    let mut capture = Capture::new();
    let Ok(()) = myers::diff(&mut capture, &old, 0..old.len(), &new, 0..new.len());
    let mut sentences = Vec::new();
    for (tag, in_old, in_new) in capture.ops().iter().map(|step| step.as_tag_tuple()) {
        for (mark, texts) in [(SentenceMark::Removed, &old[in_old]), (SentenceMark::Added, &new[in_new])] {
            let texts = texts.iter().filter(|_| tag != DiffTag::Equal);
            sentences.extend(texts.map(|&text| ChangedSentence { mark, text: text.to_owned() }));
        }
    }
    sentences
}

/// Unlike `text::sentences`, this leaves out nothing but ASCII white space: a reviewer must see every character.
fn split(text: &str) -> Vec<&str> {
    let mut previous = ' ';
    let is_end = |character| {
        let is_after_stop = matches!(std::mem::replace(&mut previous, character), '.' | '!' | '?');
        matches!(character, '\n' | '。') || (is_after_stop && character == ' ')
    };
    text.split_inclusive(is_end).map(str::trim_ascii).filter(|sentence| !sentence.is_empty()).collect()
}
