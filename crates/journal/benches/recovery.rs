//! How long the checkpoints of a busy federation keep it waiting, and how long its recovery takes at the worst moment.
//!
//! One federate updates all its objects again and again, and another reflects them.

use std::time::{Duration, Instant};

use bytes::Buf;
use wshla_api::*;
use wshla_engine::*;
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{FrameType, Outgoing, SendLog};
use wshla_fom::{Fom, Module};
use wshla_journal::{Journal, Journals, Mode};
use wshla_rti::{Federation, JoinRequest};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FOM: &str = "(FED (objects (class ObjectRoot (class Car (attribute Place reliable receive)))))";
const LIMITS: Limits =
    Limits { best_effort_bytes: 4 << 20, slow_bytes: 16 << 20, evict_bytes: 1 << 30, burst_bytes: 0 };
const VALUE_BYTES: usize = 64;
/// How many calls a federate sends at once.
const BATCH: usize = 500;

struct Host {
    engine: Engine,
    journal: Journal,
    federates: Vec<(SessionId, SendLog)>,
    /// The longest that the journal has taken to append an input, and to see to a checkpoint.
    longest: [Duration; 2],
}

impl Host {
    fn handle(&mut self, input: Input<'_>) -> Output {
        let started = Instant::now();
        self.journal.append(Duration::ZERO, &input);
        let appending = started.elapsed();
        let output = self.engine.handle(Duration::ZERO, input).unwrap();
        while self.engine.next_event().is_some() {}
        let started = Instant::now();
        self.journal.keep_short(&self.engine);
        self.longest = [self.longest[0].max(appending), self.longest[1].max(started.elapsed())];
        output
    }

    fn join(&mut self, call: Call) {
        let number = self.federates.len() as u64 + 1;
        let Output::Attached(session) = self.handle(Input::Attach(Session::for_frames(number, LIMITS))) else {
            panic!()
        };
        let origin = Origin { binding: "tcp", is_secure: false, address: ([127, 0, 0, 1], 1).into() };
        let (joiner, principal, denied) = (JoinRequest::default(), String::new(), Denied::default());
        let join = JoinInput { joiner, origin, principal, denied, request: None, id: None };
        self.handle(Input::Session(session, SessionInput::Join(join.into())));
        self.federates.push((session, SendLog::new(number, 1)));
        self.call(self.federates.len() - 1, [call]);
    }

    /// Sends the calls, and has each federate read and acknowledge all that follows.
    fn call(&mut self, caller: usize, calls: impl IntoIterator<Item = Call>) {
        let mut encoded = Encoded::default();
        for call in calls {
            self.federates[caller].1.push_message(FrameType::CallRequest, None, encoded.call(&call, None).unwrap());
        }
        self.send(caller);
        for index in 0..self.federates.len() {
            let (session, mut out) = (self.federates[index].0, Outgoing::default());
            self.handle(Input::Session(session, SessionInput::Transmit(&mut out)));
            let (frames, log) = (out.copy_to_bytes(out.remaining()), &mut self.federates[index].1);
            for frame in wshla_fedpro::Frames(&frames).map(Result::unwrap) {
                log.last_received = frame.number;
                (frame.kind == FrameType::CallbackRequest)
                    .then(|| log.push(FrameType::CallbackResponse, Some(frame.number), &[]));
            }
            self.send(index);
        }
    }

    fn send(&mut self, index: usize) {
        let ((session, log), mut out) = (&mut self.federates[index], Outgoing::default());
        log.take(&mut out);
        log.forget_sent();
        let session = *session;
        self.handle(Input::Session(session, SessionInput::Receive(&out.copy_to_bytes(out.remaining()))));
    }
}

fn run(objects: usize) {
    let fom = Fom::new(None, Edition::Hla4, vec![Module::from_text("road.fed", FOM).unwrap()]).unwrap();
    let car = fom.object_class_named("Car").unwrap();
    let (class, place, root) = (car.handle(), car.attribute_named("Place").unwrap(), tempfile::tempdir().unwrap());
    let engine = Engine::new(Federation::new("road".into(), fom, TimeType::Float64, Default::default()));
    let journals = Journals::new(root.path().into(), Mode::Local).unwrap();
    let mut host =
        Host { journal: journals.start(&engine).unwrap(), engine, federates: Vec::new(), longest: [Duration::ZERO; 2] };
    host.join(Call::PublishObjectClassAttributes { class, attributes: vec![place] });
    host.join(Call::SubscribeObjectClassAttributes { class, attributes: vec![place], rate: None, passive: false });
    (0..objects / BATCH).for_each(|_| host.call(0, vec![Call::RegisterObjectInstance { class, name: None }; BATCH]));

    // The MOM has the first three objects.
    let mut updates = (4..4 + objects as u32).cycle().map(|number| Call::UpdateAttributeValues {
        object: ObjectInstanceHandle::from_number(number),
        values: [(place, [7; VALUE_BYTES])].into(),
        tag: Tag::default(),
        time: None,
    });
    // It stops just before a checkpoint would be finished, judging by the last.
    let (mut longest, mut checkpoints) = (0, 0);
    while checkpoints < 4 || host.journal.log_bytes() < longest / 10 * 9 {
        let before = host.journal.log_bytes();
        host.call(0, updates.by_ref().take(BATCH));
        if host.journal.log_bytes() < before {
            (longest, checkpoints) = (before, checkpoints + 1);
        }
    }
    let (log_mib, [append, stall], calls) = (host.journal.log_bytes() >> 20, host.longest, host.engine.stats().calls);
    assert!(host.journal.failure().is_none() && host.engine.stats().callbacks >= calls - 2);
    let started = Instant::now();
    let checkpoint = wshla_checkpoint::encode(&host.engine, &|| false).unwrap();
    let (encoding, started) = (started.elapsed(), Instant::now());
    let recovered = journals.recover().unwrap();
    let (recovery, kib) = (started.elapsed(), checkpoint.state.len() >> 10);
    assert_eq!(recovered[0].0.stats().calls, calls);
    println!("{objects:>9}{kib:>14}{encoding:>12.1?}{log_mib:>11}{append:>16.1?}{stall:>20.1?}{recovery:>12.0?}");
}

fn main() {
    println!("  objects   state (KiB)    encoding  log (MiB)  longest append  longest checkpoint    recovery");
    [1_000, 10_000, 100_000, 1_000_000].into_iter().for_each(run);
}
