//! The journal of a running federation: when it takes a checkpoint, and what it does if the disk fails.
//!
//! A checkpoint is encoded on the federation's thread if that is quick, and written by another. Otherwise that other thread
//! does it all: it loads the last checkpoint, replays the log, and encodes its own copy of the engine.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use wshla_checkpoint::{Checkpoint, encode};
use wshla_engine::{Engine, Input, RULES};

use crate::checkpoint_file::{self, Head, LogHead, this_boot};
use crate::folder::Folder;
use crate::gate::SyncedLog;
use crate::log::{LogReader, LogWriter};
use crate::{Journals, Mode};

/// How much processor time a checkpoint may take on its federation's thread.
const LONGEST_STALL: Duration = Duration::from_millis(11);
/// How often a federation that is unprotected tries to start a new journal.
const RETRY_INTERVAL: Duration = Duration::from_secs(10);
/// While a checkpoint is being made, the log may grow by this much more than eight times its usual length.
const SPARE_LOG_BYTES: u64 = 1 << 30;

/// How long the log grows after a checkpoint of this size. A longer log makes checkpoints rarer, and recovery slower.
fn log_bytes_after(checkpoint_bytes: u64) -> u64 {
    (16 * checkpoint_bytes).clamp(4 << 20, 64 << 20).max(2 * checkpoint_bytes)
}

pub struct Journal {
    journals: Arc<Journals>,
    federation: String,
    files: Option<Files>,
    /// Why the federation is unprotected, and when a new journal is next tried, by the engine's clock.
    failure: Option<(String, Duration)>,
    is_outdated: bool,
}

/// How the next checkpoint is made.
enum Source {
    Encoded(Checkpoint),
    /// With the [`counts`] that the replay must arrive at.
    Replay([u64; 3]),
}

struct Files {
    folder: Folder,
    log: LogWriter,
    synced: Option<Arc<SyncedLog>>,
    /// The last checkpoint that is whole.
    last: Option<Written>,
    /// Gives the outcome of the checkpoint that another thread is making. That thread is not joined, since it may take long
    /// to free its memory.
    job: Option<Receiver<io::Result<Written>>>,
    is_cancelled: Arc<AtomicBool>,
}

#[derive(Clone, Copy)]
struct Written {
    /// Which of the folder's two checkpoints it is.
    place: usize,
    position: u64,
    log_bytes: u64,
    /// The next would probably take too long for the federation's own thread.
    is_slow: bool,
}

fn name_of(engine: &Engine) -> String {
    engine.federation().map(|federation| federation.name().into()).unwrap_or_default()
}

fn encode_in_full(engine: &Engine) -> Checkpoint {
    encode(engine, &|| false).expect("it is never given up")
}

#[cold]
fn encode_quickly(engine: &Engine) -> Option<Checkpoint> {
    let deadline = thread_time() + LONGEST_STALL;
    encode(engine, &|| thread_time() > deadline)
}

/// The processor time that this thread has had. On a busy machine, the time on the clock says little about its work.
#[cfg(unix)]
fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(unix))]
fn thread_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// Two engines that have had the same inputs agree on these.
fn counts(engine: &Engine) -> [u64; 3] {
    let stats = engine.stats();
    [stats.calls, stats.callbacks, stats.members]
}

impl Journals {
    /// Starts the journal of an engine, unless the mode is off. This blocks.
    pub fn start(self: &Arc<Self>, engine: &Engine) -> Option<Journal> {
        self.start_after(engine, None)
    }

    pub(crate) fn start_after(self: &Arc<Self>, engine: &Engine, former: Option<&Folder>) -> Option<Journal> {
        if self.mode == Mode::Off {
            return None;
        }
        let mut journal = Journal {
            journals: Arc::clone(self),
            federation: name_of(engine),
            files: None,
            failure: None,
            is_outdated: false,
        };
        let started = journal.begin(encode_in_full(engine), former).and_then(|()| {
            let job = journal.files.as_ref().and_then(|files| files.job.as_ref()).expect("it has begun");
            journal.finish_job(job.recv().ok())
        });
        _ = started.map_err(|cause| journal.fail(&cause, engine.now()));
        Some(journal)
    }
}

