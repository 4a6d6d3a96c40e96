use rustc_hash::FxHashSet;

use crate::catalog::Tool;
use crate::lang::shorten;
use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "repeated_note",
    category: Category::Quality,
    severity: Severity::High,
    title: Text {
        en: "The same note is pasted into most descriptions.",
        ja: "同じ注意書きが大半の説明に貼り付けられています。",
    },
    why: Text {
        en: "It is paid for once per tool, and makes the tools look alike. A sentence shared by at least three tools \
             and half of all earns no points; it is reported from 20 words.",
        ja: "ツールの数だけトークンを消費し、ツールどうしを似せてしまいます。\
             3 つ以上かつ半数以上のツールに共通する文は得点にならず、20 語以上になると報告します。",
    },
    fix: Text {
        en: "Say it once, in the server's `instructions`.",
        ja: "サーバーの `instructions` に 1 回だけ書いてください。",
    },
    bad: r#"[«{"name": "floor_§", "description": "Books floor §. All times are in the time zone of the office, and every call is recorded in the audit log of the building."}, »×3{"name": "find_rooms"}]"#,
    good: r#"{
  "instructions": "All times are in the time zone of the office, and every call is recorded in the audit log of the building.",
  "tools": [«{"name": "floor_§", "description": "Books floor §."}, »×3{"name": "find_rooms"}]
}"#,
};

pub const CHECK: Check = Check::Server(check);

const MIN_WORDS: u32 = 20;
const MAX_EXCERPT: usize = 80;

fn check(server: &ServerAnalysis, out: &mut Findings) {
    let (mut seen, mut note) = (FxHashSet::default(), Vec::new());
    let mut tools_with_note: Vec<&Tool> = Vec::new();
    for (tool, description) in server.catalog.tools.iter().zip(server.descriptions) {
        let mut shared =
            description.sentences.iter().filter(|sentence| server.boilerplate.is_in_most_tools(sentence)).peekable();
        tools_with_note.extend(shared.peek().map(|_| tool));
        note.extend(shared.filter(|sentence| seen.insert(sentence.fingerprint())));
    }
    let words = note.iter().map(|sentence| sentence.words()).sum::<f32>().round() as u32;
    if words < MIN_WORDS {
        return;
    }
    let (count, excerpt) = (tools_with_note.len() as u32, shorten(note[0].text, MAX_EXCERPT));
    let start = quote(&excerpt);
    let problem = message!(
        out.lang,
        "{count} tools share a note of {words} words, starting {start}.",
        "{count} 個のツールに {words} 語の同じ注意書き（{start}）があります。",
        count,
        words,
        start
    );
    let payload = &mut out.add(tools_with_note[0].offset_of("description"), problem).payload;
    (payload.tools, payload.words, payload.excerpt) = (Some(Tools::Count(count)), Some(words), Some(excerpt));
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires, issues};

    #[test]
    fn needs_three_tools_and_half_of_all() {
        let list = |with_note: usize, all: usize| {
            let note = |index| if index < with_note { "Mind the gap ".repeat(7) } else { String::new() };
            (0..all).map(|index| described("a", &format!("Books floor {index}. {}", note(index)))).collect()
        };
        let found = issues(&RULE, list(3, 6));
        assert_eq!([&found[0]["tools"], &found[0]["words"]], [3, 21]);
        assert!(!fires(&RULE, list(3, 7)));
        assert!(!fires(&RULE, list(2, 2)));
    }
}
