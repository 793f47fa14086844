//! Interest streams, and the recorder's stream.

use std::io::{BufRead, BufReader, Read};

use wshla_server::TapItem;
use wshla_traffic::{Event, Frame, Kind};

use super::*;

struct Stream(Box<dyn Iterator<Item = Value>>);

impl Stream {
    fn open(client: &Json, query: &str) -> Self {
        let response = client.send("GET", &format!("/v1/federations/road/stream?{query}"), "");
        assert_eq!(response.status(), 200);
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        Self(Box::new(lines.filter_map(|line| serde_json::from_str(line.unwrap().strip_prefix("data: ")?).ok())))
    }

    fn of(world: &World, query: &str) -> Self {
        Self::open(&Json::new(&world.url), query)
    }

    fn next(&mut self) -> Value {
        self.0.next().expect("an event")
    }

    /// Each event's kind and object, up to the end of the federation.
    fn rest(self) -> Vec<String> {
        let brief =
            |event: Value| format!("{} {}", event["event"], event["object"]).replace('"', "").replace(" null", "");
        self.0.map(brief).collect()
    }
}

fn end(world: &World) {
    Json::new(&world.url).request("DELETE", "/v1/federations/road", "");
}

#[test]
fn a_stream_starts_with_the_latest_values_and_is_no_member() {
    let world = World::new();
    let a = world.join("a").in_time();
    let car = a.register("one");
    (1..=2).for_each(|metres| a.drive(car, metres));
    let mut stream = Stream::of(&world, "");
    assert_eq!(stream.next()["event"], "discover");
    assert_eq!(stream.next()["values"], json!({ "Place": { "Lane": 1, "Metres": 2 } }));
    let late = world.join("late\n").in_time();
    late.send_interaction(late.chat, [(late.text, ascii("hi"))], "tag", 5.0).unwrap();
    let mut event = stream.next();
    assert!(event["at"].take().as_f64() > Some(1e9) && event["retraction"].take().is_string());
    let expected = json!({
        "event": "interaction", "at": null, "class": "Chat", "federate": "late\n", "transportation": "HLAreliable",
        "time": 5.0, "order": "TimeStamp", "retraction": null, "tag": "tag", "values": { "Text": "hi" },
    });
    assert_eq!(event, expected);
    assert_eq!(world.members(), ["a", "late\n"]);
    a.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
    end(&world);
    assert_eq!(stream.rest(), ["remove one", "end"]);
}

#[test]
fn filters_leave_out_other_classes_attributes_objects_and_regions() {
    let world = World::new();
    let a = world.join("a");
    let [near, far] = ["near", "far"].map(|name| a.register(name));
    a.associate_regions_for_updates(near, a.region(0, 10)).unwrap();
    a.associate_regions_for_updates(far, a.region(10, 20)).unwrap();
    [near, far].into_iter().for_each(|car| a.drive(car, 0));
    let queries = ["class=Chat", "attribute=Cargo", "object=far", "region=X:5:10&only=objects"];
    let streams = queries.map(|query| Stream::of(&world, query));
    [near, far].into_iter().for_each(|car| a.drive(car, 1));
    a.update_attribute_values(near, [(a.cargo, "x")], "", None).unwrap();
    a.say("hello");
    a.publish_object_class_directed_interactions(a.car, [a.chat]).unwrap();
    a.send_directed_interaction(a.chat, far, [(a.text, ascii("you"))], "", None).unwrap();
    a.flush().unwrap();
    for (query, status) in [("class=Cart", 404), ("attribute=X", 404), ("region=X:5", 400), ("maxRate=0", 400)] {
        assert_eq!(Json::new(&world.url).get(&format!("/v1/federations/road/stream?{query}")).0, status, "{query}");
    }
    end(&world);
    let [chats, cargo, one, region] = streams.map(Stream::rest);
    assert_eq!(chats, ["interaction", "interaction far", "end"]);
    assert_eq!(cargo, ["discover near", "discover far", "update near", "end"]);
    assert_eq!(one, ["discover far", "state far", "update far", "interaction far", "end"]);
    assert_eq!(region, ["discover near", "state near", "update near", "update near", "end"]);
}

