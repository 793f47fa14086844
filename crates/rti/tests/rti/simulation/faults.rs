//! Any call, among saves, restores, lost federates, late acknowledgements, taps and MOM commands.

use std::cell::Cell;

use fastrand::Rng;

use super::anything::{Actor, new_world, services};
use super::arguments::Arguments;
use super::for_seeds;
use crate::story::*;

/// Makes a call that may be refused, but not as a fault of the RTI's.
fn attempt(actor: &mut Actor, call: Call) {
    match actor.federate.call(call).result() {
        Ok(Reply::Object(object)) => _ = actor.known.insert(object),
        Ok(Reply::Region(region)) => actor.regions.push(region),
        Ok(Reply::Retraction(Retraction(retraction))) => actor.retractions.extend(retraction),
        Ok(_) => {}
        Err(exception) => assert_ne!(exception.kind(), RtiInternalError, "{exception}"),
    }
}

/// Takes a federate's callbacks, and gives the calls that they ask for.
fn listen(actor: &mut Actor, heard: &mut Vec<Callback>) -> Vec<Call> {
    let mut answers = Vec::new();
    for callback in actor.federate.take() {
        match callback {
            Callback::DiscoverObjectInstance { object, .. } => _ = actor.known.insert(object),
            Callback::TimeAdvanceGrant { time } => actor.now = time.as_f64() as i64,
            Callback::InitiateFederateSave { .. } => answers.extend([FederateSaveBegun {}, FederateSaveComplete {}]),
            Callback::InitiateFederateRestore { .. } => answers.push(FederateRestoreComplete {}),
            _ => {}
        }
        heard.push(callback);
    }
    answers
}

fn join(world: &World, rng: &mut Rng) -> Option<Actor> {
    let actor = Actor::join(world, rng).ok()?;
    let (fom, me) = (world.fom(), &actor.federate);
    for class in fom.interaction_classes().iter().map(|class| class.handle()) {
        me.call(PublishInteractionClass { class });
    }
    if rng.u8(..3) == 0 {
        me.subscribe_interaction("HLAmanager");
        me.subscribe("HLAmanager.HLAfederate", "HLAtimeManagerState HLAfederateState HLAGALT HLATSOlength");
    }
    Some(actor)
}

/// Gives each callback that was taken.
fn simulate(seed: u64, reloads_every: Option<usize>) -> Vec<Callback> {
    let (world, rng, services, mut heard) = (new_world(seed), &mut Rng::with_seed(seed), services(), Vec::new());
    world.host().reloads_every = reloads_every;
    let (mut actors, mut tap) = (Vec::<Actor>::new(), None);
    for _ in 0..1500 {
        actors.retain(|actor| world.host().inboxes.contains_key(&actor.federate.id));
        if actors.len() < 4 {
            actors.extend(join(&world, rng));
        }
        let Some(actor) = rng.choice(&mut actors) else { continue };
        match rng.u16(..400) {
            0 => actor.federate.is_lost(),
            1 => tap = tap.take().map_or_else(|| Some(world.tap()), |tap| (world.close_tap(&tap), None).1),
            2..=4 => attempt(actor, RequestFederationSave { label: "one".into(), time: None }),
            5..=7 => attempt(actor, RequestFederationRestore { label: "one".into() }),
            8..=11 => actor.federate.lag(),
            12..=19 => actor.federate.catch_up(),
            20..=23 => world.wait_ms(600),
            24 | 25 => world.host().disk_is_slow = true,
            26..=39 => world.host().disk_is_slow = false,
            40..=119 => listen(actor, &mut heard).into_iter().for_each(|answer| attempt(actor, answer)),
            120..=159 => {
                let command = Arguments { rng, actor }.command();
                attempt(actor, command);
            }
            _ => {
                let Ok(call) = Call::read(services[rng.usize(..services.len())], &mut Arguments { rng, actor });
                attempt(actor, call);
            }
        }
        let refusal = world.host().refusal.take();
        assert!(refusal.as_ref().is_none_or(|refusal| !refusal.contains("damaged")), "{refusal:?}");
    }
    heard
}

#[test]
fn no_order_of_inputs_breaks_the_rti_or_makes_a_save_that_it_cannot_restore() {
    let (restores, is_restore) = (Cell::new(0), |callback: &&Callback| **callback == Callback::FederationRestored {});
    for_seeds(20, |seed| restores.update(|count| count + simulate(seed, None).iter().filter(is_restore).count()));
    assert!(restores.get() > 20, "the simulation does too little: {restores:?}");
}

#[test]
fn a_federation_goes_on_from_its_checkpoint_exactly_as_it_would_have() {
    for_seeds(8, |seed| {
        let [original, reloaded] = [None, Some(23)].map(|reloads_every| simulate(seed, reloads_every));
        original.iter().zip(&reloaded).for_each(|(a, b)| assert_eq!(a, b));
        assert!(original.len() == reloaded.len() && original.len() > 100);
    });
}