impl Journal {
    /// Must come before the engine is given the input.
    #[inline]
    pub fn append(&mut self, now: Duration, input: &Input<'_>) {
        let Some(Files { log, synced, .. }) = &mut self.files else { return };
        let appended = log.append(|start| input.to_record(now, start)).and_then(|()| {
            let Some(synced) = synced else { return Ok(()) };
            self.journals.gate.note_append(synced, log.end());
            synced.failure.get().map_or(Ok(()), |cause| Err(io::Error::other(cause.clone())))
        });
        _ = appended.map_err(|cause| self.fail(&cause, now));
    }

    /// Must come after the engine has handled an input and its events have been taken.
    #[inline]
    pub fn keep_short(&mut self, engine: &Engine) {
        let step = match &self.files {
            Some(Files { job: Some(job), log, last, .. }) => match job.try_recv() {
                Err(TryRecvError::Empty) => {
                    let (position, usual) = last.map_or((0, 0), |last| (last.position, last.log_bytes));
                    match log.end() - position > 8 * usual + SPARE_LOG_BYTES {
                        true => Err(io::Error::other("its checkpoints cannot keep up with its inputs")),
                        false => return,
                    }
                }
                outcome => self.finish_job(outcome.ok()),
            },
            Some(Files { log, last: Some(last), .. }) if log.end() - last.position > last.log_bytes => {
                let checkpoint = (!last.is_slow).then(|| encode_quickly(engine)).flatten();
                self.start_job(checkpoint.map_or_else(|| Source::Replay(counts(engine)), Source::Encoded))
            }
            None if self.failure.as_ref().is_some_and(|(_, retry_at)| engine.now() >= *retry_at) => self.retry(engine),
            _ => return,
        };
        _ = step.map_err(|cause| self.fail(&cause, engine.now()));
    }

    #[cold]
    fn retry(&mut self, engine: &Engine) -> io::Result<()> {
        self.failure.iter_mut().for_each(|(_, retry_at)| *retry_at = engine.now() + RETRY_INTERVAL);
        encode_quickly(engine).map_or(Ok(()), |checkpoint| self.begin(checkpoint, None))
    }

    fn begin(&mut self, checkpoint: Checkpoint, former: Option<&Folder>) -> io::Result<()> {
        let Journals { root, mode, gate, .. } = &*self.journals;
        let folder = Folder::create(root, former)?;
        let open = || {
            Ok((LogWriter::create(&folder.log())?, (*mode == Mode::Sync).then(|| gate.add_log(&folder)).transpose()?))
        };
        let (log, synced) = open().inspect_err(|_: &io::Error| _ = folder.remove())?;
        self.files = Some(Files { folder, log, synced, last: None, job: None, is_cancelled: Arc::default() });
        self.start_job(Source::Encoded(checkpoint))
    }

    /// Has another thread write the checkpoint for the present end of the log.
    fn start_job(&mut self, source: Source) -> io::Result<()> {
        let files = self.files.as_mut().expect("it has begun");
        let (folder, last, is_cancelled) = (files.folder.clone(), files.last, Arc::clone(&files.is_cancelled));
        let (federation, position, mode) = (self.federation.clone(), files.log.end(), self.journals.mode);
        let work = move || {
            let (checkpoint, is_slow) = match source {
                Source::Encoded(checkpoint) => (checkpoint, false),
                Source::Replay(expected) => {
                    let engine = replay_copy(&folder, last.expect("the first is encoded"), position, &is_cancelled)?;
                    if counts(&engine) != expected {
                        return Err(io::Error::other(
                            "a replay of its log gives another state, which is a fault in wshla",
                        ));
                    }
                    let started = thread_time();
                    (encode_in_full(&engine), thread_time() - started > LONGEST_STALL)
                }
            };
            let head =
                Head { federation, log: Some(LogHead { position, mode, rules: RULES.into(), boot: this_boot() }) };
            let place = last.map_or(0, |last| 1 - last.place);
            let path = if last.is_some() { folder.checkpoints()[place].clone() } else { folder.unfinished() };
            let bytes = checkpoint_file::write(&path, &head, &checkpoint, mode == Mode::Sync)?;
            if last.is_none() {
                (mode == Mode::Sync).then(|| crate::folder::open_private(&folder.log())?.sync_data()).transpose()?;
                folder.finish()?;
            }
            (mode == Mode::Sync).then(|| folder.sync()).transpose()?;
            Ok(Written { place, position, log_bytes: log_bytes_after(bytes), is_slow })
        };
        let (sender, job) = mpsc::channel();
        std::thread::Builder::new().name("wshla-journal".into()).spawn(move || _ = sender.send(work()))?;
        files.job = Some(job);
        Ok(())
    }

