//! Federates that call any service with any arguments, valid or not.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wshla_api::catalogue::Precondition;
use wshla_rti::JoinRequest;

use super::arguments::Arguments;
use super::for_seeds;
use crate::story::*;

pub struct Actor {
    pub federate: Federate,
    edition: Edition,
    extensions: Extensions,
    pub now: i64,
    pub known: BTreeSet<ObjectInstanceHandle>,
    pub regions: Vec<RegionHandle>,
    pub retractions: Vec<MessageRetractionHandle>,
    /// The objects that it knew until a deletion that may be retracted, by that message.
    deleted: BTreeMap<MessageRetractionHandle, ObjectInstanceHandle>,
}

impl Actor {
    /// It fails during a save or restore.
    pub fn join(world: &World, rng: &mut Rng) -> Result<Self> {
        let edition = if rng.bool() { Evolved } else { Hla4 };
        let [current_values, provide_values, keep_regions] = [(); 3].map(|()| rng.u8(..3) > 0);
        let step = (current_values && rng.u8(..3) > 0).then(|| rng.i64(1..4).into());
        let extensions = Extensions { current_values, provide_values, keep_regions, step, ..Extensions::default() };
        let federate =
            world.admit(JoinRequest { federate_type: "model".into(), edition, extensions, ..Default::default() })?;
        join_in(&federate, (step.is_some() || rng.bool()).then(|| rng.i64(0..3)), step.is_some() || rng.bool());
        federate.publish("Car", "position speed smoke doors");
        federate.publish_directed("Car", "Order");
        federate.subscribe("Car", "position speed");
        let regions = vec![federate.region(&[("x", 0, 4)]), federate.region(&[("x", 3, 7), ("y", 0, 5)])];
        Ok(Self {
            federate,
            edition,
            extensions,
            now: 0,
            known: BTreeSet::new(),
            regions,
            retractions: Vec::new(),
            deleted: BTreeMap::new(),
        })
    }

    fn make(&mut self, call: Call) -> Result<Reply> {
        let outcome = self.federate.call(call.clone()).result();
        match (call, &outcome) {
            (_, Ok(Reply::Object(object))) => _ = self.known.insert(*object),
            (_, Ok(Reply::Region(region))) => self.regions.push(*region),
            (LocalDeleteObjectInstance { object }, Ok(_)) => _ = self.known.remove(&object),
            (DeleteObjectInstance { object, .. }, Ok(reply)) => {
                let retraction = Retraction::from_reply(reply.clone()).unwrap_or_default().0;
                self.retractions.extend(retraction);
                self.remove(object, retraction);
            }
            (Retract { retraction }, Ok(_)) => self.known.extend(self.deleted.remove(&retraction)),
            (_, Ok(Reply::Retraction(Retraction(retraction)))) => self.retractions.extend(retraction),
            _ => {}
        }
        outcome
    }

    fn remove(&mut self, object: ObjectInstanceHandle, retraction: Option<MessageRetractionHandle>) {
        assert!(self.known.remove(&object), "the removal of an unknown object");
        self.deleted.extend(retraction.zip(Some(object)));
    }

    /// Checks that it hears only of objects that it knows, and nothing in its past.
    fn listen(&mut self) -> Vec<Callback> {
        use Callback::*;
        let callbacks = self.federate.take();
        for callback in &callbacks {
            match *callback {
                DiscoverObjectInstance { object, .. } => assert!(self.known.insert(object), "a second discovery"),
                RemoveObjectInstance { object, retraction, .. } => self.remove(object, retraction),
                RequestRetraction { retraction } => self.known.extend(self.deleted.remove(&retraction)),
                TimeAdvanceGrant { time } | FlushQueueGrant { time, .. } | TimeRegulationEnabled { time } => {
                    assert!(time >= self.now.into());
                    self.now = time.as_f64() as i64;
                }
                ReflectAttributeValues { object, .. }
                | ReceiveDirectedInteraction { object, .. }
                | ProvideAttributeValueUpdate { object, .. }
                | AttributesInScope { object, .. }
                | AttributesOutOfScope { object, .. }
                | TurnUpdatesOnForObjectInstance { object, .. }
                | RequestAttributeOwnershipAssumption { object, .. }
                | RequestAttributeOwnershipRelease { object, .. } => {
                    assert!(self.known.contains(&object), "{callback:?}")
                }
                _ => {}
            }
            if let ReflectAttributeValues { time, received_order: OrderType::Timestamp, .. }
            | ReceiveInteraction { time, received_order: OrderType::Timestamp, .. } = *callback
            {
                assert!(time >= Some(self.now.into()), "{callback:?} is before {}", self.now);
            }
        }
        callbacks
    }
}

