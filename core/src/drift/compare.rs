//! Compares two lists of tools, and what a server says beside them.

use rustc_hash::FxHashSet;

use super::edit::{Edit, Slot, differ};
use super::pairs::Matching;
use super::words::WordDiffer;
use super::write::Writer;
use super::{Change, ChangeKind, canonical, hostile, reason, same, tool, volatile};
use crate::catalog::Catalog;
use crate::json::{Node, Offset};
use crate::lang::{Lang, shorten};
use crate::rules::security::{Scanner, scan_instructions, scan_tool};
use crate::rules::{Finding, Tools};
use crate::settings::Settings;

const INSTRUCTIONS: &str = "/instructions";
/// How much of a name a finding's `tools` holds.
const NAME_IN_FINDING: usize = 256;

/// A tool that differs between two lists.
pub struct ToolChanges<'a> {
    /// Empty for a tool without one.
    pub name: &'a str,
    /// Absent if the tool was added.
    pub old: Slot<'a>,
    /// Absent if the tool was removed.
    pub new: Slot<'a>,
    /// Never empty.
    pub changes: Vec<Change>,
}

impl ToolChanges<'_> {
    /// Whether nothing changed but the order of `required`, `enum` or `type`.
    pub fn is_reordering(&self) -> bool {
        self.changes.iter().all(|change| change.kind == ChangeKind::Reordered)
    }
}

pub struct Comparison<'s> {
    lang: Lang,
    /// Names the volatile pointers.
    settings: &'s Settings,
    words: WordDiffer,
}

impl<'s> Comparison<'s> {
    pub fn new(settings: &'s Settings, lang: Lang) -> Self {
        Self { lang, settings, words: WordDiffer::default() }
    }

    /// The changed and removed tools in the old order, then the added ones. Entries may be malformed or share a name.
    pub fn lists<'a>(&self, old: &[&'a Node<'a>], new: &[&'a Node<'a>]) -> Vec<ToolChanges<'a>> {
        let mut matching = Matching::of_equals(old, new);
        matching.paired.clear();
        // Of several tools with one name, those that differ only in volatile parts belong together.
        let stable = |tool: &Node| canonical(&volatile::without(tool, &self.volatile(name_of(tool))));
        matching.round(&|index| stable(old[index]), &|index| stable(new[index]));
        matching.round(&|index| name_of(old[index]).to_owned(), &|index| name_of(new[index]).to_owned());

        let mut in_old_order = vec![(None, None); old.len()];
        for (from, to) in matching.paired {
            in_old_order[from] = (Some(old[from]), Some(new[to]));
        }
        for from in matching.old {
            in_old_order[from] = (Some(old[from]), None);
        }
        let added = matching.new.into_iter().map(|to| (None, Some(new[to])));

        let old_names: FxHashSet<_> = old.iter().map(|tool| name_of(tool)).collect();
        let together = |tools| hostile::scan_together(tools, self.lang);
        let list_findings = hostile::brought(together(new), || together(old));
        let compare = |(old, new): (Slot<'a>, Slot<'a>)| {
            let name = name_of(new.or(old)?);
            let is_known = old_names.contains(name);
            let reason = match new {
                _ if name.is_empty() => &reason::MALFORMED,
                None => &reason::TOOL_REMOVED,
                Some(_) if is_known => &reason::DUPLICATE_NAME,
                Some(_) => &reason::TOOL_ADDED,
            };
            let changes = self.tool(name, Edit { old, new, reason }, if is_known { &[] } else { &list_findings });
            (!changes.is_empty()).then_some(ToolChanges { name, old, new, changes })
        };
        in_old_order.into_iter().chain(added).filter_map(compare).collect()
    }

    pub fn instructions(&self, old: Slot, new: Slot) -> Vec<Change> {
        if !differ(old, new) {
            return Vec::new();
        }
        let is_volatile = self.settings.volatile_pointers(None).any(|pointer| pointer == INSTRUCTIONS);
        let edits = if is_volatile { Vec::new() } else { vec![Edit { old, new, reason: &reason::PROSE }] };
        let findings = self.brought(old, new, scan_instructions);
        self.writer(None, INSTRUCTIONS, old, new).write(edits, &placed(&findings))
    }

    /// New findings around the list, as in a second `tools` key that another client would read in its place.
    pub fn envelopes(&self, old: &Catalog, new: &Catalog) -> Vec<Change> {
        let scan = |catalog: &Catalog| {
            let compared = [Some(catalog.list), catalog.instructions()];
            let is_compared = |offset| compared.iter().flatten().any(|node| (node.start..node.end).contains(&offset));
            let mut findings = Scanner::new(self.lang).server(catalog);
            findings.retain(|finding| !is_compared(finding.offset));
            findings
        };
        let findings = hostile::brought(scan(new), || scan(old));
        self.writer(None, "", None, Some(&new.document.root)).write(Vec::new(), &placed(&findings))
    }

    /// `whole` is the edit to report if the tool is on one side only.
    fn tool(&self, name: &str, whole: Edit, list_findings: &[Finding]) -> Vec<Change> {
        let Edit { old, new, .. } = whole;
        let pointers = self.volatile(name);
        let stable = old.zip(new).map(|(old, new)| [old, new].map(|tool| volatile::without(tool, &pointers)));
        let edits = match &stable {
            Some([old, new]) if same(old, new) => Vec::new(),
            Some([old, new]) => tool::compare(old, new),
            None => vec![whole],
        };
        let own_findings = self.brought(old, new, scan_tool);
        let mut findings = placed(&own_findings);
        let short_name = shorten(name, NAME_IN_FINDING);
        for finding in list_findings {
            if matches!(&finding.payload.tools, Some(Tools::Names(names)) if names.contains(&short_name)) {
                findings.extend(new.map(|tool| (tool.start, finding)));
            }
        }
        self.writer(Some(name), "", old, new).write(edits, &findings)
    }

    fn brought(&self, old: Slot, new: Slot, scan: fn(&Node, Lang) -> Vec<Finding>) -> Vec<Finding> {
        let scan = |slot: Slot| slot.map(|node| scan(node, self.lang)).unwrap_or_default();
        hostile::brought(scan(new), || scan(old))
    }

    fn volatile(&self, name: &str) -> Vec<&'s str> {
        self.settings.volatile_pointers(Some(name)).collect()
    }

    fn writer<'a>(&'a self, tool: Option<&'a str>, root: &'static str, old: Slot<'a>, new: Slot<'a>) -> Writer<'a> {
        Writer { lang: self.lang, words: &self.words, tool, root, old, new }
    }
}

fn placed(findings: &[Finding]) -> Vec<(Offset, &Finding)> {
    findings.iter().map(|finding| (finding.offset, finding)).collect()
}

fn name_of<'a>(tool: &'a Node<'a>) -> &'a str {
    tool.get("name").and_then(Node::as_str).unwrap_or_default()
}
