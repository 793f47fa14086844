//! What the RTI's own work costs, with no network: `cargo bench -p wshla-rti [-- GROUP]`.
//!
//! Every input goes through `call` and `drain`, as it does in the server, with the cache of latest values on.

mod scale;

use std::collections::{BTreeSet, VecDeque};
use std::hint::black_box;
use std::time::{Duration, Instant};

use wshla_api::Call::*;
use wshla_api::*;
use wshla_fom::{Fom, Module};
use wshla_rti::{CallbackSeq, Event, Federation, JoinRequest, Limits, MemberId};

const FOM: &str = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
    <objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Thing</name>
        <dimensions><dimension>x</dimension><dimension>y</dimension></dimensions>
        <directedInteraction><name>Ping</name></directedInteraction>
        <attribute><name>state</name><order>TimeStamp</order></attribute>
    </objectClass></objectClass></objects>
    <interactions><interactionClass><name>HLAinteractionRoot</name><interactionClass><name>Ping</name>
        <order>TimeStamp</order><parameter><name>data</name></parameter>
    </interactionClass></interactionClass></interactions>
    <dimensions><dimension><name>x</name></dimension><dimension><name>y</name></dimension></dimensions>
</objectModel>"#;

fn joiner() -> JoinRequest {
    JoinRequest { federate_type: "bench".into(), ..JoinRequest::default() }
}

struct Bench {
    rti: Federation,
    members: Vec<MemberId>,
    class: ObjectClassHandle,
    attribute: AttributeHandle,
    values: AttributeValues,
    /// How many callbacks have gone out, counted once for each receiver.
    delivered: usize,
    last_seq: CallbackSeq,
}

impl Bench {
    /// Federates that all publish the class.
    fn new(federates: usize) -> Self {
        let fom = Fom::new(None, Edition::Hla4, vec![Module::parse("bench.xml", FOM.as_bytes()).unwrap()]).unwrap();
        let class = fom.object_class_named("Thing").unwrap();
        let (class, attribute) = (class.handle(), class.attribute_named("state").unwrap());
        let mut rti = Federation::new("bench".into(), fom, TimeType::Integer64, Limits::default());

        let members = (0..federates).map(|_| rti.join(joiner()).unwrap().0).collect();
        let values = [(attribute, [7; 16])].into();
        let mut bench = Self { rti, members, class, attribute, values, delivered: 0, last_seq: CallbackSeq::default() };
        bench.all_call(PublishObjectClassAttributes { class, attributes: vec![attribute] });
        bench
    }

    #[inline(always)]
    fn drain(&mut self) {
        self.rti.drain(|delivery| {
            self.delivered += black_box(&delivery).to.len();
            self.last_seq = delivery.seq.unwrap_or(self.last_seq);
        });
    }

    #[inline(always)]
    fn call(&mut self, member: usize, call: Call) -> Reply {
        let reply = self.rti.call(self.members[member], call).unwrap();
        self.drain();
        reply
    }

    fn all_call(&mut self, call: Call) {
        (0..self.members.len()).for_each(|member| _ = self.call(member, call.clone()));
    }

    fn subscription(&self) -> Call {
        SubscribeObjectClassAttributes {
            class: self.class,
            attributes: vec![self.attribute],
            rate: None,
            passive: false,
        }
    }

    fn register(&mut self, member: usize) -> ObjectInstanceHandle {
        FromReply::from_reply(self.call(member, RegisterObjectInstance { class: self.class, name: None })).unwrap()
    }

    #[inline(always)]
    fn update(&mut self, member: usize, object: ObjectInstanceHandle, time: Option<LogicalTime>) {
        self.call(member, UpdateAttributeValues { object, values: self.values.clone(), tag: Tag::default(), time });
    }

