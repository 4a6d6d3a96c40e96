use serde::Deserialize;

use crate::diagnostic::Threshold;
use crate::lang::Lang;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct PinOptions {
    pub label: String,
    /// What the report calls the server, if the label may hold a secret.
    pub shown_label: Option<String>,
    /// The time, in ISO 8601.
    pub now: String,
    /// The text of the baseline. Without it, this is a first contact.
    pub baseline: Option<String>,
    /// The text of each list that awaits approval. A text is empty if its file cannot be read.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub pending: Vec<String>,
    /// The `capabilities` that the client declared, as JSON. A saved list has none.
    pub capabilities: Option<String>,
    /// The version of the package or image in the server's command.
    pub version: Option<String>,
    /// The version in the label, if that is a command.
    pub label_version: Option<String>,
    /// The baseline's id if it is GuardBee's, by which `approve` will find it again.
    pub guardbee_id: Option<String>,
    /// The text of a `forecall.config.json`.
    pub settings: Option<String>,
    /// The name of that file, by which `appliedSettings` calls it.
    pub settings_file: Option<String>,
    pub lang: Option<Lang>,
    /// Without these, diagnostics are located in the text of the list, and the guard gives no run.
    pub files: Option<PinFiles>,
    /// For `check` and `guard`: whether a first contact is pinned, as it is by default.
    pub auto_baseline: Option<bool>,
    /// For `check`. By default every finding fails but a cosmetic change and a low-confidence security finding.
    pub fail_on: Option<Threshold>,
    /// For `guard`: the digest of the list that this guard last kept as pending.
    pub kept_digest: Option<String>,
    /// For `baseline` and `approve`.
    pub accept_findings: Option<bool>,
    /// For `baseline` and `approve`: why nobody agrees, if nobody does. What needs consent is then declined.
    pub no_consent: Option<NoConsent>,
    /// For `approve`: only the tools with these names.
    pub tools: Option<Vec<String>>,
    /// For `approve`: the digest that the pending list must have.
    pub expect: Option<String>,
}

impl PinOptions {
    pub fn shown_label(&self) -> &str {
        self.shown_label.as_deref().unwrap_or(&self.label)
    }
}

/// `refused` means that a person said no, and `unavailable` that there is nobody to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum NoConsent {
    Refused,
    Unavailable,
}

/// The paths at which a diagnostic may point.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct PinFiles {
    /// A live server has none.
    pub list: Option<String>,
    pub old_baseline: String,
    pub new_baseline: String,
    pub pending: String,
}
