//! The server's modules import each other one way only, in the order of the table in `src/lib.rs`.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// Collects the names at the crate's root that some code refers to. `depth` is how many modules the code is inside.
fn root_names(code: TokenStream, depth: usize, found: &mut BTreeSet<String>) {
    let tokens: Vec<_> = code.into_iter().filter(|token| token.to_string() != ":").collect();
    let is = |index: Option<usize>, word: &str| matches!(index.and_then(|index| tokens.get(index)), Some(TokenTree::Ident(it)) if it == word);
    for (index, token) in tokens.iter().enumerate() {
        let supers = (1..=index).take_while(|back| is(Some(index - back), "super")).count();
        let follows_root = is(index.checked_sub(1), "crate") || supers == depth;
        match token {
            TokenTree::Group(group) if follows_root => {
                // Each item of `crate::{a::b, c}` starts with such a name.
                let items: Vec<_> = group.stream().into_iter().map(|token| token.to_string()).collect();
                found.extend(items.split(|token| token == ",").filter_map(|item| item.first().cloned()));
            }
            TokenTree::Group(group) => {
                root_names(group.stream(), depth + usize::from(is(index.checked_sub(2), "mod")), found)
            }
            _ if follows_root => _ = found.insert(token.to_string()),
            _ => {}
        }
    }
}

/// The same, for a file or a folder of modules.
fn root_names_in(path: &Path, depth: usize, found: &mut BTreeSet<String>) {
    if !path.is_dir() {
        return root_names(std::fs::read_to_string(path).unwrap().parse().unwrap(), depth, found);
    }
    for entry in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        root_names_in(&entry, depth + usize::from(!entry.ends_with("mod.rs")), found);
    }
}

#[test]
fn no_module_imports_one_above_it() {
    let rows = include_str!("../src/lib.rs").lines().filter_map(|line| line.strip_prefix("//! | `")?.split('`').next());
    // `fuzzing` stands in for the crate's root.
    let layers: Vec<_> = ["fuzzing"].into_iter().chain(rows).collect();
    for path in
        Path::new("src").read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("lib.rs"))
    {
        let module = path.file_stem().unwrap().to_str().unwrap();
        let place =
            layers.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("{module} is not in the table"));
        let mut imported = BTreeSet::new();
        root_names_in(&path, 1, &mut imported);
        imported.retain(|name| !layers[place..].contains(&name.as_str()));
        assert!(imported.is_empty(), "{module} imports {imported:?}, which must be modules below it");
    }
}

#[test]
fn every_way_to_write_an_import_is_found() {
    let code = "use crate::a::X; use crate::{b::{Y, Z}, c}; use super::super::d; use super::own; // crate::comment
        pub(crate) fn f() { m!(crate::e::g()) } mod tests { use super::super::own; use super::super::super::*; }";
    let mut found = BTreeSet::new();
    root_names(code.parse().unwrap(), 2, &mut found);
    assert_eq!(Vec::from_iter(found), ["*", "a", "b", "c", "d", "e"]);
}
