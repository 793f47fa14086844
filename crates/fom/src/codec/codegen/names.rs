//! A FOM's names and prose, made fit for source code in all three languages.

use foldhash::{HashMap, HashSet};

/// The identifiers that are taken in one scope.
pub(super) struct Scope {
    taken: HashSet<String>,
    /// The last number that was put after each name.
    numbers: HashMap<String, usize>,
}

impl Scope {
    /// `reserved` is a list of words, separated by spaces.
    pub fn new(reserved: &str) -> Self {
        Self { taken: reserved.split_whitespace().map(String::from).collect(), numbers: HashMap::default() }
    }

    /// Returns an unused identifier that is as close to `name` as possible.
    pub fn claim(&mut self, name: &str) -> String {
        let is_allowed = |c: char| unicode_ident::is_xid_continue(c) && c.is_alphanumeric();
        let words: Vec<_> = name.split(|c| !is_allowed(c)).filter(|word| !word.is_empty()).collect();
        let mut stem = if words.is_empty() { "Unnamed".into() } else { words.join("_") };
        if !stem.starts_with(unicode_ident::is_xid_start) {
            stem.insert(0, '_');
        }
        let (mut name, number) = (stem.clone(), self.numbers.entry(stem.clone()).or_insert(1));
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }

    /// As [`Self::claim`], but capitalized, which avoids nearly all keywords and built-in types.
    pub fn claim_capital(&mut self, name: &str) -> String {
        let mut name = name.trim_start_matches(|c: char| !c.is_alphanumeric()).to_owned();
        if let Some(first) = name.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.claim(&name)
    }
}

/// Prose on one line, without the characters that end a comment or change the text direction of the code after it.
pub(super) fn one_line(prose: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    prose.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
