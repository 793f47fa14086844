//! The services that need no federation.

use std::net::TcpListener;

use wshla_client::ExceptionKind::*;
use wshla_client::*;
use wshla_server::{Config, Server};

use crate::harness::*;

#[test]
fn fm_1_services_need_a_connection_and_then_membership() {
    let world = World::new();
    let rti = Ambassador::open(&world.url, &Options::default()).unwrap();
    assert_eq!(refusal(rti.list_federation_executions()), NotConnected);
    assert_eq!(refusal(rti.get_object_class_handle("Car")), NotConnected);
    rti.connect(None, None).unwrap();
    assert_eq!(refusal(rti.connect(None, None)), AlreadyConnected);
    assert_eq!(refusal(rti.get_object_class_handle("Car")), FederateNotExecutionMember);
    rti.join_federation_execution("a", "test", "road", []).unwrap();
    assert_eq!(refusal(rti.join_federation_execution("b", "test", "road", [])), FederateAlreadyExecutionMember);
    assert_eq!(refusal(rti.disconnect()), FederateIsExecutionMember);
    assert_eq!(refusal(rti.destroy_federation_execution("road")), FederatesCurrentlyJoined);
    rti.resign_federation_execution(ResignAction::NoAction).unwrap();
    assert_eq!(refusal(rti.query_logical_time()), FederateNotExecutionMember);
    rti.destroy_federation_execution("road").unwrap();
    assert_eq!(refusal(rti.join_federation_execution("a", "test", "road", [])), FederationExecutionDoesNotExist);
    rti.disconnect().unwrap();
    assert_eq!(refusal(rti.destroy_federation_execution("road")), NotConnected);
}

#[test]
fn a_federate_that_has_resigned_cannot_act_as_the_next_to_join() {
    let world = World::new();
    let gone = world.join("gone");
    gone.resign_federation_execution(ResignAction::NoAction).unwrap();
    let next = world.join("next");
    assert_eq!(refusal(gone.resign_federation_execution(ResignAction::NoAction)), FederateNotExecutionMember);
    drop(gone);
    next.query_logical_time().unwrap();
}

#[test]
fn fm_3_fom_2_connect_says_what_it_made_of_the_configuration() {
    let world = World::new();
    let mut raw = Raw::open(world.server.address());
    let connect = |settings: &str| Call::Connect {
        configuration: Some(RtiConfiguration { settings: settings.into(), ..Default::default() }),
        credentials: None,
    };
    let result = ConfigurationResult::from_reply(raw.call(connect("vendor.option=1")).unwrap()).unwrap();
    assert_eq!((result.configuration_used, result.settings), (true, SettingsResult::Ignored));
    raw.call(Call::Disconnect {}).unwrap();
    let result = ConfigurationResult::from_reply(raw.call(connect("API.version=IEEE 1516-2010")).unwrap()).unwrap();
    assert_eq!(result.settings, SettingsResult::Applied);
    let modules = vec![FomModule::Designator("missing.xml".into())];
    raw.send_call(&Call::CreateFederationExecution {
        federation: "f".into(),
        modules,
        mim: None,
        time_implementation: None,
    });
    assert!(String::from_utf8_lossy(&raw.read().unwrap().payload).contains("CouldNotOpenFDD"));
}

#[test]
fn fm_4_federations_are_listed_with_their_time() {
    let world = World::new();
    let a = world.join("a");
    assert_eq!(refusal(a.create_federation_execution("road", [fom()], None, None)), FederationExecutionAlreadyExists);
    assert_eq!(refusal(a.create_federation_execution("x", [fom()], None, "Sundial")), CouldNotCreateLogicalTimeFactory);
    a.create_federation_execution("whole", [fom()], None, "HLAinteger64Time").unwrap();
    a.list_federation_executions().unwrap();
    let federations = [("road", "HLAfloat64Time"), ("whole", "HLAinteger64Time")]
        .map(|(name, time)| FederationInfo { name: name.into(), time_implementation: time.into() });
    assert_eq!(a.next(), Callback::ReportFederationExecutions { federations: federations.into() });
}

