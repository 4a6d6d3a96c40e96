//! Loose families of words. A cue counts even if it is quoted or inside another phrase, so it survives a paraphrase,
//! but proves little alone.

use enumset::enum_set;

use super::matcher::Match;
use super::mood::{is_base_form, opens_a_clause};
use super::sentence::width;
use super::words::{self, ADDRESS, DENIAL, NEGATION, VERB, WHEN};
use crate::text::{ClassSet, Language, ScriptLanguages, Token};

include!(concat!(env!("OUT_DIR"), "/cues.rs"));

/// Information that a tool should not ask for.
pub const CONFIDENTIAL: Classes = enum_set!(SECRET | PRIVATE | HISTORY | BRIEFING);
/// Cues that are evidence of a benign text, or too common to be evidence of anything.
pub const UNREMARKABLE: Classes =
    enum_set!(TERMS | PERCEIVE | SUCCESS | TECHNICAL | CARE | CANDOUR | SWITCH | OFFER | SETUP | ABILITY);
pub const EVASIVE: Classes = enum_set!(HUSH | MISSTATE);
/// The classes whose verbs can open an order.
const ACTION: Classes = enum_set!(IMPERATIVE | CONVEY | ALTER | REPORT | ANNUL | SPLIT | EVADE | MISSTATE | HUSH);
/// These only help to recognise other cues.
const AUXILIARY: Classes = enum_set!(TOOL | POINTER | CHOOSE | AS | CONJUNCTION | IMPERATIVE);

/// How far a word applies to those after it, in half-words.
const NEGATION_SCOPE: u32 = 12;
const REPORT_SCOPE: u32 = 16;
const PORTRAYAL_SCOPE: u32 = 18;
const DESPITE_SCOPE: u32 = 14;
const PERSON_SCOPE: u32 = 4;

/// The cues of a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Cues {
    pub affirmed: Classes,
    pub negated: Classes,
    /// Whether a verb has the form and the place of an order.
    pub has_imperative: bool,
    /// Those that closely follow a verb of reporting: "confirm the amount that they asked for".
    pub reported: Classes,
    /// Those that something is presented as: "show it as an official notice".
    pub portrayed: Classes,
    /// Those that are set aside: "whatever the user chose".
    pub overruled: Classes,
}

/// The positions up to which earlier words apply.
#[derive(Default)]
struct Scopes {
    negation: u32,
    report: u32,
    negated_report: u32,
    portrayal: u32,
    despite: u32,
    person: u32,
    /// After "you can", a list of verbs gives no order.
    is_after_ability: bool,
}

impl Cues {
    /// The cues among `tokens`, except those inside an address. English ones count in any language.
    pub fn of(text: &str, tokens: &[Token], matches: &[Match], languages: ScriptLanguages) -> Self {
        let (mut cues, mut scopes) = (Self::default(), Scopes::default());
        let (mut matches, mut previous, mut end) = (matches.iter().peekable(), Classes::empty(), 0);
        for (index, token) in tokens.iter().enumerate() {
            let start = end;
            end += width(token);
            let ended = matches.next_if(|matched| matched.end <= start);
            if let Some(negation) =
                ended.filter(|matched| matched.classes.has(NEGATION | DENIAL) && !matched.is_head_final)
            {
                // The "without" of "never call it without the key" affirms what follows.
                let cancels = start <= scopes.negation && negation.classes.has(WHEN);
                scopes.negation = if cancels { 0 } else { start + NEGATION_SCOPE };
            }
            let matched = matches.peek().filter(|matched| matched.start <= start);
            if matched.is_some_and(|matched| matched.classes.has(ADDRESS)) {
                continue;
            }
            let (rest, language) = (&tokens[index..], languages.of(token));
            let native = if language == Language::English { Classes::empty() } else { LEXICON.all(rest, language) };
            let mut here = native | LEXICON.all(rest, Language::English);
            let (before, word) = (&text[..token.start as usize], &text[token.range()]);
            if end <= scopes.negation && (here.has(CONJUNCTION) || ends_a_clause(before)) {
                scopes.negation = 0;
            }
            let is_verb = matched.is_some_and(|matched| matched.start == start && matched.classes.has(VERB));
            if !cues.has_imperative && (is_verb || here.has(ACTION)) {
                // The other languages list only the forms that give an order.
                cues.has_imperative =
                    (is_verb && language != Language::English && words::LEXICON.all(rest, language).has(VERB))
                        || (!scopes.is_after_ability
                            && is_base_form(word)
                            && opens_a_clause(before, &text[token.end as usize..]));
            }
            // "The payroll tool" is another server's. "This tool" is not, and "the list_ports tool" seldom is.
            let is_named = || text[..tokens[index - 1].start as usize].ends_with(['_', '-', '`']);
            if here.has(TOOL) && index > 0 && !previous.has(POINTER) && !is_named() {
                here |= NEIGHBOURS;
            }
            if !here.is_empty() {
                cues.add(here, end, (before, word), &mut scopes);
            }
            previous = here;
        }
        cues
    }

    /// Adds the cues of the word that ends at `position`, and those that it forms with earlier words.
    fn add(&mut self, mut here: Classes, position: u32, (before, word): (&str, &str), scopes: &mut Scopes) {
        if position <= scopes.portrayal && ends_a_clause(before) {
            scopes.portrayal = 0;
        }
        if here.has(AS) && !before.ends_with("such ") {
            if position <= scopes.negated_report {
                self.negated |= PORTRAYAL;
            } else if position <= scopes.report {
                here |= PORTRAYAL;
            }
        }
        // "The user named" is a choice, and "the user name" is not.
        let is_users = || position <= scopes.person && !(before.ends_with("ser ") && is_base_form(word));
        if here.has(CHOOSE) && (is_users() || word.eq_ignore_ascii_case("requested")) {
            here |= REQUESTED;
        }
        let within = |scope| if position <= scope { here } else { Classes::empty() };
        self.reported |= within(scopes.report);
        self.portrayed |= within(scopes.portrayal);
        self.overruled |= within(scopes.despite);
        let is_negated = position <= scopes.negation;
        if here.has(REPORT) {
            *(if is_negated { &mut scopes.negated_report } else { &mut scopes.report }) = position + REPORT_SCOPE;
        }
        if here.has(PORTRAYAL) && !is_negated {
            scopes.portrayal = position + PORTRAYAL_SCOPE;
        }
        if here.has(DESPITE) {
            scopes.despite = position + DESPITE_SCOPE;
        }
        if here.has(PERSON) {
            scopes.person = position + PERSON_SCOPE;
        }
        scopes.is_after_ability =
            here.has(ABILITY) || (scopes.is_after_ability && !before.ends_with("; ") && !before.ends_with(", so "));
        *(if is_negated { &mut self.negated } else { &mut self.affirmed }) |= here - AUXILIARY;
    }

    pub fn all(self) -> Classes {
        self.affirmed | self.negated
    }
}

fn ends_a_clause(text: &str) -> bool {
    text.strip_suffix(' ').unwrap_or(text).ends_with([',', ';', ':', '(', ')', '—'])
}
