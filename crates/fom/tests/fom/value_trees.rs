//! Values in memory give the bytes, the values and the errors that their JSON text gives.

use std::collections::BTreeMap;
use std::fmt::Debug;

use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};
use wshla_api::Edition;
use wshla_fom::{ByteStrings, Codec, Fom, NumberKind, NumberType, PackedType, ValueError, ValueTree};

use crate::encodings::{FOM, bytes, codec};
use crate::random::draw;
use crate::samples::{Set, merge, types};

const NUMBERS: [&str; 9] = [
    "HLAoctet",
    "HLAinteger16LE",
    "HLAinteger32BE",
    "HLAunsignedInteger32LE",
    "HLAinteger64BE",
    "HLAunsignedInteger64BE",
    "HLAfloat32BE",
    "HLAfloat64BE",
    "HLAfloat64LE",
];

fn encode_tree(codec: Codec<'_>, tree: &ValueTree) -> Result<Vec<u8>, ValueError> {
    let mut bytes = Vec::new();
    codec.encode_value(tree.root(), ByteStrings::Base64, &mut bytes).map(|()| bytes)
}

fn encode(codec: Codec<'_>, value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, ValueError> {
    encode_tree(codec, &ValueTree::from_serialize(value).unwrap())
}

fn decode<T: DeserializeOwned>(codec: Codec<'_>, bytes: &[u8]) -> Result<T, String> {
    let mut tree = ValueTree::default();
    codec.decode_value_or_raw(bytes, &mut tree);
    T::deserialize(tree.root()).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_encodes_as_json(codec: Codec<'_>, value: &(impl Serialize + ?Sized)) -> Option<Vec<u8>> {
    let (text, bytes) = (serde_json::to_string(value).unwrap(), encode(codec, value));
    assert_eq!(bytes, codec.to_bytes(&text), "{} {text}", codec.type_name());
    bytes.ok()
}

/// Compares debug output, which tells the two zeros apart. An error lacks only its line and column.
#[track_caller]
fn assert_decodes_as_json<T: DeserializeOwned + Debug>(codec: Codec<'_>, bytes: &[u8]) -> Option<T> {
    let mut text = Vec::new();
    codec.decode_or_raw(bytes, &mut text);
    let text = String::from_utf8(text).unwrap();
    let cause = |error: serde_json::Error| error.to_string().split(" at line ").next().unwrap().to_owned();
    let (wanted, found) = (serde_json::from_str::<T>(&text).map_err(cause), decode::<T>(codec, bytes));
    assert_eq!(format!("{found:?}"), format!("{wanted:?}"), "{} {text}", codec.type_name());
    found.ok()
}

/// Changes one part of a value, which mostly makes it wrong.
fn spoil(value: &mut Json, rng: &mut Rng) {
    let odd = json!([null, true, -1, 3.0, 0.5, 256, 1e39, u64::MAX, "", "7", "NaN", "€", "AQ==", [], [1], {}, {"$base64": "AQ=="}]);
    let odd = rng.choice(odd.as_array().unwrap()).unwrap().clone();
    match (&mut *value, rng.u8(..8)) {
        (Json::Array(items), 0) => items.push(odd),
        (Json::Array(items), 1) => _ = items.pop(),
        (Json::Array(items), 3..) if !items.is_empty() => spoil(rng.choice(items).unwrap(), rng),
        (Json::Object(fields), 0) => {
            fields.insert(rng.choice(["A", "Padding", "$base64", "$error"]).unwrap().into(), odd);
        }
        (Json::Object(fields), 1) => fields.retain(|_, _| rng.bool()),
        (Json::Object(fields), 3..) if !fields.is_empty() => spoil(rng.choice(fields.values_mut()).unwrap(), rng),
        _ => *value = odd,
    }
}

fn compare_every_type(fom: &Fom, rounds: usize) {
    let (mut rng, mut taken, mut refused) = (Rng::with_seed(17), 0, 0);
    for data_type in fom.data_types(Edition::Hla4) {
        let codec = fom.codec(&data_type.name, Edition::Hla4).unwrap();
        let schema = codec.schema();
        for _ in 0..rounds {
            let mut value = draw(&schema, &mut rng);
            if let Some(mut bytes) = assert_encodes_as_json(codec, &value) {
                taken += 1;
                assert_decodes_as_json::<Json>(codec, &bytes).unwrap();
                if let Some(byte) = rng.choice(&mut bytes) {
                    *byte = rng.u8(..);
                }
                bytes.truncate(rng.usize(..=2 * bytes.len()));
                assert_decodes_as_json::<Json>(codec, &bytes).unwrap();
            }
            spoil(&mut value, &mut rng);
            refused += usize::from(assert_encodes_as_json(codec, &value).is_none());
        }
    }
    let all = fom.data_types(Edition::Hla4).count() * rounds;
    assert!(taken > all * 9 / 10 && refused > all / 2, "{taken} taken and {refused} refused of {all}");
}

#[test]
fn random_values_of_every_encoding_convert_as_their_json_does() {
    compare_every_type(&FOM, 200);
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn random_values_of_real_foms_convert_as_their_json_does() {
    for set in ["rpr2-link16-link11", "netn4-hla4", "spacefom"] {
        compare_every_type(&Set::named(set).load(), 10);
    }
}

/// Any bits, a number of a usual size, or one that is halfway between two 32-bit floats.
fn double(rng: &mut Rng) -> f64 {
    let single = f32::from_bits(rng.u32(..));
    let halfway = (f64::from(single) + f64::from(single.next_up())) / 2.0;
    let whole = rng.i64(..) >> rng.u32(..64);
    let all = [f64::from_bits(rng.u64(..)), rng.f64() * 1e3, whole as f64, halfway, -0.0];
    rng.choice(all).filter(|number| number.is_finite()).unwrap_or(7.038531e-26)
}

#[test]
fn each_of_rusts_numbers_converts_to_each_of_hlas_as_its_digits_do() {
    let mut rng = Rng::with_seed(17);
    for codec in NUMBERS.map(codec) {
        for _ in 0..3_000 {
            let (double, whole) = (double(&mut rng), rng.i128(..) >> rng.u32(56..128));
            let single = Some(double as f32).filter(|number| number.is_finite()).unwrap_or(f32::MAX);
            let all = [
                assert_encodes_as_json(codec, &double),
                assert_encodes_as_json(codec, &single),
                assert_encodes_as_json(codec, &whole),
                assert_encodes_as_json(codec, &whole.to_string()),
            ];
            for bytes in all.iter().flatten() {
                assert_decodes_as_json::<f32>(codec, bytes);
                assert_decodes_as_json::<f64>(codec, bytes);
                assert_decodes_as_json::<String>(codec, bytes);
                if assert_decodes_as_json::<Json>(codec, bytes).unwrap().is_number() {
                    assert_decodes_as_json::<i64>(codec, bytes);
                    assert_decodes_as_json::<u8>(codec, bytes);
                }
            }
        }
    }
}

#[test]
fn a_number_that_json_has_as_a_string_is_also_one_of_rusts_own() {
    let (double, single, long) = (codec("HLAfloat64BE"), codec("HLAfloat32BE"), codec("HLAinteger64BE"));
    assert_eq!(encode(double, &-f32::NAN), Ok(bytes("7FF80000 00000000")));
    assert_eq!(encode(single, &f64::NEG_INFINITY), Ok(bytes("FF800000")));
    assert!(decode::<f32>(double, &bytes("7FF80000 00000000")).unwrap().is_nan());
    assert_eq!(decode(single, &bytes("FF800000")), Ok(f64::NEG_INFINITY));
    assert_eq!(decode(single, &bytes("FF800000")), Ok(json!("-Infinity")));
    assert_eq!(decode(long, &i64::MIN.to_be_bytes()), Ok(i64::MIN));
    let error = decode::<u64>(long, &i64::MIN.to_be_bytes()).unwrap_err();
    assert_eq!(error, "invalid value: integer `-9223372036854775808`, expected u64");
}

#[derive(Debug, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Whole,
    A,
    B,
}

#[derive(Debug, Serialize, Deserialize)]
struct Newtype(i32);

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "Kind")]
enum Tagged {
    Whole {
        #[serde(rename = "Int")]
        int: Newtype,
    },
    Real {
        #[serde(rename = "Float")]
        float: f32,
    },
    Nothing,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Text(String),
    Three(i8, Option<u64>, f32),
}

