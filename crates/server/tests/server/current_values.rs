//! `wshla.currentValues` on each binding.

use serde_json::json;
use wshla_client::*;

use crate::harness::*;

const SETTING: &str = "wshla.currentValues=true";

/// A federate that has set a long value once, and takes no callbacks.
fn owner(world: &World) -> (Federate, Vec<u8>) {
    let (owner, cargo) = (world.join("owner"), [&3000_u32.to_be_bytes()[..], &[7; 3000]].concat());
    let car = owner.register_object_instance(owner.car, None).unwrap();
    owner.wait(owner.update_attribute_values(car, [(owner.cargo, &cargo)], "", None).unwrap()).unwrap();
    (owner, cargo)
}

/// Only wshla's RTI knows the setting.
fn is_served() -> bool {
    Front::of_run() != Front::Foreign
}

#[test]
fn only_a_federate_with_the_setting_is_served_and_it_is_told_whether_it_will_be() {
    let world = World::new();
    let (owner, cargo) = owner(&world);
    let standard = world.join("standard").subscribed();
    let rti = Ambassador::open(&world.url, &world.options()).unwrap();
    let result = rti.connect(Some(RtiConfiguration { settings: SETTING.into(), ..Default::default() }), None).unwrap();
    assert_eq!(result.message.contains(SETTING), is_served());
    let viewer = Federate::join(rti, "viewer").subscribed();
    viewer.until("discoverObjectInstance");
    owner.say("the end");
    let served = |federate: &Federate| {
        let callbacks = std::iter::repeat_with(|| federate.next());
        let before = callbacks.take_while(|callback| !matches!(callback, Callback::ReceiveInteraction { .. }));
        Vec::from_iter(before.filter_map(|callback| match callback {
            Callback::ReflectAttributeValues { values, .. } => Some(values.get(federate.cargo)?.to_vec()),
            _ => None,
        }))
    };
    assert_eq!(served(&viewer), Vec::from_iter(is_served().then_some(cargo)));
    assert!(served(&standard).is_empty());
}

#[test]
fn a_json_federate_is_served() {
    let world = World::new();
    let (owner, _) = owner(&world);
    let mut viewer = Socket::open(&world.url);
    viewer.ok("connect", json!({ "configuration": { "settings": SETTING } }));
    viewer.ok("joinFederationExecution", json!({ "federateType": "test", "federation": "road" }));
    viewer.ok("subscribeInteractionClass", json!({ "class": "Chat" }));
    viewer.ok("subscribeObjectClassAttributes", json!({ "class": "Car", "attributes": ["Cargo"] }));
    assert!(viewer.next().to_string().contains("discoverObjectInstance"));
    owner.say("the end");
    assert_eq!(viewer.next().to_string().contains("Cargo"), is_served());
}

#[test]
fn a_soap_federate_is_served() {
    let world = World::new();
    let _owner = owner(&world);
    let viewer = Soap::join_with(&world.url, "viewer", SETTING);
    let cargo = "<objectClassDesignator>Car</objectClassDesignator>\
                 <attributeDesignatorSet><attributeDesignator>Cargo</attributeDesignator></attributeDesignatorSet>";
    viewer.ok("subscribeObjectClassAttributes", cargo);
    viewer.await_callbacks(1 + usize::from(is_served()));
    assert_eq!(viewer.evoke(2).contains("BwcHBwcH"), is_served());
}
