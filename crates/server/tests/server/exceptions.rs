//! A federate gets only the exceptions that its edition declares for the service. `interop` compares those lists with
//! IEEE's WSDL and with the Java APIs.

use serde_json::json;
use wshla_api::*;
use wshla_fedpro::FrameType;

use crate::harness::*;

const EDITIONS: [Edition; 2] = [Edition::Evolved, Edition::Hla4];

fn connect(edition: Edition, token: &str) -> Call {
    let version = if edition == Edition::Evolved { "API.version=IEEE 1516-2010" } else { "" };
    let configuration = RtiConfiguration { settings: version.into(), ..Default::default() };
    Call::Connect { configuration: Some(configuration), credentials: Some(Credentials::password(token)) }
}

/// The name and the message of the exception that answers the last call, as they are on the wire.
fn thrown(raw: &mut Raw) -> Option<[String; 2]> {
    let response = std::iter::from_fn(|| raw.read()).find(|frame| frame.kind == FrameType::CallResponse).unwrap();
    let (number, content) = protobuf::take_field(&mut &response.payload[4..]).unwrap();
    let mut fields = content.bytes().ok().filter(|_| number == 1)?;
    Some(
        [(); 2]
            .map(|()| String::from_utf8(protobuf::take_field(&mut fields).unwrap().1.bytes().unwrap().into()).unwrap()),
    )
}

fn name_thrown_by(raw: &mut Raw, call: &Call) -> String {
    raw.send_call(call);
    thrown(raw).unwrap()[0].clone()
}

#[test]
fn any_exception_becomes_one_that_the_service_declares_and_keeps_its_cause() {
    for (service, edition) in Service::ALL.iter().flat_map(|service| EDITIONS.map(|edition| (*service, edition))) {
        let declared: Vec<_> = service.declared_exceptions(edition).collect();
        for &kind in ExceptionKind::ALL {
            let given = Exception::new(kind, "the cause").as_declared(service, edition);
            assert!(declared.contains(&given.kind().name_in(edition)), "{service:?} {edition:?} {given}");
            assert!(given.message().ends_with("the cause"));
            if declared.contains(&kind.name_in(edition)) || given.kind() == ExceptionKind::RtiInternalError {
                assert_eq!(given.original_kind(), kind);
            }
        }
    }
}

/// Each form of each call is sent with no arguments, and with two kinds of wrong ones in each of its fields.
#[test]
fn every_call_is_refused_with_an_exception_that_is_declared_for_it() {
    let world = World::new();
    let forms =
        || Service::ALL.iter().flat_map(|service| service.signature().wire.iter().map(move |form| (service, form)));
    let mut undeclared = std::collections::BTreeSet::new();
    for (edition, steps) in EDITIONS.into_iter().flat_map(|edition| [(edition, 1), (edition, 2)]) {
        for (service, form) in forms() {
            let mut raw = Raw::open(world.server.address());
            let (federate_type, federation) = ("test".into(), "road".into());
            let join = Call::JoinFederationExecution { name: None, federate_type, federation, modules: Vec::new() };
            [connect(edition, ""), join].into_iter().take(steps).for_each(|call| _ = raw.call(call).unwrap());
            let wrong = (1..=form.fields.len() as u8)
                .flat_map(|field| [vec![field << 3, 99], vec![field << 3 | 2, 3, 1 << 3 | 2, 1, 99]]);
            for arguments in wrong.chain([Vec::new()]) {
                let mut payload = Vec::new();
                protobuf::put_delimited(&mut payload, form.number, &arguments);
                raw.send(FrameType::CallRequest, &payload);
                let Some([name, message]) = thrown(&mut raw) else { continue };
                assert!(service.declared_exceptions(edition).any(|it| it == name), "{service:?} {edition:?}: {name}");
                let cause = message.split_once(": ").and_then(|(cause, _)| ExceptionKind::named(cause));
                undeclared.extend(cause.map(|cause| (*service, cause)));
            }
            _ = raw.call(Call::ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest });
        }
    }
    // Only for a number that is no enumerator does the standard lack an exception. Its APIs cannot send one.
    use {ExceptionKind::*, Service::*};
    let orders = [ChangeAttributeOrderType, ChangeDefaultAttributeOrderType, ChangeInteractionOrderType];
    let expected = orders.map(|service| (service, InvalidOrderType));
    assert_eq!(
        Vec::from_iter(undeclared),
        [&expected[..], &[(SetAutomaticResignDirective, InvalidResignAction)]].concat()
    );
}

