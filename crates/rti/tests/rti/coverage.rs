//! The names of the workspace's tests, checked against the rules in `docs/hla-rules.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::world::test_data;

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

/// The test data has tables of faults that were reported against other RTIs. Here, for each table, are words from its
/// heading, and the start of the name of each row's test.
const FAULTS: [(&str, &[&str]); 6] = [
    (
        "FOM modules",
        &["fom_4_sup_2_", "fom_4_sup_2_", "real_modules_that", "every_real_set", "an_empty_tags", "adding_netn_4"],
    ),
    ("Time", &["tm_26_", "tm_32_", "tm_7_a_thousand", "tm_16_", "integers_past_2_to_the_53", "after_many_steps"]),
    ("Services", &["a_save_outlives_the_server", "own_6_own_7_own_8_", "om_34_om_35_", "om_1_om_2_"]),
    ("MOM", &["the_built_in_mims", "mom_1_", "mom_13_"]),
    ("Objects", &["a_slow_subscriber_discovers"]),
    ("Encoders", &["enc_7_"]),
];

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_fault_of_other_rtis_in_the_services_has_a_test() {
    let page = fs::read_to_string(test_data().join("reference/field-faults.md")).unwrap();
    let tests = tests_in(crates());
    for (heading, names) in FAULTS {
        let table = page.split("\n## ").find(|table| table.lines().next().unwrap().contains(heading)).unwrap();
        assert_eq!(table.lines().filter(|line| line.starts_with("| ")).skip(1).count(), names.len(), "{heading}");
        for name in names {
            assert!(tests.iter().any(|test| test.name.starts_with(name)), "no test's name starts with {name}");
        }
    }
}
