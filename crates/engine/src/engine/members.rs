//! The inputs of one session, and what follows from them in the federation: joins, calls, callbacks and losses.

use wshla_api::{Call, Reply, Result, exception};
use wshla_checkpoint::attached::Attached;
use wshla_fedpro::FrameType;
use wshla_rti::{Event as RtiEvent, MemberId};

use super::Engine;
use crate::input::{Event, JoinInput, Output, SessionInput};
use crate::named_callback::{NamedCallback, Names};
use crate::session::{Answer, CallId, JoinedMember, Session};
use crate::session_table::SessionId;

const ENDED_UNRESIGNED: &str = "it ended its session without resigning";

impl Engine {
    #[inline]
    pub(super) fn handle_session(&mut self, id: SessionId, input: SessionInput<'_>) -> Result<Output> {
        let was_closed = self.sessions[id].is_closed();
        let output = match input {
            SessionInput::Receive(frames) => Ok(self.receive(id, frames)),
            SessionInput::Transmit(out) => {
                self.sessions[id].queue.transmit(out);
                Ok(Output::None)
            }
            SessionInput::Call(call, call_id) => {
                let result = self.call(id, call);
                self.keep_answer(id, call_id, result)
            }
            SessionInput::Join(join) => {
                // The server adds to the refusal of a join, so it keeps that itself.
                let call_id = join.id;
                self.join(id, *join).and_then(|reply| self.keep_answer(id, call_id, Ok(reply)))
            }
            SessionInput::Fetch { after, most } => self.sessions[id].queue.fetch(after, most).map(Output::Callbacks),
            other => self.change_session(id, other).map(|()| Output::None),
        };
        if !was_closed && self.sessions[id].is_closed() {
            self.sessions.mark_changed(id);
            self.sessions.closed.push(id);
        }
        self.report_progress(id);
        self.backpressure.unblock_if_caught_up(id, &mut self.sessions);
        output
    }

    /// Handles the inputs that have no output. The server is told of each, since another task may be waiting for it.
    fn change_session(&mut self, id: SessionId, input: SessionInput<'_>) -> Result<()> {
        // The server has already been told of a session that has frames to send.
        let is_reported = !self.sessions[id].uses_names() && self.sessions[id].must_transmit();
        let session = if is_reported { &mut self.sessions[id] } else { self.sessions.mark_changed(id) };
        let queue = &mut session.queue;
        match input {
            SessionInput::Configure(settings) => (session.settings, queue.resign_reason) = (settings, None),
            SessionInput::Note { key, text: Some(text) } => _ = session.notes.insert(key.into(), text.into()),
            SessionInput::Note { key, text: None } => _ = session.notes.remove(key),
            SessionInput::Remember { id, status, body, last_callback } => {
                if matches!(session.answers.get(id), Ok(None)) {
                    session.answers.insert(id, Answer::Written(Box::new((status, Attached(body)))));
                }
                session.last_delivered = last_callback.unwrap_or(session.last_delivered);
            }
            SessionInput::Delivered(number) => session.last_delivered = number,
            SessionInput::Link(closure) => self.set_link(id, closure),
            SessionInput::Callbacks(callbacks) => {
                for callback in &*callbacks {
                    match queue.uses_names() {
                        true => queue.push_named(&NamedCallback::new(callback.clone(), None), None, false),
                        false => {
                            queue.push_encoded(callback, self.delivery.encoded.callback(callback), None, None, false)
                        }
                    };
                }
            }
            SessionInput::Done { request, id: call, report } => {
                request.inspect(|request| queue.frames_mut().respond_for_server(*request, &Ok(Reply::Done(()))));
                call.inspect(|call| session.answers.insert(*call, Answer::Done));
                report
                    .into_iter()
                    .for_each(|report| _ = queue.push_named(&NamedCallback::new(*report, None), None, false));
            }
            SessionInput::NamedCallback(named) => _ = queue.push_named(&named, None, false),
            SessionInput::Close { reason } => queue.close(reason),
            SessionInput::Abort { reason } => queue.abort(reason),
            SessionInput::RefuseOversized { number, fault } => {
                queue.frames_mut().log.last_received = number;
                let request = session.request(number);
                session.queue.frames_mut().respond(request, &Err(exception!(RtiInternalError, "{fault}")));
            }
            SessionInput::Respond(request, result) => queue.frames_mut().respond_for_server(request, &result),
            SessionInput::AnswerHeartbeat(number) => {
                queue.frames_mut().push_control(FrameType::HeartbeatResponse, Some(number));
            }
            SessionInput::KeepAlive => queue.frames_mut().keep_alive(),
            SessionInput::ConfirmTermination => {
                self.lose(id, ENDED_UNRESIGNED);
                self.backpressure.unblock(id, &mut self.sessions);
                self.sessions[id].queue.frames_mut().push_control(FrameType::SessionTerminated, None);
            }
            SessionInput::Resume { request, out } => {
                queue.resume(request, session.closed_link.is_none(), out)?;
                self.set_link(id, None);
            }
            SessionInput::Seen(number) => queue.acknowledgements.seen(number),
            SessionInput::Written(number) => queue.written(number),
            SessionInput::Acknowledge(number) => {
                queue.named().check_fetched(number)?;
                queue.acknowledge(number);
            }
            _ => unreachable!("it has an output"),
        }
        Ok(())
    }

