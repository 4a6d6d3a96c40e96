//! What a flaw in a keyword's value means to clients, and how it is put into words.

use crate::conformance::DiagnosticBuilder;
use crate::conformance::prelude::*;
use crate::schema::{Fault, Flaw, Form, flaws};

/// Keywords whose values a validator does not look at when it compiles.
const ANNOTATIONS: Keywords = {
    use Keyword::*;
    Keywords::of(&[Title, Description, Examples, ReadOnly, ContentEncoding, ContentMediaType, Schema, Definitions])
};

pub fn each_flaw<'a>(site: &SchemaNode<'_, 'a>, visit: &mut dyn FnMut(Flaw<'a>)) {
    site.entries().for_each(|(keyword, member)| flaws(keyword, &member.value, visit));
}

impl Schema<'_> {
    /// In an unknown dialect, only what every known one refuses.
    pub fn is_invalid_by(&self, flaw: &Flaw) -> bool {
        flaw.dialects.meets(self.dialect) || flaw.dialects == Dialects::ALL
    }
}

/// Begins a defect, with all that a constraint may ask about the flaw.
pub fn draft<'o, 'p>(
    flaw: &Flaw,
    site: &SchemaNode,
    schema: &Schema,
    out: &'o mut Inspection<'p>,
) -> DiagnosticBuilder<'o, 'p> {
    let refusing = flaw.dialects.and(site.dialects());
    let is_parsed = matches!(flaw.keyword, Keyword::Properties | Keyword::Required | Keyword::Schema);
    let is_wrong_type = matches!(flaw.fault, Fault::WrongType(_)) && flaw.dialects != Dialects::DRAFT_4;
    out.at(flaw.node.start)
        .with_if(refusing.meets(Dialects::V2020), Condition::Invalid2020)
        .with_if(refusing.meets(Dialects::DRAFT_7), Condition::InvalidDraft7)
        .with_if(site.is_root() && is_parsed && is_wrong_type, Condition::Unparsable)
        .with_if(
            flaw.keyword == Keyword::Type || (flaw.keyword == Keyword::Properties && is_wrong_type),
            Condition::Malformed,
        )
        .with_if(schema.is_output && stops_compiler(flaw, site, schema), Condition::Uncompilable)
}

/// The TypeScript SDK compiles every output schema as draft-07, whatever it declares, and is lax about the finer points.
pub fn stops_compiler(flaw: &Flaw, site: &SchemaNode, schema: &Schema) -> bool {
    let is_whole = site.get(flaw.keyword).is_some_and(|value| value.start == flaw.node.start);
    let is_compiled = flaw.dialects.meets(Dialects::DRAFT_7) && !ANNOTATIONS.has(flaw.keyword);
    let throws = match flaw.fault {
        Fault::WrongValue(Form::AnchorName) => return true,
        Fault::WrongValue(form) => form == Form::TypeNames,
        Fault::WrongType(form) => is_whole || (form == Form::Schema && flaw.node.is_null()),
        Fault::Empty => flaw.keyword == Keyword::Enum,
        Fault::Repeated => false,
    };
    is_compiled && throws && schema.references.reaches(site)
}

pub fn describe(flaw: &Flaw, lang: Lang) -> String {
    let (key, found) = (flaw.keyword.name(), shown(flaw.node));
    let problem = match flaw.fault {
        Fault::Empty => tr!(lang, "`{key}` is empty.", "`{key}` が空です。"),
        Fault::Repeated => tr!(lang, "`{key}` lists {found} twice.", "`{key}` に {found} が重複しています。"),
        Fault::WrongType(form) | Fault::WrongValue(form) => {
            let expected = expectation(form).get(lang);
            tr!(
                lang,
                "In `{key}`, expected {expected}, found {found}.",
                "`{key}` には{expected}が必要ですが、{found} があります。"
            )
        }
    };
    match edit(flaw, lang) {
        Some(edit) => lang.join(&problem, &edit),
        None => problem,
    }
}

/// The edit for each of the usual mistakes.
fn edit(flaw: &Flaw, lang: Lang) -> Option<String> {
    let (key, is_flag) = (flaw.keyword.name(), flaw.node.as_bool().is_some());
    Some(match flaw.keyword {
        Keyword::Type => {
            let meant = meant_type(flaw.node.as_str()?).filter(|_| flaw.fault != Fault::Repeated)?;
            tr!(lang, "Write `\"{meant}\"`.", "`\"{meant}\"` と書いてください。")
        }
        Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum if is_flag => {
            tr!(lang, "Give the bound itself as `{key}`.", "境界の値そのものを `{key}` に書いてください。")
        }
        Keyword::Required if is_flag => tr!(
            lang,
            "List the property's name in its parent's `required` instead.",
            "代わりに、親の `required` にプロパティ名を並べてください。"
        ),
        Keyword::Items if flaw.dialects == Dialects::V2020 => tr!(
            lang,
            "Move the list to `prefixItems`, and give `items` one schema.",
            "配列は `prefixItems` に移し、`items` にはスキーマを 1 つ書いてください。"
        ),
        _ => return None,
    })
}

/// The JSON Schema type behind a misspelling, or behind another language's name for it.
fn meant_type(written: &str) -> Option<&'static str> {
    const STARTS: [(&str, &[&str]); 7] = [
        ("string", &["st", "text"]),
        ("integer", &["int", "long"]),
        ("number", &["num", "float", "double", "decimal"]),
        ("boolean", &["bo"]),
        ("array", &["ar", "list", "tuple"]),
        ("object", &["ob", "dict", "map"]),
        ("null", &["nul", "none"]),
    ];
    let begins = |start: &&str| written.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    STARTS.iter().find(|(_, starts)| starts.iter().any(begins)).map(|&(name, _)| name)
}

fn expectation(form: Form) -> Text {
    let (en, ja) = match form {
        Form::Any | Form::Schema => ("a schema", "スキーマ"),
        Form::Text => ("a string", "文字列"),
        Form::Flag => ("a boolean", "真偽値"),
        Form::Number => ("a number", "数値"),
        Form::Positive => ("a number above 0", "正の数"),
        Form::Count => ("an integer of 0 or more", "負でない整数"),
        Form::List => ("an array", "配列"),
        Form::Names => ("an array of names", "名前の配列"),
        Form::TypeNames => ("the name of a JSON type", "型の名前"),
        Form::Identifier => ("a URI with no fragment", "フラグメントのない識別子"),
        Form::AnchorName => ("a plain name", "英字で始まる名前"),
        Form::SchemaList => ("an array of schemas", "スキーマの配列"),
        Form::NamesMap | Form::FlagMap | Form::SchemaMap | Form::SchemaOrNamesMap => ("an object", "オブジェクト"),
    };
    Text { en, ja }
}
