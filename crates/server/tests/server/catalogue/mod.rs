//! One story that uses the whole catalogue, told through JSON and then through the Federate Protocol. Both must give
//! the same results and callbacks. `interop` walks the SOAP operations.

mod handles;

use std::collections::{BTreeMap, BTreeSet};

use handles::Handles;
use serde_json::{Value, json};
use wshla_api::*;
use wshla_fedpro::FrameType;
use wshla_fedpro::message::Encoded;

use crate::harness::*;

const CAST: [&str; 4] = ["a", "b", "c", "d"];

enum Step {
    Call {
        who: usize,
        service: Service,
        arguments: Value,
        result: Value,
    },
    /// Until this federate has had so many callbacks.
    Wait {
        who: usize,
        count: usize,
    },
}

fn stage(front: Front) -> (World, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("road.xml"), FOM).unwrap();
    std::fs::write(folder.path().join("mim.xml"), wshla_fom::Fom::standard().mim_text(Edition::Hla4)).unwrap();
    (World::behind(front, |config| config.fom_dir = Some(folder.path().into())), folder)
}

/// How many callbacks each federate has had after each line.
type Pace = Vec<[usize; 4]>;

/// Gives the steps with their results, and each federate's callbacks. Through a front, callbacks take their own time, so
/// the pace of a run without one says how many to wait for.
///
/// In the 2010 edition, a service that it lacks is left out, or else must be refused by name.
fn through_json(front: Front, edition: Edition, pace: &mut Pace) -> (Vec<Step>, [Vec<Value>; 4]) {
    let (world, _folder) = stage(front);
    let mut sockets = CAST.map(|who| Socket::at(&door(&world, who).url(), "?values=raw"));
    let (mut steps, mut callbacks, mut names) =
        (Vec::new(), CAST.map(|_| Vec::<Value>::new()), BTreeMap::<String, Value>::new());
    let mut before_last_call = [0; 4];
    for (index, line) in
        include_str!("story.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).enumerate()
    {
        let line = names
            .iter()
            .fold(line.to_owned(), |line, (name, value)| line.replace(&format!("\"{name}\""), &value.to_string()));
        let [who, verb, rest] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let who = CAST.iter().position(|name| *name == who).unwrap();
        if verb == "<-" {
            let (wanted, name) = rest.split_once(' ').unwrap_or((rest, "$"));
            let found = |callbacks: &[Value]| {
                callbacks[before_last_call[who]..].iter().find(|got| got["callback"] == wanted).cloned()
            };
            while found(&callbacks[who]).is_none() {
                callbacks[who].push(sockets[who].next());
            }
            names.insert(name.into(), found(&callbacks[who]).unwrap()["object"].clone());
            steps.push(Step::Wait { who, count: callbacks[who].len() });
        } else if edition == Edition::Evolved && is_only_in_hla4(verb) {
            if front.is_adapter() {
                let arguments: Value = serde_json::from_str(rest.split(" -> ").next().unwrap()).unwrap();
                sockets[who].send(json!({ "id": 0, "method": verb, "params": arguments }));
                let error = sockets[who].response()["error"].take();
                let message = format!("the upstream RTI has the 2010 API, which lacks {verb}");
                assert_eq!(
                    (&error["data"]["exception"], &error["message"]),
                    (&json!("RTIinternalError"), &json!(message))
                );
            }
        } else {
            before_last_call = callbacks.each_ref().map(Vec::len);
            let (arguments, expected) = rest.split_once(" -> ").unwrap_or((rest, "$"));
            let mut arguments: Value = serde_json::from_str(arguments).expect(&line);
            if edition == Edition::Evolved && verb == "connect" {
                arguments["configuration"] = json!({ "settings": extensions::EVOLVED_SETTING });
            }
            let result = sockets[who].ok(verb, arguments.clone());
            match expected.starts_with('$') {
                true => _ = names.insert(expected.into(), result.clone()),
                false => assert_eq!(result, serde_json::from_str::<Value>(expected).unwrap(), "{line}"),
            }
            let service = *Service::ALL.iter().find(|service| service.name() == verb).unwrap();
            steps.push(Step::Call { who, service, arguments, result });
        }
        for (who, (socket, callbacks)) in sockets.iter_mut().zip(&mut callbacks).enumerate() {
            while pace.get(index).is_some_and(|counts| callbacks.len() < counts[who]) {
                callbacks.push(socket.next());
            }
            // Callbacks follow the response that they are written with, so it takes a second call to pass them all.
            for _ in 0..2 {
                socket.send(json!({ "id": 0, "method": "acknowledge", "params": { "number": callbacks.len() } }));
                socket.response();
            }
            callbacks.extend(socket.callbacks.drain(..));
            socket.send(json!({ "id": 0, "method": "acknowledge", "params": { "number": callbacks.len() } }));
            socket.response();
            // The acknowledgement has reached the RTI once this is answered.
            socket.send(json!({ "id": 0, "method": "getOrderName", "params": { "order": "Receive" } }));
            socket.response();
        }
        pace.extend((front == Front::Nothing).then(|| callbacks.each_ref().map(Vec::len)));
    }
    drop(world);
    callbacks[0].push(sockets[0].next());
    (steps, callbacks)
}

fn is_only_in_hla4(service: &str) -> bool {
    let parts = [
        "Directed",
        "Default",
        "ExecutionMembers",
        "DimensionsForObjectClass",
        "normalizeObject",
        "normalizeInteraction",
    ];
    parts.iter().any(|part| service.contains(part))
        || service.ends_with("Switch") && !service.ends_with("AdvisorySwitch")
}

fn drop_hla4_arguments(callback: &mut Value) {
    let with_new_tag = ["requestDivestitureConfirmation", "attributeOwnershipUnavailable"];
    if with_new_tag.iter().any(|name| callback["callback"] == *name) {
        callback["tag"].take();
    }
}

/// In a cluster, the federate that creates is on the other node.
fn door<'a>(world: &'a World, who: &str) -> &'a wshla_server::Server {
    if who == "a" && world.behind.server.is_some() { world.home() } else { &world.server }
}

