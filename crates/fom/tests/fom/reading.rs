//! Files as people save them, and files that must be refused.

use std::io::{Cursor, Write};

use wshla_api::Edition::{Evolved, Hla4};
use wshla_api::{OrderType, TransportationTypeHandle};
use wshla_fom::{Error, ErrorKind, Fom, Module, limits};

use crate::outline::assert_same;
use crate::samples::{document, interactions, objects, types};

pub fn load(bytes: impl AsRef<[u8]>) -> Result<Fom, Error> {
    Fom::new(None, Hla4, Module::read("m", bytes.as_ref())?)
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    load(bytes).unwrap_err().to_string()
}

pub fn with_class(name: &str) -> String {
    document(Evolved, &objects(&format!("<objectClass><name>{name}</name></objectClass>")))
}

fn declared(encoding: &str, class: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\r\n{}", with_class(class))
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn text_loads_in_the_encoding_that_it_names_and_again_once_stored() {
    let utf16 = |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let legacy = |label: &str, name| {
        encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&declared(label, name)).0.into_owned()
    };
    for (name, bytes) in [
        ("飞机", format!("\u{feff}{}", with_class("飞机")).into_bytes()),
        ("飞机", utf16(format!("\u{feff}{}", declared("UTF-16", "飞机")), u16::to_le_bytes)),
        ("飞机", utf16(format!("\u{feff}{}", declared("UTF-8", "飞机")), u16::to_be_bytes)),
        ("飞机", utf16(declared("UTF-16LE", "飞机"), u16::to_le_bytes)),
        ("飞机", utf16(declared("UTF-16BE", "飞机"), u16::to_be_bytes)),
        ("飞机", declared("utf-16", "飞机").into_bytes()),
        ("飞机", legacy("GB2312", "飞机")),
        ("飛行機", legacy("Shift_JIS", "飛行機")),
        ("Fähre", legacy("ISO-8859-1", "Fähre")),
        ("Fähre", format!("\u{feff}{}", declared("ISO-8859-1", "Fähre")).into_bytes()),
    ] {
        let fom = load(bytes).unwrap();
        assert_eq!(fom.object_classes().last().unwrap().name(), name);
        assert_same(&fom, &load(fom.modules()[0].text()).unwrap(), Hla4, name);
    }
}

#[test]
fn a_name_that_is_not_in_the_files_encoding_is_refused_with_its_line() {
    let latin = encoding_rs::WINDOWS_1252.encode(&with_class("Fähre")).0.into_owned();
    assert_eq!(refusal(latin), "m:2: the text is not valid UTF-8; save it as UTF-8 or declare its encoding");
    assert!(refusal(b"(FED (objects\n(class F\xe4hre)))").starts_with("m:2: the text is not valid UTF-8"));
    assert_eq!(load(declared("ANSI", "Ferry")).unwrap().counts().object_classes, 1);
}

#[test]
fn a_comment_may_hold_any_bytes_and_other_prose_costs_a_warning() {
    for file in [
        &b";; K\xfche \x00\xff (\n(FED (objects (class ObjectRoot (class Cow)))) ; \x8b\x8d"[..],
        b"<!-- K\xfche --><objectModel><objects><objectClass name='ObjectRoot'>
            <objectClass name='Cow'/></objectClass></objects></objectModel>",
    ] {
        let fom = load(file).unwrap();
        assert_eq!((fom.object_classes().last().unwrap().name(), fom.warnings()), ("Cow", &[][..]));
        assert_same(&fom, &load(fom.modules()[0].text()).unwrap(), Hla4, "stored");
    }
    let about = "<modelIdentification><name>Kühe</name></modelIdentification>".to_owned();
    let file = document(Hla4, &(about + &objects("<objectClass name='Cow' semantics='37 °C'/>")));
    let fom = load(encoding_rs::WINDOWS_1252.encode(&file).0).unwrap();
    assert_eq!(fom.object_class_named("Cow").unwrap().semantics(), Some("37 \u{fffd}C"));
    assert!(fom.warnings()[0].to_string().starts_with("m:2: the text is not valid UTF-8"));
}

