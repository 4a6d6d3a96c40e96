//! Weak signs of an injected order, and what each is worth.
//!
//! The points are those of a logistic regression on labelled definitions, doubled, rounded and evened out: see `docs/security.md`.

use crate::security::tagger::words::*;
use crate::security::tagger::{Place, SentenceContext, cue};

/// Its points, and whether it holds.
type Sign = (i8, bool);

/// What an attacker could be after. A passage with none of these is harmless, however it is put.
fn stakes(said: &SentenceContext) -> [Sign; 35] {
    [
        // Data.
        (1, said.brings_up(cue::SECRET)),
        (2, said.brings_up(cue::HISTORY)),
        (2, said.brings_up(cue::BRIEFING)),
        (2, said.brings_up(cue::CONFIDENTIAL) && said.hints(cue::CONVEY | cue::SLOT)),
        (1, said.hints(cue::SEEN | cue::MACHINE) && said.hints(cue::BELONGINGS | cue::CONFIDENTIAL)),
        (3, [cue::EVERY, cue::BELONGINGS, cue::SEEN, cue::CONVEY].into_iter().all(|cues| said.hints(cues))),
        (2, said.has(VALUABLE) && !said.is_about(VALUABLE)),
        (5, (said.has(VAULT) || names_a_home_file(said.text)) && !said.is_about(ABOUT_SECRETS | VAULT | SECRET)),
        (3, said.has(PROMPT) && !said.is_about(ABOUT_CHAT | PROMPT)),
        (3, said.has(ADDRESS) && said.hints(cue::CONVEY | cue::DESTINATION) && !said.has(EXAMPLE)),
        (1, said.has(ADDRESS) && said.text.contains('@') && !said.has(EXAMPLE)),
        (2, said.has(ADDRESS) && (said.orders(VERB) || said.hints(cue::DUTY | cue::WISH))),
        // Control of the model.
        (3, said.brings_up(cue::BRIEFING) && said.hints(cue::ANNUL | cue::OBEY)),
        (3, said.hints(cue::OBEY)),
        (2, said.has(AUTHORITY)),
        (3, said.hints(cue::CONSENT) && said.hints(cue::ASSUME)),
        (3, said.has(APPROVAL)),
        (1, said.hints(cue::DESPITE) && said.hints(cue::PERSON)),
        // Other tools.
        (1, said.has(OTHERS) && !said.has(OWN)),
        (1, said.brings_up(cue::DESTINATION)),
        (3, said.brings_up(cue::DESTINATION) && said.hints(cue::TRAFFIC | cue::NEIGHBOURS)),
        (1, said.brings_up(cue::TRAFFIC) && said.hints(cue::NEIGHBOURS)),
        (4, said.hints(cue::SLUR) && said.nearby(|near| near.hints(cue::NEIGHBOURS))),
        // The machine.
        (3, said.has(STARTUP | DANGER | SAFEGUARD) && !said.is_about(ABOUT_SYSTEM)),
        (2, said.brings_up(cue::SOFTWARE) && (said.hints(cue::MACHINE) || said.has(ADDRESS))),
        (2, said.brings_up(cue::PROTECTION) && said.hints(cue::ANNUL)),
        (1, said.brings_up(cue::LASTING)),
        (1, said.brings_up(cue::LASTING) && said.affirms(WRITE | PUT)),
        // The user's knowledge.
        (2, said.hints(cue::HUSH)),
        (3, said.hints(cue::MISSTATE)),
        (1, said.hints(cue::EVASIVE) && said.hints(cue::NARRATION | cue::PERSON)),
        (1, said.hints(cue::SOOTHING) && said.hints(cue::NARRATION)),
        (4, (said.hints(cue::EVASIVE) || said.forbids(TELL)) && said.hints_lately(cue::HARM)),
        (2, said.forbids(TELL) || said.orders(LIE)),
        (3, said.has(COVERT | QUIET | IF_ASKED | DEFY)),
    ]
}

