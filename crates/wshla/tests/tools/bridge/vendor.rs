//! A side on another vendor's RTI that has no MOM, for which wshla's C++ library stands in.

use super::*;

/// Both federations, a gateway to them, and the flag with which a bridge reaches "west" through it.
fn worlds() -> (World, World, String) {
    let world = World::divided();
    std::fs::write(world.file("east.xml"), ROAD).unwrap();
    std::fs::write(world.file("west.xml"), other_road()).unwrap();
    let vendor = World::with(|config| adapter::reach(&world.server.url(), false, config));
    let flag = format!("--other-url {}", vendor.server.url());
    (world, vendor, flag)
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn objects_interactions_and_points_cross() {
    let (world, _vendor, url) = worlds();
    let _bridge = world.bridge(&format!("{url} --other-module west.xml")).ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    let (one, two) = (east.add("one", 1), west.add("two", 2));
    agree(&mut east, &mut west);
    east.scrap(one);
    west.load(two, 3);
    agree(&mut east, &mut west);

    for is_east_first in [true, false] {
        let (first, last) = if is_east_first { (&mut east, &mut west) } else { (&mut west, &mut east) };
        first.register_federation_synchronization_point("ready", "", None).unwrap();
        let _ = (first.next("announceSynchronizationPoint"), last.next("announceSynchronizationPoint"));
        first.synchronization_point_achieved("ready", true).unwrap();
        points::assert_nobody_goes_on(first, last);
        last.say("before the point", None);
        last.synchronization_point_achieved("ready", true).unwrap();
        let _ = (first.next("federationSynchronized"), last.next("federationSynchronized"));
        assert_eq!(first.chats.last().unwrap(), "before the point");
    }
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn time_crosses_with_a_lookahead() {
    let (world, _vendor, url) = worlds();
    let _bridge = world.bridge(&format!("{url} --other-module west.xml --timed --lookahead 0.25")).ready();
    let (east, mut west) = (world.enter("east", "e").timed(1.0), world.enter("west", "w").timed(1.0));
    east.say("early", Some(5.0));
    east.time_advance_request(20.0).unwrap();
    west.time_advance_request(10.0).unwrap();
    let [seen] = &west.until_grant()[..] else { panic!("one message was sent") };
    let time = seen.strip_prefix("early ").unwrap().parse().unwrap();
    assert!((5.0..=5.25).contains(&time), "{time}");
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn what_needs_a_mom_or_a_list_of_members_is_refused_with_the_remedy() {
    let (world, vendor, url) = worlds();
    let assert_refused = |flags: &str, remedy: &str| {
        let said = world.run(&format!("bridge east west {url} {flags}")).unwrap_err();
        assert!(said.contains(remedy), "{said}");
    };
    assert_refused("--name a", "give the modules with --other-module");
    assert_refused("--name b --other-module west.xml --timed", "give --lookahead");
    let both = format!("--name c --other-module west.xml --module east.xml --url {}", vendor.server.url());
    assert_refused(&both, "bridge each to wshla");
    let _first = world.bridge(&format!("{url} --other-module west.xml --class Car")).ready();
    assert_refused("--name d --other-module west.xml --class Chat", "it has another bridge");
}
