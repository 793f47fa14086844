//! The server's part around the engine, and links that deliver any number of bytes at a time, or break.

use std::collections::VecDeque;
use std::io::Read;
use std::time::Duration;

use bytes::Bytes;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use wshla_api::*;
use wshla_engine::*;
use wshla_fedpro::{Frames, Framing, Inbound, Outgoing, Received, ResumeRequest};
use wshla_fom::{Fom, Module};
use wshla_rti::{Federation, JoinRequest};

use crate::federate::{Federate, Handles, Reflections, to_vec};
use crate::journal::Journaled;

const FOM: &str = "(FED (objects (class ObjectRoot (class Car \
    (attribute Cargo reliable receive) (attribute Noise best_effort receive)))))";
const SENDERS: usize = 4;
const LIMITS: Limits =
    Limits { best_effort_bytes: 8 << 10, slow_bytes: 32 << 10, evict_bytes: 6 << 20, burst_bytes: 0 };

#[derive(Clone, Copy)]
pub struct Scenario {
    /// How many values each sender gives each of its two attributes. It must be a multiple of ten.
    pub messages: u32,
    pub cuts_links: bool,
    pub has_stalled_receiver: bool,
    /// All that an operator can read is read after every step.
    pub is_inspected: bool,
    /// The chance that the engine is rebuilt from its journal after an input.
    pub crashes: f64,
}

#[derive(Default)]
pub struct Outcome {
    /// All that the engine has sent, in the order that it did.
    pub bytes: Vec<u8>,
    pub resumes: usize,
    /// How often back-pressure has blocked a sender.
    pub blocks: usize,
    pub conflated: usize,
    /// Each lost federate, and why.
    pub lost: Vec<(String, String)>,
}

/// One direction of a link: the bytes on their way, and the reader at the far end.
struct Pipe(VecDeque<u8>, Inbound);

impl Pipe {
    fn new() -> Self {
        Self(VecDeque::new(), Inbound::new(Framing::Plain, usize::MAX))
    }

    /// Lets up to so many bytes arrive, and gives the runs of whole frames among them.
    fn deliver(&mut self, most: usize) -> Vec<Bytes> {
        let count = Read::take(&mut self.0, most as u64).read(self.1.space()).unwrap();
        self.1.fill(count);
        let received = std::iter::from_fn(|| self.1.next_received().unwrap());
        received.map(|received| if let Received::Frames(frames) = received { frames } else { panic!() }).collect()
    }
}

/// A federate on the Federate Protocol, which sends and receives.
struct Sender {
    federate: Federate,
    session: SessionId,
    up: Pipe,
    down: Pipe,
    /// The chance that its program takes callbacks when it has the turn.
    speed: f64,
    sent: u32,
}

/// A federate that only receives, by polling as on JSON.
struct Poller {
    session: SessionId,
    last: u64,
    reflections: Reflections,
}

struct World {
    engine: Journaled,
    now: Duration,
    random: StdRng,
    handles: Handles,
    outcome: Outcome,
}

impl World {
    fn handle(&mut self, input: Input<'_>) -> Output {
        let (output, events) = self.engine.handle(self.now, input);
        for event in events {
            if let Event::Lost { federate, reason } = event {
                self.outcome.lost.push((federate, reason));
            }
        }
        output.unwrap()
    }

    fn attach(&mut self, session: Box<Session>) -> SessionId {
        let Output::Attached(id) = self.handle(Input::Attach(session)) else { panic!() };
        id
    }

    fn join(&mut self, id: SessionId, name: Option<String>, request: Option<Request>) {
        let joiner = JoinRequest { name, federate_type: "test".into(), ..JoinRequest::default() };
        let origin = Origin { binding: "tcp", is_secure: false, address: ([127, 0, 0, 1], 1).into() };
        let join = JoinInput { joiner, origin, principal: String::new(), denied: Denied::default(), request, id: None };
        self.handle(Input::Session(id, SessionInput::Join(join.into())));
    }

    fn subscription(&self) -> Call {
        let Handles { car: class, reliable, best_effort } = self.handles;
        Call::SubscribeObjectClassAttributes {
            class,
            attributes: vec![reliable, best_effort],
            rate: None,
            passive: false,
        }
    }

    fn poller(&mut self, name: &str) -> Poller {
        let session = self.attach(Session::for_names(LIMITS));
        self.join(session, Some(name.into()), None);
        self.handle(Input::Session(session, SessionInput::Call(&mut self.subscription(), None)));
        Poller { session, last: 0, reflections: Reflections::default() }
    }

