//! Saves and restores.

use super::*;

impl Peer {
    fn begin_save(&mut self) {
        self.request_federation_save("noon", None).unwrap();
        self.next("initiateFederateSave");
    }

    /// Gives its own part of the save.
    fn end_save(&mut self) -> impl FnOnce(&mut Peer) + Clone + use<> {
        let saved = (self.own.clone(), self.names.clone(), self.cars.clone());
        self.federate_save_begun().unwrap();
        self.federate_save_complete().unwrap();
        self.next("federationSaved");
        move |peer| (peer.own, peer.names, peer.cars) = saved
    }

    fn begin_restore(&mut self) {
        self.request_federation_restore("noon").unwrap();
        self.next("initiateFederateRestore");
    }

    /// What the bridge sends before it knows of a restore is undone, like anything else from before it.
    fn wait_until_bridge_has_restored(&mut self) {
        let has_restored =
            |it: &FederateRestoreStatus| it.status == RestoreStatus::FederateWaitingForFederationToRestore;
        eventually(|| {
            self.query_federation_restore_status().unwrap();
            let answer = self.next("federationRestoreStatusResponse");
            matches!(answer, Callback::FederationRestoreStatusResponse { statuses } if statuses.iter().any(has_restored))
        });
    }

    fn end_restore(&mut self, saved: impl FnOnce(&mut Peer)) {
        saved(self);
        self.federate_restore_complete().unwrap();
        self.next("federationRestored");
    }
}

#[test]
fn what_arrives_during_a_save_follows_it_and_both_sides_can_save_at_once() {
    let world = World::divided();
    let _bridge = world.bridge("").ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    east.begin_save();
    let _ = (west.add("two", 2), west.say("first", None), west.say("second", None));
    west.begin_save();
    let _ = (west.end_save(), east.end_save());
    agree(&mut east, &mut west);
    run_until(&mut east, &mut west, |east, _| east.chats == ["first", "second"]);
}

#[test]
fn after_a_restore_both_sides_agree_again() {
    let world = World::divided();
    let bridge = world.bridge("").ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    let (kept, gone) = ((east.add("e kept", 1), west.add("w kept", 1)), (east.add("e gone", 2), west.add("w gone", 2)));
    agree(&mut east, &mut west);
    east.begin_save();
    let saved = east.end_save();
    let _ = (east.scrap(gone.0), west.scrap(gone.1), east.add("e new", 3), west.add("w new", 3));
    let _ = (east.load(kept.0, 4), west.load(kept.1, 4));
    agree(&mut east, &mut west);
    let mirror = east.get_object_instance_handle("w kept").unwrap();

    for round in 0..2 {
        east.begin_restore();
        east.wait_until_bridge_has_restored();
        let _ = (west.add(&format!("w meanwhile {round}"), 5), west.say("meanwhile", None));
        east.end_restore(saved.clone());
        east.say("at once", None);
        agree(&mut east, &mut west);
        run_until(&mut east, &mut west, |east, west| east.chats.len() > round && west.chats.len() > round);
        assert_eq!(west.cars, [("e gone".into(), Some(2)), ("e kept".into(), Some(1))].into());
        assert_eq!(east.get_object_instance_handle("w kept").unwrap(), mirror);
    }

    // Another bridge knows nothing of the save.
    bridge.stop();
    let mut bridge = world.bridge("").ready();
    agree(&mut east, &mut west);
    east.begin_restore();
    east.end_restore(saved);
    bridge.until_it_says("does not remember", 1);
    bridge.until_it_says("Mirroring", 4);
    west.load(kept.1, 6);
    agree(&mut east, &mut west);
}

#[test]
fn a_timed_run_that_is_saved_and_restored_on_both_sides_keeps_its_timestamps() {
    let world = World::divided();
    let bridge = world.bridge("--timed").ready();
    let mut peers = [world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0)];
    let step = |peers: &mut [Peer; 2], time: f64| {
        peers.iter().for_each(|peer| _ = (peer.say("hi", Some(time)), peer.time_advance_request(time).unwrap()));
        peers.iter_mut().for_each(|peer| assert_eq!(peer.until_grant(), [format!("hi {time:?}")]));
    };
    step(&mut peers, 1.0);
    let saved = peers.each_mut().map(|peer| {
        peer.request_federation_save("noon", None).unwrap();
        peer.time_advance_request_available(1.0).unwrap();
        peer.next("initiateFederateSave");
        let saved = peer.end_save();
        peer.until_grant();
        saved
    });
    (2..5).for_each(|time| step(&mut peers, time.into()));
    for (peer, saved) in peers.iter_mut().zip(saved) {
        peer.begin_restore();
        peer.end_restore(saved);
        peer.until_grant();
    }
    (2..5).for_each(|time| step(&mut peers, time.into()));
    assert_eq!(bridge.stop()["back"]["delayed"], 0);
}

#[test]
fn a_flood_during_a_save_waits_at_its_own_server_and_arrives_whole() {
    let world = World::divided();
    let _bridge = world.bridge("").ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    let two = west.add("two", 0);
    agree(&mut east, &mut west);
    east.begin_save();
    for number in 0..28 {
        west.update_attribute_values(two, [(west.place, vec![number; 1 << 20])], "", None).unwrap();
    }
    west.flush().unwrap();
    // The bridge takes 16 MiB, and no more.
    eventually(|| world.bridge_in("west")["backlogBytes"].as_u64().unwrap() < 14 << 20);
    assert!(world.bridge_in("west")["backlogBytes"].as_u64().unwrap() > 11 << 20);
    let _ = east.end_save();
    for number in 0..28 {
        let Callback::ReflectAttributeValues { values, .. } = east.next("reflectAttributeValues") else { panic!() };
        assert_eq!(values.get(east.place).map(|value| (value[0], value.len())), Some((number, 1 << 20)));
    }
}

#[test]
fn a_save_at_a_time_holds_what_the_other_side_sent_up_to_it() {
    let world = World::divided();
    let _bridge = world.bridge("--timed").ready();
    let (mut east, mut west) = (world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0));
    east.request_federation_save("noon", 5.0).unwrap();
    let _ = (west.say("before", Some(5.0)), west.say("after", Some(6.0)));
    [&east, &west].into_iter().for_each(|peer| peer.time_advance_request(10.0).unwrap());
    east.next("initiateFederateSave");
    assert_eq!(east.chats, ["before"]);
    let _ = east.end_save();
    assert_eq!((east.until_grant(), west.until_grant()), (vec!["after 6.0".into()], vec![]));
}
