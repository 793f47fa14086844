//! Time-managed federates behind a network that delays their calls and callbacks at random.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use wshla_rti::{CallbackSeq, TimeCommand, TimeControl};

use super::for_seeds;
use crate::story::*;

const END: i64 = 40;

/// A federate's own state, which is what it saves. Its choices depend on everything that it has received.
#[derive(Clone)]
struct Model {
    name: String,
    rng: Rng,
    /// It uses only the requests whose outcome is promised to repeat.
    is_repeatable: bool,
    lookahead: i64,
    now: i64,
    least_request: i64,
    /// The least timestamp that it may send, and that it may be sent.
    floor: i64,
    promised: i64,
    request: Option<(Service, i64)>,
    /// Messages in timestamp order and grants, as they came.
    log: Vec<String>,
    /// What it has sent and what it has received, in either order.
    sent: Vec<String>,
    received: Vec<String>,
}

fn closes(service: Service) -> i64 {
    matches!(service, Service::TimeAdvanceRequest | Service::NextMessageRequest).into()
}

impl Model {
    /// What it does when it stands at a time.
    fn step(&mut self, federate: &Federate) -> Vec<Call> {
        if self.now >= END {
            self.floor = i64::MAX;
            return vec![DisableTimeRegulation {}, DisableTimeConstrained {}];
        }
        let mut calls = Vec::new();
        for _ in 0..self.rng.usize(..4) {
            let id = format!("{}{}", self.name, self.sent.len());
            let (class, time) =
                if self.rng.u8(..4) == 0 { ("Chat", None) } else { ("Event", Some(self.floor + self.rng.i64(0..4))) };
            let (class, values, tag) = (federate.interaction(class), Default::default(), id.as_str().into());
            calls.push(SendInteraction { class, values, tag, time: time.map(LogicalTime::from) });
            self.sent.push(id);
        }
        let target = self.least_request.max(self.now + self.rng.i64(1..6));
        let time = target.into();
        let advance = match self.rng.usize(..if self.is_repeatable { 2 } else { 5 }) {
            0 => TimeAdvanceRequest { time },
            1 => NextMessageRequest { time },
            2 => TimeAdvanceRequestAvailable { time },
            3 => NextMessageRequestAvailable { time },
            _ => FlushQueueRequest { time },
        };
        self.request = Some((advance.service(), target));
        calls.push(advance);
        calls
    }

    fn receive(&mut self, id: String, time: Option<i64>) {
        if let Some(time) = time {
            let (service, target) = self.request.expect("timestamp order only while advancing");
            assert!(time >= self.promised, "{id} at {time} is in the past of {}", self.name);
            if service != Service::FlushQueueRequest {
                assert!(time <= target);
                self.promised = time;
            }
            self.rng =
                Rng::with_seed(id.bytes().fold(self.rng.u64(..), |seed, byte| seed.rotate_left(8) ^ u64::from(byte)));
            self.log.push(format!("{id}@{time}"));
        }
        self.received.push(id);
    }

    fn grant(&mut self, time: i64, optimistic: i64) {
        let (service, target) = self.request.take().expect("one grant for each request");
        assert!((self.now..=target).contains(&time));
        (self.now, self.least_request) = (time, optimistic);
        self.promised = self.promised.max(time + closes(service));
        self.floor = self.floor.max(time + self.lookahead.max(closes(service)));
        self.log.push(format!("grant {time}"));
    }

    /// The most that its next timestamp can be made to wait for, by what it has asked.
    fn greatest_bound(&self) -> i64 {
        self.request
            .map_or(self.floor, |(service, target)| self.floor.max(target + self.lookahead.max(closes(service))))
    }
}

struct Node {
    federate: Federate,
    model: Model,
    /// Calls on their way, each with the callback number that had been acknowledged when it was made.
    outgoing: VecDeque<(CallbackSeq, Call)>,
    incoming: VecDeque<(CallbackSeq, Callback)>,
    acknowledged: CallbackSeq,
    saved: Option<Model>,
}

fn whole(time: LogicalTime) -> i64 {
    time.as_f64() as i64
}

impl Node {
    fn new(federate: Federate, model: Model) -> Self {
        federate.lag();
        let acknowledged = federate.inbox.borrow().latest;
        Self { federate, model, outgoing: VecDeque::new(), incoming: VecDeque::new(), acknowledged, saved: None }
    }

