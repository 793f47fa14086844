//! A session as threads share it.
//!
//! Whoever waits reads the socket itself. If several wait, one reads and the others wait for its news.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use event_listener::Event;
use parking_lot::{Condvar, Mutex};
use wshla_api::{Call, Callback, Credentials, exception};
use wshla_fedpro::{FrameType, lazy};
use wshla_net::BusyPoll;

use crate::dial::Dialer;
use crate::pending::Slot;
use crate::session::{CallMode, Phase, Session};
use crate::wait::{Blocking, Wait, block};
use crate::{Options, Result};

/// The longest that a send waits in the buffer.
pub const TICK: Duration = Duration::from_millis(1);
/// Sends are written at once, unless more than this many come within a tick. They are then gathered, and the background
/// thread ticks to write those that nobody waits on.
pub const LONE_SENDS: u32 = 3;

pub struct Shared {
    pub state: Mutex<State>,
    pub news: Event,
    /// Wakes the background thread.
    pub work: Condvar,
    credentials: Option<Credentials>,
}

pub struct State {
    pub session: Session,
    has_reader: bool,
    /// The sends since the last tick, or since `first_send` if there are no ticks.
    pub sends: u32,
    first_send: Instant,
    pub is_ticking: bool,
    linger: BusyPoll,
    /// A blocking caller lingers only if that would have been enough the last time.
    last_wait: Duration,
    pub is_closing: bool,
}

/// Ends the session when the last ambassador that the user holds is dropped.
pub struct Owner {
    shared: Arc<Shared>,
    /// Waited for by a blocking federate, so that its last sends are out before its process ends.
    pub background: Option<JoinHandle<()>>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.shared.state.lock().is_closing = true;
        self.shared.work.notify_one();
        _ = self.background.take().map(JoinHandle::join);
    }
}

/// The right to read the socket.
struct Reader<'a>(&'a Shared);

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.0.state.lock().has_reader = false;
        self.0.news.notify(usize::MAX);
    }
}

