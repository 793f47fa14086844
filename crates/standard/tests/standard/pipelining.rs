//! Federates make random calls, and take their callbacks late. Whatever their ambassadors let through unanswered, the
//! RTI must accept, and with the retraction handle that the ambassador gave.

use std::collections::HashMap;

use Call::*;
use fastrand::Rng;

use crate::*;

struct Actor {
    federate: Federate,
    name: String,
    now: i64,
    /// Those that it has ever known, so some are gone.
    objects: Vec<ObjectInstanceHandle>,
    regions: Vec<RegionHandle>,
    retractions: Vec<MessageRetractionHandle>,
    dimension: DimensionHandle,
    privilege: AttributeHandle,
    log: Vec<String>,
}

impl Drop for Actor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.log.iter().for_each(|line| println!("{}: {line}", self.name));
        }
    }
}

/// Usually one of the latest.
fn pick<T: Copy + Default>(rng: &mut Rng, all: &[T]) -> T {
    rng.choice(&all[all.len().saturating_sub(3)..]).copied().unwrap_or_default()
}

impl Actor {
    fn new(url: &str, name: String, edition: Edition) -> Self {
        let federate = Federate::new(edition, url, &name);
        let dimension = federate.get(GetDimensionHandle { name: "X".into() });
        let privilege =
            federate.get(GetAttributeHandle { class: federate.car, name: "HLAprivilegeToDeleteObject".into() });
        let (objects, regions, retractions, log) = Default::default();
        Self { federate, name, now: 0, objects, regions, retractions, dimension, privilege, log }
    }

    fn random_send(&self, rng: &mut Rng, tag: Tag) -> Call {
        let (class, object, values) = (self.federate.chat, pick(rng, &self.objects), Values::default());
        let time = (rng.u8(..5) > 0).then(|| (self.now + rng.i64(0..6)).into());
        match rng.u8(..10) {
            0..3 => SendInteraction { class, values, tag, time },
            3 => SendInteractionWithRegions { class, values, regions: vec![pick(rng, &self.regions)], tag, time },
            4 => SendDirectedInteraction { class, object, values, tag, time },
            _ => {
                let values = self.some_attributes(rng).into_iter().map(|attribute| (attribute, [])).collect();
                UpdateAttributeValues { object, values, tag, time }
            }
        }
    }

    fn some_attributes(&self, rng: &mut Rng) -> Vec<AttributeHandle> {
        self.federate.attributes[[0..1, 1..2, 0..2][rng.usize(..3)].clone()].to_vec()
    }

    fn random_call(&self, rng: &mut Rng, tag: Tag) -> Call {
        let (car, chat, dimension) = (self.federate.car, self.federate.chat, self.dimension);
        let (object, region, attributes) =
            (pick(rng, &self.objects), pick(rng, &self.regions), self.some_attributes(rng));
        let (time, lookahead) = ((self.now + rng.i64(-1..3)).into(), rng.i64(0..3).into());
        let (order, label) = (OrderType::ALL[rng.usize(..2)], "one".to_owned());
        let bounds = RangeBounds { lower: rng.u32(..30), upper: rng.u32(20..110) };
        let name = format!("n{}", rng.u8(..4));
        let regions = vec![AttributeRegions { attributes: attributes.clone(), regions: vec![region] }];
        match rng.u8(..82) {
            62..65 => ReserveObjectInstanceName { name },
            65 => ReserveMultipleObjectInstanceNames { names: vec![name, format!("n{}", rng.u8(..4))] },
            66 => ReleaseObjectInstanceName { name },
            67..69 => RegisterObjectInstance { class: car, name: Some(name) },
            69..71 => RegisterObjectInstanceWithRegions { class: car, regions, name: rng.bool().then_some(name) },
            71..73 => AssociateRegionsForUpdates { object, regions },
            73 => UnassociateRegionsForUpdates { object, regions },
            74 => SubscribeObjectClassAttributesWithRegions { class: car, regions, passive: false, rate: None },
            75 => AttributeOwnershipReleaseDenied { object, attributes, tag },
            76 => CancelAttributeOwnershipAcquisition { object, attributes },
            77 => CancelNegotiatedAttributeOwnershipDivestiture { object, attributes },
            78 => RequestInstanceAttributeValueUpdate { object, attributes, tag },
            79 => QueryAttributeOwnership { object, attributes },
            80 => UnconditionalAttributeOwnershipDivestiture { object, attributes: vec![self.privilege], tag },
            81 => AttributeOwnershipAcquisition { object, attributes: vec![self.privilege], tag },
            0..8 => self.federate.declarations()[rng.usize(..4)].clone(),
            8..11 => RegisterObjectInstance { class: car, name: None },
            11 => DeleteObjectInstance { object, tag, time: rng.bool().then_some((self.now + 3).into()) },
            12 => LocalDeleteObjectInstance { object },
            13 => UnpublishObjectClassAttributes { class: car, attributes: rng.bool().then_some(attributes) },
            14 => UnpublishInteractionClass { class: chat },
            15..17 => PublishObjectClassDirectedInteractions { class: car, interactions: vec![chat] },
            17 => UnpublishObjectClassDirectedInteractions { class: car, interactions: None },
            18..21 => AttributeOwnershipAcquisition { object, attributes, tag },
            21 => AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag },
            22 => UnconditionalAttributeOwnershipDivestiture { object, attributes, tag },
            23 => NegotiatedAttributeOwnershipDivestiture { object, attributes, tag },
            24 => ConfirmDivestiture { object, attributes, tag },
            25..27 => AttributeOwnershipDivestitureIfWanted { object, attributes, tag },
            27 => ChangeAttributeOrderType { object, attributes, order },
            28 => ChangeDefaultAttributeOrderType { class: car, attributes, order },
            29 => ChangeInteractionOrderType { class: chat, order },
            30..34 => EnableTimeRegulation { lookahead },
            34 => DisableTimeRegulation {},
            35 => EnableTimeConstrained {},
            36 => DisableTimeConstrained {},
            37..39 => ModifyLookahead { lookahead },
            39..42 => TimeAdvanceRequest { time },
            42 => TimeAdvanceRequestAvailable { time },
            43..45 => NextMessageRequest { time },
            45 => NextMessageRequestAvailable { time },
            46 => FlushQueueRequest { time },
            47..49 => Retract { retraction: pick(rng, &self.retractions) },
            49 => CreateRegion { dimensions: vec![dimension] },
            50..53 => SetRangeBounds { region, dimension, bounds },
            53..55 => CommitRegionModifications { regions: vec![region] },
            55 => DeleteRegion { region },
            56 if rng.u8(..3) == 0 => RequestFederationSave { label, time: None },
            57 if rng.u8(..3) == 0 => RequestFederationRestore { label },
            58 if rng.u8(..3) == 0 => AbortFederationSave {},
            59 if rng.u8(..6) == 0 => ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest },
            _ => join(&self.name),
        }
    }

    /// A refusal is fine. The failure of an earlier call is an RTIinternalError.
    fn call(&mut self, mut call: Call) -> Option<Reply> {
        let result = self.federate.rti.call(&mut call);
        self.log.push(format!("{call:?} -> {result:?}"));
        match &result {
            Ok(Reply::Object(object)) => self.objects.push(*object),
            Ok(Reply::Region(region)) => self.regions.push(*region),
            Ok(Reply::Retraction(Retraction(handle))) => self.retractions.extend(handle),
            Ok(Reply::Joined(_)) => self.now = 0,
            Err(refusal) => assert_ne!(refusal.kind(), ExceptionKind::RtiInternalError, "{refusal} at {call:?}"),
            Ok(_) => {}
        }
        result.ok()
    }

    fn take_callback(&mut self, timeout: Duration) -> Option<Callback> {
        use Callback::*;
        let callback = self.federate.rti.next_callback(timeout).unwrap()?;
        self.log.push(format!("{callback:?}"));
        match callback {
            DiscoverObjectInstance { object, .. } => self.objects.push(object),
            TimeAdvanceGrant { time } | FlushQueueGrant { time, .. } | TimeRegulationEnabled { time } => {
                self.now = time.as_f64() as i64;
            }
            InitiateFederateSave { .. } => _ = [FederateSaveBegun {}, FederateSaveComplete {}].map(|it| self.call(it)),
            InitiateFederateRestore { .. } => _ = self.call(FederateRestoreComplete {}),
            FederationRestored {} => {
                if let Some(Reply::Time(time)) = self.call(QueryLogicalTime {}) {
                    self.now = time.as_f64() as i64;
                }
            }
            _ => {}
        }
        Some(callback)
    }
}

