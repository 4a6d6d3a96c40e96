use crate::quality::prelude::*;
use crate::quality::similar::MAX_LISTED_PAIRS;

pub static RULE: Rule = Rule {
    code: "confusable_pair_total",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "More than 12 pairs of tools are confusable.", ja: "紛らわしいツールの組が 12 を超えています。"
    },
    why: Text {
        en: "Only the 12 most similar pairs are listed. Many more suggest that the descriptions come from one \
             template.",
        ja: "一覧に出るのは最も似ている 12 組だけです。それを大きく超える場合、\
             説明が同じひな形から作られている可能性があります。",
    },
    fix: Text {
        en: "Merge the tools, or open each description with what is particular to it.",
        ja: "ツールを統合するか、各説明をそのツール固有の内容から書き始めてください。",
    },
    bad: r#"[«{"name": "find_rooms", "description": "Finds free meeting rooms on floor §."}, »×6{"name": "book_room"}]"#,
    good: r#"[
  {"name": "find_rooms", "description": "Finds rooms that are free in a given slot."},
  {"name": "search_rooms", "description": "Looks up a room by its name or equipment."}
]"#,
};

pub const CHECK: Check = Check::Server(check);

fn check(server: &ServerAnalysis, out: &mut Findings) {
    let total = server.similar.total;
    if total as usize > MAX_LISTED_PAIRS {
        let problem = message!(
            out.lang,
            "{total} pairs of tools are confusable.",
            "紛らわしいツールの組が {total} あります。",
            total
        );
        out.add(server.catalog.list.start, problem).payload.total = Some(total);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::{described, fires, issues};

    #[test]
    fn counts_the_pairs_that_are_not_listed() {
        let floors = |count| {
            (0..count).map(|floor| described("a", &format!("Finds free meeting rooms on floor {floor}."))).collect()
        };
        assert!(!fires(&RULE, floors(5)));
        assert_eq!(issues(&RULE, floors(100))[0]["total"], 4950);
    }
}
