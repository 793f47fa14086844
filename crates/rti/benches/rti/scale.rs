//! Each kind of work at two sizes. Its cost for each item should stay the same at ten times the size.

use std::time::Duration;

use wshla_api::Call::*;
use wshla_api::*;
use wshla_fom::{Module, module_subscription};
use wshla_rti::{Event, JoinRequest};

use crate::{Bench, joiner};

/// The nanoseconds for each item of each timed part of a scenario.
#[derive(Default)]
struct Costs(Vec<(&'static str, f64)>);

/// The time for which this thread has run, which other programs on the machine change little.
#[cfg(target_os = "linux")]
fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap()
}

#[cfg(not(target_os = "linux"))]
fn thread_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap()
}

impl Costs {
    /// Times some work, with all the slices that follow from it.
    fn time(&mut self, name: &'static str, items: usize, bench: &mut Bench, work: impl FnOnce(&mut Bench)) {
        bench.settle();
        let start = thread_time();
        work(bench);
        bench.settle();
        self.0.push((name, (thread_time() - start).as_nanos() as f64 / items as f64));
    }
}

impl Bench {
    /// Does all the slices that are due, and has every member take its callbacks.
    fn settle(&mut self) {
        loop {
            for member in &self.members {
                self.rti.acknowledge(*member, self.last_seq, self.last_seq);
                self.rti.report_backlog(*member, 0, 0);
            }
            let Some(now) = self.rti.next_timer() else { return };
            self.rti.set_clock(now);
            self.drain();
        }
    }

    fn create_region(&mut self, member: usize, x: [u32; 2]) -> RegionHandle {
        let dimensions = vec![self.rti.fom().dimension_named("x").unwrap().handle()];
        let region = FromReply::from_reply(self.call(member, CreateRegion { dimensions })).unwrap();
        self.move_region(member, region, x);
        region
    }

    fn move_region(&mut self, member: usize, region: RegionHandle, [lower, upper]: [u32; 2]) {
        let dimension = self.rti.fom().dimension_named("x").unwrap().handle();
        self.call(member, SetRangeBounds { region, dimension, bounds: RangeBounds { lower, upper } });
        self.call(member, CommitRegionModifications { regions: vec![region] });
    }

    fn in_region(&self, region: RegionHandle) -> Vec<AttributeRegions> {
        vec![AttributeRegions { attributes: vec![self.attribute], regions: vec![region] }]
    }

    fn register_in(&mut self, member: usize, x: [u32; 2]) -> RegionHandle {
        let region = self.create_region(member, x);
        let (class, regions) = (self.class, self.in_region(region));
        self.call(member, RegisterObjectInstanceWithRegions { class, regions, name: None });
        region
    }

    fn subscribe_in(&mut self, member: usize, x: [u32; 2]) -> RegionHandle {
        let region = self.create_region(member, x);
        let (class, regions) = (self.class, self.in_region(region));
        self.call(member, SubscribeObjectClassAttributesWithRegions { class, regions, passive: false, rate: None });
        region
    }

    fn resign(&mut self, member: usize) {
        self.call(member, ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest });
        while self.rti.next_event().is_some() {}
        self.settle();
    }

    /// Adds a member that publishes the class.
    fn join(&mut self, extensions: Extensions) -> usize {
        self.members.push(self.rti.join(JoinRequest { extensions, ..joiner() }).unwrap().0);
        let member = self.members.len() - 1;
        self.call(member, PublishObjectClassAttributes { class: self.class, attributes: vec![self.attribute] });
        member
    }
}

fn current_values() -> Extensions {
    Extensions { current_values: true, ..Extensions::default() }
}

/// Objects with a region each, which lies where `place` says.
fn regions(count: usize, costs: &mut Costs, place: fn(u32) -> [u32; 2]) {
    let (bench, mut regions) = (&mut Bench::new(2), Vec::new());
    bench.subscribe_in(1, [0, 1 << 20]);
    costs.time("register", count, bench, |bench| {
        regions.extend((0..count as u32).map(|index| bench.register_in(0, place(index))));
    });
    costs.time("move each", count, bench, |bench| {
        (0..).zip(regions).for_each(|(index, region)| bench.move_region(0, region, place(index).map(|x| x + 1)));
    });
    costs.time("resign", count, bench, |bench| bench.resign(0));
}

/// A subscriber's region, which sees some of 100,000 objects.
fn moving_view(seen: usize, costs: &mut Costs) {
    const MOVES: u32 = 10;
    let bench = &mut Bench::new(2);
    (0..100_000).for_each(|x| _ = bench.register_in(0, [x, x + 1]));
    let region = bench.subscribe_in(1, [0, seen as u32]);
    costs.time("move", seen * MOVES as usize, bench, |bench| {
        for x in 1..=MOVES {
            bench.move_region(1, region, [x, x + seen as u32]);
            bench.settle();
        }
    });
}

