//! Faults that cannot give a wrong result. Other RTIs run such files, so they load, with a warning at most.

use wshla_api::Edition::{Evolved, Hla4};
use wshla_api::OrderType;
use wshla_fom::{Fom, Module};

use crate::merging::{SPEED, attribute_names, car, honk, warnings};
use crate::outline::assert_same;
use crate::reading::load;
use crate::samples::{interactions, merge, objects, types};

/// Loads one module, which must give a client the same model through the MOM.
#[track_caller]
fn one(body: &str) -> Fom {
    let fom = merge(Evolved, &[body]).unwrap();
    let fdd = Module::from_text("fdd", &fom.to_fdd(Evolved)).unwrap();
    assert_same(&fom, &Fom::new(None, Evolved, vec![fdd]).unwrap(), Evolved, "through the MOM");
    fom
}

#[test]
fn a_parameter_that_a_fed_file_repeats_in_a_subclass_is_the_inherited_one() {
    let fom = load(
        "(FED (interactions (class InteractionRoot reliable receive (class Order reliable receive (parameter from)
            (class Stop reliable timestamp (parameter from) (parameter why))))))",
    )
    .unwrap();
    let [order, stop] = ["Order", "Order.Stop"].map(|name| fom.interaction_class_named(name).unwrap());
    assert_eq!(stop.parameters(), [order.parameter_named("from").unwrap(), stop.parameter_named("why").unwrap()]);
    assert_eq!(fom.counts().parameters, 2);
    assert_eq!(warnings(&fom), ["m:2: this repeats the parameter from, which is inherited from Order"]);
}

#[test]
fn an_attribute_that_a_module_repeats_in_a_subclass_is_the_inherited_one() {
    let fom = one(&car(&format!("{SPEED}<objectClass name='Taxi'>{SPEED}</objectClass>")));
    let [car, taxi] = ["Car", "Car.Taxi"].map(|name| fom.object_class_named(name).unwrap());
    assert_eq!((taxi.attributes(), fom.counts().attributes), (car.attributes(), 1));
    assert_eq!(warnings(&fom), ["1.xml:2: this repeats the attribute Speed, which is inherited from Car"]);
}

#[test]
fn an_enumerators_name_may_be_several_sentences_or_missing() {
    let (sentence, long) = ("It has stopped, for a reason that is not known.", "x".repeat(4_097));
    let rows = format!(
        "<enumerator value='1'><name>{}</name></enumerator><enumerator value='2'/>
        <enumerator name='{long}' value='3'/>",
        format!("{sentence}\n\t  ").repeat(12)
    );
    let fom = one(&types(&format!("<enumeratedData name='Why' representation='HLAoctet'>{rows}</enumeratedData>")));
    let (codec, name) = (fom.codec("Why", Evolved).unwrap(), format!("{:?}", [sentence; 12].join(" ")));
    assert_eq!([1, 2, 3].map(|number| codec.to_json(&[number]).unwrap()), [&name, "2", "3"]);
    assert_eq!(codec.to_bytes(&name).unwrap(), [1]);
}

#[test]
fn a_row_without_a_name_is_left_out() {
    let tables = "<dimensions><dimension/></dimensions><transportations><transportation/></transportations>
        <updateRates><updateRate rate='1'/></updateRates>";
    let classes = car(&format!("<attribute/><directedInteraction/>{SPEED}<objectClass><name/></objectClass>"));
    let fom = one(&(classes + &interactions("<parameter/><interactionClass/>") + tables + &types("<simpleData/>")));
    assert_same(&fom, &one(&car(SPEED)), Evolved, "without them");
    assert_eq!(warnings(&fom).iter().filter(|warning| warning.ends_with("has no name, and is left out")).count(), 9);
}

#[test]
fn a_copy_of_the_mim_that_differs_changes_nothing() {
    let fom = one(&(interactions("<interactionClass name='HLAmanager' order='Soon'/>")
        + "<dimensions><dimension name='HLAserviceGroup' upperBound='3'/></dimensions>
           <transportations><transportation name='HLAbestEffort' reliable='Yes'/></transportations>"));
    assert_same(&fom, Fom::standard(), Evolved, "the standard MIM");
    assert_eq!(fom.warnings().len(), 3);
}

#[test]
fn a_routing_space_or_directed_interaction_that_nothing_defines_is_a_warning() {
    let fom = load("(FED (objects (class ObjectRoot (class Car (attribute Speed reliable timestamp Moon)))))").unwrap();
    assert_eq!(warnings(&fom), ["m:1: no module defines the dimension Moon, so it has no upper bound"]);
    assert_eq!(fom.attributes().last().unwrap().order(), OrderType::Timestamp);
    let fom =
        merge(Hla4, &[car("<directedInteraction name='Tow'/><directedInteraction name='Honk'/>"), honk("")]).unwrap();
    assert_eq!(fom.object_class_named("Car").unwrap().directed_interactions().len(), 1);
    assert_eq!(warnings(&fom), ["1.xml:2: this directed interaction is left out: no module defines Tow"]);
}

#[test]
fn a_root_below_the_root_is_the_root() {
    let fom = one(&objects(&format!(
        "<objectClass name='ObjectRoot'><objectClass name='Car'>{SPEED}</objectClass></objectClass>"
    )));
    assert_same(&fom, &one(&car(SPEED)), Evolved, "one root");
    assert_eq!(attribute_names(&fom, "HLAobjectRoot.ObjectRoot.Car"), ["Speed"]);
    assert_eq!(fom.warnings().len(), 1);
}

#[test]
fn a_type_that_one_module_defines_in_two_ways_or_with_a_nameless_field_is_raw_bytes() {
    let twice = "<basicData name='Id' size='8' interpretation='An integer'/>
        <simpleData name='Id' representation='HLAfloat32BE'/>";
    let nameless = "<fixedRecordData name='Pair'><field dataType='HLAoctet'/></fixedRecordData>";
    let fom = one(&types(&format!("{twice}{twice}{nameless}")));
    assert_eq!(fom.codec("Id", Evolved).unwrap().why_raw(), Some("Id has two definitions"));
    assert_eq!(fom.codec("Pair", Evolved).unwrap().to_json(&[1]).unwrap(), r#"{"$base64":"AQ=="}"#);
    assert_eq!(warnings(&fom), ["1.xml:3: the data type Id is simpleData here, but basicData elsewhere"]);
    let (twice, once) = (types(twice), types("<basicData name='Id' size='8'/>"));
    for modules in [[&twice, &once], [&once, &twice]] {
        assert_eq!(merge(Evolved, &modules).unwrap_err().kind, wshla_fom::ErrorKind::Inconsistent);
    }
}

#[test]
fn an_unknown_entity_in_prose_stays_as_it_is_written() {
    let fom = one(&car("<semantics>Has&nbsp;wheels</semantics><attribute name='Speed' semantics='In &unit;'/>"));
    assert_eq!(fom.object_class_named("Car").unwrap().semantics(), Some("Has&nbsp;wheels"));
    assert_eq!(fom.attributes().last().unwrap().semantics(), Some("In &unit;"));
}
