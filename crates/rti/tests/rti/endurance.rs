//! What a federation lets go of, so that it can run for days.

use wshla_rti::Limits;

use crate::story::*;

fn limited(limits: Limits) -> World {
    World::create(vec![town()], TimeType::Integer64, limits)
}

/// Saves, and gives the size of the file.
fn save(federates: &[&Federate]) -> usize {
    federates[0].request_save("now", None);
    complete_save(federates);
    federates[0].world.host().disk.as_ref().unwrap()["now"].len()
}

#[test]
fn a_regulator_that_never_advances_loses_no_message_and_can_retract_its_latest() {
    let world = limited(Limits { retractable_messages: 10, ..Limits::default() });
    let [a, b] = with_roles(&world, [(Some(1), false), (None, false)]);
    share_a_car(&[&a, &b], "speed");
    a.reserve("taxi");
    let deletion = a.delete(a.try_register("Car", Some("taxi")).get(), "@5").retraction();
    b.take();
    let sent: Vec<_> = (10..110).map(|time| a.send("Event", &format!("@{time}")).retraction()).collect();
    assert_eq!(b.take().len(), 100);
    for early in [deletion, sent[89]] {
        assert!(a.retract(early).fails(MessageCanNoLongerBeRetracted).contains("more than 10 "));
    }
    a.retract(sent[90]);
    b.reserve("taxi");
    b.hears(&["requestRetraction", "objectInstanceNameReservationSucceeded taxi"]);
}

#[test]
fn messages_that_wait_in_a_queue_do_not_count_towards_the_limit_on_retractions() {
    let world = limited(Limits { retractable_messages: 10, ..Limits::default() });
    let [a, b] = with_roles(&world, [(Some(1), false), (None, true)]);
    let sent: Vec<_> = (10..110).map(|time| a.send("Event", &format!("@{time}")).retraction()).collect();
    sent.into_iter().for_each(|message| _ = a.retract(message));
    a.tar(200);
    b.tar(200);
    b.hears(&["timeAdvanceGrant 200"]);
}

#[test]
fn timeouts_that_are_always_cancelled_fill_no_queue() {
    let world = limited(Limits { held_bytes: 200_000, ..Limits::default() });
    let [a, b] = with_roles(&world, [(Some(1), false), (None, true)]);
    a.send("Event", "note=kept @2000000");
    b.nmr(3_000_000);
    (0..3_000).for_each(|_| _ = a.retract(a.send("Event", "@1000000").retraction()));
    a.tar(3_000_000);
    b.hears(&["receiveInteraction Event note=kept @2000000 TSO", "timeAdvanceGrant 2000000"]);
}

#[test]
fn the_names_of_deleted_objects_stop_piling_up_and_their_holder_can_still_use_them() {
    let [a, b] = World::new().federates();
    a.publish("Car", "speed");
    b.publish("Car", "speed");
    let churn = |numbers: std::ops::Range<u32>| {
        for name in numbers.map(|number| format!("car{number}")) {
            a.reserve(&name);
            a.delete(a.try_register("Car", Some(&name)).get(), "");
        }
        save(&[&a, &b])
    };
    assert_eq!(churn(0..1_100), churn(1_100..2_200));
    b.try_register("Car", Some("car2000")).fails(ObjectInstanceNameNotReserved);
    for _ in 0..2 {
        a.try_register("Car", Some("car2000"));
        a.call(ReleaseObjectInstanceName { name: "car2001".into() });
        a.try_register("Car", Some("car2000")).fails(ObjectInstanceNameInUse);
        a.try_register("Car", Some("HLAobject9")).fails(ObjectInstanceNameNotReserved);
        b.reserve("car2002");
        a.try_register("Car", Some("car2002")).fails(ObjectInstanceNameNotReserved);
        restore(&[&a, &b], "now");
    }
}

#[test]
fn federates_that_resigned_long_ago_are_forgotten_unless_they_left_an_object() {
    let world = World::new();
    let [stayer, maker, early] = world.federates();
    share_a_car(&[&maker], "speed");
    maker.resign(UnconditionallyDivestAttributes);
    early.resign(NoAction);
    let visit = |_| Some(world.join("visitor")).inspect(Federate::is_lost).unwrap().handle;
    let visitors: Vec<_> = (0..10_000).map(visit).collect();
    save(&[&stayer]);
    for _ in 0..2 {
        let name = |federate| stayer.call(GetFederateName { federate });
        let kept = [stayer.handle, maker.handle, visitors[5_000]].map(|federate| name(federate).get::<String>());
        assert_eq!(kept, ["a", "b", "visitor"]);
        name(early.handle).fails(FederateHandleNotKnown);
        restore(&[&stayer], "now");
    }
    assert_eq!(world.join("last").handle.number(), Some(10_004));
}