/// Federates that come one after another, and then go. All see the objects of all. An item is one object and one viewer.
fn crowd(federates: usize, costs: &mut Costs, objects_each: usize, extensions: Extensions, is_advised: bool) {
    let (bench, pairs) = (&mut Bench::new(0), federates * federates * objects_each);
    costs.time("join, subscribe and register", pairs, bench, |bench| {
        for _ in 0..federates {
            let member = bench.join(extensions);
            bench.call(member, SetAttributeRelevanceAdvisorySwitch { value: is_advised });
            bench.call(member, bench.subscription());
            (0..objects_each).for_each(|_| _ = bench.register(member));
            bench.settle();
        }
    });
    costs.time("resign", pairs, bench, |bench| (0..federates).for_each(|member| bench.resign(member)));
}

/// Federates that each join with a small module of their own, and follow the FOM. The federation already has the module in
/// the file `FOM`, if that variable is set.
fn modules(federates: usize, costs: &mut Costs) {
    let module = |number| {
        let text = format!(
            r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025"><objects><objectClass><name>HLAobjectRoot</name>
            <objectClass><name>Own{number}</name><attribute><name>state</name></attribute></objectClass>
            </objectClass></objects></objectModel>"#
        );
        Module::parse(&format!("own{number}.xml"), text.as_bytes()).unwrap()
    };
    let (modules, extensions) = ((0..federates).map(module), Extensions { fom_modules: true, ..Extensions::default() });
    let bench = &mut Bench::new(0);
    if let Ok(path) = std::env::var("FOM") {
        let first = Module::parse("first.xml", &std::fs::read(path).unwrap()).unwrap();
        first.prepare_to_send();
        bench.rti.join(JoinRequest { modules: vec![first], ..joiner() }).unwrap();
    }
    costs.time("join", federates, bench, |bench| {
        for (member, module) in modules.enumerate() {
            let joiner = JoinRequest { extensions, modules: vec![module], ..joiner() };
            bench.members.push(bench.rti.join(joiner).unwrap().0);
            bench.call(member, module_subscription::request(&[]));
        }
    });
    // Every member is sent every module, so this work grows with the square of their number.
    costs.0.push(("join, for each module sent", costs.0[0].1 / federates as f64));
}

/// The services that concern every object of a class, and those that are called for each.
fn objects(count: usize, costs: &mut Costs) {
    let (bench, mut objects) = (&mut Bench::new(3), Vec::new());
    let (class, attributes, tag) = (bench.class, vec![bench.attribute], Tag::default);
    let attributes = || attributes.clone();
    bench.call(1, bench.subscription());
    costs.time("register", count, bench, |bench| objects.extend((0..count).map(|_| bench.register(0))));
    costs.time("update", count, bench, |bench| objects.iter().for_each(|object| bench.update(0, *object, None)));
    costs.time("subscribe", count, bench, |bench| _ = bench.call(2, bench.subscription()));
    let served = bench.join(current_values());
    costs.time("subscribe to current values", count, bench, |bench| _ = bench.call(served, bench.subscription()));
    let request = RequestClassAttributeValueUpdate { class, attributes: attributes(), tag: tag() };
    costs.time("request values", count, bench, |bench| _ = bench.call(2, request));
    costs.time("acquire and divest", count, bench, |bench| {
        for &object in &objects {
            bench.call(1, AttributeOwnershipAcquisition { object, attributes: attributes(), tag: tag() });
            bench.call(0, AttributeOwnershipDivestitureIfWanted { object, attributes: attributes(), tag: tag() });
        }
    });
    let unpublish = UnpublishObjectClassAttributes { class, attributes: Some(attributes()) };
    costs.time("unpublish", count, bench, |bench| _ = bench.call(1, unpublish));
    costs.time("resign of a subscriber", count, bench, |bench| bench.resign(2));
    costs.time("resign of the owner", count, bench, |bench| bench.resign(0));
}

/// Objects that have values, and that three members know, one of them with current values.
fn saves(count: usize, costs: &mut Costs) {
    let bench = &mut Bench::new(3);
    let served = bench.join(current_values());
    _ = [1, 2, served].map(|member| bench.call(member, bench.subscription()));
    for _ in 0..count {
        let object = bench.register(0);
        bench.update(0, object, None);
    }
    let mut saved = Vec::new();
    costs.time("save", count, bench, |bench| {
        bench.call(0, RequestFederationSave { label: "all".into(), time: None });
        _ = [FederateSaveBegun {}, FederateSaveComplete {}].map(|step| bench.all_call(step));
        let Some(Event::Store { ticket, snapshot, .. }) = bench.rti.next_event() else { panic!("nothing to store") };
        bench.rti.stored(ticket, Ok(()));
        bench.drain();
        saved = snapshot;
    });
    costs.time("restore", count, bench, |bench| {
        bench.rti.order_restore("all".into(), saved).unwrap();
        bench.drain();
        bench.settle();
        bench.all_call(FederateRestoreComplete {});
    });
}

