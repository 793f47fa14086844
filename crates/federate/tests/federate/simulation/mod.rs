//! Seeded simulations of federates on the real layer and RTI. One seed makes the federates' choices, and another decides
//! who runs next. Each call is answered before the next is made, so a run can be repeated.

mod actor;
mod model;

use std::path::Path;

use actor::{Actor, Cars, Kind};
use fastrand::Rng;
use futures_util::FutureExt;
use futures_util::future::join_all;

use super::*;

const END: f64 = 16.0;

struct Run<'a> {
    server: &'a Server,
    standard_url: String,
    folder: &'a Path,
    seed: u64,
    must_repeat: bool,
    federates: Vec<AsyncFederate>,
    state: State,
    saved: Option<State>,
    /// A save has been requested, so no federate hears of a grant until it has been made.
    is_saving: bool,
    compared: usize,
}

#[derive(Clone, Default)]
struct State {
    actors: Vec<Actor>,
    cars: Cars,
}

/// Waits until the RTI has handled the federate's calls, and their callbacks have arrived.
async fn settle(federate: &AsyncFederate) {
    federate.rti().get_order_type("Receive").await.unwrap();
}

async fn take_events(federate: &AsyncFederate) -> Vec<Event> {
    settle(federate).await;
    let mut events = Vec::new();
    while let Some(event) = federate.next_event(Duration::ZERO).await.unwrap() {
        events.push(event);
    }
    events
}

/// The events before the one that ends a save or a restore.
async fn take_part(federate: &AsyncFederate) -> Vec<Event> {
    let mut events = Vec::new();
    loop {
        match federate.next_event(LONG).await.unwrap().expect("an outcome") {
            Event::Other(Callback::FederationSaved {} | Callback::FederationRestored {}) => return events,
            event => events.push(event),
        }
    }
}

impl Run<'_> {
    async fn join(&mut self, kind: Kind) {
        let (index, url) =
            (self.federates.len(), if kind == Kind::Standard { &self.standard_url } else { &self.server.url() });
        // The order of the names is not that of the joins.
        let name = format!("{}{index}", (index as u64 * 7 + self.seed) % 10);
        let mut join = Join::new("cars").url(url).name(&name).module(CARS).saves(self.folder);
        (join.step, join.lookahead) = (kind.step().map(Into::into), kind.lookahead().map(Into::into));
        let federate = join.connect_async().await.unwrap();
        let mut actor = Actor::new(index, kind, self.seed, federate.time().as_f64());
        actor.move_region(&federate).await;
        actor.hear(take_events(&federate).await, &mut self.state.cars);
        actor.informed_at = self.state.actors.iter().filter_map(Actor::bound).fold(0.0, f64::max);
        settle(&federate).await;
        self.state.actors.push(actor);
        self.federates.push(federate);
    }

    async fn act(&mut self, index: usize) {
        let (actor, federate) = (&mut self.state.actors[index], &self.federates[index]);
        if actor.actions > 0 {
            actor.actions -= 1;
            // During a save, a grant may have been made and withheld. A message in receive order would wait for the next.
            actor.act(federate, &mut self.state.cars, self.must_repeat || self.is_saving).await;
        } else if actor.kind == Kind::Untimed {
            // Its time only ends its run.
            (actor.now, actor.actions) = (actor.now + 0.5, 2);
            actor.hear(take_events(federate).await, &mut self.state.cars);
            self.compared += actor.check(federate, &self.state.cars);
        } else {
            let time = actor.next_time();
            actor.requested = Some(time);
            // This only makes the request. Which callbacks have arrived by now is a matter of chance.
            federate.rti().disable_callbacks();
            assert!(federate.advance(time).now_or_never().is_none());
            federate.rti().enable_callbacks();
        }
        settle(federate).await;
        self.hear_standard_federates().await;
        self.take_grants().await;
    }

    /// A standard federate asks for the values of each object that it discovers, and its acquisitions take an object out of
    /// its region at once.
    async fn hear_standard_federates(&mut self) {
        let latest = self.state.actors.iter().filter_map(Actor::bound).fold(0.0, f64::max);
        for (actor, federate) in self.state.actors.iter_mut().zip(&self.federates) {
            if actor.kind == Kind::Standard && !self.is_saving {
                let events = take_events(federate).await;
                if events.iter().any(|event| matches!(event, Event::Discovered(_))) {
                    actor.informed_at = latest;
                }
                actor.hear(events, &mut self.state.cars);
                settle(federate).await;
            }
        }
    }

    async fn take_grants(&mut self) {
        let lbts = self.state.actors.iter().filter_map(Actor::bound).fold(f64::INFINITY, f64::min);
        let is_granted = |actor: &Actor| actor.requested.is_some_and(|time| time < lbts) && !self.is_saving;
        let granted = Vec::from_iter((0..self.federates.len()).filter(|index| is_granted(&self.state.actors[*index])));
        for &index in &granted {
            let (actor, federate) = (&mut self.state.actors[index], &self.federates[index]);
            actor.now = actor.requested.take().unwrap();
            if federate.time().as_f64() < actor.now {
                actor.hear(federate.advance(actor.now).await.unwrap().events, &mut self.state.cars);
            }
            actor.hear(take_events(federate).await, &mut self.state.cars);
        }
        for index in granted {
            let actor = &mut self.state.actors[index];
            self.compared += actor.check(&self.federates[index], &self.state.cars);
            actor.actions = actor.rng.usize(..6);
        }
    }

    async fn take_part(&mut self) {
        let all = join_all(self.federates.iter().map(take_part)).await;
        self.state.actors.iter_mut().zip(all).for_each(|(actor, events)| actor.hear(events, &mut self.state.cars));
    }

    /// Runs until every federate has passed the end, with late joiners, saves and restores at random moments.
    async fn run(&mut self, mut late: Vec<Kind>, order: &mut Rng) {
        let mut restores = 0;
        while self.state.actors.iter().any(|actor| actor.now < END) || self.is_saving {
            let is_running = |index: &usize| {
                let actor = &self.state.actors[*index];
                actor.requested.is_none() && !(actor.kind == Kind::Untimed && (self.is_saving || actor.now >= END))
            };
            let Some(index) = order.choice(Vec::from_iter((0..self.federates.len()).filter(is_running))) else {
                assert!(self.is_saving, "all wait");
                self.take_part().await;
                eprintln!("a save is made");
                (self.saved, self.is_saving) = (Some(self.state.clone()), false);
                self.hear_standard_federates().await;
                self.take_grants().await;
                continue;
            };
            match order.u8(..100) {
                _ if self.is_saving => self.act(index).await,
                0 | 1 if let Some(kind) = late.pop() => {
                    self.saved = None;
                    self.join(kind).await;
                }
                2 => {
                    self.federates[index].rti().request_federation_save("save", None).await.unwrap();
                    self.is_saving = true;
                }
                3 if let Some(saved) = self.saved.clone().filter(|_| restores < 2) => {
                    eprintln!("the save is restored");
                    self.federates[index].rti().request_federation_restore("save").await.unwrap();
                    join_all(self.federates.iter().map(take_part)).await;
                    (self.state, restores) = (saved, restores + 1);
                    self.hear_standard_federates().await;
                    self.take_grants().await;
                }
                // A federate often runs for a while before another does.
                burst => {
                    for _ in 0..=burst % 8 {
                        if self.state.actors[index].requested.is_none() {
                            self.act(index).await;
                        }
                    }
                }
            }
        }
    }
}

