//! Finds the security findings that a change brings, and the edits that bring them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Edit, Slot};
use super::reason;
use crate::catalog::{Catalog, Document, Tool};
use crate::diagnostic::{Finding, Severity};
use crate::json::{Node, Offset, Value};
use crate::lang::{Lang, tr};
use crate::security::Scanner;

/// Findings that one reason spells out.
const MAX_QUOTED: usize = 3;

/// Each finding, with the start of the new value of the edit that brings it.
pub type Charges<'f> = Vec<(Offset, &'f Finding)>;

/// The high and critical findings of `new` that the old side did not have for the very same text, worst first, each
/// with its place.
pub fn brought<'f>(new: &[&'f Finding], old: &dyn Fn() -> Vec<Finding>) -> Vec<(Offset, &'f Finding)> {
    let is_grave = |finding: &&Finding| finding.severity >= Severity::High;
    let mut new: Vec<_> = new.iter().copied().filter(is_grave).collect();
    if !new.is_empty() {
        let old = old();
        let known: FxHashSet<_> = old.iter().filter(is_grave).map(fingerprint).collect();
        new.retain(|finding| !known.contains(fingerprint(finding)));
    }
    new.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    new.into_iter().map(|finding| (finding.offset, finding)).collect()
}

fn fingerprint(finding: &Finding) -> &str {
    finding.payload.fingerprint.as_deref().unwrap_or_default()
}

/// The findings on tools taken together, such as names that look alike. The order of the tools does not count.
pub fn scan_together(tools: &[&Node], lang: Lang) -> Vec<Finding> {
    let mut tools: Vec<_> = tools.iter().map(|node| Tool::new(node)).collect();
    tools.sort_by_key(|tool| tool.name);
    let document = Document { text: "", root: Node { start: 0, end: 0, value: Value::Null } };
    Scanner::new(lang).server(&Catalog { document: &document, list: &document.root, envelope: None, tools })
}

/// Makes hostile the innermost edit that covers each finding. A finding in a part that did not change, or that is
/// volatile, becomes an edit of its own.
pub fn charge<'a, 'f>(
    edits: &mut Vec<Edit<'a>>,
    old: Slot<'a>,
    new: &'a Node<'a>,
    findings: &[(Offset, &'f Finding)],
) -> Charges<'f> {
    let mut charges = Charges::default();
    let mut edited: FxHashMap<Offset, usize> = FxHashMap::default();
    edited.extend(edits.iter().enumerate().filter_map(|(index, edit)| Some((edit.new?.start, index))));
    for &(offset, finding) in findings {
        let path: Vec<_> = std::iter::successors(Some((old, new)), |&(old, new)| step(old, new, offset)).collect();
        let covering = path.iter().rfind(|(_, node)| edited.contains_key(&node.start));
        let &(old, node) = covering.unwrap_or(&path[path.len() - 1]);
        let index = *edited.entry(node.start).or_insert(edits.len());
        match edits.get_mut(index) {
            Some(edit) => edit.reason = &reason::NEW_FINDING,
            None => edits.push(Edit { old, new: Some(node), reason: &reason::NEW_FINDING }),
        }
        charges.push((node.start, finding));
    }
    charges
}

/// The child of `new` that covers `offset`, with the child of `old` in the same place.
fn step<'a>(old: Slot<'a>, new: &'a Node<'a>, offset: Offset) -> Option<(Slot<'a>, &'a Node<'a>)> {
    if new.is_array() {
        let index = new.items().partition_point(|item| item.end <= offset);
        let item = new.items().get(index).filter(|item| item.start <= offset)?;
        return Some((old.and_then(|old| old.items().get(index)), item));
    }
    let index = new.members().partition_point(|member| member.value.end <= offset);
    let member = new.members().get(index).filter(|member| member.start <= offset)?;
    Some((old.and_then(|old| old.member(&member.key)).map(|old| &old.value), &member.value))
}

/// Why the edit whose new value starts at `start` is hostile.
pub fn explain(charges: &Charges, start: Offset, lang: Lang) -> String {
    let findings: Vec<_> = charges.iter().filter(|charge| charge.0 == start).map(|charge| charge.1).collect();
    let quoted = findings.iter().take(MAX_QUOTED).map(|finding| format!("[{}] {}", finding.rule.code, finding.problem));
    let rest = findings.len().saturating_sub(MAX_QUOTED);
    let more = (rest > 0).then(|| tr!(lang, "And {rest} more.", "ほか {rest} 件。"));
    quoted.chain(more).fold(reason::NEW_FINDING.text.get(lang).to_owned(), |all, next| lang.join(&all, &next))
}
