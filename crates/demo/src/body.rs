//! One federate of the demo: a body that moves under the pull of the others, which it knows only from their updates.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use wshla_bench::clients::{Binding, Client, Event, FomNames, Request};

pub const FEDERATION: &str = "orbits";
const NAMES: FomNames =
    FomNames { class: "Body", attribute: "State", interaction: "Boost", parameter: "Body", are_integers: false };
/// The simulated time of one step.
const STEP: f64 = 0.01;
/// Keeps the pull finite when two bodies pass close.
const SOFTENING: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Body {
    pub name: &'static str,
    pub binding: Binding,
    pub start: State,
}

/// The FOM's `BodyState`.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub mass: f64,
    pub position: [f64; 2],
    pub velocity: [f64; 2],
}

impl State {
    fn encode(self) -> Vec<u8> {
        let Self { mass, position: [x, y], velocity: [vx, vy] } = self;
        [mass, x, y, vx, vy].map(f64::to_be_bytes).concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let [mass, x, y, vx, vy] = <[[u8; 8]; 5]>::try_from(bytes.as_chunks().0).ok()?.map(f64::from_be_bytes);
        Some(Self { mass, position: [x, y], velocity: [vx, vy] })
    }

    pub fn speed(self) -> f64 {
        self.velocity[0].hypot(self.velocity[1])
    }

    pub fn angular_momentum(self) -> f64 {
        self.mass * (self.position[0] * self.velocity[1] - self.position[1] * self.velocity[0])
    }

    /// A symplectic Euler step. The total angular momentum is conserved only if all bodies use positions of the same
    /// time.
    fn step(&mut self, others: &[Self]) {
        for other in others {
            let [dx, dy] = [0, 1].map(|axis| other.position[axis] - self.position[axis]);
            let pull = STEP * other.mass / (dx * dx + dy * dy + SOFTENING).powf(1.5);
            self.velocity = [self.velocity[0] + pull * dx, self.velocity[1] + pull * dy];
        }
        self.position = [0, 1].map(|axis| self.position[axis] + STEP * self.velocity[axis]);
    }
}

/// How long to run, and how fast.
pub struct RunConfig {
    pub steps: u64,
    pub step_duration: Duration,
    pub stop: AtomicBool,
}

pub struct BodyFederate {
    body: Body,
    rti: Box<dyn Client>,
    pub state: State,
    others: Vec<State>,
    boosts: i32,
    pub steps: u64,
    pub reflections: u64,
}

impl Body {
    pub fn join(self, url: &str, creates: bool) -> Result<BodyFederate> {
        let mut rti = self.binding.connect(url, NAMES)?;
        if creates {
            rti.request(Request::Create { federation: FEDERATION, fom: include_str!("fom.xml") })?;
        }
        rti.request(Request::Join { name: self.name, federation: FEDERATION })?;
        let declarations = [Request::PublishAttribute, Request::SubscribeAttribute, Request::SubscribeInteraction];
        declarations.into_iter().chain([Request::Register]).try_for_each(|request| rti.request(request))?;
        let (others, boosts, steps, reflections) = Default::default();
        let mut federate = BodyFederate { body: self, rti, state: self.start, others, boosts, steps, reflections };
        federate.request_and_wait(Request::Constrain)?;
        federate.request_and_wait(Request::Regulate { lookahead: 1.0 })?;
        Ok(federate)
    }
}

impl BodyFederate {
    /// Requests a time role or an advance, and handles callbacks until it is granted.
    fn request_and_wait(&mut self, request: Request<'_>) -> Result<()> {
        self.rti.request(request)?;
        let mut is_granted = false;
        while !is_granted {
            self.rti.evoke(&mut |event| {
                match event {
                    Event::Reflected(value) => self.others.extend(State::decode(value)),
                    Event::Received(name) if name.get(4..) == Some(self.body.name.as_bytes()) => self.boosts += 1,
                    Event::TimeRoleEnabled | Event::Granted => is_granted = true,
                    _ => {}
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn run(&mut self, config: &RunConfig) -> Result<()> {
        while self.steps < config.steps && !config.stop.load(Ordering::Relaxed) {
            let (began, next) = (Instant::now(), (self.steps + 1) as f64);
            self.rti.request(Request::Update { object: 0, value: &self.state.encode(), time: Some(next) })?;
            self.request_and_wait(Request::Advance(next))?;
            self.state.step(&self.others);
            let boost = 1.05f64.powi(std::mem::take(&mut self.boosts));
            self.state.velocity = self.state.velocity.map(|component| component * boost);
            self.steps += 1;
            self.reflections += self.others.drain(..).len() as u64;
            if !config.step_duration.is_zero() {
                // Until its callbacks are acknowledged, the server shows them as a backlog.
                self.rti.flush()?;
                std::thread::sleep(config.step_duration.saturating_sub(began.elapsed()));
            }
        }
        // Deleting the object would overtake its last update, so one more advance waits until all have received that.
        if self.steps == config.steps {
            self.request_and_wait(Request::Advance(self.steps as f64 + 1.0))?;
        }
        self.rti.request(Request::Resign)?;
        self.rti.flush()
    }
}
