//! Gives the catalogue's services from a 2010 ambassador, where the two differ.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use wshla_api::*;

use crate::Vendor;

/// How long a registration waits for the answer to its name's reservation.
const RESERVATION_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the callbacks that precede an answer may take, if more keep coming.
const CATCH_UP_TIMEOUT: Duration = Duration::from_millis(100);

pub struct Ambassador<V> {
    vendor: V,
    /// Those that have been evoked, and are still to be sent.
    pub callbacks: Vec<Callback>,
    pub edition: Edition,
    /// That of the federation, while the federate is joined.
    pub time_type: Option<TimeType>,
    /// The service of the pending advance.
    pub advance: Option<Service>,
    is_connected: bool,
    /// The names whose reservations have not been answered.
    reserving: HashSet<String>,
    /// Set if the federate has chosen one.
    resign_directive: Option<ResignAction>,
}

/// Many vendors' messages are empty, or say no more than "Not implemented".
fn naming(service: Service, refusal: Exception) -> Exception {
    match (refusal.kind(), refusal.message()) {
        (kind, "") => Exception::new(kind, format!("the upstream RTI has refused {}", service.name())),
        (kind @ ExceptionKind::RtiInternalError, message) => {
            Exception::new(kind, format!("{message} (from the upstream RTI's {})", service.name()))
        }
        _ => refusal,
    }
}

impl<V: Vendor> Ambassador<V> {
    pub fn new(vendor: V) -> Self {
        let (callbacks, edition, time_type, advance, is_connected, reserving, resign_directive) = Default::default();
        Self { vendor, callbacks, edition, time_type, advance, is_connected, reserving, resign_directive }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn call(&mut self, call: &Call) -> Result<Reply> {
        let service = call.service();
        if service.needs_membership() && self.time_type.is_none() {
            return Err(exception!(FederateNotExecutionMember, "this federate has not joined a federation"));
        }
        let reply = self.run(call).map_err(|refusal| naming(service, refusal))?;
        match (call, &reply) {
            (Call::Connect { .. }, _) => self.is_connected = true,
            (Call::Disconnect {}, _) => self.is_connected = false,
            (_, Reply::Joined(joined)) => self.time_type = Some(joined.time_type),
            (Call::ResignFederationExecution { .. }, _) => self.forget_membership(),
            (Call::ReserveObjectInstanceName { name }, _) => _ = self.reserving.insert(name.clone()),
            (Call::ReserveMultipleObjectInstanceNames { names }, _) => self.reserving.extend(names.iter().cloned()),
            _ if service.is_advance() => self.advance = Some(service),
            _ => {}
        }
        Ok(reply)
    }

    fn forget_membership(&mut self) {
        (self.time_type, self.advance, self.resign_directive) = (None, None, None);
        self.reserving.clear();
    }

    fn run(&mut self, call: &Call) -> Result<Reply> {
        use Call::*;
        match call {
            RegisterObjectInstance { name: Some(name), .. }
            | RegisterObjectInstanceWithRegions { name: Some(name), .. } => {
                self.wait_for_reservation(name)?;
                self.vendor.call(call)
            }
            // Clients count on having every earlier callback once one of these is answered.
            QueryGalt {} | QueryLits {} | QueryLogicalTime {} | GetOrderName { .. } => {
                let reply = self.vendor.call(call);
                let deadline = Instant::now() + CATCH_UP_TIMEOUT;
                while self.evoke(Duration::ZERO)? && Instant::now() < deadline {}
                reply
            }
            GetAvailableDimensionsForObjectClass { class } => match extensions::split_class_attribute(*class) {
                Some((class, attribute)) => self.vendor.attribute_dimensions(class, attribute),
                None => self.vendor.call(call),
            },
            // The adapter applies the directive itself, so the RTI may lack the service.
            SetAutomaticResignDirective { value } => match self.vendor.call(call) {
                Err(refusal) if refusal.kind() != ExceptionKind::RtiInternalError => Err(refusal),
                _ => Ok((self.resign_directive = Some(*value)).into()),
            },
            GetObjectClassRelevanceAdvisorySwitch {} => self.get_switch(Service::SetObjectClassRelevanceAdvisorySwitch),
            GetAttributeRelevanceAdvisorySwitch {} => self.get_switch(Service::SetAttributeRelevanceAdvisorySwitch),
            GetAttributeScopeAdvisorySwitch {} => self.get_switch(Service::SetAttributeScopeAdvisorySwitch),
            GetInteractionRelevanceAdvisorySwitch {} => self.get_switch(Service::SetInteractionRelevanceAdvisorySwitch),
            SetObjectClassRelevanceAdvisorySwitch { value }
            | SetAttributeRelevanceAdvisorySwitch { value }
            | SetAttributeScopeAdvisorySwitch { value }
            | SetInteractionRelevanceAdvisorySwitch { value } => {
                self.change_switch(call.service(), *value).map(|_| ().into())
            }
            _ => self.vendor.call(call),
        }
    }

    /// Returns whether the switch had the other value.
    fn change_switch(&self, service: Service, value: bool) -> Result<bool> {
        let (_, set, already) = service.advisory_switch(value).expect("the service sets an advisory switch");
        match self.vendor.call(&set) {
            Err(refusal) if refusal.kind() == already => Ok(false),
            changed => changed.map(|_| true),
        }
    }

    /// The 2010 API tells a switch's value only by refusing to set it to that.
    fn get_switch(&self, set: Service) -> Result<Reply> {
        Ok((self.change_switch(set, false)? && self.change_switch(set, true)?).into())
    }

    /// wshla's clients register right after they reserve. Other RTIs need the reservation's callback to have run.
    fn wait_for_reservation(&mut self, name: &str) -> Result<()> {
        let deadline = Instant::now() + RESERVATION_TIMEOUT;
        while self.reserving.contains(name)
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            self.evoke(left)?;
        }
        Ok(())
    }

