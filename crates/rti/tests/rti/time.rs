//! Order, roles, bounds, lookahead and retraction.

use wshla_rti::Limits;

use crate::story::*;

const REGULATOR: (Option<i64>, bool) = (Some(1), false);
const CONSTRAINED: (Option<i64>, bool) = (None, true);
const NEITHER: (Option<i64>, bool) = (None, false);

#[test]
fn tm_1_tm_2_tm_5_a_message_is_in_timestamp_order_only_if_everything_is() {
    let [a, free, bound] = with_roles(&World::new(), [REGULATOR, NEITHER, CONSTRAINED]);
    bound.call(EnableAsynchronousDelivery {});
    a.send("Event", "note=untimed");
    assert_eq!(a.send("Chat", "@0").get::<Retraction>().0, None);
    assert_eq!(free.send("Event", "@0").get::<Retraction>().0, None);
    let handle = a.send("Event", "@1").retraction();
    assert_eq!(handle.as_bytes().len(), 8);
    bound.hears(&[
        "receiveInteraction Event note=untimed",
        "receiveInteraction Chat @0",
        "receiveInteraction Event @0",
    ]);
    assert_eq!(free.heard()[2], "receiveInteraction Event @1 sent-TSO");
    bound.tara(1);
    let first = bound.take().remove(0);
    assert!(matches!(first, Callback::ReceiveInteraction { retraction, received_order: OrderType::Timestamp, .. }
        if retraction == Some(handle)));
}

#[test]
fn tm_3_the_preferred_order_can_be_changed() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, REGULATOR]);
    let object = share_a_car(&[&a, &b], "position");
    a.call(ChangeAttributeOrderType { object, attributes: a.attributes("position"), order: OrderType::Receive });
    a.call(ChangeInteractionOrderType { class: a.interaction("Chat"), order: OrderType::Timestamp });
    a.update(object, "position=1 @5");
    a.send("Chat", "@5");
    b.send("Chat", "@5");
    b.hears(&["reflectAttributeValues car position=1 @5", "receiveInteraction Chat @5 sent-TSO"]);
    a.hears(&["receiveInteraction Chat @5"]);
}

#[test]
fn tm_4_tm_6_timestamps_keep_to_the_lookahead_and_arrive_sorted_before_the_grant() {
    let [a, b] = with_roles(&World::new(), [(Some(2), true), (Some(1), true)]);
    assert!(a.send("Event", "@1").fails(InvalidLogicalTime).contains("at least 2"));
    a.send("Event", "@-1").fails(InvalidLogicalTime);
    a.send("Event", "@2.5").fails(InvalidLogicalTime);
    a.send("Event", "@9");
    a.send("Event", "@2");
    a.tar(10);
    a.send("Event", "@11").fails(InvalidLogicalTime);
    a.send("Event", "@12");
    b.hears(&[]);
    b.tar(11);
    b.hears(&["receiveInteraction Event @2 TSO", "receiveInteraction Event @9 TSO", "timeAdvanceGrant 11"]);
}

#[test]
fn tm_7_tm_8_a_constrained_federate_gets_messages_only_while_it_advances() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
    b.subscribe("Car", "speed");
    let car = share_a_car(&[&a], "speed");
    a.update(car, "speed=1");
    a.send("Event", "@1");
    a.register_point("now", Some(&[&b]));
    a.delete(car, "");
    b.hears(&["discoverObjectInstance car Car", "announceSynchronizationPoint now 'why'"]);
    b.call(DisableAsynchronousDelivery {}).fails(AsynchronousDeliveryAlreadyDisabled);
    b.call(EnableAsynchronousDelivery {});
    b.call(EnableAsynchronousDelivery {}).fails(AsynchronousDeliveryAlreadyEnabled);
    b.hears(&["reflectAttributeValues car speed=1", "removeObjectInstance car"]);
}

#[test]
fn tm_7_a_thousand_steps_lose_no_receive_order_message() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
    for step in 1..=1000 {
        a.send("Chat", "text=before");
        b.hears(&[]);
        b.tar(step);
        a.send("Chat", "text=during");
        a.tar(step);
        let grant = format!("timeAdvanceGrant {step}");
        b.hears(&["receiveInteraction Chat text=before", "receiveInteraction Chat text=during", &grant]);
    }
}

