//! Values as other RTIs' encoders write them.

use wshla_api::Edition::Evolved;
use wshla_api::{Credentials, unicode};

use crate::encodings::{TYPES, assert_pair, bytes, codec, refusal};
use crate::reading::load;
use crate::samples::{Set, merge, types};

#[track_caller]
fn read(name: &str, hex: &str) -> String {
    codec(name).to_json(&bytes(hex)).unwrap()
}

#[test]
fn zeros_may_follow_a_record_an_array_or_a_string() {
    for (name, hex) in [
        ("Gap", "01000000 00000002"),
        ("Choice", "01000000 00000000 00000007"),
        ("Triple", "00000001 00000002 00000003"),
        ("Words", "00000001 00000001 41"),
        ("HLAunicodeString", "00000001 0041"),
        ("RTIobjectId", "486900"),
    ] {
        for zeros in ["00", "00000000 00000000 00"] {
            assert_eq!(read(name, &format!("{hex}{zeros}")), read(name, hex));
            assert!(refusal(name, &format!("{hex}{zeros}01")).ends_with("more bytes follow"));
        }
    }
}

#[test]
fn no_zeros_may_follow_a_bare_number() {
    for (name, hex) in
        [("HLAinteger32LE", "07000000"), ("Metres", "3F800000"), ("HLAboolean", "00000000"), ("HLAASCIIchar", "41")]
    {
        assert!(refusal(name, &format!("{hex}00000000")).ends_with("but 4 more bytes follow"), "{name}");
    }
    assert!(refusal("Extendable", "01000000 00000008 00000000 00000000").ends_with("but 4 more bytes follow"));
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn rprs_is_part_of_decodes_from_24_bytes() {
    let fom = Set::named("rpr2-modules").load();
    let codec = fom.codec("IsPartOfStruct", Evolved).unwrap();
    let mut value = bytes("0001 0002 0003 4100 0001 0002 0001 0000 0000");
    let exact = codec.to_json(&value).unwrap();
    value.resize(24, 0);
    assert_eq!(codec.to_json(&value).unwrap(), exact);
    assert!(exact.contains(r#""HostRTIObjectIdentifier":"A""#), "{exact}");
}

#[test]
fn an_ascii_string_is_read_and_sent_as_latin_1() {
    assert_pair("HLAASCIIstring", r#""Müller""#, "00000006 4DFC6C6C6572");
    assert_pair("HLAASCIIstring", "\"\u{80}ÿ\"", "00000002 80FF");
    assert_pair("HLAASCIIchar", r#""ü""#, "FC");
    assert_pair("RTIobjectId", r#""Ü""#, "DC00");
    assert_eq!(codec("HLAASCIIstring").schema()["$defs"]["HLAASCIIstring"]["pattern"], r"^[\u0000-\u00ff]*$");
}

#[test]
fn a_byte_order_mark_is_not_part_of_a_unicode_string() {
    let marked = "00000003 FEFF 0048 0069";
    assert_eq!(read("HLAunicodeString", marked), r#""Hi""#);
    assert_eq!(unicode::decode(&bytes(marked)).unwrap(), "Hi");
    assert_eq!(Credentials { data: bytes(marked).into(), ..Credentials::password("") }.secret(), "Hi");
    assert_pair("HLAunicodeChar", "\"\u{feff}\"", "FEFF");

    let two = "<arrayData name='Two' dataType='HLAunicodeChar' cardinality='[0..2]' encoding='HLAvariableArray'/>";
    let fom = merge(Evolved, &[types(two)]).unwrap();
    assert_eq!(fom.codec("Two", Evolved).unwrap().to_json(&bytes(marked)).unwrap(), r#""Hi""#);
}

#[test]
fn the_encodings_of_rpr_2_draft_18_are_those_of_rpr_2() {
    for lengthless in ["LengthlessVarArray", "UnpaddedLengthlessVarArray", "HLAlengthlessVarArray"] {
        let names = [
            ("RPRnullTerminatedArray", "NullTerminatedArray"),
            ("RPRlengthlessArray'", &format!("{lengthless}'")),
            ("RPRpaddingTo32Array", "PaddingTo32Array"),
            ("RPRpaddingTo64Array", "PaddingTo64Array"),
            ("RPRextendedVariantRecord", "ExtHLAvariantRecord"),
        ];
        let rename = |text: String, (new, old): &(&str, &str)| {
            assert!(text.contains(new), "{new}");
            text.replace(new, old)
        };
        let draft = load(names.iter().fold(TYPES.replace('"', "'"), rename)).unwrap();
        for (name, hex) in [
            ("RTIobjectId", "486900"),
            ("Lengthless", "0001 0002"),
            ("Padded32", "01020300"),
            ("Padded64", "00000001 00000000"),
            ("Extended", "00000001 00000003 A0A1A2"),
        ] {
            assert_eq!(draft.codec(name, Evolved).unwrap().to_bytes(&read(name, hex)).unwrap(), bytes(hex), "{name}");
        }
        let both = draft.extended(crate::encodings::FOM.modules().into()).unwrap().unwrap();
        assert_eq!(both.modules().len(), 2);
    }
}
