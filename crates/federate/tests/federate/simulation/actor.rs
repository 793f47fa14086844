//! A federate of the simulation: what it does in a step, and what it is checked for at a grant.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use wshla_federate::client::MessageRetractionHandle;

use super::model::{Car, Due};
use crate::*;

pub const ATTRIBUTES: [&str; 3] = ["Position", "Colour", "Fuel"];
const WORLD: u32 = 40;

pub type Cars = BTreeMap<String, Car>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Stepped(f64),
    /// A stepped federate that asks only for the colour of others' cars.
    Painter(f64),
    Lookahead,
    Untimed,
    /// The RTI gets none of its settings, so it is a standard federate with a lookahead. It uses no regions.
    Standard,
}

impl Kind {
    pub fn step(self) -> Option<f64> {
        if let Self::Stepped(step) | Self::Painter(step) = self { Some(step) } else { None }
    }

    pub fn lookahead(self) -> Option<f64> {
        (self != Self::Untimed).then(|| self.step().map_or(0.5, |step| step / 2.0))
    }
}

/// All of an actor that a restore takes back.
#[derive(Clone)]
pub struct Actor {
    pub index: usize,
    pub kind: Kind,
    /// Its choices depend on this and on what it knows, and not on when it runs.
    pub rng: Rng,
    pub now: f64,
    pub requested: Option<f64>,
    /// How many more things it does before it advances.
    pub actions: usize,
    pub region: Option<Range<u32>>,
    /// A standard federate has had its requests answered by this time.
    pub informed_at: f64,
    /// Its events and its objects at each grant.
    pub history: Vec<String>,
    /// The cars that it has asked for, and those that others have asked it for.
    acquiring: BTreeSet<String>,
    wanted: BTreeSet<(String, Vec<String>)>,
    retractable: Vec<(String, i32, f64, MessageRetractionHandle)>,
    count: i32,
}

impl Actor {
    pub fn new(index: usize, kind: Kind, seed: u64, now: f64) -> Self {
        let (requested, region, informed_at, history, acquiring, wanted, retractable, count) = Default::default();
        let rng = Rng::with_seed(seed << 8 | index as u64);
        Self {
            index,
            kind,
            rng,
            now,
            requested,
            actions: 4,
            region,
            informed_at,
            history,
            acquiring,
            wanted,
            retractable,
            count,
        }
    }

    /// Adds a line to its history, and to the output of a failed test.
    fn note(&mut self, line: String) {
        eprintln!("{} ({:?}) at {}: {line}", self.index, self.kind, self.now);
        self.history.push(line);
    }

    /// The least timestamp that it can still send.
    pub fn bound(&self) -> Due {
        self.kind.lookahead().map(|lookahead| self.requested.unwrap_or(self.now) + lookahead)
    }

    fn stamp(&self) -> Due {
        self.bound().map(|bound| self.kind.step().map_or(bound, |step| (bound / step).ceil() * step))
    }

    /// When its registrations and moves count for stepped federates.
    fn due(&self) -> Due {
        self.kind.step().and(self.stamp())
    }

    pub fn next_time(&mut self) -> f64 {
        match self.kind.step() {
            Some(_) => self.stamp().unwrap(),
            None => self.now + 0.5 * f64::from(self.rng.u8(1..4)),
        }
    }

    pub async fn move_region(&mut self, federate: &AsyncFederate) {
        if self.kind == Kind::Standard {
            return federate.subscribe_objects("Car", &[]).await.unwrap();
        }
        let lower = self.rng.u32(..WORLD - 15);
        let region = self.region.insert(lower..lower + 15).clone();
        self.note(format!("subscribes in {region:?}"));
        federate.subscribe_objects_in("Car", &[], &[("X", region)]).await.unwrap();
    }