#[test]
fn tm_9_tm_10_a_role_starts_at_its_callback_and_ends_at_once() {
    let world = World::new();
    let [a] = with_roles(&world, [REGULATOR]);
    a.tar(50);
    let b = world.join("b");
    assert_eq!(b.time_from(QueryLogicalTime {}), Some(0));
    b.call(DisableTimeRegulation {}).fails(TimeRegulationIsNotEnabled);
    b.call(DisableTimeConstrained {}).fails(TimeConstrainedIsNotEnabled);
    b.publish_interaction("Event");
    b.lag();
    b.regulate(1);
    b.constrain();
    b.regulate(1).fails(RequestForTimeRegulationPending);
    b.constrain().fails(RequestForTimeConstrainedPending);
    assert_eq!(b.send("Event", "@5").get::<Retraction>().0, None);
    b.catch_up();
    b.regulate(1).fails(TimeRegulationAlreadyEnabled);
    b.constrain().fails(TimeConstrainedAlreadyEnabled);
    b.tar(60);
    b.call(DisableTimeRegulation {});
    b.regulate(1).fails(InTimeAdvancingState);
    b.hears(&["timeRegulationEnabled 0", "timeConstrainedEnabled 0"]);
}

#[test]
fn tm_11_tm_12_tm_13_galt_and_lits_come_from_the_others() {
    let [a, b, c] = with_roles(&World::new(), [(Some(2), true), (Some(5), false), CONSTRAINED]);
    let galt = |federate: &Federate| federate.time_from(QueryGalt {});
    assert_eq!([&a, &b, &c].map(galt), [Some(5), Some(2), Some(2)]);
    b.send("Event", "@6");
    a.tar(10);
    assert_eq!([&a, &b, &c].map(galt), [Some(5), Some(12), Some(5)]);
    assert_eq!(c.time_from(QueryLits {}), Some(5));
    b.call(DisableTimeRegulation {});
    assert_eq!((galt(&a), a.time_from(QueryLits {})), (None, None));
    assert_eq!((galt(&c), c.time_from(QueryLits {})), (Some(12), Some(6)));
    a.call(DisableTimeRegulation {});
    assert_eq!((galt(&c), c.time_from(QueryLits {})), (None, Some(6)));
}

#[test]
fn tm_14_without_a_regulator_an_advance_is_granted_unless_the_fom_says_no() {
    let [a] = with_roles(&World::new(), [CONSTRAINED]);
    a.tar(5);
    a.hears(&["timeAdvanceGrant 5"]);

    let [a, b] = with_roles(&World::switched("!nonRegulatedGrant"), [CONSTRAINED, NEITHER]);
    a.tar(0);
    a.tar(5);
    a.hears(&["timeAdvanceGrant 0"]);
    b.regulate(9);
    a.hears(&["timeAdvanceGrant 5"]);
}

#[test]
fn tm_15_a_late_regulator_cannot_break_a_grant() {
    let [a, late] = with_roles(&World::new(), [CONSTRAINED, NEITHER]);
    a.tar(100);
    late.regulate(5);
    late.hears(&["timeRegulationEnabled 100"]);
    late.send("Event", "@100").fails(InvalidLogicalTime);
}

#[test]
fn tm_16_constraint_waits_until_nobody_can_send_into_the_past() {
    let [a, b] = with_roles(&World::new(), [NEITHER, REGULATOR]);
    a.tar(50);
    a.constrain();
    b.tar(48);
    a.hears(&["timeAdvanceGrant 50"]);
    a.tar(51).fails(RequestForTimeConstrainedPending);
    b.tar(49);
    a.hears(&["timeConstrainedEnabled 50"]);
}

#[test]
fn tm_17_when_a_regulator_goes_its_messages_stay_and_the_waiters_go_on() {
    let ways: [fn(&Federate); 3] =
        [|a| _ = a.call(DisableTimeRegulation {}), |a| _ = a.resign(NoAction), Federate::is_lost];
    for go in ways {
        let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
        a.send("Event", "@3");
        b.tar(5);
        go(&a);
        b.hears(&["receiveInteraction Event @3 TSO", "timeAdvanceGrant 5"]);
    }
}

#[test]
fn tm_18_ending_constraint_releases_the_queue_and_the_grant() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
    a.send("Event", "@30");
    b.tar(5);
    b.call(DisableTimeConstrained {});
    b.hears(&["receiveInteraction Event @30 sent-TSO", "timeAdvanceGrant 5"]);
}

