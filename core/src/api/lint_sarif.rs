//! The findings of `lint` as one SARIF log.

use crate::api::lint::{LintOptions, lint_then};
use crate::catalog::{Catalog, InputError};
use crate::diagnostic::Tools;
use crate::lang::{LONGEST_NAME, Lang, shorten};
use crate::output::sarif::{Alert, Topic, sarif};
use crate::output::{Issue, LintReport, ToolScore};
use crate::settings::AppliedSettings;

/// A tool list, and where it is kept.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListFile {
    /// With forward slashes, and from the repository's root if code scanning is to find it.
    pub path: String,
    pub text: String,
}

/// Lints each file, and returns the JSON text of one SARIF 2.1.0 log. It fails at the first file that
/// [`lint`](crate::api::lint) refuses.
pub fn lint_sarif(files: &[ListFile], options: &LintOptions) -> Result<String, InputError> {
    let lang = options.lang.unwrap_or_default();
    let (mut all, mut unlisted, mut settings) = (Vec::new(), 0, Vec::new());
    for ListFile { path, text } in files {
        lint_then(text, options, |catalog, report| {
            all.extend(alerts(catalog, &report, path, lang));
            unlisted += report.unlisted_count.unwrap_or(0) as usize;
            if let Some(applied) = report.applied_settings {
                settings.push(AppliedSettings { message: format!("{path}: {}", applied.message), ..applied });
            }
        })?;
    }
    Ok(sarif(all, unlisted, &settings))
}

fn alerts<'a>(catalog: &Catalog, report: &LintReport, file: &'a str, lang: Lang) -> Vec<Alert<'a>> {
    let locator = catalog.document.locator();
    let alert = |issue: &Issue| {
        let index = catalog.tools.partition_point(|tool| tool.node.end <= issue.offset);
        let holder = catalog.tools.get(index).filter(|tool| tool.node.start <= issue.offset);
        let (tool, identity) = identify(issue, holder.map(|_| &report.tools[index]));
        Some(Alert {
            topic: Topic::of(issue.code, lang)?,
            severity: issue.level,
            message: issue.message.clone(),
            tool,
            file,
            region: locator.span(issue.offset),
            identity,
        })
    };
    report.issues().filter_map(alert).collect()
}

/// The tool that an issue is about, and an [`Alert::identity`]. `holder` is the tool in which it points.
fn identify(issue: &Issue, holder: Option<&ToolScore>) -> (Option<String>, String) {
    let fingerprint = issue.payload.fingerprint.as_deref().unwrap_or_default();
    match &issue.payload.tools {
        // An issue about several tools points at whichever comes first.
        Some(Tools::Names(names)) => {
            let mut names = names.clone();
            names.sort();
            (None, names.join("\0") + fingerprint)
        }
        Some(Tools::Count(_)) => (None, fingerprint.to_owned()),
        None => {
            let inside = &issue.location.pointer[holder.map_or(0, |tool| tool.location.pointer.len())..];
            (holder.map(|tool| shorten(&tool.name, LONGEST_NAME)), inside.to_owned() + fingerprint)
        }
    }
}
