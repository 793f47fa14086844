//! Random values of every type of the large FOMs. They are drawn from each type's JSON Schema, which checks that
//! the schema and the codec agree.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;
use serde_json::{Map, Value, json};
use wshla_api::Edition;
use wshla_fom::Codec;

use crate::samples::Set;

/// A value that the schema allows.
pub fn draw(schema: &Value, rng: &mut Rng) -> Value {
    Generator { rng, definitions: &schema["$defs"] }.value(schema, 0).unwrap()
}

struct Generator<'a> {
    rng: &'a mut Rng,
    definitions: &'a Value,
}

impl Generator<'_> {
    fn pick<'v>(&mut self, list: &'v Value) -> &'v Value {
        self.rng.choice(list.as_array().unwrap()).unwrap()
    }

    fn length(&mut self, schema: &Value, least: &str, most: &str, depth: usize) -> usize {
        let (least, most) = (schema[least].as_u64().unwrap(), schema[most].as_u64().unwrap());
        self.rng.u64(least..=most.min(least + if depth > 12 { 0 } else { 3 })) as usize
    }

    fn value(&mut self, schema: &Value, depth: usize) -> Option<Value> {
        if let Some(reference) = schema["$ref"].as_str() {
            let value = self.value(&self.definitions[reference.trim_start_matches("#/$defs/")], depth + 1)?;
            return (!schema["not"]["enum"].as_array().is_some_and(|not| not.contains(&value))).then_some(value);
        }
        if schema["anyOf"].is_array() {
            return (0..50).find_map(|_| {
                let case = self.pick(&schema["anyOf"]);
                self.value(case, depth)
            });
        }
        // Empty raw bytes decode as the alternative itself if it can be empty, so they would not round-trip.
        if schema["allOf"].is_array() {
            return None;
        }
        if let Some(values) = schema["enum"].as_array() {
            return self.rng.choice(values).cloned();
        }
        Some(match (schema["type"].as_str(), schema["format"].as_str()) {
            (None, _) => schema["const"].clone(),
            (Some("boolean"), _) => self.rng.bool().into(),
            (Some("integer"), _) => {
                let (least, most) = (schema["minimum"].as_i64().unwrap(), schema["maximum"].as_i64().unwrap());
                [least, most, self.rng.i64(least..=most)][self.rng.usize(..4).min(2)].into()
            }
            (_, Some("float")) => {
                let number = Some(f32::from_bits(self.rng.u32(..))).filter(|number| number.is_finite())?;
                serde_json::from_str(&serde_json::to_string(&number).unwrap()).unwrap()
            }
            (_, Some("double")) => Some(f64::from_bits(self.rng.u64(..))).filter(|number| number.is_finite())?.into(),
            (_, Some("uuid")) => uuid::Uuid::from_u128(self.rng.u128(..)).to_string().into(),
            (Some("string"), _) => self.string(schema).into(),
            (Some("array"), _) => {
                let length = self.length(schema, "minItems", "maxItems", depth);
                (0..length).map(|_| self.value(&schema["items"], depth)).collect::<Option<_>>()?
            }
            _ => self.object(schema, depth)?,
        })
    }

    fn string(&mut self, schema: &Value) -> String {
        match schema["pattern"].as_str() {
            Some("^-?[0-9]+$") => [i64::MIN, i64::MAX, self.rng.i64(1 << 53..)][self.rng.usize(..3)].to_string(),
            Some("^[0-9]+$") => self.rng.u64(1 << 53..).to_string(),
            _ if schema["contentEncoding"] == "base64" => {
                STANDARD.encode((0..self.rng.usize(30..40)).map(|_| self.rng.u8(..)).collect::<Vec<_>>())
            }
            pattern => {
                let most = schema["maxLength"].as_u64().unwrap();
                let last = pattern.map_or(if most > 1_000 { char::MAX } else { '\u{ffff}' }, |_| '\x7f');
                let least = schema["minLength"].as_u64().unwrap() * if pattern.is_some() { 1 } else { 2 };
                (0..self.rng.u64(least..least + 9).min(most)).map(|_| self.rng.char('\x01'..=last)).collect()
            }
        }
    }

    fn object(&mut self, schema: &Value, depth: usize) -> Option<Value> {
        let mut object = Map::new();
        for name in schema["required"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            object.insert(name.into(), self.value(&schema["properties"][name], depth)?);
        }
        // The two records of the RPR FOM in which one field gives the length of another.
        for (count, array, length) in
            [("Order", "Coefficients", 9), ("NumberOfAppearanceRecords", "EntityAppearance", 2)]
        {
            if object.contains_key(array) && schema["properties"][array]["description"].is_string() {
                let element =
                    if array == "Coefficients" { json!(self.rng.i16(..) as f32) } else { json!(self.rng.u32(..)) };
                object.extend([(count.into(), 2.into()), (array.into(), vec![element; length].into())]);
            }
        }
        Some(object.into())
    }
}