/// With an odd seed, the federates are behind a gateway. Returns how many messages with a retraction handle were compared with what their sender had been told.
fn run(seed: u64) -> usize {
    let (server, rng) = (server(), &mut Rng::with_seed(seed));
    let gateway = Server::start(Config { upstream: Some(server.url()), ..Config::on_any_port() }).unwrap();
    let url = [&server, &gateway][seed as usize % 2].url();
    let editions = [Edition::Evolved, Edition::Hla4];
    let mut witness = Actor::new(&server.url(), "witness".into(), Edition::Hla4);
    let mut actors = [0, 1, 2].map(|number| Actor::new(&url, format!("f{number}"), editions[number % 2]));
    let (mut told, mut compared) = (HashMap::new(), 0);
    for turn in 0..1500_u32 {
        let actor = &mut actors[rng.usize(..3)];
        match rng.u8(..10) {
            0..2 => (0..rng.u8(..30)).for_each(|_| _ = actor.take_callback(Duration::ZERO)),
            2..5 => {
                for burst in 0..rng.u32(1..5) {
                    let tag = (turn * 5 + burst).to_be_bytes();
                    if let Some(Reply::Retraction(Retraction(handle))) =
                        actor.call(actor.random_send(rng, (&tag).into()))
                    {
                        told.insert(tag.to_vec(), handle);
                    }
                }
            }
            _ => {
                // Changes go unanswered only in a long series.
                for _ in 0..[0, 40][usize::from(rng.u8(..10) == 0)] {
                    actor.call(PublishObjectClassAttributes { class: actor.federate.car, attributes: vec![] });
                }
                actor.call(actor.random_call(rng, Tag::default()));
            }
        }
        while let Some(callback) = witness.take_callback(Duration::ZERO) {
            let (tag, retraction, is_whole) = match &callback {
                Callback::ReceiveInteraction { tag, retraction, .. } => (tag, retraction, true),
                // An update arrives in two parts if its attributes differ in order, and only one has the handle.
                Callback::ReflectAttributeValues { tag, retraction, values, .. } => {
                    (tag, retraction, values.len() == 2)
                }
                _ => continue,
            };
            if is_whole || retraction.is_some() {
                assert_eq!(told[&**tag], *retraction, "seed {seed}: {callback:?}");
                compared += usize::from(retraction.is_some());
            }
        }
    }
    // Each waits for a response, and so learns of any earlier failure.
    actors.iter_mut().for_each(|actor| _ = actor.call(ListFederationExecutions {}));
    compared
}

#[test]
fn what_goes_unanswered_is_accepted_and_has_the_retraction_handle_that_was_given() {
    let seeds = 10 * std::env::var("WSHLA_SIMULATION_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let compared: usize = (0..seeds).inspect(|seed| println!("seed {seed}")).map(run).sum();
    assert!(compared as u64 > 20 * seeds, "only {compared} handles were compared");
}