fn form_number(mut payload: &[u8]) -> u32 {
    protobuf::take_field(&mut payload).unwrap().0
}

/// The encoder always sends a set of modules, although there are forms for one alone.
fn encode(call: &Call) -> Vec<u8> {
    let Call::CreateFederationExecution { federation, modules, mim: None, time_implementation } = call else {
        return Encoded::default().call(call, None).unwrap().to_bytes().into();
    };
    let [FomModule::Designator(name)] = &modules[..] else {
        return Encoded::default().call(call, None).unwrap().to_bytes().into();
    };
    let [mut module, mut fields, mut message] = [const { Vec::new() }; 3];
    protobuf::put_delimited(&mut module, 3, name.as_bytes());
    protobuf::put_delimited(&mut fields, 1, federation.as_bytes());
    protobuf::put_delimited(&mut fields, 2, &module);
    time_implementation.iter().for_each(|time| protobuf::put_delimited(&mut fields, 3, time.as_bytes()));
    protobuf::put_delimited(&mut message, 6 + u32::from(time_implementation.is_some()), &fields);
    message
}

struct Teller {
    raws: [Raw; 4],
    expected: [std::vec::IntoIter<Value>; 4],
    counts: [usize; 4],
    handles: Handles,
    callback_forms: BTreeSet<u32>,
    /// Those that have come, which are compared once the names in them are known.
    received: Vec<(usize, Callback)>,
}

impl Teller {
    /// Reads a frame. A callback is noted and acknowledged, and anything else is returned.
    fn read(&mut self, who: usize) -> Option<Received> {
        let frame = self.raws[who].read().unwrap();
        if frame.kind != FrameType::CallbackRequest {
            return Some(frame);
        }
        self.callback_forms.insert(form_number(&frame.payload));
        self.received.push((who, frame.callback()));
        self.counts[who] += 1;
        self.raws[who].send(FrameType::CallbackResponse, &frame.number.to_be_bytes());
        None
    }