    /// Does one random thing. With `only_timed`, it sends nothing in receive order.
    pub async fn act(&mut self, federate: &AsyncFederate, cars: &mut Cars, only_timed: bool) {
        let known = federate.objects();
        let own = Vec::from_iter(known.iter().filter(|car| self.owned(&cars[car.name()]).next().is_some()));
        let (own, other) = (self.rng.choice(own), self.rng.choice(&known));
        let is_driver = |car: &Object| cars[car.name()].owners.get("Position") == Some(&self.index);
        let (place, has_regions) = (self.rng.u32(..WORLD), self.kind != Kind::Standard);
        self.count += 1;
        match (self.rng.u8(..if self.kind.step().is_some() { 24 } else { 20 }), own) {
            (20.., _) => self.honk_or_listen(federate, place).await,
            (0..12, _) if let Some((name, attributes)) = self.wanted.pop_first() => {
                self.answer(federate, cars, &name, &attributes).await
            }
            (0..2, _) | (_, None) if self.rng.u8(..3) == 0 && !matches!(self.kind, Kind::Painter(_)) => {
                let name =
                    (self.kind.step().is_none() || self.rng.bool()).then(|| format!("{}-{}", self.index, self.count));
                let car = match has_regions {
                    true => federate.register_in("Car", name.as_deref(), &[("X", place..place + 1)]).await,
                    false => federate.register("Car", name.as_deref()).await,
                };
                let name = String::from(car.unwrap().name());
                self.note(format!("registers {name} at {place}"));
                let model = cars.entry(name).or_default();
                model.place(has_regions.then_some(place), self.due());
                model.owners = ATTRIBUTES.into_iter().map(|attribute| (attribute, self.index)).collect();
                model.is_shared = self.kind.step().is_some() && self.rng.bool();
            }
            (2..8, Some(car)) => self.update(federate, car, cars.get_mut(car.name()).unwrap(), only_timed).await,
            (8..12, Some(car)) if has_regions && is_driver(car) => {
                self.note(format!("places {} at {place}", car.name()));
                federate.place(car, &[("X", place..place + 1)]).await.unwrap();
                cars.get_mut(car.name()).unwrap().place(Some(place), self.due());
            }
            (12, Some(car)) if is_driver(car) && self.rng.bool() => {
                self.note(format!("deletes {}", car.name()));
                federate.delete(car).await.unwrap();
                cars.get_mut(car.name()).unwrap().deletion = Some(self.stamp());
            }
            (13, Some(car)) if self.rng.bool() => {
                let owned = Vec::from_iter(federate.owned(car).await.unwrap());
                self.release(federate, car, cars.get_mut(car.name()).unwrap(), &owned).await;
            }
            (14, _) => self.retract(federate, cars).await,
            (15..17, _) => self.move_region(federate).await,
            _ if let Some(car) = other => self.acquire(federate, car, &cars[car.name()]).await,
            _ => {}
        }
    }

    async fn honk_or_listen(&mut self, federate: &AsyncFederate, place: u32) {
        let time = self.stamp().map(|stamp| (stamp + f64::from(self.rng.u8(..3))).into());
        let (stamp, values) = (Stamp { time, tag: (&format!("{}-{}", self.index, self.count)).into() }, json!({}));
        let (rti, region) = (federate.rti(), [("X", place / 2..place / 2 + 20)]);
        match self.rng.u8(..8) {
            0 => _ = federate.send_with("Horn", &values, stamp).await.unwrap(),
            1..4 => _ = federate.send_in("Horn", &values, &[("X", place..place + 1)], stamp).await.unwrap(),
            4 => federate.subscribe_interactions("Horn").await.unwrap(),
            5 => rti
                .unsubscribe_interaction_class(rti.get_interaction_class_handle("Horn").await.unwrap())
                .await
                .unwrap(),
            _ => federate.subscribe_interactions_in("Horn", &region).await.unwrap(),
        }
    }

