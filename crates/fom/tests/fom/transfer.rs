//! The table of names and the modules, as an RTI sends them and a client reads them.

use wshla_api::*;
use wshla_fom::{Fom, Module, NameTable, gzip, module_reference, module_subscription};

use crate::outline::assert_same;
use crate::samples::{Set, document, interactions, merge, module, objects};

fn table_of(fom: &Fom) -> NameTable {
    NameTable::decode(NameTable::respond(&NameTable::request(None), fom).unwrap()).unwrap()
}

/// Asks for each class, and for each attribute and parameter at each class, whether or not the class has it.
fn assert_answers_as_the_model(fom: &Fom) {
    let table = table_of(fom);
    let check = |call: Call, expected: Option<Reply>| assert_eq!(table.answer(&call), expected, "{call:?}");
    let text = |name: &str| Reply::Name(name.into());
    for found in fom.object_classes() {
        let class = found.handle();
        check(Call::GetObjectClassName { class }, Some(text(found.full_name())));
        for name in [found.full_name(), found.path()] {
            check(Call::GetObjectClassHandle { name: name.into() }, Some(class.into()));
        }
        for (attribute, name) in fom.attributes().iter().map(|it| (it.handle(), it.name())) {
            check(Call::GetAttributeName { class, attribute }, found.slot(attribute).map(|_| text(name)));
            let exact = found.attribute_named(name).ok().filter(|it| fom.attribute(*it).unwrap().name() == name);
            check(Call::GetAttributeHandle { class, name: name.into() }, exact.map(Reply::from));
        }
    }
    for found in fom.interaction_classes() {
        let class = found.handle();
        check(Call::GetInteractionClassName { class }, Some(text(found.full_name())));
        for name in [found.full_name(), found.path()] {
            check(Call::GetInteractionClassHandle { name: name.into() }, Some(class.into()));
        }
        for (parameter, name) in fom.parameters().iter().map(|it| (it.handle(), it.name())) {
            check(Call::GetParameterName { class, parameter }, found.slot(parameter).map(|_| text(name)));
            check(
                Call::GetParameterHandle { class, name: name.into() },
                found.parameter_named(name).ok().map(Reply::from),
            );
        }
    }
    for (dimension, name) in fom.dimensions().iter().map(|it| (it.handle(), it.name())) {
        check(Call::GetDimensionName { dimension }, Some(text(name)));
        check(Call::GetDimensionHandle { name: name.into() }, Some(dimension.into()));
    }
    for (transportation, name) in fom.transportations().iter().map(|it| (it.handle(), it.name())) {
        check(Call::GetTransportationTypeName { transportation }, Some(text(name)));
        check(Call::GetTransportationTypeHandle { name: name.into() }, Some(transportation.into()));
    }
}

fn cars() -> Fom {
    let truck = "<objectClass name='Truck'><attribute name='Load'/></objectClass>";
    let cars = objects(&format!("<objectClass name='Car'><attribute name='Place'/>{truck}</objectClass>"));
    let horn = interactions("<interactionClass name='Horn'><parameter name='Pitch'/></interactionClass>");
    merge(Edition::Hla4, &[cars, horn]).unwrap()
}

/// Gives `Car` an attribute after its subclass has had one, and makes the last name `Truck` the path of another class.
fn toys() -> Module {
    let classes = "<objectClass name='Car'><attribute name='Colour'/></objectClass>
        <objectClass name='Truck'><attribute name='Load'/></objectClass>";
    module("toys.xml", Edition::Hla4, &objects(classes))
}

fn received(base: &Fom, callback: &Callback, held: &[Module]) -> Fom {
    module_subscription::merge(base, module_subscription::records_in(callback).unwrap(), held).unwrap()
}

fn sent_to_holder_of(fom: &Fom, held: &[Module]) -> Callback {
    module_subscription::all_modules(fom, module_subscription::held_in(&module_subscription::request(held)).unwrap())
}

