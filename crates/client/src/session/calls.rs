//! Making calls, and taking their responses.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use wshla_api::extensions::{MESSAGE_BYTES, setting};
use wshla_api::lease::{self, Leased};
use wshla_api::*;
use wshla_fedpro::{FrameType, HEADER_BYTES, lazy, link_report};

use super::{InFlight, Membership, Session};
use crate::Result;
use crate::failures::Failure;
use crate::leases::Leases;
use crate::passthrough::Arrival;
use crate::pending::{Pending, ResultSlot};

/// A caller waits while this many bytes of calls are unanswered, so the RTI can slow it by withholding responses.
const WINDOW_BYTES: usize = 4 << 20;

/// Whether a call waits for its response.
#[derive(Clone, Copy, PartialEq)]
pub enum CallMode {
    /// The call raises its own error. It waits for the response, unless the client can tell that it will succeed.
    Checked,
    /// The call never waits. Its error comes from its `Pending` result, or from a later call.
    Pipelined,
    /// As `Pipelined`, but the caller will wait for the `Pending` result, so no other call reports its error.
    Awaited,
}

impl Session {
    #[inline]
    pub fn has_room(&self) -> bool {
        self.in_flight_bytes < WINDOW_BYTES
    }

    #[inline]
    pub fn will_succeed(&self, call: &Call) -> bool {
        self.validator.will_succeed(call).unwrap_or(false)
    }

    #[inline]
    pub fn can_update(&self, object: &ObjectInstanceHandle, attributes: impl Iterator<Item = AttributeHandle>) -> bool {
        self.validator.can_update(object, attributes)
    }

    /// Queues a call. If the slot that is returned `is_awaited`, the caller must wait for the response.
    #[inline]
    pub fn send(&mut self, call: &Call, mode: CallMode) -> Result<Option<Arc<ResultSlot>>> {
        self.failures.report()?;
        self.check_open()?;
        if !self.validator.will_succeed(call)? {
            return self.send_other(call, mode);
        }
        let (count, bytes) = self.push_call(call)?;
        if bytes > self.message_limit {
            return Ok(self.expect_unverified(call, mode, count, bytes));
        }
        if !call.service().is_send() {
            self.validator.on_verified(call, &().into());
        }
        Ok(self.expect_verified(call, mode, count, bytes))
    }

    /// See `Batch::try_send`.
    #[inline]
    pub fn try_send(&mut self, call: &Call) -> Option<Pending<()>> {
        let is_ready =
            self.has_room() && !self.has_full_batch() && self.failures.is_empty() && self.check_open().is_ok();
        if !(is_ready && call.service().is_send() && self.will_succeed(call)) {
            return None;
        }
        let bytes = self.encode(call).ok().filter(|bytes| *bytes <= self.message_limit)?;
        let count = self.push_encoded(bytes);
        Some(Pending::new(self.expect_verified(call, CallMode::Checked, count, bytes)))
    }

    /// Queues a call that is no verified send or advance.
    #[inline(never)]
    fn send_other(&mut self, call: &Call, mode: CallMode) -> Result<Option<Arc<ResultSlot>>> {
        if self.arrivals.is_none()
            && let Some(reply) = self.lookups.answer(call)
        {
            self.validator.on_success(call, &reply);
            return Ok(Some(Arc::new(ResultSlot { call: 0, is_awaited: true, result: Ok(reply).into() })));
        }
        if self.validator.needs_lookahead(call) {
            self.send_internal(&Call::QueryLookahead {})?;
        }
        if let Some(request) = self.lookups.request_before(call) {
            self.send_internal(&request)?;
        }
        let created = Leased::by(call.service()).filter(|_| self.validator.verifies_changes);
        // A restore that the federate has not seen the end of may have ended the lease.
        let choice = created.filter(|_| self.validator.is_running()).and_then(|kind| self.leases.take(kind));
        let with_choice = choice.and_then(|number| lease::with_choice(call, number));
        let (count, bytes) = self.push_call(with_choice.as_ref().unwrap_or(call))?;
        let reply = match (created, choice.filter(|_| with_choice.is_some())) {
            (Some(kind), Some(number)) => Some(kind.reply(number)),
            (Some(kind), None) => {
                self.leases.leave_to_rti(kind, count);
                None
            }
            (None, _) => Some(().into()),
        };
        let is_verified = bytes <= self.message_limit
            && self.validator.will_accept_change(call)
            && (mode != CallMode::Checked || self.wait_policy.skips_wait(call.service(), Instant::now()));
        let Some(reply) = reply.filter(|_| is_verified && self.unverified_calls == 0) else {
            return Ok(self.expect_unverified(call, mode, count, bytes));
        };
        self.validator.on_verified(call, &reply);
        let slot = self.expect_verified(call, mode, count, bytes);
        let answered = || Arc::new(ResultSlot { call: count, is_awaited: false, result: Ok(reply).into() });
        Ok(slot.or_else(|| created.map(|_| answered())))
    }

    /// Returns the position of the call's frame in the send log, and its size.
    #[inline]
    fn push_call(&mut self, call: &Call) -> Result<(u64, usize)> {
        let bytes = self.encode(call)?;
        Ok((self.push_encoded(bytes), bytes))
    }

    /// Encodes a call into the scratch buffer, and returns the size of its frame.
    #[inline]
    fn encode(&mut self, call: &Call) -> Result<usize> {
        let message = self.scratch.call(call, self.validator.time_type())?;
        let (service, bytes) = (call.service(), HEADER_BYTES + message.size());
        if bytes > i32::MAX as usize {
            return Err(
                exception!(RtiInternalError, "{} has {bytes} bytes; a frame holds 2 GiB", service.name()).into()
            );
        }
        Ok(bytes)
    }

