//! Checks the syntax of an ECMAScript regular expression in Unicode mode, which validators use for `pattern`.

/// The names without `=` that `\p{...}` takes: the general categories, and the binary properties in common use.
const PROPERTIES: &str = "ASCII ASCII_Hex_Digit AHex Alphabetic Alpha Any Assigned Cased Cased_Letter Case_Ignorable \
    Close_Punctuation Combining_Mark Connector_Punctuation Control Currency_Symbol Dash Dash_Punctuation Decimal_Number \
    Default_Ignorable_Code_Point Diacritic Emoji Emoji_Component Emoji_Modifier Emoji_Modifier_Base Emoji_Presentation \
    Enclosing_Mark Extended_Pictographic Final_Punctuation Format Hex Hex_Digit ID_Continue ID_Start IDC IDS Ideo \
    Ideographic Initial_Punctuation Letter Letter_Number Line_Separator Lower Lowercase Lowercase_Letter Mark Math \
    Math_Symbol Modifier_Letter Modifier_Symbol Nonspacing_Mark Number Open_Punctuation Other Other_Letter Other_Number \
    Other_Punctuation Other_Symbol Paragraph_Separator Pattern_Syntax Pattern_White_Space Private_Use Punctuation \
    Quotation_Mark Regional_Indicator Separator Space_Separator Spacing_Mark Surrogate Symbol Titlecase_Letter Unassigned \
    Unified_Ideograph Upper Uppercase Uppercase_Letter Variation_Selector White_Space XID_Continue XID_Start XIDC XIDS \
    Bidi_Control Join_Control Noncharacter_Code_Point Grapheme_Base Grapheme_Extend cntrl digit punct space \
    C Cc Cf Cn Co Cs L LC Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";
const PROPERTY_KINDS: [&str; 6] = ["General_Category", "gc", "Script", "sc", "Script_Extensions", "scx"];

#[derive(Default)]
pub struct Pattern<'a> {
    pub has_lookaround: bool,
    pub has_property_escape: bool,
    /// The first piece that no JavaScript engine accepts.
    pub syntax_error: Option<&'a str>,
    /// The first piece that only Unicode mode refuses, such as `\_`.
    pub unicode_mode_error: Option<&'a str>,
}

impl<'a> Pattern<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut parser = PatternParser { rest: text, ..PatternParser::default() };
        parser.terms();
        parser.pattern
    }
}

#[derive(Default)]
struct PatternParser<'a> {
    rest: &'a str,
    pattern: Pattern<'a>,
    /// For each open group, whether a quantifier may follow it.
    open_groups: Vec<bool>,
    captures: u64,
    names: rustc_hash::FxHashSet<&'a str>,
    backreferences: Vec<&'a str>,
}

impl<'a> PatternParser<'a> {
    fn terms(&mut self) {
        let mut can_repeat = false;
        while let (from, Some(character)) = (self.rest, self.next()) {
            can_repeat = match character {
                '|' | '^' | '$' => false,
                '(' => self.group(from),
                ')' => self.open_groups.pop().unwrap_or_else(|| self.syntax_error(from)),
                '[' => self.class(from),
                '\\' if self.eat("b") || self.eat("B") => false,
                '\\' if self.backreference(from) => true,
                '\\' => {
                    self.escape(from, false);
                    true
                }
                '{' if !self.bounds(from) => self.unicode_mode_error(from),
                '*' | '+' | '?' | '{' if can_repeat => {
                    self.eat("?");
                    false
                }
                '*' | '+' | '?' | '{' => self.syntax_error(from),
                ']' | '}' => self.unicode_mode_error(from),
                _ => true,
            };
        }
        let exists = |reference: &str| match reference.strip_prefix("\\k<") {
            Some(name) => self.names.contains(name.trim_end_matches('>')),
            None => reference[1..].parse().is_ok_and(|number: u64| number <= self.captures),
        };
        self.pattern.unicode_mode_error = self.pattern.unicode_mode_error.or(self
            .backreferences
            .iter()
            .copied()
            .find(|reference| !exists(reference)));
        self.pattern.syntax_error = self.pattern.syntax_error.or(self.open_groups.first().map(|_| "("));
    }

    fn group(&mut self, from: &'a str) -> bool {
        let is_lookaround = ["?=", "?!", "?<=", "?<!"].iter().any(|opening| self.eat(opening));
        self.pattern.has_lookaround |= is_lookaround;
        self.open_groups.push(!is_lookaround);
        if is_lookaround || self.eat("?:") {
            return false;
        }
        self.captures += 1;
        if self.eat("?<") {
            if !self.group_name().is_some_and(|name| self.names.insert(name)) {
                self.syntax_error(from);
            }
        } else if self.eat("?") {
            self.next();
            self.syntax_error(from);
        }
        false
    }

