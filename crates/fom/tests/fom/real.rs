//! FOMs as standards bodies, tools and users saved them.

use std::io::Write;
use std::process::{Command, Stdio};

use wshla_api::Edition;
use wshla_fom::{Fom, Module};

use crate::outline::assert_same;
use crate::random::draw;
use crate::samples::{Set, file, test_data};

const EDITIONS: [(Edition, &str); 2] = [(Edition::Evolved, "2010"), (Edition::Hla4, "2025")];
const AIRCRAFT: &str = "BaseEntity.PhysicalEntity.Platform.Aircraft";

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_real_set_gives_its_counts_in_either_order() {
    for set in Set::all() {
        let fom = set.load();
        assert_eq!(fom.counts(), set.counts, "{}", set.name);
        let backwards = set.merge(set.files.iter().rev().map(|path| file(path)).collect());
        assert_same(&fom, &backwards, Edition::Hla4, &set.name);
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_real_set_is_the_same_after_writing_and_reading() {
    for set in Set::all() {
        let fom = set.load();
        for (edition, text) in
            [(Edition::Evolved, fom.to_fdd(Edition::Evolved)), (Edition::Hla4, fom.to_xml(Edition::Hla4))]
        {
            let module = Module::parse("merged.xml", text.as_bytes()).unwrap();
            assert_eq!(module.edition(), edition);
            let again = Fom::new(None, edition, vec![module]).unwrap();
            assert_eq!(again.counts(), set.counts, "{}", set.name);
            assert_same(&fom, &again, edition, &set.name);
        }
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA and xmllint"]
fn fom_16_every_real_set_is_written_valid_by_the_dif_schemas() {
    let data = test_data();
    for set in Set::all() {
        let fom = set.load();
        for (edition, year) in EDITIONS {
            let mut xmllint = Command::new("xmllint")
                .args(["--noout", "--nonet", "--schema"])
                .args([data.join(format!("standard/{year}/IEEE1516-DIF-{year}.xsd")), "-".into()])
                .stdin(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .expect("xmllint must be on the PATH");
            xmllint.stdin.take().unwrap().write_all(fom.to_xml(edition).as_bytes()).unwrap();
            let output = xmllint.wait_with_output().unwrap();
            assert!(output.status.success(), "{} {year}: {:.700}", set.name, String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn an_inherited_attribute_keeps_its_handle_in_rpr_and_the_restaurant() {
    let (rpr, restaurant) = (Set::named("rpr2-modules").load(), Set::named("restaurant-2010-modules").load());
    let handle = |fom: &Fom, class, name| fom.object_class_named(class).unwrap().attribute_named(name).unwrap();
    for name in ["EntityType", "Spatial"] {
        assert_eq!(handle(&rpr, AIRCRAFT, name), handle(&rpr, "BaseEntity", name));
    }
    assert!(restaurant.object_class_named("Food.Drink.Soda").unwrap().attribute_named("Flavor").is_ok());
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn adding_netn_4_to_rpr_2_gives_aircraft_a_unique_id() {
    let (rpr, netn) = (Set::named("rpr2-modules"), Set::named("netn4-hla4"));
    let fom = rpr.load().extended(netn.files.iter().map(|path| file(path)).collect()).unwrap().unwrap();
    assert_eq!(fom.counts(), netn.counts);
    let unique_id = fom.object_class_named(AIRCRAFT).unwrap().attribute_named("UniqueId").unwrap();
    let json = fom.attribute_codec(unique_id, Edition::Hla4).unwrap().to_json(&[0xAB; 16]).unwrap();
    assert_eq!(json, r#""abababab-abab-abab-abab-abababababab""#);
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn the_spatial_of_an_aircraft_lies_where_rpr_says() {
    let fom = Set::named("rpr2-modules").load();
    let spatial = fom.object_class_named(AIRCRAFT).unwrap().attribute_named("Spatial").unwrap();
    let codec = fom.attribute_codec(spatial, Edition::Evolved).unwrap();
    let json = concat!(
        r#"{"DeadReckoningAlgorithm":"Static","SpatialStatic":{"WorldLocation":{"X":1.0,"Y":2.0,"Z":3.0},"#,
        r#""IsFrozen":true,"Orientation":{"Psi":4.0,"Theta":5.0,"Phi":6.0}}}"#
    );
    let mut bytes = vec![1, 0, 0, 0, 0, 0, 0, 0];
    bytes.extend([1.0, 2.0, 3.0].into_iter().flat_map(f64::to_be_bytes));
    bytes.extend([1, 0, 0, 0]);
    bytes.extend([4.0, 5.0, 6.0].into_iter().flat_map(f32::to_be_bytes));
    assert_eq!(codec.to_bytes(json).unwrap(), bytes);
    assert_eq!(codec.to_json(&bytes).unwrap(), json);
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn the_three_forms_of_rpr_2_encode_alike() {
    let [modules, merged, old] = ["rpr2-modules", "rpr2-merged", "rpr2-1516-2000"].map(|name| Set::named(name).load());
    let mut rng = fastrand::Rng::with_seed(2);
    for data_type in modules.data_types(Edition::Evolved) {
        let codec = |fom| Fom::codec(fom, &data_type.name, Edition::Evolved).unwrap();
        let json = draw(&codec(&modules).schema(), &mut rng).to_string();
        let bytes = codec(&modules).to_bytes(&json).unwrap();
        for other in [&merged, &old] {
            assert_eq!(codec(other).to_bytes(&json).as_ref(), Ok(&bytes), "{}: {json}", data_type.name);
        }
    }
}