    #[inline]
    fn push_encoded(&mut self, bytes: usize) -> u64 {
        self.acknowledge();
        self.in_flight_bytes += bytes;
        self.log.push_message(FrameType::CallRequest, None, &self.scratch)
    }

    #[inline]
    fn expect_verified(&mut self, call: &Call, mode: CallMode, count: u64, bytes: usize) -> Option<Arc<ResultSlot>> {
        let has_result = mode != CallMode::Checked
            || call.is_timestamped_send()
            || matches!(call, Call::DeleteObjectInstance { time: Some(_), .. });
        let (service, is_awaited) = (call.service(), mode == CallMode::Awaited);
        let slot = has_result.then(|| Arc::new(ResultSlot { call: count, is_awaited, result: OnceLock::new() }));
        let expected =
            InFlight { call: count, service, bytes, slot: slot.clone(), unverified: None, is_internal: false };
        self.in_flight.push_back(expected);
        slot
    }

    fn expect_unverified(&mut self, call: &Call, mode: CallMode, count: u64, bytes: usize) -> Option<Arc<ResultSlot>> {
        self.validator.on_send(call);
        self.lookups.on_send(call.service());
        if matches!(call, Call::ResignFederationExecution { .. } | Call::JoinFederationExecution { .. }) {
            self.leases = Leases::default();
        }
        self.unverified_calls += 1;
        let (service, is_awaited) = (call.service(), mode != CallMode::Pipelined);
        if is_awaited {
            self.wait_policy.on_wait(count);
        }
        let slot = Some(Arc::new(ResultSlot { call: count, is_awaited, result: OnceLock::new() }));
        let unverified = Some(Box::new(call.clone()));
        self.in_flight.push_back(InFlight {
            call: count,
            service,
            bytes,
            slot: slot.clone(),
            unverified,
            is_internal: false,
        });
        slot
    }

    /// See `Core::known_ownership`.
    pub fn known_ownership(&self, object: &ObjectInstanceHandle, attributes: &[AttributeHandle]) -> Option<Vec<bool>> {
        let is_due = self.unverified_calls == 0 && self.wait_policy.is_waiting_costly(Instant::now());
        is_due.then(|| attributes.iter().map(|attribute| self.validator.owns(object, *attribute)).collect())?
    }

    #[cold]
    fn send_internal(&mut self, call: &Call) -> Result<()> {
        self.send(call, CallMode::Awaited)?;
        self.in_flight.back_mut().into_iter().for_each(|query| query.is_internal = true);
        Ok(())
    }

    /// Makes the RTI send the responses that it is holding back in a [`lazy`] session.
    pub fn request_responses(&mut self) {
        if self.is_lazy && self.in_flight.back().is_some_and(|last| lazy::applies_to(last.service)) {
            self.push(FrameType::Heartbeat);
        }
    }

    /// Responses may come in any order, though the oldest call's usually comes first.
    #[inline]
    pub(super) fn remove_in_flight(&mut self, call: u64) -> Option<InFlight> {
        let removed = if self.in_flight.front()?.call == call {
            self.in_flight.pop_front()?
        } else {
            self.in_flight.remove(self.in_flight.binary_search_by_key(&call, |other| other.call).ok()?)?
        };
        self.in_flight_bytes -= removed.bytes;
        Some(removed)
    }

    #[inline]
    pub(super) fn complete(
        &mut self,
        InFlight { call, service, slot, unverified, is_internal, .. }: InFlight,
        result: Result<Reply, Exception>,
    ) {
        self.lookups.on_response(service, is_internal, &result);
        if unverified.is_some() {
            self.unverified_calls -= 1;
            self.wait_policy.on_response(call);
        }
        match (&result, unverified) {
            (Ok(_), None) => {}
            (Ok(reply), Some(unverified)) => {
                match reply {
                    Reply::Joined(joined) => {
                        self.membership =
                            Membership { number: self.membership.number + 1, time_type: joined.time_type };
                        self.failures.knows_of_resignation = false;
                    }
                    Reply::Configuration(result) => {
                        let has = |line| result.settings == SettingsResult::Applied && result.message.contains(line);
                        (self.is_lazy, self.takes_link_reports) = (has(lazy::SETTING), has(link_report::SETTING));
                        let limit = setting(&result.message, MESSAGE_BYTES).and_then(|bytes| bytes.parse().ok());
                        self.message_limit = limit.unwrap_or(usize::MAX);
                        let applied = Extensions::parse(&result.message);
                        self.takes_compressed_modules = applied.fom_modules;
                        // A gateway passes on the choices of the federate behind it, and makes none itself.
                        self.validator.verifies_changes = applied.leased_handles && self.arrivals.is_none();
                    }
                    _ => self.leases.on_response(call, reply),
                }
                self.validator.on_success(&unverified, reply);
            }
            (Err(exception), unverified) if self.arrivals.is_some() || is_internal => {
                self.validator.on_failure(service, exception.kind(), unverified.is_none())
            }
            (Err(exception), unverified) => {
                self.validator.on_failure(service, exception.kind(), unverified.is_none());
                self.failures.push(Failure::new(call, service, exception.clone(), slot.as_ref()), unverified.is_none());
            }
        }
        match &mut self.arrivals {
            _ if is_internal => {}
            None => _ = slot.inspect(|slot| _ = slot.result.set(result)),
            Some(arrivals) => arrivals.push_back(Arrival::Response(call, result)),
        }
    }
}
