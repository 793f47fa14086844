//! Federates on both kinds of session that call services of every group at random, among saves, restores and taps.

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use wshla_api::*;
use wshla_engine::*;
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{FrameType, Outgoing, SendLog};
use wshla_fom::{Fom, Module};
use wshla_rti::{Federation, JoinRequest, TimeCommand};

use crate::federate::to_vec;
use crate::journal::Journaled;

const FOM: &str = "(FED (spaces (space Map (dimension x))) (objects (class ObjectRoot (class Car \
    (attribute Place reliable timestamp Map) (attribute Noise best_effort receive Map)))))";
const LIMITS: Limits = Limits { best_effort_bytes: 2 << 10, slow_bytes: 8 << 10, evict_bytes: 1 << 20, burst_bytes: 0 };
const TOKEN: &str = "wshla_secret";

struct Member {
    session: SessionId,
    /// `None` on a session that uses names.
    frames: Option<SendLog>,
}

struct World {
    engine: Journaled,
    now: Duration,
    random: StdRng,
    members: Vec<Member>,
    tap: Option<TapId>,
    /// The last save, and what has been asked of storage.
    save: Option<Bytes>,
    storage: Vec<Event>,
    /// All that has come out of the engine.
    transcript: Vec<String>,
}

impl World {
    fn new(engine: Engine, seed: u64, crashes: f64) -> Self {
        let (now, random) = (engine.now(), StdRng::seed_from_u64(seed));
        let (members, tap, save, storage, transcript) = Default::default();
        Self { engine: Journaled::new(engine, crashes), now, random, members, tap, save, storage, transcript }
    }

    fn handle(&mut self, input: Input<'_>) -> Option<Output> {
        let (output, events) = self.engine.handle(self.now, input);
        self.transcript.push(match &output {
            Ok(Output::Reply(reply)) => format!("{reply:?} {events:?}"),
            Ok(Output::Traffic(Some(batch), _)) => format!("{:?} {events:?}", batch.frames),
            Ok(Output::Callbacks(all)) => {
                format!("{:?}", Vec::from_iter(all.iter().map(|named| (&named.callback, named.names.object()))))
            }
            other => format!("{:?} {events:?}", other.as_ref().err()),
        });
        self.storage.extend(events.into_iter().filter(|it| matches!(it, Event::Store { .. } | Event::Load { .. })));
        output.ok()
    }

    fn call(&mut self, index: usize, mut call: Call) {
        let (Member { session, frames }, id) = (&mut self.members[index], self.transcript.len() as u64);
        let (session, mut out) = (*session, Outgoing::default());
        let Some(log) = frames else {
            let id = CallId::new(id, |add| add("call"));
            self.handle(Input::Session(session, SessionInput::Call(&mut call, Some(id))));
            let answer = self.engine.session(session).answer(id).unwrap().unwrap().clone().into_result().unwrap();
            return self
                .transcript
                .push(format!("{:?}", answer.map(|(reply, names)| (reply, names.object().to_owned()))));
        };
        log.push_message(FrameType::CallRequest, None, Encoded::default().call(&call, None).unwrap());
        log.take(&mut out);
        self.handle(Input::Session(session, SessionInput::Receive(&to_vec(out).into())));
    }

    /// Gives the member its callbacks, and has it acknowledge them.
    fn deliver(&mut self, index: usize) {
        let (session, mut out) = (self.members[index].session, Outgoing::default());
        let (first, last) = (self.engine.session(session).last_taken(), self.engine.session(session).last_queued());
        let Some(log) = &mut self.members[index].frames else {
            self.handle(Input::Session(session, SessionInput::Fetch { after: first, most: usize::MAX }));
            return drop(self.handle(Input::Session(session, SessionInput::Acknowledge(last))));
        };
        log.push(FrameType::CallbackResponse, Some(last as u32), &[]);
        log.take(&mut out);
        let (acknowledgement, mut out) = (to_vec(out).into(), Outgoing::default());
        self.handle(Input::Session(session, SessionInput::Transmit(&mut out)));
        self.transcript.push(format!("{:?}", Bytes::from(to_vec(out))));
        self.handle(Input::Session(session, SessionInput::Receive(&acknowledgement)));
        for (request, _) in self.engine.session(session).unanswered() {
            let refusal = Err(exception!(AlreadyConnected, "refused"));
            self.handle(Input::Session(session, SessionInput::Respond(request, std::borrow::Cow::Owned(refusal))));
        }
    }

