//! Turns a folder of word classes (see `data/README.md`) into a constant per class and a `LEXICON`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::language::Language;
use crate::token::{BUCKETS, GROUP, extend, split, tokens};

const FILES: [(Language, &str); 8] = [
    (Language::English, "en"),
    (Language::Spanish, "es"),
    (Language::German, "de"),
    (Language::French, "fr"),
    (Language::Portuguese, "pt"),
    (Language::Japanese, "ja"),
    (Language::Chinese, "zh"),
    (Language::Korean, "ko"),
];

pub fn compile(folder: &Path) -> String {
    let mut table = Table::default();
    for (language, code) in FILES {
        let path = folder.join(format!("{code}.txt"));
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        table.add_file(&text, language);
    }
    table.to_rust()
}

#[derive(Default)]
struct Table {
    classes: Vec<String>,
    /// The classes of each phrase, by its hash.
    phrases: BTreeMap<(usize, u16), u64>,
    /// The hashes of the phrases' beginnings.
    openings: Vec<u32>,
}

impl Table {
    fn add_file(&mut self, text: &str, language: Language) {
        let (mut class, mut endings) = (None, Vec::new());
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                class = Some(self.class_bit(name, language));
            } else if let Some(list) = line.strip_prefix('~') {
                endings = list.split_whitespace().collect();
            } else {
                let class = class.unwrap_or_else(|| panic!("{language:?}: `{line}` stands before any class"));
                for phrase in line.split([',', '、', '，']).flat_map(|entry| expand(entry, &endings)) {
                    self.add_phrase(&phrase, class, language);
                }
            }
        }
    }

    /// English declares the classes, so that a misspelt one in another file is an error.
    fn class_bit(&mut self, name: &str, language: Language) -> u64 {
        let index = self.classes.iter().position(|known| known == name).unwrap_or_else(|| {
            assert_eq!(language, Language::English, "the English file has no class `{name}`");
            self.classes.push(name.to_owned());
            self.classes.len() - 1
        });
        1 << index
    }

    fn add_phrase(&mut self, phrase: &str, class: u64, language: Language) {
        let (mut hash, mut rest) = (language.seed(), tokens(phrase).peekable());
        while let Some(token) = rest.next() {
            hash = extend(hash, token.stem);
            match rest.peek() {
                Some(_) => self.openings.push(hash),
                None => *self.phrases.entry(split(hash)).or_default() |= class,
            }
        }
    }

    /// The compiler refuses a table whose numbers have outgrown their types.
    fn to_rust(&self) -> String {
        let sets = Vec::from_iter(BTreeSet::from_iter(self.phrases.values()));
        let kinds = Vec::from_iter(self.phrases.values().map(|set| sets.partition_point(|&other| other < set)));
        let hashes = Vec::from_iter(self.phrases.keys());
        let lows = Vec::from_iter(hashes.iter().map(|hash| hash.1));
        let start = |bucket| hashes.partition_point(|hash| hash.0 < bucket);
        let groups = Vec::from_iter((0..=BUCKETS).step_by(GROUP).map(start));
        let buckets = Vec::from_iter((0..=BUCKETS).map(|bucket| start(bucket) - groups[bucket / GROUP]));
        let sets: String = sets.iter().map(|set| format!("Classes({set}),")).collect();
        let mut openings = [0_u8; (1 << u16::BITS) / 8];
        for low in self.openings.iter().map(|&hash| split(hash).1) {
            openings[usize::from(low / 8)] |= 1 << (low % 8);
        }
        let constant = |(index, name): (usize, &String)| {
            format!("pub const {}: Classes = Classes(1 << {index});\n", name.to_uppercase())
        };
        let constants: String = self.classes.iter().enumerate().map(constant).collect();
        let fields = format!(
            "groups: {groups:?}, buckets: {buckets:?}, lows: &{lows:?}, kinds: &{kinds:?}, classes: &[{sets}], openings: {openings:?}"
        );
        format!("{constants}pub static LEXICON: Lexicon = Lexicon {{ {fields} }};\n")
    }
}

fn expand(entry: &str, endings: &[&str]) -> Vec<String> {
    let Some((before, after)) = entry.split_once('~') else { return vec![entry.to_owned()] };
    std::iter::once(&"")
        .chain(endings)
        .flat_map(|ending| expand(&format!("{before}{ending}{after}"), endings))
        .collect()
}
