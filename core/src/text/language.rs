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
}

impl Language {
    /// Where the hash of a phrase starts, so that one table can tell German "die" from English "die".
    pub const fn seed(self) -> u32 {
        self as u32 + 1
    }
}