/// A watcher's snapshot of objects with large values.
fn snapshot(count: usize, costs: &mut Costs) {
    let bench = &mut Bench::new(1);
    bench.values = [(bench.attribute, [7; 900])].into();
    for _ in 0..count {
        let object = bench.register(0);
        bench.update(0, object, None);
    }
    costs.time("open a tap", count, bench, |bench| {
        let tap = bench.rti.open_tap();
        bench.drain();
        while bench.rti.is_in_snapshot(tap) {
            bench.rti.continue_snapshot(tap);
            bench.drain();
        }
    });
    assert_eq!(bench.delivered, 2 * count);
}

/// A new owner's updates of one object, which all have one timestamp.
fn equal_times(count: usize, costs: &mut Costs) {
    let bench = &mut Bench::new(3);
    _ = [bench.subscription(), EnableTimeRegulation { lookahead: 1.into() }, EnableTimeConstrained {}]
        .map(|call| bench.all_call(call));
    bench.settle();
    let (object, attributes, time) = (bench.register(0), vec![bench.attribute], Some(5.into()));
    bench.update(0, object, time);
    bench.call(1, AttributeOwnershipAcquisition { object, attributes: attributes.clone(), tag: Tag::default() });
    bench.call(0, AttributeOwnershipDivestitureIfWanted { object, attributes, tag: Tag::default() });
    costs.time("send", count, bench, |bench| (0..count).for_each(|_| bench.update(1, object, time)));
    costs.time("deliver", count, bench, |bench| bench.all_call(TimeAdvanceRequest { time: 9.into() }));
}

/// Synchronization points that are all pending at once.
fn points(count: usize, costs: &mut Costs) {
    let bench = &mut Bench::new(3);
    costs.time("register", count, bench, |bench| {
        for label in (0..count).map(|index| index.to_string()) {
            bench.call(0, RegisterFederationSynchronizationPoint { label, tag: Tag::default(), federates: None });
        }
    });
    costs.time("achieve", count, bench, |bench| {
        for label in (0..count).map(|index| index.to_string()) {
            bench.all_call(SynchronizationPointAchieved { label, successfully: true });
        }
    });
}

type Scenario = fn(usize, &mut Costs);

/// The least cost of each part in three runs, since other programs still take their share of the processor's caches.
fn least_costs(scenario: Scenario, size: usize) -> Vec<(&'static str, f64)> {
    let [first, second, third] = [(); 3].map(|()| {
        let mut costs = Costs::default();
        scenario(size, &mut costs);
        costs.0
    });
    let all = first.into_iter().zip(second).zip(third);
    all.map(|(((part, first), (_, second)), (_, third))| (part, first.min(second).min(third))).collect()
}

/// Runs the scenarios whose sizes and names, as they are printed, contain `SCENARIO`, if that variable is set.
pub fn run() {
    let wanted = std::env::var("SCENARIO").unwrap_or_default();
    let scenarios: [(&str, usize, Scenario); 13] = [
        ("objects in equal regions", 4_000, |size, costs| regions(size, costs, |_| [0, 9])),
        ("objects in nested regions", 4_000, |size, costs| regions(size, costs, |index| [0, 9 + index])),
        ("objects seen by a region", 1_000, moving_view),
        ("federates, 1 object each", 90, |size, costs| crowd(size, costs, 1, Extensions::default(), false)),
        ("federates, 3 objects each", 90, |size, costs| crowd(size, costs, 3, Extensions::default(), false)),
        ("federates with advisories", 90, |size, costs| crowd(size, costs, 1, Extensions::default(), true)),
        ("federates with current values", 90, |size, costs| crowd(size, costs, 1, current_values(), false)),
        ("federates with a module each", 50, modules),
        ("objects", 100_000, objects),
        ("saved objects", 100_000, saves),
        ("objects of 900 bytes", 20_000, snapshot),
        ("updates with one timestamp", 4_000, equal_times),
        ("synchronization points", 4_000, points),
    ];
    println!("{:<70} {:>9} {:>9} {:>6}", "nanoseconds for each item", "at 1x", "at 10x", "ratio");
    for (what, size, scenario) in
        scenarios.into_iter().filter(|(what, size, _)| format!("{size} {what}").contains(&wanted))
    {
        let [small, large] = [size, 10 * size].map(|size| least_costs(scenario, size));
        for ((part, small), (_, large)) in small.into_iter().zip(large) {
            println!("{:<70} {small:>9.0} {large:>9.0} {:>6.2}", format!("{size} {what}: {part}"), large / small);
        }
    }
}
