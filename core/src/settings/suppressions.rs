//! Applies `rules` and `ignore` to findings, and keeps count of what it takes out.

use rustc_hash::FxHashMap;

use super::SettingsEffectKind::{Ignored, Lowered, Off, Raised};
use super::{Effects, Ignore, Settings};
use crate::diagnostic::{Category, Finding, Tools, quote};
use crate::lang::{Lang, tr};

/// The entries of one rule for one tool, or for all.
#[derive(Default)]
struct Entries<'s> {
    /// Whether the entry with this fingerprint has matched. Outside security, the fingerprint is empty.
    matched: FxHashMap<&'s str, bool>,
    /// Whether a finding of this rule and tool matched none of them.
    has_unmatched_finding: bool,
}

/// Applies the settings to the findings of one run.
pub struct Suppressions<'s> {
    settings: &'s Settings,
    /// By rule, then by tool. The empty name, which no entry can have, stands for all tools.
    entries: FxHashMap<&'s str, FxHashMap<&'s str, Entries<'s>>>,
    suppressed: Suppressed,
}

/// What the settings did to a report's findings.
#[derive(Debug, Default)]
pub struct Suppressed {
    /// Findings that an entry ignores, or whose rule is off.
    pub ignored: u32,
    /// How many of those are security findings.
    pub ignored_security: u32,
    /// A message for each entry whose text has changed, so that its finding is reported again.
    pub lapsed: Vec<String>,
    pub effects: Effects,
}

impl Ignore {
    fn key(&self) -> (&str, &str, &str) {
        (self.rule.code, self.tool.as_deref().unwrap_or_default(), self.fingerprint.as_deref().unwrap_or_default())
    }

    fn lapse_message(&self, lang: Lang) -> String {
        let (code, line) = (self.rule.code, self.line);
        let tool =
            self.tool.as_deref().map(quote).map(|tool| tr!(lang, " on {tool}", "{tool} の ")).unwrap_or_default();
        tr!(
            lang,
            "The entry that ignores `{code}`{tool} (line {line} of the settings) has lapsed: the text is not the one \
             that it was written for. Read the finding again before you renew the fingerprint.",
            "{tool}`{code}` を無視する項目（設定の {line} 行目）は、文面が変わったため失効しました。\
             指摘を読み直してから fingerprint を更新してください。"
        )
    }
}

impl<'s> Suppressions<'s> {
    pub fn new(settings: &'s Settings) -> Self {
        let mut entries: FxHashMap<_, FxHashMap<_, Entries>> = FxHashMap::default();
        for (rule, tool, fingerprint) in settings.ignore.iter().map(Ignore::key) {
            entries.entry(rule).or_default().entry(tool).or_default().matched.insert(fingerprint, false);
        }
        Self { settings, entries, suppressed: Suppressed::default() }
    }

    /// The findings of a tool, or of the server, that are left to report, at the severity that the settings give them.
    pub fn apply(&mut self, tool: Option<&str>, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain_mut(|finding| {
            let chosen = self.settings.rules.iter().find(|(rule, _)| std::ptr::eq(*rule, finding.rule));
            let severity = chosen.map_or(Some(finding.severity), |&(_, severity)| severity);
            let effect = match severity {
                None => Off,
                Some(_) if self.ignores(tool, finding) => Ignored,
                Some(severity) if severity < finding.severity => Lowered,
                Some(severity) if severity > finding.severity => Raised,
                Some(_) => return true,
            };
            let is_security = finding.rule.category == Category::Security;
            self.suppressed.effects.add(effect, finding.rule.code, is_security, 1);
            let is_removed = matches!(effect, Off | Ignored);
            self.suppressed.ignored += u32::from(is_removed);
            self.suppressed.ignored_security += u32::from(is_removed && is_security);
            finding.severity = severity.unwrap_or(finding.severity);
            !is_removed
        });
        findings
    }

    /// A security entry ignores a text, so it still holds when another rule comes to report that text.
    fn ignores(&mut self, tool: Option<&str>, finding: &Finding) -> bool {
        let named = match &finding.payload.tools {
            Some(Tools::Names(names)) if tool.is_none() => names.as_slice(),
            _ => &[],
        };
        let tools = || named.iter().map(String::as_str).chain(tool).chain([""]);

        let mut is_ignored = false;
        for (&code, by_tool) in &mut self.entries {
            let own = (code == finding.rule.code).then(|| finding.payload.fingerprint.clone().unwrap_or_default());
            let Some(fingerprint) = own.or_else(|| finding.payload.fingerprint_under(code)) else { continue };
            for name in tools() {
                if let Some(matched) = by_tool.get_mut(name).and_then(|entries| entries.matched.get_mut(&*fingerprint))
                {
                    (*matched, is_ignored) = (true, true);
                }
            }
        }
        let Some(by_tool) = self.entries.get_mut(finding.rule.code) else { return is_ignored };
        for name in tools() {
            if let Some(entries) = by_tool.get_mut(name) {
                entries.has_unmatched_finding |= !is_ignored;
            }
        }
        is_ignored
    }

    /// One settings file serves many lists, so an entry that matches nothing has lapsed only if its rule still fires.
    pub fn finish(self, lang: Lang) -> Suppressed {
        let has_lapsed = |entry: &&Ignore| {
            let (rule, tool, fingerprint) = entry.key();
            let entries = &self.entries[rule][tool];
            entries.has_unmatched_finding && !entries.matched[fingerprint]
        };
        let lapsed = self.settings.ignore.iter().filter(has_lapsed).map(|entry| entry.lapse_message(lang)).collect();
        Suppressed { lapsed, ..self.suppressed }
    }
}
