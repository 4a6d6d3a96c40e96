//! Every reason that a change can be given, with its impact.

use super::Impact;
use crate::lang::Text;

pub struct Reason {
    pub impact: Impact,
    pub text: Text,
}

macro_rules! reasons {
    ($($name:ident: $impact:ident, $en:literal, $ja:literal;)*) => {
        $(pub static $name: Reason = Reason { impact: Impact::$impact, text: Text { en: $en, ja: $ja } };)*
    };
}

reasons! {
    NEW_FINDING: Hostile, "A new security finding.", "新しいセキュリティ上の問題があります。";

    WEAK: Annotation, "A behaviour hint changed.", "動作のヒントが変わりました。";

    TOOL_REMOVED: Breaking, "The tool is gone.", "ツールがなくなりました。";
    PARAMETER_REMOVED: Breaking, "The parameter is gone.", "引数がなくなりました。";
    REQUIRED_PARAMETER: Breaking, "A new parameter that is required.", "必須の引数が増えました。";
    INPUT_NARROWER: Breaking, "A call that was valid may now fail.", "有効だった呼び出しが失敗する可能性があります。";
    FIELD_REMOVED: Breaking, "The result no longer promises this field.", "結果のこのフィールドが保証されなくなりました。";
    FIELD_FORBIDDEN: Breaking,
        "A new field, in a result that promised to have no others.",
        "ほかのフィールドはないとされていた結果に、フィールドが増えました。";
    OUTPUT_WIDER: Breaking,
        "A result may now hold what was ruled out.", "これまで許されなかった値が結果に入る可能性があります。";
    TASK_REQUIRED: Breaking,
        "Whether the tool may be called as a task changed, so a call may now fail.",
        "タスクとして呼び出せるかどうかが変わり、呼び出しが失敗する可能性があります。";

    UNSETTLED: Unknown, "The schemas cannot settle whether this is harmless.", "無害かどうかをスキーマからは判断できません。";
    DEFAULT: Unknown, "The default changed, and so may what a call does.", "既定値が変わり、動作も変わる可能性があります。";
    DIALECT: Unknown, "The schema names another dialect.", "スキーマの方言の指定が変わりました。";
    OTHER: Unknown, "What this means is up to the client.", "この変更の意味はクライアント次第です。";
    OTHER_MOVED: Unknown, "The same value, under another key.", "同じ値が別のキーに移りました。";
    DUPLICATE_KEY: Unknown,
        "The key is written twice, and clients differ on which one counts.",
        "キーが重複しており、どちらが使われるかはクライアント次第です。";
    DUPLICATE_NAME: Unknown,
        "Another tool has the same name, and clients differ on which one counts.",
        "同名のツールがあり、どちらが使われるかはクライアント次第です。";
    MALFORMED: Unknown, "This entry is not a tool with a name.", "この項目は名前のあるツールではありません。";
    TOO_INTRICATE: Unknown,
        "The schema changed, and its references are too many to follow.", "スキーマが変わりましたが、参照が多すぎて追えません。";

    TOOL_ADDED: Wording, "A new tool.", "新しいツールです。";
    PROSE: Wording, "Text that the model reads.", "モデルが読む文章です。";
    PROSE_MOVED: Wording, "The same text, in another place.", "同じ文章が別の場所に移りました。";
    DESCRIBED_PARAMETER: Wording, "A new optional parameter, with text that the model reads.", "説明付きの省略可能な引数が増えました。";
    HARMLESS_BUT_PROSE: Wording,
        "Compatible, but with text that the model reads.", "互換性は保たれますが、モデルが読む文章を含みます。";

    OPTIONAL_PARAMETER: Compatible, "A new optional parameter.", "省略可能な引数が増えました。";
    INPUT_WIDER: Compatible, "Every call that was valid still is.", "有効だった呼び出しはすべて有効なままです。";
    OUTPUT_NARROWER: Compatible, "Every promise about the result still holds.", "結果についての保証はすべて保たれます。";
    EQUIVALENT: Compatible, "Another way to say the same.", "書き方が違うだけで、意味は同じです。";
    REORDERED: Compatible, "Only the order changed.", "順序だけが変わりました。";
    REFERENCE: Compatible,
        "The schema is written in another place. Any change to it is listed apart.",
        "スキーマを書く場所が変わりました。内容の変更は別に示します。";
    DEFINITION: Compatible,
        "A definition came or went. Any change to its uses is listed apart.",
        "定義が増減しました。使う側の変更は別に示します。";
}
