//! A recorder's stream. It loses nothing and slows nobody, since what the recorder has not taken waits in a [`Spool`].
//!
//! A recorder that gives an id says how much it has taken, and can resume from there after a cut link. Its tap then keeps
//! all that is only in the spool's memory, so the journal has that, and it can resume after a crash too.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use foldhash::HashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep, timeout};
use wshla_api::{Result, exception};
use wshla_engine::Filter;
use wshla_traffic::Frame;

use super::spool::{Piece, Spool};
use super::{Execution, Local, TapItem, Watcher};
use crate::auth::Principal;
use crate::backend::Backend;
use crate::config::Config;
use crate::runtime::{SHUTTING_DOWN, wall_clock};
use crate::storage::{DataDir, random_hex};

/// How often a quiet stream says that it is complete so far.
const TICK: Duration = Duration::from_millis(100);
/// How long a suspension waits for the recorder of a federation that has ended.
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// The recordings that can be resumed.
pub type Recordings = Arc<Mutex<HashMap<RecordingId, Arc<Recording>>>>;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RecordingId {
    pub federation: String,
    /// The id of the recorder's token.
    pub principal: String,
    /// What the recorder has chosen.
    pub id: String,
}

#[derive(Default)]
pub struct Recording {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    spool: Spool,
    /// The time of day up to which the spool is complete.
    tick: Option<u64>,
    /// The frame that ends the stream, once that is known.
    last_frame: Option<Bytes>,
    /// Counts the readers. Only the latest is served.
    readers: u64,
    /// Set while there is no reader, to when it is given up.
    deadline: Option<Instant>,
}

/// One response to a recorder.
pub struct Reader {
    recording: Arc<Recording>,
    number: u64,
    principal: Arc<Principal>,
    offset: u64,
    last_tick: Option<u64>,
    /// `None` if the recorder cannot resume. What has been read then counts as taken.
    resume_window: Option<Duration>,
    has_ended: bool,
}

/// Moves one tap's traffic to its spool.
struct Spooler {
    recording: Arc<Recording>,
    config: Arc<Config>,
    data_dir: Arc<DataDir>,
    /// For the names of its files.
    key: String,
    listed: Option<(Recordings, RecordingId)>,
}

fn to_bytes(frame: Frame<'_>) -> Bytes {
    let mut bytes = Vec::new();
    frame.write(&mut bytes);
    bytes.into()
}

fn recorder_filter(resumable: Option<String>) -> Filter {
    Filter { is_recording: true, resumable, ..Filter::default() }
}

impl dyn Backend {
    /// Starts a recording, or resumes the one with this id at an offset.
    pub fn read_recording(
        self: Arc<Self>,
        federation: String,
        principal: &Arc<Principal>,
        id: Option<String>,
        offset: u64,
    ) -> Result<Reader> {
        let local = self.local();
        let id = id.map(|id| RecordingId { federation: federation.clone(), principal: principal.id.clone(), id });
        let resume_window = id.as_ref().map(|_| local.config.resume_window);
        if let Some(id) = id.as_ref().filter(|id| offset > 0 || local.find_recording(id).is_ok()) {
            return local.find_recording(id)?.read(principal, offset, resume_window);
        }
        let key = random_hex::<8>().map_err(|cause| exception!(RtiInternalError, "no random number: {cause}"))?;
        let text = id.as_ref().map(|id| serde_json::to_string(&(id, &key)).expect("it is plain text"));
        let (attached, spooler) = (self.record(&federation, recorder_filter(text))?, local.spooler(id, key));
        let reader = spooler.recording.read(principal, offset, resume_window);
        local.runtime.clone().spawn(async move {
            let watcher = spooler.wait_for_federation(&*self, &federation, attached).await;
            spooler.run(watcher).await;
        });
        reader
    }
}

impl Local {
    pub fn find_recording(&self, id: &RecordingId) -> Result<Arc<Recording>> {
        let found = self.recordings.lock().get(id).cloned();
        found
            .ok_or_else(|| exception!(NameNotFound, "the server no longer has this recording, so it cannot be resumed"))
    }

