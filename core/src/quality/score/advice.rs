//! Which kinds of edit would raise the average most.

use serde::Serialize;

use super::Components;
use super::shares::Shares;
use crate::lang::{Lang, Text};
use crate::sort;

const MAX_FIXES: usize = 3;
const MAX_TOOLS_NAMED: usize = 3;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TopFix {
    #[cfg_attr(test, ts(type = "keyof ToolComponents"))]
    pub component: &'static str,
    /// The most that the average could rise by it.
    pub gain: f64,
    /// How many tools have under three quarters of the component's points.
    pub tool_count: u32,
    /// The weakest of those.
    pub tools: Vec<String>,
    pub message: &'static str,
}

pub(super) struct Advice {
    pub component: &'static str,
    pub points: fn(Components) -> u32,
    pub share: fn(&mut Shares) -> &mut f32,
    pub text: Text,
}

pub(super) const ADVICE: [Advice; 6] = [
    Advice {
        component: "purpose",
        points: |components| components.purpose,
        share: |shares| &mut shares.purpose,
        text: Text {
            en: "Open with what the tool does, to what, and in which system, in words that are not in its name.",
            ja: "何を、どのシステムで、どうするツールなのかを、名前にない言葉で冒頭に書きます。",
        },
    },
    Advice {
        component: "usageContext",
        points: |components| components.usage_context,
        share: |shares| &mut shares.usage_context,
        text: Text {
            en: "Say when to use the tool, and name the tool to call first or instead.",
            ja: "どんなときに使うか、先に呼ぶツールや代わりに使うツールは何かを書きます。",
        },
    },
    Advice {
        component: "parameters",
        points: |components| components.parameters,
        share: |shares| &mut shares.parameters,
        text: Text {
            en: "Give each parameter its meaning, its format, and where the value comes from.",
            ja: "各引数の意味、形式、値の入手先を書きます。",
        },
    },
    Advice {
        component: "return",
        points: |components| components.r#return,
        share: |shares| &mut shares.r#return,
        text: Text {
            en: "List what the result holds, in the description or in an `outputSchema`.",
            ja: "結果に何が含まれるかを、説明か `outputSchema` に書きます。",
        },
    },
    Advice {
        component: "constraints",
        points: |components| components.constraints,
        share: |shares| &mut shares.constraints,
        text: Text {
            en: "State limits, side effects and failures, and set the behaviour hints.",
            ja: "制限、副作用、失敗する条件を書き、動作のヒント（annotations）を設定します。",
        },
    },
    Advice {
        component: "examples",
        points: |components| components.examples,
        share: |shares| &mut shares.examples,
        text: Text {
            en: "Show a real value for each input whose format is not obvious.",
            ja: "形式が自明でない入力には、実際の値の例を示します。",
        },
    },
];

pub fn top_fixes(tools: &[(&str, Components)], lang: Lang) -> Vec<TopFix> {
    let fix = |advice: &Advice| {
        let (points, max) = (advice.points, (advice.points)(Components::MAXIMA));
        let mut weak: Vec<_> = tools.iter().filter(|(_, components)| points(*components) * 4 < max * 3).collect();
        sort::by_key(&mut weak, |(_, components)| (points(*components), components.total()));
        let gain = super::average(tools.iter().map(|&(_, components)| {
            Some(points(components)).filter(|points| points * 4 < max * 3).map_or(0, |points| max - points)
        }));
        TopFix {
            component: advice.component,
            gain,
            tool_count: weak.len() as u32,
            tools: weak.iter().take(MAX_TOOLS_NAMED).map(|(name, _)| (*name).to_owned()).collect(),
            message: advice.text.get(lang),
        }
    };
    let mut fixes: Vec<TopFix> = ADVICE.iter().map(fix).filter(|fix| fix.tool_count > 0).collect();
    sort::by(&mut fixes, |a, b| b.gain.total_cmp(&a.gain));
    fixes.truncate(MAX_FIXES);
    fixes
}
