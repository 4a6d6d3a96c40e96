//! Tool names that are equal, or look equal, on different servers.

use super::Server;
use super::finding::{CrossFinding, MAX_FINDINGS, Suspicion};
use crate::diagnostic::Severity;
use crate::lang::{Lang, Text, plural, quote, tr};
use crate::output::sarif::Topic;
use crate::security::deobfuscate::skeleton;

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

/// One server's use of one name. Sorted, those that look alike are neighbours, and so are those spelled alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim<'a> {
    look: String,
    spelling: String,
    name: &'a str,
    server: usize,
}

/// The names in disguise, and one finding for each set of servers that plainly share names.
pub fn compare<'a>(servers: &'a [Server<'a>], lang: Lang) -> (Vec<Suspicion<'a>>, Vec<CrossFinding>) {
    let mut claims = Vec::new();
    for (server, Server { catalog, .. }) in servers.iter().enumerate() {
        for name in catalog.tools.iter().map(|tool| tool.name).filter(|name| !name.is_empty()) {
            claims.push(Claim { look: skeleton(name), spelling: spelling(name), name, server });
        }
    }
    claims.sort();

    let mut shared: Vec<(Vec<usize>, &[Claim])> = by_spelling(&claims)
        .map(|claims| (one_per_server(claims).iter().map(|claim| claim.server).collect::<Vec<_>>(), claims))
        .filter(|(owners, _)| owners.len() > 1)
        .collect();
    shared.sort_by(|a, b| a.0.cmp(&b.0));
    let shared = shared.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let mut names: Vec<_> = group.iter().flat_map(|(_, claims)| *claims).map(|claim| claim.name).collect();
        names.dedup();
        share(&group[0].0.iter().map(|&index| &servers[index]).collect::<Vec<_>>(), &names, lang)
    });

    let pairs = claims.chunk_by(|a, b| a.look == b.look).flat_map(disguised_pairs).take(MAX_FINDINGS * servers.len());
    let disguises = pairs.map(|pair| disguise(pair.map(|claim| (claim.name, &servers[claim.server])), lang));
    (disguises.collect(), shared.collect())
}

/// Names that differ only in case or separators are the same name, not a disguise.
fn spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '-', '.', ' ', '/', ':'], "")
}

fn by_spelling<'c, 'a>(claims: &'c [Claim<'a>]) -> impl Iterator<Item = &'c [Claim<'a>]> {
    claims.chunk_by(|a, b| a.look == b.look && a.spelling == b.spelling)
}

/// One name for each server is enough, however many ways it has of writing it.
fn one_per_server<'c, 'a>(claims: &'c [Claim<'a>]) -> Vec<&'c Claim<'a>> {
    let mut chosen: Vec<_> = claims.iter().rev().collect();
    chosen.sort_by_key(|claim| claim.server);
    chosen.dedup_by_key(|claim| claim.server);
    chosen
}

/// Among spellings with one look, a name of the first and a name of each other one, on different servers.
fn disguised_pairs<'c, 'a>(claims: &'c [Claim<'a>]) -> Vec<[&'c Claim<'a>; 2]> {
    let mut spellings = by_spelling(claims).map(one_per_server);
    let first = spellings.next().unwrap_or_default();
    let pair = |others: Vec<&'c Claim<'a>>| {
        first.iter().find_map(|&one| Some([one, *others.iter().find(|other| other.server != one.server)?]))
    };
    spellings.filter_map(pair).collect()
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
