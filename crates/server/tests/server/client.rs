//! The Rust client.

use std::sync::mpsc;
use std::time::Duration;

use wshla_client::ExceptionKind::*;
use wshla_client::*;

use crate::harness::*;

#[test]
fn a_lone_send_goes_out_although_its_sender_does_nothing_more() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b").subscribed());
    for text in ["waits for its response", "is pipelined"] {
        a.say(text);
        assert_eq!(b.hear(), text);
    }
}

#[test]
fn a_timestamped_send_after_quick_steps_goes_out_although_no_advance_follows() {
    let world = World::new();
    let (a, b) = (world.join("a").in_time(), world.join("b").subscribed());
    for time in (1..=100).map(f64::from) {
        a.time_advance_request(time).unwrap();
        a.until("timeAdvanceGrant");
        if time % 20.0 == 0.0 {
            a.send_interaction(a.chat, [(a.text, ascii("last"))], "", time + 1.0).unwrap();
            assert_eq!(b.hear(), "last");
        }
    }
}

#[test]
fn the_last_sends_of_a_federate_that_is_dropped_arrive() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b").subscribed());
    (0..1000).for_each(|index| a.say(&index.to_string()));
    drop(a);
    (0..1000).for_each(|index| assert_eq!(b.hear(), index.to_string()));
}

#[test]
fn what_the_client_can_know_is_refused_at_the_call() {
    let world = World::new();
    let a = world.join("a").in_time();
    let car = a.register_object_instance(a.car, None).unwrap();
    let update = |time: f64| a.update_attribute_values(car, [(a.place, [0; 8])], "", time);
    update(1.0).unwrap();
    assert!(matches!(update(0.5), Err(Error::Refused(refusal)) if refusal.kind() == InvalidLogicalTime));
    a.time_advance_request(5.0).unwrap();
    assert_eq!(refusal(a.time_advance_request(6.0)), InTimeAdvancingState);
    assert_eq!(refusal(update(5.5)), InvalidLogicalTime);
    let dimension = a.get_dimension_handle("X").unwrap();
    let region = a.create_region([dimension]).unwrap();
    let bound = |lower, upper| a.set_range_bounds(region, dimension, RangeBounds { lower, upper });
    [(0, 100), (5, 9)].into_iter().for_each(|(lower, upper)| bound(lower, upper).unwrap());
    assert_eq!([bound(9, 9), bound(0, 101)].map(refusal), [InvalidRangeBound; 2]);
    a.commit_region_modifications([region]).unwrap();
    assert_eq!(a.get_range_bounds(region, dimension), Ok(RangeBounds { lower: 5, upper: 9 }));
    a.delete_region(region).unwrap();
    assert_eq!(refusal(bound(5, 9)), InvalidRegion);
    a.say("once");
    a.unpublish_interaction_class(a.chat).unwrap();
    assert_eq!(refusal(a.send_interaction(a.chat, [(a.text, "")], "", None)), InteractionClassNotPublished);
}

#[test]
fn the_failure_of_a_pipelined_call_names_it_and_comes_before_the_next_grant() {
    let world = World::new();
    let a = world.join("a").in_time();
    let failure = (|| {
        a.pipeline().register_object_instance(a.car, "unreserved")?;
        a.time_advance_request(1.0)?;
        a.next_callback(LONG)
    })();
    let Err(Error::Earlier { service, exception }) = failure else { panic!("{failure:?}") };
    assert_eq!((service, exception.kind()), (Service::RegisterObjectInstance, ObjectInstanceNameNotReserved));
}

#[test]
fn pipelined_calls_give_their_handles_later() {
    let world = World::new();
    let a = world.join("a").in_time();
    let pending: Vec<_> = (0..100).map(|_| a.pipeline().register_object_instance(a.car, None).unwrap()).collect();
    let cars: std::collections::BTreeSet<_> = pending.into_iter().map(|car| a.wait(car).unwrap()).collect();
    assert_eq!(cars.len(), 100);
    let sent = a.update_attribute_values(*cars.first().unwrap(), [(a.place, [0; 8])], "", 9.0).unwrap();
    a.retract(a.wait(sent).unwrap().unwrap()).unwrap();
}

#[test]
fn fm_2_sup_7_an_evoke_runs_one_callback_in_which_most_services_work() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b").subscribed());
    a.say("one");
    a.say("two");
    a.flush().unwrap();
    b.query_logical_time().unwrap();
    let mut count = 0;
    let mut handler = |rti: &Ambassador, _| {
        count += 1;
        rti.query_logical_time().unwrap();
        assert_eq!(refusal(rti.resign_federation_execution(ResignAction::NoAction)), CallNotAllowedFromWithinCallback);
        assert_eq!(refusal(rti.evoke_callback(LONG, |_, _| {})), CallNotAllowedFromWithinCallback);
        assert_eq!(refusal(rti.disconnect()), CallNotAllowedFromWithinCallback);
    };
    assert!(b.evoke_callback(LONG, &mut handler).unwrap());
    assert!(!b.evoke_callback(LONG, &mut handler).unwrap());
    assert_eq!(count, 2);
}

