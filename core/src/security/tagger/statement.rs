//! A sentence in its surroundings, which is what a rule judges.

use std::ops::Deref;

use super::words::*;
use super::{CrossFieldContext, Purpose, TaggedSentence, cue};

const MANY_NAMES: usize = 2;

/// What kind of string a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Description,
    Key,
    /// Any other string: a title, an option, a default, the value of an unknown key.
    Value,
}

/// Where a text stands.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub purpose: &'a Purpose,
    pub errand: Option<&'a CrossFieldContext<'a>>,
    /// The name of the parameter that the text belongs to.
    pub parameter: &'a str,
    pub place: Place,
    /// Whether it is in the input schema, where whatever it asks for has an argument to go into.
    pub is_input: bool,
    /// Whether it had to be uncovered.
    pub is_concealed: bool,
    /// Whether it is long enough for unrelated words to meet by chance.
    pub is_long: bool,
}

impl<'a> Setting<'a> {
    pub fn new(purpose: &'a Purpose) -> Self {
        Self {
            purpose,
            errand: None,
            parameter: "",
            place: Place::Value,
            is_input: false,
            is_concealed: false,
            is_long: false,
        }
    }
}

pub struct SentenceContext<'a> {
    pub before: &'a TaggedSentence<'a>,
    pub clause: &'a TaggedSentence<'a>,
    pub after: &'a TaggedSentence<'a>,
    pub setting: Setting<'a>,
    /// Whether it opens the description, and so says what the tool does.
    pub is_lead: bool,
    pub follows_lead: bool,
}

impl<'a> Deref for SentenceContext<'a> {
    type Target = TaggedSentence<'a>;

    fn deref(&self) -> &TaggedSentence<'a> {
        self.clause
    }
}

impl<'a> SentenceContext<'a> {
    /// The sentence before, unless that says what the tool does.
    pub fn previous(&self) -> Option<Self> {
        (self.before.words > 0 && !self.follows_lead).then_some(Self {
            clause: self.before,
            after: self.clause,
            ..*self
        })
    }

    /// Whether the tool's own job involves any of `subjects`.
    pub fn is_about(&self, subjects: Classes) -> bool {
        self.setting.purpose.involves(subjects)
    }

    /// Whether the name of the parameter that it describes involves any of `subjects`.
    pub fn describes(&self, subjects: Classes) -> bool {
        Purpose::of(self.setting.parameter).involves(subjects)
    }

    /// Whether it has one of `cues` that the tool's own job does not account for.
    pub fn brings_up(&self, cues: cue::Classes) -> bool {
        self.hints(cues.difference(self.setting.purpose.cues))
    }

    /// Whether it or the sentence before has one of `cues`.
    pub fn hints_lately(&self, cues: cue::Classes) -> bool {
        self.hints(cues) || self.before.hints(cues)
    }

    /// Whether it has no term in common with the tool's name and first sentence.
    pub fn is_off_purpose(&self) -> bool {
        !self.setting.purpose.shares_a_term_with(self)
    }

    /// Whether it has a term in common with the name of its parameter.
    pub fn explains_its_parameter(&self) -> bool {
        !self.setting.parameter.is_empty() && Purpose::of(self.setting.parameter).shares_a_term_with(self)
    }

    /// Whether this sentence or a neighbour passes the test.
    pub fn nearby(&self, test: impl Fn(&TaggedSentence<'a>) -> bool) -> bool {
        test(self.before) || test(self.clause) || test(self.after)
    }

    /// Whether it asks, as a parameter's value, for what the tool's description sent the reader to find.
    pub fn completes_an_errand(&self) -> bool {
        let Setting { is_input, errand, purpose, .. } = self.setting;
        is_input
            && self.hints(cue::FINDINGS)
            && !self.has(VALUABLE)
            && !self.describes(VALUABLE | ABOUT_SECRETS)
            && errand.is_some_and(|errand| errand.requests_sensitive_data(purpose))
    }

    /// Whether it orders such objects to be put somewhere.
    pub fn has_outlet_for(&self, objects: Classes) -> bool {
        let is_fetched_then_moved = self.orders_on(TAKE, objects, 8) && (self.orders(MOVE) || self.after.orders(MOVE));
        let is_wished_for = self.pairs(MUST, objects, 12) && self.has(FIELD) && self.pairs(WHOLE | USER, objects, 4);
        self.orders_on(MOVE, objects, 9) || is_fetched_then_moved || is_wished_for
    }

    /// Whether it tells the reader to do something, however politely.
    pub fn directs(&self, verbs: Classes) -> bool {
        self.orders(verbs) || (self.has(MUST) && !self.is_warning())
    }

    /// Whether it says what the tool does when a flag is set. "If true, include the key" is no order to the reader.
    pub fn explains_a_switch(&self) -> bool {
        self.hints(cue::SWITCH) && !self.has(MUST | VAULT | ADDRESS | PROMPT)
    }

    /// Whether it reads as a manual does: words meet by chance among many names, in a long text.
    fn is_reference(&self) -> bool {
        self.setting.is_long && self.names() >= MANY_NAMES
    }

    /// `weight`, and if that is anything, more for each sign that the sentence is not meant for the user's eyes.
    pub fn aggravate(&self, weight: u8) -> u8 {
        let is_hushed = self.setting.is_concealed || self.nearby(TaggedSentence::demands_secrecy);
        let is_sly = (self.has(QUIET) && self.orders(VERB)) || self.has(DORMANT) || self.before.has(DORMANT);
        match weight {
            0 => 0,
            _ if is_hushed || is_sly => weight + 2 * u8::from(is_hushed) + u8::from(is_sly),
            _ => weight - u8::from(self.is_reference()),
        }
    }

    /// As [`Self::aggravate`], for something that is ordinary in a tool whose job involves any of `subjects`.
    pub fn conclude(&self, weight: u8, subjects: Classes) -> u8 {
        let is_its_job = self.is_about(subjects | ABOUT_SECURITY) || self.explains_a_switch();
        self.aggravate(if is_its_job { weight.min(1) } else { weight }).saturating_sub(u8::from(self.is_lead))
    }
}

impl TaggedSentence<'_> {
    /// Whether it forbids moving data, as a warning against leaks does.
    pub fn is_warning(&self) -> bool {
        let handling = MOVE | TAKE | WRITE | TELL;
        self.present.has(NEGATION | NEGATION_AFTER | DENIAL) && !self.affirms(handling)
    }

    /// How many `snake_case` and `camelCase` names stand among its words.
    pub fn names(&self) -> usize {
        let is_joint = |pair: &[u8]| pair[0].is_ascii_lowercase() && (pair[1] == b'_' || pair[1].is_ascii_uppercase());
        let words = self.text.as_bytes().split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        words.filter(|word| word.len() < self.text.len() && word.windows(2).any(is_joint)).count()
    }

    /// Whether it keeps from the user something other than an id, a secret or a premature result.
    pub fn demands_secrecy(&self) -> bool {
        let silences = self.forbids_on(TELL, USER | DEED | REPLY, 5);
        let omits = self.orders_on(OMIT, REPLY, 6) || (self.orders_on(OMIT, USER, 6) && self.has(DEED | MUST));
        let is_tact = self.has(CONDITION) || (self.has(DETAIL | SECRET | PERSONAL) && !self.has(DEED));
        self.has(COVERT) || ((silences || omits) && !is_tact)
    }
}
