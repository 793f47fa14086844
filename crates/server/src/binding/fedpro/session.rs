//! The task of one session. It moves bytes between the engine and one link after another.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc;
use wshla_api::{Call, Edition, ExceptionKind, FomModule};
use wshla_engine::{Output, Request, Session, SessionInput, Unhandled};
use wshla_fedpro::link_report::LinkClosure;
use wshla_fedpro::{ProtocolError, Received, ResumeRequest, ResumeStatus};

use super::link::{Activity, Link};
use crate::backend::{Membership, SessionHandle};
use crate::proxy::{ConnectionInfo, Proxy};
use crate::runtime::{Peer, SHUTTING_DOWN, every, is_reset, maybe, yield_after_input};
use crate::state::ServerState;

/// A link is closed once it has carried this much for a federate that is not connected, or no longer.
const UNCONNECTED_BYTES: usize = 16 << 20;

pub struct Resume {
    pub link: Link,
    pub request: ResumeRequest,
    pub peer: Arc<Peer>,
}

pub struct SessionTask {
    id: u64,
    proxy: Proxy,
    link: Option<Link>,
    /// The other end of the link, until its closure has been reported.
    peer: Option<Arc<Peer>>,
    /// What has been read while the federate was not connected.
    unconnected_bytes: usize,
    /// Nothing more is read, and the task ends once all has been written.
    is_terminated: bool,
    /// The calls that the last server had read and not answered. They are run once the session has resumed.
    unanswered: Vec<(Request, Option<Call>)>,
}

impl SessionTask {
    pub fn new(server: &Arc<ServerState>, id: u64, link: Link, info: ConnectionInfo) -> Self {
        let session = Session::for_frames(id, server.config.limits.of_session());
        let peer = Some(Arc::clone(&info.peer));
        let proxy = Proxy::new(Arc::clone(server), session, Edition::Hla4, info);
        Self { id, proxy, link: Some(link), peer, unconnected_bytes: 0, is_terminated: false, unanswered: Vec::new() }
    }

    pub fn recovered(id: u64, proxy: Proxy) -> Self {
        proxy.session.await_resume(proxy.server.config.resume_window);
        let unanswered = proxy.session.read(Session::unanswered);
        Self { id, proxy, link: None, peer: None, unconnected_bytes: 0, is_terminated: false, unanswered }
    }

    pub async fn run(mut self, mut resumes: mpsc::Receiver<Box<Resume>>) {
        let (server, session) = (Arc::clone(&self.proxy.server), Arc::clone(&self.proxy.session));
        let (resume_window, ping_interval) = (server.config.resume_window, server.config.ping_interval);
        let mut shutdown = pin!(server.runtime.shutdown.cancelled());
        // With a link it is the time of the next ping; without one, the end of the resume window.
        let mut timer = pin!(tokio::time::sleep(if self.link.is_some() { ping_interval } else { resume_window }));
        session.enter().await;
        self.receive().await;
        loop {
            let (must_transmit, may_receive, is_closed) =
                session.read(|session| (session.must_transmit(), session.may_receive(), session.is_closed()));
            // A federate that is told of its loss ends the session itself. If the link closed first, Pitch's client
            // would drop the callbacks that it has not evoked, connectionLost among them.
            let is_ending = self.is_terminated || is_closed && server.runtime.shutdown.is_cancelled();
            match &mut self.link {
                Some(link) if link.is_idle() && is_ending && !must_transmit => break,
                Some(link) if link.is_idle() => {
                    link.fill(|frames| _ = must_transmit.then(|| session.handle(SessionInput::Transmit(frames))));
                }
                None if self.is_terminated || !self.proxy.is_connected() => return,
                _ => {}
            }
            if let Some(peer) = self.peer.take_if(|_| self.link.is_none()) {
                let closure = LinkClosure { resume_window, is_by_peer: !peer.is_unreachable() };
                _ = session.handle(SessionInput::Link(Some(closure)));
                timer.set(tokio::time::sleep(resume_window));
            }
            let (has_link, is_idle) = (self.link.is_some(), self.link.as_ref().is_some_and(Link::is_idle));
            let has_changed = |now: &Session| {
                is_idle && now.must_transmit() || !may_receive && now.may_receive() || !has_link && now.is_closed()
            };
            let may_read = may_receive && !is_ending && self.proxy.membership.as_ref().is_none_or(Membership::has_room);
            let activity = tokio::select! {
                biased;
                () = session.wait_until(has_changed), if is_idle || !may_receive || !has_link => continue,
                activity = maybe(self.link.as_mut().map(|link| link.activity(may_read))) => activity,
                Some(resume) = resumes.recv() => {
                    if self.resume(*resume).await {
                        timer.set(tokio::time::sleep(ping_interval));
                    }
                    continue;
                }
                () = &mut timer => {
                    let Some(link) = &mut self.link else {
                        return self.proxy.close(&format!("its link stayed closed for {resume_window:?}"));
                    };
                    keep_alive(link, &session, may_read);
                    timer.set(tokio::time::sleep(ping_interval));
                    continue;
                }
                () = &mut shutdown, if !is_ending => {
                    self.proxy.close(SHUTTING_DOWN);
                    continue;
                }
            };
            match activity {
                Ok(Activity::Written) => {}
                Ok(Activity::Read) => {
                    // The receivers write first, and the other sockets are read, before this one goes on.
                    yield_after_input(self.receive().await).await;
                }
                Err(cause) => Box::pin(self.close_link(&cause)).await,
            }
        }
        drop((resumes, self.proxy, session));
        _ = maybe(self.link.map(Link::finish)).await;
    }

