//! Every reason that a change can have, with its impact and its sentence.

use serde::Serialize;

use super::Impact;
use crate::lang::Text;

macro_rules! reasons {
    ($($name:ident: $impact:ident, $en:literal, $ja:literal;)*) => {
        /// Why a change has its impact, as a code for programs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReasonCode"))]
        #[serde(rename_all = "snake_case")]
        pub enum Reason {
            $($name,)*
        }

        impl Reason {
            pub fn impact(self) -> Impact {
                match self {
                    $(Self::$name => Impact::$impact,)*
                }
            }

            pub(super) fn text(self) -> Text {
                match self {
                    $(Self::$name => Text { en: $en, ja: $ja },)*
                }
            }
        }
    };
}

reasons! {
    NewFinding: Hostile, "A new security finding.", "新しいセキュリティ上の問題があります。";

    HintChanged: Annotation, "A behaviour hint changed.", "動作のヒントが変わりました。";

    ToolRemoved: Breaking, "The tool is gone.", "ツールがなくなりました。";
    ItemRemoved: Breaking, "It is no longer listed.", "一覧からなくなりました。";
    ParameterRemoved: Breaking, "The parameter is gone.", "引数がなくなりました。";
    RequiredParameterAdded: Breaking, "A new parameter that is required.", "必須の引数が増えました。";
    InputNarrowed: Breaking, "A call that was valid may now fail.", "有効だった呼び出しが失敗する可能性があります。";
    OutputFieldRemoved: Breaking, "The result no longer promises this field.", "結果のこのフィールドが保証されなくなりました。";
    ClosedOutputExtended: Breaking,
        "A new field, in a result that promised to have no others.",
        "ほかのフィールドはないとされていた結果に、フィールドが増えました。";
    OutputWidened: Breaking,
        "A result may now hold what was ruled out.", "これまで許されなかった値が結果に入る可能性があります。";
    TaskSupportChanged: Breaking,
        "Whether the tool may be called as a task changed, so a call may now fail.",
        "タスクとして呼び出せるかどうかが変わり、呼び出しが失敗する可能性があります。";

    Undecidable: Unknown, "The schemas cannot settle whether this is harmless.", "無害かどうかをスキーマからは判断できません。";
    DefaultChanged: Unknown, "The default changed, and so may what a call does.", "既定値が変わり、動作も変わる可能性があります。";
    DialectChanged: Unknown, "The schema names another dialect.", "スキーマの方言の指定が変わりました。";
    OtherChanged: Unknown, "What this means is up to the client.", "この変更の意味はクライアント次第です。";
    OtherMoved: Unknown, "The same value, under another key.", "同じ値が別のキーに移りました。";
    DuplicateKey: Unknown,
        "The key is written twice, and clients differ on which one counts.",
        "キーが重複しており、どちらが使われるかはクライアント次第です。";
    DuplicateName: Unknown,
        "Another tool has the same name, and clients differ on which one counts.",
        "同名のツールがあり、どちらが使われるかはクライアント次第です。";
    MalformedTool: Unknown, "This entry is not a tool with a name.", "この項目は名前のあるツールではありません。";
    TooManyReferences: Unknown,
        "The schema changed, and its references are too many to follow.", "スキーマが変わりましたが、参照が多すぎて追えません。";

    ToolAdded: Wording, "A new tool.", "新しいツールです。";
    ItemAdded: Wording, "It is new in the list.", "一覧に追加されました。";
    TextChanged: Wording, "Text that the model reads.", "モデルが読む文章です。";
    TextMoved: Wording, "The same text, in another place.", "同じ文章が別の場所に移りました。";
    DescribedParameterAdded: Wording, "A new optional parameter, with text that the model reads.", "説明付きの省略可能な引数が増えました。";
    CompatibleWithText: Wording,
        "Compatible, but with text that the model reads.", "互換性は保たれますが、モデルが読む文章を含みます。";

    OptionalParameterAdded: Compatible, "A new optional parameter.", "省略可能な引数が増えました。";
    InputWidened: Compatible, "Every call that was valid still is.", "有効だった呼び出しはすべて有効なままです。";
    OutputNarrowed: Compatible, "Every promise about the result still holds.", "結果についての保証はすべて保たれます。";
    Equivalent: Compatible, "Another way to say the same.", "書き方が違うだけで、意味は同じです。";
    Reordered: Compatible, "Only the order changed.", "順序だけが変わりました。";
    ReferenceChanged: Compatible,
        "The schema is written in another place. Any change to it is listed apart.",
        "スキーマを書く場所が変わりました。内容の変更は別に示します。";
    DefinitionAddedOrRemoved: Compatible,
        "A definition came or went. Any change to its uses is listed apart.",
        "定義が増減しました。使う側の変更は別に示します。";
}
