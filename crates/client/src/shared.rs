//! A session that several threads or tasks share.
//!
//! A caller that waits reads the socket itself. If several wait, one of them is the reader, and notifies the others.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use event_listener::Event;
use parking_lot::{Condvar, Mutex};
use wshla_api::{Call, Callback, Credentials, Extensions, exception};
use wshla_fedpro::{FrameType, lazy};
use wshla_net::{BusyPoll, Process};

use crate::dial::Dialer;
use crate::link::Link;
use crate::pending::ResultSlot;
use crate::session::{CallMode, Phase, Session};
use crate::step_rhythm::StepRhythm;
use crate::wait::{Blocking, Wait, block};
use crate::watchdog::Watchdog;
use crate::{Options, Result};

/// The longest that a send waits in the buffer, unless it waits for an advance.
pub const TICK: Duration = Duration::from_millis(1);
/// Sends are written at once, unless more than this many come within a [`TICK`]. They are then batched, and the
/// background thread "ticks": it wakes once in each `TICK` to write the batch.
pub const UNBATCHED_SENDS: u32 = 3;

pub struct Shared {
    pub state: Mutex<State>,
    /// Notifies the waiting callers that the session has changed, or that the reader has left.
    pub changed: Event,
    pub wake_background: Condvar,
    credentials: Option<Credentials>,
    process: Process,
}

pub struct State {
    pub session: Session,
    has_reader: bool,
    /// The sends since the last tick, or since `first_send` if the background thread is not ticking.
    pub sends: u32,
    first_send: Instant,
    pub is_ticking: bool,
    /// While steps are quick, the background thread wakes often enough to write a send whose advance does not come.
    pub rhythm: StepRhythm,
    busy_poll: BusyPoll,
    pub is_closing: bool,
    pub resume_window: Duration,
}

/// Ends the session when the last ambassador that the user holds is dropped.
pub struct CloseGuard {
    shared: Arc<Shared>,
    /// A blocking federate joins this thread, so that its last sends are written before its process ends.
    pub background: Option<JoinHandle<()>>,
}

impl Drop for CloseGuard {
    fn drop(&mut self) {
        if self.shared.check_process().is_err() {
            return std::mem::forget(self.background.take());
        }
        self.shared.start_closing();
        _ = self.background.take().map(JoinHandle::join);
    }
}

/// Held by the one waiting caller that reads the socket.
struct ReaderGuard<'a>(&'a Shared);

impl Drop for ReaderGuard<'_> {
    fn drop(&mut self) {
        self.0.state.lock().has_reader = false;
        self.0.changed.notify(usize::MAX);
    }
}

impl Shared {
    /// Opens a session. This blocks.
    pub fn open(url: &str, options: &Options) -> Result<(Arc<Self>, CloseGuard)> {
        if options.response_timeout.is_zero() {
            return Err(exception!(ConnectionFailed, "response_timeout must be more than 0").into());
        }
        let mut dialer = Dialer::new(url, options).map_err(|cause| exception!(ConnectionFailed, "{cause}"))?;
        let place = format!("at {}", dialer.authority());
        Self::open_on(dialer.dial(), Some(dialer), &place, options)
    }

    /// Without a dialer, the session ends when its link breaks. `place` says where the RTI is.
    pub fn open_on(
        link: std::io::Result<Link>,
        dialer: Option<Dialer>,
        place: &str,
        options: &Options,
    ) -> Result<(Arc<Self>, CloseGuard)> {
        let failed = |cause: &str| exception!(ConnectionFailed, "no session with an RTI {place}: {cause}");
        let state = Mutex::new(State {
            session: Session::new(link.map_err(|cause| failed(&cause.to_string()))?),
            has_reader: false,
            sends: 0,
            first_send: Instant::now(),
            is_ticking: false,
            rhythm: StepRhythm::default(),
            busy_poll: BusyPoll::eager(),
            is_closing: false,
            resume_window: options.resume_window,
        });
        let shared = Arc::new(Self {
            state,
            changed: Event::new(),
            wake_background: Condvar::new(),
            credentials: options.credentials(),
            process: Process::current(),
        });
        let is_open =
            |session: &mut Session| Ok((session.phase != Phase::Opening && session.check_open().is_ok()).then_some(()));
        block(shared.wait_until(&Blocking, wshla_net::TIMEOUT, is_open))
            .map_err(|error| failed(error.exception().message()))?
            .ok_or_else(|| failed("it does not answer"))?;
        let (for_thread, watchdog) = (Arc::clone(&shared), Watchdog::new(options.response_timeout, dialer.is_some()));
        let thread = std::thread::Builder::new()
            .name("wshla-client".into())
            .spawn(move || for_thread.run_background(dialer.as_ref(), watchdog));
        let background = Some(thread.map_err(|cause| failed(&cause.to_string()))?);
        Ok((Arc::clone(&shared), CloseGuard { shared, background }))
    }

