//! What a timestamped update costs the server, from its frame to its receivers' frames, with no network:
//! `cargo bench -p wshla-engine`.
//!
//! Federates in lockstep all subscribe to each other's objects, and update each of their own in every step.

#![expect(clippy::disallowed_types, reason = "the benchmark times the engine from outside")]

use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use wshla_api::Call::*;
use wshla_api::*;
use wshla_engine::{
    Denied, Engine, Input, JoinInput, Limits, Origin, Output, Session, SessionId, SessionInput, Settings,
};
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{FrameType, Frames, Outgoing, SendLog};
use wshla_fom::{Fom, Module};
use wshla_rti::{Federation, JoinRequest};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FOM: &str = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
    <objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Thing</name>
        <attribute><name>state</name><transportation>HLAreliable</transportation><order>TimeStamp</order></attribute>
    </objectClass></objectClass></objects>
</objectModel>"#;

const LIMITS: Limits =
    Limits { best_effort_bytes: 1 << 30, slow_bytes: 1 << 30, evict_bytes: 1 << 30, burst_bytes: 1 << 30 };
/// How many objects a federate updates before the next has its turn.
const TURN: usize = 500;

struct Federate {
    session: SessionId,
    log: SendLog,
    objects: Vec<ObjectInstanceHandle>,
    callbacks: usize,
}

struct Host {
    engine: Engine,
    /// The time that the engine has taken.
    spent: Duration,
}

impl Host {
    fn handle(&mut self, input: Input<'_>) -> Output {
        let start = Instant::now();
        let output = self.engine.handle(Duration::ZERO, input).unwrap();
        while self.engine.next_event().is_some() {}
        self.spent += start.elapsed();
        output
    }

    fn call(&mut self, session: SessionId, mut call: Call) -> Reply {
        let Output::Reply(reply) = self.handle(Input::Session(session, SessionInput::Call(&mut call, None))) else {
            unreachable!("a call has a reply")
        };
        reply
    }

    fn join(&mut self, number: u64, extensions: Extensions) -> Federate {
        let Output::Attached(session) = self.handle(Input::Attach(Session::for_frames(number, LIMITS))) else {
            unreachable!("a session is attached")
        };
        let joiner = JoinRequest { federate_type: "bench".into(), extensions, ..JoinRequest::default() };
        let origin = Origin { binding: "bench", is_secure: false, address: ([127, 0, 0, 1], 1).into() };
        let join =
            JoinInput { joiner, origin, principal: String::new(), denied: Denied::default(), request: None, id: None };
        self.handle(Input::Session(session, SessionInput::Join(join.into())));
        Federate { session, log: SendLog::new(number, 1), objects: Vec::new(), callbacks: 0 }
    }

    fn send(&mut self, federate: &mut Federate, calls: impl IntoIterator<Item = Call>) {
        let mut encoded = Encoded::default();
        for call in calls {
            federate.log.push_message(FrameType::CallRequest, None, encoded.call(&call, None).unwrap());
        }
        while federate.log.unsent_bytes() > 0 {
            let mut out = Outgoing::default();
            federate.log.take(&mut out);
            self.handle(Input::Session(federate.session, SessionInput::Receive(&joined(out))));
        }
        federate.log.forget_sent();
    }

    /// Has a federate read all its frames, and acknowledge the callbacks among them.
    fn read(&mut self, federate: &mut Federate) {
        let mut last_callback = None;
        while self.engine.session(federate.session).must_transmit() {
            let mut out = Outgoing::default();
            self.handle(Input::Session(federate.session, SessionInput::Transmit(&mut out)));
            for frame in Frames(&joined(out)).map(Result::unwrap).filter(|frame| frame.kind.is_hla()) {
                federate.log.last_received = frame.number;
                if frame.kind == FrameType::CallbackRequest {
                    (last_callback, federate.callbacks) = (Some(frame.number), federate.callbacks + 1);
                }
            }
        }
        if last_callback.is_some() {
            federate.log.push(FrameType::CallbackResponse, last_callback, &[]);
            self.send(federate, []);
        }
    }

