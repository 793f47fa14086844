//! One federate of a benchmark, in a process of its own. It checks every message on arrival.
//!
//! It prints a line when it has joined, waits for a line, runs, and prints its [`Timing`].

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};

use super::payload::Payloads;
use super::{Case, Workload};
use crate::clients::{Client, Event, FomNames, Request};

pub const LOOKAHEAD: f64 = 0.5;
/// Comes before each round trip of [`Workload::Paced`].
const PAUSE: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
pub struct FederateOptions {
    url: String,
    federation: String,
    index: u32,
    /// The [`Case`], as JSON.
    case: String,
}

/// Times are in seconds. `start` and `end` are read from the system clock, which all processes share.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Timing {
    pub start: f64,
    pub end: f64,
    pub p50: f64,
    pub p99: f64,
    pub longest: f64,
    /// How many PHOLD events the federate has sent, and how many it has received.
    pub events: [u64; 2],
}

impl Timing {
    fn record_round_trips(&mut self, round_trips: &mut [Duration]) {
        round_trips.sort();
        [self.p50, self.p99, self.longest] =
            [50, 99, 100].map(|centile| round_trips[(round_trips.len() - 1) * centile / 100].as_secs_f64());
    }
}

fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

pub(super) struct Federate {
    pub rti: Box<dyn Client>,
    pub case: Case,
    pub me: u32,
    pub observed: Observed,
    pub timing: Timing,
}

/// What the federate has observed in its callbacks.
#[derive(Default)]
pub(super) struct Observed {
    payloads: Payloads,
    /// How many timestamped updates each federate sends in a step.
    per_step: u32,
    announced: Vec<String>,
    synchronized: Vec<String>,
    /// How many updates, and how many interactions, have come from each federate.
    updates: Vec<u32>,
    pings: Vec<u32>,
    discovered: u32,
    reflected: u64,
    grants: u32,
    time_roles: u32,
}

impl Observed {
    fn has_announced(&self, label: &str) -> bool {
        self.announced.iter().any(|announced| announced == label)
    }

    pub fn record(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Reflected(value) => {
                let sequence = self.payloads.accept(value, &mut self.updates)?;
                ensure!(
                    self.per_step == 0 || sequence / self.per_step == self.grants,
                    "an update came in the wrong step"
                );
                self.reflected += 1;
            }
            Event::Granted => {
                self.grants += 1;
                let due = u64::from(self.grants) * (self.updates.len() as u64 - 1) * u64::from(self.per_step);
                ensure!(self.reflected == due, "a grant came before an update");
            }
            Event::Received(value) => _ = self.payloads.accept(value, &mut self.pings)?,
            Event::Announced(label) => self.announced.push(label.into()),
            Event::Synchronized(label) => self.synchronized.push(label.into()),
            Event::Discovered => self.discovered += 1,
            Event::TimeRoleEnabled => self.time_roles += 1,
        }
        Ok(())
    }
}

pub fn run_federate(FederateOptions { url, federation, index: me, case }: FederateOptions) -> Result<()> {
    let case: Case = serde_json::from_str(&case)?;
    let per_step = case.updates_per_step();
    let (payloads, counts) = (Payloads::new(case.bytes), vec![0; case.federates as usize]);
    let observed = Observed { payloads, per_step, updates: counts.clone(), pings: counts, ..Observed::default() };
    let attribute = if per_step > 0 { "Timed" } else { "Plain" };
    let start = now();
    let join = |name: String, fom: Option<&str>| {
        let names =
            FomNames { class: "Thing", attribute, interaction: "Ping", parameter: "Data", are_integers: !case.raw };
        let mut rti = case.via.connect(&url, names)?;
        fom.map(|fom| rti.request(Request::Create { federation: &federation, fom })).transpose()?;
        rti.request(Request::Join { name: &name, federation: &federation })?;
        rti.flush().map(|()| rti)
    };
    let rti = join(format!("f{me}"), (me == 0).then(|| fom(case)).as_deref())?;
    let mut federate = Federate { rti, case, me, observed, timing: Timing { start, end: now(), ..Timing::default() } };
    println!("joined");
    ensure!(std::io::stdin().lines().next().is_some(), "the runner has gone");
    let mut idle_federates = Vec::new();
    match case.workload {
        Workload::Pingpong | Workload::Paced => federate.pingpong()?,
        Workload::Stream => federate.stream()?,
        Workload::Lockstep | Workload::Crowd => federate.lockstep()?,
        Workload::Objects => federate.objects()?,
        Workload::Join => {}
        Workload::Grants => federate.step()?,
        Workload::Phold => federate.phold()?,
        Workload::Late => federate.late()?,
        Workload::Idle => idle_federates
            .extend((0..case.count).map(|index| join(format!("idle{index}"), None)).collect::<Result<Vec<_>>>()?),
    }
    if idle_federates.is_empty() {
        federate.barrier("done")?;
    }
    println!("{}", serde_json::to_string(&federate.timing)?);
    // It stays joined while the runner reads the server's memory.
    std::io::stdin().lines().next();
    Ok(())
}