    /// Must come before the state is locked, since a thread that a forked process lacks may have held the lock.
    #[inline]
    pub fn check_process(&self) -> Result<()> {
        let cause = "this session belongs to the process that this one was forked from; connect again after the fork";
        if self.process.is_current() { Ok(()) } else { Err(exception!(NotConnected, "{cause}").into()) }
    }

    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        work(&mut self.state.lock().session)
    }

    /// As [`Self::with`], for work that may queue calls.
    #[inline]
    pub fn with_sends<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        let state = &mut *self.state.lock();
        let before = state.session.last_count();
        let result = work(&mut state.session);
        if state.session.last_count() != before {
            self.schedule_write(state);
        }
        result
    }

    /// Ensures that the queued frames are written within a [`TICK`], even if the caller never waits.
    #[inline]
    fn schedule_write(&self, state: &mut State) {
        state.sends = state.sends.saturating_add(1);
        if state.session.has_full_batch() {
            self.write_and_read(state, false);
        }
        if !state.is_ticking {
            self.write_or_start_ticking(state);
        }
    }

    /// An advance is the last send of a step, so there is nothing more to batch.
    fn end_step(&self, state: &mut State) {
        state.session.write();
        self.tick_if_unsent(state);
        let was_quick = state.rhythm.is_quick();
        state.rhythm.note_advance(Instant::now());
        if state.rhythm.is_quick() && !was_quick {
            self.wake_background.notify_one();
        }
    }

    fn write_or_start_ticking(&self, state: &mut State) {
        if state.first_send.elapsed() > TICK {
            (state.first_send, state.sends) = (Instant::now(), 1);
        }
        if state.sends <= UNBATCHED_SENDS {
            state.session.write();
        }
        self.tick_if_unsent(state);
    }

    pub fn tick_if_unsent(&self, state: &mut State) {
        if !state.is_ticking && (state.session.has_unsent() || state.session.is_broken()) {
            state.is_ticking = true;
            self.wake_background.notify_one();
        }
    }

    /// Writes, and then reads if responses are due or `must_read` is set, unless a waiting caller is the reader.
    pub fn write_and_read(&self, state: &mut State, must_read: bool) {
        state.session.write();
        if !state.has_reader && (must_read || !state.session.is_all_answered()) {
            state.session.read();
        }
        if state.session.is_broken() {
            self.wake_background.notify_one();
        }
    }

    /// Wakes every waiting caller, to check its condition again.
    pub fn wake_waiters(&self) {
        // Only the socket can wake the reader, so have the RTI answer a heartbeat.
        let mut state = self.state.lock();
        state.session.push(FrameType::Heartbeat);
        self.schedule_write(&mut state);
        self.changed.notify(usize::MAX);
    }

    /// Waits until `ready` gives a value. `None` means that the timeout passed.
    pub async fn wait_until<T, W: Wait>(
        &self,
        wait: &W,
        timeout: Duration,
        mut ready: impl FnMut(&mut Session) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let since = Instant::now();
        let deadline = since.checked_add(timeout);
        let mut reader = None;
        loop {
            let now = Instant::now();
            let mut wake = deadline;
            let (awaited, is_busy_polling) = {
                let mut state = self.state.lock();
                let is_busy_polling = wait.blocks() && state.busy_poll.should_poll(since, now) && now - since < timeout;
                // A reader that busy-polls holds the acknowledgement back, since it may still go with the next call.
                if !is_busy_polling || state.has_reader && reader.is_none() {
                    wake = wake.into_iter().chain(state.session.acknowledge_if_due(now)).min();
                }
                state.session.write();
                self.tick_if_unsent(&mut state);
                if !state.has_reader && !state.session.is_broken() {
                    (state.has_reader, reader) = (true, Some(ReaderGuard(self)));
                }
                let has_read = reader.is_some() && state.session.read();
                if has_read {
                    self.changed.notify(usize::MAX);
                }
                if let Some(value) = ready(&mut state.session)? {
                    state.busy_poll.note_wait(now - since);
                    return Ok(Some(value));
                }
                state.session.check_open()?;
                // Tokio reports only new bytes, so the socket must be read until it would block before it is waited on.
                if has_read && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                    continue;
                }
                if state.session.is_broken() {
                    self.wake_background.notify_one();
                    if let Some(reader) = reader.take() {
                        // This wakes the other waiters, which may include the background thread that must resume.
                        drop((state, reader));
                        continue;
                    }
                }
                let awaited = match reader {
                    Some(_) => Ok((state.session.socket(), state.session.is_blocked())),
                    None => Err(self.changed.listen()),
                };
                (awaited, is_busy_polling)
            };
            if deadline.is_some_and(|deadline| now >= deadline) {
                if timeout >= BusyPoll::DURATION {
                    self.state.lock().busy_poll.note_wait(timeout);
                }
                return Ok(None);
            }
            match awaited {
                Ok(_) if is_busy_polling => {
                    let mut busy_poll = self.state.lock().busy_poll;
                    busy_poll.yield_now(now);
                    self.state.lock().busy_poll = busy_poll;
                }
                Ok((socket, writable)) => wait.for_socket(&socket, writable, wake).await,
                Err(changed) => wait.for_reader(changed, wake).await,
            }
        }
    }

    /// Waits for the responses that `is_done` needs.
    async fn wait_for_responses(&self, wait: &impl Wait, is_done: impl Fn(&Session) -> bool) -> Result<()> {
        self.state.lock().session.request_responses();
        self.wait_until(wait, Duration::MAX, |session| Ok(is_done(session).then_some(()))).await.map(drop)
    }

    /// Makes a call, and waits for the response if it is `Checked` and its slot `is_awaited`.
    #[inline]
    pub async fn call(&self, wait: &impl Wait, call: &mut Call, mode: CallMode) -> Result<Option<Arc<ResultSlot>>> {
        self.check_process()?;
        match call {
            Call::Connect { configuration, credentials } => {
                *credentials = credentials.take().or_else(|| self.credentials.clone());
                let settings = &mut configuration.get_or_insert_default().settings;
                *settings = [settings.as_str(), lazy::SETTING].join("\n").trim_start().to_owned();
                let wanted =
                    Extensions { fom_names: true, fom_modules: true, leased_handles: true, ..Extensions::default() };
                settings.extend(wanted.settings().map(|line| format!("\n{line}")));
            }
            // These are the last chances to learn that a pipelined call failed.
            Call::ResignFederationExecution { .. } | Call::Disconnect {} if mode == CallMode::Checked => {
                self.flush(wait).await?;
            }
            _ => {}
        }
        let must_wait = |slot: &Arc<ResultSlot>| mode == CallMode::Checked && slot.is_awaited;
        let slot = loop {
            {
                let mut state = self.state.lock();
                if state.session.has_room() {
                    let slot = state.session.send(call, mode)?;
                    let waits_for_advance =
                        state.rhythm.is_quick() && call.is_timestamped_send() && !state.session.has_full_batch();
                    if call.service().is_advance() {
                        self.end_step(&mut state);
                    } else if !waits_for_advance && !slot.as_ref().is_some_and(must_wait) {
                        self.schedule_write(&mut state);
                    }
                    break slot;
                }
            }
            self.wait_for_responses(wait, Session::has_room).await?;
        };
        if let Some(slot) = slot.as_ref().filter(|slot| must_wait(slot)) {
            self.wait_for_result(wait, slot).await?;
        }
        Ok(slot)
    }

    /// Waits for a call's response, and returns its exception if it has one.
    pub async fn wait_for_result(&self, wait: &impl Wait, slot: &ResultSlot) -> Result<()> {
        self.check_process()?;
        if slot.result.get().is_none() {
            self.wait_for_responses(wait, |_| slot.result.get().is_some()).await?;
        }
        if let Some(Err(exception)) = slot.result.get() {
            self.state.lock().session.failures.mark_reported(slot);
            return Err(exception.clone().into());
        }
        Ok(())
    }

    /// Waits until every call has been answered, and returns the first failure.
    pub async fn flush(&self, wait: &impl Wait) -> Result<()> {
        self.check_process()?;
        if !self.state.lock().session.is_all_answered() {
            self.wait_for_responses(wait, Session::is_all_answered).await?;
        }
        self.state.lock().session.failures.report()
    }

    #[inline]
    pub async fn next_callback(&self, wait: &impl Wait, timeout: Duration) -> Result<Option<Callback>> {
        self.check_process()?;
        {
            let mut state = self.state.lock();
            if state.session.has_callback() {
                return state.session.take_callback();
            }
        }
        self.wait_until(wait, timeout, Session::take_callback).await
    }

    pub fn limit_resume_window(&self, limit: Duration) {
        let window = &mut self.state.lock().resume_window;
        *window = limit.min(*window);
    }

    /// Has the background thread end the session.
    pub fn start_closing(&self) {
        self.limit_resume_window(Options::EXIT_RESUME_WINDOW);
        self.state.lock().is_closing = true;
        self.wake_background.notify_one();
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().is_closing
    }
}
