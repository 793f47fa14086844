//! Time-managed bridging.

use super::*;

impl Peer {
    pub fn timed(self, lookahead: f64) -> Self {
        Self { federate: self.federate.in_time(lookahead), ..self }
    }

    /// The tag and time of each message before the next grant. One in receive order is marked.
    pub fn until_grant(&mut self) -> Vec<String> {
        use Callback::*;
        let mut seen = Vec::new();
        loop {
            match self.take(LONG).expect("a grant") {
                TimeAdvanceGrant { .. } => return seen,
                ReflectAttributeValues { tag, time: Some(time), received_order, .. }
                | ReceiveInteraction { tag, time: Some(time), received_order, .. }
                | RemoveObjectInstance { tag, time: Some(time), received_order, .. } => {
                    let mark = if received_order == OrderType::Receive { " unordered" } else { "" };
                    seen.push(format!("{} {time}{mark}", String::from_utf8_lossy(&tag)));
                }
                _ => {}
            }
        }
    }

    fn advance(&mut self, time: f64) -> Vec<String> {
        self.time_advance_request(time).unwrap();
        self.until_grant()
    }
}

/// The time of the bridge in a federation.
fn bridge_time(world: &World, federation: &str) -> Value {
    world.bridge_in(federation)["time"].take()
}

#[test]
fn federates_in_lockstep_get_what_they_would_in_one_federation() {
    let world = World::divided();
    let bridge = world.bridge("--timed").ready();
    let peers = [world.enter("east", "e").timed(0.5), world.enter("west", "w").timed(0.5)];
    std::thread::scope(|scope| {
        for (mut peer, name) in peers.into_iter().zip(["one", "two"]) {
            scope.spawn(move || {
                let car = peer.add(name, 0);
                let privilege = peer.get_attribute_handle(peer.car, "HLAprivilegeToDeleteObject").unwrap();
                peer.change_attribute_order_type(car, [peer.cargo], OrderType::Timestamp).unwrap();
                for now in (0..50).map(f64::from) {
                    let [soon, later, end] = [0.5, 0.75, 1.0].map(|delay| now + delay);
                    peer.say("c", Some(end));
                    peer.retract(peer.say("never", Some(later)).unwrap()).unwrap();
                    peer.update_attribute_values(car, [(peer.cargo, [0; 4])], "b", later).unwrap();
                    peer.say("a", Some(soon));
                    assert_eq!(
                        peer.advance(end),
                        [format!("a {soon:?}"), format!("b {later:?}"), format!("c {end:?}")]
                    );
                }
                peer.change_attribute_order_type(car, [privilege], OrderType::Timestamp).unwrap();
                peer.delete_object_instance(car, "end", 51.0).unwrap();
                assert_eq!(peer.advance(51.0), ["end 51.0"]);
                peer.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
            });
        }
    });
    let summary = bridge.stop();
    assert_eq!((&summary["forward"]["delayed"], &summary["back"]["delayed"]), (&0.into(), &0.into()));
}

#[test]
fn a_side_waits_for_the_other_and_an_idle_clock_stands_still() {
    let world = World::divided();
    let _bridge = world.bridge("--timed").ready();
    let (mut east, mut west) = (world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0));
    east.enable_asynchronous_delivery().unwrap();
    west.enable_asynchronous_delivery().unwrap();
    east.time_advance_request(10.0).unwrap();
    west.advance(3.0);
    eventually(|| bridge_time(&world, "east") == 4.0);
    for _ in 0..10 {
        assert!(!east.callbacks_before_word_from(&west).contains(&"timeAdvanceGrant"));
    }
    assert_eq!(bridge_time(&world, "east"), 4.0);

    // Without a regulator in the west, the east goes at its own pace.
    west.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
    east.until_grant();
    east.advance(1000.0);
    eventually(|| bridge_time(&world, "east") == 1001.0);
}

#[test]
fn integer_time_meets_float_time_at_the_next_whole_number() {
    let world = World::new();
    world.create("east", ROAD, "HLAfloat64Time");
    world.create("west", ROAD, "HLAinteger64Time");
    let _bridge = world.bridge("--timed").ready();
    let (mut east, mut west) = (world.enter("east", "e").timed(0.25), world.enter("west", "w").timed(1.0));
    let _ = (east.say("b", Some(2.0)), east.say("a", Some(0.25)), west.say("c", Some(2.0)));
    east.time_advance_request(3.0).unwrap();
    assert_eq!((west.advance(3.0), east.until_grant()), (vec!["a 1".into(), "b 2".into()], vec!["c 2.0".into()]));
}