    fn sender(&mut self, number: u64) -> Sender {
        let (session, mut federate) = (self.attach(Session::for_frames(number, LIMITS)), Federate::new(number));
        let settings = Settings { is_lazy: self.random.random(), ..Settings::default() };
        self.handle(Input::Session(session, SessionInput::Configure(settings)));
        let Handles { car: class, reliable, best_effort } = self.handles;
        let (name, federate_type, federation) = (Some(number.to_string()), "test".into(), "road".into());
        federate.call(Call::JoinFederationExecution { name, federate_type, federation, modules: Vec::new() });
        federate.call(self.subscription());
        federate.call(Call::PublishObjectClassAttributes { class, attributes: vec![reliable, best_effort] });
        federate.call(Call::RegisterObjectInstance { class, name: None });
        let speed = [1.0, 0.5, 0.05][self.random.random_range(..3usize)];
        Sender { federate, session, up: Pipe::new(), down: Pipe::new(), speed, sent: 0 }
    }

    fn receive(&mut self, id: SessionId, mut frames: Bytes) {
        let was_blocked = self.engine.session(id).is_blocked();
        while let Output::Unhandled(unhandled, rest) = self.handle(Input::Session(id, SessionInput::Receive(&frames))) {
            match unhandled {
                Unhandled::Calls(calls) => {
                    let [(request, Call::JoinFederationExecution { name, .. })] = &calls[..] else { panic!() };
                    self.join(id, name.clone(), Some(*request));
                }
                Unhandled::Heartbeat(number) => {
                    _ = self.handle(Input::Session(id, SessionInput::AnswerHeartbeat(number)))
                }
                _ => panic!("the federate has kept to the protocol"),
            }
            frames = rest;
        }
        self.outcome.blocks += usize::from(!was_blocked && self.engine.session(id).is_blocked());
    }

    fn send(&mut self, frames: Outgoing, pipe: &mut Pipe) {
        let bytes = to_vec(frames);
        self.outcome.bytes.extend(&bytes);
        pipe.0.extend(bytes);
    }

    /// One thing happens to one sender. It sends only once `may_send` says that all have subscribed.
    fn step(&mut self, sender: &mut Sender, scenario: Scenario, may_send: bool) {
        let (Sender { federate, session, up, down, speed, sent }, mut frames) = (sender, Outgoing::default());
        let (handles, most_bytes) = (self.handles, self.random.random_range(1..20_000));
        match self.random.random_range(..100u32) {
            ..25 => {
                while let Some(object) = federate.object.filter(|_| may_send && *sent < 2 * scenario.messages)
                    && federate.has_room()
                {
                    let mut value = vec![0; self.random.random_range(4..2000)];
                    // Ten values of one attribute, then ten of the other.
                    value[..4].copy_from_slice(&(*sent / 20 * 10 + *sent % 10).to_be_bytes());
                    let values = [([handles.reliable, handles.best_effort][*sent as usize / 10 % 2], value)].into();
                    federate.call(Call::UpdateAttributeValues { object, values, tag: Tag::default(), time: None });
                    *sent += 1;
                }
                up.0.extend(federate.transmit());
            }
            25..40 => up.deliver(most_bytes).into_iter().for_each(|frames| self.receive(*session, frames)),
            40..55 => {
                self.handle(Input::Session(*session, SessionInput::Transmit(&mut frames)));
                self.send(frames, down);
            }
            55..80 => {
                for run in down.deliver(most_bytes) {
                    Frames(&run).for_each(|frame| up.0.extend(federate.receive(&run, frame.unwrap())));
                }
            }
            80..95 if self.random.random_bool(*speed) => federate.take_callbacks(most_bytes / 500, handles),
            95..99 => federate.heartbeat(),
            99 if scenario.cuts_links => {
                (*up, *down) = (Pipe::new(), Pipe::new());
                let request = ResumeRequest { last_received: federate.start_resume(), oldest_resumable: 0 };
                self.handle(Input::Session(*session, SessionInput::Resume { request, out: &mut frames }));
                self.send(frames, down);
                self.outcome.resumes += 1;
            }
            _ => {}
        }
    }

