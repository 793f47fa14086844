//! Decides which calls can be pipelined. It caches enough of the federate's state in the RTI to verify that a send, an
//! advance or a region's new bounds will be accepted.
//!
//! A call that it cannot verify waits for its response, and the RTI gives the exact exception. So it is always safe to
//! drop a cached fact, and the validator drops every fact that a call or callback may have changed.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use wshla_api::*;

#[derive(Default)]
pub struct PipelineValidator {
    published: HashMap<ObjectClassHandle, Arc<HashSet<AttributeHandle>>>,
    objects: HashMap<ObjectInstanceHandle, Object>,
    interactions: HashMap<InteractionClassHandle, Interaction>,
    /// The dimensions that each of this federate's regions is known to have.
    regions: HashMap<RegionHandle, Vec<DimensionHandle>>,
    /// The highest bound that each dimension is known to allow.
    upper_bounds: HashMap<DimensionHandle, u32>,
    time_state: Option<TimeState>,
    /// A save or restore is running, so the RTI refuses most calls.
    is_suspended: bool,
}

#[derive(Default)]
struct Object {
    /// Known only for objects that this federate registered.
    class: Option<ObjectClassHandle>,
    owned: Arc<HashSet<AttributeHandle>>,
    /// The interactions that have been directed at it.
    directed: Vec<InteractionClassHandle>,
}

/// The facts about an interaction class that successful sends have shown.
#[derive(Default)]
struct Interaction {
    is_published: bool,
    parameters: HashSet<ParameterHandle>,
    regions: HashSet<RegionHandle>,
}

/// The time state, as of the callbacks that the federate has taken.
struct TimeState {
    time_type: TimeType,
    now: LogicalTime,
    /// The earliest time that an advance may request. It exceeds `now` only after a flush queue grant.
    min_request: LogicalTime,
    advance: Option<(Service, LogicalTime)>,
    /// A call to enable time regulation or time constraint, whose callback has not been taken.
    enable_request: Option<Service>,
    lookahead: Option<LogicalTimeInterval>,
    /// Timestamps must be at least this, because reducing the lookahead does not lower their bound.
    min_timestamp: LogicalTime,
    /// Timestamps must exceed this: the time granted to the last [exclusive](is_exclusive) advance.
    exclusive_bound: Option<LogicalTime>,
}

/// Whether an advance rules out later timestamps that equal its time. The "available" kinds and a flush do not.
fn is_exclusive(service: Service) -> bool {
    matches!(service, Service::TimeAdvanceRequest | Service::NextMessageRequest)
}

#[inline]
fn requested_time(call: &Call) -> Option<LogicalTime> {
    match *call {
        Call::TimeAdvanceRequest { time }
        | Call::TimeAdvanceRequestAvailable { time }
        | Call::NextMessageRequest { time }
        | Call::NextMessageRequestAvailable { time }
        | Call::FlushQueueRequest { time } => Some(time),
        _ => None,
    }
}

impl TimeState {
    fn new(time_type: TimeType) -> Self {
        let (now, (advance, enable_request, lookahead, exclusive_bound)) = (time_type.initial(), Default::default());
        let (min_request, min_timestamp) = (now, now);
        Self { time_type, now, min_request, advance, enable_request, lookahead, min_timestamp, exclusive_bound }
    }

    fn bound(&self) -> Option<LogicalTime> {
        let bound = self.advance.map_or(self.now, |(_, requested)| requested).plus(self.lookahead?).ok()?;
        Some(if bound < self.min_timestamp { self.min_timestamp } else { bound })
    }

    fn allows(&self, timestamp: LogicalTime) -> bool {
        let timestamp = self.time_type.convert(timestamp);
        let exclusive_bound =
            self.advance.filter(|(service, _)| is_exclusive(*service)).map(|(_, time)| time).or(self.exclusive_bound);
        self.lookahead.is_none() || self.bound().is_some() && timestamp >= self.bound() && timestamp > exclusive_bound
    }

    fn advance_will_succeed(&self, time: LogicalTime) -> Result<bool> {
        match (self.advance, self.enable_request) {
            (Some((_, requested)), _) => {
                Err(exception!(InTimeAdvancingState, "take the grant of the advance to {requested} first"))
            }
            (_, Some(Service::EnableTimeRegulation)) => {
                Err(exception!(RequestForTimeRegulationPending, "take the timeRegulationEnabled callback first"))
            }
            (_, Some(_)) => {
                Err(exception!(RequestForTimeConstrainedPending, "take the timeConstrainedEnabled callback first"))
            }
            (None, None) => Ok(self.time_type.convert(time) >= Some(self.min_request)),
        }
    }