#[test]
fn a_federation_that_is_ahead_waits_and_gets_older_messages_in_order_at_its_own_time() {
    let world = World::divided();
    let (mut east, mut west) = (world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0));
    east.advance(100.0);
    let mut bridge = world.bridge("--timed").ready();
    let _ = (west.say("second", Some(7.0)), west.say("first", Some(5.0)), east.say("back", Some(101.0)));
    east.time_advance_request(101.0).unwrap();
    assert_eq!(west.advance(101.0), ["back 101.0"]);
    assert_eq!(east.until_grant(), ["first 100.00000000000001", "second 100.00000000000001"]);
    bridge.until_it_says(r#"warning: "east" may have passed 5.0"#, 1);
}

#[test]
fn a_lookahead_lets_federates_that_have_none_wait_for_each_others_messages() {
    let world = World::divided();
    let _bridge = world.bridge("--lookahead 0.5").ready();
    let (mut east, mut west) = (world.enter("east", "e").timed(0.0), world.enter("west", "w").timed(0.0));
    west.next_message_request(1000.0).unwrap();
    east.next_message_request(20.0).unwrap();
    east.until_grant();
    east.say("ping", Some(21.0));
    east.next_message_request(1000.0).unwrap();
    let seen = west.until_grant();
    let time: f64 = seen[0].strip_prefix("ping ").unwrap().parse().unwrap();
    assert!((21.0..=21.5).contains(&time), "{seen:?}");
}

#[test]
fn a_timestamp_in_receive_order_stays_as_it_is() {
    let world = World::divided();
    let _bridge = world.bridge("--timed").ready();
    let (mut east, mut west) = (world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0));
    west.time_advance_request(9.0).unwrap();
    east.advance(5.0);
    east.change_interaction_order_type(east.chat, OrderType::Receive).unwrap();
    east.say("past", Some(1.0));
    east.advance(9.0);
    assert_eq!(west.until_grant(), ["past 1.0 unordered"]);
}

#[test]
fn federates_with_no_lookahead_that_wait_for_messages_on_both_sides_go_on() {
    for request in [Ambassador::next_message_request, Ambassador::next_message_request_available] {
        let world = World::divided();
        let _bridge = world.bridge("--timed").ready();
        let (mut east, mut west) = (world.enter("east", "e").timed(0.0), world.enter("west", "w").timed(0.0));
        let _ = (east.say("ping", Some(2e-6)), request(&east, 1.0).unwrap(), request(&west, 1.0).unwrap());
        assert_eq!(west.until_grant(), ["ping 2e-6"]);
        let _ = (west.say("pong", Some(3e-6)), request(&west, 1.0).unwrap());
        let time: f64 = east.until_grant()[0].strip_prefix("pong ").unwrap().parse().unwrap();
        assert!((3e-6..=3.2e-6).contains(&time), "{time}");
    }
}

#[test]
fn federates_with_no_lookahead_keep_their_timestamps_while_one_steps() {
    for request in [Ambassador::next_message_request, Ambassador::next_message_request_available] {
        let world = World::divided();
        let _bridge = world.bridge("--timed").ready();
        let (mut east, mut west) = (world.enter("east", "e").timed(0.0), world.enter("west", "w").timed(0.0));
        for time in (1..=10).map(f64::from) {
            let _ = (request(&east, 100.0).unwrap(), west.time_advance_request_available(time).unwrap());
            west.until_grant();
            (0..3).for_each(|_| _ = east.callbacks_before_word_from(&west));
            west.say("now", Some(time));
            west.time_advance_request(time).unwrap();
            assert_eq!(east.until_grant(), [format!("now {time:?}")]);
            east.time_advance_request(time).unwrap();
            let _ = (east.until_grant(), west.until_grant());
        }
    }
}

#[test]
fn a_deadlock_is_broken_along_a_chain_too() {
    let world = World::divided();
    world.create("north", ROAD, "");
    let _bridges = (world.bridge("--timed").ready(), Bridge::of(world.start("bridge west north --timed")).ready());
    let mut peers = ["east", "north"].map(|federation| world.enter(federation, "one").timed(0.0));
    peers.iter().for_each(|peer| peer.next_message_request(1e-6).unwrap());
    peers.iter_mut().for_each(|peer| assert_eq!(peer.until_grant(), [""; 0]));
}

#[test]
fn one_regulator_leads_two_federations_that_have_none() {
    let world = World::divided();
    world.create("north", ROAD, "");
    let _bridges = ["west", "north"].map(|to| Bridge::of(world.start(&format!("bridge east {to} --timed"))).ready());
    let mut east = world.enter("east", "e").timed(2.0);
    let mut viewers = ["west", "north"].map(|federation| world.enter(federation, "viewer"));
    for viewer in &mut viewers {
        viewer.enable_time_constrained().unwrap();
        viewer.next("timeConstrainedEnabled");
        viewer.time_advance_request(15.0).unwrap();
    }
    east.say("hi", Some(10.0));
    east.advance(20.0);
    for viewer in &mut viewers {
        assert_eq!(viewer.until_grant(), ["hi 10.0"]);
    }
}