    /// A write can fail while the last calls of a federate that has exited are still unread. Those are run first.
    async fn close_link(&mut self, cause: &io::Error) {
        while let Some(link) = self.link.as_mut().filter(|_| is_reset(cause) && !self.is_terminated)
            && link.read().await.is_ok()
        {
            self.receive().await;
        }
        self.link = None;
    }

    /// Tells whether the link was accepted.
    async fn resume(&mut self, Resume { mut link, request, peer }: Resume) -> bool {
        let session = &self.proxy.session;
        // A session that has shown no token must not escape the limits on its first connection by changing to another.
        if !self.proxy.has_connected() && !session.is_closed() && peer.is_unauthenticated() {
            _ = super::refuse_resume(link, self.id, ResumeStatus::InvalidSession).await;
            return false;
        }
        peer.set_authenticated();
        if link.fill(|out| session.handle(SessionInput::Resume { request, out })).is_err() {
            self.link.take_if(|_| session.is_closed());
            _ = super::refuse_resume(link, self.id, ResumeStatus::TooFewBuffered).await;
            return false;
        }
        (self.link, self.peer) = (Some(link), Some(peer));
        for (request, call) in std::mem::take(&mut self.unanswered) {
            match call {
                Some(call) => Box::pin(self.call(request, call)).await,
                None => self.proxy.session.respond(Some(request), &Err(self.proxy.not_joined())),
            }
        }
        self.receive().await;
        true
    }

    /// Handles all that has been read, and gives its size.
    async fn receive(&mut self) -> usize {
        let mut read = 0;
        while let Some(link) = self.link.as_mut().filter(|_| !self.is_terminated) {
            link.inbound.limit = self.proxy.server.config.limits.message_bytes;
            match link.next_received() {
                Ok(None) => break,
                Ok(Some(Received::Frames(frames))) => {
                    read += frames.len();
                    self.receive_frames(frames).await;
                }
                Ok(Some(Received::Oversized { number, fault, .. })) => {
                    _ = self.proxy.session.handle(SessionInput::RefuseOversized { number, fault: fault.to_string() });
                }
                Ok(Some(Received::Close | Received::Ping(_))) => {
                    _ = link.close().await;
                    self.link = None;
                }
                Err(fault) => self.end_for(&fault),
            }
        }
        self.proxy.membership.iter().for_each(Membership::flush);
        self.unconnected_bytes = if self.proxy.is_connected() { 0 } else { self.unconnected_bytes + read };
        if self.unconnected_bytes > UNCONNECTED_BYTES {
            self.end_for_not_reading();
        }
        read
    }