    fn on_success(&mut self, call: &Call) {
        match *call {
            Call::EnableTimeRegulation { lookahead } => {
                self.enable_request = Some(call.service());
                self.lookahead = self.time_type.accept_lookahead(lookahead).ok();
                (self.min_timestamp, self.exclusive_bound) = (self.now, None);
            }
            Call::EnableTimeConstrained {} => self.enable_request = Some(call.service()),
            Call::ModifyLookahead { lookahead } => {
                self.min_timestamp = self.bound().unwrap_or(self.now);
                self.lookahead = self.time_type.accept_lookahead(lookahead).ok();
            }
            Call::DisableTimeRegulation {} => self.lookahead = None,
            _ => {}
        }
    }

    fn grant(&mut self, time: LogicalTime, min_request: LogicalTime) {
        if self.advance.take().is_some_and(|(service, _)| is_exclusive(service)) {
            self.exclusive_bound = Some(time);
        }
        (self.now, self.min_request) = (time, min_request);
    }
}

impl PipelineValidator {
    pub fn time_type(&self) -> Option<TimeType> {
        self.time_state.as_ref().map(|time_state| time_state.time_type)
    }

    /// Whether the RTI is certain to accept the call. It fails only for an advance that is requested before the
    /// federate has taken a grant or an "enabled" callback, which the RTI cannot detect once it has sent the callback.
    #[inline]
    pub fn will_succeed(&self, call: &Call) -> Result<bool> {
        let Some(time_state) = self.time_state.as_ref().filter(|_| !self.is_suspended) else {
            return Ok(false);
        };
        let sent = |class, values: &ParameterValues| {
            self.interactions.get(class).filter(|sent| values.handles().all(|name| sent.parameters.contains(&name)))
        };
        let (is_declared, time) = match call {
            Call::UpdateAttributeValues { object, values, time, .. } => {
                let owns_all = |known: &Object| values.handles().all(|attribute| known.owned.contains(&attribute));
                (self.objects.get(object).is_some_and(owns_all), time)
            }
            Call::SendInteraction { class, values, time, .. } => {
                (sent(class, values).is_some_and(|sent| sent.is_published), time)
            }
            Call::SendInteractionWithRegions { class, values, regions, time, .. } => {
                let fits = |sent: &Interaction| sent.is_published && regions.iter().all(|r| sent.regions.contains(r));
                (sent(class, values).is_some_and(fits), time)
            }
            Call::SendDirectedInteraction { class, object, values, time, .. } => {
                let is_target = self.objects.get(object).is_some_and(|known| known.directed.contains(class));
                (is_target && sent(class, values).is_some(), time)
            }
            Call::SetRangeBounds { region, dimension, bounds: RangeBounds { lower, upper } } => {
                let has_dimension = self.regions.get(region).is_some_and(|known| known.contains(dimension));
                return Ok(has_dimension && lower < upper && self.upper_bounds.get(dimension) >= Some(upper));
            }
            _ => return requested_time(call).map_or(Ok(false), |time| time_state.advance_will_succeed(time)),
        };
        Ok(is_declared && time.is_none_or(|time| time_state.allows(time)))
    }

    pub fn on_send(&mut self, call: &Call) {
        if let (Some(time_state), Some(time)) = (&mut self.time_state, requested_time(call)) {
            time_state.advance = time_state.time_type.convert(time).map(|time| (call.service(), time));
        }
        self.invalidate(call);
    }

    pub fn on_failure(&mut self, service: Service) {
        if let Some(time_state) = self.time_state.as_mut().filter(|_| service.is_advance()) {
            time_state.advance = None;
        }
    }

    fn invalidate(&mut self, call: &Call) {
        match call {
            Call::UnpublishObjectClassAttributes { class, attributes } => {
                match (attributes, self.published.get_mut(class)) {
                    (Some(gone), Some(published)) => Arc::make_mut(published).retain(|kept| !gone.contains(kept)),
                    _ => _ = self.published.remove(class),
                }
                self.objects.retain(|_, object| object.class.is_some_and(|registered| registered != *class));
            }
            Call::UnpublishObjectClassDirectedInteractions { .. } => {
                self.objects.values_mut().for_each(|object| object.directed.clear());
            }
            Call::UnpublishInteractionClass { class } => _ = self.interactions.remove(class),
            Call::DeleteRegion { region } => {
                self.regions.remove(region);
                self.interactions.values_mut().for_each(|sent| _ = sent.regions.remove(region))
            }
            Call::DeleteObjectInstance { object, .. }
            | Call::LocalDeleteObjectInstance { object }
            | Call::UnconditionalAttributeOwnershipDivestiture { object, .. }
            | Call::AttributeOwnershipDivestitureIfWanted { object, .. }
            | Call::ConfirmDivestiture { object, .. } => _ = self.objects.remove(object),
            _ => {}
        }
    }

