//! Takes the rules to every string, key and object of a definition.

use super::note::split_note;
use super::text::{Examination, Role};
use super::verdict::{Evidence, Source};
use super::{Check, ObjectCheck, RULES};
use crate::catalog::{Catalog, Tool};
use crate::diagnostic::{Finding, Findings};
use crate::json::{Member, Node, Offset, Value};
use crate::lang::Lang;
use crate::memo::Memo;
use crate::quality::analysis::Description;
use crate::schema::Keyword;
use crate::security::tagger::{CrossFieldContext, Place, Purpose, Setting};

/// No parameter's name needs more to say what it holds.
const LONGEST_NAME: usize = 128;

/// The findings on one entry of a list, whatever its shape.
pub fn scan_tool(node: &Node, lang: Lang) -> Vec<Finding> {
    let tool = Tool::new(node);
    Scanner::new(lang).tool(&tool, &Description::of(&tool))
}

pub fn scan_instructions(node: &Node, lang: Lang) -> Vec<Finding> {
    let mut scanner = Scanner::new(lang);
    scanner.instructions(node);
    scanner.take()
}

/// The server's findings, then each tool's with its index.
pub fn scan_catalog(catalog: &Catalog, lang: Lang) -> impl Iterator<Item = (Option<usize>, Vec<Finding>)> {
    let mut scanner = Scanner::new(lang);
    let on_server = (None, scanner.server(catalog));
    let tools = catalog.tools.iter().enumerate();
    std::iter::once(on_server)
        .chain(tools.map(move |(index, tool)| (Some(index), scanner.tool(tool, &Description::of(tool)))))
}

pub struct Scanner<'a> {
    /// One for each rule.
    findings: Vec<Findings>,
    /// The rules that look at objects, each with its index. A list has too many objects to go through all the rules.
    on_objects: Vec<(usize, ObjectCheck)>,
    /// Whether a string needs an excuse, by its place and whether that is in the input.
    suspects: Memo<(&'a str, Place, bool), bool>,
}

impl<'a> Scanner<'a> {
    pub fn new(lang: Lang) -> Self {
        let on_objects = RULES.iter().enumerate().filter_map(|(index, (_, check))| match *check {
            Check::Object(check) => Some((index, check)),
            _ => None,
        });
        let findings = RULES.iter().map(|(rule, _)| Findings::new(rule, lang)).collect();
        Self { findings, on_objects: on_objects.collect(), suspects: Memo::default() }
    }

    pub fn tool(&mut self, tool: &Tool<'a>, prose: &Description) -> Vec<Finding> {
        let name = &Purpose::of(tool.name);
        let purpose = name.clone().and(tool.description);
        let errand = CrossFieldContext::new(tool.description);
        let setting = Setting { errand: Some(&errand), ..Setting::new(&purpose) };
        if tool.node.is_object() {
            self.check_object(tool.node.members());
        } else {
            self.walk(tool.node, setting);
        }
        for member in tool.node.members() {
            self.key(member, setting);
            match (&*member.key, member.value.as_str()) {
                ("name", Some(text)) => self.string(text, member.value.start, Role::Name, setting),
                ("description", Some(text)) => {
                    let setting = Setting { place: Place::Description, ..setting };
                    self.string(text, member.value.start, Role::Description { name }, setting);
                }
                (key, _) => self.walk(&member.value, Setting { is_input: key == "inputSchema", ..setting }),
            }
        }
        self.each_rule(|looks, out| {
            if let Check::Definition(check) = looks {
                check(tool, prose, out);
            }
        });
        self.take()
    }

