//! Decides which calls can be pipelined. It caches enough of the federate's state in the RTI to verify that a send, an
//! advance or a region's new bounds will be accepted.
//!
//! A call that it cannot verify waits for its response, and the RTI gives the exact exception. So it is always safe to
//! drop a cached fact, and the validator drops every fact that a call or callback may have changed.

mod time;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use wshla_api::*;

use self::time::{TimeState, requested_time};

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
    /// While a save or restore is running, the exception with which the RTI refuses most calls.
    suspension: Option<ExceptionKind>,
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

impl PipelineValidator {
    pub fn time_type(&self) -> Option<TimeType> {
        self.time_state.as_ref().map(|time_state| time_state.time_type)
    }

    /// Whether the RTI is certain to accept the call. It fails only for an advance that is requested before the
    /// federate has taken a grant or an "enabled" callback, which the RTI cannot detect once it has sent the callback.
    #[inline]
    pub fn will_succeed(&self, call: &Call) -> Result<bool> {
        let Some(time_state) = &self.time_state else { return Ok(false) };
        if let Some(kind) = self.suspension {
            return match requested_time(call).is_some_and(|time| time_state.advance_will_succeed(time).is_err()) {
                true => Err(Exception::new(kind, "take the outcome of the save or restore first")),
                false => Ok(false),
            };
        }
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
        self.time_state.iter_mut().for_each(|time_state| time_state.on_send(call));
        self.invalidate(call);
    }

    pub fn on_failure(&mut self, service: Service, kind: ExceptionKind) {
        self.time_state.iter_mut().for_each(|time_state| time_state.on_failure(service, kind));
    }

    /// Whether to query the lookahead before this call, so that later timestamps can be verified again after a restore.
    pub fn needs_lookahead(&self, call: &Call) -> bool {
        let is_unknown = self.time_state.as_ref().is_some_and(TimeState::is_lookahead_unknown);
        is_unknown && self.suspension.is_none() && call.is_timestamped_send()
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
            _ => self.time_state.iter_mut().for_each(|time_state| time_state.on_success(call, reply)),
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
            Callback::RemoveObjectInstance { object, .. } => _ = self.objects.remove(&object),
            Callback::AttributeOwnershipAcquisitionNotification { object, ref attributes, .. } => {
                self.note_owned(object, attributes.iter().copied());
            }
            Callback::InitiateFederateSave { .. } => self.suspension = Some(ExceptionKind::SaveInProgress),
            Callback::FederationRestoreBegun {} => self.suspension = Some(ExceptionKind::RestoreInProgress),
            Callback::FederationSaved {} | Callback::FederationNotSaved { .. } => self.suspension = None,
            Callback::FederationNotRestored { .. } => self.suspension = None,
            Callback::FederationRestored {} => {
                *self = Self { time_state: Some(TimeState::restored(time_state.time_type)), ..Self::default() }
            }
            Callback::FederateResigned { .. } | Callback::ConnectionLost { .. } => *self = Self::default(),
            _ => time_state.on_callback(callback),
        }
    }
}