    fn join(&mut self) {
        let (number, uses_frames) = (self.transcript.len() as u64, self.members.len().is_multiple_of(2));
        let session = if uses_frames { Session::for_frames(number, LIMITS) } else { Session::for_names(LIMITS) };
        let Some(Output::Attached(session)) = self.handle(Input::Attach(session)) else { panic!() };
        let (current_values, edition) = (self.random.random(), [Edition::Evolved, Edition::Hla4][number as usize % 2]);
        let step = (current_values && self.random.random()).then(|| 1.into());
        let extensions = Extensions { current_values, provide_values: current_values, step, ..Extensions::default() };
        let extra =
            format!("(FED (objects (class ObjectRoot (class Extra{} (attribute A reliable receive)))))", number % 3);
        let modules = vec![Module::from_text("extra.fed", &extra).unwrap()];
        let joiner = JoinRequest { name: None, federate_type: "test".into(), edition, extensions, modules };
        let origin = Origin { binding: "tcp", is_secure: false, address: ([127, 0, 0, 1], 1).into() };
        let join =
            JoinInput { joiner, origin, principal: String::new(), denied: Denied::default(), request: None, id: None };
        self.handle(Input::Session(session, SessionInput::Join(join.into())));
        self.members.push(Member { session, frames: uses_frames.then(|| SendLog::new(number, 1)) });
        let (class, attributes) = self.car();
        for call in [
            Call::PublishObjectClassAttributes { class, attributes: attributes.clone() },
            Call::SubscribeObjectClassAttributes { class, attributes, rate: None, passive: false },
            Call::EnableTimeConstrained {},
            Call::EnableTimeRegulation { lookahead: 1.into() },
            Call::RegisterObjectInstance { class, name: None },
        ] {
            self.call(self.members.len() - 1, call);
            self.deliver(self.members.len() - 1);
        }
    }

    fn car(&self) -> (ObjectClassHandle, Vec<AttributeHandle>) {
        let car = self.engine.federation().unwrap().fom().object_class_named("Car").unwrap();
        (car.handle(), ["Place", "Noise"].map(|name| car.attribute_named(name).unwrap()).into())
    }

    /// Most are valid.
    fn random_calls(&mut self) -> Vec<Call> {
        use Call::*;
        let (class, attributes) = self.car();
        let (federation, random) = (self.engine.federation().unwrap(), &mut self.random);
        let dimension = federation.fom().attribute_dimensions(class, attributes[0]).unwrap()[0];
        let times = federation.status(self.now).federates.into_iter().map(|one| one.time.as_f64() as i64);
        let time = LogicalTime::from(times.max().unwrap_or(0) + random.random_range(0..4));
        let object = ObjectInstanceHandle::from_number(random.random_range(2..14));
        let (region, lower) = (RegionHandle::from_number(random.random_range(1..12)), random.random_range(..4u32));
        let regions = vec![AttributeRegions { attributes: attributes.clone(), regions: vec![region] }];
        let value = vec![random.random::<u8>(); [4, 4, 1500][random.random_range(..3usize)]];
        let (values, tag) = ([(attributes[random.random_range(..2usize)], value)].into(), Tag::from("tag"));
        let (label, name) = (String::from("one"), format!("car{}", random.random::<u8>()));
        vec![match random.random_range(..64u32) {
            ..10 => UpdateAttributeValues { object, values, tag, time: Some(time) },
            10..20 => UpdateAttributeValues { object, values, tag, time: None },
            20..28 => TimeAdvanceRequest { time },
            28..32 => NextMessageRequest { time },
            32 => {
                return vec![
                    ReserveObjectInstanceName { name: name.clone() },
                    RegisterObjectInstance { class, name: Some(name) },
                ];
            }
            33 => DeleteObjectInstance { object, tag, time: Some(time) },
            34..37 => AttributeOwnershipAcquisition { object, attributes, tag },
            37..40 => AttributeOwnershipDivestitureIfWanted { object, attributes, tag },
            40 => NegotiatedAttributeOwnershipDivestiture { object, attributes, tag },
            41 | 42 => CreateRegion { dimensions: vec![dimension] },
            43..48 => {
                let bounds = RangeBounds { lower, upper: lower + 2 };
                let used = match random.random() {
                    true => AssociateRegionsForUpdates { object, regions },
                    false => SubscribeObjectClassAttributesWithRegions { class, regions, passive: false, rate: None },
                };
                return vec![
                    SetRangeBounds { region, dimension, bounds },
                    CommitRegionModifications { regions: vec![region] },
                    used,
                ];
            }
            48 => RequestClassAttributeValueUpdate { class, attributes, tag },
            49 => RegisterFederationSynchronizationPoint { label, tag, federates: None },
            50 => SynchronizationPointAchieved { label, successfully: true },
            51 => Connect { configuration: None, credentials: Some(Credentials::password(TOKEN)) },
            52 if random.random_bool(0.3) => RequestFederationSave { label, time: None },
            53 if random.random_bool(0.3) => RequestFederationRestore { label },
            _ => return vec![FederateSaveBegun {}, FederateSaveComplete {}, FederateRestoreComplete {}],
        }]
    }

