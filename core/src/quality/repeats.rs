//! Reports a parameter that many tools share once, since one edit settles it for all.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagnostic::{Category, Finding, message};
use crate::lang::Lang;

/// Fewer tools than this may have the same finding by chance.
const MIN_TOOLS: usize = 5;

/// Takes each tool's findings. Of those on parameters that repeat word for word, keeps the first, with their count.
pub fn merge_repeats(by_tool: &mut [Vec<Finding>], lang: Lang) {
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    by_tool.iter().flatten().filter_map(key).for_each(|key| *counts.entry(key).or_default() += 1);
    for findings in by_tool {
        findings.retain_mut(|finding| {
            let Some(key) = key(finding) else { return true };
            let Some(&count) = counts.get(&key) else { return false };
            if count >= MIN_TOOLS {
                counts.remove(&key);
                let others = count - 1;
                let note = message!(
                    lang,
                    "The same goes for {others} other tools.",
                    "ほかの {others} 個のツールも同様です。",
                    others
                );
                finding.problem = std::mem::take(&mut finding.problem).then(lang, note);
                finding.payload.count = Some(count as u32);
            }
            true
        });
    }
}

fn key(Finding { rule, severity, problem, payload, .. }: &Finding) -> Option<u64> {
    let is_on_parameters = rule.category == Category::Quality && (payload.params.is_some() || payload.param.is_some());
    is_on_parameters.then(|| FxBuildHasher.hash_one((rule.code, *severity as u8, problem.as_str(), &payload.params)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::registry;
    use crate::testing::{issues, taking};

    #[test]
    fn a_parameter_that_five_tools_share_is_reported_once() {
        let rule = registry::find("param_no_description").unwrap();
        let found = |count| issues(rule, json!(vec![taking(json!({"slot": {}})); count]));
        assert_eq!([4, 5].map(|count| found(count).as_array().unwrap().len()), [4, 1]);
        assert_eq!(found(30)[0]["count"], 30);
    }
}
