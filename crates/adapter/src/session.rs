//! The RTI's end of one session of the Federate Protocol. Its link is a local socket, so it never resumes.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use bytes::{Buf, Bytes};
use rustix::event::{PollFd, PollFlags, poll};
use wshla_api::extensions::EVOLVED_SETTING;
use wshla_api::*;
use wshla_fedpro::message::{CallForm, Encoded, decode_call};
use wshla_fedpro::{Frame, FrameType, Frames, Framing, Inbound, Outgoing, Received, SendLog, SessionStatus, lazy};

use crate::Vendor;
use crate::ambassador::Ambassador;
use crate::wait::{Event, WaitChoice};

/// No callback is evoked while the federate has yet to take this many bytes of them. They then wait in the RTI.
const WINDOW_BYTES: usize = 4 << 20;
/// Lazy responses are written once there are this many bytes of them.
const LAZY_BYTES: usize = 16 << 10;
const SESSION_ID: u64 = 1;

pub struct Session<V> {
    socket: UnixStream,
    rti: Ambassador<V>,
    inbound: Inbound,
    log: SendLog,
    scratch: Encoded,
    unwritten: Outgoing,
    /// The send log has a frame that must not wait.
    is_urgent: bool,
    is_lazy: bool,
    is_over: bool,
    /// The count and the size of each callback that the federate has not taken.
    unacknowledged: VecDeque<(u64, usize)>,
    unacknowledged_bytes: usize,
    wait: WaitChoice,
}

impl<V: Vendor> Session<V> {
    pub fn new(socket: UnixStream, vendor: V) -> Self {
        let (scratch, unwritten, is_urgent, is_lazy, is_over, unacknowledged, unacknowledged_bytes) =
            Default::default();
        let (rti, inbound) = (Ambassador::new(vendor), Inbound::new(Framing::Plain, usize::MAX));
        let (log, wait) = (SendLog::new(SESSION_ID, 1), WaitChoice::new());
        #[rustfmt::skip]
        let session = Self {
            socket, rti, inbound, log, scratch, unwritten, is_urgent, is_lazy, is_over, unacknowledged,
            unacknowledged_bytes, wait,
        };
        session
    }

    pub fn run(mut self) -> io::Result<()> {
        // Linux otherwise lengthens each sleep by 50 µs, even one of no length.
        #[cfg(target_os = "linux")]
        rustix::thread::set_current_timer_slack(std::num::NonZero::new(1))?;
        self.socket.set_nonblocking(true)?;
        let mut served = Ok(());
        while served.is_ok() && !self.is_over {
            served = self.serve_once();
        }
        self.rti.leave();
        match served.and_then(|()| self.socket.set_nonblocking(false)).and_then(|()| self.write()) {
            Err(cause) if is_closed(&cause) => Ok(()),
            ended => ended,
        }
    }

    fn serve_once(&mut self) -> io::Result<()> {
        let may_evoke = self.rti.is_connected() && self.unacknowledged_bytes < WINDOW_BYTES;
        let (for_call, for_callback) = match may_evoke {
            false => (None, Duration::ZERO),
            true if self.wait.polls() => (Some(Duration::ZERO), Duration::ZERO),
            true if self.wait.expects_callback() => (Some(Duration::ZERO), self.wait.sleep()),
            true => (Some(self.wait.sleep()), Duration::ZERO),
        };
        let has_read = self.wait_for_socket(for_call)? && self.read()?;
        self.write()?;
        if may_evoke && self.rti.is_connected() && !self.is_over {
            // A call has changed what to expect.
            let is_outdated = has_read && !self.wait.expects_callback();
            self.evoke(if is_outdated { Duration::ZERO } else { for_callback });
            self.write()?;
        }
        Ok(())
    }

    /// Returns whether there may be something to read.
    fn wait_for_socket(&self, timeout: Option<Duration>) -> io::Result<bool> {
        let events = if self.unwritten.has_remaining() { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
        let timeout = timeout.map(|timeout| timeout.try_into().expect("a sleep is short"));
        match poll(&mut [PollFd::new(&self.socket, events)], timeout.as_ref()) {
            Err(rustix::io::Errno::INTR) => Ok(false),
            ready => Ok(ready? > 0),
        }
    }

    /// Reads once, and handles the frames. Returns whether anything has come.
    fn read(&mut self) -> io::Result<bool> {
        let len = match self.socket.read(self.inbound.space()) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => 0,
            read => read?,
        };
        self.inbound.fill(len);
        let mut last_call = None;
        while let Some(Received::Frames(frames)) = self.inbound.next_received().map_err(io::Error::other)? {
            for frame in Frames(&frames) {
                last_call = self.handle(&frames, frame.map_err(io::Error::other)?)?.or(last_call);
            }
        }
        if let Some(service) = last_call {
            self.wait.note(if service.is_send() { Event::Send } else { Event::OtherCall }, self.rti.advance.is_some());
        }
        Ok(len > 0)
    }