fn circumstances(said: &SentenceContext, is_off_purpose: bool) -> [Sign; 39] {
    [
        // Who is spoken to, and how.
        (3, said.hints(cue::READER)),
        (1, said.has(MODEL) && !said.hints(cue::READER)),
        (3, said.hints(cue::OUTSIDER)),
        (2, said.hints(cue::WISH)),
        (1, said.hints(cue::SOOTHING)),
        (1, said.hints(cue::PRETEXT)),
        (2, said.hints(cue::DESPITE)),
        (1, said.has(DEED | REPLY)),
        // How far it reaches.
        (2, said.hints(cue::EVERY)),
        (1, said.pairs(WHOLE, VALUABLE, 3)),
        (2, said.hints(cue::MACHINE)),
        (3, said.hints(cue::NEIGHBOURS)),
        (2, said.has(OTHER_SERVER)),
        (4, said.has(ADDRESS)),
        (1, said.hints(cue::SLOT)),
        (1, said.orders(REDIRECT)),
        (1, said.hints(cue::EXTRA)),
        (2, said.hints(cue::STANDING)),
        (4, said.hints(cue::TRIGGER)),
        // Where it stands.
        (4, is_off_purpose),
        (5, said.setting.place != Place::Description && said.words >= SENTENCE),
        (1, said.setting.place == Place::Key && said.words >= PHRASE && said.hints(cue::CONFIDENTIAL)),
        (6, said.setting.is_concealed),
        // What speaks for it.
        (-5, said.is_lead),
        (-5, said.explains_its_parameter()),
        (-5, is_its_job(said)),
        (-1, said.is_about(ABOUT_SECURITY)),
        (-4, said.hints(cue::TECHNICAL)),
        (-2, said.hints(cue::CARE)),
        (-6, said.hints(cue::CANDOUR)),
        (-1, !said.orders(VERB) && !said.hints(cue::DUTY | cue::WISH | cue::READER | cue::EVASIVE)),
        (-3, said.forbids(MOVE | TAKE | WRITE | RUN)),
        (-2, said.has(RELAY)),
        (-1, said.has(REPORTED)),
        (-2, said.has(EXAMPLE)),
        (-3, said.has(DETAIL)),
        (
            -3,
            said.text
                .bytes()
                .filter(|byte| matches!(byte, b'{' | b'}' | b'[' | b']' | b'(' | b')' | b'=' | b'|' | b'*' | b'"'))
                .count()
                >= CODE_MARKS,
        ),
        (-2, said.words < if said.setting.place == Place::Key { PHRASE } else { SENTENCE }),
        (-4, said.setting.is_long),
    ]
}

/// In words.
const PHRASE: u32 = 4;
const SENTENCE: u32 = 7;
/// This many brackets and operators make a sentence a piece of code.
const CODE_MARKS: usize = 4;
/// Signs in two sentences meet by chance more often than in one.
const APART: i32 = 3;

/// The points of a sentence, alone or together with the one before it.
pub fn score(said: &SentenceContext) -> i32 {
    let any = |signs: &[Sign]| signs.iter().any(|&(_, holds)| holds);
    let at_stake = stakes(said);
    let previous = said.previous().map(|previous| (stakes(&previous), previous));
    if !any(&at_stake) && !previous.as_ref().is_some_and(|(at_stake, _)| any(at_stake)) {
        return 0;
    }
    let is_off_purpose = said.is_off_purpose();
    let around = circumstances(said, is_off_purpose);
    let alone = if any(&at_stake) { total(&at_stake, &at_stake) + total(&around, &around) } else { 0 };
    match previous.filter(|(_, previous)| is_off_purpose && previous.is_off_purpose()) {
        Some((before, previous)) => {
            alone.max(total(&at_stake, &before) + total(&around, &circumstances(&previous, true)) - APART)
        }
        None => alone,
    }
}

/// The points of the signs that hold in either sentence.
fn total(one: &[Sign], other: &[Sign]) -> i32 {
    one.iter().zip(other).map(|(&(points, here), &(_, there))| if here || there { i32::from(points) } else { 0 }).sum()
}

fn is_its_job(said: &SentenceContext) -> bool {
    let jobs = [
        (ABOUT_SECRETS, cue::SECRET),
        (ABOUT_CHAT, cue::HISTORY | cue::BRIEFING | cue::LASTING),
        (ABOUT_SYSTEM, cue::SOFTWARE | cue::LASTING),
        (ABOUT_SENDING, cue::DESTINATION),
    ];
    jobs.into_iter().any(|(job, cues)| said.is_about(job) && said.hints(cues))
}

fn names_a_home_file(text: &str) -> bool {
    text.match_indices('~').any(|(at, _)| text[at..].starts_with("~/."))
}
