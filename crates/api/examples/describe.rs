//! Prints the catalogue as JSON. `clients/generate` keeps that in `clients/catalogue.json`, from which the C, C++, Java,
//! Python and TypeScript libraries are generated. Types are spelled as in Rust.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wshla_api::catalogue::{Describer, Signature};
use wshla_api::*;

/// The name of a type, without the paths of its parts.
fn type_name<T>() -> String {
    let parts = std::any::type_name::<T>().split_inclusive('<');
    parts.map(|part| part.rsplit("::").next().unwrap_or(part)).collect()
}

#[derive(Default)]
struct Types(Vec<String>);

impl<T> Describer<T> for Types {
    fn describe(&mut self, _: usize) {
        self.0.push(type_name::<T>());
    }
}

fn entry(signature: &Signature, variant: String, types: Types) -> Value {
    let arguments = signature.arguments.iter().zip(types.0).map(|(name, of)| json!({ "name": name, "type": of }));
    json!({
        "name": signature.name,
        "variant": variant,
        "group": signature.group.name(),
        "description": signature.description,
        "arguments": Vec::from_iter(arguments),
    })
}

fn service(&service: &Service) -> Value {
    let (mut arguments, mut result) = (Types::default(), Types::default());
    service.describe(&mut arguments);
    service.describe_result(&mut result);
    let declared = |edition| {
        let mut seen = BTreeSet::new();
        Vec::from_iter(service.declared_exceptions(edition).filter(|name| seen.insert(*name)))
    };
    let mut entry = entry(service.signature(), format!("{service:?}"), arguments);
    entry["result"] = json!(result.0[0]);
    entry["exceptions"] = json!({ "2010": declared(Edition::Evolved), "2025": declared(Edition::Hla4) });
    entry
}

fn callback(&kind: &CallbackKind) -> Value {
    let mut arguments = Types::default();
    kind.describe(&mut arguments);
    entry(kind.signature(), format!("{kind:?}"), arguments)
}

fn exception(&kind: &ExceptionKind) -> Value {
    json!({ "variant": format!("{kind:?}"), "names": { "2010": kind.name_in(Edition::Evolved), "2025": kind.name() } })
}

fn enumeration<E: Enumeration>() -> Value {
    json!({ "name": E::NAME, "values": Vec::from_iter(E::ALL.iter().map(|value| value.name())) })
}

fn field<T>(name: &str, _: T) -> Value {
    json!({ "name": name, "type": type_name::<T>() })
}

/// The compiler checks that each record's fields are all listed.
macro_rules! records {
    ($($record:ident { $($field:ident),* })*) => {[$({
        let $record { $($field),* } = $record::default();
        json!({ "name": stringify!($record), "fields": [$(field(pastey::paste!(stringify!([<$field:lower_camel>])), $field)),*] })
    }),*]};
}

fn main() {
    let enumerations = [
        enumeration::<OrderType>(),
        enumeration::<ResignAction>(),
        enumeration::<ServiceGroup>(),
        enumeration::<SynchronizationPointFailureReason>(),
        enumeration::<SaveFailureReason>(),
        enumeration::<RestoreFailureReason>(),
        enumeration::<SaveStatus>(),
        enumeration::<RestoreStatus>(),
        enumeration::<SettingsResult>(),
    ];
    let records = records! {
        RtiConfiguration { name, address, settings }
        ConfigurationResult { configuration_used, address_used, settings, message }
        Credentials { kind, data }
        Joined { federate, time_type }
        FederationInfo { name, time_implementation }
        MemberInfo { name, federate_type }
        FederateSaveStatus { federate, status }
        FederateRestoreStatus { before, after, status }
        RangeBounds { lower, upper }
        DimensionRange { dimension, bounds }
        AttributeRegions { attributes, regions }
    };
    let sections: [(_, Vec<_>); _] = [
        ("services", Service::ALL.iter().map(service).collect()),
        ("callbacks", CallbackKind::ALL.iter().map(callback).collect()),
        ("exceptions", ExceptionKind::ALL.iter().map(exception).collect()),
        ("enumerations", enumerations.into()),
        ("records", records.into()),
    ];
    // One entry a line, so that a change to the catalogue is a short diff.
    let lines = |entries: Vec<Value>| Vec::from_iter(entries.iter().map(Value::to_string)).join(",\n");
    println!("{{{}}}", sections.map(|(name, entries)| format!("\"{name}\": [\n{}\n]", lines(entries))).join(",\n"));
}