    /// Learns from an unverified call that succeeded.
    pub fn on_success(&mut self, call: &Call, reply: &Reply) {
        // The call also outdates facts that were cached between its sending and its response.
        self.invalidate(call);
        match (call, reply) {
            (_, Reply::Joined(joined)) => {
                *self = Self { time_state: Some(TimeState::new(joined.time_type)), ..Self::default() }
            }
            (Call::ResignFederationExecution { .. }, _) => *self = Self::default(),
            (Call::PublishObjectClassAttributes { class, attributes }, _) => {
                Arc::make_mut(self.published.entry(*class).or_default()).extend(attributes);
            }
            (
                Call::RegisterObjectInstance { class, .. } | Call::RegisterObjectInstanceWithRegions { class, .. },
                Reply::Object(object),
            ) => {
                let owned = self.published.get(class).cloned().unwrap_or_default();
                self.objects.insert(*object, Object { class: Some(*class), owned, directed: Vec::new() });
            }
            (Call::CreateRegion { dimensions }, Reply::Region(region)) => {
                _ = self.regions.insert(*region, dimensions.clone())
            }
            (Call::SetRangeBounds { region, dimension, bounds }, _) => {
                let (known, highest) =
                    (self.regions.entry(*region).or_default(), self.upper_bounds.entry(*dimension).or_default());
                known.extend((!known.contains(dimension)).then_some(*dimension));
                *highest = bounds.upper.max(*highest);
            }
            (Call::GetDimensionUpperBound { dimension }, Reply::Number(bound)) => {
                _ = self.upper_bounds.insert(*dimension, *bound)
            }
            (Call::UpdateAttributeValues { object, values, .. }, _) => self.note_owned(*object, values.handles()),
            (Call::SendInteraction { class, values, .. }, _) => self.sent(*class, values).is_published = true,
            (Call::SendInteractionWithRegions { class, values, regions, .. }, _) => {
                let sent = self.sent(*class, values);
                sent.is_published = true;
                sent.regions.extend(regions);
            }
            (Call::SendDirectedInteraction { class, object, values, .. }, _) => {
                self.sent(*class, values);
                let directed = &mut self.objects.entry(*object).or_default().directed;
                if !directed.contains(class) {
                    directed.push(*class);
                }
            }
            _ => self.time_state.iter_mut().for_each(|time_state| time_state.on_success(call)),
        }
    }

    fn note_owned(&mut self, object: ObjectInstanceHandle, attributes: impl Iterator<Item = AttributeHandle>) {
        Arc::make_mut(&mut self.objects.entry(object).or_default().owned).extend(attributes);
    }

    fn sent(&mut self, class: InteractionClassHandle, values: &ParameterValues) -> &mut Interaction {
        let sent = self.interactions.entry(class).or_default();
        sent.parameters.extend(values.handles());
        sent
    }

    /// Called when the federate takes the callback, which may be long after it arrived.
    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        let Some(time_state) = &mut self.time_state else { return };
        match *callback {
            Callback::TimeAdvanceGrant { time } => time_state.grant(time, time),
            Callback::FlushQueueGrant { time, optimistic_time } => time_state.grant(time, optimistic_time),
            Callback::TimeRegulationEnabled { time } | Callback::TimeConstrainedEnabled { time } => {
                time_state.enable_request = None;
                time_state.grant(time, time);
            }
            Callback::RemoveObjectInstance { object, .. } => _ = self.objects.remove(&object),
            Callback::AttributeOwnershipAcquisitionNotification { object, ref attributes, .. } => {
                self.note_owned(object, attributes.iter().copied());
            }
            Callback::InitiateFederateSave { .. } | Callback::FederationRestoreBegun {} => self.is_suspended = true,
            Callback::FederationSaved {} | Callback::FederationNotSaved { .. } => self.is_suspended = false,
            Callback::FederationNotRestored { .. } => self.is_suspended = false,
            Callback::FederationRestored {} => {
                *self = Self { time_state: Some(TimeState::new(time_state.time_type)), ..Self::default() }
            }
            Callback::FederateResigned { .. } | Callback::ConnectionLost { .. } => *self = Self::default(),
            _ => {}
        }
    }
}
