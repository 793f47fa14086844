//! Updates of many objects in one call.

use super::*;

fn positions(cars: &[Object], position: i32) -> Vec<(Object, serde_json::Value)> {
    Vec::from_iter(cars.iter().map(|car| (car.clone(), json!({ "Position": position }))))
}

fn next_update(federate: &Federate) -> String {
    std::iter::repeat_with(|| next(federate))
        .find(|event| matches!(event, Event::Updated { .. }))
        .map(|it| told(&it))
        .unwrap()
}

#[test]
fn all_updates_are_sent_or_none() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).connect().unwrap());
    bob.subscribe_objects("Car", &[]).unwrap();
    let cars = ["red", "blue", "green"].map(|name| alice.register("Car", Some(name)).unwrap());
    let mut wrong = positions(&cars, 1);
    wrong[2].1 = json!({ "Position": "far" });
    let error = alice.update_all(&wrong, Stamp::default()).unwrap_err();
    assert!(error.to_string().starts_with(r#"CouldNotEncode: "green": Position: expected "#), "{error}");

    // The client no longer knows what it owns of these two, so it asks.
    alice.release(&cars[1], &["HLAprivilegeToDeleteObject"]).unwrap();
    alice.release(&cars[2], &["Position"]).unwrap();
    let error = alice.update_all(&positions(&cars, 2), Stamp::default()).unwrap_err();
    assert_eq!(error.to_string(), r#"AttributeNotOwned: "green": this federate does not own Position"#);

    alice.update_all(&positions(&cars[..2], 3), Stamp::default()).unwrap();
    assert_eq!([next_update(&bob), next_update(&bob)], [r#"red {"Position":3.0}"#, r#"blue {"Position":3.0}"#]);
    assert_eq!(cars.map(|car| car.get("Position").unwrap()), [Some(3.0), Some(3.0), None]);
}

#[test]
fn an_earlier_calls_failure_does_not_stop_the_updates_halfway() {
    let server = server();
    let alice = road(&server, "alice").module(TRUCKS).connect().unwrap();
    let papers = vec![0; 1 << 20];
    let values = [("Papers", &papers[..])];
    // More than the client sends before it waits for responses.
    let updates = Vec::from_iter((0..8).map(|_| (alice.register("Truck", None).unwrap(), Raw(&values))));
    alice.rti().pipeline().disable_time_regulation().unwrap();
    let error = alice.update_all(&updates, Stamp::default()).unwrap_err();
    assert_eq!(error.kind(), ExceptionKind::TimeRegulationIsNotEnabled);
    // If the failure has arrived before the first update, the call is not made.
    let is_sent = !matches!(error, Error::Earlier { .. });
    assert_eq!(error.to_string().contains("the updates were sent"), is_sent);
    assert!(updates.iter().all(|(truck, _)| truck.values().raw("Papers").unwrap().is_some() == is_sent));
}

#[test]
fn many_updates_of_two_classes_arrive_in_order_and_each_in_its_step() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).module(TRUCKS).step(1).connect().unwrap());
    bob.subscribe_objects("Car", &[]).unwrap();
    let names = Vec::from_iter((0..1500).map(|number| number.to_string()));
    let mut cars = alice.register_all("Car", &names[..700]).unwrap();
    cars.extend(alice.register_all("Truck", &names[700..]).unwrap());
    let position = |time: i64, index: usize| (time * 10_000 + index as i64) as f64;
    for time in 1..=2 {
        let update = |(index, car): (_, &Object)| (car.clone(), json!({ "Position": position(time, index) }));
        alice.update_all(&Vec::from_iter(cars.iter().enumerate().map(update)), Stamp::at(time)).unwrap();
    }
    assert_eq!(cars[1499].get("Position").unwrap(), Some(position(2, 1499)));
    std::thread::scope(|scope| {
        scope.spawn(|| alice.advance(2).unwrap());
        for time in 1..=2 {
            let received = bob.advance(time).unwrap().events.into_iter().filter_map(|event| match event {
                Event::Updated { object, values, .. } => Some((object, values.get::<f64>("Position").unwrap())),
                _ => None,
            });
            let received = received.inspect(|(car, sent)| assert_eq!(car.get("Position").unwrap(), *sent));
            let received = Vec::from_iter(received.map(|(car, sent)| (car.name().to_owned(), sent)));
            let sent = Vec::from_iter((0..1500).map(|index| (names[index].clone(), Some(position(time, index)))));
            assert_eq!(received, sent);
        }
    });
}
