use super::regions::km;
use super::*;

#[test]
fn an_object_is_handed_over_whole_and_keeps_to_its_region_when_it_comes_back() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).module(STRETCHES).connect().unwrap());
    bob.subscribe_objects_in("Car", &[], &km(0..10)).unwrap();
    let car = alice.register_in("Car", Some("red"), &km(1..2)).unwrap();
    let Event::Discovered(seen) = next(&bob) else { panic!("no discovery") };
    bob.acquire(&seen, &[]).unwrap();
    expect(&alice, &["Wanted HLAprivilegeToDeleteObject Position of red"]);
    alice.release(&car, &[]).unwrap();
    expect(&bob, &["Acquired HLAprivilegeToDeleteObject Position of red"]);
    assert_eq!((alice.owned(&car).unwrap().len(), bob.owned(&seen).unwrap().len()), (0, 2));
    assert!(refusal(alice.update(&car, &json!({ "Position": 1 }))).starts_with("AttributeNotOwned"));

    bob.release(&seen, &["Position"]).unwrap();
    expect(&alice, &["Offered Position of red"]);
    alice.acquire(&car, &["Position"]).unwrap();
    expect(&alice, &["Acquired Position of red"]);
    for position in [50, 5] {
        alice.place(&car, &km(position..position + 1)).unwrap();
        alice.update(&car, &json!({ "Position": position })).unwrap();
    }
    expect(&bob, &["red leaves", "red enters", r#"red {"Position":50.0}"#, r#"red {"Position":5.0}"#]);
}

#[test]
fn the_last_update_of_an_acquired_object_outlives_its_owner() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).step(1).connect().unwrap());
    alice.subscribe_objects("Car", &[]).unwrap();
    bob.subscribe_objects("Car", &[]).unwrap();
    let car = alice.register("Car", Some("red")).unwrap();
    together([&alice, &bob], |federate| federate.synchronize("registered", 2).unwrap());
    let seen = bob.object("red").unwrap();
    alice.release(&car, &[]).unwrap();
    bob.acquire(&seen, &[]).unwrap();
    together([&alice, &bob], |federate| _ = federate.advance(1).unwrap());
    bob.update(&seen, &json!({ "Position": 7 })).unwrap();
    bob.close().unwrap();
    assert_eq!((alice.advance(2).map(|_| car.get("Position")), car.exists()), (Ok(Ok(Some(7.0))), false));
}

/// So many that the client would rather not ask the RTI what the federate owns.
#[test]
fn many_objects_are_released_before_their_acquisitions_have_been_seen() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).connect().unwrap());
    let cars = alice.register_all("Car", &Vec::from_iter((0..200).map(|number| number.to_string()))).unwrap();
    let owned = || cars.iter().map(|car| alice.owned(car).unwrap().len()).sum::<usize>();
    for attributes in [&[][..], &["Position", "HLAprivilegeToDeleteObject"]] {
        for car in &cars {
            alice.release(car, &[]).unwrap();
            alice.acquire(car, attributes).unwrap();
            alice.release(car, attributes).unwrap();
        }
        assert_eq!(owned(), 0);
        together([&alice, &bob], |federate| federate.synchronize("seen", 2).unwrap());
        cars.iter().for_each(|car| alice.acquire(car, &[]).unwrap());
        assert_eq!(owned(), 2 * cars.len());
    }
}
