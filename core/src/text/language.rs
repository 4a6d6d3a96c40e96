//! The languages that have word lists. The build script shares this file.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    English,
    Spanish,
    German,
    French,
    Portuguese,
    Japanese,
    Chinese,
    Korean,
    Russian,
    Turkish,
    Italian,
    Vietnamese,
    Indonesian,
}
