//! The HLA 4 Federate Protocol, over TCP or WebSocket.

mod link;
mod session;
mod splice;
mod tunnel;

use std::collections::hash_map::Entry;
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use link::Link;
use parking_lot::Mutex;
use session::{Resume, SessionTask};
use tokio::sync::mpsc;
pub use tunnel::routes;
use wshla_engine::Session;
use wshla_fedpro::{
    Frame, FrameType, Framing, HEADER_BYTES, NO_NUMBER, PROTOCOL_VERSION, ProtocolError, ResumeStatus, SessionStatus,
};

use crate::proxy::{ConnectionInfo, Proxy};
use crate::runtime::Stream;
use crate::state::ServerState;

/// The task of each live session, by the session's id, for a link that resumes it.
#[derive(Default)]
pub struct Sessions(Mutex<HashMap<u64, mpsc::Sender<Box<Resume>>>>);

/// Takes a session off the list when its task ends.
struct Listed<'a>(&'a Sessions, u64);

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        self.0.0.lock().remove(&self.1);
    }
}

impl Sessions {
    /// Serves a recovered session, which has no link. After a power loss, two federations may both have a session that was
    /// moving between them, and then the first is served.
    pub fn adopt(self: &Arc<Self>, proxy: Proxy) {
        let (id, (sender, resumes)) = (proxy.session.read(Session::frames_id), mpsc::channel(1));
        match self.0.lock().entry(id) {
            Entry::Vacant(entry) => entry.insert(sender),
            Entry::Occupied(_) => return,
        };
        let (all, runtime, task) = (Arc::clone(self), proxy.server.runtime.clone(), SessionTask::recovered(id, proxy));
        runtime.spawn(runtime.shutdown_tasks.track_future(async move {
            let _listed = Listed(&all, id);
            task.run(resumes).await;
        }));
    }

    /// Serves a new link, whose first frame opens a session or resumes one.
    pub async fn serve(
        &self,
        server: &Arc<ServerState>,
        stream: Box<dyn Stream>,
        framing: Framing,
        info: ConnectionInfo,
    ) -> io::Result<()> {
        let mut link = Link::new(stream, framing);
        let opening = tokio::time::timeout(server.config.limits.handshake_time, link.opening()).await??;
        let (session, word) = (opening.session, opening.word);
        let is_full = self.0.lock().len() >= server.config.limits.connections;
        match opening.kind {
            FrameType::NewSession if word == PROTOCOL_VERSION && !is_full => {
                let id = getrandom::u64().map_err(io::Error::other)?.max(1);
                let (sender, resumes) = mpsc::channel(1);
                self.0.lock().insert(id, sender);
                let _listed = Listed(self, id);
                server.runtime.shutdown_tasks.track_future(SessionTask::new(server, id, link, info).run(resumes)).await;
                Ok(())
            }
            FrameType::NewSession => {
                let status =
                    [if is_full { SessionStatus::OutOfResources } else { SessionStatus::UnsupportedVersion } as u32];
                link.refuse(Frame::unnumbered(FrameType::NewSessionStatus, 0, &status)).await
            }
            FrameType::ResumeRequest => {
                let resume = Box::new(Resume { link, request: opening.resume_request()?, peer: info.peer });
                let sender = self.0.lock().get(&session).cloned();
                let refused = match sender {
                    Some(sender) => sender.send(resume).await.err().map(|error| error.0),
                    None => Some(resume),
                };
                let Some(resume) = refused else { return Ok(()) };
                // A longer request comes from another node, which asks all nodes itself.
                match opening.frame.len() <= HEADER_BYTES + 8 {
                    true => Box::pin(splice::resume(server, session, *resume)).await,
                    false => refuse_resume(resume.link, session, ResumeStatus::InvalidSession).await,
                }
            }
            other => Err(io::Error::other(ProtocolError::Unexpected(other))),
        }
    }
}

async fn refuse_resume(link: Link, session: u64, status: ResumeStatus) -> io::Result<()> {
    link.refuse(Frame::unnumbered(FrameType::ResumeStatus, session, &[status as u32, NO_NUMBER])).await
}
