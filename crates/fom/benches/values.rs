//! Values converted in a second on one core: `cargo bench -p wshla-fom`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wshla_api::Edition;
use wshla_fom::{ByteStrings, Fom, Module, ValueTree};

/// Each type that is measured takes 256 bytes.
const FOM: &str = r#"<objectModel><dataTypes>
  <enumeratedDataTypes><enumeratedData name="Force" representation="HLAinteger32BE">
    <enumerator name="Friendly" value="1"/><enumerator name="Opposing" value="2"/>
  </enumeratedData></enumeratedDataTypes>
  <arrayDataTypes>
    <arrayData name="Doubles" dataType="HLAfloat64BE" cardinality="32"/>
    <arrayData name="Tracks" dataType="Track" cardinality="4"/>
  </arrayDataTypes>
  <fixedRecordDataTypes>
    <fixedRecordData name="Vector">
      <field name="X" dataType="HLAfloat64BE"/><field name="Y" dataType="HLAfloat64BE"/>
      <field name="Z" dataType="HLAfloat64BE"/>
    </fixedRecordData>
    <fixedRecordData name="Track">
      <field name="Number" dataType="HLAinteger64BE"/><field name="Force" dataType="Force"/>
      <field name="IsFrozen" dataType="HLAboolean"/>
      <field name="Location" dataType="Vector"/><field name="Velocity" dataType="Vector"/>
    </fixedRecordData>
  </fixedRecordDataTypes>
</dataTypes></objectModel>"#;

const TRACK: &str = r#"{"Number":1516,"Force":"Opposing","IsFrozen":false,
"Location":{"X":3097153.7041862,"Y":1010965.1983521,"Z":5464210.0392217},"Velocity":{"X":211.375,"Y":-40.0625,"Z":3.1}}"#;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Track {
    number: i64,
    force: Force,
    is_frozen: bool,
    location: Vector,
    velocity: Vector,
}

#[derive(Serialize, Deserialize)]
enum Force {
    Friendly,
    Opposing,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Vector {
    x: f64,
    y: f64,
    z: f64,
}

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The best of many short runs, which leaves out those that the machine interrupted.
fn rate(mut convert: impl FnMut(&mut Vec<u8>)) -> f64 {
    let (start, mut out, mut best) = (Instant::now(), Vec::new(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(300) {
        let run = Instant::now();
        for _ in 0..200 {
            out.clear();
            convert(black_box(&mut out));
        }
        best = best.min(run.elapsed());
    }
    200.0 / best.as_secs_f64()
}

/// `T` is the value's type in Rust.
fn measure<T: Serialize + DeserializeOwned>(fom: &Fom, name: &str, json: &str) -> Result {
    let codec = fom.codec(name, Edition::Hla4).ok_or(name)?;
    let (bytes, value) = (codec.to_bytes(json)?, serde_json::from_str::<T>(json)?);
    assert_eq!(bytes.len(), 256);
    let rates = [
        rate(|out| codec.encode(black_box(json), out).unwrap()),
        rate(|out| codec.decode(black_box(&bytes), out).unwrap()),
        rate(|out| {
            let tree = ValueTree::from_serialize(black_box(&value)).unwrap();
            codec.encode_value(tree.root(), ByteStrings::Base64, out).unwrap()
        }),
        rate(|_| {
            let mut tree = ValueTree::default();
            codec.decode_value(black_box(&bytes), &mut tree).unwrap();
            black_box(T::deserialize(tree.root()).unwrap());
        }),
    ];
    println!("{name:16}{}", rates.map(|rate| format!("{rate:14.0}")).concat());
    Ok(())
}

fn main() -> Result {
    let fom = Fom::new(None, Edition::Hla4, vec![Module::parse("values.xml", FOM.as_bytes())?])?;
    let doubles: Vec<_> = (1..=32).map(|number| f64::from(number).sqrt()).collect();
    let titles = ["from JSON /s", "to JSON /s", "from Rust /s", "to Rust /s"];
    println!("{:16}{}", "256 bytes of", titles.map(|title| format!("{title:>14}")).concat());
    measure::<String>(&fom, "HLAopaqueData", &format!("\"{}\"", "V1NI".repeat(84)))?;
    measure::<String>(&fom, "HLAunicodeString", &format!("\"{}\"", "wshla ".repeat(21)))?;
    measure::<Vec<f64>>(&fom, "Doubles", &serde_json::to_string(&doubles)?)?;
    measure::<Vec<Track>>(&fom, "Tracks", &format!("[{}]", [TRACK; 4].join(",")))
}
