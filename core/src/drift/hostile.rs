//! Finds the security findings that a change brings, and the edits that bring them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Edit, Slot};
use super::reason;
use crate::catalog::{Catalog, Document, Tool};
use crate::json::{Node, Offset, Value};
use crate::lang::{Lang, tr};
use crate::order::Order;
use crate::rules::security::Scanner;
use crate::rules::{Finding, Severity};

/// Findings that one reason spells out.
const MOST_QUOTED: usize = 3;

/// The findings that each hostile edit brings, by where its new value starts.
pub type Charges<'f> = FxHashMap<Offset, Vec<&'f Finding>>;

/// The high and critical findings of `new` that the old side did not have for the very same text, worst first.
pub fn brought(mut new: Vec<Finding>, old: impl FnOnce() -> Vec<Finding>) -> Vec<Finding> {
    let is_grave = |finding: &Finding| finding.severity >= Severity::High;
    new.retain(is_grave);
    if !new.is_empty() {
        let known: FxHashSet<_> = old().into_iter().filter(is_grave).map(|old| old.payload.fingerprint).collect();
        new.retain(|finding| !known.contains(&finding.payload.fingerprint));
    }
    new.order_by_key(|finding| std::cmp::Reverse(finding.severity));
    new
}

/// The findings on tools taken together, such as names that look alike. The order of the tools does not count.
pub fn scan_together(tools: &[&Node], lang: Lang) -> Vec<Finding> {
    let mut tools: Vec<_> = tools.iter().map(|node| Tool::new(node)).collect();
    tools.order_by_key(|tool| tool.name);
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
        charges.entry(node.start).or_default().push(finding);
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

pub fn explain(findings: &[&Finding], lang: Lang) -> String {
    let quoted =
        findings.iter().take(MOST_QUOTED).map(|finding| format!("[{}] {}", finding.rule.code, finding.problem));
    let rest = findings.len().saturating_sub(MOST_QUOTED);
    let more = (rest > 0).then(|| tr!(lang, "And {rest} more.", "ほか {rest} 件。"));
    quoted.chain(more).fold(reason::NEW_FINDING.text.get(lang).to_owned(), |all, next| lang.join(&all, &next))
}
