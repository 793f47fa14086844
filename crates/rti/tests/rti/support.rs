//! Names, handles and switches.

use crate::story::*;

#[test]
fn sup_1_classes_are_found_by_dotted_names_with_or_without_the_root() {
    let [a] = World::new().federates();
    let find = |name: &str| a.call(GetObjectClassHandle { name: name.into() });
    let class = find("Vehicle.Car").get();
    assert_eq!(find("HLAobjectRoot.Vehicle.Car").get::<ObjectClassHandle>(), class);
    assert!(find("Vehicle.car").fails(NameNotFound).contains("Vehicle.Car"));
    assert_eq!(a.call(GetObjectClassName { class }).get::<String>(), "HLAobjectRoot.Vehicle.Car");
    let class = a.call(GetInteractionClassHandle { name: "Event.Crash".into() }).get();
    assert_eq!(a.call(GetInteractionClassName { class }).get::<String>(), "HLAinteractionRoot.Event.Crash");
}

#[test]
fn sup_2_sup_3_a_member_has_one_handle_wherever_it_is_inherited() {
    let [a, b] = World::new().federates();
    let speed =
        |federate: &Federate, class| federate.call(GetAttributeHandle { class: a.class(class), name: "speed".into() });
    assert_eq!(speed(&a, "Car").get::<AttributeHandle>(), speed(&b, "Vehicle").get());
    speed(&a, "Radio").fails(NameNotFound);
    let name = |attribute| a.call(GetAttributeName { class: a.class("Vehicle"), attribute });
    name(AttributeHandle::from_number(9999)).fails(InvalidAttributeHandle);
    name(a.attribute("doors")).fails(AttributeNotDefined);
    assert_eq!(name(a.attribute(PRIVILEGE)).get::<String>(), PRIVILEGE);

    let note = a.call(GetParameterHandle { class: a.interaction("Crash"), name: "note".into() }).get();
    let name = |parameter| a.call(GetParameterName { class: a.interaction("Event"), parameter });
    assert_eq!(name(note).get::<String>(), "note");
    name(ParameterHandle::default()).fails(InvalidParameterHandle);
    name(a.parameter("force")).fails(InteractionParameterNotDefined);
}

#[test]
fn sup_4_only_known_objects_can_be_looked_up() {
    let [a, b] = World::new().federates();
    let object = share_a_car(&[&a], "speed");
    let name: String = a.call(GetObjectInstanceName { object }).get();
    let lookups = [
        GetObjectInstanceName { object },
        GetObjectInstanceHandle { name: name.clone() },
        GetKnownObjectClassHandle { object },
    ];
    lookups.iter().for_each(|lookup| _ = b.call(lookup.clone()).fails(ObjectInstanceNotKnown));
    b.subscribe("Vehicle", "speed");
    assert_eq!(
        lookups.map(|lookup| b.call(lookup).result().unwrap()),
        [name.into(), object.into(), b.class("Vehicle").into()]
    );
}

#[test]
fn sup_5_a_resigned_federate_has_a_name_but_is_not_found_by_it() {
    let world = World::new();
    let [a, b] = [world.join_as("a", Evolved), world.join("b")];
    assert_eq!(a.call(GetFederateHandle { name: "b".into() }).get::<FederateHandle>(), b.handle);
    b.resign(NoAction);
    a.call(GetFederateHandle { name: "b".into() }).fails(NameNotFound);
    assert_eq!(a.call(GetFederateName { federate: b.handle }).get::<String>(), "b");
    a.call(GetFederateName { federate: FederateHandle::default() }).fails(InvalidFederateHandle);
}

#[test]
fn sup_6_normalized_handles_are_the_same_for_all_and_fit_their_dimensions() {
    let [a, b] = World::new().federates();
    let object = share_a_car(&[&a, &b], "speed");
    for (dimension, call) in [
        ("HLAfederate", NormalizeFederateHandle { federate: b.handle }),
        ("HLAserviceGroup", NormalizeServiceGroup { group: ServiceGroup::SupportServices }),
        ("HLAobjectClass", NormalizeObjectClassHandle { class: a.class("Car") }),
        ("HLAinteractionClass", NormalizeInteractionClassHandle { class: a.interaction("Chat") }),
        ("HLAobjectInstance", NormalizeObjectInstanceHandle { object }),
    ] {
        let point: u32 = a.call(call.clone()).get();
        assert_eq!(b.call(call).get::<u32>(), point);
        a.region(&[(dimension, point, point + 1)]);
    }
}