/// Every service of a running federation but those of saves, and the usual ones several times.
pub fn services() -> Vec<Service> {
    use Service::*;
    let is_of_saves = |service: &Service| service.name().contains("Save") || service.name().contains("Restore");
    let is_for_members =
        |service: &Service| !matches!(service.precondition(), Precondition::Nothing | Precondition::Connection);
    let usual = [
        UpdateAttributeValues,
        SendInteraction,
        RegisterObjectInstance,
        TimeAdvanceRequest,
        NextMessageRequest,
        Retract,
    ];
    let all = Service::ALL.iter().copied().filter(|service| is_for_members(service) && !is_of_saves(service));
    let changing = all.clone().filter(|service| service.signature().group != ServiceGroup::SupportServices);
    all.chain(changing).chain(usual.repeat(6)).chain([UpdateAttributeValues; 20]).collect()
}

/// Makes random calls, and gives each with its outcome and everyone's callbacks.
fn act(world: &World, actors: &mut [Actor], rng: &mut Rng, calls: usize) -> Vec<String> {
    let (services, mut transcript) = (services(), Vec::new());
    actors.iter_mut().for_each(|actor| _ = actor.listen());
    for _ in 0..calls {
        let (actor, service) = (&mut actors[rng.usize(..actors.len())], services[rng.usize(..services.len())]);
        let Ok(call) = Call::read(service, &mut Arguments { rng, actor });
        let outcome = actor.make(call.clone());
        let has_resigned = service == Service::ResignFederationExecution && outcome.is_ok();
        if has_resigned {
            *actor = Actor::join(world, rng).unwrap();
        }
        let heard: Vec<_> = actors.iter_mut().map(Actor::listen).collect();
        if let Err(exception) = &outcome {
            assert_ne!(exception.kind(), RtiInternalError, "{exception}");
            assert!(heard.iter().flatten().all(is_report), "the refused {call:?} caused {heard:?}");
        }
        transcript.push(format!("{call:?} -> {outcome:?} and {heard:?}"));
    }
    transcript
}

fn is_report(callback: &Callback) -> bool {
    matches!(callback, Callback::ReceiveInteraction { producer: None, time: None, .. })
}

pub fn new_world(seed: u64) -> World {
    let mut rng = Rng::with_seed(seed);
    let all = "autoProvide delaySubscriptionEvaluation attributeScopeAdvisory attributeRelevanceAdvisory \
        objectClassRelevanceAdvisory advisoriesUseKnownClass conveyRegionDesignatorSets !nonRegulatedGrant";
    World::switched(&all.split_whitespace().filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>().join(" "))
}

/// Has everyone told to save, by giving up constraint where nothing else will do.
fn save(actors: &mut [Actor]) {
    actors[0].federate.request_save("one", None);
    for actor in actors.iter_mut() {
        for last_resort in [TimeAdvanceRequestAvailable { time: actor.now.into() }, DisableTimeConstrained {}] {
            if actor.federate.call(QueryLogicalTime {}).result().is_ok() {
                _ = actor.make(last_resort);
            }
        }
        actor.listen();
    }
    actors.iter_mut().for_each(|actor| _ = actor.listen());
    complete_save(&actors.iter().map(|actor| &actor.federate).collect::<Vec<_>>());
}

#[test]
fn whatever_is_called_a_restored_run_goes_on_as_the_original_did() {
    for_seeds(40, |seed| {
        let (world, rng) = (new_world(seed), &mut Rng::with_seed(seed));
        let mut actors: Vec<_> = (0..4).map(|_| Actor::join(&world, rng).unwrap()).collect();
        let tap = world.tap();
        act(&world, &mut actors, rng, 700);
        world.close_tap(&tap);
        save(&mut actors);

        let second = world.succeeded_by(new_world(seed));
        let twins = actors.iter().map(|actor| {
            let name: String = actor.federate.call(GetFederateName { federate: actor.federate.handle }).get();
            let (edition, extensions, federate_type) = (actor.edition, actor.extensions, "model".into());
            let joiner = JoinRequest { name: Some(name), federate_type, edition, extensions, modules: Vec::new() };
            let Actor { now, known, regions, retractions, deleted, .. } = actor;
            let (known, regions, retractions, deleted) =
                (known.clone(), regions.clone(), retractions.clone(), deleted.clone());
            Actor {
                federate: second.admit(joiner).unwrap(),
                edition,
                extensions,
                now: *now,
                known,
                regions,
                retractions,
                deleted,
            }
        });
        let mut twins: Vec<_> = twins.collect();
        restore(&twins.iter().map(|twin| &twin.federate).collect::<Vec<_>>(), "one");
        for (actor, twin) in actors.iter_mut().zip(&mut twins) {
            // The MOM reports the calls of the save to one, and those of the restore to the other.
            let [original, restored] =
                [actor, twin].map(|it| Vec::from_iter(it.listen().into_iter().filter(|one| !is_report(one))));
            assert_eq!(original[1..], restored[1..]);
        }
        // Update rates go by the wall clock, which a save does not hold.
        world.wait_ms(1000);
        let original = act(&world, &mut actors, &mut rng.clone(), 500);
        original.iter().zip(act(&second, &mut twins, rng, 500)).for_each(|(a, b)| assert_eq!(*a, b));
    });
}
