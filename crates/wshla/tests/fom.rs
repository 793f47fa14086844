//! `wshla fom`, run as a user would.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const CARS: &str = "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>
<objects><objectClass name='HLAobjectRoot'><objectClass name='Car' semantics='Has&#10;wheels.'>
  <attribute name='Place' dataType='Point' order='Receive'/>
  <objectClass name='Taxi'><attribute name='Fare' dataType='Money' order='TimeStamp'/></objectClass>
</objectClass></objectClass></objects>
<interactions><interactionClass name='HLAinteractionRoot'>
  <interactionClass name='Hail'><parameter name='From' dataType='Point'/></interactionClass>
</interactionClass></interactions>
<dataTypes><fixedRecordDataTypes><fixedRecordData name='Point'>
  <field name='X' dataType='HLAfloat64BE'/><field name='North' dataType='HLAfloat64BE'/>
</fixedRecordData></fixedRecordDataTypes></dataTypes></objectModel>";

/// A folder that holds `cars.xml`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cars.xml"), CARS).unwrap();
    folder
}

/// Standard output, or standard error if the exit status is 1.
fn fom(folder: impl AsRef<Path>, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wshla"));
    let output = command.arg("fom").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match output.status.code() {
        Some(0) => Ok(out),
        Some(1) => Err(errors),
        status => panic!("{status:?}: {errors}"),
    }
}

fn counts(folder: impl AsRef<Path>, files: &str) -> [u64; 4] {
    let report: Value = fom(folder, &format!("check --json {files}")).unwrap().parse().unwrap();
    ["objectClasses", "attributes", "interactionClasses", "parameters"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn check_prints_the_counts_and_the_warnings() {
    let folder = folder();
    assert!(fom(&folder, "check cars.xml").unwrap().contains("object classes           2\n"));
    let report: Value = fom(&folder, "check --json cars.xml").unwrap().parse().unwrap();
    let warning = json!({ "file": "cars.xml", "line": 4, "message": "no module defines Money, so Fare is raw bytes" });
    assert_eq!(report["warnings"], json!([warning]));
    assert_eq!(counts(&folder, "cars.xml"), [2, 2, 1, 1]);
}

#[test]
fn check_fails_with_both_places_of_a_conflict() {
    let folder = folder();
    std::fs::write(folder.path().join("other.xml"), CARS.replace("Receive", "TimeStamp")).unwrap();
    assert_eq!(
        fom(&folder, "check cars.xml other.xml").unwrap_err(),
        "error: other.xml:3: attribute Place has the order TimeStamp here, but has the order Receive elsewhere (see cars.xml:3)\n"
    );
    assert!(fom(&folder, "check cars.xml --mim absent.xml").unwrap_err().starts_with("error: absent.xml: "));
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_real_set_gives_its_counts_before_and_after_merge() {
    let data = std::env::var_os("WSHLA_TEST_DATA").expect("WSHLA_TEST_DATA must name the folder of test data");
    let foms = PathBuf::from(data).join("foms");
    let (folder, table) = (folder(), std::fs::read_to_string(foms.join("expected.tsv")).unwrap());
    assert!(table.lines().count() > 1, "foms/expected.tsv lists no set of modules");
    for cells in table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let files = if cells[1].contains("MIM.xml") { format!("--mim {}", cells[1]) } else { cells[1].into() };
        let expected = [2, 3, 4, 5].map(|column| cells[column].parse::<u64>().unwrap());
        assert_eq!(counts(&foms, &files), expected, "{}", cells[0]);
        std::fs::write(folder.path().join("merged.xml"), fom(&foms, &format!("merge {files}")).unwrap()).unwrap();
        assert_eq!(counts(&folder, "merged.xml"), expected, "{} merged", cells[0]);
    }
}

#[test]
fn merge_keeps_the_modules_edition_and_never_overwrites_one() {
    let folder = folder();
    assert!(fom(&folder, "merge cars.xml").unwrap().contains("IEEE1516-2010"));
    fom(&folder, "merge cars.xml --edition 2025 --out all.xml").unwrap();
    assert!(fom(&folder, "merge cars.xml all.xml").unwrap().contains("IEEE1516-2025"));
    assert!(fom(&folder, "merge cars.xml --out ./cars.xml").unwrap_err().contains("is one of the modules"));
    assert_eq!(std::fs::read_to_string(folder.path().join("cars.xml")).unwrap(), CARS);
}

#[test]
fn a_folder_stands_for_its_modules() {
    let folder = folder();
    std::fs::write(folder.path().join("ships.fed"), "(FED (objects (class ObjectRoot (class Ship))))").unwrap();
    assert_eq!(counts(&folder, "."), [3, 2, 1, 1]);
    assert!(fom(&folder, "merge . --out cars.xml").unwrap_err().contains("is one of the modules"));
}

#[test]
fn show_prints_the_trees_a_class_and_a_type() {
    let folder = folder();
    let show = |options| fom(&folder, &format!("show cars.xml {options}"));
    assert_eq!(
        fom(&folder, "show cars.xml").unwrap(),
        "HLAobjectRoot\n  Car\n    Taxi\n\nHLAinteractionRoot\n  Hail\n"
    );
    assert_eq!(
        show("--class Car.Taxi").unwrap(),
        "HLAobjectRoot.Car.Taxi
  HLAprivilegeToDeleteObject  HLAtoken  from HLAobjectRoot  TimeStamp, HLAreliable
  Place                       Point     from Car            Receive, HLAreliable
  Fare                        Money     from Taxi           TimeStamp, HLAreliable\n"
    );
    assert!(show("--class Car").unwrap().starts_with("HLAobjectRoot.Car\n  Has wheels.\n"));
    assert_eq!(
        show("--class Hail").unwrap(),
        "HLAinteractionRoot.Hail (Receive, HLAreliable)\n  From  Point  from Hail\n"
    );
    assert_eq!(
        show("--type Point").unwrap(),
        "Point: fixed record\n  X      HLAfloat64BE\n  North  HLAfloat64BE\n\nHLAfloat64BE: 64 bits, Big endian\n"
    );
    for subject in ["--class Hail --json", "--type Point --json"] {
        assert_eq!(
            show(subject).unwrap().parse::<Value>().unwrap()["$defs"]["Point"]["required"],
            json!(["X", "North"])
        );
    }
    assert_eq!(show("--class Taxi").unwrap(), show("--class Car.Taxi").unwrap());
    assert!(show("--class Taxy").unwrap_err().contains("did you mean \"Car.Taxi\"?"));
    assert!(show("--type Pint").unwrap_err().contains("did you mean \"Point\"?"));
}

#[test]
fn codegen_writes_each_language() {
    let folder = folder();
    for (language, piece) in [
        ("rust", "pub struct HailParameters {"),
        ("python", "HailParameters = TypedDict("),
        ("typescript", "export type HailParameters = {"),
    ] {
        let source = fom(&folder, &format!("codegen cars.xml --lang {language} --class Hail")).unwrap();
        assert!(source.contains(piece) && !source.contains("Taxi"), "{source}");
    }
}