    /// Returns the service, if the frame is a call.
    fn handle(&mut self, frames: &Bytes, frame: Frame<'_>) -> io::Result<Option<Service>> {
        if frame.kind.is_hla() {
            self.log.last_received = frame.number;
        }
        match frame.kind {
            FrameType::CallRequest => return Ok(self.call(frames, frame)),
            FrameType::CallbackResponse => {
                let taken = self.log.count_of(frame.words::<1>().map_err(io::Error::other)?.0[0]);
                while let Some((_, size)) = self.unacknowledged.pop_front_if(|(count, _)| Some(*count) <= taken) {
                    self.unacknowledged_bytes -= size;
                }
            }
            FrameType::NewSession => {
                let status = [SessionStatus::Accepted as u32];
                self.unwritten.push(Frame::unnumbered(FrameType::NewSessionStatus, SESSION_ID, &status).into());
            }
            FrameType::Heartbeat => self.push_control(FrameType::HeartbeatResponse, frame.number),
            FrameType::TerminateSession => {
                // This brings the callbacks that the last calls have caused.
                _ = self.rti.call(&Call::QueryLogicalTime {});
                self.push_callbacks();
                self.rti.leave();
                self.push_control(FrameType::SessionTerminated, frame.number);
                self.is_over = true;
            }
            other => return Err(io::Error::other(wshla_fedpro::ProtocolError::Unexpected(other))),
        }
        Ok(None)
    }

    fn push_control(&mut self, kind: FrameType, answered: u32) {
        self.log.push(kind, Some(answered), &[]);
        self.is_urgent = true;
    }

    fn call(&mut self, frames: &Bytes, frame: Frame<'_>) -> Option<Service> {
        let (form, service, result) = match decode_call(frames, frame.payload, self.rti.time_type.unwrap_or_default()) {
            Ok((form, call)) => (form, Some(call.service()), self.run_call(&call)),
            Err(refusal) => (CallForm::of(frame.payload), None, Err(refusal)),
        };
        // These were evoked before the call was made.
        self.push_callbacks();
        let response = match &result {
            Ok(reply) => self.scratch.reply(form, reply),
            Err(refusal) => self.scratch.exception(form, refusal, self.rti.edition),
        };
        self.log.push_message(FrameType::CallResponse, Some(frame.number), response);
        self.is_urgent |= !(self.is_lazy && result.is_ok() && service.is_some_and(lazy::applies_to));
        service
    }

    fn run_call(&mut self, call: &Call) -> Result<Reply> {
        let Call::Connect { configuration, .. } = call else { return self.rti.call(call) };
        self.rti.call(call)?;
        let settings = configuration.as_ref().map_or("", |given| &given.settings);
        let has = |wanted| settings.lines().any(|line| line == wanted);
        self.is_lazy = has(lazy::SETTING);
        self.rti.edition = if has(EVOLVED_SETTING) { Edition::Evolved } else { Edition::Hla4 };
        let attribute_dimensions = Extensions::parse(settings).attribute_dimensions;
        let applied = Extensions { attribute_dimensions, ..Extensions::default() }.settings();
        let message = Vec::from_iter(applied.chain(self.is_lazy.then(|| lazy::SETTING.into()))).join("\n");
        let settings = SettingsResult::Applied;
        Ok(ConfigurationResult { configuration_used: true, address_used: true, settings, message }.into())
    }

    fn evoke(&mut self, timeout: Duration) {
        if self.rti.evoke(timeout) {
            self.wait.note(Event::Callback, self.rti.advance.is_some());
            self.push_callbacks();
        }
    }

    fn push_callbacks(&mut self) {
        for callback in self.rti.callbacks.drain(..) {
            let message = self.scratch.callback(&callback);
            let count = self.log.push_message(FrameType::CallbackRequest, None, message);
            self.unacknowledged.push_back((count, message.size()));
            self.unacknowledged_bytes += message.size();
            self.is_urgent = true;
            self.is_over |= callback.kind() == CallbackKind::ConnectionLost;
        }
    }

    /// Writes as much of what is due as the socket takes.
    fn write(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_urgent) || self.log.unsent_bytes() >= LAZY_BYTES {
            while self.log.unsent_bytes() > 0 {
                self.log.take(&mut self.unwritten);
            }
            self.log.forget_sent();
        }
        while self.unwritten.has_remaining() {
            let mut pieces = [IoSlice::new(&[]); 64];
            let count = self.unwritten.chunks_vectored(&mut pieces);
            match self.socket.write_vectored(&pieces[..count]) {
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                written => self.unwritten.advance(written?),
            }
        }
        Ok(())
    }
}

fn is_closed(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset)
}