#[test]
fn maximum_rates_keep_the_latest_update_and_count_the_interactions_that_they_skip() {
    let world = World::new();
    let a = world.join("a");
    let car = a.register("one");
    let mut stream = Stream::of(&world, "maxRate=0.001&maxInteractionRate=0.001");
    stream.next();
    a.update_attribute_values(car, [(a.cargo, "x")], "", None).unwrap();
    (1..=100).for_each(|_| a.say("hello"));
    (1..=100).for_each(|metres| a.drive(car, metres));
    end(&world);
    let events: Vec<_> = stream.0.collect();
    let of = |kind: &'static str| events.iter().filter(move |event| event["event"] == kind);
    let values = [json!({ "Cargo": { "$base64": "eA==" } }), json!({ "Place": { "Lane": 1, "Metres": 100 } })];
    assert!(of("update").map(|event| &event["values"]).eq(&values), "{events:#?}");
    assert_eq!(of("interaction").count(), 1);
    assert_eq!(of("skipped").map(|event| event["interactions"].as_u64().unwrap()).sum::<u64>(), 99);
}

#[test]
fn a_stream_ends_when_its_token_is_revoked() {
    let world = World::new();
    let open = Json::new(&world.url);
    let token = open.request("POST", "/v1/tokens", r#"{"role":"observer"}"#).1;
    let stream = Stream::open(&open.with("authorization", format!("Bearer {}", token["token"].as_str().unwrap())), "");
    open.request("DELETE", &format!("/v1/tokens/{}", token["id"].as_str().unwrap()), "");
    let a = world.join("a");
    a.say("secret");
    assert_eq!(stream.rest(), ["end"]);
}

#[tokio::test]
async fn a_slow_watcher_holds_nobody_back_and_starts_again_after_a_gap() {
    let world = World::with(|config| config.limits.slow_bytes = 1 << 10);
    let (a, mut watcher) = (world.join("a"), world.server.watch("road").unwrap());
    a.register("one");
    (0..100).for_each(|_| a.say(&"x".repeat(32 << 10)));
    a.flush().unwrap();
    let mut kinds = async || match watcher.next().await.unwrap() {
        TapItem::Batch(batch) => batch.events().map(|event| event.kind.name()).collect(),
        TapItem::Gap => vec!["gap"],
    };
    assert_eq!(
        [kinds().await, kinds().await, kinds().await],
        [&["discover", "interaction"][..], &["gap"], &["discover"]]
    );
}

/// Registers cars with 900 bytes of cargo each.
fn load_cars(a: &Federate, count: usize) -> Vec<ObjectInstanceHandle> {
    let cars: Vec<_> = (0..count).map(|_| a.register_object_instance(a.car, None).unwrap()).collect();
    cars.iter().for_each(|car| _ = a.update_attribute_values(*car, [(a.cargo, [1; 900])], "", None).unwrap());
    a.flush().map(|()| cars).unwrap()
}

#[tokio::test]
async fn a_snapshot_far_past_the_limit_comes_in_parts_as_it_was_at_the_opening_and_before_all_traffic() {
    const LIMIT: usize = 100 << 10;
    let world = World::with(|config| config.limits.slow_bytes = LIMIT);
    let a = world.join("a");
    let cars = load_cars(&a, 3000);
    let mut watcher = world.server.watch("road").unwrap();
    [2999, 2000, 2001, 0]
        .iter()
        .for_each(|car| _ = a.update_attribute_values(cars[*car], [(a.cargo, [2])], "", None).unwrap());
    a.delete_object_instance(cars[2998], "", None).unwrap();
    a.register("late");
    let mut events = Vec::new();
    while events.len() < 2 * cars.len() + 6 {
        let Some(TapItem::Batch(batch)) = watcher.next().await else { panic!("it has ended or has a gap") };
        assert!(batch.frames.len() < 2 * LIMIT, "{} bytes at once", batch.frames.len());
        let size = |event: &Event<'_>| event.values.first().map_or(0, |(_, value)| value.len());
        events.extend(batch.events().map(|event| (event.kind, size(&event), event.object.to_string())));
    }
    let (snapshot, traffic) = events.split_at(2 * cars.len());
    let loaded = snapshot.iter().filter(|(kind, size, _)| (*kind, *size) == (Kind::State, 900));
    assert_eq!(std::collections::BTreeSet::from_iter(loaded.map(|(.., name)| name)).len(), cars.len());
    let traffic: Vec<_> = traffic.iter().map(|(kind, ..)| kind.name()).collect();
    assert_eq!(traffic, ["update", "update", "update", "update", "remove", "discover"]);
}

/// Opens a recording, and reads it only after the work and the federation's end.
fn record_during(world: &World, work: impl FnOnce()) -> Vec<u8> {
    let mut response =
        Json::new(&world.url).send("GET", "/v1/federations/road/recording", "").into_body().into_reader();
    let mut stream = vec![0];
    response.read_exact(&mut stream).unwrap();
    work();
    end(world);
    response.read_to_end(&mut stream).unwrap();
    stream
}

#[test]
fn a_recorder_gets_whole_snapshots_before_and_after_a_restore_that_comes_at_once() {
    let world = World::new();
    let a = world.join("a");
    load_cars(&a, 3000);
    a.request_federation_save("early", None).unwrap();
    a.save();
    a.until("federationSaved");
    load_cars(&a, 2000);
    let stream = record_during(&world, || {
        a.request_federation_restore("early").unwrap();
        a.until("initiateFederateRestore");
        a.federate_restore_complete().unwrap();
        a.until("federationRestored");
    });
    let mut rest = &stream[..];
    let kinds: Vec<_> = std::iter::from_fn(|| Frame::take(&mut rest).unwrap())
        .filter_map(|frame| if let Frame::Event(event) = frame { Event::decode(event).ok() } else { None })
        .map(|event| event.kind)
        .collect();
    let states = |part: &[Kind]| part.iter().filter(|kind| **kind == Kind::State).count();
    assert_eq!(Vec::from_iter(kinds.split(|kind| *kind == Kind::Restore).map(states)), [5000, 3000]);
}

#[test]
fn a_recorder_gets_the_whole_snapshot_of_a_federation_that_ends_at_once() {
    let world = World::new();
    let a = world.join("a");
    let cars = load_cars(&a, 5000);
    let stream = record_during(&world, || {});
    let mut rest = &stream[..];
    let frames = std::iter::from_fn(|| Frame::take(&mut rest).unwrap());
    let is_state =
        |frame: &Frame<'_>| matches!(frame, Frame::Event(event) if Event::decode(event).unwrap().kind == Kind::State);
    let before_first_tick = frames.take_while(|frame| !matches!(frame, Frame::Tick(_)));
    assert_eq!(before_first_tick.filter(is_state).count(), cars.len());
}

/// Says 1000 things of 32 KiB, far more than sockets hold, to a recorder that reads only afterwards. Gives how many
/// reach it, and its last frame.
fn record_late(spool_bytes: usize) -> (usize, String) {
    let world = World::empty(|config| (config.limits.slow_bytes, config.limits.spool_bytes) = (256 << 10, spool_bytes));
    let response = Json::new(&world.url).send("GET", "/v1/federations/road/recording", "");
    world.connect().create_federation_execution("road", [fom()], None, None).unwrap();
    let a = world.join("a");
    for number in 0..1000 {
        a.say(&format!("{number:32768}"));
        a.flush().unwrap();
    }
    end(&world);
    let mut stream = Vec::new();
    response.into_body().into_reader().read_to_end(&mut stream).unwrap();
    let (mut rest, mut count, mut others) = (&stream[..], 0, Vec::new());
    while let Some(frame) = Frame::take(&mut rest).unwrap() {
        match frame {
            Frame::Event(event) => {
                let event = Event::decode(event).unwrap();
                assert!(event.kind == Kind::Interaction && event.values[0].1 == ascii(&format!("{count:32768}")));
                count += 1;
            }
            Frame::Tick(_) => {}
            other => others.push(other),
        }
    }
    assert!(matches!(&others[..], [Frame::Header(_), Frame::Module(module), _] if module.text == FOM));
    (count, format!("{:?}", others[2]))
}

#[test]
fn a_recorder_that_waits_for_the_federation_and_lags_far_loses_nothing() {
    assert_eq!(record_late(1 << 30), (1000, "End".into()));
}

#[test]
fn a_recorder_that_lags_past_the_limit_gets_a_whole_beginning_and_the_reason() {
    let (count, last) = record_late(1 << 20);
    assert!(count > 0 && last.contains("bytes behind"), "{count} {last}");
}