#[test]
fn tm_31_tm_35_a_smaller_lookahead_phases_in() {
    let [a, b] = with_roles(&World::new(), [(Some(2), true), NEITHER]);
    let modify = |federate: &Federate, lookahead: i64| federate.call(ModifyLookahead { lookahead: lookahead.into() });
    b.regulate(-1).fails(InvalidLookahead);
    modify(&b, 1).fails(TimeRegulationIsNotEnabled);
    modify(&a, -1).fails(InvalidLookahead);
    modify(&a, 5);
    a.send("Event", "@4").fails(InvalidLogicalTime);
    modify(&a, 1);
    for (time, lookahead) in [(0, 5), (3, 2), (4, 1), (9, 1)] {
        a.tar(time);
        assert_eq!(a.time_from(QueryLookahead {}), Some(lookahead));
    }
    b.regulate(0);
    a.tar(20);
    modify(&a, 2).fails(InTimeAdvancingState);
}

#[test]
fn tm_32_tm_33_with_no_lookahead_only_the_available_forms_leave_the_time_open() {
    let [a] = with_roles(&World::new(), [(Some(0), true)]);
    a.send("Event", "@0");
    let forms = [
        (Federate::tara as fn(&_, _) -> _, true),
        (Federate::nmra, true),
        (Federate::flush, true),
        (Federate::tar, false),
        (Federate::nmr, false),
    ];
    for (time, (advance, is_open)) in (1..).zip(forms) {
        advance(&a, time);
        assert_eq!(a.send("Event", &format!("@{time}")).result().is_ok(), is_open);
        assert_eq!(a.time_from(QueryLookahead {}), Some(0));
        a.nmra(time);
        assert_eq!(a.send("Event", &format!("@{time}")).result().is_ok(), is_open);
    }
}

#[test]
fn tm_36_tm_37_tm_38_a_retracted_message_vanishes_or_is_called_back() {
    let [a, queued, free, other] = with_roles(&World::new(), [REGULATOR, CONSTRAINED, NEITHER, (Some(50), false)]);
    let [at_bound, soon, later] = ["@1", "@3", "@9"].map(|time| a.send("Event", time).retraction());
    a.retract(at_bound).fails(MessageCanNoLongerBeRetracted);
    free.retract(later).fails(TimeRegulationIsNotEnabled);
    other.retract(later).fails(InvalidMessageRetractionHandle);
    a.tar(2);
    a.retract(soon).fails(MessageCanNoLongerBeRetracted);
    free.take();
    a.retract(later);
    a.retract(later).fails(MessageCanNoLongerBeRetracted);
    assert_eq!(free.take(), [Callback::RequestRetraction { retraction: later }]);
    queued.flush(20);
    queued.hears(&["receiveInteraction Event @1 TSO", "receiveInteraction Event @3 TSO", "flushQueueGrant 1 1"]);
}

#[test]
fn tm_38_a_flushed_message_is_called_back_though_the_galt_had_passed_it() {
    let roles = [(Some(60), false), (Some(1), true), CONSTRAINED, NEITHER];
    let [_far, sender, flusher, late] = with_roles(&World::new(), roles);
    let retraction = sender.send("Event", "@50").retraction();
    sender.nmr(100);
    flusher.flush(0);
    assert_eq!(flusher.heard()[0], "receiveInteraction Event @50 TSO");
    late.regulate(1);
    late.send("Event", "@5");
    late.tar(10);
    sender.hears(&["receiveInteraction Event @5 TSO", "timeAdvanceGrant 5"]);
    sender.retract(retraction);
    assert!(flusher.take().contains(&Callback::RequestRetraction { retraction }));
}

#[test]
fn tm_39_an_object_is_known_until_its_timestamped_remove_arrives() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
    let car = share_a_car(&[&a, &b], "position");
    a.update(car, "position=1 @2");
    a.update(car, "position=2 @7");
    a.delete(car, "@5");
    a.tar(20);
    b.tar(4);
    b.known_class(car);
    b.tar(9);
    b.known_class(car).fails(ObjectInstanceNotKnown);
    b.hears(&[
        "reflectAttributeValues car position=1 @2 TSO",
        "timeAdvanceGrant 4",
        "removeObjectInstance car @5 TSO",
        "timeAdvanceGrant 9",
    ]);
}

#[test]
fn tm_40_retracting_a_delete_brings_the_object_back() {
    let [a, queued, free] = with_roles(&World::new(), [REGULATOR, CONSTRAINED, NEITHER]);
    share_a_car(&[&a, &queued, &free], "speed");
    a.reserve("taxi");
    let taxi = a.label(a.try_register("Car", Some("taxi")).get(), "taxi");
    let deletion = a.delete(taxi, "@5").retraction();
    forget(&[&queued, &free]);
    free.reserve("taxi");
    a.retract(deletion);
    a.update(taxi, "speed=1");
    free.hears(&[
        "objectInstanceNameReservationFailed taxi",
        "requestRetraction",
        "reflectAttributeValues taxi speed=1",
    ]);
    a.tar(9);
    queued.tar(9);
    queued.hears(&["reflectAttributeValues taxi speed=1", "timeAdvanceGrant 9"]);
    assert_eq!(a.call(GetObjectInstanceName { object: taxi }).get::<String>(), "taxi");
}

