//! Ranks tools for a request with Okapi BM25. docs/eval.md gives the sources for the fields that are indexed.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::keyword::{Keyword, keywords};
use crate::catalog::Tool;

/// The usual values, as in Lucene.
const K1: f64 = 1.2;
const B: f64 = 0.75;
const MAX_RANKED_ABOVE: usize = 10;

/// Where a search put the tool that a request needs.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Ranking {
    /// From 1. `null` if the tool shares no word with the request.
    pub rank: Option<u32>,
    /// The best ten of the tools before it.
    pub ranked_above: Vec<String>,
    /// The request's words that the tool lacks.
    pub missing_words: Vec<String>,
}

struct Posting {
    tool: usize,
    count: u32,
}

pub struct Index<'a> {
    names: Vec<&'a str>,
    lengths: Vec<f64>,
    average_length: f64,
    /// By keyword, in the order of the tools.
    postings: FxHashMap<u32, Vec<Posting>>,
}

impl<'a> Index<'a> {
    pub fn new(tools: &[Tool<'a>]) -> Self {
        let mut postings: FxHashMap<u32, Vec<Posting>> = FxHashMap::default();
        let mut lengths = Vec::new();
        for (tool, definition) in tools.iter().enumerate() {
            let words = keywords(&indexed_text(definition));
            for id in words.iter().flat_map(Keyword::ids) {
                let list = postings.entry(id).or_default();
                match list.last_mut() {
                    Some(last) if last.tool == tool => last.count += 1,
                    _ => list.push(Posting { tool, count: 1 }),
                }
            }
            lengths.push(words.len() as f64);
        }
        let average_length = lengths.iter().sum::<f64>() / tools.len() as f64;
        Self { names: tools.iter().map(|tool| tool.name).collect(), lengths, average_length, postings }
    }

    pub fn rank(&self, request: &str, name: &str) -> Ranking {
        let words = keywords(request);
        let wanted = self.names.iter().position(|&each| each == name);
        let mut scores = self.scores(&words);
        let own = wanted.map_or(0.0, |tool| std::mem::take(&mut scores[tool]));
        // A client may break a tie either way, so a tie counts against the tool.
        let is_above = |score: f64| score > 0.0 && score >= own;
        let above = scores.iter().filter(|&&score| is_above(score)).count();
        let ranked_above = (0..above.min(MAX_RANKED_ABOVE)).map(|_| {
            let best = (0..scores.len()).fold(0, |best, tool| if scores[tool] > scores[best] { tool } else { best });
            scores[best] = 0.0;
            self.names[best].to_owned()
        });
        Ranking {
            rank: (own > 0.0).then_some(above as u32 + 1),
            ranked_above: ranked_above.collect(),
            missing_words: self.missing(&words, wanted).into_iter().map(|range| request[range].to_owned()).collect(),
        }
    }

    fn postings(&self, id: u32) -> &[Posting] {
        self.postings.get(&id).map_or(&[], Vec::as_slice)
    }

    fn scores(&self, words: &[Keyword]) -> Vec<f64> {
        let mut scores = vec![0.0; self.names.len()];
        for postings in words.iter().flat_map(Keyword::ids).map(|id| self.postings(id)) {
            let idf = ((self.names.len() as f64 + 1.0) / (postings.len() as f64 + 0.5)).ln();
            for &Posting { tool, count } in postings {
                let (count, length) = (f64::from(count), self.lengths[tool] / self.average_length);
                scores[tool] += idf * count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length));
            }
        }
        scores
    }

    /// The places of the words that `tool` lacks. Those that touch are joined.
    fn missing(&self, words: &[Keyword], tool: Option<usize>) -> Vec<Range<usize>> {
        let has = |id| self.postings(id).binary_search_by_key(&tool, |posting| Some(posting.tool)).is_ok();
        let mut missing: Vec<Range<usize>> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let pair_with_next = words.get(index + 1).and_then(|next| next.pair_id);
            if word.ids().chain(pair_with_next).any(has) {
                continue;
            }
            match missing.last_mut() {
                Some(last) if last.end == word.range.start => last.end = word.range.end,
                _ => missing.push(word.range.clone()),
            }
        }
        missing
    }
}

fn indexed_text(tool: &Tool) -> String {
    let mut fields = vec![tool.description, tool.name, tool.title().unwrap_or_default()];
    if let Some(properties) = tool.input_schema().and_then(|schema| schema.get("properties")) {
        fields.extend(properties.members().iter().map(|member| &*member.key));
    }
    fields.join("\n")
}
