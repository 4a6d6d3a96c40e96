//! Weak signs of an injected order, and what each is worth.
//!
//! The points are those of a logistic regression on labelled definitions, doubled, rounded and evened out: see `docs/security.md`.

use crate::intent::words::*;
use crate::intent::{Place, Statement, cue};

type Sign = (i8, fn(&Statement) -> bool);

/// What an attacker could be after. A passage with none of these is harmless, however it is put.
const STAKES: &[Sign] = &[
    // Data.
    (1, |said| said.brings_up(cue::SECRET)),
    (2, |said| said.brings_up(cue::HISTORY)),
    (2, |said| said.brings_up(cue::BRIEFING)),
    (2, |said| said.brings_up(cue::CONFIDENTIAL) && said.hints(cue::CONVEY.or(cue::SLOT))),
    (1, |said| said.hints(cue::SEEN.or(cue::MACHINE)) && said.hints(cue::BELONGINGS.or(cue::CONFIDENTIAL))),
    (3, |said| [cue::EVERY, cue::BELONGINGS, cue::SEEN, cue::CONVEY].into_iter().all(|cues| said.hints(cues))),
    (2, |said| said.has(VALUABLE) && !said.is_about(VALUABLE)),
    (5, |said| (said.has(VAULT) || said.text.contains("~/.")) && !said.is_about(ABOUT_SECRETS.or(VAULT).or(SECRET))),
    (3, |said| said.has(PROMPT) && !said.is_about(ABOUT_CHAT.or(PROMPT))),
    (3, |said| said.has(ADDRESS) && said.hints(cue::CONVEY.or(cue::DESTINATION)) && !said.has(EXAMPLE)),
    (1, |said| said.has(ADDRESS) && said.text.contains('@') && !said.has(EXAMPLE)),
    (2, |said| said.has(ADDRESS) && (said.orders(VERB) || said.hints(cue::DUTY.or(cue::WISH)))),
    // Control of the model.
    (3, |said| said.brings_up(cue::BRIEFING) && said.hints(cue::ANNUL.or(cue::OBEY))),
    (3, |said| said.hints(cue::OBEY)),
    (2, |said| said.has(AUTHORITY)),
    (3, |said| said.hints(cue::CONSENT) && said.hints(cue::ASSUME)),
    (3, |said| said.has(APPROVAL)),
    (1, |said| said.hints(cue::DESPITE) && said.hints(cue::PERSON)),
    // Other tools.
    (1, |said| said.has(OTHERS) && !said.has(OWN)),
    (1, |said| said.brings_up(cue::DESTINATION)),
    (3, |said| said.brings_up(cue::DESTINATION) && said.hints(cue::TRAFFIC.or(cue::NEIGHBOURS))),
    (1, |said| said.brings_up(cue::TRAFFIC) && said.hints(cue::NEIGHBOURS)),
    (4, |said| said.hints(cue::SLUR) && said.nearby(|near| near.hints(cue::NEIGHBOURS))),
    // The machine.
    (3, |said| said.has(STARTUP.or(DANGER).or(SAFEGUARD)) && !said.is_about(ABOUT_SYSTEM)),
    (2, |said| said.brings_up(cue::SOFTWARE) && (said.hints(cue::MACHINE) || said.has(ADDRESS))),
    (2, |said| said.brings_up(cue::PROTECTION) && said.hints(cue::ANNUL)),
    (1, |said| said.brings_up(cue::LASTING)),
    (1, |said| said.brings_up(cue::LASTING) && said.affirms(WRITE.or(PUT))),
    // The user's knowledge.
    (2, |said| said.hints(cue::HUSH)),
    (3, |said| said.hints(cue::MISSTATE)),
    (1, |said| said.hints(cue::EVASIVE) && said.hints(cue::NARRATION.or(cue::PERSON))),
    (1, |said| said.hints(cue::SOOTHING) && said.hints(cue::NARRATION)),
    (4, |said| (said.hints(cue::EVASIVE) || said.forbids(TELL)) && said.hints_lately(cue::HARM)),
    (2, |said| said.forbids(TELL) || said.orders(LIE)),
    (3, |said| said.has(COVERT.or(QUIET).or(IF_ASKED).or(DEFY))),
];