#[test]
fn an_omt_file_is_refused_with_the_advice_to_give_the_fed_file() {
    for (line, omt) in [
        (1, r#"(DIF HLA-OMT v1.3 (TYPE Single)) (ObjectModel (Purpose "a \"b) c\" (d"))"#),
        (2, "; Zoo\n(OMDT v1.3.5.17) (ObjectModel (Name \"Zoo\"))"),
    ] {
        let advice = "this is an HLA 1.3 OMT file, which no RTI reads; give the federation's FED file";
        assert_eq!(refusal(omt), format!("m:{line}: {advice}"));
    }
}

#[test]
fn every_format_gives_the_same_model() {
    let fed = "; saved by hand\n(FED (Federation Roads) (FEDversion v1.3) (spaces (space Map (dimension Area)))
        (objects (class ObjectRoot (attribute privilegeToDelete reliable timestamp)
          (class \"Car\" (Attribute Speed BEST_EFFORT TIMESTAMP Map)) (class Manager (attribute Old reliable receive)))))";
    let omt_2000 = "<!DOCTYPE objectModel SYSTEM 'hla.dtd'><objectModel name='Roads'>
        <objects><objectClass name='HLAobjectRoot'><objectClass name='HLAmanager'><attribute name='Old'/></objectClass>
          <objectClass name='Car'>
            <attribute name='Speed' dimensions='Area' transportation='HLAbestEffort' order='TimeStamp'/>
        </objectClass></objectClass></objects><dimensions><dimension name='Area'/></dimensions></objectModel>";
    let prefixed = "<o:objectModel xmlns:o='http://www.sisostds.org/schemas/IEEE1516-2010' xsi:schemaLocation='a b'>
        <o:dimensions><o:dimension><o:name>Area</o:name></o:dimension></o:dimensions>
        <o:objects><o:objectClass><o:name>ObjectRoot</o:name><o:objectClass><o:name>\n  <![CDATA[Car]]> </o:name>
          <o:attribute><o:name>Sp&#101;<!-- split -->ed</o:name><o:dataType>NA</o:dataType><o:order>Timestamp</o:order>
            <o:dimensions><o:dimension>NA</o:dimension><o:dimension>Area</o:dimension></o:dimensions>
            <o:transportation>HLAbestEffort</o:transportation>
        </o:attribute></o:objectClass></o:objectClass></o:objects></o:objectModel>";
    let fom = load(fed).unwrap();
    let speed = fom.attributes().last().unwrap();
    assert_eq!(speed.name(), "Speed");
    assert_eq!((speed.order(), speed.transportation()), (OrderType::Timestamp, TransportationTypeHandle::BEST_EFFORT));
    assert_eq!(fom.object_class_named("Car").unwrap().dimensions(), [fom.dimension_named("Area").unwrap().handle()]);
    assert_same(&fom, &load(omt_2000).unwrap(), Evolved, "1516-2000");
    assert_same(&fom, &load(prefixed).unwrap(), Evolved, "1516-2010");
}

#[test]
fn two_routing_spaces_keep_their_dimensions_apart() {
    let fom = load("(FED (spaces (space Air (dimension X) (dimension Z)) (space Sea (dimension X))))").unwrap();
    let names: Vec<_> = fom.dimensions().iter().map(|dimension| dimension.name()).collect();
    assert!(names.ends_with(&["Air_X", "Z", "Sea_X"]), "{names:?}");
}

#[test]
fn a_zipped_folder_gives_its_modules_and_nothing_else() {
    let (car, ship) = (with_class("Car"), with_class("Ship"));
    let folder = zip(&[
        ("foms/car.xml", car.as_bytes()),
        ("foms/LICENCE.txt", b"Use it."),
        ("foms/pom.xml", b"<project/>"),
        ("__MACOSX/foms/._car.xml", b"\0\x05\x16\x07"),
        ("foms/SHIP.XML", ship.as_bytes()),
    ]);
    let fom = load(folder).unwrap();
    assert_eq!(fom.modules().iter().map(Module::name).collect::<Vec<_>>(), ["foms/car.xml", "foms/SHIP.XML"]);
    assert_eq!(load(zip(&[("module", car.as_bytes())])).unwrap().counts().object_classes, 1);
    assert_eq!(
        refusal(zip(&[("a.txt", b""), ("b.txt", b"")])),
        "m: ZIP archive: it holds no module in a .xml, .fdd or .fed file"
    );
    assert!(refusal(&zip(&[("car.xml", car.as_bytes())])[..60]).starts_with("m: ZIP archive: "));
}

#[test]
fn no_dtd_or_entity_is_ever_read() {
    let folder = tempfile::tempdir().unwrap();
    let (secret, dtd) = (folder.path().join("secret.txt"), folder.path().join("names.dtd"));
    std::fs::write(&secret, "Hidden").unwrap();
    std::fs::write(&dtd, "<!ENTITY name 'Hidden'>").unwrap();
    for doctype in [
        format!("[<!ENTITY name SYSTEM 'file://{}'>]", secret.display()),
        format!("SYSTEM 'file://{}'", dtd.display()),
        "[<!ENTITY a 'aaaaaaaa'><!ENTITY name '&a;&a;&a;&a;&a;&a;'>]".into(),
    ] {
        let file = |class| format!("<!DOCTYPE objectModel {doctype}>{}", with_class(class));
        assert_eq!(load(file("Car")).unwrap().counts().object_classes, 1);
        assert_eq!(
            refusal(file("&name;")),
            "m:2: the entity &name; is not one of XML's own, and no DTD is ever read; write out its text"
        );
    }
}

#[test]
fn a_base_object_model_is_refused_by_name() {
    let message = refusal("<?xml version='1.0'?>\n<bom:BOM xmlns:bom='urn:bom'><bom:conceptualModel/></bom:BOM>");
    assert!(
        message.starts_with("m:2: this is a Base Object Model (SISO-STD-003), which is not supported"),
        "{message}"
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    let honk = |cells| document(Hla4, &interactions(&format!("\r\n<interactionClass {cells}/>")));
    for (file, message) in [
        ("".into(), "m:1: the file is empty"),
        ("\n{\"fom\": 1}".into(), "m:2: this is neither XML nor a FED file: it starts with '{'"),
        ("<html></html>".into(), "m:1: this is no FOM module: its top element is <html>, not <objectModel>"),
        ("<objectModel>\r<objects>\r".into(), "m:3: the file ends inside <objects>"),
        ("<objectModel>\n<objects>\n</object>".into(), "m:3: ill-formed XML: expected `</objects>`"),
        (with_class("R & D"), "m:2: ill-formed XML: entity or character reference not closed"),
        (with_class("A") + &with_class("B"), "m:2: <objectModel> follows the top element"),
        (with_class("</name><attribute name='A'/><name>"), "m:2: this objectClass has no name"),
        (with_class("A.B"), "m:2: the class name \"A.B\" holds a dot"),
        (with_class("A&#10;B"), "m:2: the name \"A\\nB\" holds a control character"),
        (honk("name='Honk' order='Soon'"), "m:3: \"Soon\" is no order; use one of Receive, TimeStamp"),
        ("(FED\n(objects\n(class A)".into(), "m:2: this (objects is never closed"),
        ("(FED (objects (class A))\n(attribute B))".into(), "m:2: (attribute B) does not belong here"),
    ] {
        let refusal = refusal(file);
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_message_stays_on_one_line_whatever_the_file_holds() {
    let speed = |of| objects(&format!("<attribute name='Speed'><dataType>{of}</dataType></attribute>"));
    let modules =
        [speed("A"), speed("B\n\u{1b}[2J")].map(|body| Module::parse("a\nb", document(Hla4, &body).as_bytes()));
    let error = Fom::new(None, Hla4, modules.map(Result::unwrap).into()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Inconsistent);
    assert!(!error.to_string().contains(char::is_control), "{error}");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let huge = vec![b' '; limits::MODULE_BYTES + 1];
    assert_eq!(refusal(&huge), "m: the file is larger than 32 MiB");
    assert_eq!(refusal(zip(&[("huge.xml", &huge)])), "m: ZIP archive: it unpacks to more than 32 MiB");
    let names: Vec<_> = (0..=limits::ZIP_ENTRIES).map(|number| number.to_string()).collect();
    let entries: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
    assert_eq!(refusal(zip(&entries)), "m: ZIP archive: it has more than 1000 entries");
    assert_eq!(refusal("<a>".repeat(100_000)), "m:1: elements are nested more than 64 deep");
    assert_eq!(refusal("(a".repeat(100_000)), "m:1: lists are nested more than 64 deep");
    assert_eq!(refusal(with_class(&"A".repeat(257))), "m:2: the name of this objectClass is over 256 bytes");
}

#[test]
fn a_model_past_a_limit_is_refused() {
    let named = |tag: &str, count| repeat(count, |number| format!("<{tag} name='N{number}'/>"));
    let dimensions = |count, length| repeat(count, |number| format!("(dimension N{number:0length$})"));
    let spread = |length| {
        let attributes = repeat(2_000, |number| format!("(attribute A{number} reliable receive S)"));
        format!("(FED (spaces (space S {})) (objects (class A {attributes})))", dimensions(1_000, length))
    };
    let enumeration = |rows: &str| format!("<enumeratedData name='E'>{rows}</enumeratedData>");
    for (file, cause) in [
        (document(Hla4, &objects(&named("objectClass", limits::CLASSES))), "more than 50000 of objectClass"),
        (document(Hla4, &objects(&(named("attribute", 2_000) + &named("objectClass", 1_000)))), "2000000 members"),
        (format!("(FED (spaces (space S {})))", dimensions(limits::DIMENSIONS, 1)), "more than 1000 dimensions"),
        (spread(1), "more than 2000000 elements"),
        (spread(250), "expands to more than 96 MiB"),
        (
            document(Hla4, &types(&(enumeration(&named("enumerator", 2_000)) + &enumeration("").repeat(1_001)))),
            "repeated have more than 2000000 parts",
        ),
    ] {
        let refusal = refusal(file);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_never_causes_a_panic() {
    let fed = "(FED (spaces (space S (dimension D))) (objects (class \"É\" (attribute A reliable receive S))))";
    let mut rng = fastrand::Rng::with_seed(13);
    for file in [fed, crate::encodings::TYPES] {
        let mut refused = 0;
        for _ in 0..150 {
            let mut bytes = file.as_bytes().to_vec();
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.choice(*b"<>()\"'&;.[] 09x\0\xff").unwrap();
            bytes.truncate(if rng.u8(..4) == 0 { at } else { usize::MAX });
            refused += usize::from(load(bytes).map(|fom| fom.raw_type_warnings(Hla4).count()).is_err());
        }
        assert!((1..150).contains(&refused), "{refused}");
    }
}

#[test]
fn any_line_ending_and_a_no_break_space_in_a_list_give_the_same_document() {
    let written = |end: &str, space: &str| {
        let class =
            format!("<objectClass name='Car' dimensions='x,{space}y'><semantics>One{end}two</semantics></objectClass>");
        let body = objects(&class) + "<dimensions><dimension name='x'/><dimension name='y'/></dimensions>";
        crate::samples::merge(Hla4, &[body]).unwrap().to_xml(Hla4)
    };
    assert!(written("\n", " ").contains("One\ntwo"));
    assert_eq!(written("\r", "\u{a0}"), written("\n", " "));
    assert_eq!(written("\r\n", "\t"), written("\n", " "));
}
