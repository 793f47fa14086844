//! Current values at scale, and of any size. The stories of a few federates are in `clients/scenarios`.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use super::*;

/// The URL of a relay through which the RTI cannot recognize wshla's settings.
pub fn without_settings(server: &Server) -> String {
    let (listener, address) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address());
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    let carry = |mut from: TcpStream, mut to: TcpStream| {
        let mut buffer = vec![0; 1 << 16];
        to.set_nodelay(true).unwrap();
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if length < 1000 {
                for start in 0..length {
                    buffer[start] ^= u8::from(buffer[start..length].starts_with(b"wshla."));
                }
            }
            _ = to.write_all(&buffer[..length]);
        }
        _ = to.shutdown(Shutdown::Both);
    };
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(address).unwrap();
            for (from, to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                std::thread::spawn(move || carry(from, to));
            }
        }
    });
    url
}

fn trucks(server: &Server, name: &str) -> Join {
    road(server, name).module(TRUCKS)
}

fn count_updates(events: impl IntoIterator<Item = Event>) -> usize {
    events.into_iter().filter(|event| matches!(event, Event::Updated { .. })).count()
}

#[test]
fn each_viewer_gets_each_value_once_although_it_reads_only_later() {
    let server = server();
    let owner = trucks(&server, "owner").connect().unwrap();
    for _ in 0..2000 {
        owner.update(&owner.register("Truck", None).unwrap(), &Raw(&[("Papers", &[0; 1024])])).unwrap();
    }
    let viewers = Vec::from_iter((0..20).map(|index| trucks(&server, &format!("{index}")).connect().unwrap()));
    viewers.iter().for_each(|viewer| viewer.subscribe_objects("Truck", &[]).unwrap());
    together(viewers.iter().chain([&owner]), |federate| federate.synchronize("served", 21).unwrap());
    for viewer in &viewers {
        assert_eq!(count_updates(std::iter::from_fn(|| viewer.next_event(Duration::ZERO).unwrap())), 2000);
    }
}

#[test]
fn stepped_viewers_start_although_the_values_are_more_than_may_wait_for_one() {
    let mut config = Config::on_any_port();
    (config.limits.held_bytes, config.limits.evict_bytes) = (2 << 20, 2 << 20);
    let server = Server::start(config).unwrap();
    let owner = trucks(&server, "owner").step(1).connect().unwrap();
    for _ in 0..1000 {
        owner.update(&owner.register("Truck", None).unwrap(), &Raw(&[("Papers", &[0; 8192])])).unwrap();
    }
    let viewers = Vec::from_iter((0..5).map(|index| trucks(&server, &format!("{index}")).step(1).connect().unwrap()));
    viewers.iter().for_each(|viewer| viewer.subscribe_objects("Truck", &[]).unwrap());
    together(viewers.iter().chain([&owner]), |federate| {
        federate.synchronize("start", 6).unwrap();
        assert!(
            federate.objects().iter().filter(|truck| truck.values().raw("Papers").unwrap().is_some()).count() == 1000
        );
        assert_eq!(
            count_updates(federate.advance(1).unwrap().events),
            if federate.name() == "owner" { 0 } else { 1000 }
        );
    });
}

#[test]
fn two_values_that_no_message_could_hold_together_arrive() {
    for is_served in [true, false] {
        let mut config = Config::on_any_port();
        (config.limits.message_bytes, config.limits.cache_bytes) = (8 << 20, usize::from(is_served) << 30);
        let server = Server::start(config).unwrap();
        let [owner, viewer] = ["owner", "viewer"].map(|name| trucks(&server, name).connect().unwrap());
        let (truck, value) = (owner.register("Truck", Some("big")).unwrap(), vec![7; 5 << 20]);
        ["Papers", "Serial"].into_iter().for_each(|name| owner.update(&truck, &Raw(&[(name, &value)])).unwrap());
        owner.rti().flush().unwrap();
        viewer.subscribe_objects("Truck", &["Papers", "Serial"]).unwrap();
        together([&owner, &viewer], |federate| federate.synchronize("asked", 2).unwrap());
        let has = |name| viewer.object("big").is_some_and(|big| big.values().raw(name).unwrap() == Some(&value[..]));
        while !(has("Papers") && has("Serial")) {
            next(&viewer);
        }
        owner.close().unwrap();
    }
}

#[test]
fn after_a_crowd_has_wandered_every_car_in_a_region_has_its_owners_values() {
    const FEDERATES: usize = 40;
    let server = server();
    let join = |index| Join::new("cars").url(&server.url()).name(&format!("{index}")).module(CARS).step(1).connect();
    let federates = Vec::from_iter((0..FEDERATES).map(|index| join(index).unwrap()));
    let truth = parking_lot::Mutex::new(std::collections::BTreeMap::new());
    together(&federates, |federate| {
        let (mut rng, mut region) = (fastrand::Rng::with_seed(federate.name().parse().unwrap()), 0..100);
        let cars = Vec::from_iter((0..10).map(|_| federate.register_in("Car", None, &[("X", 0..1)]).unwrap()));
        for time in federate.steps(8).map(|step| step.unwrap().time.as_f64() as i32) {
            region.start = rng.u32(..900);
            region.end = region.start + 100;
            federate.subscribe_objects_in("Car", &[], &[("X", region.clone())]).unwrap();
            for car in &cars {
                let (place, (_, colour)) = (rng.u32(..1000), truth.lock().get(car.name()).copied().unwrap_or((0, 0)));
                let colour = if time == 0 || rng.bool() { rng.i32(..) } else { colour };
                if car.get("Colour").unwrap() != Some(colour) {
                    federate.update(car, &json!({ "Colour": colour })).unwrap();
                }
                federate.place(car, &[("X", place..place + 1)]).unwrap();
                truth.lock().insert(car.name().to_owned(), (place, colour));
            }
        }
        let in_scope = federate.objects().into_iter().filter(|car| car.is_in_scope() && !car.is_local());
        let seen = Vec::from_iter(in_scope.map(|car| (car.name().to_owned(), car.get("Colour").unwrap())));
        let truth = truth.lock();
        let near = truth
            .iter()
            .filter(|(name, (place, _))| region.contains(place) && !cars.iter().any(|car| car.name() == *name));
        assert_eq!(seen, Vec::from_iter(near.map(|(name, (_, colour))| (name.clone(), Some(*colour)))));
    });
}

#[test]
fn updates_with_too_early_a_time_are_all_refused_whatever_their_orders() {
    let server = server();
    let alice = road(&server, "alice").step(1).connect().unwrap();
    let cars = alice.register_all("Car", &["red", "blue"]).unwrap();
    let position = cars[0].class().field("Position").unwrap().handle;
    alice.rti().change_attribute_order_type(cars[0].handle(), [position], client::OrderType::Receive).unwrap();
    let updates = Vec::from_iter(cars.iter().map(|car| (car.clone(), json!({ "Position": 1 }))));
    let too_early = Stamp { time: Some(0.25.into()), ..Stamp::default() };
    assert!(refusal(alice.update_all(&updates, too_early)).starts_with("InvalidLogicalTime"));
    assert_eq!(cars[0].get::<f64>("Position"), Ok(None));
}