    /// One response in four is lost on its way, and is asked for again.
    fn poll(&mut self, Poller { session, last, reflections }: &mut Poller) {
        self.handle(Input::Session(*session, SessionInput::Acknowledge(*last)));
        let fetch = SessionInput::Fetch { after: *last, most: self.random.random_range(1..50) };
        let Output::Callbacks(callbacks) = self.handle(Input::Session(*session, fetch)) else { panic!() };
        if self.random.random_bool(0.75) {
            callbacks.iter().for_each(|named| reflections.check(&named.callback, self.handles));
            *last += callbacks.len() as u64;
            self.outcome.bytes.extend(last.to_be_bytes());
        }
    }

    fn inspect(&self) {
        let federation = self.engine.federation().unwrap();
        assert_eq!(federation.status(self.now).federates.len() as u64, self.engine.stats().members);
        assert!(federation.stalls(Duration::ZERO, self.now).is_empty());
    }
}

fn new_world(seed: u64, crashes: f64) -> World {
    let fom = Fom::new(None, Edition::Hla4, vec![Module::from_text("road.fed", FOM).unwrap()]).unwrap();
    let car = fom.object_class_named("Car").unwrap();
    let [reliable, best_effort] = ["Cargo", "Noise"].map(|name| car.attribute_named(name).unwrap());
    let handles = Handles { car: car.handle(), reliable, best_effort };
    let engine = Engine::new(Federation::new("road".into(), fom, TimeType::Float64, Default::default()));
    let (now, random, outcome) = (Duration::ZERO, StdRng::seed_from_u64(seed), Outcome::default());
    World { engine: Journaled::new(engine, crashes), now, random, handles, outcome }
}

/// No time passes here, so the timer cannot be what unblocks the sender.
#[test]
fn a_sender_is_unblocked_when_its_receiver_resigns_or_the_federation_ends() {
    for resigns in [true, false] {
        let mut world = new_world(0, 0.0);
        let [sender, receiver] = ["sender", "receiver"].map(|name| world.poller(name).session);
        let Handles { car: class, reliable, .. } = world.handles;
        let mut call = |id, mut call| world.handle(Input::Session(id, SessionInput::Call(&mut call, None)));
        call(sender, Call::PublishObjectClassAttributes { class, attributes: vec![reliable] });
        let Output::Reply(Reply::Object(object)) = call(sender, Call::RegisterObjectInstance { class, name: None })
        else {
            panic!()
        };
        let values = [(reliable, vec![0; 2 * LIMITS.slow_bytes])].into();
        call(sender, Call::UpdateAttributeValues { object, values, tag: Tag::default(), time: None });
        assert!(world.engine.session(sender).is_blocked());
        let mut resign = Call::ResignFederationExecution { action: ResignAction::NoAction };
        world.handle(if resigns {
            Input::Session(receiver, SessionInput::Call(&mut resign, None))
        } else {
            Input::End { reason: "test" }
        });
        assert!(!world.engine.session(sender).is_blocked());
    }
}

/// Runs until every federate has had all values and responses. It panics if one is wrong, or if that never comes.
pub fn run(seed: u64, scenario: Scenario) -> Outcome {
    let mut world = new_world(seed, scenario.crashes);
    let mut poller = world.poller("poller");
    scenario.has_stalled_receiver.then(|| world.poller("stalled"));
    let mut senders: Vec<_> = (1..=SENDERS as u64).map(|number| world.sender(number)).collect();
    // With long steps, a slow receiver takes nothing for a second at a time, and so counts as stalled.
    let longest_step = if scenario.has_stalled_receiver || !seed.is_multiple_of(4) { 100 } else { 5000u64 };
    for _ in 0..10_000_000 {
        world.now += Duration::from_micros(world.random.random_range(..longest_step));
        if world.engine.next_timer().is_some_and(|timer| timer <= world.now) {
            world.handle(Input::Timer);
        }
        let may_send = senders.iter().all(|sender| sender.federate.object.is_some());
        match senders.get_mut(world.random.random_range(..=SENDERS)) {
            Some(sender) => world.step(sender, scenario, may_send),
            None if world.random.random_bool(0.2) => world.poll(&mut poller),
            None => {}
        }
        scenario.is_inspected.then(|| world.inspect());
        let is_done = |Sender { federate, .. }: &Sender| {
            federate.is_answered() && federate.reflections.are_complete(SENDERS - 1, scenario.messages)
        };
        if senders.iter().all(is_done) && poller.reflections.are_complete(SENDERS, scenario.messages) {
            world.outcome.conflated = senders.iter().map(|sender| sender.federate.reflections.conflated).sum();
            return world.outcome;
        }
    }
    panic!("seed {seed}: the run does not end");
}
