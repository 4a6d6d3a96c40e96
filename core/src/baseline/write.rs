//! Writes the store's files, laid out for code review: the same list always gives the same text.

use super::coverage::Coverage;
use super::format::{FORMAT_VERSION, server_id};
use super::list::{Accepted, Definition, List};
use super::pending::Observer;
use crate::json::{Node, Value, sorted, write_canonical, write_string};

/// What a reader looks for first. The other keys follow in canonical order.
const LEADING_KEYS: [&str; 4] = ["name", "title", "type", "description"];
/// Past this size a file is no longer indented, since deep nesting could multiply it a hundredfold.
const MAX_INDENTED_BYTES: usize = 32 << 20;

pub fn baseline(label: &str, pins: &[List], withdrawn: &[String]) -> String {
    let mut out = Writer::start(label);
    if !withdrawn.is_empty() {
        out.texts("withdrawn", withdrawn);
    }
    out.nest(Some("pins"), ['[', ']'], &mut |out| {
        for pin in pins {
            out.nest(None, ['{', '}'], &mut |out| {
                out.heading(pin, "serverInfo");
                out.accepted(pin.accepted());
                if let Some(instructions) = pin.instructions() {
                    out.entry(Some("instructions"), instructions);
                }
                out.lists(pin, |out, definition| out.entry(None, definition));
            });
        }
    });
    out.finish()
}

/// A pending list has the shape of a dump, so every command can read it.
pub fn pending(label: &str, list: &List, observer: Observer, guardbee_id: Option<&str>, has_baseline: bool) -> String {
    let mut out = Writer::start(label);
    out.text("digest", Some(&list.digest()));
    out.next(Some("hasBaseline")).push_str(if has_baseline { "true" } else { "false" });
    out.text("seenBy", Some(observer.name()));
    out.text("guardbeeId", guardbee_id);
    out.dump(list);
    out.finish()
}

struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn start(label: &str) -> Self {
        let mut out = Self { text: "{".to_owned(), depth: 1 };
        out.next(Some("formatVersion")).push_str(&FORMAT_VERSION.to_string());
        out.text("serverId", Some(&server_id(label)));
        out.text("target", Some(label));
        out
    }

    fn finish(self) -> String {
        self.text + "\n}\n"
    }

    fn heading(&mut self, list: &List, server_key: &str) {
        self.text("era", list.variant.era.map(|era| era.name()));
        if let Some(capabilities) = &list.variant.capabilities {
            self.texts("capabilities", capabilities);
        }
        self.text("commandVersion", list.variant.version.as_deref());
        self.texts("covers", &list.coverage.names());
        if !list.literals().is_empty() {
            self.texts("literals", list.literals());
        }
        self.text("capturedAt", Some(list.captured_at));
        self.nest(Some(server_key), ['{', '}'], &mut |out| {
            out.text("name", list.server.name.as_deref());
            out.text("version", list.server.version.as_deref());
        });
    }

    fn accepted(&mut self, findings: &[Accepted]) {
        self.nest(Some("acceptedFindings"), ['[', ']'], &mut |out| {
            for finding in findings {
                out.nest(None, ['{', '}'], &mut |out| {
                    if let Some((kind, name)) = finding.key.named() {
                        out.text(kind.name(), Some(name));
                    }
                    out.text("code", Some(finding.code));
                    out.text("fingerprint", Some(finding.fingerprint));
                });
            }
        });
    }

    fn dump(&mut self, list: &List) {
        self.heading(list, "server");
        if let Some(instructions) = list.instructions() {
            self.value(Some("instructions"), instructions.node);
        }
        self.lists(list, |out, definition| out.value(None, definition.node));
    }

    /// The array of each kind that is covered. That of the tools is always there.
    fn lists(&mut self, list: &List, write: fn(&mut Self, &Definition)) {
        for kind in list.coverage.union(Coverage::TOOLS).kinds() {
            self.nest(Some(kind.list_key()), ['[', ']'], &mut |out| {
                list.of_kind(kind).iter().for_each(|definition| write(out, definition))
            });
        }
    }

    fn entry(&mut self, key: Option<&str>, definition: &Definition) {
        self.nest(key, ['{', '}'], &mut |out| {
            out.text("name", definition.key.name());
            out.text("hash", Some(&definition.hash));
            out.value(Some("definition"), definition.node);
        });
    }

    fn value(&mut self, key: Option<&str>, node: &Node) {
        match &node.value {
            Value::Array(items) => {
                self.nest(key, ['[', ']'], &mut |out| items.iter().for_each(|item| out.value(None, item)))
            }
            Value::Object(members) => {
                let members = sorted(members);
                let rank = |key: &str| LEADING_KEYS.iter().take_while(|leading| **leading != key).count();
                self.nest(key, ['{', '}'], &mut |out| {
                    for wanted in 0..=LEADING_KEYS.len() {
                        for member in members.iter().filter(|member| rank(&member.key) == wanted) {
                            out.value(Some(&member.key), &member.value);
                        }
                    }
                });
            }
            _ => write_canonical(node, self.next(key)),
        }
    }

    fn text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            write_string(text, self.next(Some(key)));
        }
    }

    fn texts(&mut self, key: &str, texts: &[impl AsRef<str>]) {
        self.nest(Some(key), ['[', ']'], &mut |out| {
            texts.iter().for_each(|text| write_string(text.as_ref(), out.next(None)))
        });
    }

    fn nest(&mut self, key: Option<&str>, [open, close]: [char; 2], fill: &mut dyn FnMut(&mut Self)) {
        self.next(key).push(open);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        if !self.text.ends_with(open) {
            self.break_line();
        }
        self.text.push(close);
    }

    /// Starts the next member or item, and returns where to write its value.
    fn next(&mut self, key: Option<&str>) -> &mut String {
        if !self.text.ends_with(['{', '[']) {
            self.text.push(',');
        }
        self.break_line();
        if let Some(key) = key {
            write_string(key, &mut self.text);
            self.text.push_str(": ");
        }
        &mut self.text
    }

    fn break_line(&mut self) {
        if self.text.len() < MAX_INDENTED_BYTES {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n("  ", self.depth));
        }
    }
}