    fn join(&mut self, id: SessionId, join: JoinInput) -> Result<Reply> {
        self.set_clock();
        let session = self.sessions.mark_changed(id);
        if session.is_closed() {
            return Err(session.not_joined());
        } else if session.membership.is_some() {
            return Err(exception!(FederateAlreadyExecutionMember, "resign from {:?} first", self.name));
        }
        self.free_name(&join)?;
        let (JoinInput { joiner, origin, principal, denied, request, .. }, session) = (join, &mut self.sessions[id]);
        let federation = self.federation.as_mut().ok_or_else(|| super::does_not_exist(&self.name))?;
        let (member, joined) = federation.join(joiner)?;
        federation.set_host(member, origin.address.ip().to_canonical().to_string());
        let name = String::from(federation.directory().federate_name(joined.federate).unwrap_or_default());
        self.events.push_back(Event::Joined { federate: name.clone(), origin });
        self.delivery.insert(member, id);
        session.membership = Some(JoinedMember { member, name, origin, principal, denied });
        session.settings.time_type = joined.time_type;
        session.queue.acknowledgements.forget_seqs();
        let reply = Ok(joined.into());
        request.inspect(|request| session.queue.frames_mut().respond_for_server(*request, &reply));
        reply
    }

    fn call(&mut self, id: SessionId, call: &mut Call) -> Result<Reply> {
        self.set_clock();
        let mut result = None;
        self.call_if_member(id, call, |_, given| result = Some(given));
        result.unwrap_or_else(|| Err(self.sessions[id].not_joined()))
    }

    #[inline]
    fn keep_answer(&mut self, id: SessionId, call: Option<CallId>, result: Result<Reply>) -> Result<Output> {
        if let Some(call) = call {
            let answer = match &result {
                Ok(Reply::Done(())) => Answer::Done,
                Ok(reply) => {
                    let rti = self.federation.as_ref().filter(|_| Names::are_needed_for(reply));
                    let names = rti.map(|rti| Names::of_reply(reply, rti.fom(), &rti.directory()).into());
                    Answer::Reply(Box::new((reply.clone(), names)))
                }
                Err(refusal) => Answer::Refusal(refusal.clone()),
            };
            self.sessions[id].answers.insert(call, answer);
        }
        result.map(Output::Reply)
    }

