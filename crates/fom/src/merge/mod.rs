//! Merging modules into a model.
//!
//! Some clients send their modules in any order, so the order must not matter. Each table is therefore merged from all
//! the modules before any table that refers to it. A module may set a property that another leaves blank, but two
//! modules that both set it must agree.
//!
//! A module is refused only where going on could give a wrong result. Any other fault is a warning.

mod classes;
mod datatypes;
mod references;
mod tables;

use crate::tables::Stated;
use crate::tree::Node;
use crate::{Error, Fom, Module};

impl Fom {
    /// A failure leaves the model half merged, so call this only on a copy.
    pub(crate) fn merge(&mut self, modules: &[Module]) -> Result<(), Error> {
        (self.layouts, self.name_table) = Default::default();
        let roots = || modules.iter().map(Module::root);
        self.warnings.extend(modules.iter().filter_map(Module::warning));
        roots().try_for_each(|root| self.merge_tables(root))?;
        roots().for_each(|root| self.merge_descriptions(root));
        roots().for_each(|root| self.check_tags(root));
        let mut repeated = 0;
        roots().try_for_each(|root| self.merge_data_types(root, &mut repeated))?;
        self.merge_classes(modules)
    }
}

impl<T: PartialEq> Stated<T> {
    /// Stores the value that `node` states. Fails if another was stated before, with both described by `show`.
    fn set_or_check(&mut self, new: Option<T>, node: Node<'_>, show: impl Fn(&T) -> String) -> Result<(), Error> {
        match (&self.0, new) {
            (Some((old, source)), Some(new)) if *old != new => {
                let subject = node.get("name").map(|name| format!(" {name}")).unwrap_or_default();
                let cause = format!("{}{subject} {} here, but {} elsewhere", node.tag(), show(&new), show(old));
                return Err(node.conflict(source, cause));
            }
            (None, Some(new)) => self.0 = Some((new, node.source())),
            _ => {}
        }
        Ok(())
    }
}

/// Adds to a sorted set, and returns the number of items that were new.
pub(crate) fn extend_sorted<T: Copy + Ord>(set: &mut Vec<T>, more: &[T]) -> usize {
    let before = set.len();
    if more.iter().any(|item| set.binary_search(item).is_err()) {
        set.extend(more);
        set.sort();
        set.dedup();
    }
    set.len() - before
}

/// Whether two keywords are the same but for case, blanks and punctuation, as `TimeStamp` and `TIME_STAMP` are.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    let letters = |word| str::chars(word).filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    a == b || letters(a).eq(letters(b))
}

/// Looks up `text` in `words`. The error says which words there are.
fn keyword<T: Copy>(text: &str, what: &str, words: &[(&str, T)]) -> Result<T, String> {
    words.iter().find(|(word, _)| same_word(word, text)).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let words: Vec<_> = words.iter().map(|(word, _)| *word).collect();
        format!("{text:?} is no {what}; use one of {}", words.join(", "))
    })
}
