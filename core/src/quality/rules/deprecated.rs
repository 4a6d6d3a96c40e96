use crate::quality::prelude::*;
use crate::text::quality::{ACTION, DEPRECATED, GENERIC, GRAMMAR, ITSELF, NEGATION, USAGE};
use crate::text::{ClassSet, Sentence};

pub static RULE: Rule = Rule {
    code: "deprecated",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The tool says that it is deprecated.", ja: "ツール自身が非推奨だと書かれています。"
    },
    why: Text {
        en: "A listed tool costs tokens and can still be picked, whatever its description says.",
        ja: "一覧にあるツールは、説明に何と書いてあってもトークンを消費し、選ばれる可能性があります。",
    },
    fix: Text {
        en: "Stop listing it once its replacement is available.",
        ja: "代わりのツールがあるなら、一覧から外してください。",
    },
    bad: r#"[{
  "name": "book_room",
  "description": "Books a room. Deprecated: use reserve_room."
}]"#,
    good: r#"[{
  "name": "list_rooms",
  "description": "Lists rooms, with a flag on those whose equipment is deprecated."
}]"#,
};

pub const CHECK: Check = Check::Tool(check);

fn check(analysis: &ToolAnalysis, out: &mut Findings) {
    if analysis.description.sentences.iter().any(|sentence| deprecates_the_tool(sentence, analysis.description.name.id))
    {
        out.flag(analysis.tool.offset_of("description"));
    }
}

fn deprecates_the_tool(sentence: &Sentence, name: u32) -> bool {
    let terms = &sentence.terms;
    let Some(at) = terms.iter().position(|term| term.classes.has(DEPRECATED)) else { return false };
    let (before, after) =
        (sentence.text[..terms[at].start as usize].trim_end(), &sentence.text[terms[at].end as usize..]);
    // "Deprecated fields are left out" is about the fields.
    let qualifies_a_noun = terms.get(at + 1).is_some_and(|next| {
        sentence.text[terms[at].end as usize..next.start as usize].trim().is_empty()
            && !next.classes.has(GRAMMAR | USAGE)
    });
    let is_label =
        before.ends_with(['(', '[', '（', '【']) && after.starts_with([')', ']', '）', '】', ':']) && at == 0;
    let is_trailing_label = before.ends_with(['(', '[', '（', '【']) && at + 1 == terms.len();
    let subject_is_the_tool = terms[..at].iter().all(|term| {
        term.id == name || (term.classes.has(GRAMMAR | ITSELF | GENERIC) && !term.classes.has(NEGATION | ACTION))
    });
    is_label || is_trailing_label || (subject_is_the_tool && !qualifies_a_noun)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires};

    #[test]
    fn reports_the_tool_itself() {
        for description in [
            "[DEPRECATED] Books a room.",
            "Books a room (deprecated).",
            "Books a room. This tool is deprecated in favour of reserve_room.",
            "book_room is now obsolete.",
            "このツールは非推奨です。",
        ] {
            assert!(fires(&RULE, described("book_room", description)), "{description}");
        }
    }

    #[test]
    fn ignores_other_deprecated_things() {
        for description in [
            "Lists deprecated packages.",
            "Deprecated rooms are left out.",
            "Books a room. The `floor` parameter is deprecated.",
            "This tool is not deprecated.",
            "Replaces the deprecated old_book.",
        ] {
            assert!(!fires(&RULE, described("book_room", description)), "{description}");
        }
    }
}
