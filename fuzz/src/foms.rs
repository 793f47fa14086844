//! The input is one module or ZIP archive, or several parted by form feeds. What merges must be fit for every use.

use wshla_api::{Edition, TimeType};
use wshla_fom::{Fom, Language, Module};
use wshla_rti::{Federation, JoinRequest, Limits};

const SEPARATOR: u8 = 0x0C;

const FED: &str = r#"; a comment
(FED (Federation Roads) (FEDversion v1.3) (spaces (space Map (dimension Area)))
(objects (class ObjectRoot (class "Car" (attribute Speed best_effort timestamp Map))))
(interactions (class InteractionRoot reliable receive (class Horn reliable receive Map (parameter Pitch)))))"#;

const OF_2000: &str = "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE objectModel SYSTEM 'hla.dtd'><objectModel>
<objects><objectClass name='HLAobjectRoot'><objectClass name='Car'>
<attribute name='Speed' dataType='S' dimensions='Area' transportation='HLAbestEffort' order='TimeStamp'/>
</objectClass></objectClass></objects><dimensions><dimension name='Area' upperBound='9' value='[1..2)'/></dimensions>
<switches autoProvide='Enabled'/><dataTypes><simpleDataTypes><simpleData name='S' representation='HLAoctet'/>
</simpleDataTypes></dataTypes></objectModel>";

pub fn run(input: &[u8]) {
    let files: Vec<_> =
        if input.starts_with(b"PK") { vec![input] } else { input.splitn(3, |byte| *byte == SEPARATOR).collect() };
    let read = files.iter().enumerate().map(|(index, file)| Module::read(&format!("{index}.xml"), file));
    let Ok(modules) = read.collect::<Result<Vec<_>, _>>().map(|modules| modules.concat()) else { return };
    let edition = if input.len().is_multiple_of(2) { Edition::Evolved } else { Edition::Hla4 };
    let Ok(fom) = Fom::new(None, edition, modules.clone()) else { return };

    let written = Module::parse("merged.xml", fom.to_fdd(edition).as_bytes()).expect("what is written can be read");
    assert_eq!(Fom::new(None, edition, vec![written]).expect("what is written merges").counts(), fom.counts());
    let standard = Fom::standard();
    for class in &fom.object_classes()[standard.object_classes().len()..] {
        fom.object_schema(class.handle(), edition).unwrap();
    }
    for data_type in fom.data_types(edition).filter(|own| standard.data_type(&own.name, edition).is_none()) {
        let codec = fom.codec(&data_type.name, edition).unwrap();
        [0, 1, 4, 8, 16].into_iter().for_each(|length| crate::values::check_bytes(codec, &[0; 16][..length]));
    }
    _ = fom.generate([Language::Rust, Language::Python, Language::TypeScript][input.len() % 3], edition, &[]);

    let mut federation = Federation::new("f".into(), fom, TimeType::Float64, Limits::default());
    federation
        .join(JoinRequest { federate_type: "t".into(), edition, modules, ..JoinRequest::default() })
        .expect("the same modules again");
}

pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        include_str!("../../crates/fom/tests/fom/types.xml"),
        include_str!("../../crates/fom/tests/fom/awkward.xml"),
        include_str!("../../crates/rti/tests/rti/town.xml"),
        include_str!("../../crates/server/tests/server/fom.xml"),
        FED,
        OF_2000,
    ];
    let twice = texts.map(|text| [text.as_bytes(), &[SEPARATOR], text.replace("-2025", "-2010").as_bytes()].concat());
    let utf_16 = format!("\u{feff}{FED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.map(Vec::from).into_iter().chain(twice).chain([utf_16, include_bytes!("module.zip").into()]).collect()
}
