use std::io::Write;

use Call::*;
use Edition::*;
use ExceptionKind::*;

use crate::*;

#[test]
fn a_request_is_pending_until_its_callback_is_taken() {
    let server = server();
    let federate = Federate::new(Evolved, &server.url(), "one");
    let (regulate, advance) = (EnableTimeRegulation { lookahead: 1.into() }, TimeAdvanceRequest { time: 5.into() });

    federate.get::<()>(regulate.clone());
    assert_eq!([&regulate, &advance].map(|call| federate.refusal(call.clone())), [RequestForTimeRegulationPending; 2]);
    federate.take(CallbackKind::TimeRegulationEnabled);
    assert_eq!(federate.refusal(regulate), TimeRegulationAlreadyEnabled);

    federate.get::<()>(EnableTimeConstrained {});
    assert_eq!(federate.refusal(EnableTimeConstrained {}), RequestForTimeConstrainedPending);
    federate.take(CallbackKind::TimeConstrainedEnabled);

    federate.get::<()>(advance.clone());
    assert_eq!(federate.get::<LogicalTime>(QueryLogicalTime {}), 0.into());
    assert!(federate.rti.has_callback());
    assert_eq!(federate.refusal(advance), InTimeAdvancingState);
    assert_eq!(federate.refusal(ModifyLookahead { lookahead: 2.into() }), InTimeAdvancingState);
    federate.take(CallbackKind::TimeAdvanceGrant);
    assert_eq!(federate.get::<LogicalTime>(QueryLogicalTime {}), 5.into());
}

#[test]
fn timestamps_follow_the_requested_time_until_an_earlier_grant_is_taken() {
    let server = server();
    let [sender, receiver] = ["sender", "receiver"].map(|name| Federate::new(Evolved, &server.url(), name));
    for federate in [&sender, &receiver] {
        federate.get::<()>(EnableTimeRegulation { lookahead: 1.into() });
        federate.take(CallbackKind::TimeRegulationEnabled);
    }
    receiver.get::<()>(EnableTimeConstrained {});
    receiver.take(CallbackKind::TimeConstrainedEnabled);
    sender.get::<Retraction>(sender.chat("", Some(5)));
    sender.get::<()>(DisableTimeRegulation {});

    receiver.get::<()>(NextMessageRequest { time: 50.into() });
    assert_eq!(receiver.refusal(receiver.chat("", Some(10))), InvalidLogicalTime);
    assert_eq!(receiver.take(CallbackKind::TimeAdvanceGrant), Callback::TimeAdvanceGrant { time: 5.into() });
    assert!(receiver.get::<Retraction>(receiver.chat("", Some(10))).0.is_some());
}

#[test]
fn an_acquisition_is_pending_until_its_notification_is_taken() {
    let server = server();
    let [first, second] = ["first", "second"].map(|name| Federate::new(Evolved, &server.url(), name));
    let (class, attribute, tag) = (first.car, first.attributes[0], Tag::default());
    let object = first.get(RegisterObjectInstance { class, name: None });
    let divest = UnconditionalAttributeOwnershipDivestiture { object, attributes: vec![attribute], tag: tag.clone() };
    first.get::<()>(divest.clone());
    second.take(CallbackKind::DiscoverObjectInstance);
    second.get::<()>(AttributeOwnershipAcquisition { object, attributes: vec![attribute], tag: tag.clone() });

    let update = UpdateAttributeValues { object, values: [(attribute, [])].into(), tag, time: None };
    assert_eq!([update.clone(), divest].map(|call| second.refusal(call)), [AttributeNotOwned; 2]);
    let others = [UnpublishObjectClassAttributes { class, attributes: None }, LocalDeleteObjectInstance { object }];
    assert_eq!(others.map(|call| second.refusal(call)), [OwnershipAcquisitionPending; 2]);
    assert!(!second.get::<bool>(IsAttributeOwnedByFederate { object, attribute }));

    second.take(CallbackKind::AttributeOwnershipAcquisitionNotification);
    second.get::<Retraction>(update);
    assert!(second.get::<bool>(IsAttributeOwnedByFederate { object, attribute }));
}

#[test]
fn a_save_is_in_progress_until_its_outcome_is_taken() {
    let server = server();
    let [slow, quick] = ["slow", "quick"].map(|name| Federate::new(Evolved, &server.url(), name));
    slow.get::<()>(RequestFederationSave { label: "one".into(), time: None });
    for federate in [&slow, &quick] {
        federate.take(CallbackKind::InitiateFederateSave);
        [FederateSaveBegun {}, FederateSaveComplete {}].into_iter().for_each(|call| federate.get(call));
    }
    quick.take(CallbackKind::FederationSaved);
    assert_eq!(slow.refusal(slow.chat("", None)), SaveInProgress);
    slow.take(CallbackKind::FederationSaved);
    slow.get::<Retraction>(slow.chat("", None));
}

