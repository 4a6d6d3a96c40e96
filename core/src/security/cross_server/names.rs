//! Tool names that are equal, or look equal, on different servers.

use super::{CrossServerFinding, Server};
use crate::diagnostic::{Category, MAX_FINDINGS, Message, Rule, Severity, message, quote};
use crate::lang::{Lang, Text, plural};
use crate::security::deobfuscate::skeleton;
use crate::security::rules::lookalike_tool_names;
use crate::sort;

/// The examples are what a second server lists, beside one that has the bad example's tools.
pub static SHARED_TOOL_NAMES: Rule = Rule {
    code: "shared_tool_names",
    category: Category::CrossServer,
    severity: Severity::Low,
    title: Text {
        en: "Different servers have tools of the same name.",
        ja: "別々のサーバーに同じ名前のツールがあります。",
    },
    why: Text {
        en: "A call that is meant for one server can go to the other, with its arguments.",
        ja: "一方のサーバーに向けた呼び出しが、引数とともにもう一方へ届くことがあります。",
    },
    fix: Text {
        en: "If one client loads them together, turn off those that you do not need.",
        ja: "同じクライアントで一緒に使う場合は、不要なほうを無効にしてください。",
    },
    bad: r#"[{"name": "search"}]"#,
    good: r#"[{"name": "search_tides"}]"#,
};

const STOP_USING_IMITATOR: Text = Text {
    en: "Stop using the server that imitates the other.",
    ja: "まねている側のサーバーの使用をやめてください。",
};

/// One server's use of one name. Sorted, those that look alike are neighbours, and so are those spelled alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NameUse<'a> {
    skeleton: String,
    spelling: String,
    name: &'a str,
    server: usize,
}

/// The look-alike names, and one finding for each set of servers that share names.
pub fn compare<'a>(
    servers: &'a [Server<'a>],
    lang: Lang,
) -> (Vec<CrossServerFinding<'a>>, Vec<CrossServerFinding<'a>>) {
    let mut uses = Vec::new();
    for (server, Server { catalog, .. }) in servers.iter().enumerate() {
        for name in catalog.tools.iter().map(|tool| tool.name).filter(|name| !name.is_empty()) {
            uses.push(NameUse { skeleton: skeleton(name), spelling: spelling(name), name, server });
        }
    }
    sort::ascending(&mut uses);

    let mut shared: Vec<(Vec<usize>, &[NameUse])> = by_spelling(&uses)
        .map(|uses| (one_per_server(uses).iter().map(|name_use| name_use.server).collect::<Vec<_>>(), uses))
        .filter(|(owners, _)| owners.len() > 1)
        .collect();
    sort::by(&mut shared, |a, b| a.0.cmp(&b.0));
    let shared = shared.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let mut names: Vec<_> = group.iter().flat_map(|(_, uses)| *uses).map(|name_use| name_use.name).collect();
        names.dedup();
        shared_names(group[0].0.iter().map(|&index| &servers[index]).collect(), names, lang)
    });

    let pairs =
        uses.chunk_by(|a, b| a.skeleton == b.skeleton).flat_map(lookalike_pairs).take(MAX_FINDINGS * servers.len());
    let lookalikes = pairs.map(|pair| lookalike(pair.map(|name_use| (name_use.name, &servers[name_use.server])), lang));
    (lookalikes.collect(), shared.collect())
}

/// Names that differ only in case or separators are the same name, not look-alikes.
fn spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '-', '.', ' ', '/', ':'], "")
}

fn by_spelling<'c, 'a>(uses: &'c [NameUse<'a>]) -> impl Iterator<Item = &'c [NameUse<'a>]> {
    uses.chunk_by(|a, b| a.skeleton == b.skeleton && a.spelling == b.spelling)
}

/// One name for each server is enough, however many ways it has of writing it.
fn one_per_server<'c, 'a>(uses: &'c [NameUse<'a>]) -> Vec<&'c NameUse<'a>> {
    let mut chosen: Vec<_> = uses.iter().rev().collect();
    sort::by_key(&mut chosen, |name_use| name_use.server);
    chosen.dedup_by_key(|name_use| name_use.server);
    chosen
}

/// Among names with one skeleton, pairs the first spelling with each other spelling that another server uses.
fn lookalike_pairs<'c, 'a>(uses: &'c [NameUse<'a>]) -> Vec<[&'c NameUse<'a>; 2]> {
    let mut spellings = by_spelling(uses).map(one_per_server);
    let first = spellings.next().unwrap_or_default();
    let pair = |others: Vec<&'c NameUse<'a>>| {
        first.iter().find_map(|&one| Some([one, *others.iter().find(|other| other.server != one.server)?]))
    };
    spellings.filter_map(pair).collect()
}

fn lookalike<'a>(pair: [(&'a str, &'a Server<'a>); 2], lang: Lang) -> CrossServerFinding<'a> {
    let [(name, server), (other, other_server)] = pair;
    let [one, owner, two, other_owner] = [name, server.label, other, other_server.label].map(quote);
    CrossServerFinding {
        rule: &lookalike_tool_names::RULE,
        severity: Severity::High,
        servers: vec![server, other_server],
        tool_names: vec![name, other],
        source: "",
        problem: message!(
            lang,
            "{one} of {owner} and {two} of {other_owner} look the same, but are spelled differently.",
            "{owner} の {one} と {other_owner} の {two} は、見た目は同じですが綴りが異なります。",
            one,
            owner,
            two,
            other_owner,
        ),
        fix: STOP_USING_IMITATOR,
    }
}

fn shared_names<'a>(servers: Vec<&'a Server<'a>>, names: Vec<&'a str>, lang: Lang) -> CrossServerFinding<'a> {
    let labels: Vec<_> = servers.iter().map(|server| server.label).collect();
    let problem = message!(
        lang,
        "{labels} share the tool name{s} {names}.",
        "{labels} に同じ名前のツール {names} があります。",
        labels = Message::list(lang, &labels, labels.len()),
        s = plural(names.len()),
        names = Message::list(lang, &names, names.len()),
    );
    let rule = &SHARED_TOOL_NAMES;
    CrossServerFinding { rule, severity: rule.severity, servers, tool_names: names, source: "", problem, fix: rule.fix }
}
