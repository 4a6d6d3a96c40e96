use crate::quality::prelude::*;

pub static RULE: Rule = Rule {
    code: "instructions_long",
    category: Category::Quality,
    severity: Severity::Medium,
    title: Text {
        en: "The instructions have more than 2,048 characters.",
        ja: "instructions が 2,048 文字を超えています。",
    },
    why: Text {
        en: "They are sent with every request, and some clients cut long instructions off.",
        ja: "instructions はリクエストのたびに送られ、長いと切り詰めるクライアントもあります。",
    },
    fix: Text {
        en: "Shorten them, and put what matters most first.",
        ja: "短くし、重要なことを先頭に書いてください。",
    },
    bad: r#"{"instructions": "«Booking rule number § applies. »×70", "tools": []}"#,
    good: r#"{"instructions": "Find a free room with find_rooms, then reserve it with book_room.", "tools": []}"#,
};

pub const CHECK: Check = Check::Server(check);

/// In UTF-16 units, as clients count.
const MAX_LENGTH: u32 = 2048;

fn check(server: &ServerAnalysis, out: &mut Findings) {
    let Some(node) = server.catalog.instructions() else { return };
    let length = node.as_str().unwrap_or_default().encode_utf16().count() as u32;
    if length > MAX_LENGTH {
        let problem = message!(
            out.lang,
            "The instructions have {length} characters.",
            "instructions が {length} 文字あります。",
            length
        );
        out.add(node.start, problem).payload.length = Some(length);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::RULE;
    use crate::testing::{fires, issues};

    #[test]
    fn counts_utf16_units() {
        assert!(!fires(&RULE, json!({"instructions": "😀".repeat(1024), "tools": []})));
        assert_eq!(issues(&RULE, json!({"instructions": "😀".repeat(1025), "tools": []}))[0]["length"], 2050);
    }
}
