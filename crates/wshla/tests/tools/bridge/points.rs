//! Synchronization points.

use super::*;

/// Several round trips through the bridge, in which nobody may be told that the point is complete.
pub fn assert_nobody_goes_on(east: &mut Peer, west: &mut Peer) {
    for _ in 0..10 {
        let seen = [east.callbacks_before_word_from(west), west.callbacks_before_word_from(east)].concat();
        assert!(!seen.contains(&"federationSynchronized"));
    }
}

#[test]
fn a_point_completes_only_when_both_sides_have_achieved_it() {
    let world = World::divided();
    let _bridge = world.bridge("").ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    for round in 0..6 {
        east.register_federation_synchronization_point("ready", "tag", None).unwrap();
        if round >= 4 {
            west.register_federation_synchronization_point("ready", "tag", None).unwrap();
        }
        for peer in [&mut east, &mut west] {
            let wanted = Callback::AnnounceSynchronizationPoint { label: "ready".into(), tag: "tag".into() };
            assert_eq!(peer.next("announceSynchronizationPoint"), wanted);
        }
        let (first, last) = if round % 2 == 0 { (&mut east, &mut west) } else { (&mut west, &mut east) };
        first.synchronization_point_achieved("ready", true).unwrap();
        assert_nobody_goes_on(first, last);
        last.say("before the point", None);
        last.synchronization_point_achieved("ready", true).unwrap();
        let _ = (first.next("federationSynchronized"), last.next("federationSynchronized"));
        assert_eq!(first.chats.last().unwrap(), "before the point");
    }
    assert_eq!(east.callbacks_before_word_from(&west), [""; 0]);
}

#[test]
fn a_point_waits_for_the_far_end_of_a_chain_and_objects_pass_along_it() {
    let world = World::divided();
    world.create("north", ROAD, "");
    let _bridges = (world.bridge("").ready(), Bridge::of(world.start("bridge west north")).ready());
    let mut peers = ["east", "west", "north"].map(|federation| world.enter(federation, "one"));
    peers[0].add("one", 1);
    peers[0].register_federation_synchronization_point("ready", "", None).unwrap();
    peers.iter_mut().for_each(|peer| _ = peer.next("announceSynchronizationPoint"));
    let [east, west, north] = &mut peers;
    [&east, &west].into_iter().for_each(|peer| peer.synchronization_point_achieved("ready", true).unwrap());
    assert_nobody_goes_on(east, west);
    north.synchronization_point_achieved("ready", true).unwrap();
    peers.iter_mut().for_each(|peer| _ = peer.next("federationSynchronized"));
    assert_eq!(peers[2].cars, peers[0].fleet());
}

#[test]
fn a_failure_on_the_side_that_arrives_last_crosses_and_one_that_cannot_is_reported() {
    let world = World::divided();
    let mut bridge = world.bridge("").ready();
    let mut peers = [world.enter("east", "e"), world.enter("west", "w")];
    for (label, successes) in [("a", [true, false]), ("b", [true, false]), ("c", [true, true]), ("d", [false, true])] {
        peers.reverse();
        peers[0].register_federation_synchronization_point(label, "", None).unwrap();
        peers.iter_mut().for_each(|peer| _ = peer.next("announceSynchronizationPoint"));
        peers[0].synchronization_point_achieved(label, successes[0]).unwrap();
        let last = if label == "a" || label == "c" { "east" } else { "west" };
        let arrived = || world.json_lines(&format!("why {last} --json"))[0]["stalls"][0]["waiting"].to_string();
        eventually(|| arrived().contains("wshla bridge"));
        peers[1].synchronization_point_achieved(label, successes[1]).unwrap();
        let Callback::FederationSynchronized { failed, .. } = peers[0].next("federationSynchronized") else { panic!() };
        assert_eq!(failed.is_empty(), label == "c");
        peers[1].next("federationSynchronized");
    }
    bridge.until_it_says(r#"a federate failed at the point "d""#, 1);
}