#[test]
fn a_table_answers_as_the_model_does_and_leaves_out_what_a_later_module_can_change() {
    let (before, after) = (cars(), cars().extended(vec![toys()]).unwrap().unwrap());
    [&before, &after].into_iter().for_each(assert_answers_as_the_model);
    let old = table_of(&before);
    assert!(before.object_class_named("Truck").is_ok());
    assert_eq!(old.answer(&Call::GetObjectClassHandle { name: "Truck".into() }), None);
    assert_eq!(NameTable::respond(&NameTable::request(Some(&old)), &before), Some(""));
    assert_ne!(NameTable::respond(&NameTable::request(Some(&old)), &after), Some(""));
}

#[test]
fn a_subscriber_builds_the_same_model_from_its_own_modules_and_those_that_are_sent() {
    let mim = module("mim.xml", Edition::Hla4, &objects("<objectClass name='Referee'/>"));
    let first = Fom::new(Some(mim), Edition::Hla4, cars().modules().into()).unwrap();
    let second = first.extended(vec![toys()]).unwrap().unwrap();
    let held = [Module::parse("mine.xml", first.modules()[0].text().as_bytes()).unwrap()];
    let (sent, whole) = (sent_to_holder_of(&first, &held), sent_to_holder_of(&first, &[]));
    assert!(
        module_subscription::records_in(&sent).unwrap().len() < module_subscription::records_in(&whole).unwrap().len()
    );

    let followed =
        received(&received(Fom::standard(), &sent, &held), &module_subscription::later_modules(&second, 2), &[]);
    for copy in [followed, received(Fom::standard(), &sent_to_holder_of(&second, &[]), &[])] {
        assert!(copy.has_same_modules(&second));
        assert_eq!(Vec::from_iter(copy.modules().iter().map(Module::name)), ["1.xml", "2.xml", "toys.xml"]);
        assert_same(&copy, &second, Edition::Hla4, "the copy");
    }
}

#[test]
fn records_that_are_cut_short_are_refused() {
    let sent = module_subscription::later_modules(&cars(), 0);
    let records = module_subscription::records_in(&sent).unwrap();
    let error = module_subscription::merge(Fom::standard(), &records[..records.len() - 1], &[]).unwrap_err();
    assert!(error.to_string().contains("malformed"), "{error}");
}

#[test]
fn a_reference_finds_a_module_in_any_encoding_and_no_other() {
    let (fom, text) = (Fom::new(None, Edition::Hla4, vec![toys()]).unwrap(), toys().text().to_owned());
    let utf_16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let found = module_reference::resolve(&module_reference::designator("a:b.xml", &utf_16), &fom).unwrap();
    assert_eq!((found.name(), found.text()), ("a:b.xml", &*text));
    let other = module_reference::designator("toys.xml", document(Edition::Hla4, "").as_bytes());
    assert_eq!(module_reference::resolve(&other, &fom), None);
}

#[test]
fn decompression_stops_at_its_limit_and_refuses_damage() {
    let compressed = gzip::compress(&[7; 1000]);
    assert_eq!(gzip::decompress(&compressed, 1000).unwrap(), [7; 1000]);
    assert_eq!(gzip::decompress(&compressed, 999).unwrap_err(), "unpacked, it is larger than 999 bytes");
    assert!(gzip::decompress(&compressed[..compressed.len() - 1], 1000).unwrap_err().contains("damaged"));
    assert!(gzip::decompress(&compressed.repeat(2), 2000).unwrap_err().contains("more bytes follow"));
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn the_rpr_fom_travels_whole_and_in_less_than_300_kb() {
    for set in ["rpr2-modules", "rpr3-modules"].map(Set::named) {
        let fom = set.load();
        assert_answers_as_the_model(&fom);
        let sent = sent_to_holder_of(&fom, &[]);
        assert!(received(Fom::standard(), &sent, &[]).has_same_modules(&fom), "{}", set.name);
        let names = NameTable::respond(&NameTable::request(None), &fom).unwrap().len();
        let modules = module_subscription::records_in(&sent).unwrap().len();
        assert!(modules + names < 300_000, "{}: {modules} bytes of modules, {names} of names", set.name);
    }
}