    fn owned<'a>(&self, car: &'a Car) -> impl Iterator<Item = &'static str> + use<'a> {
        let index = self.index;
        ATTRIBUTES.into_iter().filter(move |attribute| car.owners.get(attribute) == Some(&index))
    }

    async fn update(&mut self, federate: &AsyncFederate, car: &Object, model: &mut Car, only_timed: bool) {
        let owned = Vec::from_iter(self.owned(model).filter(|attribute| !only_timed || *attribute != "Fuel"));
        let Some(attribute) = self.rng.choice(owned) else { return };
        let (value, later) = (self.index as i32 * 10_000 + self.count, f64::from(self.rng.u8(..8).saturating_sub(3)));
        let (values, time) = (json!({ attribute: value }), self.stamp().map(|stamp| stamp + later));
        let stamp = Stamp { time: time.map(Into::into), tag: Default::default() };
        self.note(format!("updates {} to {values} at {time:?}", car.name()));
        let sent = match self.rng.bool() {
            true => federate.update_with(car, &values, stamp).await,
            false => {
                let values = car.class().encode(&values).unwrap();
                federate.rti().update_attribute_values(car.handle(), values, "", stamp.time).await
            }
        };
        let retraction = federate.rti().wait(sent.unwrap()).await.unwrap();
        model.write(attribute, value, retraction.and(time), self.index);
        self.retractable.extend(retraction.zip(time).map(|(handle, time)| (car.name().into(), value, time, handle)));
    }

    async fn retract(&mut self, federate: &AsyncFederate, cars: &mut Cars) {
        let bound = self.bound();
        // Only wshla's RTI corrects a federate that retracts an update of an attribute which it has given up.
        let is_corrected = |name: &String| self.kind != Kind::Standard || !cars[name].has_changed_hands;
        self.retractable.retain(|(name, _, time, _)| Some(*time) > bound && is_corrected(name));
        if let Some((name, value, _, handle)) = self.retractable.pop() {
            self.note(format!("retracts {value} of {name}"));
            federate.rti().retract(handle).await.unwrap();
            cars.get_mut(&name).unwrap().writes.retain(|write| write.value != value);
        }
    }

    async fn acquire(&mut self, federate: &AsyncFederate, car: &Object, model: &Car) {
        let attributes: &[&str] = match self.kind {
            Kind::Painter(_) if model.is_shared => &["Colour"],
            Kind::Stepped(_) if model.is_shared => &["HLAprivilegeToDeleteObject", "Position", "Fuel"],
            Kind::Painter(_) => return,
            _ if model.is_shared => return,
            _ => &[],
        };
        if self.owned(model).next().is_none() && self.acquiring.insert(car.name().into()) {
            self.note(format!("acquires {attributes:?} of {}", car.name()));
            federate.acquire(car, attributes).await.unwrap();
        }
    }

    async fn answer(&mut self, federate: &AsyncFederate, cars: &mut Cars, name: &str, attributes: &[String]) {
        let Some(car) = federate.object(name) else { return };
        let (model, owned) = (cars.get_mut(name).unwrap(), federate.owned(&car).await.unwrap());
        if !attributes.iter().all(|attribute| owned.contains(attribute)) || self.owned(model).next().is_none() {
            return;
        }
        match self.rng.u8(..5) {
            0 => {
                self.note(format!("denies {attributes:?} of {name}"));
                let handles = car.class().handles(attributes).unwrap();
                federate.rti().attribute_ownership_release_denied(car.handle(), handles, "").await.unwrap()
            }
            // A driver gives up the colour together with the car, so that the car has one place.
            _ if attributes.len() > 1 => self.release(federate, &car, model, &owned).await,
            _ => self.release(federate, &car, model, attributes).await,
        }
    }

    async fn release(&mut self, federate: &AsyncFederate, car: &Object, model: &mut Car, attributes: &[String]) {
        self.note(format!("releases {attributes:?} of {}", car.name()));
        federate.release(car, &Vec::from_iter(attributes.iter().map(String::as_str))).await.unwrap();
        model.owners.retain(|attribute, _| !attributes.iter().any(|released| released == attribute));
        model
            .writes
            .iter_mut()
            .for_each(|write| write.is_released |= attributes.iter().any(|it| it == write.attribute));
        model.has_changed_hands = true;
    }

    /// Notes the events that have come. No attribute may get a second owner.
    pub fn hear(&mut self, events: Vec<Event>, cars: &mut Cars) {
        for event in events {
            match &event {
                Event::Other(_) => {}
                Event::Interaction { envelope, .. } => {
                    let line = format!("hears {}", String::from_utf8_lossy(&envelope.tag));
                    assert!(!self.history.contains(&line), "it {line} twice");
                    self.note(line);
                }
                event => self.note(told(event)),
            }
            let Event::Ownership { change, object, attributes, .. } = event else { continue };
            let (name, model) = (String::from(object.name()), cars.get_mut(object.name()).unwrap());
            match change {
                Change::Wanted => _ = self.wanted.insert((name, attributes)),
                Change::Offered => {}
                Change::Denied => _ = self.acquiring.remove(&name),
                Change::Acquired => {
                    self.acquiring.remove(&name);
                    for attribute in ATTRIBUTES.into_iter().filter(|it| attributes.iter().any(|one| one == it)) {
                        assert_eq!(model.owners.insert(attribute, self.index), None, "{name} has two owners");
                    }
                    if self.kind == Kind::Standard {
                        model.place(None, None);
                    }
                }
            }
        }
    }

    /// Compares what the federate knows with the model. Returns how many values it has compared.
    pub fn check(&mut self, federate: &AsyncFederate, cars: &Cars) -> usize {
        let (time, mut compared) = (if self.kind == Kind::Untimed { f64::INFINITY } else { self.now }, 0);
        let moved_by = if self.kind.step().is_some() { time } else { f64::INFINITY };
        for (name, model) in cars {
            let (known, who) =
                (federate.object(name), format!("{name} for {} ({:?}) at {time}", self.index, self.kind));
            if model.is_deleted(time) {
                assert!(known.is_none(), "{who} is deleted: {model:?}");
                continue;
            } else if model.deletion.is_some()
                && (self.kind.step().is_none() || model.owners.get("Position") == Some(&self.index))
            {
                continue;
            }
            let (owned, is_in_region) = (Vec::from_iter(self.owned(model)), model.is_in(&self.region, moved_by));
            if self.kind != Kind::Standard {
                let is_in_scope = known.as_ref().is_some_and(Object::is_in_scope);
                assert_eq!(is_in_scope, is_in_region || owned.len() == ATTRIBUTES.len(), "{who}: {model:?}");
            } else if model.has_changed_hands || time < self.informed_at {
                // The standard gives no more than the updates in the order of their timestamps.
                continue;
            }
            for attribute in ATTRIBUTES.into_iter().filter(|attribute| is_in_region || owned.contains(attribute)) {
                let value = known.as_ref().and_then(|known| known.get::<i32>(attribute).unwrap());
                if !model.may_hold(value, self.index, time) {
                    assert_eq!(value, model.value(attribute, self.index, time), "{attribute} of {who}: {model:?}");
                }
                compared += usize::from(value.is_some());
            }
        }
        self.note(format!("at {time}: {:?}", federate.objects()));
        compared
    }
}