    fn step(&mut self) {
        self.now += Duration::from_millis(self.random.random_range(..50u64));
        if self.engine.next_timer().is_some_and(|timer| timer <= self.now) {
            self.handle(Input::Timer);
        }
        let index = self.random.random_range(..3usize);
        match (self.random.random_range(..300u32), self.tap) {
            _ if index >= self.members.len() => self.join(),
            (..70, _) => self.deliver(index),
            (70..90, _) => match self.storage.pop() {
                Some(Event::Store { ticket, snapshot, .. }) => {
                    self.save = Some(snapshot);
                    self.handle(Input::Stored { ticket, result: Ok(()) });
                }
                Some(Event::Load { ticket, .. }) => {
                    self.handle(Input::Loaded { ticket, result: self.save.clone().ok_or("there is none".into()) });
                }
                _ => {}
            },
            (90..95, Some(tap)) => _ = self.handle(Input::ReadTap { tap, with_held_updates: index == 0 }),
            (90..95, None) => {
                let filter = Filter {
                    is_recording: index == 0,
                    resumable: (index == 0).then(String::new),
                    max_rate: (index == 1).then_some(1.0),
                    ..Filter::default()
                };
                let opened = self.handle(Input::OpenTap { filter: filter.into(), limit: 1 << 20, wall_clock: 1 << 60 });
                self.tap = if let Some(Output::TapOpened(tap)) = opened { Some(tap) } else { None };
            }
            (95, _) => self.tap.take().into_iter().for_each(|tap| _ = self.handle(Input::CloseTap(tap))),
            (96, _) => _ = self.handle(Input::ControlTime(TimeCommand::Pace { rate: 5.0, catch_up: false })),
            (97, _) if index == 0 => {
                let lost = self.members.remove(0).session;
                self.handle(Input::Detach(lost));
            }
            _ => {
                for call in self.random_calls() {
                    if call.service().needs_membership() || self.members[index].frames.is_some() {
                        self.call(index, call);
                    }
                }
            }
        }
    }
}

fn run(seed: u64, crashes: f64, steps: usize) -> World {
    let fom = Fom::new(None, Edition::Hla4, vec![Module::from_text("road.fed", FOM).unwrap()]).unwrap();
    let engine = Engine::new(Federation::new("road".into(), fom, TimeType::Integer64, Default::default()));
    let mut world = World::new(engine, seed, crashes);
    (0..steps).for_each(|_| world.step());
    world
}

#[test]
fn a_crash_after_any_input_changes_no_output_of_any_service_group() {
    let scale = std::env::var("WSHLA_SIMULATION_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut seen = BTreeMap::from(
        ["TimeAdvanceGrant", "FederationSaved", "FederationRestored", "OwnershipAcquisitionNotification", "Lost {"]
            .map(|name| (name, 0)),
    );
    for seed in 0..12 * scale {
        let (crashes, steps) = if seed % 12 == 0 { (1.0, 500) } else { (0.03, 1500) };
        let [calm, crashed] = [0.0, crashes].map(|crashes| run(seed, crashes, steps).transcript);
        calm.iter().zip(&crashed).enumerate().for_each(|(line, (a, b))| assert_eq!(a, b, "seed {seed}, line {line}"));
        seen.iter_mut().for_each(|(name, count)| *count += calm.iter().filter(|line| line.contains(name)).count());
    }
    assert!(seen.values().all(|count| *count > 0), "the simulation does too little: {seen:?}");
}

#[test]
fn no_token_gets_into_a_record_or_a_checkpoint_and_a_call_that_was_left_to_the_server_is_kept() {
    let mut world = run(0, 0.0, 20);
    let (index, session) = world
        .members
        .iter()
        .enumerate()
        .find_map(|(index, it)| it.frames.as_ref().and(Some((index, it.session))))
        .unwrap();
    world.deliver(index);
    let configuration = Some(RtiConfiguration { settings: format!("wshla.token={TOKEN}"), ..Default::default() });
    let credentials = Some(Credentials { kind: "other".into(), ..Credentials::password("") });
    world.call(index, Call::Connect { configuration: configuration.clone(), credentials });
    world.call(index, Call::Connect { configuration, credentials: None });
    world.call(index, Call::ListFederationExecutions {});

    let mut replayed: Engine = wshla_checkpoint::decode(&world.engine.checkpoint).unwrap();
    world.engine.records.iter().for_each(|record| replayed.replay(record.clone()).unwrap());
    let services = replayed.session(session).unanswered().into_iter().map(|(_, call)| call.unwrap().service());
    assert!(services.eq([Service::Connect, Service::Connect, Service::ListFederationExecutions]));
    let checkpoint = wshla_checkpoint::encode(&*world.engine, &|| false).unwrap().state;
    for bytes in [world.engine.records.concat(), checkpoint] {
        assert!(!String::from_utf8_lossy(&bytes).contains(TOKEN));
    }
}

#[test]
fn a_recovered_engine_asks_storage_again_for_what_it_has_not_answered() {
    let mut world = run(0, 1.0, 0);
    while world.storage.is_empty() {
        world.step();
    }
    let asked = std::mem::take(&mut world.storage);
    world.handle(Input::Recovered { wall_clock: 0 });
    assert!(world.storage == asked && world.engine.awaits_resume());
}
