//! Verifies advances and timestamps.

use wshla_api::*;

/// The time state, as of the callbacks that the federate has taken.
pub struct TimeState {
    pub time_type: TimeType,
    now: LogicalTime,
    /// False from a restore until the next grant.
    is_time_known: bool,
    /// The earliest time that an advance may request. It exceeds `now` only after a flush queue grant.
    min_request: LogicalTime,
    advance: Option<(Service, LogicalTime)>,
    is_regulation_pending: bool,
    is_constraint_pending: bool,
    regulation: Regulation,
    /// Timestamps must be at least this, because reducing the lookahead does not lower their bound.
    min_timestamp: LogicalTime,
    /// Timestamps must exceed this: the time granted to the last [exclusive](is_exclusive) advance.
    exclusive_bound: Option<LogicalTime>,
}

#[derive(Clone, Copy, PartialEq)]
enum Regulation {
    Off,
    On(LogicalTimeInterval),
    /// From a restore until the lookahead has been queried.
    Unknown,
    Queried,
}

/// Whether an advance rules out later timestamps that equal its time. The "available" kinds and a flush do not.
fn is_exclusive(service: Service) -> bool {
    matches!(service, Service::TimeAdvanceRequest | Service::NextMessageRequest)
}

#[inline]
pub fn requested_time(call: &Call) -> Option<LogicalTime> {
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
    pub fn new(time_type: TimeType) -> Self {
        let now = time_type.initial();
        Self {
            time_type,
            now,
            is_time_known: true,
            min_request: now,
            advance: None,
            is_regulation_pending: false,
            is_constraint_pending: false,
            regulation: Regulation::Off,
            min_timestamp: now,
            exclusive_bound: None,
        }
    }

    pub fn restored(time_type: TimeType) -> Self {
        Self { is_time_known: false, regulation: Regulation::Unknown, ..Self::new(time_type) }
    }

    pub fn is_lookahead_unknown(&self) -> bool {
        self.regulation == Regulation::Unknown
    }

    /// The least timestamp, if the federate regulates and that is known.
    fn bound(&self) -> Option<LogicalTime> {
        let (Regulation::On(lookahead), true) = (self.regulation, self.is_time_known) else { return None };
        let bound = self.advance.map_or(self.now, |(_, requested)| requested).plus(lookahead).ok()?;
        Some(if bound < self.min_timestamp { self.min_timestamp } else { bound })
    }

    pub fn allows(&self, timestamp: LogicalTime) -> bool {
        let timestamp = self.time_type.convert(timestamp);
        let exclusive_bound =
            self.advance.filter(|(service, _)| is_exclusive(*service)).map(|(_, time)| time).or(self.exclusive_bound);
        self.regulation == Regulation::Off
            || self.bound().is_some_and(|bound| timestamp >= Some(bound) && timestamp > exclusive_bound)
    }

    pub fn advance_will_succeed(&self, time: LogicalTime) -> Result<bool> {
        if let Some((_, requested)) = self.advance {
            Err(exception!(InTimeAdvancingState, "take the grant of the advance to {requested} first"))
        } else if self.is_regulation_pending {
            Err(exception!(RequestForTimeRegulationPending, "take the timeRegulationEnabled callback first"))
        } else if self.is_constraint_pending {
            Err(exception!(RequestForTimeConstrainedPending, "take the timeConstrainedEnabled callback first"))
        } else {
            Ok(self.is_time_known && self.time_type.convert(time) >= Some(self.min_request))
        }
    }

    pub fn on_send(&mut self, call: &Call) {
        if let Some(time) = requested_time(call) {
            self.advance = self.time_type.convert(time).map(|time| (call.service(), time));
        } else if call.service() == Service::QueryLookahead && self.is_lookahead_unknown() {
            self.regulation = Regulation::Queried;
        }
    }

    pub fn on_failure(&mut self, service: Service, kind: ExceptionKind) {
        if service.is_advance() {
            self.advance = None;
        } else if service == Service::QueryLookahead && self.regulation == Regulation::Queried {
            let is_off = kind == ExceptionKind::TimeRegulationIsNotEnabled;
            self.regulation = if is_off { Regulation::Off } else { Regulation::Unknown };
        }
    }

    fn regulating(&self, lookahead: LogicalTimeInterval) -> Regulation {
        self.time_type.accept_lookahead(lookahead).map_or(Regulation::Unknown, Regulation::On)
    }

    pub fn on_success(&mut self, call: &Call, reply: &Reply) {
        match (call, reply) {
            (Call::EnableTimeRegulation { lookahead }, _) => {
                (self.is_regulation_pending, self.regulation) = (true, self.regulating(*lookahead));
                (self.min_timestamp, self.exclusive_bound) = (self.now, None);
            }
            (Call::EnableTimeConstrained {}, _) => self.is_constraint_pending = true,
            (Call::ModifyLookahead { lookahead }, _) => match self.bound() {
                Some(bound) => (self.min_timestamp, self.regulation) = (bound, self.regulating(*lookahead)),
                None => self.regulation = Regulation::Unknown,
            },
            (Call::DisableTimeRegulation {}, _) => self.regulation = Regulation::Off,
            (_, Reply::Lookahead(lookahead)) if self.regulation == Regulation::Queried => {
                self.regulation = self.regulating(*lookahead);
            }
            _ => {}
        }
    }

    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        match *callback {
            Callback::TimeAdvanceGrant { time } => self.grant(time, time),
            Callback::FlushQueueGrant { time, optimistic_time } => self.grant(time, optimistic_time),
            Callback::TimeRegulationEnabled { time } => {
                self.is_regulation_pending = false;
                self.move_to(time, time);
            }
            Callback::TimeConstrainedEnabled { time } => {
                self.is_constraint_pending = false;
                self.move_to(time, time);
            }
            _ => {}
        }
    }

    fn grant(&mut self, time: LogicalTime, min_request: LogicalTime) {
        // A restore may have brought back an exclusive advance.
        if self.advance.take().is_some_and(|(service, _)| is_exclusive(service)) || !self.is_time_known {
            self.exclusive_bound = Some(time);
        }
        self.is_time_known = true;
        self.move_to(time, min_request);
    }

    fn move_to(&mut self, time: LogicalTime, min_request: LogicalTime) {
        self.now = time;
        if min_request > self.min_request {
            self.min_request = min_request;
        }
    }
}
