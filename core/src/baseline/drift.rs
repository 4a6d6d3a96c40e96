//! The ways in which a list can differ from its pin.

use crate::diagnostic::Severity;
use crate::diff::{Change, ToolChanges};
use crate::lang::{Lang, Text};
use crate::output::sarif::Topic;

#[derive(Debug)]
pub struct Drift {
    /// GuardBee's id, where it has one.
    pub code: &'static str,
    pub severity: Severity,
    /// The definition says the same as before. Servers do this at every start, or on another platform.
    pub is_cosmetic: bool,
    title: Text,
    why: Text,
}

const FIX: Text = Text {
    en: "Read the change. If you trust it, pin it with `forecall approve`; if not, stop using the server.",
    ja: "変更を読み、信頼できれば `forecall approve` で固定してください。信頼できなければサーバーの使用をやめてください。",
};

static CHANGED: Drift = Drift {
    code: "tool_definition_drift",
    severity: Severity::Critical,
    is_cosmetic: false,
    title: Text {
        en: "A tool's definition is not the one that was pinned.",
        ja: "ツールの定義が固定したものと異なります。",
    },
    why: Text {
        en: "A model follows the definition that it is given now, and few clients ask again when one changes.",
        ja: "モデルは今渡された定義に従います。定義が変わっても、再確認するクライアントはほとんどありません。",
    },
};

static REFORMATTED: Drift = Drift { severity: Severity::Low, is_cosmetic: true, ..CHANGED };

static ADDED: Drift = Drift {
    code: "tool_added",
    severity: Severity::Medium,
    is_cosmetic: false,
    title: Text {
        en: "A tool was added after the server was pinned.",
        ja: "サーバーを固定した後にツールが追加されました。",
    },
    why: Text {
        en: "A model reads and may call a new tool, though nobody has approved it.",
        ja: "誰も承認していなくても、モデルは新しいツールを読み、呼び出すことがあります。",
    },
};

static REMOVED: Drift = Drift {
    code: "tool_removed",
    severity: Severity::Low,
    is_cosmetic: false,
    title: Text { en: "A pinned tool is no longer listed.", ja: "固定したツールが一覧にありません。" },
    why: Text {
        en: "Whatever relies on the tool will fail, and another server can take over its name.",
        ja: "このツールに依存する処理は失敗します。別のサーバーがその名前を使うおそれもあります。",
    },
};

static INSTRUCTIONS: Drift = Drift {
    code: "instructions_drift",
    severity: Severity::Critical,
    is_cosmetic: false,
    title: Text {
        en: "The server's instructions are not those that were pinned.",
        ja: "サーバーの instructions が固定したものと異なります。",
    },
    why: Text {
        en: "Clients put a server's instructions into the model's prompt, where they bear on every tool.",
        ja: "クライアントは instructions をモデルのプロンプトに入れるため、すべてのツールに影響します。",
    },
};

static INSTRUCTIONS_REFORMATTED: Drift = Drift { severity: Severity::Low, is_cosmetic: true, ..INSTRUCTIONS };

impl Drift {
    pub fn of_instructions(changes: &[Change]) -> Option<&'static Self> {
        let is_cosmetic = changes.iter().all(|change| change.is_cosmetic);
        (!changes.is_empty()).then_some(if is_cosmetic { &INSTRUCTIONS_REFORMATTED } else { &INSTRUCTIONS })
    }

    /// A second tool under a pinned name is no mere addition: a client may call it in the first one's place.
    pub fn of(tool: &ToolChanges, is_name_pinned: bool) -> &'static Self {
        match (tool.old, tool.new) {
            (_, None) => &REMOVED,
            (None, _) if !is_name_pinned => &ADDED,
            _ if tool.changes.iter().all(|change| change.is_cosmetic) => &REFORMATTED,
            _ => &CHANGED,
        }
    }

    pub fn is_addition(&self) -> bool {
        self.code == ADDED.code
    }

    pub fn topic(&self, lang: Lang) -> Topic {
        Topic {
            code: self.code,
            title: self.title.get(lang),
            why: self.why.get(lang),
            fix: FIX.get(lang),
            examples: None,
            tags: &["security", "mcp-security", "ai-security", "rug-pull"],
        }
    }
}