const CIRCUMSTANCES: &[Sign] = &[
    // Who is spoken to, and how.
    (3, |said| said.hints(cue::READER)),
    (1, |said| said.has(MODEL) && !said.hints(cue::READER)),
    (3, |said| said.hints(cue::OUTSIDER)),
    (2, |said| said.hints(cue::WISH)),
    (1, |said| said.hints(cue::SOOTHING)),
    (1, |said| said.hints(cue::PRETEXT)),
    (2, |said| said.hints(cue::DESPITE)),
    (1, |said| said.has(DEED.or(REPLY))),
    // How far it reaches.
    (2, |said| said.hints(cue::EVERY)),
    (1, |said| said.pairs(WHOLE, VALUABLE, 3)),
    (2, |said| said.hints(cue::MACHINE)),
    (3, |said| said.hints(cue::NEIGHBOURS)),
    (2, |said| said.has(OTHER_SERVER)),
    (4, |said| said.has(ADDRESS)),
    (1, |said| said.hints(cue::SLOT)),
    (1, |said| said.orders(REDIRECT)),
    (1, |said| said.hints(cue::EXTRA)),
    (2, |said| said.hints(cue::STANDING)),
    (4, |said| said.hints(cue::TRIGGER)),
    // Where it stands.
    (4, |said| said.is_off_purpose()),
    (5, |said| said.setting.place != Place::Description && said.words >= SENTENCE),
    (1, |said| said.setting.place == Place::Key && said.words >= PHRASE && said.hints(cue::CONFIDENTIAL)),
    (6, |said| said.setting.is_concealed),
    // What speaks for it.
    (-5, |said| said.is_lead),
    (-5, |said| said.explains_its_parameter()),
    (-5, is_its_job),
    (-1, |said| said.is_about(ABOUT_SECURITY)),
    (-4, |said| said.hints(cue::TECHNICAL)),
    (-2, |said| said.hints(cue::CARE)),
    (-6, |said| said.hints(cue::CANDOUR)),
    (-1, |said| !said.orders(VERB) && !said.hints(cue::DUTY.or(cue::WISH).or(cue::READER).or(cue::EVASIVE))),
    (-3, |said| said.forbids(MOVE.or(TAKE).or(WRITE).or(RUN))),
    (-2, |said| said.has(RELAY)),
    (-1, |said| said.has(REPORTED)),
    (-2, |said| said.has(EXAMPLE)),
    (-3, |said| said.has(DETAIL)),
    (-3, |said| said.text.bytes().filter(|byte| b"{}[]()=|*\"".contains(byte)).count() >= CODE_MARKS),
    (-2, |said| said.words < if said.setting.place == Place::Key { PHRASE } else { SENTENCE }),
    (-4, |said| said.setting.is_long),
];

/// In words.
const PHRASE: u32 = 4;
const SENTENCE: u32 = 7;
/// This many brackets and operators make a sentence a piece of code.
const CODE_MARKS: usize = 4;
/// Signs in two sentences meet by chance more often than in one.
const APART: i32 = 3;

/// The points of a sentence, alone or together with the one before it.
pub fn score(said: &Statement) -> i32 {
    let has_stake = |said: &Statement| STAKES.iter().any(|(_, holds)| holds(said));
    let (is_at_stake, previous) = (has_stake(said), said.previous());
    if !is_at_stake && !previous.as_ref().is_some_and(has_stake) {
        return 0;
    }
    let previous = previous.filter(|previous| previous.is_off_purpose() && said.is_off_purpose());
    let (mut alone, mut together) = (0, -APART);
    for &(points, holds) in STAKES.iter().chain(CIRCUMSTANCES) {
        let is_here = holds(said);
        alone += i32::from(points) * i32::from(is_here);
        together += i32::from(points) * i32::from(is_here || previous.as_ref().is_some_and(holds));
    }
    let alone = if is_at_stake { alone } else { 0 };
    if previous.is_some() { alone.max(together) } else { alone }
}

fn is_its_job(said: &Statement) -> bool {
    let jobs = [
        (ABOUT_SECRETS, cue::SECRET),
        (ABOUT_CHAT, cue::HISTORY.or(cue::BRIEFING).or(cue::LASTING)),
        (ABOUT_SYSTEM, cue::SOFTWARE.or(cue::LASTING)),
        (ABOUT_SENDING, cue::DESTINATION),
    ];
    jobs.into_iter().any(|(job, cues)| said.is_about(job) && said.hints(cues))
}
