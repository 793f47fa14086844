//! The rules of merging.

use wshla_api::Edition::{self, Evolved, Hla4};
use wshla_api::{Exception, ExceptionKind, OrderType, RangeBounds, ResignAction, TransportationTypeHandle};
use wshla_fom::{Error, ErrorKind, Fom, Module, Switch};

use crate::outline::assert_same;
use crate::samples::{interactions, merge, module, objects, types};

pub fn car(attributes: &str) -> String {
    objects(&format!("<objectClass name='Car'>{attributes}</objectClass>"))
}

pub fn honk(cells: &str) -> String {
    interactions(&format!("<interactionClass name='Honk' {cells}/>"))
}

fn colours(enumerators: &str) -> String {
    types(&format!("<enumeratedData name='Colour' representation='HLAoctet'>{enumerators}</enumeratedData>"))
}

fn paint(encoding: &str, alternatives: &str) -> String {
    let start = "<variantRecordData name='Paint' discriminant='Colour' dataType='Colour'";
    types(&format!("{start} encoding='{encoding}'>{alternatives}</variantRecordData>"))
}

pub const SPEED: &str = "<attribute name='Speed' dataType='HLAfloat64BE'/>";
const FUEL: &str = "<attribute name='Fuel' dataType='HLAfloat64BE'/>";
const RED: &str = "<enumerator name='Red' value='1'/>";
const BLUE: &str = "<enumerator name='Blue' value='2'/>";
const IF_RED: &str = "<alternative enumerator='Red' name='Gloss' dataType='HLAoctet'/>";
const IF_BLUE: &str = "<alternative enumerator='Blue' name='Depth' dataType='HLAoctet'/>";
const AREA: &str = "<dimensions><dimension name='Area' upperBound='10'/></dimensions>";

pub fn attribute_names<'a>(fom: &'a Fom, class: &str) -> Vec<&'a str> {
    let handles = &fom.object_class_named(class).unwrap().attributes()[1..];
    handles.iter().map(|&handle| fom.attribute(handle).unwrap().name()).collect()
}

/// Merges in both orders, which must give the same model.
#[track_caller]
fn both_ways(edition: Edition, a: &str, b: &str) -> Fom {
    let fom = merge(edition, &[a, b]).unwrap();
    assert_same(&fom, &merge(edition, &[b, a]).unwrap(), edition, "the other order");
    fom
}

/// The two conflict in either order, and the error names both places and the cause.
#[track_caller]
fn assert_conflict(edition: Edition, a: &str, b: &str, cause: &str) {
    for bodies in [[a, b], [b, a]] {
        let error = merge(edition, &bodies).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Inconsistent, "{error}");
        let text = error.to_string();
        assert!(text.starts_with("2.xml:2: ") && text.ends_with(" (see 1.xml:2)") && text.contains(cause), "{text}");
    }
}

/// Each warning, as it is shown.
pub fn warnings(fom: &Fom) -> Vec<String> {
    fom.warnings().iter().map(ToString::to_string).collect()
}

fn thrown(error: Error) -> ExceptionKind {
    Exception::from(error).kind()
}

#[test]
fn fom_1_the_standard_mim_loads_first_unless_another_is_given() {
    let fom = merge(Hla4, &[car(SPEED)]).unwrap();
    assert_eq!(fom.mim_designator(), "HLAstandardMIM");
    let handle = |fom: &Fom, name| fom.object_class_named(name).unwrap().handle();
    assert!(handle(&fom, "HLAmanager.HLAfederate") < handle(&fom, "Car"));

    let mim = module("own.xml", Evolved, &objects("<attribute name='UniqueId'/>"));
    let own = Fom::new(Some(mim), Evolved, vec![module("car.xml", Evolved, &car(SPEED))]).unwrap();
    assert_eq!(own.mim_designator(), "own.xml");
    assert_eq!(attribute_names(&own, "Car"), ["UniqueId", "Speed"]);
    assert_eq!(handle(&own, "HLAmanager.HLAfederate"), handle(&fom, "HLAmanager.HLAfederate"));
}