    /// Runs a call, and tells whether the session is a member. `respond` gets the result before any callback that the
    /// call causes is queued.
    #[inline(always)]
    pub(super) fn call_if_member(
        &mut self,
        id: SessionId,
        call: &mut Call,
        respond: impl FnOnce(&mut Session, Result<Reply>),
    ) -> bool {
        let session = &mut self.sessions[id];
        let (Some(federation), Some(JoinedMember { member, denied, .. })) = (&mut self.federation, &session.membership)
        else {
            return false;
        };
        let (member, was_blocked) = (*member, session.is_blocked);
        if let Err(refusal) = denied.check_call(call, federation, member) {
            respond(session, Err(refusal));
            return true;
        }
        respond(session, federation.call(member, call));
        self.call_count += 1;
        self.taps.prepare(federation, Some(member));
        let lagging = self.delivery.deliver(federation, &mut self.sessions, &mut self.taps, Some(id));
        if let Some(receiver) = lagging.filter(|_| !was_blocked) {
            self.backpressure.block(id, receiver, self.now, &mut self.sessions);
        }
        if self.handle_next_event() {
            self.deliver_until_idle();
        }
        true
    }

    /// Tells the RTI which callbacks a member may have seen, and which it surely has, and how many wait for it.
    #[inline]
    pub(super) fn report_progress(&mut self, id: SessionId) {
        let session = &self.sessions[id];
        if let (Some(federation), Some(member)) = (&mut self.federation, session.member()) {
            let acknowledgements = &session.queue.acknowledgements;
            federation.acknowledge(member, acknowledgements.last_sent_seq, acknowledgements.last_seen_seq);
            federation.report_backlog(member, acknowledgements.taken_bytes, acknowledgements.backlog_bytes());
        }
    }

    /// Delivers the RTI's callbacks and handles its events, until nothing more follows.
    pub(super) fn deliver_until_idle(&mut self) {
        loop {
            if let Some(federation) = &mut self.federation {
                self.taps.prepare(federation, None);
                self.delivery.deliver(federation, &mut self.sessions, &mut self.taps, None);
            }
            if !self.handle_next_event() {
                return;
            }
        }
    }

    /// Handles one event of the RTI or one closed session, and tells whether there was one.
    #[inline(always)]
    fn handle_next_event(&mut self) -> bool {
        if let Some(event) = self.federation.as_mut().and_then(|federation| federation.next_event()) {
            self.handle_event(event);
        } else if let Some(id) = self.sessions.closed.pop() {
            self.handle_closed(id);
        } else {
            return false;
        }
        true
    }

    #[inline(never)]
    fn handle_event(&mut self, event: RtiEvent) {
        let event = match event {
            RtiEvent::Left(member) => self.remove_member(member).map(|federate| Event::Resigned { federate }),
            RtiEvent::Store { ticket, label, snapshot } => Some(self.ask_storage(ticket, label, Some(snapshot.into()))),
            RtiEvent::Load { ticket, label } => Some(self.ask_storage(ticket, label, None)),
            RtiEvent::Report { federate, service, arguments, outcome } => {
                Some(Event::Report { federate, service, arguments, outcome })
            }
        };
        self.events.extend(event);
    }

    #[inline(never)]
    pub(super) fn handle_closed(&mut self, id: SessionId) {
        let reason = String::from(self.sessions[id].close_reason().unwrap_or_default());
        self.lose(id, &reason);
    }

    /// Resigns the session's federate by its directive, if it is joined, and reports it as lost.
    fn lose(&mut self, id: SessionId, reason: &str) {
        let Some(member) = self.sessions[id].member() else { return };
        let federate = self.remove_member(member).unwrap_or_default();
        self.federation.iter_mut().for_each(|federation| federation.lose(member, reason));
        self.lost_count += 1;
        self.events.push_back(Event::Lost { federate, reason: reason.into() });
    }

    /// Gives the name that the member joined with, unless it has been removed before. Nothing more can be sent to it,
    /// so nobody need wait for it.
    fn remove_member(&mut self, member: MemberId) -> Option<String> {
        let id = self.delivery.remove(member)?;
        self.backpressure.unblock_senders_of(id, &mut self.sessions);
        self.sessions[id].membership.take().map(|membership| membership.name)
    }

    pub(super) fn detach(&mut self, id: SessionId) -> Box<Session> {
        if self.sessions[id].membership.is_some() {
            self.sessions[id].queue.close(ENDED_UNRESIGNED);
            self.handle_closed(id);
        }
        self.backpressure.unblock(id, &mut self.sessions);
        self.sessions.remove(id)
    }
}