    fn make(&mut self, calls: Vec<Call>) {
        self.outgoing.extend(calls.into_iter().map(|call| (self.acknowledged, call)));
    }

    fn take(&mut self, callback: Callback) {
        let (time, optimistic) = match callback {
            Callback::TimeAdvanceGrant { time } => (time, time),
            Callback::FlushQueueGrant { time, optimistic_time } => (time, optimistic_time),
            Callback::ReceiveInteraction { tag, time, received_order, .. } => {
                let time = time.filter(|_| received_order == OrderType::Timestamp);
                return self.model.receive(tag.escape_ascii().to_string(), time.map(whole));
            }
            Callback::InitiateFederateSave { .. } => {
                self.saved = Some(self.model.clone());
                return self.make(vec![FederateSaveBegun {}, FederateSaveComplete {}]);
            }
            Callback::FederationSaved {} | Callback::FederationRestored {} => return,
            other => panic!("{other:?}"),
        };
        self.model.grant(whole(time), whole(optimistic));
        let calls = self.model.step(&self.federate);
        self.make(calls);
    }
}

/// Gives a random command or lets the clock run, and checks that a pause has let no federate past it.
fn steer(world: &World, rng: &mut Rng) {
    let latest = || world.host().rti.status(Default::default()).federates.iter().map(|one| whole(one.time)).max();
    let (before, by, rate) = (latest(), Some(rng.f64() * 3.0 + 1.0), rng.f64() * 20.0 + 0.1);
    let commands = [
        TimeCommand::Pause {},
        TimeCommand::Step { by },
        TimeCommand::Step { by: None },
        TimeCommand::Pace { rate, catch_up: rng.bool() },
    ];
    match commands.get(rng.usize(..8)) {
        // A step with no distance may be refused, and any command during a save.
        Some(command) => _ = world.input(|rti| rti.control_time(*command)),
        None => world.wait_ms(rng.u64(..400)),
    }
    let control = world.host().rti.time_control();
    if let TimeControl::Paused { time } = control {
        assert!(latest() <= before.max(Some(whole(time))));
    }
}

fn run(nodes: &mut [Node], network: &mut Rng, save_after: Option<usize>) -> BTreeMap<String, Vec<String>> {
    run_steered(nodes, network, save_after, false)
}

/// Moves one call or callback at a time, until none is left. Then every federate must be at the end, with everything.
fn run_steered(
    nodes: &mut [Node],
    network: &mut Rng,
    mut save_after: Option<usize>,
    is_steered: bool,
) -> BTreeMap<String, Vec<String>> {
    // Some federates are much slower than others.
    let speeds: Vec<_> = nodes.iter().map(|_| network.u8(1..=16)).collect();
    let mut steering = 0;
    loop {
        for node in nodes.iter_mut() {
            let (callbacks, latest) = (node.federate.take(), node.federate.inbox.borrow().latest);
            let last = callbacks.len().wrapping_sub(1);
            let seq = |index| if index == last { latest } else { CallbackSeq::default() };
            node.incoming.extend(callbacks.into_iter().enumerate().map(|(index, callback)| (seq(index), callback)));
        }
        let is_idle = nodes.iter().all(|node| node.outgoing.is_empty() && node.incoming.is_empty());
        if is_steered && (is_idle || network.u8(..32) == 0) && nodes.iter().any(|node| node.model.now < END) {
            steering += 1;
            assert!(steering < 100_000, "the run is stuck");
            steer(&nodes[0].federate.world, network);
        } else if is_idle {
            break;
        }
        let index = network.usize(..nodes.len());
        if network.u8(..16) >= speeds[index] {
            continue;
        }
        let node = &mut nodes[index];
        if network.bool() {
            let Some((acknowledged, call)) = node.outgoing.pop_front() else { continue };
            let sent = node.federate.inbox.borrow().latest;
            node.federate.world.input(|rti| rti.acknowledge(node.federate.id, sent, acknowledged));
            node.federate.call(call);
            save_after = save_after
                .and_then(|calls| calls.checked_sub(1).or_else(|| (node.federate.request_save("one", None), None).1));
        } else if let Some((seq, callback)) = node.incoming.pop_front() {
            node.acknowledged = node.acknowledged.max(seq);
            node.take(callback);
            let promised = nodes[index].model.promised;
            let others = nodes.iter().enumerate().filter(|(other, _)| *other != index);
            assert!(
                others.map(|(_, other)| other.model.greatest_bound()).all(|bound| bound >= promised),
                "past a bound"
            );
        }
    }

    for node in nodes.iter() {
        assert!(
            node.model.now >= END,
            "{} is stuck: {:?}",
            node.model.name,
            node.federate.world.host().rti.stalls(Default::default(), Default::default())
        );
        let others = nodes.iter().filter(|other| other.model.name != node.model.name);
        let (mut sent, mut received): (Vec<_>, _) =
            (others.flat_map(|other| other.model.sent.clone()).collect(), node.model.received.clone());
        sent.sort();
        received.sort();
        assert_eq!(received, sent, "each message arrives once");
    }
    nodes.iter().map(|node| (node.model.name.clone(), node.model.log.clone())).collect()
}

