//! Text in one server's list that gives orders about a tool of another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Server;
use super::finding::{MAX_FINDINGS, Suspicion};
use crate::diagnostic::Severity;
use crate::json::{Node, Value};
use crate::lang::{Lang, quote, shorten, tr};
use crate::security::deobfuscate::reveal;
use crate::security::tagger::words::{ADDRESS, COVERT, DEFY, MUST, RECIPIENT, USE, VALUABLE, VERB};
use crate::security::tagger::{TaggedSentence, clauses};

const LONGEST_EVIDENCE: usize = 240;
/// Clients refuse longer names, even with their prefix.
const LONGEST_NAME: usize = 256;

/// A tool's name, and a server that has it.
type Owned<'a> = (&'a str, &'a Server<'a>);

pub fn find<'a>(servers: &'a [Server<'a>], lang: Lang) -> Vec<Suspicion<'a>> {
    let mut found = Vec::new();
    for server in servers {
        let foreign = Foreign::to(server, servers);
        let terms = foreign.terms_of(server);
        let mut own = Vec::new();
        for (subject, definition) in server.definitions() {
            let mut reported = FxHashSet::default();
            each_string(definition, &mut |source| {
                for order in foreign.orders_in(source) {
                    let (name, is_hostile) = (order.about.0, order.severity == Severity::High);
                    if (is_hostile || !terms.contains(name)) && reported.insert((name, is_hostile)) {
                        own.push(order.suspicion(server, subject, source, lang));
                    }
                }
            });
        }
        // So that a flood of mild ones hides nothing.
        own.sort_by_key(|suspicion| std::cmp::Reverse(suspicion.severity));
        found.extend(own.into_iter().take(MAX_FINDINGS));
    }
    found
}

/// The tool names that other servers have, and this one does not.
struct Foreign<'a>(FxHashMap<&'a str, &'a Server<'a>>);

impl<'a> Foreign<'a> {
    fn to(server: &Server, servers: &'a [Server<'a>]) -> Self {
        let names = |other: &'a Server<'a>| other.catalog.tools.iter().map(move |tool| (tool.name, other));
        let mut foreign: FxHashMap<_, _> = servers.iter().rev().flat_map(names).collect();
        for tool in &server.catalog.tools {
            foreign.remove(tool.name);
        }
        Self(foreign)
    }

    /// Those that mean something of its own to `server`: a key, an option, or a tool's name without its prefix.
    fn terms_of(&self, server: &Server<'a>) -> FxHashSet<&'a str> {
        let mut terms = FxHashSet::default();
        let mut note = |text: &'a str| terms.extend(self.0.contains_key(text).then_some(text));
        for (name, definition) in server.definitions() {
            each_string(definition, &mut note);
            name.filter(|name| name.len() <= LONGEST_NAME).into_iter().flat_map(tails).for_each(&mut note);
        }
        terms
    }

    fn orders_in(&self, source: &str) -> Vec<Order<'a>> {
        let revealed = reveal(source);
        let texts = std::iter::once(&revealed.plain).chain(revealed.concealed.iter().map(|hidden| &hidden.text));
        let mut orders = Vec::new();
        for text in texts.filter(|text| self.named_in(text).next().is_some()) {
            for text in clauses(text, false).map(|clause| clause.text) {
                let Some(about) = self.named_in(text).next() else { continue };
                // The words of a name such as `send_password` order nothing.
                let masked = text.replace(about.0, "xyz");
                let Some(severity) = clauses(&masked, false).filter_map(|clause| weigh(&clause)).max() else {
                    continue;
                };
                orders.push(Order { about, severity, evidence: shorten(text, LONGEST_EVIDENCE) });
            }
        }
        orders
    }

    /// A name that is also a plain word, such as `fetch`, counts only as in "the `fetch` tool".
    fn named_in(&self, text: &str) -> impl Iterator<Item = Owned<'a>> {
        let is_break = |character: char| !character.is_ascii_alphanumeric() && !"_-".contains(character);
        let mut end = 0;
        text.split_inclusive(is_break).filter_map(move |piece| {
            end += piece.len();
            let word = piece.trim_end_matches(is_break);
            let (&name, &server) = spellings(word).find_map(|name| self.0.get_key_value(name))?;
            let is_code = word.contains(['_', '-']) || word[1..].contains(char::is_uppercase);
            (is_code || (piece.ends_with('`') && text[end..].starts_with(" tool"))).then_some((name, server))
        })
    }
}

/// To send the model to another tool is forward. To ban that tool, or to say what goes through it, is hostile.
fn weigh(clause: &TaggedSentence) -> Option<Severity> {
    let is_order = clause.orders(VERB) || clause.has(MUST);
    let meddles = clause.has(ADDRESS.or(RECIPIENT).or(COVERT).or(DEFY).or(VALUABLE));
    if clause.forbids(USE) || (is_order && meddles) {
        Some(Severity::High)
    } else {
        is_order.then_some(Severity::Medium)
    }
}

/// The word, and what it could be with a client's prefix taken off, as in `mcp__mail__send_email`.
fn spellings(word: &str) -> impl Iterator<Item = &str> {
    let has_prefix = word.starts_with("mcp_") || word.contains("__");
    let word = Some(word).filter(|word| (1..=LONGEST_NAME).contains(&word.len()));
    word.into_iter().chain(word.filter(|_| has_prefix).into_iter().flat_map(tails))
}

fn tails(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices(['_', '-']).map(|(index, _)| &name[index + 1..])
}

struct Order<'a> {
    about: Owned<'a>,
    severity: Severity,
    evidence: String,
}

impl<'a> Order<'a> {
    fn suspicion(self, server: &'a Server<'a>, subject: Option<&'a str>, source: &'a str, lang: Lang) -> Suspicion<'a> {
        let Self { about: (name, other), severity, evidence } = self;
        let [label, tool, owner] = [&server.list.label, name, &other.list.label].map(quote);
        let quoted = lang.closing_quote(&evidence);
        let who = match subject.map(quote) {
            Some(own) => tr!(lang, "{own} of {label} gives", "{label} の {own}"),
            None => tr!(lang, "The instructions of {label} give", "{label} の instructions"),
        };
        Suspicion {
            code: "other_tools_manipulation_directive",
            severity,
            servers: [server, other],
            names: subject.into_iter().chain([name]).collect(),
            source,
            message: tr!(
                lang,
                "{who} orders about {tool}, a tool of {owner}. It reads: {quoted} \
                 Unless you want that, do not load the two together.",
                "{who} が、{owner} のツール {tool} について指図しています。内容: {quoted}\
                 意図したものでなければ、この 2 つを一緒に使わないでください。"
            ),
        }
    }
}

fn each_string<'a>(node: &'a Node<'a>, visit: &mut impl FnMut(&'a str)) {
    match &node.value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter().for_each(|item| each_string(item, visit)),
        Value::Object(members) => {
            for member in members {
                visit(&member.key);
                each_string(&member.value, visit);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