    /// Nanoseconds for one run of some work, as the median of seven batches, and the deliveries that a run makes.
    fn measure(&mut self, runs: usize, mut work: impl FnMut(&mut Self)) -> (f64, f64) {
        let before = self.delivered;
        let mut batches = [(); 7].map(|()| timed(|| (0..runs).for_each(|_| work(self))));
        batches.sort();
        (batches[3].as_nanos() as f64 / runs as f64, (self.delivered - before) as f64 / (7 * runs) as f64)
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn print(case: &str, (nanoseconds, deliveries): (f64, f64)) {
    println!("{case:<58} {nanoseconds:>9.0} ns {deliveries:>8.2} deliveries");
}

fn messages() {
    for subscribers in [1, 8] {
        let mut bench = Bench::new(1 + subscribers);
        let fom = bench.rti.fom().clone();
        let ping = fom.interaction_class_named("Ping").unwrap();
        let (class, values) = (ping.handle(), ParameterValues::from([(ping.parameters()[0], [7; 16])]));
        _ = [
            bench.subscription(),
            PublishInteractionClass { class },
            SubscribeInteractionClass { class, passive: false },
        ]
        .map(|call| bench.all_call(call));
        let object = bench.register(0);
        for bytes in [64 << 10, 4096, 1024, 256, 16] {
            bench.values = [(bench.attribute, vec![7; bytes])].into();
            let cost = bench.measure(100_000, |bench| bench.update(0, object, None));
            print(&format!("update, {bytes} bytes, to {subscribers}"), cost);
        }
        let (others, mut turn) = ([object, bench.register(1)], 0);
        let cost = bench.measure(300_000, |bench| {
            turn ^= 1;
            bench.update(turn, others[turn], None);
        });
        print(&format!("update, from two senders in turn, to {subscribers}"), cost);
        let send = || SendInteraction { class, values: values.clone(), tag: Tag::default(), time: None };
        print(
            &format!("interaction, 16 bytes, to {subscribers}"),
            bench.measure(300_000, |bench| _ = bench.call(0, send())),
        );
    }
}

/// Federates in lockstep. The figure is for one federate's step.
fn grants() {
    for (federates, updates) in
        [2, 10, 100, 1000].map(|count| (count, false)).into_iter().chain([2, 8, 32].map(|count| (count, true)))
    {
        let mut bench = Bench::new(federates);
        updates.then(|| bench.all_call(bench.subscription()));
        _ = [EnableTimeRegulation { lookahead: 1.into() }, EnableTimeConstrained {}].map(|call| bench.all_call(call));
        let objects: Vec<_> = (0..federates).map(|member| bench.register(member)).collect();
        let mut turn = 0;
        let cost = bench.measure(32 * 1024, |bench| {
            let (member, time) = (turn % federates, LogicalTime::from((turn / federates + 1) as i64));
            bench.rti.acknowledge(bench.members[member], bench.last_seq, bench.last_seq);
            updates.then(|| bench.update(member, objects[member], Some(time)));
            bench.call(member, TimeAdvanceRequest { time });
            turn += 1;
        });
        print(&format!("{}advance among {federates}", if updates { "timestamped update and " } else { "" }), cost);
    }
}

/// Event-driven federates, each of which starts with one event. One that gets an event sends another, a random while
/// ahead, to a random federate; with no data, each just asks for a random time. The figure is for one grant.
fn events() {
    for (federates, has_data) in
        [false, true].into_iter().flat_map(|data| [2, 10, 100, 1000].map(|count| (count, data)))
    {
        let (mut bench, mut rng) = (Bench::new(federates), fastrand::Rng::with_seed(1));
        let (class, ping) = (bench.class, bench.rti.fom().interaction_class_named("Ping").unwrap().handle());
        _ = [
            bench.subscription(),
            PublishObjectClassDirectedInteractions { class, interactions: vec![ping] },
            SubscribeObjectClassDirectedInteractions { class, interactions: vec![ping], universally: false },
            EnableTimeRegulation { lookahead: 1.into() },
            EnableTimeConstrained {},
        ]
        .map(|call| bench.all_call(call));
        let objects: Vec<_> = (0..federates).filter(|_| has_data).map(|member| bench.register(member)).collect();
        let mut running: VecDeque<_> = (0..federates).map(|member| (member, 0)).collect();
        let mut received = vec![1; federates];
        let cost = bench.measure(20_000, |bench| {
            let (member, now) = running.pop_front().unwrap();
            let id = bench.members[member];
            bench.rti.acknowledge(id, bench.last_seq, bench.last_seq);
            for _ in (0..std::mem::take(&mut received[member])).filter(|_| has_data) {
                let (object, time) =
                    (objects[(member + rng.usize(1..federates)) % federates], now + rng.i64(1..1_000_000));
                let (values, tag) = Default::default();
                bench.call(
                    member,
                    SendDirectedInteraction { class: ping, object, values, tag, time: Some(time.into()) },
                );
            }
            let time = if has_data { i64::MAX } else { now + rng.i64(1..1_000_000) };
            bench.rti.call(id, NextMessageRequest { time: time.into() }).unwrap();
            bench.rti.drain(|delivery| {
                bench.delivered += delivery.to.len();
                bench.last_seq = delivery.seq.unwrap_or(bench.last_seq);
                for member in delivery.to.iter().map(|to| to.index()) {
                    match delivery.callback {
                        Callback::TimeAdvanceGrant { time } => running.push_back((member, time.as_f64() as i64)),
                        _ => received[member] += 1,
                    }
                }
            });
        });
        print(&format!("next message among {federates}, {}", if has_data { "PHOLD" } else { "no data" }), cost);
    }
}

/// One more federate comes and goes.
fn joins() {
    for federates in [2, 1000] {
        let cost = Bench::new(federates).measure(2_000, |bench| {
            let (member, _) = bench.rti.join(joiner()).unwrap();
            bench.rti.call(member, ResignFederationExecution { action: ResignAction::NoAction }).unwrap();
            bench.drain();
            assert_eq!(bench.rti.next_event(), Some(Event::Left(member)));
        });
        print(&format!("join and resign beside {federates}"), cost);
    }
}

/// Square regions on a plane that grows with their number. Half are objects' and half are subscribed, by 8 federates.
fn regions() {
    const SIDE: u32 = 100;
    for count in [10_000, 100_000] {
        let (mut bench, mut rng) = (Bench::new(9), fastrand::Rng::with_seed(1));
        let dimensions = ["x", "y"].map(|name| bench.rti.fom().dimension_named(name).unwrap().handle());
        let plane = ((count as f64).sqrt() * 1.5) as u32 * SIDE;
        let place = |bench: &mut Bench, member, region, corner: [u32; 2]| {
            for (dimension, lower) in dimensions.into_iter().zip(corner) {
                bench.call(
                    member,
                    SetRangeBounds { region, dimension, bounds: RangeBounds { lower, upper: lower + SIDE } },
                );
            }
            bench.call(member, CommitRegionModifications { regions: vec![region] });
        };
        let (mut placed, mut objects, class) = (Vec::new(), Vec::new(), bench.class);
        for index in 0..count {
            let member = if index < count / 2 { 1 + index % 8 } else { 0 };
            let region =
                FromReply::from_reply(bench.call(member, CreateRegion { dimensions: dimensions.into() })).unwrap();
            let corner = [(); 2].map(|()| rng.u32(SIDE..plane));
            place(&mut bench, member, region, corner);
            placed.push((member, region, corner));
            let regions = vec![AttributeRegions { attributes: vec![bench.attribute], regions: vec![region] }];
            if member > 0 {
                bench.call(
                    member,
                    SubscribeObjectClassAttributesWithRegions { class, regions, passive: false, rate: None },
                );
            } else {
                let object = bench.call(0, RegisterObjectInstanceWithRegions { class, regions, name: None });
                let object = ObjectInstanceHandle::from_reply(object).unwrap();
                objects.extend(object.number());
                bench.update(0, object, None);
            }
        }
        // An update looks at no region, but more objects than the processor's caches hold cost it trips to memory.
        for active in BTreeSet::from([5_000, objects.len()]) {
            let cost = bench.measure(100_000, |bench| {
                bench.update(0, ObjectInstanceHandle::from_number(objects[rng.usize(..active)]), None)
            });
            print(&format!("update of one of {active} objects among {count} regions"), cost);
        }
        let cost = bench.measure(5_000, |bench| {
            let (member, region, corner) = placed[rng.usize(..count)];
            place(bench, member, region, corner.map(|lower| lower + rng.u32(..SIDE) - SIDE / 2));
        });
        print(&format!("move and commit of a random region among {count}"), cost);
    }
}

/// The process's peak memory, where the system tells it.
fn peak_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn objects() {
    const COUNT: usize = 1_000_000;
    let mut bench = Bench::new(3);
    bench.call(1, bench.subscription());
    let mut objects = Vec::with_capacity(COUNT);
    let register = timed(|| objects.extend((0..COUNT).map(|_| bench.register(0).number().unwrap())));
    let update =
        timed(|| objects.iter().for_each(|number| bench.update(0, ObjectInstanceHandle::from_number(*number), None)));
    println!("a million objects: registered and discovered in {register:.2?}, each updated in {update:.2?}");

    let mut slices = vec![timed(|| _ = bench.call(2, bench.subscription()))];
    while let Some(now) = bench.rti.next_timer() {
        slices.push(timed(|| (bench.rti.set_clock(now), bench.drain()).0));
    }
    assert_eq!(bench.delivered, 3 * COUNT);
    slices.sort();
    let (all, count) = (slices.iter().sum::<Duration>(), slices.len());
    let (median, longest) = (slices[count / 2], slices[count - 1]);
    println!(
        "discovered by a late subscriber in {all:.2?}, in {count} slices: median {median:.2?}, longest {longest:.2?}"
    );
    peak_kib().inspect(|peak| println!("peak memory so far: {} MiB", peak >> 10));

    bench.call(0, RequestFederationSave { label: "all".into(), time: None });
    let save = timed(|| _ = [FederateSaveBegun {}, FederateSaveComplete {}].map(|step| bench.all_call(step)));
    let Some(Event::Store { ticket, snapshot, .. }) = bench.rti.next_event() else { panic!("nothing to store") };
    println!("snapshot of {} MiB made in {save:.2?}", snapshot.len() >> 20);
    bench.rti.stored(ticket, Ok(()));
    let action = ResignAction::DeleteObjects;
    let resign = timed(|| _ = bench.call(2, ResignFederationExecution { action }));
    println!("left by a subscriber in {resign:.2?}");
    println!("deleted by a resign in {:.2?}", timed(|| _ = bench.call(0, ResignFederationExecution { action })));
}

/// A long run in which objects come and go, to see that memory does not grow.
fn endurance() {
    let mut bench = Bench::new(3);
    _ = [bench.subscription(), EnableTimeRegulation { lookahead: 1.into() }].map(|call| bench.all_call(call));
    _ = [0, 1].map(|member| bench.call(member, EnableTimeConstrained {}));
    let mut object = ObjectInstanceHandle::default();
    for step in 0..=2_000_000_i64 {
        bench.members.iter().for_each(|member| bench.rti.acknowledge(*member, bench.last_seq, bench.last_seq));
        if step % 100 == 0 {
            object = bench.register(0);
        }
        let time = Some((step + 3).into());
        bench.update(0, object, time);
        if step % 100 == 99 {
            bench.call(0, DeleteObjectInstance { object, tag: Tag::default(), time });
        }
        bench.all_call(TimeAdvanceRequest { time: step.into() });
        if let 10_000 | 2_000_000 = step
            && let Some(peak) = peak_kib()
        {
            println!("peak memory after {step} steps: {peak} KiB");
        }
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let groups: [(&str, fn()); 8] = [
        ("endurance", endurance),
        ("objects", objects),
        ("messages", messages),
        ("grants", grants),
        ("events", events),
        ("joins", joins),
        ("regions", regions),
        ("scale", scale::run),
    ];
    groups
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name))
        .for_each(|(_, run)| run());
}