fn fom(case: Case) -> String {
    let inbox = |number| {
        format!(
            "<interactionClass><name>To{number}</name><transportation>HLAreliable</transportation><order>TimeStamp</order></interactionClass>"
        )
    };
    let inboxes = (0..case.federates).filter(|_| case.workload == Workload::Phold).map(inbox);
    include_str!("fom.xml").replace("<!-- inboxes -->", &String::from_iter(inboxes))
}

impl Federate {
    fn until(&mut self, is_done: impl Fn(&Observed) -> bool) -> Result<()> {
        while !is_done(&self.observed) {
            self.rti.evoke(&mut |event| self.observed.record(event))?;
        }
        Ok(())
    }

    fn barrier(&mut self, label: &str) -> Result<()> {
        if self.me == 0 {
            self.rti.request(Request::RegisterPoint(label))?;
        }
        self.until(|observed| observed.has_announced(label))?;
        self.rti.request(Request::AchievePoint(label))?;
        self.until(|observed| observed.synchronized.iter().any(|synchronized| synchronized == label))
    }

    pub fn declare(&mut self, declarations: &[Request<'_>]) -> Result<()> {
        declarations.iter().try_for_each(|declaration| self.rti.request(*declaration))?;
        self.barrier("declared")
    }

    pub fn timed(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.barrier("start")?;
        self.timing.start = now();
        work(self)?;
        self.timing.end = now();
        Ok(())
    }

    fn ping(&mut self, sequence: u32) -> Result<()> {
        self.rti.request(Request::Send(self.observed.payloads.make(self.me, sequence)))
    }

    fn update(&mut self, object: usize, sequence: u32, time: Option<f64>) -> Result<()> {
        self.rti.request(Request::Update { object, value: self.observed.payloads.make(self.me, sequence), time })
    }

    /// Federate 0 times interactions that federate 1 answers. The first tenth is a warm-up.
    fn pingpong(&mut self) -> Result<()> {
        self.declare(&[Request::PublishInteraction, Request::SubscribeInteraction])?;
        let mut round_trips: Vec<_> =
            (0..self.case.count).map(|sequence| self.round_trip(sequence)).collect::<Result<_>>()?;
        self.timing.record_round_trips(&mut round_trips[self.case.count as usize / 10..]);
        Ok(())
    }

    fn round_trip(&mut self, sequence: u32) -> Result<Duration> {
        if self.me == 0 && self.case.workload == Workload::Paced {
            std::thread::sleep(PAUSE);
        }
        let (sent, other) = (Instant::now(), 1 - self.me as usize);
        if self.me == 0 {
            self.ping(sequence)?;
        }
        self.until(|observed| observed.pings[other] > sequence)?;
        if self.me == 1 {
            self.ping(sequence)?;
        }
        Ok(sent.elapsed())
    }

    /// Federate 0 updates one object and the others reflect it. They acknowledge each window of updates, and the sender
    /// stays less than two windows ahead, so that the run measures delivery and not the filling of queues.
    fn stream(&mut self) -> Result<()> {
        let (count, window) = (self.case.count, ((4 << 20) / self.case.bytes).clamp(1, 20_000));
        let windows = (0..).zip((0..count).step_by(window).map(|first| first..count.min(first + window as u32)));
        if self.me == 0 {
            self.declare(&[Request::PublishAttribute, Request::SubscribeInteraction])?;
            self.rti.request(Request::Register)?;
            return self.timed(|this| {
                for (index, mut updates) in windows {
                    this.until(|observed| observed.pings[1..].iter().all(|reports| reports + 1 >= index))?;
                    updates.try_for_each(|sequence| this.update(0, sequence, None))?;
                }
                this.rti.flush()
            });
        }
        self.declare(&[Request::SubscribeAttribute, Request::PublishInteraction])?;
        self.until(|observed| observed.discovered == 1)?;
        self.timed(|this| {
            for (index, updates) in windows {
                this.until(|observed| observed.reflected >= updates.end.into())?;
                if updates.end < count {
                    this.ping(index)?;
                }
            }
            Ok(())
        })
    }

    /// Each updates its objects, stamped t + 1 with a lookahead of a half, and advances to t + 1.
    fn lockstep(&mut self) -> Result<()> {
        self.declare(&[Request::PublishAttribute, Request::SubscribeAttribute])?;
        (0..self.observed.per_step).try_for_each(|_| self.rti.request(Request::Register))?;
        let others = (self.case.federates - 1) * self.observed.per_step;
        self.until(|observed| observed.discovered == others)?;
        self.step()
    }

    pub fn enable_time_roles(&mut self) -> Result<()> {
        self.rti.request(Request::Constrain)?;
        self.until(|observed| observed.time_roles == 1)?;
        self.rti.request(Request::Regulate { lookahead: LOOKAHEAD })?;
        self.until(|observed| observed.time_roles == 2)
    }

    fn step(&mut self) -> Result<()> {
        self.enable_time_roles()?;
        self.timed(|this| {
            (0..this.case.count).try_for_each(|step| {
                let (next, per_step) = (f64::from(step + 1), this.observed.per_step);
                (0..per_step)
                    .try_for_each(|object| this.update(object as usize, step * per_step + object, Some(next)))?;
                this.rti.request(Request::Advance(next))?;
                this.until(|observed| observed.grants > step)
            })
        })
    }

    /// Federate 2 subscribes to the objects that federate 1 already has, while federates 0 and 1 go on with round trips.
    fn late(&mut self) -> Result<()> {
        let count = self.case.count;
        if self.me == 2 {
            self.declare(&[])?;
            self.timed(|this| {
                this.rti.request(Request::SubscribeAttribute)?;
                this.until(|observed| observed.discovered == count)
            })?;
            return self.rti.request(Request::RegisterPoint("found"));
        }
        self.declare(&[Request::PublishInteraction, Request::SubscribeInteraction, Request::PublishAttribute])?;
        (0..count * self.me).try_for_each(|_| self.rti.request(Request::RegisterAnother))?;
        self.timed(|this| {
            if this.me == 1 {
                let is_done = |observed: &Observed| observed.has_announced("done");
                for sequence in 0.. {
                    this.until(|observed| observed.pings[0] > sequence || is_done(observed))?;
                    if is_done(&this.observed) {
                        break;
                    }
                    this.ping(sequence)?;
                }
                return Ok(());
            }
            let mut round_trips = vec![this.round_trip(0)?];
            while !this.observed.has_announced("found") {
                round_trips.push(this.round_trip(round_trips.len() as u32)?);
            }
            this.timing.record_round_trips(&mut round_trips);
            Ok(())
        })
    }

    /// Federate 0 registers objects and federate 1 discovers them.
    fn objects(&mut self) -> Result<()> {
        let count = self.case.count;
        if self.me == 0 {
            self.declare(&[Request::PublishAttribute])?;
            return self.timed(|this| {
                let register = if this.case.blocking { Request::Register } else { Request::RegisterAnother };
                (0..count).try_for_each(|_| this.rti.request(register))?;
                this.rti.flush()
            });
        }
        self.declare(&[Request::SubscribeAttribute])?;
        self.timed(|this| this.until(|observed| observed.discovered == count))
    }
}
