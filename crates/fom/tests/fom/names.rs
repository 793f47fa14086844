//! Classes by their last names.

use wshla_api::Edition::Hla4;
use wshla_api::ExceptionKind;
use wshla_fom::Fom;

use crate::reading::load;
use crate::samples::Set;

fn zoo() -> Fom {
    load(
        "(FED (objects (class ObjectRoot (class Keeper)
            (class Bird (class Owl) (class Young) (class Keeper) (class Call))
            (class Fish (class Young) (class Feed))))
          (interactions (class InteractionRoot reliable receive (class Feed reliable receive)
            (class Sound reliable receive (class Hoot reliable receive) (class Call reliable receive)))))",
    )
    .unwrap()
}

#[test]
fn a_last_name_finds_its_one_class_and_a_path_comes_first() {
    let fom = zoo();
    assert_eq!(fom.object_class_named("Owl").unwrap().path(), "Bird.Owl");
    assert_eq!(fom.interaction_class_named("Hoot").unwrap().path(), "Sound.Hoot");
    assert_eq!(fom.object_class_named("Keeper").unwrap().path(), "Keeper");
    assert!(
        fom.object_class_named("HLAobjectRoot.Owl").unwrap_err().message().ends_with(r#"did you mean "Bird.Owl"?"#)
    );
    assert!(matches!(fom.classes_at("Owl"), (None, None)));
}

#[test]
fn a_last_name_that_several_classes_have_is_refused_with_their_paths() {
    let error = zoo().object_class_named("Young").unwrap_err();
    assert_eq!(error.kind(), ExceptionKind::NameNotFound);
    assert_eq!(error.message(), r#"2 classes are named "Young"; give one of "Bird.Young", "Fish.Young""#);
}

#[test]
fn a_name_for_either_tree_is_a_path_or_the_last_name_of_one_class() {
    let fom = zoo();
    assert!(matches!(fom.classes_named("Feed"), Ok((None, Some(_)))));
    assert_eq!(
        ["Hoot", "Feed", "Call"].map(|name| fom.expand_last_name(name)),
        ["HLAinteractionRoot.Sound.Hoot", "Feed", "Call"]
    );
    let error = fom.classes_named("Call").unwrap_err();
    assert!(error.message().ends_with(r#""HLAobjectRoot.Bird.Call", "HLAinteractionRoot.Sound.Call""#), "{error}");
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn rprs_aircraft_goes_by_its_last_name() {
    let fom = Set::named("rpr2-modules").load();
    assert_eq!(fom.object_class_named("Aircraft").unwrap().path(), "BaseEntity.PhysicalEntity.Platform.Aircraft");
    assert!(
        fom.generate(wshla_fom::Language::Rust, Hla4, &["Aircraft"]).unwrap().contains("struct AircraftAttributes")
    );
}