#[test]
fn an_invalid_module_has_the_name_that_each_client_knows() {
    let world = World::new();
    let invalid = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><interactions>
        <interactionClass><name>HLAinteractionRoot</name>
          <interactionClass><name>Honk</name><order>Sideways</order></interactionClass>
        </interactionClass></interactions></objectModel>"#;
    // Pitch's Evolved adapter for Java sends a file's base name, and turns ErrorReadingFOM into ErrorReadingFDD.
    for (edition, file, expected) in [
        (Edition::Hla4, "honk.xml", "InvalidFOM"),
        (Edition::Evolved, "foms/honk.xml", "ErrorReadingFDD"),
        (Edition::Evolved, "honk.xml", "ErrorReadingFOM"),
    ] {
        let mut raw = Raw::open(world.server.address());
        raw.call(connect(edition, "")).unwrap();
        let modules = || vec![FomModule::File { name: file.into(), content: invalid.into() }];
        let (federation, federate_type) = (|name: &str| name.into(), "test".into());
        for call in [
            Call::CreateFederationExecution {
                federation: federation("lane"),
                modules: modules(),
                mim: None,
                time_implementation: None,
            },
            Call::JoinFederationExecution {
                name: None,
                federate_type,
                federation: federation("road"),
                modules: modules(),
            },
        ] {
            assert_eq!(name_thrown_by(&mut raw, &call), expected);
        }
    }
}

#[test]
fn a_url_that_is_not_fetched_has_the_name_that_the_java_adapter_knows() {
    let world = World::new();
    let mut raw = Raw::open(world.server.address());
    raw.call(connect(Edition::Evolved, "")).unwrap();
    let modules = vec![FomModule::Designator(format!("{}/road.xml", world.url))];
    let create =
        Call::CreateFederationExecution { federation: "a".into(), modules, mim: None, time_implementation: None };
    assert_eq!(name_thrown_by(&mut raw, &create), "CouldNotOpenFOM");
}

#[test]
fn a_refusal_for_the_token_is_declared_only_where_the_edition_has_one() {
    let world = World::with(|config| config.tokens = true);
    let token = world.issue(json!({ "role": "federate" }));
    for (edition, year, on_connect, on_destroy) in [
        (Edition::Evolved, 2010, "ConnectionFailed", "RTIinternalError"),
        (Edition::Hla4, 2025, "Unauthorized", "Unauthorized"),
    ] {
        let mut raw = Raw::open(world.server.address());
        assert_eq!(name_thrown_by(&mut raw, &connect(edition, "")), on_connect);
        raw.call(connect(edition, &token)).unwrap();
        assert_eq!(
            name_thrown_by(&mut raw, &Call::DestroyFederationExecution { federation: "road".into() }),
            on_destroy
        );

        let web = Json::new(&world.url).bearing(&token).connected(&format!("?edition={year}"));
        let (status, refusal) = web.call("destroyFederationExecution", json!({ "federation": "road" }));
        assert_eq!((status, refusal["exception"].as_str()), (403, Some(on_destroy)));
        web.ok("joinFederationExecution", json!({ "federation": "road", "federateType": "test" }));
        let (status, refusal) = web.call("requestFederationSave", json!({ "label": "s" }));
        assert_eq!((status, refusal["exception"].as_str()), (403, Some("RTIinternalError")));
        assert!(refusal["message"].as_str().unwrap().starts_with("Unauthorized: this token may not save"));
    }
}