/// Whether `back` equals `sent`. An enumerator that was sent by number or by a synonym may come back by its first name.
fn agrees(sent: &Value, back: &Value, names: &dyn Fn(&Value, &Value) -> bool) -> bool {
    match (sent, back) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b, names)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| agrees(a, b, names)))
        }
        _ => sent == back || names(sent, back),
    }
}

/// Damaged bytes are refused or give JSON that can be sent again. They never cause a panic.
fn damage(codec: Codec<'_>, bytes: &[u8], rng: &mut Rng) {
    let mut damaged = bytes[..if rng.bool() { bytes.len() } else { rng.usize(..=bytes.len()) }].to_vec();
    if !damaged.is_empty() {
        let at = rng.usize(..damaged.len());
        damaged[at] = rng.u8(..);
    }
    let mut json = Vec::new();
    codec.decode_or_raw(&damaged, &mut json);
    let value: Value = serde_json::from_slice(&json).unwrap();
    let again = codec.to_bytes(str::from_utf8(&json).unwrap()).unwrap_or_else(|error| panic!("{value}: {error}"));
    assert!(value.get("$error").is_none() || again == damaged);
}

fn round_trip_every_type(set: &str) {
    let fom = Set::named(set).load();
    let mut numbers = std::collections::HashMap::<&str, Vec<i128>>::new();
    for data_type in fom.data_types(Edition::Hla4) {
        if let wshla_fom::Shape::Enumerated { enumerators, .. } = &data_type.shape {
            enumerators.iter().for_each(|e| numbers.entry(&e.name).or_default().extend(e.numbers().flatten()));
        }
    }
    let values = |value: &Value| match value {
        Value::String(name) => numbers.get(&**name).cloned().unwrap_or_default(),
        Value::Bool(truth) => vec![(*truth).into()],
        other => other.as_i64().map(i128::from).into_iter().collect(),
    };
    let same_enumerator = |a: &Value, b: &Value| !b.is_number() && values(a).iter().any(|n| values(b).contains(n));
    let mut rng = Rng::with_seed(1516);
    for data_type in fom.data_types(Edition::Hla4) {
        let (name, codec) = (&data_type.name, fom.codec(&data_type.name, Edition::Hla4).unwrap());
        assert_eq!(codec.why_raw(), None, "{name}");
        let schema = codec.schema();
        for _ in 0..20 {
            let sent = draw(&schema, &mut rng);
            let bytes = codec.to_bytes(&sent.to_string()).unwrap_or_else(|error| panic!("{name}: {error}\n{sent}"));
            let text = codec.to_json(&bytes).unwrap_or_else(|error| panic!("{name}: {error}\n{sent}"));
            let back = serde_json::from_str(&text).unwrap();
            assert!(agrees(&sent, &back, &same_enumerator), "{name}:\n{sent}\n{back}");
            assert_eq!(codec.to_bytes(&text).unwrap(), bytes, "{name}: {text}");
            damage(codec, &bytes, &mut rng);
        }
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_type_of_rpr_2_round_trips() {
    round_trip_every_type("rpr2-modules");
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_type_of_link_16_and_link_11_round_trips() {
    round_trip_every_type("rpr2-link16-link11");
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_type_of_rpr_3_round_trips() {
    round_trip_every_type("rpr3-modules");
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_type_of_netn_4_round_trips() {
    round_trip_every_type("netn4-hla4");
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_type_of_the_space_fom_round_trips() {
    round_trip_every_type("spacefom");
}