impl Shared {
    /// Opens a session. This blocks.
    pub fn open(url: &str, options: &Options) -> Result<(Arc<Self>, Owner)> {
        let mut dialer = Dialer::new(url, options).map_err(|cause| exception!(ConnectionFailed, "{cause}"))?;
        let authority = dialer.authority().to_owned();
        let failed = |cause: &str| exception!(ConnectionFailed, "no session with an RTI at {authority}: {cause}");
        let session = Session::new(dialer.dial().map_err(|cause| failed(&cause.to_string()))?);
        let state = Mutex::new(State {
            session,
            has_reader: false,
            sends: 0,
            first_send: Instant::now(),
            is_ticking: false,
            linger: BusyPoll::default(),
            last_wait: Duration::ZERO,
            is_closing: false,
        });
        let shared =
            Arc::new(Self { state, news: Event::new(), work: Condvar::new(), credentials: options.credentials() });
        let is_open =
            |session: &mut Session| Ok((session.phase != Phase::Opening && session.check_open().is_ok()).then_some(()));
        block(shared.until(&Blocking, wshla_net::TIMEOUT, is_open))
            .map_err(|error| failed(error.exception().message()))?
            .ok_or_else(|| failed("it does not answer"))?;
        let (for_thread, resume_window) = (Arc::clone(&shared), options.resume_window);
        let thread = std::thread::Builder::new()
            .name("wshla-client".into())
            .spawn(move || for_thread.attend(dialer, resume_window));
        let background = Some(thread.map_err(|cause| failed(&cause.to_string()))?);
        Ok((Arc::clone(&shared), Owner { shared, background }))
    }

    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        work(&mut self.state.lock().session)
    }

    /// Sees to it that what has been queued is written soon, although the caller may not wait.
    #[inline]
    fn dispatch(&self, state: &mut State) {
        state.sends = state.sends.saturating_add(1);
        if state.session.has_full_batch() {
            self.exchange(state, false);
        }
        if !state.is_ticking {
            self.write_or_start_ticking(state);
        }
    }

    fn write_or_start_ticking(&self, state: &mut State) {
        if state.first_send.elapsed() > TICK {
            (state.first_send, state.sends) = (Instant::now(), 1);
        }
        if state.sends <= LONE_SENDS {
            state.session.write();
        }
        self.tick_if_unsent(state);
    }

    pub fn tick_if_unsent(&self, state: &mut State) {
        if !state.is_ticking && (state.session.has_unsent() || state.session.is_broken()) {
            state.is_ticking = true;
            self.work.notify_one();
        }
    }

    /// Writes. Unless someone else is reading, it reads too if responses are due, or `always`.
    pub fn exchange(&self, state: &mut State, always: bool) {
        state.session.write();
        if !state.has_reader && (always || !state.session.is_settled()) {
            state.session.read();
        }
        if state.session.is_broken() {
            self.work.notify_one();
        }
    }

    /// Wakes the others who wait, since something that they wait for may have changed.
    pub fn stir(&self) {
        // Only the socket can wake the one who reads.
        let mut state = self.state.lock();
        state.session.push(FrameType::Heartbeat);
        self.dispatch(&mut state);
        self.news.notify(usize::MAX);
    }

    /// Waits until `ready` gives a value. `None` means that the timeout passed.
    pub async fn until<T, W: Wait>(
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
            let (awaited, is_lingering) = {
                let mut state = self.state.lock();
                let is_lingering = wait.blocks()
                    && state.last_wait < BusyPoll::TIME
                    && state.linger.pays(since, now)
                    && now - since < timeout;
                // While it lingers, the acknowledgement may yet go with the next call.
                if !is_lingering || state.has_reader && reader.is_none() {
                    state.session.acknowledge();
                }
                state.session.write();
                self.tick_if_unsent(&mut state);
                if !state.has_reader && !state.session.is_broken() {
                    (state.has_reader, reader) = (true, Some(Reader(self)));
                }
                let has_read = reader.is_some() && state.session.read();
                if has_read {
                    self.news.notify(usize::MAX);
                }
                if let Some(value) = ready(&mut state.session)? {
                    state.last_wait = now - since;
                    return Ok(Some(value));
                }
                state.session.check_open()?;
                // Tokio reports only new bytes, so the socket must be read until it would block before it is waited on.
                if has_read && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                    continue;
                }
                if state.session.is_broken() {
                    self.work.notify_one();
                    if let Some(reader) = reader.take() {
                        // This tells the others, among whom may be the thread that has to mend the link.
                        drop((state, reader));
                        continue;
                    }
                }
                let awaited = match reader {
                    Some(_) => Ok((state.session.socket(), state.session.is_blocked())),
                    None => Err(self.news.listen()),
                };
                (awaited, is_lingering)
            };
            if deadline.is_some_and(|deadline| now >= deadline) {
                return Ok(None);
            }
            match awaited {
                Ok(_) if is_lingering => {
                    let mut linger = self.state.lock().linger;
                    linger.give_way(now);
                    self.state.lock().linger = linger;
                }
                Ok((socket, writable)) => wait.for_socket(&socket, writable, deadline).await,
                Err(news) => wait.for_reader(news, deadline).await,
            }
        }
    }

    /// Waits for the responses that `is_done` needs.
    async fn until_answered(&self, wait: &impl Wait, is_done: impl Fn(&Session) -> bool) -> Result<()> {
        self.state.lock().session.prompt();
        self.until(wait, Duration::MAX, |session| Ok(is_done(session).then_some(()))).await.map(drop)
    }

    /// Makes a call. It has been answered on return if its slot is awaited.
    #[inline]
    pub async fn call(&self, wait: &impl Wait, call: &mut Call, patience: CallMode) -> Result<Option<Arc<Slot>>> {
        match call {
            Call::Connect { configuration, credentials } => {
                *credentials = credentials.take().or_else(|| self.credentials.clone());
                let settings = &mut configuration.get_or_insert_default().settings;
                *settings = [settings.as_str(), lazy::SETTING].join("\n").trim_start().to_owned();
            }
            // These are the last chances to learn that a pipelined call failed.
            Call::ResignFederationExecution { .. } | Call::Disconnect {} if patience == CallMode::Checked => {
                self.settle(wait).await?;
            }
            _ => {}
        }
        let slot = loop {
            {
                let mut state = self.state.lock();
                if state.session.has_room() {
                    let slot = state.session.send(call, patience)?;
                    if call.service().is_advance() {
                        // It ends a step's sends, so it is not worth waking the background thread to gather more.
                        state.session.write();
                    }
                    if slot.as_ref().is_none_or(|slot| !slot.is_awaited) {
                        self.dispatch(&mut state);
                    }
                    break slot;
                }
            }
            self.until_answered(wait, Session::has_room).await?;
        };
        if let Some(slot) = slot.as_ref().filter(|slot| slot.is_awaited) {
            self.answer(wait, slot).await?;
        }
        Ok(slot)
    }

    /// Waits for a call's response, and returns its exception if it has one.
    pub async fn answer(&self, wait: &impl Wait, slot: &Slot) -> Result<()> {
        if slot.result.get().is_none() {
            self.until_answered(wait, |_| slot.result.get().is_some()).await?;
        }
        if let Some(Err(exception)) = slot.result.get() {
            self.state.lock().session.claim(slot);
            return Err(exception.clone().into());
        }
        Ok(())
    }

    /// Waits until every call has been answered, and returns the first failure.
    pub async fn settle(&self, wait: &impl Wait) -> Result<()> {
        if !self.state.lock().session.is_settled() {
            self.until_answered(wait, Session::is_settled).await?;
        }
        self.state.lock().session.report_failure()
    }

    #[inline]
    pub async fn next_callback(&self, wait: &impl Wait, timeout: Duration) -> Result<Option<Callback>> {
        {
            let mut state = self.state.lock();
            if state.session.has_callback() {
                return state.session.take_callback();
            }
        }
        self.until(wait, timeout, Session::take_callback).await
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().is_closing
    }
}