    fn group_name(&mut self) -> Option<&'a str> {
        let name = self.take_while(|character| character.is_alphanumeric() || matches!(character, '_' | '$'));
        (name.starts_with(|first: char| !first.is_ascii_digit()) && self.eat(">")).then_some(name)
    }

    fn backreference(&mut self, from: &'a str) -> bool {
        let is_backreference = if self.eat("k<") {
            self.group_name().is_some() || self.unicode_mode_error(from)
        } else {
            !self.rest.starts_with('0') && !self.take_while(|character| character.is_ascii_digit()).is_empty()
        };
        self.backreferences.extend(is_backreference.then(|| self.consumed_since(from)));
        is_backreference
    }

    /// Whether `{` opens a quantifier, which it then reads.
    fn bounds(&mut self, from: &'a str) -> bool {
        let Ok(min) = self.take_while(|character| character.is_ascii_digit()).parse::<f64>() else { return false };
        let max =
            if self.eat(",") { self.take_while(|character| character.is_ascii_digit()).parse().ok() } else { None };
        let is_closed = self.eat("}");
        if is_closed && max.is_some_and(|max: f64| max < min) {
            self.syntax_error(from);
        }
        is_closed
    }

    fn class(&mut self, opening: &'a str) -> bool {
        self.eat("^");
        while !self.eat("]") {
            if self.rest.is_empty() {
                return self.syntax_error(opening);
            }
            let (from, low) = (self.rest, self.class_atom());
            if !self.rest.starts_with("-]") && self.eat("-") {
                match (low, self.class_atom()) {
                    (Some(low), Some(high)) => low > high && self.syntax_error(from),
                    _ => self.unicode_mode_error(from),
                };
            }
        }
        true
    }

    /// A code point, or nothing for a set such as `\d`.
    fn class_atom(&mut self) -> Option<u32> {
        let from = self.rest;
        match self.next()? {
            '\\' => self.escape(from, true),
            character => Some(character.into()),
        }
    }

    fn escape(&mut self, from: &'a str, is_in_class: bool) -> Option<u32> {
        let Some(character) = self.next() else {
            self.syntax_error(from);
            return None;
        };
        let code = match character {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => return None,
            'p' | 'P' if self.eat("{") => {
                self.property(from);
                return None;
            }
            'b' | 't' | 'n' | 'v' | 'f' | 'r' => "btnvfr".find(character).map(|index| 8 + index as u32),
            '0' if !self.rest.starts_with(|next: char| next.is_ascii_digit()) => Some(0),
            'c' if self.rest.starts_with(|next: char| next.is_ascii_alphabetic()) => {
                self.next().map(|next| next as u32 % 32)
            }
            'x' => self.hex(2),
            'u' => self.unicode(),
            _ => ("^$\\.*+?()[]{}|/".contains(character) || (is_in_class && character == '-'))
                .then_some(character.into()),
        };
        if code.is_none() {
            self.unicode_mode_error(from);
        }
        code
    }

    fn property(&mut self, from: &'a str) {
        self.pattern.has_property_escape = true;
        let name = self.take_while(|character| character.is_ascii_alphanumeric() || matches!(character, '_' | '='));
        let is_known = match name.split_once('=') {
            Some((kind, value)) => PROPERTY_KINDS.contains(&kind) && !value.is_empty(),
            None => PROPERTIES.split(' ').any(|known| known == name),
        };
        if !(self.eat("}") && is_known) {
            self.unicode_mode_error(from);
        }
    }

    fn unicode(&mut self) -> Option<u32> {
        if self.eat("{") {
            let code = u32::from_str_radix(self.take_while(|character| character.is_ascii_hexdigit()), 16).ok();
            return code.filter(|&code| code <= char::MAX.into() && self.eat("}"));
        }
        let (unit, after) = (self.hex(4)?, self.rest);
        if (0xD800..0xDC00).contains(&unit) && self.eat("\\u") {
            match self.hex(4) {
                Some(low @ 0xDC00..0xE000) => return Some(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00)),
                _ => self.rest = after,
            }
        }
        Some(unit)
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let digits = self.rest.get(..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        self.rest = &self.rest[length..];
        u32::from_str_radix(digits, 16).ok()
    }

    /// Records the error. Like `unicode_mode_error`, it returns true, so that parsing goes on as if the piece were an atom.
    fn syntax_error(&mut self, from: &'a str) -> bool {
        self.pattern.syntax_error = self.pattern.syntax_error.or(Some(self.consumed_since(from)));
        true
    }

    fn unicode_mode_error(&mut self, from: &'a str) -> bool {
        self.pattern.unicode_mode_error = self.pattern.unicode_mode_error.or(Some(self.consumed_since(from)));
        true
    }

    fn consumed_since(&self, from: &'a str) -> &'a str {
        &from[..from.len() - self.rest.len()]
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let from = self.rest;
        self.rest = from.trim_start_matches(wanted);
        self.consumed_since(from)
    }
}