#[test]
fn tm_41_a_late_subscription_counts_only_with_delayed_evaluation() {
    let late = ["reflectAttributeValues car position=1 @2 TSO", "receiveInteraction Event note=1 @3 TSO"];
    for (switch, messages) in [("", &[][..]), ("delaySubscriptionEvaluation", &late)] {
        let [a, b] = with_roles(&World::switched(switch), [REGULATOR, CONSTRAINED]);
        b.unsubscribe_interaction("Event");
        let car = share_a_car(&[&a], "position doors");
        a.publish_interaction("Crash");
        a.update(car, "position=1 doors=4 @2");
        a.send("Crash", "note=1 force=2 @3");
        b.subscribe("Vehicle", "position");
        b.subscribe_interaction("Event");
        a.tar(9);
        b.tar(9);
        b.hears(&[&["discoverObjectInstance car Vehicle"], messages, &["timeAdvanceGrant 9"]].concat());
    }
}

#[test]
fn tm_44_times_stay_exact_up_to_the_final_one() {
    let times: [(_, [LogicalTime; 2]); 2] = [
        (TimeType::Integer64, [((1 << 53) + 1).into(), i64::MAX.into()]),
        (TimeType::Float64, [0.1.into(), f64::MAX.into()]),
    ];
    for (time_type, [time, last]) in times {
        let [a, b] =
            with_roles(&World::create(vec![town()], time_type, Limits::default()), [(Some(0), true), (Some(7), true)]);
        a.send("Event", &format!("@{time}"));
        a.call(TimeAdvanceRequest { time: last });
        b.call(NextMessageRequest { time: last });
        b.hears(&[&format!("receiveInteraction Event @{time} TSO"), &format!("timeAdvanceGrant {time}")]);
        b.call(TimeAdvanceRequest { time: last });
        assert_eq!([a.take(), b.take()], [(); 2].map(|()| vec![Callback::TimeAdvanceGrant { time: last }]));
        a.send("Event", &format!("@{last}")).fails(InvalidLogicalTime);
    }
}

#[test]
fn tm_17_a_directed_interaction_arrives_although_its_target_went_with_the_resigning_sender() {
    let [a, b] = with_roles(&World::new(), [REGULATOR, CONSTRAINED]);
    let car = share_a_car(&[&a, &b], "position");
    a.publish_directed("Car", "Order");
    b.subscribe_directed("Car", "Order", true);
    a.direct("Order", car, "task=1 @2");
    a.resign(DeleteObjects);
    b.tar(2);
    b.hears(&["receiveDirectedInteraction Order car task=1 @2 TSO", "removeObjectInstance car", "timeAdvanceGrant 2"]);
}

#[test]
fn the_galt_of_the_hindmost_allows_for_the_regulators_that_it_could_wake() {
    let roles = [(Some(1), true), (Some(2), true), (Some(6), true), (Some(4), true)];
    let [hindmost, stepper, slow, quick] = with_roles(&World::new(), roles);
    stepper.tar(20);
    slow.nmr(100);
    assert_eq!(hindmost.time_from(QueryGalt {}), Some(4));
    quick.nmra(100);
    assert_eq!(hindmost.time_from(QueryGalt {}), Some(5));
    quick.resign(NoAction);
    assert_eq!(hindmost.time_from(QueryGalt {}), Some(7));
    slow.resign(NoAction);
    assert_eq!(hindmost.time_from(QueryLits {}), Some(22));
}

#[test]
fn messages_with_one_timestamp_keep_their_order_when_the_receivers_want_different_ones() {
    let [a, some, all] = with_roles(&World::new(), [REGULATOR, CONSTRAINED, CONSTRAINED]);
    let car = share_a_car(&[&a, &some, &all], "position");
    some.unsubscribe_interaction("Event");
    for position in ["position=1 @2", "position=2 @2"] {
        a.send("Event", "@2");
        a.update(car, position);
    }
    some.tar(2);
    all.tar(2);
    a.tar(2);
    let [one, two] = [1, 2].map(|position| format!("reflectAttributeValues car position={position} @2 TSO"));
    let event = "receiveInteraction Event @2 TSO";
    some.hears(&[&one, &two, "timeAdvanceGrant 2"]);
    all.hears(&[event, &one, event, &two, "timeAdvanceGrant 2"]);
}
