//! The names of the workspace's tests, checked against the rules in `docs/hla-rules.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

struct Test {
    name: String,
    is_ignored: bool,
}

/// The tests in a file, or in all the files below a folder.
fn tests_in(path: &Path) -> Vec<Test> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| tests_in(&entry.unwrap().path())).collect();
    }
    let source =
        if path.extension() == Some("rs".as_ref()) { fs::read_to_string(path).unwrap() } else { String::new() };
    let test = |text: &str| {
        let (attributes, rest) = text.split_once("fn ")?;
        Some(Test { name: rest.split_once('(')?.0.into(), is_ignored: attributes.contains("#[ignore") })
    };
    source.split("test]\n").skip(1).filter_map(test).collect()
}

fn crates() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The ids at the start of a test's name: `tm_4_tm_6_timestamps...` cites TM-4 and TM-6. An id has up to three letters
/// and three digits, so `version_1` and `a_2010` are not ids.
fn cited(test: &Test) -> Vec<String> {
    let words: Vec<_> = test.name.split('_').collect();
    let id = |[group, number]: &[&str; 2]| {
        let is_id = group.len() <= 3 && number.len() <= 3 && number.parse::<u16>().is_ok();
        is_id.then(|| format!("{}-{number}", group.to_uppercase()))
    };
    words.as_chunks().0.iter().map_while(id).collect()
}

fn rules() -> BTreeSet<String> {
    let page = fs::read_to_string(crates().join("../docs/hla-rules.md")).unwrap();
    let rules: BTreeSet<_> =
        page.lines().filter_map(|line| Some(line.strip_prefix("- **")?.split_once("**")?.0.into())).collect();
    assert!(rules.len() >= 260, "only {} rules were found", rules.len());
    rules
}

#[test]
fn every_rule_is_cited_by_a_test_that_always_runs() {
    let cited = tests_in(crates()).iter().filter(|test| !test.is_ignored).flat_map(cited).collect();
    let untested = &rules() - &cited;
    assert!(untested.is_empty(), "no test's name starts with {untested:?}");
}

#[test]
fn every_id_that_a_test_cites_is_a_rule() {
    let unknown = &tests_in(crates()).iter().flat_map(cited).collect() - &rules();
    assert!(unknown.is_empty(), "tests' names start with {unknown:?}, which docs/hla-rules.md lacks");
}
