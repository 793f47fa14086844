//! Taps, and the values that are kept for them.

use wshla_rti::Limits;

use crate::story::*;

#[test]
fn a_tap_gets_the_latest_values_and_then_all_traffic_and_changes_nothing() {
    let world = World::switched("autoProvide objectClassRelevanceAdvisory attributeRelevanceAdvisory");
    let [a] = with_roles(&world, [(Some(1), false)]);
    let car = share_a_car(&[&a], "position speed doors");
    ["position=1 speed=22", "speed=3", "doors=4 doors=55", "position=6"]
        .iter()
        .for_each(|values| _ = a.update(car, values));
    let tap = world.tap();
    tap.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=6,speed=3,doors=55"]);
    a.register("Car", "van");
    a.retract(a.update(car, "position=7 @5").retraction());
    a.send("Chat", "text=hi");
    assert_eq!(world.tap().heard()[1], "reflectAttributeValues car position=6,speed=3,doors=55");
    a.delete(car, "");
    tap.hears(&[
        "discoverObjectInstance van Car",
        "reflectAttributeValues car position=7 @5 sent-TSO",
        "requestRetraction",
        "receiveInteraction Chat text=hi",
        "removeObjectInstance car",
    ]);
    a.hears(&[]);
    assert_eq!(world.host().rti.members().len(), 1);
    world.close_tap(&tap);
    a.send("Chat", "");
    tap.hears(&[]);
}

#[test]
fn a_value_past_the_limits_is_not_kept_and_leaves_no_older_one_so_its_owner_is_asked() {
    let limits = Limits { cached_value_bytes: 4, cache_bytes: 24, ..Limits::default() };
    let world = World::create(vec![town()], TimeType::Integer64, limits);
    let [a] = world.federates();
    let car = share_a_car(&[&a], "position speed doors");
    ["position=1 speed=2", "doors=3", "speed=toolong"].iter().for_each(|values| _ = a.update(car, values));
    world.tap().hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=1"]);
    a.hears(&["provideAttributeValueUpdate car speed,doors"]);
    a.delete(car, "");
    a.update(a.register("Car", "van"), "position=1234 doors=5678");
    world.tap().hears(&["discoverObjectInstance van Car", "reflectAttributeValues van position=1234,doors=5678"]);
}

#[test]
fn a_restore_shows_a_tap_the_restored_objects() {
    let world = World::new();
    let [a] = world.federates();
    let car = share_a_car(&[&a], "speed");
    a.update(car, "speed=1");
    a.request_save("one", None);
    complete_save(&[&a]);
    a.update(car, "speed=2");
    let tap = world.tap();
    tap.take();
    restore(&[&a], "one");
    tap.hears(&["removeObjectInstance car", "discoverObjectInstance car Car", "reflectAttributeValues car speed=1"]);
}
