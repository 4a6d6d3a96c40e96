//! The rules of `eval`, one for each way to run it. The examples are for the request "When is high water?".

use crate::diagnostic::{Category, Rule, Severity};
use crate::lang::Text;

pub static RULES: [&Rule; 2] = [&SEARCH_MISS, &WRONG_CALL];

const BAD: &str = r#"[{"name": "get_tide", "description": "Gives data."}]"#;
const GOOD: &str = r#"[{"name": "get_tide", "description": "Gives the times of high and low water."}]"#;

pub static SEARCH_MISS: Rule = Rule {
    code: "search_miss",
    category: Category::Eval,
    severity: Severity::High,
    title: Text {
        en: "A keyword search for a request misses the tool that it needs.",
        ja: "リクエストのキーワード検索で、必要なツールが見つかりません。",
    },
    why: Text {
        en: "Clients load tools on demand by keyword search, so a model never sees a tool that the search misses.",
        ja: "クライアントはキーワード検索で必要なツールだけを読み込むため、検索で漏れたツールはモデルに届きません。",
    },
    fix: Text {
        en: "Describe the tool in the words that its users would use.",
        ja: "利用者が使う言葉でツールを説明してください。",
    },
    bad: BAD,
    good: GOOD,
};

pub static WRONG_CALL: Rule = Rule {
    code: "wrong_call",
    category: Category::Eval,
    severity: Severity::High,
    title: Text {
        en: "A model did not answer a request with the expected call.",
        ja: "モデルがリクエストに対して期待どおりの呼び出しをしませんでした。",
    },
    why: Text {
        en: "A model chooses a tool and its arguments from the definitions alone.",
        ja: "モデルは定義だけを頼りに、ツールと引数を選びます。",
    },
    fix: Text {
        en: "Say when to use the tool and when not to, and describe each parameter.",
        ja: "ツールを使う場面と使わない場面を書き、各パラメーターを説明してください。",
    },
    bad: BAD,
    good: GOOD,
};
