//! The five requests to advance.

use crate::story::*;

/// A regulator at 10 with a lookahead of 2, and a constrained federate.
fn regulator_at_ten(timestamps: &[i64]) -> [Federate; 2] {
    let [a, b] = with_roles(&World::new(), [(Some(2), false), (None, true)]);
    timestamps.iter().for_each(|time| _ = a.send("Event", &format!("@{time}")));
    a.tar(10);
    [a, b]
}

#[test]
fn tm_19_tm_20_one_request_at_a_time_and_one_grant_for_each() {
    let [a, b] = regulator_at_ten(&[]);
    b.tar(5);
    b.tar(4).fails(LogicalTimeAlreadyPassed);
    b.tar(5);
    b.tar(20);
    b.nmr(21).fails(InTimeAdvancingState);
    assert_eq!(b.time_from(QueryLogicalTime {}), Some(5));
    b.lag();
    a.tar(30);
    b.tar(21).fails(InTimeAdvancingState);
    assert_eq!(b.time_from(QueryLogicalTime {}), Some(5));
    b.is_offered_all();
    assert_eq!(b.time_from(QueryLogicalTime {}), Some(20));
    b.tar(21);
    b.hears(&["timeAdvanceGrant 5", "timeAdvanceGrant 5", "timeAdvanceGrant 20", "timeAdvanceGrant 21"]);
    b.is_offered_all();
    b.regulate(1);
    b.tar(22).fails(RequestForTimeRegulationPending);
}

#[test]
fn tm_21_an_unconstrained_federate_never_waits() {
    let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, false)]);
    a.send("Event", "@3");
    b.take();
    b.tar(10);
    b.nmr(20);
    b.nmra(30);
    b.hears(&["timeAdvanceGrant 10", "timeAdvanceGrant 20", "timeAdvanceGrant 30"]);
}

#[test]
fn tm_22_a_plain_advance_waits_until_the_bound_is_past_it() {
    let [a, b] = regulator_at_ten(&[11, 12, 13]);
    b.tar(12);
    b.hears(&["receiveInteraction Event @11 TSO"]);
    a.tar(11);
    b.hears(&["receiveInteraction Event @12 TSO", "timeAdvanceGrant 12"]);
}

#[test]
fn tm_23_tm_25_the_available_forms_are_granted_at_the_bound_and_more_may_follow() {
    for (advance, time) in [(Federate::tara as fn(&_, _) -> _, 12), (Federate::nmra, 50)] {
        let [a, b] = regulator_at_ten(&[12, 13]);
        advance(&b, time);
        a.send("Event", "note=more @12");
        advance(&b, time);
        let grant = "timeAdvanceGrant 12";
        b.hears(&["receiveInteraction Event @12 TSO", grant, "receiveInteraction Event note=more @12 TSO", grant]);
    }
}

#[test]
fn tm_24_the_next_message_request_stops_at_the_first_timestamp() {
    let [_a, b] = regulator_at_ten(&[5, 5, 6, 12]);
    b.nmr(4);
    b.nmr(50);
    b.hears(&[
        "timeAdvanceGrant 4",
        "receiveInteraction Event @5 TSO",
        "receiveInteraction Event @5 TSO",
        "timeAdvanceGrant 5",
    ]);
    b.nmr(50);
    b.nmr(50);
    b.hears(&["receiveInteraction Event @6 TSO", "timeAdvanceGrant 6"]);
}

#[test]
fn tm_26_a_waiting_request_follows_later_sends_and_retractions() {
    let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, true)]);
    b.nmr(100);
    a.send("Event", "@8");
    a.send("Event", "@5");
    a.retract(a.send("Event", "@3").retraction());
    a.tar(10);
    b.hears(&["receiveInteraction Event @5 TSO", "timeAdvanceGrant 5"]);
}

#[test]
fn tm_27_tm_28_waiting_regulators_are_solved_together() {
    let [a, b] = with_roles(&World::new(), [(Some(1), true); 2]);
    a.nmr(100);
    b.nmr(100);
    a.hears(&["timeAdvanceGrant 100"]);
    b.hears(&["timeAdvanceGrant 100"]);

    b.send("Event", "@105");
    a.nmr(200);
    a.send("Event", "@200").fails(InvalidLogicalTime);
    assert_eq!(b.time_from(QueryGalt {}), Some(102));
    b.nmr(200);
    a.hears(&["receiveInteraction Event @105 TSO", "timeAdvanceGrant 105"]);
    b.hears(&[]);
    a.send("Event", "@106");
    a.nmr(200);
    b.hears(&["receiveInteraction Event @106 TSO", "timeAdvanceGrant 106"]);
}

#[test]
fn tm_29_tm_30_a_flush_takes_everything_and_waits_for_nobody() {
    let [_a, b] = regulator_at_ten(&[15, 70]);
    b.flush(50);
    b.hears(&["receiveInteraction Event @15 TSO", "receiveInteraction Event @70 TSO", "flushQueueGrant 12 15"]);
    b.tar(14).fails(LogicalTimeAlreadyPassed);

    let old = b.world.join_as("old", Evolved);
    old.constrain();
    old.flush(50);
    old.tara(12);
    old.hears(&["timeConstrainedEnabled 0", "timeAdvanceGrant 12", "timeAdvanceGrant 12"]);
}

#[test]
fn tm_34_no_lookahead_is_no_deadlock() {
    for advance in [Federate::tar, Federate::nmr] {
        let [a, b] = with_roles(&World::new(), [(Some(0), true); 2]);
        advance(&a, 10);
        advance(&b, 10);
        assert_eq!([a.heard(), b.heard()], [["timeAdvanceGrant 10"]; 2]);
    }
    let [a, b] = with_roles(&World::new(), [(Some(0), true); 2]);
    a.tar(10);
    b.tara(10);
    b.hears(&["timeAdvanceGrant 10"]);
    a.hears(&[]);
    b.tar(10);
    a.hears(&["timeAdvanceGrant 10"]);
}

#[test]
fn equal_timestamps_are_ordered_by_cause_then_sender_then_send() {
    let [a, b, c, watcher] =
        with_roles(&World::new(), [(Some(0), true), (Some(0), false), (Some(0), false), (None, true)]);
    c.send("Event", "note=c1 @5");
    c.send("Event", "note=c2 @5");
    b.send("Event", "note=b @5");
    b.tar(9);
    c.tar(9);
    a.nmra(9);
    a.send("Event", "note=reply @5");
    a.tar(9);
    watcher.tar(5);
    let expected = ["b", "c1", "c2", "reply"].map(|note| format!("receiveInteraction Event note={note} @5 TSO"));
    assert_eq!(watcher.heard()[..4], expected);
}

#[test]
fn after_many_steps_the_federate_that_stops_asking_is_named() {
    let world = World::new();
    let federates = with_roles(&world, [(Some(1), true), (Some(1), false), (None, true), (Some(3), true)]);
    for step in 1..=20_000 {
        federates.iter().for_each(|federate| _ = federate.tar(step));
        assert!(federates.iter().all(|federate| federate.take() == [Callback::TimeAdvanceGrant { time: step.into() }]));
    }
    [0, 2].iter().for_each(|index| _ = federates[*index].tar(20_001));
    let statuses = world.host().rti.status(Default::default()).federates;
    let blamed: Vec<_> = statuses.iter().filter(|status| status.holds_time_back).map(|status| &status.name).collect();
    assert_eq!(blamed, ["b"]);
}