    fn settle(&mut self, federates: &mut [Federate]) {
        federates.iter_mut().for_each(|federate| self.read(federate));
        while self.engine.next_timer() == Some(Duration::ZERO) {
            self.handle(Input::Timer);
            federates.iter_mut().for_each(|federate| self.read(federate));
        }
    }
}

fn joined(mut out: Outgoing) -> Bytes {
    out.copy_to_bytes(out.remaining())
}

/// Nanoseconds for each update, in the fastest step, since other programs take their share of the processor.
fn cost(federates: usize, objects: usize, bytes: usize, extensions: Extensions) -> f64 {
    let fom = Fom::new(None, Edition::Hla4, vec![Module::parse("bench.xml", FOM.as_bytes()).unwrap()]).unwrap();
    let class = fom.object_class_named("Thing").unwrap();
    let (class, attribute) = (class.handle(), class.attribute_named("state").unwrap());
    let federation = Federation::new("bench".into(), fom, TimeType::Integer64, Default::default());
    let host = &mut Host { engine: Engine::new(federation), spent: Duration::ZERO };
    let mut federates: Vec<_> = (1..=federates as u64).map(|number| host.join(number, extensions)).collect();
    for federate in &mut federates {
        // As wshla's clients do.
        let settings = Settings { is_lazy: true, time_type: TimeType::Integer64, ..Settings::default() };
        host.handle(Input::Session(federate.session, SessionInput::Configure(settings)));
        for call in [
            PublishObjectClassAttributes { class, attributes: vec![attribute] },
            SubscribeObjectClassAttributes { class, attributes: vec![attribute], rate: None, passive: false },
            EnableTimeRegulation { lookahead: 1.into() },
            EnableTimeConstrained {},
        ] {
            host.call(federate.session, call);
        }
        let mut register = || host.call(federate.session, RegisterObjectInstance { class, name: None });
        federate.objects.extend((0..objects).map(|_| ObjectInstanceHandle::from_reply(register()).unwrap()));
    }
    let (values, updates) = (AttributeValues::from([(attribute, vec![7; bytes])]), federates.len() * objects);
    let mut steps = Vec::new();
    for step in 1..=(800_000 / (updates * federates.len()).max(100) as i64).max(8) {
        host.settle(&mut federates);
        let (time, callbacks) = (LogicalTime::from(2 * step), federates[0].callbacks);
        host.spent = Duration::ZERO;
        for first in (0..objects).step_by(TURN) {
            for federate in &mut federates {
                let update = |object: &_| UpdateAttributeValues {
                    object: *object,
                    values: values.clone(),
                    tag: Tag::default(),
                    time: Some(time),
                };
                let calls: Vec<_> = federate.objects[first..].iter().take(TURN).map(update).collect();
                host.send(federate, calls);
            }
        }
        federates.iter_mut().for_each(|federate| host.send(federate, [TimeAdvanceRequest { time }]));
        host.settle(&mut federates);
        steps.push(host.spent);
        // The others' updates and the grant. A stepped federate discovers their objects in its first step.
        assert!(step == 1 || federates[0].callbacks - callbacks == updates - objects + 1);
    }
    steps.iter().min().unwrap().as_nanos() as f64 / updates as f64
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let (standard, stepped) =
        (Extensions::default(), Extensions { current_values: true, step: Some(2.into()), ..Extensions::default() });
    for (kind, federates, objects, bytes, extensions) in [
        ("standard", 4, 2_000, 64, standard),
        ("standard", 4, 20_000, 64, standard),
        ("standard", 4, 2_000, 1_000, standard),
        ("standard", 32, 1, 16, standard),
        ("standard", 32, 100, 64, standard),
        ("stepped", 2, 50_000, 8, stepped),
    ] {
        let case = format!("{federates} {kind} federates, {objects} objects each, {bytes} bytes");
        if case.contains(&wanted) {
            println!("{case:<58} {:>9.0} ns for each update", cost(federates, objects, bytes, extensions));
        }
    }
}
