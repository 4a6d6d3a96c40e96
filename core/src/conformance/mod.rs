//! Will clients load it? Runs the `spec` and `compat` rules together: each schema is walked once for all of them, and a
//! defect becomes one finding however many targets it affects.

mod defect;
mod inspection;
#[cfg(test)]
pub mod manual;
mod profile;
mod revisions;
mod rules;
#[cfg(test)]
pub mod testing;
mod wording;

pub use defect::Limit;
pub use inspection::{DiagnosticBuilder, Inspection, Outcomes};
#[cfg(test)]
pub use profile::PROFILES;
pub use profile::{Condition, Constraint, Profile, SPEC, choose, target_names};
pub use revisions::Revisions;

use rustc_hash::FxHashSet;

use crate::catalog::{Catalog, Tool};
use crate::diagnostic::{Category, Finding, Rule};
use crate::json::Node;
use crate::lang::Lang;
use crate::schema::{Dialects, Keywords, References, SchemaNode};

/// What a rule looks at. `compat` rules are shown no output schema, since none is sent to a model.
#[derive(Clone, Copy)]
pub enum Check {
    List(fn(&Catalog, &mut Inspection)),
    Tool(fn(&Definition, &mut Inspection)),
    /// A schema's root, if the schema has any of the keywords at any depth. `NONE` asks for no keyword.
    Root(Keywords, SchemaCheck),
    /// Every subschema that has any of the keywords.
    Each(Keywords, SchemaCheck),
}

type SchemaCheck = for<'a> fn(&SchemaNode<'_, 'a>, &Schema<'a>, &mut Inspection);

fn checks() -> impl Iterator<Item = &'static (&'static Rule, Check)> {
    rules::spec::RULES.iter().chain(rules::compat::RULES)
}

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    checks().map(|(rule, _)| *rule)
}

pub struct Definition<'a> {
    pub tool: Tool<'a>,
    /// Whether an earlier tool has the same name.
    pub is_repeat: bool,
}

/// A tool's input or output schema, as a whole.
pub struct Schema<'a> {
    pub is_output: bool,
    /// None if the declared one is unknown.
    pub dialect: Dialects,
    pub references: References<'a>,
}

/// The rules that matter to the chosen targets, each with their constraints.
pub struct Plan<'a> {
    pub targets: &'a [&'static Profile],
    /// The name under which clients know the server.
    pub server_name: Option<&'a str>,
    /// In characters.
    pub server_length: usize,
    /// Whether that is only the name that the server gives itself.
    pub is_name_assumed: bool,
    lang: Lang,
    steps: Vec<Step>,
}

struct Step {
    rule: &'static Rule,
    inspect: Check,
    limits: Vec<Limit>,
}

impl<'a> Plan<'a> {
    pub fn new(
        targets: &'a [&'static Profile],
        server_name: Option<&'a str>,
        catalog: &Catalog<'a>,
        lang: Lang,
    ) -> Self {
        let step = |&(rule, inspect): &(&'static Rule, Check)| {
            let mut limits = Vec::new();
            for (row, profile) in targets.iter().enumerate() {
                let constraints = profile.constraints.iter().filter(|constraint| constraint.rule == rule.code);
                limits.extend(constraints.map(|constraint| Limit { row, target: profile.name, constraint }));
            }
            (rule.category == Category::Spec || !limits.is_empty()).then_some(Step { rule, inspect, limits })
        };
        let own_name = || catalog.envelope?.get("server")?.get("name").and_then(Node::as_str);
        let name = server_name.or_else(own_name).filter(|name| !name.is_empty());
        Self {
            targets,
            server_name: name,
            server_length: name.map_or(0, |name| name.chars().count()),
            is_name_assumed: server_name.is_none(),
            lang,
            steps: checks().filter_map(step).collect(),
        }
    }

    pub fn inspect_list(&self, catalog: &Catalog) -> (Vec<Finding>, Outcomes) {
        let mut out = Inspection::new(self);
        for (index, step) in self.steps.iter().enumerate() {
            if let Check::List(check) = step.inspect {
                out.step = index;
                check(catalog, &mut out);
            }
        }
        out.finish()
    }

    /// One result for each tool, in order.
    pub fn inspect_tools(&self, catalog: &Catalog) -> impl Iterator<Item = (Vec<Finding>, Outcomes)> {
        let mut names = FxHashSet::default();
        catalog
            .tools
            .iter()
            .map(move |&tool| self.inspect_tool(&Definition { tool, is_repeat: !names.insert(tool.name) }))
    }

    fn inspect_tool(&self, definition: &Definition) -> (Vec<Finding>, Outcomes) {
        let mut out = Inspection::new(self);
        for (index, step) in self.steps.iter().enumerate() {
            if let Check::Tool(check) = step.inspect {
                out.step = index;
                check(definition, &mut out);
            }
        }
        for (root, side) in
            [(definition.tool.input_schema(), Condition::Input), (definition.tool.output_schema(), Condition::Output)]
        {
            if let Some(root) = root {
                self.inspect_schema(root, side, &mut out);
            }
        }
        out.finish()
    }

    fn inspect_schema<'t>(&self, root: &'t Node<'t>, side: Condition, out: &mut Inspection) {
        let is_output = side == Condition::Output;
        let schema = Schema { is_output, dialect: Dialects::declared_by(root), references: References::new(root) };
        let (mut on_each, mut on_root) = (Vec::new(), Vec::new());
        for (index, step) in self.steps.iter().enumerate() {
            match step.inspect {
                _ if is_output && step.rule.category != Category::Spec => {}
                Check::Each(wanted, check) => on_each.push((index, wanted, check)),
                Check::Root(wanted, check) => on_root.push((index, wanted, check)),
                Check::List(_) | Check::Tool(_) => {}
            }
        }
        out.place.side = Some(side);
        let mut run = |checks: &[(usize, Keywords, SchemaCheck)], site: &SchemaNode<'_, 't>, present: Keywords| {
            for &(index, wanted, check) in checks {
                if present.meets(wanted) || wanted.is_empty() {
                    out.step = index;
                    out.enter(site);
                    check(site, &schema, out);
                }
            }
        };
        let (root, mut seen) = (SchemaNode::root(root), Keywords::NONE);
        root.walk(&mut |site| {
            seen = seen.or(site.keywords);
            run(&on_each, site, site.keywords);
        });
        run(&on_root, &root, seen);
    }
}

/// What every `spec` and `compat` rule file needs.
pub(super) mod prelude {
    pub use super::wording::{lowest, shown};
    pub use super::{Check, Condition, Constraint, Definition, Inspection, Revisions, Schema};
    pub use crate::diagnostic::{Category, Rule, Severity};
    pub use crate::json::{Member, Node};
    pub(crate) use crate::lang::{Lang, Text, quote, tr};
    pub use crate::schema::{Dialects, Keyword, Keywords, SchemaNode, Types};
}