    /// There is no outcome if the other thread has panicked.
    #[cold]
    fn finish_job(&mut self, outcome: Option<io::Result<Written>>) -> io::Result<()> {
        let files = self.files.as_mut().expect("it has begun");
        files.job = None;
        let written = outcome.ok_or_else(|| io::Error::other("a fault in wshla has stopped its checkpoint"))??;
        files.last = Some(written);
        if self.failure.take().is_some() {
            tracing::info!(federation = self.federation, "protected again");
        }
        files.log.drop_before(written.position, written.log_bytes)
    }

    #[cold]
    fn fail(&mut self, cause: &io::Error, now: Duration) {
        self.remove_files();
        let cause = cause.to_string();
        if self.failure.as_ref().is_none_or(|(known, _)| *known != cause) {
            tracing::error!(federation = self.federation, "unprotected, so it would not survive a crash: {cause}");
        }
        self.failure = Some((cause, now + RETRY_INTERVAL));
    }

    /// Once this returns, they will never be replayed, unless it [is outdated](Self::is_outdated).
    fn remove_files(&mut self) {
        let Some(files) = self.files.take() else { return };
        files.is_cancelled.store(true, Ordering::Relaxed);
        self.is_outdated |= files.folder.remove_log(files.synced.is_some()).is_err();
        self.journals.remove_later(move || {
            _ = files.job.map(|job| job.recv());
            drop(files.log);
            _ = files.folder.remove();
        });
    }

    /// Why the federation would not survive a crash at present.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|(cause, _)| cause.as_str())
    }

    /// Whether its files have failed and could not be deleted either. A recovery would take the federation back in time, so
    /// it must not go on.
    #[inline]
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// The size of the records since the last checkpoint.
    pub fn log_bytes(&self) -> u64 {
        self.files.as_ref().map_or(0, |files| files.log.end() - files.last.map_or(0, |last| last.position))
    }

    /// Deletes the journal. One that is merely dropped stays on the disk, as after a crash.
    pub fn end(mut self) {
        self.remove_files();
    }

    /// Writes a checkpoint that needs no log. No output may leave from before this until it is dropped. This blocks.
    pub fn prepare_suspension(&self, engine: &Engine) -> io::Result<Suspension> {
        let folder = Folder::create(&self.journals.root, self.files.as_ref().map(|files| &files.folder))?;
        let (path, suspension) = (folder.unfinished(), Suspension { folder, is_kept: false });
        let head = Head { federation: self.federation.clone(), log: None };
        checkpoint_file::write(&path, &head, &encode_in_full(engine), true)?;
        suspension.folder.finish()?;
        suspension.folder.sync().map(|()| suspension)
    }
}

/// A checkpoint that the next recovery prefers to the federation's journal. Dropping it deletes it.
pub struct Suspension {
    folder: Folder,
    is_kept: bool,
}

impl Suspension {
    /// No more output may ever leave.
    pub fn keep(mut self) {
        self.is_kept = true;
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        if !self.is_kept {
            _ = self.folder.remove_durably();
        }
    }
}

fn replay_copy(folder: &Folder, last: Written, end: u64, is_cancelled: &AtomicBool) -> io::Result<Engine> {
    let mut engine: Engine =
        wshla_checkpoint::decode(&checkpoint_file::open(&folder.checkpoints()[last.place])?.read()?)?;
    let mut log = LogReader::open(&folder.log(), last.position)?;
    while log.position < end {
        if is_cancelled.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        engine.replay(log.next(end)?)?;
    }
    Ok(engine)
}
