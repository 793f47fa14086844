//! Saves, recordings and the FOM library hold modules as text, so the same text must always give the same handles.

use wshla_api::Edition;
use wshla_fom::{Fom, Module};

use crate::samples::{document, interactions, objects};

/// The numbers and names of the rows that the standard MIMs lack.
fn own<T>(fom: &Fom, rows: fn(&Fom) -> &[T], row: impl Fn(&T) -> (Option<u32>, &str)) -> String {
    let own = rows(fom)[rows(Fom::standard()).len()..].iter().map(row);
    own.map(|(number, name)| format!("{} {name}", number.unwrap())).collect::<Vec<_>>().join(", ")
}

#[test]
fn modules_keep_the_handles_that_the_first_release_gave_them() {
    let fed = "(FED (spaces (space Yard (dimension Pen)))
        (objects (class ObjectRoot (class Manager (attribute Old pigeon receive))
          (class Barn (attribute privilegeToDelete reliable timestamp) (attribute Hay reliable receive Yard)))))";
    let goat =
        "<objectClass name='Animal'><objectClass name='Goat'><attribute name='Horns'/></objectClass></objectClass>
        <objectClass name='HLAmanager'><attribute name='Old' dimensions='Unknown'/></objectClass>";
    let goat = format!("<objectModel name='Of 2000'>{}</objectModel>", objects(goat));
    let animal =
        objects("<objectClass name='Animal'><attribute name='Weight'/><attribute name='\u{fffd}'/></objectClass>")
            + "<objects><objectClass name='Stray'><attribute name='Weight'/></objectClass></objects>"
            + &interactions("<interactionClass name='Feed'><parameter name='Hay'/></interactionClass>")
            + "<dimensions><dimension name='Field'/></dimensions>"
            + "<transportations><transportation name='Cart'/></transportations>";
    let texts = [fed.into(), goat, document(Edition::Evolved, &animal)];
    let modules = texts.map(|text| Module::from_text("stored", &text).unwrap());
    let fom = Fom::new(None, Edition::Evolved, modules.into()).unwrap();
    let all = [
        own(&fom, Fom::object_classes, |it| (it.handle().number(), it.path())),
        own(&fom, Fom::attributes, |it| (it.handle().number(), it.name())),
        own(&fom, Fom::interaction_classes, |it| (it.handle().number(), it.path())),
        own(&fom, Fom::parameters, |it| (it.handle().number(), it.name())),
        own(&fom, Fom::dimensions, |it| (it.handle().number(), it.name())),
        own(&fom, Fom::transportations, |it| (it.handle().number(), it.name())),
    ];
    let attributes = "61 privilegeToDelete, 62 Hay, 63 Horns, 64 Weight, 65 \u{fffd}, 66 Weight";
    assert_eq!(
        all,
        ["5 Barn, 6 Animal, 7 Animal.Goat, 8 Stray", attributes, "96 Feed", "131 Hay", "6 Pen, 7 Field", "3 Cart"]
    );
}