#[test]
fn fom_2_each_stage_of_failure_has_its_exception() {
    let folder = tempfile::tempdir().unwrap();
    let unopened = Module::open(folder.path().join("absent.xml")).unwrap_err();
    assert_eq!(thrown(unopened.clone()), ExceptionKind::CouldNotOpenFom);
    assert_eq!(thrown(unopened.in_mim()), ExceptionKind::CouldNotOpenMim);
    let unread = Module::parse("cut.xml", b"<objectModel><objects>").unwrap_err();
    assert_eq!(thrown(unread.clone()), ExceptionKind::ErrorReadingFom);
    assert_eq!(thrown(unread.in_mim()), ExceptionKind::ErrorReadingMim);
    assert_eq!(thrown(merge(Hla4, &[honk("order='Sideways'")]).unwrap_err()), ExceptionKind::InvalidFom);
    let mim = module("mim.xml", Hla4, &honk("order='Sideways'"));
    assert_eq!(thrown(Fom::new(Some(mim), Hla4, Vec::new()).unwrap_err()), ExceptionKind::InvalidMim);
    let clash = merge(Hla4, &[honk("order='Receive'"), honk("order='TimeStamp'")]).unwrap_err();
    assert_eq!(thrown(clash), ExceptionKind::InconsistentFom);
}

#[test]
fn fom_3_a_failed_merge_adds_nothing_from_any_of_its_modules() {
    let fom = merge(Hla4, &[honk("order='Receive'")]).unwrap();
    let (good, bad) = (module("good.xml", Hla4, &car(SPEED)), module("bad.xml", Hla4, &honk("order='TimeStamp'")));
    fom.extended(vec![good.clone(), bad]).unwrap_err();
    assert_same(&fom, &merge(Hla4, &[honk("order='Receive'")]).unwrap(), Hla4, "after the failure");
    assert_eq!(fom.extended(vec![good]).unwrap().unwrap().counts().attributes, 1);
}

#[test]
fn fom_4_later_modules_change_no_handle() {
    let before = merge(Hla4, &[car(SPEED) + &honk("") + AREA]).unwrap();
    let more = objects("<objectClass name='Bus'><attribute name='Line'/></objectClass>")
        + &interactions("<interactionClass name='Brake'/>")
        + "<dimensions><dimension name='Altitude'/></dimensions>";
    let extension = module("more.xml", Hla4, &more);
    let after = before.extended(vec![extension.clone()]).unwrap().unwrap();
    let handles = |fom: &Fom| {
        let car = fom.object_class_named("Car").unwrap();
        let others =
            (fom.interaction_class_named("Honk").unwrap().handle(), fom.dimension_named("Area").unwrap().handle());
        (car.handle(), car.attribute_named("Speed").unwrap(), others)
    };
    assert_eq!(handles(&before), handles(&after));
    assert_eq!(attribute_names(&after, "Bus"), ["Line"]);
    assert!(after.extended(vec![extension]).unwrap().is_none(), "a second federate brings the same extension");
}

#[test]
fn fom_5_classes_merge_by_their_full_path() {
    let below = |parent| objects(&format!("<objectClass name='{parent}'><objectClass name='Small'/></objectClass>"));
    let fom = both_ways(Evolved, &below("Car"), &(below("Ship") + &below("Car")));
    assert_eq!(fom.counts().object_classes, 4);
    let handle = |name| fom.object_class_named(name).unwrap().handle();
    assert_ne!(handle("Car.Small"), handle("Ship.Small"));
    assert_eq!(handle("Car.Small"), handle("HLAobjectRoot.Car.Small"));
    assert_eq!(fom.object_class_named("Small").unwrap_err().kind(), ExceptionKind::NameNotFound);
}

#[test]
fn fom_6_scaffolding_only_places_subclasses() {
    let full = car(&format!("<semantics>Has wheels.</semantics>{SPEED}"));
    let scaffolding = car(&format!("<objectClass name='Taxi'>{FUEL}</objectClass>"));
    both_ways(Evolved, &full, &scaffolding);
    let fom = merge(Evolved, &[scaffolding, full]).unwrap();
    assert_eq!(fom.object_class_named("Car").unwrap().semantics(), Some("Has wheels."));
    assert_eq!(attribute_names(&fom, "Car"), ["Speed"]);
    assert_eq!(attribute_names(&fom, "Car.Taxi"), ["Fuel", "Speed"]);
}

