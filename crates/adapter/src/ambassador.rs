//! Gives the catalogue's services from a 2010 ambassador, where the two differ.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use wshla_api::*;

use crate::Vendor;

/// How long a registration waits for the answer to its name's reservation.
const RESERVATION_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the callbacks that precede an answer may take, if more keep coming.
const CATCH_UP_TIMEOUT: Duration = Duration::from_millis(100);
const TRANSPORTATIONS: [(TransportationTypeHandle, &str); 2] =
    [(TransportationTypeHandle::RELIABLE, "HLAreliable"), (TransportationTypeHandle::BEST_EFFORT, "HLAbestEffort")];

pub struct Ambassador<V> {
    vendor: V,
    /// Those that have been evoked, and are still to be sent.
    pub callbacks: Vec<Callback>,
    pub edition: Edition,
    /// That of the federation, while the federate is joined.
    pub time_type: Option<TimeType>,
    /// The federate's own handle and name, which OpenRTI and CERTI cannot look up.
    own: Option<(FederateHandle, String)>,
    /// The service of the pending advance.
    pub advance: Option<Service>,
    is_connected: bool,
    /// The names whose reservations have not been answered.
    reserving: HashSet<String>,
    /// Set if the federate has chosen one.
    resign_directive: Option<ResignAction>,
    /// The advisory switches that were on when they were last set or asked for, by the services that set them.
    switches_on: HashSet<Service>,
}

/// Many vendors' messages repeat the exception's class, and then are empty or say no more than "Not implemented".
fn naming(service: Service, refusal: Exception) -> Exception {
    let after_class = refusal.message().strip_prefix("rti1516e::").and_then(|rest| rest.split_once(':'));
    let (kind, name) = (refusal.kind(), service.name());
    match after_class.map_or(refusal.message(), |(_, message)| message).trim() {
        "" => Exception::new(kind, format!("the upstream RTI has refused {name}")),
        message if kind == ExceptionKind::RtiInternalError && !message.contains(name) => {
            Exception::new(kind, format!("{message} (from the upstream RTI's {name})"))
        }
        message => Exception::new(kind, message.to_owned()),
    }
}

