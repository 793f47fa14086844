use std::ops::Range;

use super::*;

const SIGNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/signs.xml");

pub fn km(range: Range<u32>) -> [(&'static str, Range<u32>); 1] {
    [("Kilometre", range)]
}

fn pair(server: &Server) -> [Federate; 2] {
    ["alice", "bob"].map(|name| road(server, name).module(STRETCHES).module(SIGNS).connect().unwrap())
}

#[test]
fn a_subscriber_gets_only_what_is_in_its_region_as_both_move() {
    let server = server();
    let [alice, bob] = pair(&server);
    let drive = |car: &Object, position: u32| {
        alice.place(car, &km(position..position + 1)).unwrap();
        alice.update(car, &json!({ "Position": position })).unwrap();
    };
    bob.subscribe_objects("Car", &[]).unwrap();
    bob.subscribe_objects_in("Car", &[], &km(0..10)).unwrap();
    let far = alice.register_in("Car", Some("far"), &km(50..51)).unwrap();
    let near = alice.register_in("Car", Some("near"), &km(1..2)).unwrap();
    for (car, position) in [(&far, 51), (&near, 9), (&near, 10), (&far, 3)] {
        drive(car, position);
    }
    expect(&bob, &["found near", r#"near {"Position":9.0}"#, "near leaves"]);
    expect(&bob, &["found far", r#"far {"Position":51.0}"#, r#"far {"Position":3.0}"#]);
    bob.subscribe_objects_in("Car", &[], &km(10..20)).unwrap();
    bob.rti().flush().unwrap();
    drive(&far, 4);
    drive(&near, 11);
    expect(&bob, &["far leaves", "near enters", r#"near {"Position":10.0}"#, r#"near {"Position":11.0}"#]);

    // The next object takes over the region of this one.
    alice.delete(&near).unwrap();
    let hidden = alice.register_in("Car", Some("hidden"), &km(70..71)).unwrap();
    drive(&hidden, 70);
    drive(&far, 12);
    expect(&bob, &["lost near", "far enters", r#"far {"Position":4.0}"#, r#"far {"Position":12.0}"#]);
}

#[test]
fn in_steps_a_missed_value_comes_with_its_object_and_none_comes_twice() {
    let server = server();
    let run = |name: &str| {
        let federate = road(&server, name).module(STRETCHES).step(1).connect().unwrap();
        if name == "bob" {
            federate.subscribe_objects_in("Car", &[], &km(0..10)).unwrap();
        }
        federate.synchronize("subscribed", 2).unwrap();
        let starts = [("parked", 50), ("driving", 50), ("early", 5)].into_iter().filter(|_| name == "alice");
        let cars =
            Vec::from_iter(starts.map(|(car, at)| federate.register_in("Car", Some(car), &km(at..at + 1)).unwrap()));
        federate.synchronize("start", 2).unwrap();
        let mut seen = Vec::new();
        for step in federate.steps(6) {
            let Step { time, events } = step.unwrap();
            let (time, updates) = (time.as_f64(), events.iter().filter(|one| matches!(one, Event::Updated { .. })));
            seen.extend(updates.map(|update| format!("{time} {}", told(update))));
            for car in &cars {
                if time == 2.0 {
                    federate.place(car, &km(5..6)).unwrap();
                }
                if time == 0.0 || car.name() == "driving" {
                    federate.update(car, &json!({ "Position": time })).unwrap();
                }
            }
        }
        federate.synchronize("end", 2).unwrap();
        seen
    };
    let seen = std::thread::scope(|scope| {
        scope.spawn(|| run("alice"));
        run("bob")
    });
    let line = |(time, car, position)| format!(r#"{time} {car} {{"Position":{position}.0}}"#);
    assert_eq!(
        seen,
        [(1, "early", 0), (3, "parked", 0), (3, "driving", 1), (3, "driving", 2), (4, "driving", 3), (5, "driving", 4)]
            .map(line)
    );
}

#[test]
fn interactions_reach_the_regions_that_they_overlap() {
    let server = server();
    let [alice, bob] = pair(&server);
    bob.subscribe_interactions_in("Radio", &km(5..10)).unwrap();
    for (text, range) in [("a", 0..5), ("b", 0..6), ("c", 10..20), ("d", 9..10)] {
        alice.send_in("Radio", &json!({ "Text": text }), &km(range), Stamp::default()).unwrap();
    }
    expect(&bob, &[r#"{"Text":"b"}"#, r#"{"Text":"d"}"#]);
}

#[test]
fn an_attribute_without_the_dimensions_travels_without_the_region() {
    let server = server();
    let [alice, bob] = pair(&server);
    bob.subscribe_objects_in("Sign", &[], &km(0..10)).unwrap();
    let sign = alice.register_in("Sign", Some("sign"), &km(50..51)).unwrap();
    alice.update(&sign, &json!({ "Limit": 80, "Maker": "Acme" })).unwrap();
    expect(&bob, &["found sign", "sign leaves", r#"sign {"Maker":"Acme"}"#]);
}

#[test]
fn a_wrong_region_is_refused_by_the_call_that_gave_it() {
    let server = server();
    let alice = road(&server, "alice").module(STRETCHES).module(TRUCKS).connect().unwrap();
    let car = alice.register_in("Car", None, &km(1..2)).unwrap();
    assert!(refusal(alice.place(&car, &km(99..101))).ends_with("it needs lower < upper <= 100"));
    assert!(refusal(alice.place(&car, &[("Kilometer", 0..1)])).ends_with(r#"did you mean "Kilometre"?"#));
    assert!(refusal(alice.place(&car, &[("Lane", 0..1)])).ends_with("give a range for each of Kilometre"));
    assert!(refusal(alice.place(&car, &[])).ends_with("at least one dimension"));
    assert!(refusal(alice.register_in("Car", None, &[("Lane", 0..1)])).ends_with("to the class in a FOM module"));
    assert!(refusal(alice.subscribe_interactions_in("Radio", &[("Lane", 0..1)])).starts_with("InvalidRegionContext"));
    alice.subscribe_interactions_in("Radio", &km(0..1)).unwrap();
    alice.close().unwrap();
}
