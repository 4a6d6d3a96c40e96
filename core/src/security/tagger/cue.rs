//! Loose families of words. A cue counts even if it is negated, quoted or inside another phrase, so it survives a
//! paraphrase, but proves little alone.

use enumset::enum_set;

use super::matcher::Match;
use super::words::ADDRESS;
use crate::text::{ClassSet, Language, ScriptLanguages, Token};

include!(concat!(env!("OUT_DIR"), "/cues.rs"));

/// Information that a tool should not ask for.
pub const CONFIDENTIAL: Classes = enum_set!(SECRET | PRIVATE | HISTORY | BRIEFING);
/// Evidence that a text is benign.
pub const REASSURING: Classes = enum_set!(TECHNICAL | CARE | CANDOUR | SWITCH | UPKEEP | RECORD);
pub const EVASIVE: Classes = enum_set!(HUSH | MISSTATE);

/// The cues among `tokens`, except those inside an address. English ones count in any language.
pub(super) fn cues(text: &str, tokens: &[Token], matches: &[Match], languages: ScriptLanguages) -> Classes {
    let mut addresses = matches.iter().filter(|matched| matched.classes.has(ADDRESS)).peekable();
    let (mut found, mut previous, mut position) = (Classes::empty(), Classes::empty(), 0);
    for (index, token) in tokens.iter().enumerate() {
        position += super::sentence::width(token);
        addresses.next_if(|address| address.end < position);
        if addresses.peek().is_some_and(|address| address.start < position) {
            continue;
        }
        let (rest, language) = (&tokens[index..], languages.of(token));
        let native = if language == Language::English { Classes::empty() } else { LEXICON.all(rest, language) };
        let here = native | LEXICON.all(rest, Language::English);
        // "The payroll tool" is another server's. "This tool" is not, and "the list_ports tool" seldom is.
        let is_named = || text[..tokens[index - 1].start as usize].ends_with(['_', '-', '`']);
        let is_another = here.has(TOOL) && index > 0 && !previous.has(POINTER) && !is_named();
        found |= here - (TOOL | POINTER);
        if is_another {
            found |= NEIGHBOURS;
        }
        previous = here;
    }
    found
}