    /// No checkpoint holds what a recorder has yet to take of a federation that has ended. This blocks.
    pub(super) fn wait_for_ended_recordings(&self) -> Result<(), String> {
        let is_draining = |state: &State| state.last_frame.is_some() && state.deadline.is_none();
        let draining = || {
            let all = self.recordings.lock();
            all.iter().find(|(_, one)| is_draining(&one.state.lock())).map(|(id, _)| id.federation.clone())
        };
        let deadline = Instant::now() + LONGEST_DRAIN;
        while let Some(federation) = draining() {
            if Instant::now() > deadline {
                return Err(format!("{federation:?} has ended, and a recorder is still taking its last events"));
            }
            std::thread::sleep(TICK);
        }
        Ok(())
    }

    fn spooler(&self, id: Option<RecordingId>, key: String) -> Spooler {
        let recording = Arc::<Recording>::default();
        self.recordings.lock().extend(id.clone().map(|id| (id, Arc::clone(&recording))));
        let (config, data_dir) = (Arc::clone(&self.config), Arc::clone(&self.data_dir));
        Spooler { recording, config, data_dir, key, listed: id.map(|id| (Arc::clone(&self.recordings), id)) }
    }

    /// Has the recordings of a recovered federation wait for their recorders, and takes their files out of those given.
    pub(super) fn recover_recordings(&self, execution: &Arc<Execution>, files: &mut Vec<(String, Piece)>) {
        for (tap, text, unconfirmed) in execution.read(|engine| engine.resumable_taps()) {
            let kept = serde_json::from_str::<(RecordingId, String)>(&text);
            let watcher = Watcher::new(execution, recorder_filter(Some(text)), &self.config.limits, Some(tap));
            let Ok((id, key)) = kept else { continue };
            let own_files = files.extract_if(.., |(owner, _)| *owner == key).map(|(_, file)| file).collect();
            let (mut spool, spooler) = (Spool::recovered(unconfirmed.offset, own_files), self.spooler(Some(id), key));
            unconfirmed.batches.into_iter().for_each(|batch| spool.push(batch.0, None));
            let deadline = Some(Instant::now() + self.config.resume_window);
            spooler.recording.change(|state| *state = State { spool, deadline, ..State::default() });
            execution.placement.spawn(spooler.run(Ok(watcher)));
        }
    }
}

impl Recording {
    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_waiters();
    }

    fn read(
        self: &Arc<Self>,
        principal: &Arc<Principal>,
        offset: u64,
        resume_window: Option<Duration>,
    ) -> Result<Reader> {
        let State { spool, readers, deadline, .. } = &mut *self.state.lock();
        if !(spool.start()..=spool.end).contains(&offset) {
            let (start, end) = (spool.start(), spool.end);
            return Err(exception!(
                NameNotFound,
                "the server has this recording from offset {start} to {end}, not at {offset}"
            ));
        }
        (*readers, *deadline) = (*readers + 1, None);
        let (recording, principal) = (Arc::clone(self), Arc::clone(principal));
        Ok(Reader { recording, number: *readers, principal, offset, last_tick: None, resume_window, has_ended: false })
    }

    /// The recorder has the stream up to this offset.
    pub fn confirm(&self, offset: u64) {
        self.state.lock().spool.drop_before(offset);
    }

    /// The recorder wants no more.
    pub fn release(&self) {
        self.change(|state| (state.readers, state.deadline) = (state.readers + 1, Some(Instant::now())));
    }

    fn is_given_up(&self) -> bool {
        self.state.lock().deadline.is_some_and(|deadline| deadline <= Instant::now())
    }
}

impl Reader {
    /// The next frames, until the stream has ended or another reader has taken over.
    pub async fn next(&mut self) -> Option<Vec<Bytes>> {
        let (recording, tick_frame) = (Arc::clone(&self.recording), |at| to_bytes(Frame::Tick(at)));
        if self.resume_window.is_none() {
            recording.confirm(self.offset);
        }
        let failure = loop {
            let changed = recording.changed.notified();
            let (piece, tick, last_frame) = match &*recording.state.lock() {
                state if state.readers != self.number || self.has_ended => return None,
                _ if self.principal.is_revoked() => break "the token was revoked".into(),
                state if state.spool.start() > self.offset => break "more has been confirmed than was sent".into(),
                state => (state.spool.piece_at(self.offset), state.tick, state.last_frame.clone()),
            };
            if let Some(piece) = piece {
                let (from, tick) = (std::mem::replace(&mut self.offset, piece.end), piece.tick);
                self.last_tick = self.last_tick.max(tick);
                match piece.read(from).await {
                    Ok(frames) => return Some([frames].into_iter().chain(tick.map(tick_frame)).collect()),
                    Err(cause) => break format!("the server cannot read back what it has spooled: {cause}"),
                }
            } else if let Some(frame) = last_frame {
                self.has_ended = true;
                return Some(vec![frame]);
            } else if tick > self.last_tick {
                self.last_tick = tick;
                return Some(Vec::from_iter(tick.map(tick_frame)));
            }
            changed.await;
        };
        self.has_ended = true;
        Some(vec![to_bytes(Frame::Failure(failure))])
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let mut state = self.recording.state.lock();
        if state.readers == self.number {
            state.deadline = Some(Instant::now() + self.resume_window.unwrap_or_default());
        }
    }
}