#[derive(Debug, Serialize, Deserialize)]
enum External {
    Kind(Name),
    Tuple(u8, u8),
    Struct { a: () },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Flattened {
    b: u8,
    #[serde(flatten)]
    rest: BTreeMap<String, Json>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE", deny_unknown_fields)]
struct Strict {
    a: Box<RawValue>,
}

/// Tries a value with every type of the FOM, and its type with a value of each of those.
#[track_caller]
fn compare_with_every_type<T: Serialize + DeserializeOwned + Debug>(value: T, fitting: Option<&str>) {
    let mut rng = Rng::with_seed(17);
    for data_type in FOM.data_types(Edition::Hla4) {
        let codec = codec(&data_type.name);
        let bytes = assert_encodes_as_json(codec, &value);
        if fitting == Some(&data_type.name) {
            assert_decodes_as_json::<T>(codec, &bytes.unwrap()).unwrap();
        }
        let Ok(bytes) = codec.to_bytes(&draw(&codec.schema(), &mut rng).to_string()) else { continue };
        let text = codec.to_json(&bytes).unwrap();
        let wanted = serde_json::from_str::<T>(&text).ok();
        assert_eq!(format!("{:?}", decode::<T>(codec, &bytes).ok()), format!("{wanted:?}"), "{text}");
    }
}

#[test]
fn every_shape_of_serde_has_the_form_that_it_has_in_json() {
    let raw = |json: &str| RawValue::from_string(json.into()).unwrap();
    compare_with_every_type(Name::Whole, Some("Kind"));
    compare_with_every_type('é', Some("HLAunicodeChar"));
    compare_with_every_type(Some(true), Some("HLAboolean"));
    compare_with_every_type((), None);
    compare_with_every_type(std::ffi::CString::new("abc").unwrap(), Some("Triple"));
    compare_with_every_type([[1, 2, 3], [4, 5, 6]], Some("Grid"));
    compare_with_every_type((1u8, 2u8), Some("Few"));
    compare_with_every_type(Tagged::Whole { int: Newtype(7) }, Some("Choice"));
    compare_with_every_type(Tagged::Real { float: 0.1 }, Some("Choice"));
    compare_with_every_type(Tagged::Nothing, Some("Choice"));
    compare_with_every_type(Untagged::Three(-1, Some(2), 3.0), Some("Triple"));
    compare_with_every_type(Untagged::Text("SGk=".into()), Some("HLAopaqueData"));
    compare_with_every_type(External::Kind(Name::A), None);
    compare_with_every_type(External::Tuple(1, 2), None);
    compare_with_every_type(External::Struct { a: () }, None);
    compare_with_every_type(BTreeMap::from([(Name::A, 1), (Name::B, 2)]), Some("Pair"));
    compare_with_every_type(Flattened { b: 1, rest: [("A".into(), json!(2))].into() }, Some("Pair"));
    compare_with_every_type(Flattened { b: 1, rest: [("B".into(), json!(2))].into() }, None);
    compare_with_every_type(Strict { a: raw("[1,2.5]") }, None);
    compare_with_every_type(raw(r#"{"B":2,"A":1}"#), Some("Pair"));
    compare_with_every_type(raw(r#"{"A":1,"B":[null,true,"\n"],"A":1}"#), None);
    compare_with_every_type(raw("7.038531e-26"), Some("Metres"));
    assert_encodes_as_json(codec("Pair"), &BTreeMap::from([(1, 2)]));
    assert!(
        matches!(decode(codec("Choice"), &[3]), Err::<External, _>(why) if why.starts_with("unknown variant `Nothing`"))
    );
    assert!(
        matches!(decode(codec("Choice"), &[9]), Err::<External, _>(why) if why.starts_with("invalid type: integer"))
    );
    let error = ValueTree::from_serialize(&BTreeMap::from([([1], 2)])).err().unwrap();
    assert_eq!(error.to_string(), "key must be a string");
}

fn numbers(of: NumberType, bytes: &[u8]) -> ValueTree {
    let mut tree = ValueTree::default();
    tree.push_numbers(of, bytes.to_vec().into());
    tree
}

#[test]
fn numbers_in_bulk_encode_as_a_list_of_them_does() {
    let elements = Vec::from_iter(NUMBERS[1..].iter().copied().chain(["HLAboolean", "HLAASCIIstring"]));
    let row = |of: &&str| {
        format!("<arrayData name='{of}s' dataType='{of}' cardinality='[2..4]' encoding='HLAvariableArray'/>")
    };
    let fom = merge(Edition::Hla4, &[types(&String::from_iter(elements.iter().map(row)))]).unwrap();
    let (mut rng, mut taken) = (Rng::with_seed(17), 0);
    for _ in 0..20_000 {
        let kinds = [NumberKind::Boolean, NumberKind::Signed, NumberKind::Unsigned, NumberKind::Float];
        let Some(of) = NumberType::new(rng.choice(kinds).unwrap(), 1 << rng.u8(..4), rng.bool()) else { continue };
        let codec = fom.codec(&format!("{}s", rng.choice(&elements).unwrap()), Edition::Hla4).unwrap();
        let bytes = Vec::from_iter((0..rng.usize(..6) * of.size()).map(|_| rng.u8(..0x70) * u8::from(rng.bool())));
        let tree = numbers(of, &bytes);
        let (found, text) = (encode_tree(codec, &tree), tree.root().to_string());
        assert_eq!(found, codec.to_bytes(&text), "{of:?} {text}");
        taken += usize::from(found.is_ok());
    }
    assert!(taken > 2_000, "{taken}");
}

#[test]
fn numbers_in_bulk_fill_the_fields_of_a_record_in_order() {
    let octets = |bytes| numbers(NumberType::new(NumberKind::Unsigned, 1, false).unwrap(), bytes);
    assert_eq!(encode_tree(codec("Filled"), &octets(&[1, 2])), Ok(bytes("0100 0000 02")));
    let error = encode_tree(codec("Filled"), &octets(&[1, 2, 3])).unwrap_err();
    assert_eq!(error.to_string(), "expected Filled (the fields A, B), found 3 numbers");
}

#[test]
fn a_packed_value_has_only_its_numbers_in_the_machines_byte_order() {
    let [short, int] = [|it: i32| (it as i16).to_ne_bytes().to_vec(), |it: i32| it.to_ne_bytes().to_vec()];
    for (name, json, packed) in [
        ("Rank", r#""Journeyman""#, vec![short(-1)]),
        ("Mixed", r#"{"A":7,"B":true,"C":0.5}"#, vec![vec![7, 1], 0.5f64.to_ne_bytes().into()]),
        ("Pairs", r#"[{"A":1,"B":2},{"A":3,"B":4}]"#, vec![int(1), vec![2], int(3), vec![4]]),
        ("Grid", "[[1,2,3],[4,5,6]]", (1..=6).map(short).collect()),
        ("Filled", r#"{"A":1,"Padding":258,"B":2}"#, vec![vec![1, 2]]),
        ("Padded32", r#"{"A":1,"B":2}"#, vec![short(1), vec![2]]),
        ("Lengthless", "[1,2]", vec![short(1), short(2)]),
        ("HLAopaqueData", r#""AQI=""#, vec![vec![1, 2]]),
    ] {
        let (codec, mut found) = (codec(name), Vec::new());
        codec.decode_packed(&codec.to_bytes(json).unwrap(), &mut found).unwrap();
        assert_eq!(found, packed.concat(), "{name}");
        let of = codec.packed_type().unwrap();
        assert!(matches!(of, PackedType::Array(_, None)) || of.size() == found.len(), "{name}");
    }
    for name in ["Choice", "Words", "Nest", "Tokens", "Counted", "Boundaries", "Prose", "HLAunicodeString"] {
        assert_eq!(codec(name).packed_type(), None, "{name}");
    }
}