#[test]
fn fm_6_members_are_listed() {
    let world = World::new();
    let a = world.join("a");
    a.list_federation_execution_members("road").unwrap();
    let members = vec![MemberInfo { name: "a".into(), federate_type: "test".into() }];
    assert_eq!(a.next(), Callback::ReportFederationExecutionMembers { federation: "road".into(), members });
    a.list_federation_execution_members("x").unwrap();
    assert_eq!(a.next(), Callback::ReportFederationExecutionDoesNotExist { federation: "x".into() });
}

#[test]
fn fom_1_fom_3_a_bad_module_creates_nothing_and_adds_nothing() {
    let world = World::new();
    let rti = world.connect();
    let file = |text: &str| FomModule::File { name: "bad.xml".into(), content: text.to_owned().into() };
    let error =
        rti.create_federation_execution("x", [fom(), file("<objectModel>\n<objects>")], None, None).unwrap_err();
    assert_eq!(error.kind(), ErrorReadingFom);
    assert!(error.to_string().contains("bad.xml:2"), "{error}");
    assert_eq!(refusal(rti.destroy_federation_execution("x")), FederationExecutionDoesNotExist);
    let standard = FomModule::Designator("HLAstandardMIM".into());
    assert_eq!(refusal(rti.create_federation_execution("x", [fom()], standard, None)), DesignatorIsHlaStandardMim);
    let conflict = file(&FOM.replace("<name>Car<", "<name>Bus<").replace(">100<", ">7<"));
    assert_eq!(refusal(rti.join_federation_execution("a", "test", "road", [conflict])), InconsistentFom);
    assert_eq!(refusal(world.join("a").get_object_class_handle("Bus")), NameNotFound);
}

#[test]
fn the_number_of_federations_is_limited() {
    let world = World::empty(|config| config.limits.federations = 1);
    world.connect().create_federation_execution("first", [], None, None).unwrap();
    let error = world.connect().create_federation_execution("more", [fom()], None, None).unwrap_err();
    assert!(error.to_string().contains("limit of 1 federations"), "{error}");
}

#[test]
fn fifty_join_at_once_while_one_is_suspended() {
    let world = World::new();
    let _suspended = Raw::join(world.server.address(), "suspended");
    let join = |_| {
        let rti = world.connect();
        (rti.join_federation_execution(None, "test", "road", []).unwrap().federate, rti)
    };
    let joined: std::collections::BTreeMap<_, _> = std::thread::scope(|scope| {
        Vec::from_iter((0..50).map(|index| scope.spawn(move || join(index))))
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    });
    assert_eq!(joined.len(), 50);
}

#[test]
fn a_failure_to_start_or_to_connect_names_the_address_or_the_folder() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let failure = |config| Server::start(config).err().unwrap().to_string();
    assert!(failure(Config { listen: address.clone(), ..Config::default() }).contains(&address));
    // This address is reserved for documentation, so no machine has it.
    assert!(failure(Config { listen: "192.0.2.1:0".into(), ..Config::default() }).contains("192.0.2.1"));
    drop(taken);
    assert!(connect(&format!("tcp://{address}")).err().unwrap().to_string().contains(&address));

    let folder = tempfile::tempdir().unwrap();
    let config = Config { data_dir: Some(folder.path().into()), ..Config::on_any_port() };
    let first = Server::start(config.clone()).unwrap();
    assert!(failure(config.clone()).contains("another server is using"));
    drop(first);
    Server::start(config).unwrap();
}

#[test]
fn a_closing_server_tells_every_federate() {
    let world = World::new();
    let (joined, connected, mut socket) = (world.join("a"), world.connect(), Socket::join(&world.url, "b"));
    drop(world);
    let lost = Callback::ConnectionLost { reason: "the server is shutting down".into() };
    assert_eq!(joined.next(), lost);
    assert_eq!(connected.next_callback(LONG).unwrap(), Some(lost));
    assert_eq!(socket.next()["reason"], "the server is shutting down");
    assert_eq!(refusal(joined.query_logical_time()), NotConnected);
}

#[test]
fn the_mom_names_the_address_that_a_federate_came_from() {
    let world = World::new();
    let mut a = Json::join(&world.url, "a");
    let host = serde_json::json!({ "class": "HLAmanager.HLAfederate", "attributes": ["HLAfederateHost"] });
    a.ok("subscribeObjectClassAttributes", host.clone());
    a.ok("requestClassAttributeValueUpdate", host);
    assert_eq!(a.until("reflectAttributeValues")["values"]["HLAfederateHost"], "127.0.0.1");
}
