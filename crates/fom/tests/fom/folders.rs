//! A folder given in place of a module.

use std::fs;

use wshla_fom::{ErrorKind, Module};

use crate::reading::{with_class, zip};

#[test]
fn a_folder_gives_the_modules_that_lie_directly_in_it_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    let refusal = || Module::open(&folder).unwrap_err();
    fs::create_dir(at("old.xml")).unwrap();
    fs::write(at("old.xml/car.xml"), with_class("Cart")).unwrap();
    fs::write(at("old.zip"), zip(&[("car.xml", with_class("Cart").as_bytes())])).unwrap();
    fs::write(at("pom.xml"), "\u{feff}<project/>").unwrap();
    fs::write(at("._car.xml"), "\0\u{5}").unwrap();
    assert_eq!(
        (refusal().kind, &*refusal().cause),
        (ErrorKind::CouldNotOpen, "it holds no module in a .xml, .fdd or .fed file")
    );

    fs::write(at("ship.FED"), "(FED)").unwrap();
    fs::write(at("car.xml"), with_class("Car")).unwrap();
    let names: Vec<_> = Module::open(&folder).unwrap().iter().map(|module| module.name().to_owned()).collect();
    assert_eq!(names, ["car.xml", "ship.FED"].map(|name| at(name).display().to_string()));

    for damaged in ["<?xml version='1.0'?>", "<?xml version='1.0'?>\n<objectMo", "<!-- a -->", "<HTML>Not found</HTML>"]
    {
        fs::write(at("cut.xml"), damaged).unwrap();
        assert!(refusal().to_string().contains("cut.xml:"), "{damaged}");
    }
    fs::write(at("cut.xml"), "").unwrap();
    assert!(refusal().to_string().ends_with("cut.xml:1: the file is empty"));
}
