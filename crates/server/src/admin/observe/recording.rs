//! The recorder's stream. It loses nothing and slows nobody: what the recorder has not taken waits in memory, and past
//! that in nameless files in the data directory.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::response::Response;
use futures_util::stream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use wshla_traffic::Frame;

use crate::auth::{Principal, Role};
use crate::backend::{TapItem, Watcher};
use crate::config::Limits;
use crate::http::{Context, Failure, InPath, stream_response};
use crate::runtime::{SHUTTING_DOWN, wall_clock};
use crate::state::ServerState;

/// How often a quiet stream says that it is complete so far.
const TICK: Duration = Duration::from_millis(100);

enum Piece {
    Memory(Vec<u8>),
    Disk(File, usize),
}

/// The sizes of the pieces that wait.
#[derive(Default)]
struct Backlog {
    memory: AtomicUsize,
    disk: AtomicUsize,
}

struct Spooler {
    server: Arc<ServerState>,
    principal: Arc<Principal>,
    pieces: mpsc::UnboundedSender<Piece>,
    backlog: Arc<Backlog>,
    /// The frames for the next piece.
    frames: Vec<u8>,
}

pub async fn serve(context: Context, name: InPath<String>) -> Result<Response, Failure> {
    let name = name?.0;
    context.check(Role::Observer, Some(&name), "record")?;
    let (server, principal) = (Arc::clone(&context.server), Arc::clone(context.principal()?));
    let ((sender, receiver), backlog) = (mpsc::unbounded_channel(), Arc::<Backlog>::default());
    let mut spooler = Spooler { server, principal, pieces: sender, backlog: Arc::clone(&backlog), frames: Vec::new() };
    // The tap must be open before the response says so.
    if let Ok(execution) = spooler.server.backend.local().find(&name) {
        execution.enter().await;
    }
    let attached = spooler.server.backend.record(&name)?;
    context.server.runtime.spawn(async move {
        spooler.run(&name, attached).await.map_or_else(Frame::Failure, |()| Frame::End).write(&mut spooler.frames);
        spooler.keep_in_memory();
    });
    let pieces = stream::unfold(Some((receiver, backlog)), async |state| {
        let (mut receiver, backlog) = state?;
        match receiver.recv().await?.content(&backlog).await {
            Ok(frames) => Some((frames, Some((receiver, backlog)))),
            Err(cause) => {
                let mut frames = Vec::new();
                Frame::Failure(format!("the server cannot read back what it has spooled: {cause}")).write(&mut frames);
                Some((frames, None))
            }
        }
    });
    Ok(stream_response(wshla_traffic::MEDIA_TYPE, pieces))
}

impl Piece {
    async fn content(self, backlog: &Backlog) -> io::Result<Vec<u8>> {
        match self {
            Self::Memory(frames) => {
                backlog.memory.fetch_sub(frames.len(), Relaxed);
                Ok(frames)
            }
            Self::Disk(mut file, size) => {
                backlog.disk.fetch_sub(size, Relaxed);
                let mut frames = vec![0; size];
                spawn_blocking(move || file.rewind().and_then(|()| file.read_exact(&mut frames)).map(|()| frames))
                    .await?
            }
        }
    }
}

impl Spooler {
    /// Runs until the federation ends, or fails with the reason.
    async fn run(
        &mut self,
        name: &str,
        mut attached: oneshot::Receiver<wshla_api::Result<Watcher>>,
    ) -> Result<(), String> {
        let mut watcher = loop {
            match timeout(TICK, &mut attached).await {
                Ok(watcher) => break watcher.map_err(|_| SHUTTING_DOWN)?.map_err(|refusal| refusal.to_string())?,
                Err(_) if self.server.runtime.shutdown.is_cancelled() => return Err(SHUTTING_DOWN.into()),
                Err(_) if self.principal.is_revoked() => return Err("the token was revoked".into()),
                Err(_) if self.server.backend.node_of_federation(name).await.is_ok_and(|node| node.is_some()) => {
                    return Err("the federation has been created on another node; start the recorder again".into());
                }
                Err(_) => self.enqueue(Some(wall_clock())).await?,
            }
        };
        let mut is_in_snapshot = true;
        loop {
            let before = wall_clock();
            match timeout(TICK, watcher.next()).await {
                _ if self.principal.is_revoked() => return Err("the token was revoked".into()),
                Ok(Some(TapItem::Batch(batch))) => {
                    is_in_snapshot = batch.is_in_snapshot;
                    match self.frames.is_empty() {
                        true => self.frames = batch.frames,
                        false => self.frames.extend_from_slice(&batch.frames),
                    }
                }
                Ok(Some(TapItem::Gap)) => return Err("the server's disk is slower than the federation".into()),
                Ok(None) => return watcher.failure().map_or(Ok(()), Err),
                Err(_) => {}
            }
            // A tick would say that the snapshot is complete.
            self.enqueue((!is_in_snapshot).then_some(before)).await?;
        }
    }

    fn keep_in_memory(&mut self) {
        self.backlog.memory.fetch_add(self.frames.len(), Relaxed);
        _ = self.pieces.send(Piece::Memory(std::mem::take(&mut self.frames)));
    }

    async fn enqueue(&mut self, complete_up_to: Option<u64>) -> Result<(), String> {
        if self.pieces.is_closed() {
            return Err("the recorder has gone".into());
        }
        complete_up_to.into_iter().for_each(|at| Frame::Tick(at).write(&mut self.frames));
        let (size, Limits { slow_bytes, spool_bytes, .. }) = (self.frames.len(), &self.server.config.limits);
        if self.backlog.memory.load(Relaxed) <= slow_bytes.saturating_mul(4) && self.backlog.disk.load(Relaxed) == 0 {
            // The buffer's spare capacity is not counted, so it is given back when pieces start to queue.
            if self.backlog.memory.load(Relaxed) > 0 {
                self.frames.shrink_to_fit();
            }
            self.keep_in_memory();
        } else if size >= *slow_bytes {
            if self.backlog.disk.fetch_add(size, Relaxed) > *spool_bytes {
                return Err(format!("the recorder is more than {spool_bytes} bytes behind the federation"));
            }
            let (frames, folder) = (std::mem::take(&mut self.frames), self.server.data_dir.path(""));
            let spool =
                move || tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&frames).map(|()| file));
            let file = spawn_blocking(spool).await.map_err(io::Error::other).flatten();
            let file =
                file.map_err(|cause| format!("the recorder lags, and the server cannot spool for it: {cause}"))?;
            _ = self.pieces.send(Piece::Disk(file, size));
        }
        Ok(())
    }
}
