//! Evicting, destroying, saving, restoring, and the control of time.

use super::*;

fn granted(federate: &Federate) -> f64 {
    let Callback::TimeAdvanceGrant { time } = federate.until("timeAdvanceGrant") else { unreachable!() };
    time.as_f64()
}

fn is_held(world: &World) -> bool {
    let stall = look(world, "why")["stalls"][0].take();
    stall["culprits"] == json!([])
        && stall["sentences"][1].as_str().is_some_and(|why| why.starts_with("An operator has paused time at "))
}

fn mode(world: &World) -> Value {
    look(world, "status")["control"]["mode"].take()
}

#[test]
fn an_evicted_federate_is_told_and_a_destroyed_federation_tells_the_rest() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b"));
    assert_eq!(order(&world, "evict", json!({ "federate": "x" })).0, 404);
    assert_eq!(order(&world, "evict", json!({ "federate": "a" })).0, 204);
    a.until("federateResigned");
    assert_eq!(world.members(), ["b"]);
    assert_eq!(Json::new(&world.url).request("DELETE", "/v1/federations/road", "").0, 204);
    b.until("connectionLost");
    assert_eq!(Json::new(&world.url).get("/v1/federations").1, json!([]));
}

#[test]
fn time_is_paused_stepped_paced_and_let_run() {
    let world = World::new();
    let a = world.join("a").in_time();
    a.ask(10.0);
    granted(&a);
    assert_eq!(order(&world, "time", json!({ "action": "pause" })).1, json!({ "mode": "paused", "time": 10.0 }));
    a.ask(11.0);
    assert!(is_held(&world));
    assert_eq!(order(&world, "time", json!({ "action": "step" })).1["time"], 11.0);
    assert_eq!(granted(&a), 11.0);
    a.ask(13.0);
    order(&world, "time", json!({ "action": "step", "by": 1.5 }));
    assert!(is_held(&world));
    assert_eq!(order(&world, "time", json!({ "action": "pace", "rate": 0 })).0, 409);
    order(&world, "time", json!({ "action": "pace", "rate": 1e6 }));
    assert_eq!(granted(&a), 13.0);
    // The pace has run far ahead of the federate, which must stop where it is all the same.
    assert_eq!(order(&world, "time", json!({ "action": "pause" })).1["time"], 13.0);
    a.ask(14.0);
    assert!(is_held(&world));
    assert_eq!(order(&world, "time", json!({ "action": "run" })).1, json!({ "mode": "running" }));
    assert_eq!((granted(&a), world.members()), (14.0, vec!["a".into()]));
}

#[test]
fn a_pause_is_no_member_and_ends_with_the_last_federate() {
    let world = World::new();
    order(&world, "time", json!({ "action": "pause" }));
    let a = world.join("a");
    assert_eq!((world.members(), mode(&world)), (vec!["a".into()], json!("paused")));
    a.register_federation_synchronization_point("go", "", None).unwrap();
    a.synchronization_point_achieved("go", true).unwrap();
    a.until("federationSynchronized");
    a.resign_federation_execution(ResignAction::NoAction).unwrap();
    eventually(|| world.members().is_empty());
    assert_eq!(mode(&world), "running");
}

#[test]
fn a_pace_starts_with_the_first_advance_and_its_timer_gives_the_grants() {
    let world = World::new();
    let paced = json!({ "mode": "paced", "time": 0.0, "rate": 100.0 });
    assert_eq!(order(&world, "time", json!({ "action": "pace", "rate": 100, "catchUp": true })).1, paced);
    let a = world.join("a").in_time();
    assert_eq!(look(&world, "status")["control"], paced);
    for time in [1.0, 2.0, 3.0] {
        a.ask(time);
        assert_eq!(granted(&a), time);
    }
    a.ask(1e9);
    assert_eq!(look(&world, "why")["stalls"][0]["sentences"][1], "An operator has paced time at 100 a second.");
}

#[test]
fn a_federate_restores_a_save_made_while_paced_and_a_failed_restore_keeps_the_pace() {
    let world = World::new();
    let a = world.join("a").in_time();
    order(&world, "time", json!({ "action": "pace", "rate": 1e-6 }));
    a.ask(1.0);
    order(&world, "save", json!({ "label": "noon" }));
    a.save();
    a.until("federationSaved");
    order(&world, "restore", json!({ "label": "noon" }));
    a.until("initiateFederateRestore");
    a.federate_restore_not_complete().unwrap();
    a.until("federationNotRestored");
    assert_eq!(mode(&world), "paced");
    a.request_federation_restore("noon").unwrap();
    a.until("initiateFederateRestore");
    a.federate_restore_complete().unwrap();
    a.until("federationRestored");
    assert!(is_held(&world));
}

#[test]
fn a_save_made_while_paused_is_restored_paused() {
    let world = World::new();
    let a = world.join("a").in_time();
    order(&world, "time", json!({ "action": "pause" }));
    a.ask(1.0);
    assert_eq!(order(&world, "save", json!({ "label": "noon" })).0, 202);
    assert_eq!(order(&world, "time", json!({ "action": "run" })).1["exception"], "SaveInProgress");
    a.save();
    a.until("federationSaved");
    order(&world, "time", json!({ "action": "run" }));
    assert_eq!(granted(&a), 1.0);
    assert_eq!(order(&world, "restore", json!({ "label": "night" })).0, 404);
    assert_eq!(order(&world, "restore", json!({ "label": "noon" })).0, 202);
    a.until("initiateFederateRestore");
    a.federate_restore_complete().unwrap();
    a.until("federationRestored");
    eventually(|| look(&world, "status")["control"] == json!({ "mode": "paused", "time": 0.0 }));
    assert!(is_held(&world));
    let _b = world.join("b");
    assert!(order(&world, "restore", json!({ "label": "noon" })).1["message"].as_str().unwrap().contains("are joined"));
}