/// Returns each federate's history up to the end, and how many values were compared.
fn simulate(kinds: &[Kind], late: &[Kind], seed: u64, order: u64) -> (Vec<Vec<String>>, usize) {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let must_repeat = kinds.iter().chain(late).all(|kind| kind.step().is_some());
    let (standard_url, (federates, state, saved, is_saving, compared)) =
        (values::without_settings(&server), Default::default());
    let mut run = Run {
        server: &server,
        standard_url,
        folder: folder.path(),
        seed,
        must_repeat,
        federates,
        state,
        saved,
        is_saving,
        compared,
    };
    eprintln!("the seeds are {seed} and {order}");
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        for kind in kinds {
            run.join(*kind).await;
        }
        run.run(late.into(), &mut Rng::with_seed(order)).await;
        join_all(run.federates.iter().map(AsyncFederate::close)).await;
    });
    let until_end =
        |actor: Actor| actor.history.into_iter().take_while(|line| !line.starts_with(&format!("at {END}:"))).collect();
    (run.state.actors.into_iter().map(until_end).collect(), run.compared)
}

/// `WSHLA_SIMULATION_SCALE` multiplies the number of seeds.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WSHLA_SIMULATION_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn every_federate_has_the_objects_and_values_of_the_model_at_every_grant() {
    use Kind::*;
    let mut compared = 0;
    for seed in seeds(20) {
        let mut kinds = [Stepped(0.5), Stepped(1.0), Stepped(2.0), Painter(1.0), Lookahead, Untimed, Standard];
        Rng::with_seed(seed).shuffle(&mut kinds);
        compared += simulate(&kinds[..4], &kinds[4..], seed, seed).1;
    }
    assert!(compared > 1000, "only {compared} values were compared");
}

#[test]
fn stepped_federates_have_one_history_however_they_are_interleaved() {
    use Kind::*;
    let mut words = String::new();
    for seed in seeds(6) {
        let kinds = [Stepped(0.5), Stepped(1.0), Stepped(2.0), Stepped(1.0), Painter(0.5)];
        let (first, _) = simulate(&kinds, &[], seed, 0);
        for order in 1..4 {
            for (one, other) in first.iter().zip(simulate(&kinds, &[], seed, order).0) {
                one.iter().zip(&other).for_each(|(one, other)| assert_eq!(one, other));
                assert_eq!(one.len(), other.len());
            }
        }
        words.extend(first.concat());
    }
    for word in ["found", "lost", "leaves", "enters", "Wanted", "Offered", "Acquired", "Denied", "hears"] {
        assert!(words.contains(word), "no run had {word:?}");
    }
}