#[test]
fn a_remembered_name_ends_with_its_object_or_its_membership() {
    let server = server();
    let [owner, viewer] = ["owner", "viewer"].map(|name| Federate::new(Evolved, &server.url(), name));
    for time in [None, Some(1.into())] {
        let object = owner.get(RegisterObjectInstance { class: owner.car, name: None });
        viewer.take(CallbackKind::DiscoverObjectInstance);
        let name = owner.get(GetObjectInstanceName { object });
        let lookups =
            [GetObjectInstanceName { object }, GetKnownObjectClassHandle { object }, GetObjectInstanceHandle { name }];
        let ask =
            |federate: &Federate| lookups.clone().map(|mut call| federate.rti.call(&mut call).map_err(|it| it.kind()));
        let (known, unknown) = (ask(&owner), [const { Err(ObjectInstanceNotKnown) }; 3]);
        assert_eq!((ask(&viewer), &known[1]), (known.clone(), &Ok(owner.car.into())));

        owner.get::<Retraction>(DeleteObjectInstance { object, tag: Tag::default(), time });
        assert_eq!([ask(&owner), ask(&viewer)], [unknown.clone(), known.clone()]);
        viewer.take(CallbackKind::RemoveObjectInstance);
        assert_eq!(ask(&viewer)[..2], known[..2]);
        viewer.rti.end_removal();
        assert_eq!(ask(&viewer), unknown);
    }
    viewer.get::<()>(ResignFederationExecution { action: ResignAction::NoAction });
    assert_eq!(viewer.refusal(GetObjectClassHandle { name: "Car".into() }), FederateNotExecutionMember);
}

#[test]
fn each_attribute_has_its_own_dimensions() {
    let server = server();
    let rti = connect(Evolved, &server.url());
    rti.call(&mut create("../../interop/scenarios/depot.xml")).unwrap();
    rti.call(&mut join("one")).unwrap();
    let class = FromReply::from_reply(rti.call(&mut GetObjectClassHandle { name: "Crate".into() }).unwrap()).unwrap();
    let count = |name: &str| {
        let attribute = rti.call(&mut GetAttributeHandle { class, name: name.into() }).and_then(FromReply::from_reply);
        rti.available_dimensions_for_class_attribute(class, attribute.unwrap()).unwrap().len()
    };
    assert_eq!(["Label", "HLAprivilegeToDeleteObject"].map(count), [1, 0]);
}

#[test]
fn a_2010_federate_gets_a_plain_grant_for_a_flush() {
    let server = server();
    let federate = Federate::new(Evolved, &server.url(), "one");
    federate.get::<()>(FlushQueueRequest { time: 3.into() });
    assert_eq!(federate.take(CallbackKind::TimeAdvanceGrant), Callback::TimeAdvanceGrant { time: 3.into() });
}

#[test]
fn a_setting_allows_names_that_are_not_reserved() {
    let server = server();
    let strict = Federate::new(Evolved, &server.url(), "strict");
    let lenient = Federate::new(Evolved, &format!("{}\nwshla.unreservedNames=true", server.url()), "lenient");
    let register = |name: &str| RegisterObjectInstance { class: strict.car, name: Some(name.into()) };

    let refusal = strict.rti.call(&mut register("red")).unwrap_err();
    assert_eq!(refusal.kind(), ObjectInstanceNameNotReserved);
    assert!(refusal.message().contains("wshla.unreservedNames=true"), "{refusal}");
    let red: ObjectInstanceHandle = lenient.get(register("red"));
    assert_eq!(lenient.get::<String>(GetObjectInstanceName { object: red }), "red");
    assert_eq!(lenient.refusal(register("red")), ObjectInstanceNameInUse);

    strict.get::<()>(ReserveObjectInstanceName { name: "blue".into() });
    strict.take(CallbackKind::ObjectInstanceNameReservationSucceeded);
    assert_eq!(lenient.refusal(register("blue")), ObjectInstanceNameInUse);
}

#[test]
fn a_module_is_found_by_a_path_or_any_file_url() {
    let server = server();
    let rti = connect(Evolved, &server.url());
    let mut file = tempfile::Builder::new().prefix("my 100% é ").suffix(".xml").tempfile().unwrap();
    file.write_all(&std::fs::read(FOM).unwrap()).unwrap();
    let path = file.path().to_str().unwrap();
    let escaped = path.replace('%', "%25").replace(' ', "%20").replace('é', "%C3%A9");
    let relative = "../server/tests/server/fom.xml";
    let urls =
        [("", path), ("file:", path), ("file://", &escaped), ("FILE://localhost", &escaped), ("file:", relative)];
    for (start, rest) in urls.into_iter().chain([("", relative)]) {
        rti.call(&mut create(&format!("{start}{rest}"))).unwrap();
        rti.call(&mut DestroyFederationExecution { federation: "road".into() }).unwrap();
    }
    for missing in ["file:missing.xml", "missing.xml"] {
        let refusal = rti.call(&mut create(missing)).unwrap_err();
        assert_eq!(refusal.kind(), CouldNotOpenFom);
        assert!(["missing.xml", "working directory"].iter().all(|part| refusal.message().contains(part)), "{refusal}");
    }
    let refusal = rti.call(&mut create("http://ann:secret@host/missing.xml?key=secret")).unwrap_err();
    assert!(refusal.message().contains("missing.xml") && !refusal.message().contains("secret"), "{refusal}");
}

