//! Records how the settings changed a result, so that every report can say so.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::diagnostic::quote;
use crate::lang::{Lang, Text, plural, tr};
use crate::sort;

/// Effects that the message spells out.
const MAX_DESCRIBED: usize = 12;

/// How the settings changed a result. A report has this only if they did.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AppliedSettings {
    /// The `settingsFile` option.
    pub file: Option<String>,
    /// Those on security findings and on drift come first.
    #[serde(skip_deserializing)]
    pub effects: Vec<SettingsEffect>,
    /// Whether any is on a security finding or on drift.
    pub affects_security: bool,
    /// All of this in one sentence, which quotes no server.
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsEffect {
    pub kind: SettingsEffectKind,
    /// The rule's code, the volatile pointer, the gate, or `targets`.
    pub name: String,
    /// Findings; for `volatile`, definitions; for `gate_failed`, 1.
    pub count: u32,
    #[serde(skip)]
    is_security: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SettingsEffectKind {
    GateLifted,
    Volatile,
    Off,
    Ignored,
    Lowered,
    Raised,
    Targets,
    GateFailed,
}

/// The effects of one job so far, counted by kind, name and whether they are on security.
#[derive(Clone, Debug, Default)]
pub struct Effects(FxHashMap<(SettingsEffectKind, String, bool), u32>);

impl Effects {
    pub fn add(&mut self, kind: SettingsEffectKind, name: &str, is_security: bool, count: usize) {
        if count > 0 {
            *self.0.entry((kind, name.to_owned(), is_security)).or_default() += count as u32;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for ((kind, name, is_security), &count) in &other.0 {
            self.add(*kind, name, *is_security, count as usize);
        }
    }

    pub fn report(&self, file: Option<&str>, lang: Lang) -> Option<AppliedSettings> {
        let mut effects: Vec<_> = (self.0.iter())
            .map(|(&(kind, ref name, is_security), &count)| SettingsEffect {
                kind,
                name: name.clone(),
                count,
                is_security,
            })
            .collect();
        sort::by(&mut effects, |a, b| (!a.is_security, a.kind, &a.name).cmp(&(!b.is_security, b.kind, &b.name)));
        Some(AppliedSettings {
            file: file.map(str::to_owned),
            affects_security: effects.first()?.is_security,
            message: message(&effects, file, lang),
            effects,
        })
    }
}

fn message(effects: &[SettingsEffect], file: Option<&str>, lang: Lang) -> String {
    let mut clauses: Vec<_> = effects.iter().take(MAX_DESCRIBED).map(|effect| effect.describe(lang)).collect();
    let rest = effects.len() - clauses.len();
    if rest > 0 {
        clauses.push(tr!(lang, "and {rest} more", "ほか {rest} 件"));
    }
    let clauses = clauses.join(Text { en: "; ", ja: "、" }.get(lang));
    match file {
        Some(file) => {
            tr!(lang, "`{file}` changed this result: {clauses}.", "`{file}` により結果が変わりました: {clauses}。")
        }
        None => tr!(lang, "The settings changed this result: {clauses}.", "設定により結果が変わりました: {clauses}。"),
    }
}

impl SettingsEffect {
    fn describe(&self, lang: Lang) -> String {
        use SettingsEffectKind::*;
        let (name, count, s) = (quote(&self.name), self.count, plural(self.count as usize));
        let findings = if self.is_security {
            tr!(lang, "{count} security finding{s}", "セキュリティの指摘 {count} 件")
        } else {
            tr!(lang, "{count} finding{s}", "指摘 {count} 件")
        };
        match self.kind {
            GateLifted => {
                tr!(lang, "{name} is `none`, so {findings} passed", "{name} が `none` のため{findings}を許容")
            }
            Volatile => tr!(
                lang,
                "{name} is volatile, and changed in {count} definition{s}",
                "volatile の {name} が {count} 個の定義で変化"
            ),
            Off => tr!(lang, "{name} is off ({findings})", "{name} を無効化（{findings}）"),
            Ignored => tr!(lang, "{name} is ignored ({findings})", "{name} を無視（{findings}）"),
            Lowered => tr!(lang, "{name} is lowered ({findings})", "{name} の重大度を引き下げ（{findings}）"),
            Raised => tr!(lang, "{name} is raised ({findings})", "{name} の重大度を引き上げ（{findings}）"),
            Targets => tr!(lang, "{name} added, removed or regraded {findings}", "{name} により{findings}が変化"),
            GateFailed => tr!(lang, "its gate {name} failed", "ゲート {name} で不合格"),
        }
    }
}