#[test]
fn orders_transportations_and_dimensions_have_names() {
    let [a] = World::new().federates();
    let order = a.call(GetOrderType { name: "TimeStamp".into() }).get();
    let transportation = a.call(GetTransportationTypeHandle { name: "HLAbestEffort".into() }).get();
    let dimension = a.call(GetDimensionHandle { name: "y".into() }).get();
    let calls = [GetOrderName { order }, GetTransportationTypeName { transportation }, GetDimensionName { dimension }];
    assert_eq!(calls.map(|call| a.call(call).get::<String>()), ["TimeStamp", "HLAbestEffort", "y"]);
    assert_eq!(a.call(GetDimensionUpperBound { dimension }).get::<u32>(), 100);
    let available: Vec<DimensionHandle> =
        a.call(GetAvailableDimensionsForInteractionClass { class: a.interaction("Crash") }).get();
    assert_eq!(available, [a.dimension("x"), dimension]);
    a.call(GetOrderType { name: "Random".into() }).fails(InvalidOrderName);
    a.call(GetTransportationTypeHandle { name: "Pigeon".into() }).fails(InvalidTransportationName);
}

#[test]
fn sup_9_sup_10_a_federates_switches_start_from_the_fom_and_are_its_own() {
    let off = false;
    for (name, get, turn_off) in [
        (
            "objectClassRelevanceAdvisory",
            GetObjectClassRelevanceAdvisorySwitch {},
            SetObjectClassRelevanceAdvisorySwitch { value: off },
        ),
        (
            "attributeRelevanceAdvisory",
            GetAttributeRelevanceAdvisorySwitch {},
            SetAttributeRelevanceAdvisorySwitch { value: off },
        ),
        ("attributeScopeAdvisory", GetAttributeScopeAdvisorySwitch {}, SetAttributeScopeAdvisorySwitch { value: off }),
        (
            "interactionRelevanceAdvisory",
            GetInteractionRelevanceAdvisorySwitch {},
            SetInteractionRelevanceAdvisorySwitch { value: off },
        ),
        (
            "conveyRegionDesignatorSets",
            GetConveyRegionDesignatorSetsSwitch {},
            SetConveyRegionDesignatorSetsSwitch { value: off },
        ),
        ("serviceReporting", GetServiceReportingSwitch {}, SetServiceReportingSwitch { value: off }),
        ("exceptionReporting", GetExceptionReportingSwitch {}, SetExceptionReportingSwitch { value: off }),
        (
            "sendServiceReportsToFile",
            GetSendServiceReportsToFileSwitch {},
            SetSendServiceReportsToFileSwitch { value: off },
        ),
    ] {
        let ([a, b], [plain]) = (World::switched(name).federates(), World::new().federates());
        a.call(turn_off.clone());
        a.call(turn_off);
        assert_eq!(
            [a, b, plain].map(|federate| federate.call(get.clone()).get::<bool>()),
            [false, true, false],
            "{name}"
        );
    }
}

#[test]
fn sup_9_sup_11_the_federations_switches_are_fixed_at_its_creation() {
    for (name, get, default) in [
        ("autoProvide", GetAutoProvideSwitch {}, false),
        ("delaySubscriptionEvaluation", GetDelaySubscriptionEvaluationSwitch {}, false),
        ("advisoriesUseKnownClass", GetAdvisoriesUseKnownClassSwitch {}, false),
        ("allowRelaxedDDM", GetAllowRelaxedDdmSwitch {}, false),
        ("!nonRegulatedGrant", GetNonRegulatedGrantSwitch {}, true),
    ] {
        let switched = World::switched(name);
        let late = World::new().try_join("late", "model", Hla4, switched.fom().modules().into()).unwrap();
        assert_eq!(
            [switched.join("a"), late].map(|federate| federate.call(get.clone()).get::<bool>()),
            [!default, default]
        );
    }
}

#[test]
fn sup_10_sup_13_the_automatic_resign_directive_comes_from_the_fom() {
    for (element, action) in [
        ("", CancelThenDeleteThenDivest),
        ("<automaticResignAction/>", NoAction),
        (r#"<automaticResignAction resignAction="DeleteObjects"/>"#, DeleteObjects),
    ] {
        let [a, b] = World::of(vec![module("switches.xml", &format!("<switches>{element}</switches>"))]).federates();
        b.call(SetAutomaticResignDirective { value: DeleteObjectsThenDivest });
        let directives = [a, b].map(|federate| federate.call(GetAutomaticResignDirective {}).get::<ResignAction>());
        assert_eq!(directives, [action, DeleteObjectsThenDivest]);
    }
}

#[test]
fn a_confirmation_has_plain_handles_although_the_request_had_counted_ones() {
    fn counted<H: Handle>(handle: H) -> H {
        H::from_bytes(&[&[0, 0, 0, 4], handle.as_bytes()].concat()).unwrap()
    }
    let [a] = World::new().federates();
    a.publish_interaction("Event");
    let (class, transportation) = (a.interaction("Event"), TransportationTypeHandle::BEST_EFFORT);
    a.call(RequestInteractionTransportationTypeChange {
        class: counted(class),
        transportation: counted(transportation),
    });
    assert_eq!(a.take(), [Callback::ConfirmInteractionTransportationTypeChange { class, transportation }]);
}
