//! The catalogue against the table of IEEE's protobuf fields: a sample of every message, built from the table alone,
//! must decode and encode back to the same bytes.

use std::collections::BTreeMap;

use bytes::Bytes;
use prost::encoding::{WireType, encode_key, encode_varint};
use wshla_api::protobuf::{self, Content};
use wshla_api::*;
use wshla_fedpro::message::{Encoded, decode_call, decode_callback, decode_response};

struct Row {
    name: String,
    number: u32,
    kind: String,
    is_repeated: bool,
}

/// The fields of each message, and the values of each enumeration.
struct Table(BTreeMap<String, Vec<Row>>);

impl Table {
    fn read() -> Self {
        let folder = std::env::var_os("WSHLA_TEST_DATA").expect("WSHLA_TEST_DATA must name the folder of test data");
        let path = std::path::Path::new(&folder).join("reference/federate-protocol-fields.tsv");
        let mut table = BTreeMap::<_, Vec<_>>::new();
        for line in std::fs::read_to_string(path).unwrap().lines().skip(1) {
            let [_, owner, name, number, kind, label, _] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
            let is_repeated = label == "repeated";
            let row = number.parse().map(|number| Row { name: name.into(), number, kind: kind.into(), is_repeated });
            table.entry(owner.into()).or_default().extend(row);
        }
        Self(table)
    }

    /// One field, with content that differs from that of every other, so that no mix-up goes unseen.
    fn sample(&self, row: &Row, next: &mut u8, out: &mut Vec<u8>) {
        *next += 1;
        let mut put_number = |value| {
            encode_key(row.number, WireType::Varint, out);
            encode_varint(value, out);
        };
        let content = match (row.kind.split_once(':').unwrap_or((&row.kind, "")), row.name.as_str()) {
            (("bool", _), _) => return put_number(1),
            (("uint32", _), _) => return put_number(1000 + u64::from(*next)),
            (("enum", name), _) => return put_number(self.0[name].last().unwrap().number.into()),
            (("double", _), _) => return out.extend([9].into_iter().chain(2.5f64.to_le_bytes())),
            (("string", _), "logicalTimeImplementationName") => b"HLAinteger64Time".to_vec(),
            (("string", _), _) => format!("text {next} é").into_bytes(),
            (("bytes", _), _) => vec![*next; 8],
            ((_, message), _) => {
                let mut fields = Vec::new();
                // A module is one of three choices.
                let rows = &self.0[message];
                let rows = if message == "FomModule" { &rows[usize::from(*next) % 3..][..1] } else { rows };
                for row in rows {
                    (0..=u8::from(row.is_repeated)).for_each(|_| self.sample(row, next, &mut fields));
                }
                fields
            }
        };
        protobuf::put_delimited(out, row.number, &content);
    }

    fn message(&self, row: &Row) -> Bytes {
        let mut bytes = Vec::new();
        self.sample(row, &mut (row.number as u8 % 3), &mut bytes);
        bytes.into()
    }
}

/// The message's number and fields, whose order protobuf leaves free.
fn fields(mut message: &[u8]) -> (u32, Vec<(u32, Content<'_>)>) {
    let (number, content) = protobuf::take_field(&mut message).unwrap();
    let mut rest = content.bytes().unwrap();
    let mut fields: Vec<_> = std::iter::from_fn(|| protobuf::take_field(&mut rest).ok()).collect();
    fields.sort_by_key(|(number, _)| *number);
    (number, fields)
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_call_and_response_matches_the_reference() {
    let table = Table::read();
    assert_eq!(table.0["CallRequest"].len(), 178);
    assert_eq!(Service::ALL.iter().flat_map(|service| service.signature().wire).count(), 178);
    for row in &table.0["CallRequest"] {
        let request = table.message(row);
        let (form, call) = decode_call(&request, &request, TimeType::Integer64).unwrap();
        let name = call.service().name();
        let stem = name.trim_end_matches("WithRegions").trim_end_matches("Attributes");
        assert!(row.name.starts_with(stem), "{} is taken for {name}", row.name);
        let again = Encoded::default().call(&call, None).unwrap().to_bytes();
        match row.number {
            // A single module is sent on as a list of one.
            6 | 7 => assert_eq!(decode_call(&again, &again, TimeType::Integer64).unwrap().1, call),
            _ => assert_eq!(fields(&again), fields(&request), "{}", row.name),
        }
        let response = table.message(table.0["CallResponse"].iter().find(|it| it.number == row.number + 1).unwrap());
        let reply = match decode_response(&response, &response, call.service(), TimeType::Integer64).unwrap() {
            Reply::Retraction(Retraction(None)) => Reply::Done(()),
            reply => reply,
        };
        assert_eq!(Encoded::default().reply(form, &reply).to_bytes(), response, "{}", row.name);
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_callback_matches_the_reference() {
    let table = Table::read();
    assert_eq!(table.0["CallbackRequest"].len(), 62);
    assert_eq!(CallbackKind::ALL.iter().flat_map(|kind| kind.signature().wire).count(), 62);
    for row in &table.0["CallbackRequest"] {
        let request = table.message(row);
        let callback = decode_callback(&request, &request, TimeType::Integer64).unwrap();
        assert!(row.name.starts_with(callback.kind().name()), "{} is taken for {callback:?}", row.name);
        assert_eq!(Encoded::default().callback(&callback).to_bytes(), request, "{}", row.name);
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_enumerator_has_its_reference_number() {
    fn check<E: Enumeration>(table: &Table) {
        let ours = E::ALL.iter().map(|value| (value.number() as u32, value.name().to_uppercase()));
        let theirs = table.0[E::NAME].iter().map(|row| (row.number, row.name.replace('_', "")));
        assert_eq!(ours.collect::<Vec<_>>(), theirs.collect::<Vec<_>>());
    }
    let table = Table::read();
    check::<OrderType>(&table);
    check::<ResignAction>(&table);
    check::<ServiceGroup>(&table);
    check::<SynchronizationPointFailureReason>(&table);
    check::<SaveFailureReason>(&table);
    check::<RestoreFailureReason>(&table);
    check::<SaveStatus>(&table);
    check::<RestoreStatus>(&table);
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn no_damage_to_a_call_makes_the_decoder_panic() {
    let table = Table::read();
    for row in &table.0["CallRequest"] {
        let sound = table.message(row);
        for at in 0..sound.len() {
            let cut = sound.slice(..at);
            let fault = decode_call(&cut, &cut, TimeType::Float64).unwrap_err();
            assert!(fault.message().starts_with("malformed call: "), "{fault}");
            for byte in [0, 1, 0x0A, 0x7F, 0xFF] {
                let damaged = Bytes::from([&sound[..at], &[byte], &sound[at + 1..]].concat());
                _ = decode_call(&damaged, &damaged, TimeType::Float64);
            }
        }
    }
}
