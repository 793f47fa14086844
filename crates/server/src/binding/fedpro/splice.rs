//! A link that resumes a session of another node of the cluster, and from then on carries its frames as they are.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::timeout;
use wshla_fedpro::{Frame, FrameType, Framing, NO_NUMBER, Received, ResumeStatus};

use super::link::Link;
use super::session::Resume;
use crate::cluster::Node;
use crate::runtime::every;
use crate::state::ServerState;

/// Asks every other node for the session, since its 64-bit id has no room to name one. It is refused if none has it.
pub async fn resume(server: &ServerState, session: u64, resume: Resume) -> io::Result<()> {
    let Resume { link: mut client, request, peer } = resume;
    let ask = async |node: Arc<Node>| {
        let mut node_link = Link::new(node.route.open().await?, Framing::Plain);
        node_link.inbound.limit = usize::MAX;
        node_link.fill(|frames| frames.push(request.encode_for_node(session).into()));
        io::Result::Ok((node_link.opening().await?, node_link, node))
    };
    let handshake_time = server.config.limits.handshake_time;
    let asked = |node: Arc<Node>| async move {
        node.gone.clone().run_until_cancelled(timeout(handshake_time, ask(node))).await
    };
    let mut responses: FuturesUnordered<_> = server.backend.other_nodes().await.into_iter().map(asked).collect();
    let mut failure = None;
    while let Some(answer) = responses.next().await {
        match answer.map(|answer| answer.map_err(io::Error::from).flatten()) {
            Some(Ok((status, node_link, node))) if status.word != ResumeStatus::InvalidSession as u32 => {
                drop(responses);
                peer.set_authenticated();
                client.inbound.limit = server.config.limits.message_bytes;
                client.fill(|frames| frames.push(status.frame));
                let splice = splice(client, node_link, server.config.ping_interval);
                return node.gone.run_until_cancelled(splice).await.unwrap_or(Ok(()));
            }
            Some(Err(cause)) => failure = Some(cause),
            _ => {}
        }
    }
    match failure {
        // The client tries again, until that node is back or its lease has lapsed.
        Some(cause) => Err(cause),
        None => super::refuse_resume(client, session, ResumeStatus::InvalidSession).await,
    }
}

async fn splice(mut client: Link, mut node_link: Link, ping_interval: Duration) -> io::Result<()> {
    let mut ping = every(ping_interval);
    loop {
        let is_open = copy_frames(&mut node_link, &mut client)? & copy_frames(&mut client, &mut node_link)?;
        if !is_open {
            return client.close().await;
        }
        let (client_is_idle, node_is_idle) = (client.is_idle(), node_link.is_idle());
        tokio::select! {
            activity = client.activity(node_is_idle) => { activity?; }
            activity = node_link.activity(client_is_idle) => if activity.is_err() {
                return client.finish().await;
            },
            // The other node sends the frames that keep the session alive.
            _ = ping.tick() => { client.tick(true); }
        }
    }
}

/// Returns whether the link that was read is still open.
fn copy_frames(from: &mut Link, to: &mut Link) -> io::Result<bool> {
    if !to.is_idle() {
        return Ok(true);
    }
    to.fill(|out| {
        while let Some(received) = from.next_received().map_err(io::Error::other)? {
            match received {
                Received::Frames(frames) => out.push(frames),
                // An empty call takes its number, and is refused.
                Received::Oversized { session, number, .. } => {
                    let call =
                        Frame { kind: FrameType::CallRequest, number, session, last_received: NO_NUMBER, payload: &[] };
                    out.push(call.to_bytes().into());
                }
                Received::Close | Received::Ping(_) => return Ok(false),
            }
        }
        Ok(true)
    })
}
