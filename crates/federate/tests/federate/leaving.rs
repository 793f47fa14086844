//! A federate that leaves while the RTI has not answered all of its calls.

use wshla_federate::client::generic::{Blocking, Core, block};
use wshla_federate::client::{Ambassador, Service};

use super::*;

/// Fewer bytes than a client has in flight before it waits, and far more than make a receiver lag.
const UPDATES: u32 = 2000;

fn server_that_slows_senders_early(upstream: Option<&Server>) -> Server {
    let mut config =
        Config { upstream: upstream.map(|rti| format!("ws://{}", rti.address())), ..Config::on_any_port() };
    config.limits.slow_bytes = 1000;
    Server::start(config).unwrap()
}

/// Makes a pipelined call that only the RTI can refuse.
fn fail_later(rti: &Ambassador) {
    rti.pipeline().release_object_instance_name("never reserved").unwrap();
}

#[track_caller]
fn assert_reports_that_failure(closed: Result<()>) {
    assert!(matches!(closed, Err(Error::Earlier { service: Service::ReleaseObjectInstanceName, .. })), "{closed:?}");
}

/// Joins, and updates a new car more often than a subscriber that takes nothing is allowed to lag.
fn flood(server: &Server) -> Core<Blocking> {
    let join = road(server, "alice");
    let core = block(join.open(Blocking)).unwrap();
    block(join.join_existing(&core)).unwrap();
    let rti = Ambassador::from(core.clone());
    let class = rti.get_object_class_handle("Car").unwrap();
    let position = rti.get_attribute_handle(class, "Position").unwrap();
    rti.publish_object_class_attributes(class, [position]).unwrap();
    rti.reserve_object_instance_name("red").unwrap();
    let car = rti.register_object_instance(class, "red").unwrap();
    for number in 0..UPDATES {
        rti.update_attribute_values(car, [(position, f64::from(number).to_be_bytes())], "", None).unwrap();
    }
    core
}

#[test]
fn a_slowed_sender_that_leaves_loses_no_update_and_reports_only_a_real_failure() {
    for (uses_gateway, fails) in [(false, false), (false, true), (true, false), (true, true)] {
        let server = server_that_slows_senders_early(None);
        let gateway = uses_gateway.then(|| server_that_slows_senders_early(Some(&server)));
        let bob = road(&server, "bob").connect().unwrap();
        bob.subscribe_objects("Car", &[]).unwrap();
        let alice = flood(gateway.as_ref().unwrap_or(&server));
        if fails {
            fail_later(&alice.clone().into());
        }
        let left = block(leave(&alice, None));
        if fails {
            assert_reports_that_failure(left)
        } else {
            left.unwrap()
        }
        expect(&bob, &["found red"]);
        (0..UPDATES).for_each(|number| expect(&bob, &[&format!(r#"red {{"Position":{number}.0}}"#)]));
        expect(&bob, &["lost red"]);
    }
}

#[test]
fn closing_reports_the_failure_of_a_pipelined_call_and_still_resigns_and_destroys() {
    let server = server();
    let alice = road(&server, "alice").connect().unwrap();
    fail_later(alice.rti());
    assert_reports_that_failure(alice.close());
    assert!(refusal(Join::new("road").url(&server.url()).connect()).starts_with("FederationExecutionDoesNotExist"));
}
