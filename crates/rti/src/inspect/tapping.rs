//! The data that a host needs to name, order and filter a tap's callbacks.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_fom::Fom;

use crate::ddm::Ranges;
use crate::id::DimensionId;
use crate::{Federation, MemberId};

/// The latest message that a member received in timestamp order: its timestamp and its causal depth.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cause(Option<(LogicalTime, u32)>);

impl Cause {
    /// The causal depth of what the member sends with a timestamp.
    #[inline]
    pub fn depth_at(self, time: Option<LogicalTime>) -> u32 {
        self.0.filter(|(cause, _)| Some(*cause) == time).map_or(0, |(_, depth)| depth.saturating_add(1))
    }
}

/// A region that a watcher looks through. It spans the dimensions that it does not name.
#[derive(Serialize, Deserialize)]
pub struct Window(Ranges);

impl Window {
    pub fn new(region: &[DimensionRange]) -> Self {
        Self(Ranges(region.iter().map(|range| (DimensionId::of(range.dimension), range.bounds)).collect()))
    }

    pub fn overlaps(&self, sent: &[ConveyedRegion], fom: &Fom) -> bool {
        sent.iter().any(|region| self.0.overlap(&Self::new(region).0, fom, true))
    }
}

impl Federation {
    #[inline]
    pub fn clock(&self) -> Duration {
        self.clock
    }

    #[inline]
    pub fn cause(&self, member: MemberId) -> Cause {
        let cause = self.members.get(member).and_then(|member| member.time.cause);
        Cause(cause.map(|(time, depth)| (self.time.logical(time), depth)))
    }
}