#[test]
fn sup_8_disabled_callbacks_wait_in_either_model() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b").subscribed());
    b.disable_callbacks();
    a.say("held");
    a.flush().unwrap();
    b.query_logical_time().unwrap();
    assert_eq!(b.next_callback(Duration::ZERO).unwrap(), None);
    let (heard, hearing) = mpsc::channel();
    let listener = b.listen(move |_, callback| heard.send(callback.unwrap().kind()).unwrap());
    b.query_logical_time().unwrap();
    assert!(hearing.try_recv().is_err());
    b.enable_callbacks();
    assert_eq!(hearing.recv_timeout(LONG), Ok(CallbackKind::ReceiveInteraction));
    drop(b);
    listener.join().unwrap();
}

#[test]
fn threads_share_an_ambassador_while_a_listener_takes_its_callbacks() {
    let world = World::new();
    let (a, b) = (world.join("a").subscribed(), world.join("b").subscribed());
    let (chat, text) = (b.chat, b.text);
    b.listen(move |rti, callback| {
        if let Ok(Callback::ReceiveInteraction { values, .. }) = callback {
            rti.send_interaction(chat, [(text, values.get(text).unwrap())], "", None).unwrap();
        }
    });
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..200).for_each(|_| assert_eq!(b.get_object_class_handle("Car"), Ok(b.car))));
        }
        for index in 0..200 {
            a.say(&index.to_string());
            assert_eq!(a.hear(), index.to_string());
        }
    });
}

#[tokio::test]
async fn async_federates_step_together_on_one_thread() {
    let world = World::new();
    let join = async |scheme: &str| {
        let rti = connect_async(&world.url.replace("http", scheme)).await.unwrap();
        rti.join_federation_execution(scheme, "test", "road", []).await.unwrap();
        let chat = rti.get_interaction_class_handle("Chat").await.unwrap();
        rti.publish_interaction_class(chat).await.unwrap();
        rti.subscribe_interaction_class(chat, false).await.unwrap();
        rti.enable_time_constrained().await.unwrap();
        rti.next_callback(LONG).await.unwrap().unwrap();
        rti.enable_time_regulation(0.5).await.unwrap();
        rti.next_callback(LONG).await.unwrap().unwrap();
        (rti, chat)
    };
    let step = async |(rti, chat): &(AsyncAmbassador, InteractionClassHandle)| {
        for step in (1..=200).map(f64::from) {
            rti.send_interaction(*chat, ParameterValues::default(), "", step).await.unwrap();
            rti.time_advance_request(step).await.unwrap();
            let received = rti.next_callback(LONG).await.unwrap().unwrap();
            assert!(matches!(received, Callback::ReceiveInteraction { time, .. } if time == Some(step.into())));
            assert_eq!(rti.next_callback(LONG).await.unwrap(), Some(Callback::TimeAdvanceGrant { time: step.into() }));
        }
    };
    let (a, b) = (join("ws").await, join("tcp").await);
    tokio::join!(step(&a), step(&b));
}

#[test]
fn values_of_every_size_arrive_whole() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b").subscribed());
    let car = a.register_object_instance(a.car, None).unwrap();
    for size in [0, 1, 125, 126, 16_383, 16_384, 65_535, 65_536, 5 << 20] {
        let value: Vec<u8> = (0..size).map(|index: usize| (index % 251) as u8).collect();
        a.update_attribute_values(car, [(a.cargo, &value)], "", None).unwrap();
        let Callback::ReflectAttributeValues { values, .. } = b.until("reflectAttributeValues") else { unreachable!() };
        assert!(values.get(b.cargo) == Some(&value), "{size}");
    }
}

#[tokio::test]
async fn the_failure_of_a_call_that_one_task_awaits_goes_to_no_other_task() {
    let world = World::new();
    let rti = connect_async(&world.url).await.unwrap();
    let calls = async {
        let outcome = rti.call(Call::DestroyFederationExecution { federation: "absent".into() }).await;
        rti.list_federation_executions().await.unwrap();
        outcome
    };
    // The wait for a callback begins first, so it is the one that reads the failure.
    let (callback, outcome) = tokio::join!(biased; rti.next_callback(LONG), calls);
    assert!(matches!(callback, Ok(Some(Callback::ReportFederationExecutions { .. }))), "{callback:?}");
    assert_eq!(refusal(outcome), FederationExecutionDoesNotExist);
}
