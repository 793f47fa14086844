//! The task of one session. It moves bytes between the engine and one link after another.

use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use tokio::sync::mpsc;
use wshla_api::{Call, Edition, ExceptionKind, FomModule};
use wshla_engine::{Output, Request, Session, SessionInput, Unhandled};
use wshla_fedpro::websocket::Opcode;
use wshla_fedpro::{ProtocolError, Received, ResumeStatus};

use super::link::{Activity, Link};
use crate::backend::Membership;
use crate::proxy::{ConnectionInfo, Proxy};
use crate::runtime::{PING_INTERVAL, Peer, SHUTTING_DOWN, maybe};
use crate::state::ServerState;

/// A link is closed once it has carried this much for a federate that is not connected, or no longer.
const UNCONNECTED_BYTES: usize = 16 << 20;

pub struct Resume {
    pub link: Link,
    /// The number of the last frame that the client has read.
    pub last_received: u32,
    pub peer: Arc<Peer>,
}

pub struct SessionTask {
    id: u64,
    proxy: Proxy,
    link: Option<Link>,
    /// What has been read while the federate was not connected.
    unconnected_bytes: usize,
    /// Nothing more is read, and the task ends once all has been written.
    is_terminated: bool,
}

impl SessionTask {
    pub fn new(server: &Arc<ServerState>, id: u64, link: Link, info: ConnectionInfo) -> Self {
        let session = Session::for_frames(id, server.config.limits.of_session());
        let proxy = Proxy::new(Arc::clone(server), session, Edition::Hla4, info);
        Self { id, proxy, link: Some(link), unconnected_bytes: 0, is_terminated: false }
    }

    pub async fn run(mut self, mut resumes: mpsc::Receiver<Box<Resume>>) {
        let (server, session) = (Arc::clone(&self.proxy.server), Arc::clone(&self.proxy.session));
        let (resume_window, mut shutdown) = (server.config.resume_window, pin!(server.runtime.shutdown.cancelled()));
        // With a link it is the time of the next ping; without one, the end of the resume window.
        let mut timer = pin!(tokio::time::sleep(PING_INTERVAL));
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
            let (had_link, is_idle) = (self.link.is_some(), self.link.as_ref().is_some_and(Link::is_idle));
            let has_changed = |now: &Session| is_idle && now.must_transmit() || !may_receive && now.may_receive();
            let may_read = may_receive && !is_ending && self.proxy.membership.as_ref().is_none_or(Membership::has_room);
            let activity = tokio::select! {
                biased;
                () = session.wait_until(has_changed), if is_idle || !may_receive => continue,
                activity = maybe(self.link.as_mut().map(|link| link.activity(may_read))) => activity,
                Some(resume) = resumes.recv() => {
                    self.resume(*resume).await;
                    timer.set(tokio::time::sleep(if self.link.is_some() { PING_INTERVAL } else { resume_window }));
                    continue;
                }
                () = &mut timer => {
                    let Some(link) = &mut self.link else {
                        return self.proxy.close(&format!("its link stayed closed for {resume_window:?}"));
                    };
                    link.control(Opcode::Ping, &[]);
                    timer.set(tokio::time::sleep(PING_INTERVAL));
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
                    self.receive().await;
                    // The receivers write first, and the other sockets are read, before this one goes on.
                    tokio::task::yield_now().await;
                }
                Err(_) => self.link = None,
            }
            if had_link && self.link.is_none() {
                timer.set(tokio::time::sleep(resume_window));
            }
        }
        drop((resumes, self.proxy, session));
        _ = maybe(self.link.map(Link::finish)).await;
    }

    async fn resume(&mut self, Resume { mut link, last_received, peer }: Resume) {
        let session = &self.proxy.session;
        // A session that has shown no token must not escape the limits on its first connection by changing to another.
        if !self.proxy.has_connected() && !session.is_closed() && peer.is_unauthenticated() {
            _ = super::refuse_resume(link, self.id, ResumeStatus::InvalidSession).await;
            return;
        }
        peer.set_authenticated();
        if link.fill(|out| session.handle(SessionInput::Resume { last_received, out })).is_err() {
            self.link = None;
            _ = super::refuse_resume(link, self.id, ResumeStatus::TooFewBuffered).await;
            return;
        }
        self.link = Some(link);
        self.receive().await;
    }

    /// Handles all that has been read.
    async fn receive(&mut self) {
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
                    _ = self.proxy.session.handle(SessionInput::RefuseOversized { number, fault });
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
    }

    async fn receive_frames(&mut self, mut frames: Bytes) {
        while !frames.is_empty() && !self.is_terminated {
            let output = self.proxy.session.handle(SessionInput::Receive(&frames));
            // A panic in the engine leaves calls unanswered, so the link must close behind `connectionLost`.
            self.is_terminated = output.is_err();
            let Ok(Output::Unhandled(unhandled, rest)) = output else { return };
            let membership = self.proxy.membership.as_ref();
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
                Unhandled::Acknowledgement => membership.into_iter().for_each(Membership::forward_acknowledgements),
                Unhandled::Terminate => {
                    if let Some(membership) = membership {
                        Box::pin(membership.terminate()).await;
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
        let Err(mut refusal) = self.proxy.call(call, Some(request)).await else { return };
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

/// Only Pitch's Java adapter zips modules and names them by URL. It sends one of up to 1 KiB as it is, under its base
/// name, while the C++ adapter sends every file under the path that it was given.
fn looks_sent_by_java(module: &FomModule) -> bool {
    match module {
        FomModule::Zipped(_) => true,
        FomModule::Designator(url) => ["file:", "jar:", "http:", "https:"].iter().any(|it| url.starts_with(it)),
        FomModule::File { name, content } => content.len() <= 1024 && !name.contains(['/', '\\']),
    }
}