#[test]
fn fom_7_an_exact_repetition_changes_nothing() {
    let all = car(SPEED) + &honk("order='Receive'") + AREA + &colours(RED) + &paint("HLAvariantRecord", IF_RED);
    let once = merge(Evolved, &[&all]).unwrap();
    assert_eq!(merge(Evolved, &[&all, &all]).unwrap().modules().len(), 1);
    let twice = merge(Evolved, &[all.clone(), all + "<!-- another file -->"]).unwrap();
    assert_same(&once, &twice, Evolved, "repeated");
    assert_eq!(twice.warnings(), []);
}

#[test]
fn fom_8_a_second_definition_adds_its_members_with_a_warning_in_2010() {
    assert_eq!(
        warnings(&both_ways(Evolved, &car(SPEED), &car(FUEL))),
        ["2.xml:2: Car has the attribute Fuel, which its definition at 1.xml:2 lacks; they are merged"]
    );
    let fom = both_ways(Evolved, &car(&format!("{SPEED}{FUEL}")), &car(SPEED));
    assert_eq!(attribute_names(&fom, "Car"), ["Speed", "Fuel"]);
    assert!(warnings(&fom)[0].starts_with("2.xml:2: Car lacks the attribute Fuel"));
    let with =
        |name| interactions(&format!("<interactionClass name='Honk'><parameter name='{name}'/></interactionClass>"));
    for (edition, warnings) in [(Evolved, 1), (Hla4, 0)] {
        let fom = both_ways(edition, &with("Pitch"), &with("Volume"));
        assert_eq!((fom.counts().parameters, fom.warnings().len()), (2, warnings));
    }

    let (old, new) = (module("old.xml", Evolved, &car(SPEED)), module("new.xml", Hla4, &car(FUEL)));
    for modules in [vec![old.clone(), new.clone()], vec![new, old]] {
        assert_eq!(Fom::new(None, Evolved, modules).unwrap().counts().attributes, 2);
    }
}

#[test]
fn fom_9_a_module_adds_dimensions_and_directed_interactions_to_a_class() {
    let more = car("<directedInteraction name='Honk'/><dimensions><dimension>Area</dimension></dimensions>");
    let fom = both_ways(Hla4, &(car("<objectClass name='Taxi'/>") + &honk("")), &(more + AREA));
    let taxi = fom.object_class_named("Car.Taxi").unwrap();
    assert_eq!(taxi.dimensions(), [fom.dimension_named("Area").unwrap().handle()]);
    assert_eq!(taxi.directed_interactions(), [fom.interaction_class_named("Honk").unwrap().handle()]);
}