    /// Adds to [`Self::callbacks`], and returns whether any has come.
    pub fn evoke(&mut self, timeout: Duration) -> Result<bool> {
        let mut callbacks = std::mem::take(&mut self.callbacks);
        let old = callbacks.len();
        let evoked = self.vendor.evoke(timeout, &mut callbacks);
        callbacks[old..].iter_mut().for_each(|callback| self.note(callback));
        self.callbacks = callbacks;
        evoked.map(|()| self.callbacks.len() > old)
    }

    #[inline]
    fn note(&mut self, callback: &mut Callback) {
        use Callback::*;
        match callback {
            &mut TimeAdvanceGrant { time } => {
                if self.advance.take() == Some(Service::FlushQueueRequest) && self.edition == Edition::Hla4 {
                    *callback = FlushQueueGrant { time, optimistic_time: time };
                }
            }
            FederationRestored {} => self.advance = None,
            ObjectInstanceNameReservationSucceeded { name } | ObjectInstanceNameReservationFailed { name } => {
                self.reserving.remove(name);
            }
            MultipleObjectInstanceNameReservationSucceeded { names }
            | MultipleObjectInstanceNameReservationFailed { names } => {
                names.iter().for_each(|name| _ = self.reserving.remove(name));
            }
            ConnectionLost { .. } => {
                self.is_connected = false;
                self.forget_membership();
            }
            _ => {}
        }
    }

    /// Resigns a federate that has gone, by its automatic resign directive. Some RTIs would never notice the loss.
    pub fn leave(&mut self) {
        let from_rti = |this: &mut Self| ResignAction::from_reply(this.call(&Call::GetAutomaticResignDirective {})?);
        let directive = self.resign_directive.or_else(|| from_rti(self).ok());
        // An RTI refuses a directive that would leave attributes with this federate.
        let fallbacks = [ResignAction::CancelThenDeleteThenDivest];
        let fallbacks = directive.map_or(&fallbacks[..], |_| &[ResignAction::UnconditionallyDivestAttributes]);
        for &action in directive.iter().chain(fallbacks) {
            _ = self.call(&Call::ResignFederationExecution { action });
        }
        if self.is_connected {
            _ = self.call(&Call::Disconnect {});
        }
    }
}
