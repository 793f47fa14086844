//! The bytes of each encoding, for the types of `types.xml`.

use std::sync::LazyLock;

use wshla_api::Edition;
use wshla_fom::{Codec, Fom, Module};

pub const TYPES: &str = include_str!("types.xml");

pub static FOM: LazyLock<Fom> = LazyLock::new(|| {
    Fom::new(None, Edition::Hla4, vec![Module::parse("types.xml", TYPES.as_bytes()).unwrap()]).unwrap()
});

pub fn codec(name: &str) -> Codec<'static> {
    FOM.codec(name, Edition::Hla4).unwrap()
}

pub fn bytes(hex: &str) -> Vec<u8> {
    let digits = hex.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

/// The JSON encodes to exactly these bytes, and the bytes decode to exactly this JSON.
#[track_caller]
pub fn assert_pair(name: &str, json: &str, hex: &str) {
    assert_eq!(codec(name).to_bytes(json), Ok(bytes(hex)), "{name} {json}");
    assert_eq!(codec(name).to_json(&bytes(hex)).as_deref(), Ok(json), "{name} {hex}");
}

#[track_caller]
pub fn refusal(name: &str, hex: &str) -> String {
    codec(name).to_json(&bytes(hex)).unwrap_err().to_string()
}

#[test]
fn enc_1_basic_types_are_twos_complement_or_ieee_754() {
    assert_pair("HLAinteger32BE", "1", "00000001");
    assert_pair("HLAinteger16LE", "-2", "FEFF");
    assert_pair("HLAinteger64LE", "-258", "FEFEFFFF FFFFFFFF");
    assert_pair("HLAfloat32BE", "1.0", "3F800000");
    assert_pair("HLAfloat64LE", "-2.0", "00000000 000000C0");
    assert_pair("HLAoctet", "255", "FF");
    assert_pair("HLAoctetPairLE", "65281", "01FF");
    assert_pair("HLAunsignedInteger32LE", "4294967294", "FEFFFFFF");
}

#[test]
fn enc_2_simple_and_enumerated_types_are_their_representation() {
    assert_pair("Metres", "1.0", "3F800000");
    assert_pair("Rank", r#""Journeyman""#, "FFFF");
    assert_pair("HLAboolean", "true", "00000001");
    assert_pair("HLAtoken", "[]", "");
}

#[test]
fn enc_3_a_whole_aligns_to_its_largest_part_and_nothing_follows_its_last() {
    let json = r#"{"A":1,"Few":[2,3],"Extendable":{"Kind":"Whole","Int":4},"Pair":{"A":5,"B":6},"B":7}"#;
    assert_pair("Boundaries", json, "01000000 00000002 00020003 00000000 01000000 00000004 00000004 00000005 06 07");
}

#[test]
fn enc_4_ascii_strings_and_opaque_data_are_a_count_and_the_bytes() {
    assert_pair("HLAASCIIstring", r#""Hi""#, "00000002 4869");
    assert_pair("HLAopaqueData", r#""SGk=""#, "00000002 4869");
}

#[test]
fn enc_5_unicode_strings_count_utf_16_code_units() {
    assert_pair("HLAunicodeString", r#""Hi""#, "00000002 00480069");
    assert_pair("HLAunicodeString", "\"\u{1f600}\"", "00000002 D83DDE00");
    assert_pair("HLAunicodeString", "\"\\n\u{feff}\"", "00000002 000AFEFF");
}

#[test]
fn enc_6_a_fixed_record_pads_before_each_field() {
    assert_pair("Mixed", r#"{"A":1,"B":true,"C":1.0}"#, "01000000 00000001 3FF00000 00000000");
    assert_pair("Gap", r#"{"A":1,"B":2}"#, "01000000 00000002");
}

#[test]
fn enc_7_a_fixed_array_has_no_count_and_pads_between_elements() {
    assert_pair("Pairs", r#"[{"A":1,"B":2},{"A":3,"B":4}]"#, "00000001 02000000 00000003 04");
    assert_pair("Triple", "[1,2,3]", "00000001 00000002 00000003");
    assert_pair("Grid", "[[1,2,3],[4,5,6]]", "0001 0002 0003 0004 0005 0006");
}

#[test]
fn enc_8_a_variable_array_pads_after_its_count() {
    assert_pair("Doubles", "[1.0]", "00000001 00000000 3FF00000 00000000");
    assert_pair("Doubles", "[]", "00000000");
    assert_eq!(codec("Doubles").to_json(&[0; 8]).unwrap(), "[]");
}

#[test]
fn enc_9_elements_of_varying_size_are_each_aligned() {
    assert_pair("Words", r#"["A","BC"]"#, "00000002 00000001 41000000 00000002 4243");
}

#[test]
fn enc_10_a_variant_record_pads_to_the_largest_of_all_its_alternatives() {
    assert_pair("Choice", r#"{"Kind":"Whole","Int":7}"#, "01000000 00000000 00000007");
}

#[test]
fn enc_11_discriminants_stand_alone_or_select_by_range_or_as_other() {
    assert_pair("Choice", r#"{"Kind":"Nothing"}"#, "03");
    assert_pair("Pay", r#"{"Rank":"Trainee"}"#, "0005");
    assert_pair("Pay", r#"{"Rank":"Journeyman","Grade":7}"#, "FFFF 07");
    assert_pair("Pay", r#"{"Rank":"Master","Grade":7}"#, "0003 07");
    assert_pair("Pay", r#"{"Rank":"Temporary","Hours":7}"#, "0004 0007");
}

#[test]
fn enc_12_an_extendable_variant_record_gives_its_alternatives_length() {
    assert_pair("Extendable", r#"{"Kind":"Whole","Int":7}"#, "01000000 00000004 00000007");
}

#[test]
fn enc_13_an_unknown_alternative_is_passed_by_its_length_and_kept() {
    assert_pair("Extendable", r#"{"Kind":"Nothing"}"#, "03000000 00000000");
    let json = r#"{"A":1,"Few":[2],"Extendable":{"Kind":9,"$base64":"qrs="},"Pair":{"A":5,"B":6},"B":7}"#;
    assert_pair("Boundaries", json, "01000000 00000001 00020000 00000000 09000000 00000002 AABB0000 00000005 06 07");
    assert_pair("Extendable", r#"{"Kind":"Whole","$base64":""}"#, "01000000 00000000");
    assert!(codec("WithOther").why_raw().unwrap().contains("may not have an alternative for HLAother"));
}

#[test]
fn enc_14_bad_counts_and_cut_values_fail_cleanly() {
    assert_eq!(refusal("Doubles", "FFFFFFFF"), "Doubles has the negative length -1");
    assert_eq!(
        refusal("HLAopaqueData", "7FFFFFFF 01"),
        "HLAopaqueData needs 2147483647 bytes at offset 4, but there are 1"
    );
    assert_eq!(refusal("Doubles", "7FFFFFFF"), "[0]: HLAfloat64BE needs 8 bytes at offset 4, but there are 0");
    assert_eq!(
        refusal("Extendable", "01000000 00000009 00000007"),
        "Extendable needs 9 bytes at offset 8, but there are 4"
    );
    assert_eq!(refusal("HLAinteger16BE", "00000001"), "HLAinteger16BE ends at offset 2, but 2 more bytes follow");
    assert!(refusal("Tokens", "7FFFFFFF").ends_with("has too many empty parts"));
    assert!(refusal("Chain", &"01".repeat(100_000)).ends_with("is nested more than 64 deep"));
    let whole = bytes(PITCH[0].2);
    for length in 0..whole.len() {
        assert!(codec(PITCH[0].0).to_json(&whole[..length]).is_err(), "{length}");
    }
}

#[test]
fn enc_15_rprs_integers_are_unsigned_and_its_boolean_is_one_byte() {
    assert_pair("RPRunsignedInteger8BE", "254", "FE");
    assert_pair("RPRunsignedInteger16BE", "65534", "FFFE");
    assert_pair("RPRunsignedInteger32BE", "4294967294", "FFFFFFFE");
    assert_pair("RPRunsignedInteger64BE", r#""18446744073709551614""#, "FFFFFFFF FFFFFFFE");
    assert_pair("RPRboolean", "true", "01");
}

#[test]
fn enc_16_a_lengthless_array_ends_with_the_value_or_by_another_field() {
    assert_pair("Lengthless", "[1,2]", "0001 0002");
    assert_pair("Counted", r#"{"Count":2,"Items":[1,2],"After":3}"#, "0200 0001 0002 03");
    let error = codec("Counted").to_bytes(r#"{"Count":1,"Items":[1,2],"After":3}"#).unwrap_err();
    assert_eq!(error.to_string(), "Items: expected 1 elements (Count), found 2");
    assert_eq!(codec("Endless").why_raw(), Some("nothing says where Lengthless ends within Endless"));
}

#[test]
fn enc_17_a_null_terminated_array_ends_with_one_zero() {
    assert_pair("RTIobjectId", r#""Hi""#, "486900");
    assert_pair("RTIobjectId", r#""""#, "00");
    assert_pair("RTIobjectIdArray", r#"["A","BC"]"#, "00000002 4100 424300");
    assert_eq!(refusal("RTIobjectId", "4869"), "RTIobjectId lacks its closing zero byte");
}

#[test]
fn enc_18_padding_to_32_bits_is_written_even_as_a_last_field() {
    assert_pair("Padded32", r#"{"A":258,"B":3}"#, "01020300");
}

#[test]
fn enc_19_padding_to_64_bits_fills_up_to_a_multiple_of_eight() {
    assert_pair("Padded64", r#"{"A":1}"#, "00000001 00000000");
}

#[test]
fn enc_20_an_extended_variant_record_gives_its_alternatives_length() {
    assert_pair("Extended", r#"{"Type":1,"Octets":[160,161,162]}"#, "00000001 00000003 A0A1A2");
    assert_pair("Extended", r#"{"Type":2,"$base64":"oKGi"}"#, "00000002 00000003 A0A1A2");
}

/// What the Java encoders of Pitch Technologies' FedProClient make of these values.
const PITCH: [(&str, &str, &str); 4] = [
    (
        "Everything",
        concat!(
            r#"{"A":-300,"Choices":[{"Kind":"Whole","Int":-7},{"Kind":"Real","Float":0.1}],"Text":"é😀","Doubles":[],"#,
            r#""Extendable":{"Kind":"Whole","Int":1516},"Pairs":[{"A":1,"B":2},{"A":-3,"B":254}]}"#
        ),
        "d4fe0000 00000000 00000002 00000000 01000000 00000000 fffffff9 00000000 02000000 00000000 3fb99999 9999999a \
         00000003 00e9d83d de000000 00000000 00000000 00000000 01000000 00000004 000005ec 00000001 02000000 fffffffd fe",
    ),
    (
        "Choices",
        r#"[{"Kind":"Whole","Int":1},{"Kind":"Whole","Int":2},{"Kind":"Real","Float":-2.5}]"#,
        "00000003 00000000 01000000 00000000 00000001 00000000 01000000 00000000 00000002 00000000 02000000 00000000 \
         c0040000 00000000",
    ),
    ("Words", r#"["","abcde","z"]"#, "00000003 00000000 00000005 61626364 65000000 00000001 7a"),
    ("Doubles", r#"["NaN",1e+300]"#, "00000002 00000000 7ff80000 00000000 7e37e43c 8800759c"),
];

#[test]
fn bytes_agree_with_pitchs_java_encoders() {
    for (name, json, hex) in PITCH {
        assert_pair(name, json, hex);
    }
    // They pad a discriminant that selects no alternative. wshla does not, but reads it (ENC-11 in docs/hla-rules.md).
    assert_eq!(codec("Choice").to_json(&bytes("03000000 00000000")).unwrap(), r#"{"Kind":"Nothing"}"#);
}
