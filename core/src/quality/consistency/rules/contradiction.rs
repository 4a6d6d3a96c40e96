//! What the rules on contradictions share.

use crate::diagnostic::{Findings, Message, quote};
use crate::lang::Lang;
use crate::quality::consistency::{Contradiction, Kind};

/// What a message quotes of the text's side.
pub struct Quoted {
    pub text: Message,
    /// Empty if the contradiction is about no parameter.
    pub param: Message,
}

/// Reports each contradiction for which `problem` has a message.
pub fn report(found: &[Contradiction], out: &mut Findings, problem: fn(Lang, &Kind, Quoted) -> Option<Message>) {
    for Contradiction { text, offset, param, kind } in found {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let quoted = Quoted { text: quote(&text), param: param.as_deref().map(quote).unwrap_or_default() };
        if let Some(problem) = problem(out.lang, kind, quoted) {
            out.add(*offset, problem).payload.param.clone_from(param);
        }
    }
}

/// Adds the suggestion of a similar name to `problem`, if there is one.
pub fn suggest(lang: Lang, problem: Message, nearest: Option<&str>) -> Message {
    let Some(name) = nearest.map(quote) else { return problem };
    problem.then(
        lang,
        crate::diagnostic::message!(lang, "The nearest name is {name}.", "最も近い名前は {name} です。", name),
    )
}