const GONE: &str = "the recorder has gone";

impl Spooler {
    async fn wait_for_federation(
        &self,
        backend: &dyn Backend,
        name: &str,
        mut attached: oneshot::Receiver<Result<Watcher>>,
    ) -> Result<Watcher, String> {
        loop {
            let before = wall_clock();
            match timeout(TICK, &mut attached).await {
                Ok(watcher) => return watcher.map_err(|_| SHUTTING_DOWN)?.map_err(|refusal| refusal.to_string()),
                Err(_) if backend.local().runtime.shutdown.is_cancelled() => return Err(SHUTTING_DOWN.into()),
                Err(_) if self.recording.is_given_up() => return Err(GONE.into()),
                Err(_) if backend.node_of_federation(name).await.is_ok_and(|node| node.is_some()) => {
                    return Err("the federation has been created on another node; start the recorder again".into());
                }
                Err(_) => self.recording.change(|state| state.tick = Some(before)),
            }
        }
    }

    async fn run(self, watcher: Result<Watcher, String>) {
        let outcome = async { self.copy(watcher?).await }.await;
        let last_frame = to_bytes(outcome.map_or_else(Frame::Failure, |()| Frame::End));
        self.recording.change(|state| state.last_frame = Some(last_frame));
        if let Some((recordings, id)) = &self.listed {
            while !self.recording.is_given_up() {
                sleep(TICK).await;
            }
            recordings.lock().remove(id);
        }
    }

    /// Runs until the federation ends, or fails with the reason.
    async fn copy(&self, mut watcher: Watcher) -> Result<(), String> {
        let (mut is_in_snapshot, mut confirmed) = (watcher.has_unread().await, 0);
        while !self.recording.is_given_up() {
            let before = wall_clock();
            let frames = match timeout(TICK, watcher.next()).await {
                Ok(Some(TapItem::Batch(batch))) => {
                    is_in_snapshot = batch.is_in_snapshot;
                    batch.frames
                }
                Ok(Some(TapItem::Gap)) => return Err("the server's disk is slower than the federation".into()),
                Ok(None) => return watcher.failure().map_or(Ok(()), Err),
                Err(_) => Bytes::new(),
            };
            // A tick would say that the snapshot is complete.
            let tick = (!is_in_snapshot).then_some(before);
            self.recording.change(|state| {
                state.spool.push(frames, tick);
                state.tick = tick;
            });
            let in_memory_from = self.limit_memory().await?;
            if std::mem::replace(&mut confirmed, in_memory_from) != in_memory_from {
                watcher.confirm(confirmed).await;
            }
        }
        Err(GONE.into())
    }

    /// Moves pieces to the disk while too many are in memory, and gives the offset of the first that still is.
    async fn limit_memory(&self) -> Result<u64, String> {
        let (slow_bytes, spool_bytes) = (self.config.limits.slow_bytes as u64, self.config.limits.spool_bytes as u64);
        loop {
            let pieces = match &self.recording.state.lock().spool {
                spool if spool.end - spool.start_of_memory() <= slow_bytes.saturating_mul(4) => {
                    return Ok(spool.start_of_memory());
                }
                spool if spool.start_of_memory() - spool.start() > spool_bytes => {
                    return Err(format!("the recorder is more than {spool_bytes} bytes behind the federation"));
                }
                spool => spool.oldest_in_memory(slow_bytes),
            };
            let file = Piece::store(pieces, &self.data_dir, &self.key).await;
            let file =
                file.map_err(|cause| format!("the recorder lags, and the server cannot spool for it: {cause}"))?;
            self.recording.change(|state| state.spool.replace_with(file));
        }
    }
}