    fn ask(&mut self, who: usize, kind: FrameType, payload: &[u8]) -> Received {
        self.raws[who].send(kind, payload);
        std::iter::repeat_with(|| self.read(who)).flatten().next().unwrap()
    }

    fn compare(&mut self) {
        for (who, callback) in std::mem::take(&mut self.received) {
            let expected = self.expected[who].next().unwrap();
            if let Callback::DiscoverObjectInstance { object, name, .. } = &callback {
                self.handles.learn(&json!(name), object);
            }
            assert_eq!(callback, self.handles.callback(&expected));
        }
    }
}

#[test]
fn every_service_and_callback_works_through_json_and_the_federate_protocol_alike() {
    let (front, mut pace) = (Front::of_run(), Pace::new());
    let edition = if front.is_adapter() { Edition::Evolved } else { Edition::Hla4 };
    let (steps, callbacks) = through_json(Front::Nothing, edition, &mut pace);
    if front != Front::Nothing {
        for (got, expected) in through_json(front, edition, &mut pace).1.iter().zip(&callbacks) {
            let plain = |callback: &Value| {
                let mut callback = callback.clone();
                callback.get_mut("retraction").map(Value::take);
                if front.is_adapter() {
                    drop_hla4_arguments(&mut callback);
                }
                callback
            };
            got.iter().zip(expected).for_each(|(got, expected)| assert_eq!(plain(got), plain(expected)));
            assert_eq!(got.len(), expected.len());
        }
    }
    if front == Front::Foreign || front.is_adapter() {
        // The rest knows our handles, and needs every service.
        return;
    }
    let told = |service: &&Service| {
        steps.iter().any(|step| matches!(step, Step::Call { service: told, .. } if told == *service))
    };
    assert_eq!(Vec::from_iter(Service::ALL.iter().filter(|service| !told(service))), [&Service::Connect; 0]);
    let unheard =
        |kind: &&CallbackKind| !callbacks.iter().flatten().any(|callback| callback["callback"] == kind.name());
    assert_eq!(Vec::from_iter(CallbackKind::ALL.iter().filter(unheard)), [&CallbackKind::ConnectionLost; 0]);

    let (world, _folder) = stage(front);
    let (raws, expected) = (CAST.map(|who| Raw::open(door(&world, who).address())), callbacks.map(Vec::into_iter));
    let mut teller = Teller {
        raws,
        expected,
        counts: [0; 4],
        handles: Handles::new(),
        callback_forms: BTreeSet::new(),
        received: Vec::new(),
    };
    let mut call_forms = BTreeSet::new();
    for step in steps {
        match step {
            Step::Wait { who, count } => {
                while teller.counts[who] < count {
                    teller.read(who);
                }
            }
            Step::Call { who, service, arguments, result } => {
                let payload = encode(&teller.handles.call(service, &arguments));
                call_forms.insert(form_number(&payload));
                let reply = teller.ask(who, FrameType::CallRequest, &payload).reply(service).unwrap();
                match &reply {
                    Reply::Joined(joined) => teller.handles.learn(&result["federate"], &joined.federate),
                    Reply::Object(object) if service != Service::GetObjectInstanceHandle => {
                        teller.handles.learn(&result, object)
                    }
                    _ => {}
                }
                assert_eq!(reply, teller.handles.reply(service, &result), "{service:?}");
            }
        }
        // The first heartbeat passes the callbacks, and the second their acknowledgements.
        (0..8).for_each(|turn| _ = teller.ask(turn / 2, FrameType::Heartbeat, &[]));
        teller.compare();
    }
    std::thread::scope(|scope| {
        scope.spawn(|| drop(world));
        teller.read(0);
        teller.compare();
        assert!(teller.expected.iter_mut().all(|expected| expected.next().is_none()));
        teller.raws.iter().for_each(|raw| _ = raw.stream.shutdown(std::net::Shutdown::Both));
    });
    assert_eq!(Vec::from_iter((1..=178).filter(|form| !call_forms.contains(form))), [0; 0]);
    assert_eq!(Vec::from_iter((1..=62).filter(|form| !teller.callback_forms.contains(form))), [0; 0]);
}
