//! Tool names that are equal, or look equal, on different servers.

use std::collections::{BTreeMap, BTreeSet};

use super::Server;
use super::finding::{CrossFinding, MOST_FINDINGS, Suspicion};
use crate::lang::{Lang, Text, plural, quote, tr};
use crate::report::sarif::Topic;
use crate::reveal::skeleton;
use crate::rules::Severity;

const TITLE: Text = Text {
    en: "Different servers have tools of the same name.",
    ja: "別々のサーバーに同じ名前のツールがあります。",
};
const WHY: Text = Text {
    en: "A call that is meant for one server can go to the other, with its arguments.",
    ja: "一方のサーバーに向けた呼び出しが、引数とともにもう一方へ届くことがあります。",
};
const FIX: Text = Text {
    en: "If one client loads them together, turn off those that you do not need.",
    ja: "同じクライアントで一緒に使う場合は、不要なほうを無効にしてください。",
};

/// Each name, and the indices of the servers that have it.
type Owners<'a> = BTreeMap<&'a str, BTreeSet<usize>>;

/// The names in disguise, and one finding for each set of servers that plainly share names.
pub fn compare<'a>(servers: &'a [Server<'a>], lang: Lang) -> (Vec<Suspicion<'a>>, Vec<CrossFinding>) {
    let mut by_look: BTreeMap<String, BTreeMap<String, Owners>> = BTreeMap::new();
    for (index, server) in servers.iter().enumerate() {
        for tool in server.catalog.tools.iter().filter(|tool| !tool.name.is_empty()) {
            let spellings = by_look.entry(skeleton(tool.name)).or_default();
            spellings.entry(spelling(tool.name)).or_default().entry(tool.name).or_default().insert(index);
        }
    }

    let mut shared: BTreeMap<BTreeSet<usize>, Vec<&str>> = BTreeMap::new();
    for owners in by_look.values().flat_map(BTreeMap::values) {
        let all: BTreeSet<usize> = owners.values().flatten().copied().collect();
        if all.len() > 1 {
            shared.entry(all).or_default().extend(owners.keys());
        }
    }
    let shared = shared
        .iter()
        .map(|(indices, names)| share(&indices.iter().map(|&index| &servers[index]).collect::<Vec<_>>(), names, lang));

    let pairs = by_look.values().flat_map(disguised_pairs).take(MOST_FINDINGS * servers.len());
    let disguises = pairs.map(|pair| disguise(pair.map(|(name, index)| (name, &servers[index])), lang));
    (disguises.collect(), shared.collect())
}

/// Names that differ only in case or separators are the same name, not a disguise.
fn spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '-', '.', ' ', '/', ':'], "")
}

/// Among spellings with one look, a name of the first and a name of each other one, on different servers.
fn disguised_pairs<'a>(spellings: &BTreeMap<String, Owners<'a>>) -> Vec<[(&'a str, usize); 2]> {
    // One name for each server is enough, however many ways it has of writing it.
    let named = |owners: &Owners<'a>| -> BTreeMap<usize, &'a str> {
        owners.iter().flat_map(|(&name, indices)| indices.iter().map(move |&index| (index, name))).collect()
    };
    let all: Vec<_> = spellings.values().map(named).collect();
    let pair = |others: &BTreeMap<usize, &'a str>| {
        all[0].iter().find_map(|(&index, &name)| {
            let (&other_index, &other) = others.iter().find(|&(&other_index, _)| other_index != index)?;
            Some([(name, index), (other, other_index)])
        })
    };
    all[1..].iter().filter_map(pair).collect()
}

fn disguise<'a>([(name, server), (other, other_server)]: [(&'a str, &'a Server<'a>); 2], lang: Lang) -> Suspicion<'a> {
    let [one, owner, two, other_owner] = [name, &server.list.label, other, &other_server.list.label].map(quote);
    Suspicion {
        code: "lookalike_tool_names",
        severity: Severity::High,
        servers: [server, other_server],
        names: vec![name, other],
        source: "",
        message: tr!(
            lang,
            "{one} of {owner} and {two} of {other_owner} look the same, but are spelled differently. \
             Stop using the server that imitates the other.",
            "{owner} の {one} と {other_owner} の {two} は、見た目は同じですが綴りが異なります。\
             まねている側のサーバーの使用をやめてください。"
        ),
    }
}

fn share(servers: &[&Server], names: &[&str], lang: Lang) -> CrossFinding {
    let labels: Vec<_> = servers.iter().map(|server| &server.list.label).collect();
    let (labels, listed, s) = (lang.list(&labels, labels.len()), lang.list(names, names.len()), plural(names.len()));
    let problem =
        tr!(lang, "{labels} share the tool name{s} {listed}.", "{labels} に同じ名前のツール {listed} があります。");
    let (title, why, fix) = (TITLE.get(lang), WHY.get(lang), FIX.get(lang));
    let topic = Topic { code: "shared_tool_names", title, why, fix, examples: None, tags: &["mcp"] };
    CrossFinding::new(topic, Severity::Low, servers, names, lang.join(&problem, fix))
}