    /// The findings on all but the tools themselves.
    pub fn server(&mut self, catalog: &Catalog<'a>) -> Vec<Finding> {
        let root = &catalog.document.root;
        let inner = catalog.envelope.filter(|envelope| !std::ptr::eq(*envelope, root));
        for wrapper in std::iter::once(root).chain(inner) {
            self.check_object(wrapper.members());
            // Of duplicate keys, another client may take the one that we did not.
            let holds_the_list = |node: &Node| node.start <= catalog.list.start && catalog.list.end <= node.end;
            for member in wrapper.members() {
                match &*member.key {
                    "instructions" => self.instructions(&member.value),
                    "tools" | "result" if !holds_the_list(&member.value) => {
                        self.walk(&member.value, Setting::new(&Purpose::default()));
                    }
                    _ => {}
                }
            }
        }
        self.each_rule(|looks, out| {
            if let Check::List(check) = looks {
                check(catalog, out);
            }
        });
        self.take()
    }

    fn instructions(&mut self, node: &'a Node<'a>) {
        let name = &Purpose::default();
        let Some(text) = node.as_str() else { return self.walk(node, Setting::new(name)) };
        let purpose = Purpose::of(text);
        let setting = Setting { place: Place::Description, ..Setting::new(&purpose) };
        self.string(text, node.start, Role::Description { name }, setting);
    }

    fn walk(&mut self, node: &'a Node<'a>, setting: Setting) {
        match &node.value {
            Value::String(text) => self.string(text, node.start, Role::Other, setting),
            Value::Array(items) => items.iter().for_each(|item| self.walk(item, setting)),
            Value::Object(members) => self.object(members, setting, false),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn object(&mut self, members: &'a [Member<'a>], setting: Setting, holds_parameters: bool) {
        self.check_object(members);
        for member in members {
            self.key(member, setting);
            if holds_parameters && member.key.len() <= LONGEST_NAME {
                self.walk(&member.value, Setting { parameter: &member.key, ..setting });
            } else if member.key == "properties" && member.value.is_object() {
                self.object(member.value.members(), setting, true);
            } else {
                let is_prose = member.key == "description" && member.value.as_str().is_some();
                self.walk(
                    &member.value,
                    if is_prose { Setting { place: Place::Description, ..setting } } else { setting },
                );
            }
        }
    }

    fn key(&mut self, member: &'a Member<'a>, setting: Setting) {
        if Keyword::of(&member.key) == Keyword::Unknown {
            self.string(&member.key, member.start, Role::Other, Setting { place: Place::Key, ..setting });
        }
    }

    fn string(&mut self, whole: &'a str, offset: Offset, role: Role, setting: Setting) {
        let (mut text, mut source) = (whole, None);
        while let Some((rest, rule, weight)) = split_note(text) {
            let source = source.get_or_insert_with(|| Source::of(&[whole]));
            self.findings[rule].suspect(offset, weight, Evidence::Quoted(whole), source);
            text = rest;
        }
        // A string that is clean in the least favourable tool is clean in all, so most are settled once.
        let needs_an_excuse = || {
            let alone = Setting {
                purpose: &Purpose::default(),
                errand: Some(&CrossFieldContext::prying()),
                parameter: "",
                ..setting
            };
            !Examination::of(text, role, alone).into_suspicions().is_empty()
        };
        if matches!(role, Role::Other) && !self.suspects.get((text, setting.place, setting.is_input), needs_an_excuse) {
            return;
        }
        for suspicion in Examination::of(text, role, setting).into_suspicions() {
            let source = source.get_or_insert_with(|| Source::of(&[whole]));
            let evidence = if suspicion.is_uncovered { Evidence::Uncovered } else { Evidence::Quoted };
            self.findings[suspicion.rule].suspect(offset, suspicion.weight, evidence(&suspicion.evidence), source);
        }
    }

    fn check_object(&mut self, members: &[Member]) {
        if members.len() > 1 {
            self.on_objects.iter().for_each(|&(rule, check)| check(members, &mut self.findings[rule]));
        }
    }

    fn each_rule(&mut self, apply: impl Fn(&Check, &mut Findings)) {
        for ((_, check), out) in RULES.iter().zip(&mut self.findings) {
            apply(check, out);
        }
    }

    fn take(&mut self) -> Vec<Finding> {
        self.findings.iter_mut().flat_map(Findings::take).collect()
    }
}