#[test]
fn a_resign_drops_the_federations_callbacks() {
    let server = server();
    let [sender, leaver] = ["sender", "leaver"].map(|name| Federate::new(Hla4, &server.url(), name));
    sender.get::<Retraction>(sender.chat("", None));
    leaver.get::<()>(ListFederationExecutions {});
    assert_eq!(leaver.rti.time_type(), Ok(TimeType::Integer64));
    leaver.get::<()>(ResignFederationExecution { action: ResignAction::NoAction });

    assert_eq!(leaver.rti.time_type().unwrap_err().kind(), FederateNotExecutionMember);
    let left = std::iter::from_fn(|| leaver.rti.next_callback(Duration::ZERO).unwrap());
    assert_eq!(Vec::from_iter(left.map(|callback| callback.kind())), [CallbackKind::ReportFederationExecutions]);
}

#[test]
fn an_ambassador_connects_again_after_its_server_has_gone() {
    let first = server();
    let federate = Federate::new(Evolved, &format!("{}\nwshla.resumeWindow=0", first.url()), "one");
    drop(first);
    while federate.rti.call(&mut ListFederationExecutions {}).is_ok() {}
    // The callbacks before the loss may need a time of the federation's type.
    assert_eq!(federate.rti.time_type(), Ok(TimeType::Integer64));
    federate.take(CallbackKind::ConnectionLost);
    assert_eq!(federate.rti.time_type().unwrap_err().kind(), NotConnected);
    assert_eq!(federate.refusal(federate.chat("", None)), NotConnected);

    let second = server();
    let configuration = Some(RtiConfiguration { address: second.url(), ..Default::default() });
    assert!(federate.get::<ConfigurationResult>(Connect { configuration, credentials: None }).address_used);
    federate.get::<()>(create(FOM));
}

#[test]
fn a_sent_region_can_be_read_through_its_handle() {
    let server = server();
    let [sender, receiver] = ["sender", "receiver"].map(|name| Federate::new(Hla4, &server.url(), name));
    receiver.get::<()>(SetConveyRegionDesignatorSetsSwitch { value: true });
    let (dimension, bounds) = (sender.get(GetDimensionHandle { name: "X".into() }), RangeBounds { lower: 3, upper: 9 });
    let region = sender.get(CreateRegion { dimensions: vec![dimension] });
    sender.get::<()>(SetRangeBounds { region, dimension, bounds });
    sender.get::<()>(CommitRegionModifications { regions: vec![region] });
    let (class, (values, tag, time)) = (sender.chat, Default::default());
    sender.get::<Retraction>(SendInteractionWithRegions { class, values, regions: vec![region], tag, time });

    let Callback::ReceiveInteraction { regions, .. } = receiver.take(CallbackKind::ReceiveInteraction) else {
        panic!()
    };
    let [region] = receiver.rti.region_handles(&regions.unwrap())[..] else { panic!() };
    assert_eq!(receiver.get::<Vec<DimensionHandle>>(GetDimensionHandleSet { region }), [dimension]);
    assert_eq!(receiver.get::<RangeBounds>(GetRangeBounds { region, dimension }), bounds);
}

#[test]
fn a_callback_that_is_delayed_past_a_resign_is_dropped_unless_it_belongs_to_no_federation() {
    let server = server();
    let federate = Federate::new(Hla4, &server.url(), "one");
    let resign = || federate.get::<()>(ResignFederationExecution { action: ResignAction::NoAction });
    let grant = Callback::TimeAdvanceGrant { time: 1.into() };
    assert!(federate.rti.is_due_after(&grant, || ()));
    assert!(!federate.rti.is_due_after(&grant, resign));
    federate.get::<Joined>(join("one"));
    assert!(federate.rti.is_due_after(&Callback::ConnectionLost { reason: String::new() }, resign));
}

#[test]
fn a_send_past_the_servers_limit_is_refused_by_its_own_call() {
    let mut config = Config::on_any_port();
    config.limits.message_bytes = 1 << 20;
    let server = Server::start(config).unwrap();
    let [sender, receiver] = ["sender", "receiver"].map(|name| Federate::new(Hla4, &server.url(), name));
    sender.get::<Retraction>(sender.chat("first", None));
    let refusal = sender.rti.call(&mut sender.chat(&"x".repeat(1 << 20), None)).unwrap_err();
    assert!(refusal.message().contains("limit"), "{refusal}");
    sender.get::<Retraction>(sender.chat("last", None));
    for wanted in ["first", "last"] {
        let Callback::ReceiveInteraction { tag, .. } = receiver.take(CallbackKind::ReceiveInteraction) else {
            panic!()
        };
        assert_eq!(tag, wanted.into());
    }
}
