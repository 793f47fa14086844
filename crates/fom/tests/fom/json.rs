//! The JSON form of values, and the error messages for wrong ones.

use serde_json::json;
use wshla_api::{Edition, Exception, ExceptionKind};

use crate::encodings::{FOM, assert_pair, bytes, codec};
use crate::samples::{merge, types};

#[track_caller]
fn assert_takes(name: &str, json: &str, hex: &str) {
    assert_eq!(codec(name).to_bytes(json), Ok(bytes(hex)), "{name} {json}");
}

#[test]
fn integers_of_64_bits_are_exact_in_javascript_too() {
    assert_pair("HLAinteger64BE", "9007199254740991", "001FFFFF FFFFFFFF");
    assert_pair("HLAinteger64BE", r#""9007199254740993""#, "00200000 00000001");
    assert_pair("HLAinteger64BE", r#""-9223372036854775808""#, "80000000 00000000");
    assert_takes("HLAinteger64BE", "9007199254740993", "00200000 00000001");
    assert_takes("HLAunsignedInteger64BE", "18446744073709551615", "FFFFFFFF FFFFFFFF");
    assert_takes("HLAinteger16BE", "1e3", "03E8");
}

#[test]
fn integers_in_an_array_read_as_each_does_alone() {
    let digits = (1..=24).flat_map(|length| ["9".repeat(length), format!("1{}", "0".repeat(length - 1))]);
    let edges = [7, 15, 31, 32, 53, 63, 64].into_iter().flat_map(|bits| [-1, 0, 1].map(|step| (1i128 << bits) + step));
    let odd = ["0", "00", "07", "+7", "-7", "7.0", "7.5", "7e1", "7x", "7\u{C}", r#""7""#].map(String::from);
    let numbers = Vec::from_iter(digits.chain(edges.map(|edge| edge.to_string())).chain(odd));
    for element in ["HLAinteger16LE", "HLAinteger32BE", "HLAinteger64BE", "HLAunsignedInteger64BE"] {
        let row = format!("<arrayData name='Two' dataType='{element}' cardinality='2' encoding='HLAfixedArray'/>");
        let fom = merge(Edition::Hla4, &[types(&row)]).unwrap();
        let two = fom.codec("Two", Edition::Hla4).unwrap();
        for number in numbers.iter().flat_map(|number| [number.clone(), format!("-{number}")]) {
            let twice = codec(element).to_bytes(&number).ok().map(|bytes| bytes.repeat(2));
            for json in [format!("[{number},{number}]"), format!("\t[ {number} ,\r\n{number} ] ")] {
                assert_eq!(two.to_bytes(&json).ok(), twice, "{element} {json}");
            }
        }
    }
    assert_pair("Triple", "[-2147483648,0,2147483647]", "80000000 00000000 7FFFFFFF");
    assert_eq!(codec("Grid").to_bytes("[[1,2,3],[4,5,6]]]").unwrap_err().cause().rsplit(' ').next(), Some("17"));
}

#[test]
fn floats_keep_their_bits_and_their_special_values() {
    assert_pair("HLAfloat32BE", "0.1", "3DCCCCCD");
    assert_pair("HLAfloat32BE", "7.038531e-26", "15AE43FD");
    assert_pair("HLAfloat32BE", r#""NaN""#, "7FC00000");
    assert_pair("HLAfloat64BE", r#""Infinity""#, "7FF00000 00000000");
    assert_pair("HLAfloat64BE", r#""-Infinity""#, "FFF00000 00000000");
    assert_pair("HLAfloat64BE", "-0.0", "80000000 00000000");
}

#[test]
fn an_enumerator_goes_by_its_name_and_an_unlisted_value_by_its_number() {
    assert_pair("Kind", r#""Real""#, "02");
    assert_pair("Kind", "9", "09");
    assert_takes("Kind", "2", "02");
}

#[test]
fn keys_may_come_in_any_order_with_blanks_and_escapes() {
    assert_takes("Mixed", " {\"C\": 1, \"\\u0041\": 1,\n \"B\": true} ", "01000000 00000001 3FF00000 00000000");
    assert_takes("Choice", r#"{"Int":7,"Kind":"Wh\u006fle"}"#, "01000000 00000000 00000007");
    assert_takes("Extended", r#"{"$base64":"oKGi","Type":2}"#, "00000002 00000003 A0A1A2");
    assert_takes("HLAunicodeString", r#""\ud83d\ude00""#, "00000002 D83DDE00");
}

#[test]
fn a_padding_field_is_left_out_while_it_is_zero() {
    assert_pair("Filled", r#"{"A":1,"B":2}"#, "0100 0000 02");
    assert_pair("Filled", r#"{"A":1,"Padding":258,"B":2}"#, "0100 0102 02");
}

#[test]
fn a_marking_of_octets_also_takes_text() {
    assert_takes("Marking", r#""AB""#, "41420000");
}

#[test]
fn a_wrong_value_is_refused_with_its_path_and_the_expected_type() {
    for (name, json, message) in [
        (
            "Pairs",
            r#"[{"A":1,"B":2},{"A":3,"B":256}]"#,
            "[1].B: expected HLAoctet (an integer from 0 to 255), found 256",
        ),
        ("Pairs", r#"[{"A":1,"B":2}]"#, "expected Pairs (2 elements), found 1"),
        ("Pairs", r#"{"A":1}"#, r#"expected Pairs (an array), found {"A":1}"#),
        ("Pair", "null", "expected Pair (an object), found null"),
        ("Pair", r#"{"A":1}"#, "B: expected HLAoctet, found nothing"),
        (
            "Pair",
            r#"{"A":1.5,"B":2}"#,
            "A: expected HLAinteger32BE (an integer from -2147483648 to 2147483647), found 1.5",
        ),
        ("Pair", r#"{"A":1,"B":2,"A":3}"#, "A is given twice"),
        ("Pair", r#"{"B":2,"B":2,"A":3}"#, "B is given twice"),
        ("Counted", r#"{"count":0}"#, r#"Counted has no field "count"; did you mean "Count"?"#),
        ("Choice", r#"{"Kind":"Whole","Float":1}"#, r#"this Kind selects Int, but "Float" is given"#),
        ("Choice", r#"{"Kind":"Nothing","Int":1}"#, r#"this Kind selects no alternative, but "Int" is given"#),
        ("Choice", r#"{"Int":1}"#, "Kind: expected Kind, found nothing"),
        ("Extendable", r#"{"Kind":"Whole"}"#, "Int: expected HLAinteger32BE, found nothing"),
        ("Extendable", r#"{"Kind":"Whole","$base64":"AQ=="}"#, "Int: expected HLAinteger32BE, found nothing"),
        ("Kind", r#""Hole""#, r#"expected Kind (one of Whole, Real, Nothing), found "Hole"; did you mean "Whole"?"#),
        ("HLAboolean", "1", "expected HLAboolean (true or false), found 1"),
        ("Metres", "1e39", "expected Metres (a 32-bit floating-point number), found 1e39"),
        ("Metres", r#""1""#, r#"expected Metres (a 32-bit floating-point number), found "1""#),
        ("Few", "[1,2,3]", "expected Few (at most 2 elements), found 3"),
        ("Marking", r#""ABCDE""#, "expected Marking (4 elements), found 5"),
        ("HLAASCIIstring", r#""€""#, r#"expected HLAASCIIstring (ASCII or Latin-1 text), found "€""#),
        ("RTIobjectId", r#""\u0000""#, r#"expected RTIobjectId (text without a zero character), found "\u0000""#),
        ("HLAopaqueData", r#""!""#, r#"expected HLAopaqueData (bytes as a base64 string), found "!""#),
    ] {
        let mut out = vec![0xEE];
        let error = codec(name).encode(json, &mut out).unwrap_err();
        assert_eq!((&*error.to_string(), &*out), (message, &[0xEE][..]));
        assert_eq!(Exception::from(error).kind(), ExceptionKind::CouldNotEncode);
    }
}

#[test]
fn text_that_is_not_json_is_refused() {
    for (name, json) in [
        ("Triple", "[1,2,3] 4"),
        ("Triple", "[1,2,3,]"),
        ("Pair", r#"{"A":1,"B":2"#),
        ("Metres", "NaN"),
        ("Metres", ""),
    ] {
        assert!(codec(name).to_bytes(json).unwrap_err().cause().starts_with("this is not JSON: "), "{json}");
    }
}

#[test]
fn a_value_past_a_limit_is_refused() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_eq!(codec("Nest").to_bytes(&deep).unwrap_err().cause(), "Nest is nested more than 64 deep");
    let wide = types("<arrayData name='Wide' dataType='HLAunicodeChar' cardinality='2000000000'/>");
    let error =
        merge(Edition::Hla4, &[wide]).unwrap().codec("Wide", Edition::Hla4).unwrap().to_bytes("\"\"").unwrap_err();
    assert_eq!(error.cause(), "the value takes more than 64 MiB");
}

#[test]
fn a_value_is_aligned_from_its_own_start_in_a_shared_buffer() {
    let mut out = vec![0xEE];
    codec("Gap").encode(r#"{"A":1,"B":2}"#, &mut out).unwrap();
    assert_eq!(out, bytes("EE 01000000 00000002"));
}

#[test]
fn bytes_that_do_not_decode_come_raw_with_the_reason_and_can_be_sent_on() {
    let mut out = Vec::new();
    codec("Pair").decode_or_raw(&[0, 0, 0, 1], &mut out);
    let json = String::from_utf8(out).unwrap();
    assert_eq!(json, r#"{"$base64":"AAAAAQ==","$error":"B: HLAoctet needs 1 bytes at offset 4, but there are 0"}"#);
    assert_takes("Pair", &json, "00000001");
}

#[test]
fn a_type_that_is_not_understood_stays_usable_as_raw_bytes() {
    assert_pair("Prose", r#"{"$base64":"AQI="}"#, "0102");
    assert!(codec("Prose").to_bytes("[1,2]").unwrap_err().cause().contains("has the unknown encoding"));
    let warnings: Vec<_> = FOM.raw_type_warnings(Edition::Hla4).map(|warning| warning.message).collect();
    assert_eq!(
        warnings.iter().filter_map(|text| text.split(' ').next()).collect::<Vec<_>>(),
        ["Prose", "Endless", "WithOther"]
    );
    let untyped = FOM.object_class_named("Sensor").unwrap().attribute_named("Untyped").unwrap();
    assert_eq!(FOM.attribute_codec(untyped, Edition::Hla4).unwrap().to_json(&[1, 2]).unwrap(), r#"{"$base64":"AQI="}"#);
}

#[test]
fn a_value_of_the_mom_has_the_form_of_each_edition() {
    let arguments =
        |edition| FOM.codec("HLAargumentList", edition).unwrap().schema()["$defs"]["HLAargumentList"]["items"].clone();
    assert_eq!(arguments(Edition::Evolved), json!({ "$ref": "#/$defs/HLAunicodeString" }));
    assert_eq!(arguments(Edition::Hla4), json!({ "$ref": "#/$defs/HLAargument" }));
}

#[test]
fn a_class_has_a_schema_with_its_inherited_members_and_their_types() {
    let schema = FOM.object_schema(FOM.object_class_named("Sensor.Camera").unwrap().handle(), Edition::Hla4).unwrap();
    assert_eq!(schema["title"], "HLAobjectRoot.Sensor.Camera");
    let members: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
    assert_eq!(members.len(), 4, "{members:?}");
    let reading =
        json!({ "anyOf": [{ "$ref": "#/$defs/Choice" }, { "$ref": "#/$defs/_raw" }], "description": "The latest." });
    assert_eq!(schema["properties"]["Reading"], reading);
    assert_eq!(schema["$defs"]["Mixed"]["required"], json!(["A", "B", "C"]));
    assert_eq!(schema["$defs"]["Choice"]["anyOf"][0]["properties"]["Kind"], json!({ "enum": ["Whole", 1] }));
    let schema =
        FOM.interaction_schema(FOM.interaction_class_named("Calibrate").unwrap().handle(), Edition::Hla4).unwrap();
    assert_eq!(
        schema["$defs"]["Pairs"],
        json!({ "type": "array", "items": { "$ref": "#/$defs/Pair" }, "minItems": 2, "maxItems": 2 })
    );
    assert_eq!(codec("Chain").schema()["$defs"]["Chain"]["anyOf"][0]["properties"]["More"], json!({ "enum": [true] }));
}

#[test]
fn an_array_of_one_or_more_may_be_empty_and_any_other_outside_its_cardinality_arrives_raw() {
    let rows = [
        ("Some", "HLAinteger16BE", "[1..2]"),
        ("Several", "HLAinteger16BE", "[2..3]"),
        ("Word", "HLAunicodeChar", "[1..2]"),
    ];
    let rows = rows.map(|(name, of, size)| {
        format!("<arrayData name='{name}' dataType='{of}' cardinality='{size}' encoding='HLAvariableArray'/>")
    });
    let fom = crate::samples::merge(wshla_api::Edition::Hla4, &[crate::samples::types(&rows.concat())]).unwrap();
    for (name, count, shown) in [
        ("Some", 0, "[]"),
        ("Some", 3, "expected Some (at most 2 elements), found 3"),
        ("Several", 1, "expected Several (at least 2 elements), found 1"),
        ("Word", 2, "\"AA\""),
        ("Word", 3, "expected Word (at most 2 elements), found 3"),
    ] {
        let (codec, mut json) = (fom.codec(name, wshla_api::Edition::Hla4).unwrap(), Vec::new());
        let bytes = [vec![0, 0, 0, count], b"\0A".repeat(count.into())].concat();
        codec.decode_or_raw(&bytes, &mut json);
        let json = String::from_utf8(json).unwrap();
        assert!(json.contains(shown), "{json}");
        assert_eq!(codec.to_bytes(&json).unwrap(), bytes);
    }
}
