//! The background thread of a session. It writes batched sends, sends heartbeats, resumes after a broken link, and ends
//! the session.

use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use wshla_fedpro::FrameType;
use wshla_net::TIMEOUT;

use crate::dial::Dialer;
use crate::session::{Phase, Session};
use crate::shared::{Shared, State, TICK, UNBATCHED_SENDS};
use crate::wait::{Blocking, block};

/// How often an idle link is read, so that the session can resume from a break while the federate computes.
const IDLE_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(50);
/// The pause between attempts to resume doubles up to this.
const MAX_BACKOFF: Duration = Duration::from_secs(1);

impl Shared {
    pub(crate) fn run_background(&self, mut dialer: Dialer, resume_window: Duration) {
        let (mut state, mut last_heartbeat) = (self.state.lock(), Instant::now());
        loop {
            match state.session.phase {
                Phase::Ended(_) => break,
                Phase::Broken(_) => self.resume(&mut state, &mut dialer, resume_window),
                _ if state.is_closing => {
                    state.session.push(FrameType::TerminateSession);
                    if !self.wait_while(&mut state, Phase::Open) {
                        break;
                    }
                }
                _ if state.is_ticking => {
                    self.wake_background.wait_for(&mut state, TICK);
                    self.write_and_read(&mut state, false);
                    state.is_ticking = std::mem::take(&mut state.sends) > UNBATCHED_SENDS || state.session.has_unsent();
                }
                _ => {
                    if !self.wake_background.wait_for(&mut state, IDLE_CHECK_INTERVAL).timed_out() {
                        continue;
                    }
                    if last_heartbeat.elapsed() >= HEARTBEAT_INTERVAL {
                        last_heartbeat = Instant::now();
                        state.session.push(FrameType::Heartbeat);
                    }
                    state.session.acknowledge();
                    self.write_and_read(&mut state, true);
                }
            }
        }
        state.session.end("it was closed");
        while state.is_closing
            && let Err(unreported) = state.session.report_failure()
        {
            tracing::error!("an ambassador was dropped before it could report this: {unreported}");
        }
        self.changed.notify(usize::MAX);
    }

    /// Waits for the session to leave a phase. Returns false if it times out.
    fn wait_while(&self, state: &mut MutexGuard<'_, State>, phase: Phase) -> bool {
        let has_changed = |session: &mut Session| Ok((session.phase != phase).then_some(()));
        MutexGuard::unlocked(state, || matches!(block(self.wait_until(&Blocking, TIMEOUT, has_changed)), Ok(Some(()))))
    }

    /// Tries until the session has been resumed or is over. The new link may have broken again by then.
    fn resume(&self, state: &mut MutexGuard<'_, State>, dialer: &mut Dialer, window: Duration) {
        let (since, mut backoff, resumes) = (Instant::now(), Duration::ZERO, state.session.resumes);
        while let Phase::Broken(cause) = &state.session.phase
            && state.session.resumes == resumes
        {
            // A federate that is leaving, with nothing unanswered, has no reason to wait for its RTI.
            let has_left = state.is_closing && state.session.is_all_answered() && !backoff.is_zero();
            if since.elapsed() >= window || has_left {
                let why = format!("the link to {} stayed broken: {cause}", dialer.authority());
                return state.session.end(&why);
            }
            let dialled = MutexGuard::unlocked(state, || {
                std::thread::sleep(backoff);
                dialer.dial()
            });
            match dialled {
                Ok(link) => state.session.resume_on(link),
                Err(cause) => state.session.phase = Phase::Broken(cause.to_string()),
            }
            if !self.wait_while(state, Phase::Resuming) {
                state.session.break_link("the RTI does not answer");
            }
            backoff = (backoff * 2).clamp(TICK, MAX_BACKOFF);
        }
        self.changed.notify(usize::MAX);
    }
}