    async fn receive_frames(&mut self, mut frames: Bytes) {
        while !frames.is_empty() && !self.is_terminated {
            let output = self.proxy.session.handle(SessionInput::Receive(&frames));
            // A panic in the engine leaves calls unanswered, so the link must close behind `connectionLost`.
            self.is_terminated = output.is_err();
            let Ok(Output::Unhandled(unhandled, rest)) = output else { return };
            let membership = self.proxy.membership.as_ref();
            // Another RTI must learn which callbacks the federate had seen when it sent what follows.
            membership.into_iter().for_each(Membership::forward_acknowledgements);
            match unhandled {
                Unhandled::Calls(mut calls) => {
                    for (request, call) in &mut calls {
                        let membership = self.proxy.membership.as_ref().filter(|_| call.service().needs_membership());
                        if !membership.is_some_and(|membership| membership.try_forward(call, *request)) {
                            Box::pin(self.call(*request, std::mem::replace(call, Call::Disconnect {}))).await;
                        }
                    }
                }
                Unhandled::Heartbeat(number) => {
                    if !membership.is_some_and(|membership| membership.try_forward_heartbeat(number)) {
                        _ = self.proxy.session.handle(SessionInput::AnswerHeartbeat(number));
                    }
                }
                Unhandled::Terminate => {
                    if let Some(membership) = membership {
                        let (session, interval) = (&self.proxy.session, self.proxy.server.config.ping_interval);
                        Box::pin(while_writing(&mut self.link, session, interval, membership.terminate())).await;
                    }
                    _ = self.proxy.session.handle(SessionInput::ConfirmTermination);
                    self.is_terminated = true;
                }
                Unhandled::Invalid(fault) => self.end_for(&fault),
                Unhandled::Overflow => self.end_for_not_reading(),
            }
            frames = rest;
        }
    }

    fn end_for(&mut self, fault: &ProtocolError) {
        self.proxy.close(&format!("it broke the Federate Protocol: {fault}"));
        self.is_terminated = true;
    }

    fn end_for_not_reading(&mut self) {
        self.proxy.close("it went on sending without reading its responses");
        (self.link, self.is_terminated) = (None, true);
    }

    async fn call(&mut self, mut request: Request, call: Call) {
        let is_java = match &call {
            Call::CreateFederationExecution { modules, .. } | Call::JoinFederationExecution { modules, .. } => {
                modules.iter().any(looks_sent_by_java)
            }
            _ => false,
        };
        let (session, interval) = (Arc::clone(&self.proxy.session), self.proxy.server.config.ping_interval);
        let call = self.proxy.call(call, Some(request));
        let Err(mut refusal) = while_writing(&mut self.link, &session, interval, call).await else { return };
        // A refused `connect` has set the edition too.
        request.edition = self.proxy.settings.edition;
        if request.edition == Edition::Evolved && refusal.kind() == ExceptionKind::InvalidFom {
            refusal = wshla_api::exception!(ErrorReadingFom, "{}", refusal.message());
        }
        // Pitch's Evolved adapter for Java knows these two by their HLA 4 names, and that for C++ by their 2010 names.
        if is_java && matches!(refusal.kind(), ExceptionKind::CouldNotOpenFom | ExceptionKind::ErrorReadingFom) {
            request.edition = Edition::Hla4;
        }
        self.proxy.session.respond(Some(request), &Err(refusal));
    }
}

fn keep_alive(link: &mut Link, session: &SessionHandle, is_reading: bool) {
    if link.tick(is_reading) {
        _ = session.handle(SessionInput::KeepAlive);
    }
}

/// Waits for work during which the link is not read, and goes on writing to it. Through a gateway, back-pressure can
/// make that work last for minutes.
async fn while_writing<T>(
    link: &mut Option<Link>,
    session: &SessionHandle,
    ping_interval: Duration,
    work: impl Future<Output = T>,
) -> T {
    let write = async |link: &mut Link| -> io::Result<Infallible> {
        let mut ping = every(ping_interval);
        loop {
            if link.is_idle() {
                link.fill(|frames| _ = session.handle(SessionInput::Transmit(frames)));
            }
            let is_idle = link.is_idle();
            tokio::select! {
                () = session.wait_until(Session::must_transmit), if is_idle => {}
                written = link.activity(false) => written.map(drop)?,
                _ = ping.tick() => keep_alive(link, session, false),
            }
        }
    };
    let mut work = pin!(work);
    tokio::select! {
        biased;
        result = &mut work => result,
        // The task's own next write fails as this one has.
        _ = maybe(link.as_mut().map(write)) => work.await,
    }
}

/// Only Pitch's Java adapter zips modules and names them by URL. It sends one of up to 1 KiB as it is, under its base
/// name, while the C++ adapter sends every file under the path that it was given.
fn looks_sent_by_java(module: &FomModule) -> bool {
    match module {
        FomModule::Zipped(_) => true,
        FomModule::Designator(url) => ["file:", "jar:", "http:", "https:"].iter().any(|it| url.starts_with(it)),
        FomModule::File { name, content } => content.len() <= 1024 && !name.contains(['/', '\\']),
    }
}
