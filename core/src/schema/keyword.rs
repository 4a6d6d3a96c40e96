//! The keyword table: what each keyword's value must be, and in which dialects.

use super::Dialects;

/// What a keyword's value must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Any,
    Text,
    Flag,
    Number,
    Positive,
    Count,
    List,
    /// An array of distinct strings.
    Names,
    /// An object whose values are `Names`.
    NamesMap,
    FlagMap,
    TypeNames,
    /// A URI with no fragment.
    Identifier,
    AnchorName,
    Schema,
    SchemaList,
    SchemaMap,
    /// An object whose values are schemas or `Names`.
    SchemaOrNamesMap,
}

macro_rules! keywords {
    ($($variant:ident $name:literal $form:ident $dialects:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($variant,)*
            Unknown,
        }

        impl Keyword {
            pub(super) const TABLE: &[(Self, &str, Form, Dialects)] =
                &[$((Self::$variant, $name, Form::$form, Dialects::$dialects),)* (Self::Unknown, "", Form::Any, Dialects::NONE)];

            pub fn of(key: &str) -> Self {
                match key {
                    $($name => Self::$variant,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}

// The dialects are those whose meta-schema checks the keyword. The commonest keywords come first.
keywords! {
    Type "type" TypeNames ALL,
    Description "description" Text ALL,
    Properties "properties" SchemaMap ALL,
    Required "required" Names ALL,
    Items "items" Schema ALL,
    AdditionalProperties "additionalProperties" Schema ALL,
    Enum "enum" List ALL,
    Const "const" Any SINCE_6,
    Default "default" Any ALL,
    Title "title" Text ALL,
    Format "format" Text ALL,
    Pattern "pattern" Text ALL,
    Ref "$ref" Text ALL,
    AnyOf "anyOf" SchemaList ALL,
    OneOf "oneOf" SchemaList ALL,
    AllOf "allOf" SchemaList ALL,
    Not "not" Schema ALL,
    If "if" Schema SINCE_7,
    Then "then" Schema SINCE_7,
    Else "else" Schema SINCE_7,
    Minimum "minimum" Number ALL,
    Maximum "maximum" Number ALL,
    ExclusiveMinimum "exclusiveMinimum" Number ALL,
    ExclusiveMaximum "exclusiveMaximum" Number ALL,
    MultipleOf "multipleOf" Positive ALL,
    MinLength "minLength" Count ALL,
    MaxLength "maxLength" Count ALL,
    MinItems "minItems" Count ALL,
    MaxItems "maxItems" Count ALL,
    UniqueItems "uniqueItems" Flag ALL,
    PrefixItems "prefixItems" SchemaList V2020,
    AdditionalItems "additionalItems" Schema UNTIL_2019,
    UnevaluatedItems "unevaluatedItems" Schema SINCE_2019,
    Contains "contains" Schema SINCE_6,
    MinContains "minContains" Count SINCE_2019,
    MaxContains "maxContains" Count SINCE_2019,
    MinProperties "minProperties" Count ALL,
    MaxProperties "maxProperties" Count ALL,
    PatternProperties "patternProperties" SchemaMap ALL,
    PropertyNames "propertyNames" Schema SINCE_6,
    UnevaluatedProperties "unevaluatedProperties" Schema SINCE_2019,
    Dependencies "dependencies" SchemaOrNamesMap ALL,
    DependentRequired "dependentRequired" NamesMap SINCE_2019,
    DependentSchemas "dependentSchemas" SchemaMap SINCE_2019,
    Schema "$schema" Text ALL,
    Defs "$defs" SchemaMap SINCE_2019,
    Definitions "definitions" SchemaMap ALL,
    Id "$id" Identifier SINCE_6,
    BareId "id" Text DRAFT_4,
    Anchor "$anchor" AnchorName SINCE_2019,
    DynamicAnchor "$dynamicAnchor" AnchorName V2020,
    DynamicRef "$dynamicRef" Text V2020,
    RecursiveAnchor "$recursiveAnchor" Flag V2019,
    RecursiveRef "$recursiveRef" Text SINCE_2019,
    Vocabulary "$vocabulary" FlagMap SINCE_2019,
    Comment "$comment" Text SINCE_7,
    Examples "examples" List SINCE_6,
    Deprecated "deprecated" Flag SINCE_2019,
    ReadOnly "readOnly" Flag SINCE_7,
    WriteOnly "writeOnly" Flag SINCE_2019,
    ContentEncoding "contentEncoding" Text SINCE_7,
    ContentMediaType "contentMediaType" Text SINCE_7,
    ContentSchema "contentSchema" Schema SINCE_2019,
    Nullable "nullable" Any NONE,
    Example "example" Any NONE,
    PropertyOrdering "propertyOrdering" Any NONE,
    XMcpHeader "x-mcp-header" Any NONE,
}

impl Keyword {
    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn form(self) -> Form {
        Self::TABLE[self as usize].2
    }

    pub fn dialects(self) -> Dialects {
        Self::TABLE[self as usize].3
    }
}

/// A set of keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keywords([u32; 3]);

impl Keywords {
    pub const NONE: Self = Self([0; 3]);
    pub const DEFINITIONS: Self = Self::of(&[Keyword::Defs, Keyword::Definitions]);
    /// Their schemas describe the same value as the schema that holds them.
    pub const IN_PLACE: Self = {
        use Keyword::*;
        Self::of(&[AllOf, AnyOf, OneOf, Not, If, Then, Else, Dependencies, DependentSchemas])
    };

    pub const fn of(mut keywords: &[Keyword]) -> Self {
        let mut set = Self::NONE;
        while let [first, rest @ ..] = keywords {
            (set, keywords) = (set.with(*first), rest);
        }
        set
    }

    pub const fn with(mut self, keyword: Keyword) -> Self {
        self.0[keyword as usize / 32] |= 1 << (keyword as usize % 32);
        self
    }

    pub const fn complement(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2]])
    }

    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1], self.0[2] & other.0[2]])
    }

    pub fn or(self, other: Self) -> Self {
        self.complement().and(other.complement()).complement()
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.0[keyword as usize / 32] & (1 << (keyword as usize % 32)) != 0
    }

    pub fn meets(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }
}

impl Iterator for Keywords {
    type Item = Keyword;

    fn next(&mut self) -> Option<Keyword> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Keyword::TABLE.get(index * 32 + bit).map(|row| row.0)
    }
}