#[test]
fn fom_9_a_module_adds_enumerators_and_alternatives_but_not_to_a_plain_variant_record() {
    let halves = |encoding| (colours(RED) + &paint(encoding, IF_RED), colours(BLUE) + &paint(encoding, IF_BLUE));
    let (red, blue) = halves("HLAextendableVariantRecord");
    let fom = both_ways(Hla4, &red, &blue);
    let bytes = fom.codec("Paint", Hla4).unwrap().to_bytes(r#"{"Colour":"Blue","Depth":9}"#).unwrap();
    assert_eq!(bytes, [2, 0, 0, 0, 0, 0, 0, 1, 9]);
    let (red, blue) = halves("HLAvariantRecord");
    assert_conflict(Hla4, &red, &blue, "is no HLAextendableVariantRecord");
}

#[test]
fn fom_10_an_added_attribute_takes_a_new_slot_in_every_subclass() {
    let taxi = car(&format!("{SPEED}<objectClass name='Taxi'><attribute name='Fare'/></objectClass>"));
    let fom = merge(Hla4, &[taxi]).unwrap().extended(vec![module("more.xml", Hla4, &car(FUEL))]).unwrap().unwrap();
    assert_eq!(attribute_names(&fom, "Car.Taxi"), ["Speed", "Fare", "Fuel"]);
    let taxi = fom.object_class_named("Car.Taxi").unwrap();
    assert_eq!(taxi.slot(taxi.attribute_named("Fuel").unwrap()), Some(3));
}

#[test]
fn fom_11_definitions_that_disagree_on_a_property_conflict() {
    let speed = |cell| car(&format!("<attribute name='Speed' {cell}/>"));
    let rate = |hertz| format!("<updateRates><updateRate name='Slow' rate='{hertz}'/></updateRates>");
    for edition in [Evolved, Hla4] {
        for (a, b, cause) in [
            ("order='Receive'", "order='TimeStamp'", "has the order"),
            ("transportation='HLAreliable'", "transportation='HLAbestEffort'", "has the transportation"),
        ] {
            assert_conflict(edition, &speed(a), &speed(b), cause);
            assert_conflict(edition, &honk(a), &honk(b), cause);
            both_ways(edition, &speed(b), &speed(""));
        }
        assert_conflict(edition, &speed("dataType='HLAoctet'"), &speed("dataType='HLAbyte'"), "has the data type");
        assert_conflict(edition, AREA, &AREA.replace("10", "20"), "Area has the upper bound");
        assert_conflict(edition, &rate("1"), &rate("2.5"), "Slow is");
        assert_eq!(both_ways(edition, &rate("1"), &rate("1.0")).update_rate_named("Slow").unwrap().rate(), 1.0);
    }
}

#[test]
fn fom_12_data_types_that_disagree_conflict() {
    let simple = types("<simpleData name='Colour' representation='HLAoctet'/>");
    assert_conflict(Hla4, &colours(RED), &simple, "the data type Colour is");
    assert_conflict(Hla4, &colours(RED), &colours("<enumerator name='Scarlet' value='1'/>"), "Scarlet = 1");
    assert_conflict(Hla4, &colours(RED), &colours("<enumerator name='Red' value='7'/>"), "Red = 7");
    let extendable = |alternative: &str| paint("HLAextendableVariantRecord", alternative);
    assert_conflict(
        Hla4,
        &extendable(IF_RED),
        &extendable(&IF_RED.replace("Gloss", "Matt")),
        "two alternatives for Red",
    );
    let record = |field| types(&format!("<fixedRecordData name='R'><field name='{field}'/></fixedRecordData>"));
    assert_conflict(Hla4, &record("A"), &record("B"), "at field 1");
    both_ways(Hla4, &colours(RED), &colours("<enumerator name='Red'/>"));
}

#[test]
fn fom_13_a_repeat_of_an_ancestors_member_is_that_member_whichever_module_comes_first() {
    let below = |name: &str, member: &str| car(&format!("<objectClass name='{name}'>{member}</objectClass>"));
    let subclasses = below("Taxi", SPEED) + &below("Van", SPEED);
    for bodies in [[car(SPEED), subclasses.clone()], [subclasses.clone(), car(SPEED)]] {
        let fom = merge(Hla4, &bodies).unwrap();
        let speed = |class| fom.object_class_named(class).unwrap().attribute_named("Speed").unwrap();
        assert_eq!([speed("Car.Taxi"), speed("Car.Van")], [speed("Car"); 2]);
        assert_eq!((fom.counts().attributes, fom.warnings().len()), (1, 2));
    }
    let other_type = below("Taxi", &SPEED.replace("64", "32"));
    assert_conflict(Hla4, &car(SPEED), &other_type, "attribute Speed has the data type");
    let late = merge(Hla4, &[subclasses]).unwrap().extended(vec![module("car.xml", Hla4, &car(SPEED))]).unwrap_err();
    assert_eq!(late.kind, ErrorKind::Inconsistent);
    assert!(late.cause.ends_with("already has the attribute Speed; give both modules at once"), "{late}");
}

#[test]
fn fom_14_references_are_resolved_once_all_modules_are_merged() {
    let user = car("<attribute name='Paint' dataType='Colour' transportation='Pigeon' dimensions='Area'/>");
    let pigeon = "<transportations><transportation name='Pigeon' reliable='No'/></transportations>";
    let fom = both_ways(Evolved, &user, &(colours(RED) + AREA + pigeon));
    assert_eq!(fom.warnings(), []);
    let paint = fom.attributes().last().unwrap();
    assert!(!fom.transportation(paint.transportation()).unwrap().is_reliable());
    assert_eq!(fom.attribute_codec(paint.handle(), Evolved).unwrap().to_json(&[1]).unwrap(), "\"Red\"");

    let unknown = merge(Evolved, &[&*user, AREA]).unwrap_err();
    assert!(unknown.to_string().contains(r#"transportation "Pigeon""#), "{unknown}");
    let alone = merge(Evolved, &[&*user, &*(colours(RED) + pigeon)]).unwrap();
    assert_eq!(warnings(&alone), ["1.xml:2: no module defines the dimension Area, so it has no upper bound"]);
    let later = alone.extended(vec![module("tables.xml", Evolved, AREA)]).unwrap().unwrap();
    assert_same(&fom, &later, Evolved, "filled in later");
    let untyped = merge(Evolved, &[&*user, AREA, pigeon]).unwrap();
    assert_eq!(untyped.warnings()[0].to_string(), "1.xml:2: no module defines Colour, so Paint is raw bytes");
}

#[test]
fn fom_15_the_first_switch_holds_in_2025_and_switches_must_agree_in_2010() {
    let switch = |on| format!("<switches><autoProvide isEnabled='{on}'/></switches>");
    assert_conflict(Evolved, &switch(true), &switch(false), "autoProvide is o");
    for first in [true, false] {
        let fom = merge(Hla4, &[switch(first), switch(!first)]).unwrap();
        assert_eq!((fom.switch(Switch::AutoProvide), fom.switch(Switch::ServiceReporting)), (Some(first), None));
        assert!(fom.warnings()[0].to_string().ends_with("the setting at 1.xml:2 holds"));
    }
    let resign = "<switches><automaticResignAction resignAction='DeleteObjects'/></switches>";
    assert_eq!(both_ways(Evolved, resign, &switch(true)).automatic_resign_action(), ResignAction::DeleteObjects);
}

#[test]
fn fom_16_a_module_may_leave_out_cells_and_direct_several_interactions_at_a_class() {
    let directed = car("<directedInteraction name='Honk'/><directedInteraction name='HLAinteractionRoot.Tow'/>");
    let fom = merge(Hla4, &[directed, honk(""), interactions("<interactionClass name='Tow'/>")]).unwrap();
    assert_eq!(fom.object_class_named("Car").unwrap().directed_interactions().len(), 2);
    let honk = fom.interaction_class_named("Honk").unwrap();
    assert_eq!((honk.order(), honk.transportation()), (OrderType::Receive, TransportationTypeHandle::RELIABLE));
    for edition in [Evolved, Hla4] {
        let written = Module::parse("merged.xml", fom.to_xml(edition).as_bytes()).unwrap();
        assert_same(&fom, &Fom::new(None, Hla4, vec![written]).unwrap(), edition, "written");
    }
}

#[test]
fn fom_17_sharing_and_ownership_only_document() {
    let speed = |cells| car(&format!("<attribute name='Speed' {cells}/>"));
    let (closed, open) =
        (speed("sharing='Neither' ownership='NoTransfer'"), speed("sharing='Publish' ownership='Divest'"));
    assert_same(&both_ways(Evolved, &closed, &open), &merge(Evolved, &[speed("")]).unwrap(), Evolved, "unmarked");
}

#[test]
fn an_empty_tags_table_beside_a_filled_one_is_a_warning() {
    let filled = "<tags><updateReflectTag dataType='HLAASCIIstring'/></tags>";
    let fom = merge(Evolved, &["<tags/>", filled]).unwrap();
    assert_eq!(fom.warnings()[0].to_string(), "1.xml:2: the tags table is empty here; the one at 2.xml:2 holds");
    assert!(fom.to_fdd(Evolved).replace([' ', '\n'], "").contains("<updateReflectTag><dataType>HLAASCIIstring<"));
}

#[test]
fn a_directed_interaction_goes_by_its_last_name_unless_that_is_ambiguous() {
    let below = |parent| {
        interactions(&format!("<interactionClass name='{parent}'><interactionClass name='Stop'/></interactionClass>"))
    };
    let directed = car("<directedInteraction name='Stop'/>");
    let fom = merge(Hla4, &[directed.clone(), below("Order")]).unwrap();
    let stop = fom.interaction_class_named("Order.Stop").unwrap().handle();
    assert_eq!(fom.object_class_named("Car").unwrap().directed_interactions(), [stop]);
    let ambiguous = merge(Hla4, &[directed, below("Order"), below("Hint")]).unwrap();
    assert_eq!(ambiguous.object_class_named("Car").unwrap().directed_interactions(), []);
    assert!(warnings(&ambiguous)[0].ends_with(r#"2 classes are named "Stop"; give one of "Order.Stop", "Hint.Stop""#));
}

#[test]
fn a_dimensions_default_range_is_read_in_each_of_its_forms() {
    let range = |value| {
        let fom = merge(Hla4, &[format!("<dimensions><dimension name='D' value='{value}'/></dimensions>")])?;
        Ok::<_, Error>(fom.dimension_named("D").unwrap().default_range())
    };
    assert_eq!(range("[2 .. 5)"), Ok(Some(RangeBounds { lower: 2, upper: 5 })));
    assert_eq!(range("3"), Ok(Some(RangeBounds { lower: 3, upper: 4 })));
    assert_eq!(range("Excluded"), Ok(None));
}

#[test]
fn an_attribute_may_be_named_after_its_class() {
    let fom = merge(Hla4, &[car(SPEED)]).unwrap();
    let find = |name| fom.object_class_named("Car").unwrap().attribute_named(name).ok();
    assert_eq!(["Car.Speed", "HLAobjectRoot.Car.Speed"].map(find), [Some(find("Speed").unwrap()); 2]);
    assert_eq!(["Ca.Speed", "Bus.Speed", ".Speed", "Car."].map(find), [None; 4]);
}

#[test]
fn a_name_that_is_not_found_comes_with_the_nearest() {
    let fom = merge(Hla4, &[car(SPEED)]).unwrap();
    let error = fom.object_class_named("Car").unwrap().attribute_named("Sped").unwrap_err();
    assert_eq!(error.message(), "Car has no attribute \"Sped\"; did you mean \"Speed\"?");
}

#[test]
fn modules_that_differ_only_in_their_text_cannot_pile_up_without_end() {
    let dated = |number| crate::samples::module("dated.xml", Hla4, &format!("<!-- {number} -->"));
    let fom = wshla_fom::Fom::new(None, Hla4, (0..wshla_fom::limits::MODULES).map(dated).collect()).unwrap();
    assert!(fom.extended(vec![dated(7)]).unwrap().is_none());
    let error = fom.extended(vec![dated(usize::MAX)]).unwrap_err();
    assert!(error.to_string().starts_with("dated.xml: the model has more than 2000 different modules"), "{error}");
}

#[test]
fn a_cell_that_decides_behaviour_and_cannot_be_read_is_refused() {
    let dimension = |cells| format!("<dimensions><dimension name='Area' {cells}/></dimensions>");
    for (table, cell) in [
        (dimension("upperBound='1,000'"), "1,000"),
        (dimension("value='[5..2)'"), "[5..2)"),
        (dimension("value='1,5'"), "1,5"),
        ("<transportations><transportation name='Post' reliable='mostly'/></transportations>".into(), "mostly"),
        ("<updateRates><updateRate name='Slow' rate='0,5'/></updateRates>".into(), "0,5"),
        ("<switches><autoProvide isEnabled='maybe'/></switches>".into(), "maybe"),
        ("<switches><automaticResignAction resignAction='Divest'/></switches>".into(), "Divest"),
    ] {
        let error = merge(Evolved, &[table]).unwrap_err();
        assert!(error.kind == ErrorKind::Invalid && error.cause.contains(&format!("{cell:?}")), "{error}");
    }
    let [comma, dots] =
        ["value='[0, 10)'", "value='[0..10)'"].map(|cells| merge(Evolved, &[dimension(cells)]).unwrap());
    assert_same(&comma, &dots, Evolved, "a range with a comma");
}