/// The federates of a seed, joined in an order that the network picks.
fn start(seed: u64, is_repeatable: bool, network: &mut Rng, save_at: Option<i64>) -> Vec<Node> {
    let (world, mut rng) = (World::new(), Rng::with_seed(seed));
    let model = |name: char, rng: &mut Rng| {
        let (lookahead, (now, least_request, promised, request, log, sent, received)) =
            (rng.i64(0..3), Default::default());
        let (name, rng, floor) = (name.into(), rng.fork(), lookahead);
        Model { name, rng, is_repeatable, lookahead, now, least_request, floor, promised, request, log, sent, received }
    };
    let mut models: Vec<_> = ('a'..='e').take(rng.usize(2..=5)).map(|name| model(name, &mut rng)).collect();
    network.shuffle(&mut models);
    let nodes = models.into_iter().map(|model| {
        let federate = world.join(&model.name);
        join_in(&federate, Some(model.lookahead), true);
        Node::new(federate, model)
    });
    let mut nodes: Vec<_> = nodes.collect();
    save_at.map(|time| nodes[0].federate.request_save("one", Some(time)));
    for node in &mut nodes {
        let calls = node.model.step(&node.federate);
        node.make(calls);
    }
    nodes
}

#[test]
fn no_message_is_in_a_past_no_grant_passes_a_bound_and_nothing_deadlocks() {
    for_seeds(150, |seed| {
        let mut network = Rng::with_seed(!seed);
        let save_at = (seed % 2 == 0).then(|| network.i64(3..END));
        run(&mut start(seed, false, &mut network, save_at), &mut network, None);
    });
}

#[test]
fn a_run_repeats_under_any_interleaving() {
    for_seeds(40, |seed| {
        let mut network = Rng::with_seed(!seed);
        let mut logs = || run(&mut start(seed, true, &mut network, None), &mut network, None);
        let first = logs();
        (0..3).for_each(|_| assert_eq!(logs(), first));
    });
}

#[test]
fn pausing_stepping_and_pacing_only_delay_a_run() {
    for_seeds(40, |seed| {
        let mut network = Rng::with_seed(!seed);
        let free = run(&mut start(seed, true, &mut network, None), &mut network, None);
        assert_eq!(run_steered(&mut start(seed, true, &mut network, None), &mut network, None, true), free);
        let save_at = (seed % 2 == 0).then(|| network.i64(3..END));
        run_steered(&mut start(seed, false, &mut network, save_at), &mut network, None, true);
    });
}

#[test]
fn a_save_under_load_loses_nothing_and_the_restored_run_goes_on_as_the_original_did() {
    for_seeds(50, |seed| {
        let mut network = Rng::with_seed(!seed);
        let unsaved = run(&mut start(seed, true, &mut network, None), &mut network, None);
        let (save_at, save_after) =
            if seed % 2 == 0 { (Some(network.i64(3..END)), None) } else { (None, Some(network.usize(..30))) };
        let mut nodes = start(seed, true, &mut network, save_at);
        assert_eq!(run(&mut nodes, &mut network, save_after), unsaved);

        let world = nodes[0].federate.world.succeeded_by(World::new());
        network.shuffle(&mut nodes);
        let federates: Vec<_> = nodes.iter().map(|node| world.join(&node.model.name)).collect();
        restore(&Vec::from_iter(&federates), "one");
        let restored =
            federates.into_iter().zip(nodes).map(|(federate, node)| Node::new(federate, node.saved.unwrap()));
        assert_eq!(run(&mut restored.collect::<Vec<_>>(), &mut network, None), unsaved);
    });
}
