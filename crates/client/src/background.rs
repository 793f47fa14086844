//! The background thread of a session. It writes batched sends, sends heartbeats, resumes after a broken link, and ends
//! the session.

use std::io;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use wshla_fedpro::FrameType;
use wshla_net::TIMEOUT;

use crate::dial::Dialer;
use crate::link::Link;
use crate::session::{Phase, Session};
use crate::shared::{Shared, State, TICK, UNBATCHED_SENDS};
use crate::step_rhythm::HOLD;
use crate::wait::{Blocking, block};
use crate::watchdog::Watchdog;

/// The pause between attempts to resume doubles up to this.
const MAX_BACKOFF: Duration = Duration::from_secs(1);

impl Shared {
    pub(crate) fn run_background(&self, dialer: Option<&Dialer>, mut watchdog: Watchdog) {
        let mut state = self.state.lock();
        loop {
            if state.session.phase == Phase::Open {
                watchdog.check(&mut state.session);
            }
            match state.session.phase {
                Phase::Ended(_) => break,
                Phase::Broken(ref cause) => match (dialer, cause.clone()) {
                    (Some(dialer), _) => self.resume(&mut state, dialer, &mut watchdog),
                    (None, cause) => state.session.end(&cause),
                },
                _ if state.is_closing => {
                    state.session.push(FrameType::TerminateSession);
                    if !self.wait_while(&mut state, Phase::Open, TIMEOUT.min(watchdog.response_timeout)) {
                        break;
                    }
                }
                _ if state.is_ticking => {
                    self.wake_background.wait_for(&mut state, TICK);
                    self.write_and_read(&mut state, false);
                    state.is_ticking = std::mem::take(&mut state.sends) > UNBATCHED_SENDS || state.session.has_unsent();
                }
                _ if state.rhythm.is_quick() => {
                    self.wake_background.wait_for(&mut state, HOLD);
                    state.rhythm.check(Instant::now());
                    self.write_and_read(&mut state, false);
                }
                // An idle link is read too, so that the session can resume from a break while the federate computes.
                _ => {
                    state.session.write();
                    if !self.wake_background.wait_for(&mut state, watchdog.check_interval()).timed_out() {
                        continue;
                    }
                    state.session.acknowledge();
                    self.write_and_read(&mut state, true);
                }
            }
        }
        state.session.end("it was closed");
        while state.is_closing
            && let Err(unreported) = state.session.failures.report()
        {
            tracing::error!("an ambassador was dropped before it could report this: {unreported}");
        }
        self.changed.notify(usize::MAX);
    }

    /// Waits for the session to leave a phase. Returns false if it times out.
    fn wait_while(&self, state: &mut MutexGuard<'_, State>, phase: Phase, timeout: Duration) -> bool {
        let has_changed = |session: &mut Session| Ok((session.phase != phase).then_some(()));
        MutexGuard::unlocked(state, || matches!(block(self.wait_until(&Blocking, timeout, has_changed)), Ok(Some(()))))
    }

    /// Tries until the session has been resumed or is over. The new link may have broken again by then.
    fn resume(&self, state: &mut MutexGuard<'_, State>, dialer: &Dialer, watchdog: &mut Watchdog) {
        // If silence broke the link, the rest of the response timeout takes the place of the resume window.
        let (rest_of_timeout, timeout) = (watchdog.take_time_left(), watchdog.response_timeout);
        let (since, mut backoff, resumes) = (Instant::now(), Duration::ZERO, state.session.resumes);
        while let Phase::Broken(cause) = &state.session.phase
            && state.session.resumes == resumes
        {
            let window = rest_of_timeout.unwrap_or(state.resume_window);
            // A federate that is leaving, with nothing unanswered, has no reason to wait for its RTI.
            let has_left = state.is_closing && state.session.is_all_answered() && !backoff.is_zero();
            if since.elapsed() >= window || has_left {
                let why = match rest_of_timeout {
                    Some(_) => format!("the RTI at {} has not answered for {timeout:?}", dialer.authority()),
                    None => format!("the link to {} stayed broken: {cause}", dialer.authority()),
                };
                return state.session.end(&why);
            }
            let left = || window.saturating_sub(since.elapsed());
            let dialled = MutexGuard::unlocked(state, || {
                std::thread::sleep(backoff);
                dial_within(dialer.clone(), left().max(MAX_BACKOFF))
            });
            match dialled {
                Ok(link) => state.session.resume_on(link),
                Err(cause) => state.session.phase = Phase::Broken(cause.to_string()),
            }
            if !self.wait_while(state, Phase::Resuming, left().clamp(MAX_BACKOFF, TIMEOUT)) {
                state.session.break_link("the RTI does not answer");
            }
            backoff = (backoff * 2).clamp(TICK, MAX_BACKOFF);
        }
        self.changed.notify(usize::MAX);
    }
}

/// Each step of dialling has its own timeout, and together they can outlast the resume window.
fn dial_within(mut dialer: Dialer, timeout: Duration) -> io::Result<Link> {
    let (sender, dialled) = mpsc::channel();
    std::thread::Builder::new().name("wshla-dial".into()).spawn(move || _ = sender.send(dialer.dial()))?;
    dialled.recv_timeout(timeout).map_err(|_| io::Error::other("the RTI does not answer"))?
}