impl<V: Vendor> Ambassador<V> {
    pub fn new(vendor: V) -> Self {
        Self {
            vendor,
            callbacks: Vec::new(),
            edition: Edition::default(),
            time_type: None,
            own: None,
            advance: None,
            is_connected: false,
            reserving: HashSet::new(),
            resign_directive: None,
            switches_on: HashSet::new(),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn call(&mut self, call: &Call) -> Result<Reply> {
        let service = call.service();
        if service.needs_membership() && self.time_type.is_none() {
            return Err(exception!(FederateNotExecutionMember, "join a federation first"));
        }
        let reply = self.run(call).map_err(|refusal| naming(service, refusal))?;
        match (call, &reply) {
            (Call::Connect { .. }, _) => self.is_connected = true,
            (Call::Disconnect {}, _) => self.is_connected = false,
            (Call::JoinFederationExecution { name, .. }, &Reply::Joined(Joined { federate, time_type })) => {
                let chosen = || self.vendor.call(&Call::GetFederateName { federate }).and_then(String::from_reply).ok();
                let name = name.clone().filter(|name| !name.is_empty()).or_else(chosen);
                self.own = Some((federate, name.unwrap_or_else(|| federate.to_string())));
                self.time_type = Some(time_type);
            }
            (Call::ResignFederationExecution { .. }, _) => self.forget_membership(),
            (Call::ReserveObjectInstanceName { name }, _) => _ = self.reserving.insert(name.clone()),
            (Call::ReserveMultipleObjectInstanceNames { names }, _) => self.reserving.extend(names.iter().cloned()),
            _ if service.is_advance() => self.advance = Some(service),
            _ => {}
        }
        Ok(reply)
    }

    fn forget_membership(&mut self) {
        (self.time_type, self.own, self.advance, self.resign_directive) = (None, None, None, None);
        self.reserving.clear();
    }

    fn run(&mut self, call: &Call) -> Result<Reply> {
        use Call::*;
        match call {
            RegisterObjectInstance { name: Some(name), .. }
            | RegisterObjectInstanceWithRegions { name: Some(name), .. } => {
                self.wait_for_reservation(name);
                self.vendor.call(call)
            }
            // Clients count on having every earlier callback once one of these is answered.
            QueryGalt {} | QueryLits {} | QueryLogicalTime {} => self.catch_up(self.vendor.call(call)),
            // The standard fixes these names. CERTI has others, and OpenRTI has only those that the FOM lists.
            GetOrderName { order } => self.catch_up(Ok(order.name().to_owned().into())),
            GetOrderType { name } => match OrderType::ALL.iter().find(|order| order.name() == name) {
                Some(order) => Ok((*order).into()),
                None => self.vendor.call(call),
            },
            GetTransportationTypeHandle { name } => match TRANSPORTATIONS.iter().find(|(_, known)| known == name) {
                Some((handle, _)) => Ok((*handle).into()),
                None => self.vendor.call(call),
            },
            GetTransportationTypeName { transportation } => {
                match TRANSPORTATIONS.iter().find(|(known, _)| known == transportation) {
                    Some((_, name)) => Ok((*name).to_owned().into()),
                    None => self.vendor.call(call),
                }
            }
            GetFederateName { federate } => match self.own.as_ref().filter(|(own, _)| own == federate) {
                Some((_, name)) => Ok(name.clone().into()),
                None => self.vendor.call(call),
            },
            GetFederateHandle { name } => match self.own.as_ref().filter(|(_, own)| own == name) {
                Some((federate, _)) => Ok((*federate).into()),
                None => self.vendor.call(call),
            },
            GetAvailableDimensionsForObjectClass { class } => match extensions::split_class_attribute(*class) {
                Some((class, attribute)) => self.vendor.attribute_dimensions(class, attribute),
                None => self.vendor.call(call),
            },
            // If the RTI lacks the service, the adapter applies the directive.
            SetAutomaticResignDirective { value } => match self.vendor.call(call) {
                Err(refusal) if refusal.kind() != ExceptionKind::RtiInternalError => Err(refusal),
                _ => {
                    self.resign_directive = Some(*value);
                    Ok(().into())
                }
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

    /// Evokes the callbacks that precede a reply.
    fn catch_up(&mut self, reply: Result<Reply>) -> Result<Reply> {
        let deadline = Instant::now() + CATCH_UP_TIMEOUT;
        while self.evoke(Duration::ZERO) && Instant::now() < deadline {}
        reply
    }

    /// Returns whether the switch had the other value.
    fn change_switch(&mut self, service: Service, value: bool) -> Result<bool> {
        let (_, set, already) = service.advisory_switch(value).expect("the service sets an advisory switch");
        let has_changed = match self.vendor.call(&set) {
            Err(refusal) if refusal.kind() == already => false,
            changed => changed.map(|_| true)?,
        };
        _ = if value { self.switches_on.insert(service) } else { self.switches_on.remove(&service) };
        Ok(has_changed)
    }

    /// The 2010 API tells a switch's value only by refusing to set it to that. Setting it and setting it back may repeat
    /// advisories, so the likelier value is tried.
    fn get_switch(&mut self, set: Service) -> Result<Reply> {
        let likely = self.switches_on.contains(&set);
        let is_other = self.change_switch(set, likely)? && self.change_switch(set, !likely)?;
        Ok((likely != is_other).into())
    }

    /// wshla's clients register right after they reserve. Other RTIs need the reservation's callback to have run.
    fn wait_for_reservation(&mut self, name: &str) {
        let deadline = Instant::now() + RESERVATION_TIMEOUT;
        while self.reserving.contains(name)
            && self.is_connected
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            self.evoke(left);
        }
    }

    /// Adds to [`Self::callbacks`], and returns whether any has come. If that fails, a callback may be lost, so the
    /// connection counts as lost.
    pub fn evoke(&mut self, timeout: Duration) -> bool {
        if !self.is_connected {
            return false;
        }
        let mut callbacks = std::mem::take(&mut self.callbacks);
        let old = callbacks.len();
        let evoked = self.vendor.evoke(timeout, &mut callbacks);
        callbacks[old..].iter_mut().for_each(|callback| self.note(callback));
        if let Err(cause) = evoked
            && std::mem::take(&mut self.is_connected)
        {
            let reason = format!("the upstream RTI has failed to give its callbacks: {cause}");
            callbacks.push(Callback::ConnectionLost { reason });
        }
        self.callbacks = callbacks;
        self.callbacks.len() > old
    }

    #[inline]
    fn note(&mut self, callback: &mut Callback) {
        use Callback::*;
        match callback {
            &mut TimeAdvanceGrant { time } => {
                let was_flush = self.advance.take() == Some(Service::FlushQueueRequest);
                if was_flush && self.edition == Edition::Hla4 {
                    *callback = FlushQueueGrant { time, optimistic_time: time };
                }
            }
            InitiateFederateRestore { name, federate, .. } => self.own = Some((*federate, name.clone())),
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

    /// Ends the connection. A federate that is still joined is then lost to the RTI, as if its process had ended.
    pub fn leave(&mut self) {
        // An RTI that has no automatic resign directive would leave the federate's objects behind.
        if self.time_type.is_some() && self.vendor.call(&Call::GetAutomaticResignDirective {}).is_err() {
            let action = self.resign_directive.unwrap_or(ResignAction::CancelThenDeleteThenDivest);
            _ = self.call(&Call::ResignFederationExecution { action });
        }
        self.forget_membership();
        self.is_connected = false;
        self.vendor.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An RTI that lets a federate join, and has no other service.
    struct Bare;

    const OWN: FederateHandle = FederateHandle::from_number(7);

    impl Vendor for Bare {
        fn call(&self, call: &Call) -> Result<Reply> {
            match call {
                Call::JoinFederationExecution { .. } => {
                    Ok(Joined { federate: OWN, time_type: TimeType::Float64 }.into())
                }
                Call::QueryLookahead {} => {
                    Err(exception!(TimeRegulationIsNotEnabled, "rti1516e::TimeRegulationIsNotEnabled: "))
                }
                _ => Err(exception!(RtiInternalError, "rti1516e::RTIinternalError: Not implemented!")),
            }
        }

        fn attribute_dimensions(&self, _: ObjectClassHandle, _: AttributeHandle) -> Result<Reply> {
            Err(exception!(RtiInternalError, "Not implemented!"))
        }

        fn evoke(&self, _: Duration, _: &mut Vec<Callback>) -> Result<()> {
            Ok(())
        }

        fn close(&self) {}
    }

    fn joined() -> Ambassador<Bare> {
        let (mut rti, name) = (Ambassador::new(Bare), Some("ann".into()));
        let (federate_type, federation, modules) = Default::default();
        rti.call(&Call::JoinFederationExecution { name, federate_type, federation, modules }).unwrap();
        rti
    }

    #[test]
    fn a_refusal_names_its_service() {
        let message = |call| joined().call(&call).unwrap_err().message().to_owned();
        assert_eq!(message(Call::FederateSaveBegun {}), "Not implemented! (from the upstream RTI's federateSaveBegun)");
        assert_eq!(message(Call::QueryLookahead {}), "the upstream RTI has refused queryLookahead");
    }

    #[test]
    fn the_standards_names_and_the_federates_own_need_no_service_of_the_rti() {
        let (mut rti, reliable) = (joined(), TransportationTypeHandle::RELIABLE);
        let names = [
            (Call::GetFederateName { federate: OWN }, "ann"),
            (Call::GetTransportationTypeName { transportation: reliable }, "HLAreliable"),
            (Call::GetOrderName { order: OrderType::Timestamp }, "TimeStamp"),
        ];
        for (call, name) in names {
            assert_eq!(rti.call(&call).and_then(String::from_reply).unwrap(), name);
        }
        assert_eq!(rti.call(&Call::GetFederateHandle { name: "ann".into() }).unwrap(), OWN.into());
        assert_eq!(
            rti.call(&Call::GetTransportationTypeHandle { name: "HLAreliable".into() }).unwrap(),
            reliable.into()
        );
    }
}
