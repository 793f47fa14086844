//! Turns the handles in a tapped callback into the names of a traffic event.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_fom::Fom;
use wshla_rti::inspect::Cause;
use wshla_rti::{FederateNames, Federation, MemberId};
use wshla_traffic::{Event, Range, Region};

/// What the federation's handles stand for, and when the callbacks that are being drained were caused.
#[derive(Serialize, Deserialize)]
pub struct Context {
    #[serde(with = "wshla_checkpoint::shared")]
    pub fom: Arc<Fom>,
    pub clock: Duration,
    federates: FederateNames,
    cause: Cause,
}

pub fn number_of(retraction: &MessageRetractionHandle) -> u64 {
    retraction.as_bytes().try_into().map_or(0, u64::from_be_bytes)
}

impl Context {
    pub fn of(federation: &Federation) -> Self {
        let (fom, federates) = (Arc::clone(federation.fom()), federation.federate_names().clone());
        Self { fom, clock: federation.clock(), federates, cause: Cause::default() }
    }

    /// Reads the clock and the sender's causal depth, and tells whether the names are still current.
    #[inline(always)]
    pub fn follow(&mut self, federation: &Federation, sender: Option<MemberId>) -> bool {
        self.clock = federation.clock();
        self.cause = sender.map(|sender| federation.cause(sender)).unwrap_or_default();
        // Only a join or a restore changes the FOM.
        self.federates.is_same(federation.federate_names())
    }

    /// Takes the names anew, and tells whether the federation has been restored.
    pub fn renew(&mut self, federation: &Federation) -> bool {
        let was_restored = self.federates.restores != federation.federate_names().restores;
        self.federates = federation.federate_names().clone();
        self.fom = Arc::clone(federation.fom());
        was_restored
    }

    #[inline]
    pub fn federate(&self, federate: Option<FederateHandle>) -> &str {
        federate.and_then(|federate| self.federates.name(federate)).unwrap_or_default()
    }

    #[inline]
    pub fn object_class(&self, class: ObjectClassHandle) -> &str {
        self.fom.object_class(class).map_or("", |class| class.path())
    }

    /// Fills in how a reflection, interaction or remove was sent.
    #[inline(always)]
    pub fn describe<'a>(&'a self, callback: &'a Callback, event: &mut Event<'a>) {
        use Callback::*;
        if let ReflectAttributeValues { tag, producer, time, sent_order, retraction, .. }
        | ReceiveInteraction { tag, producer, time, sent_order, retraction, .. }
        | ReceiveDirectedInteraction { tag, producer, time, sent_order, retraction, .. }
        | RemoveObjectInstance { tag, producer, time, sent_order, retraction, .. } = callback
        {
            (event.tag, event.federate, event.time) = (tag, self.federate(*producer), *time);
            if *sent_order == OrderType::Timestamp {
                (event.is_timestamp_ordered, event.depth) = (true, self.cause.depth_at(*time));
                event.retraction = retraction.as_ref().map_or(0, number_of);
            }
        }
        if let ReflectAttributeValues { transportation, producer: Some(_), .. }
        | ReceiveInteraction { transportation, .. }
        | ReceiveDirectedInteraction { transportation, .. } = callback
        {
            event.transportation = self.fom.transportation(*transportation).map_or("", |found| found.name());
        }
        if let ReflectAttributeValues { regions: Some(regions), .. }
        | ReceiveInteraction { regions: Some(regions), .. } = callback
        {
            event.regions = regions.iter().map(|region| self.region(region)).collect();
        }
    }

    fn region(&self, region: &ConveyedRegion) -> Region<'_> {
        let range = |&DimensionRange { dimension, bounds: RangeBounds { lower, upper } }: &DimensionRange| Range {
            dimension: self.fom.dimension(dimension).map_or("", |dimension| dimension.name()),
            lower,
            upper,
        };
        region.iter().map(range).collect()
    }
}
