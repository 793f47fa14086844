//! Finds a link that has died, and an RTI that has stopped answering.

use std::time::{Duration, Instant};

use wshla_fedpro::FrameType;
use wshla_net::unanswered_for;

use crate::session::Session;

/// The longest time between two checks, and between two heartbeats.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(20);
/// How long the RTI's machine may leave TCP unanswered. The server allows more, which leaves the client time to resume.
const LINK_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Watchdog {
    pub response_timeout: Duration,
    /// How much silence breaks the link. If the session can resume, the rest of the timeout is for that.
    most_silence: Duration,
    last_check: Instant,
    last_heartbeat: Instant,
    /// How long the RTI has been silent, without the time for which this process was itself suspended.
    silence: Duration,
}

impl Watchdog {
    pub fn new(response_timeout: Duration, can_resume: bool) -> Self {
        let now = Instant::now();
        let most_silence = if can_resume { response_timeout / 2 } else { response_timeout };
        Self { response_timeout, most_silence, last_check: now, last_heartbeat: now, silence: Duration::ZERO }
    }

    pub fn check_interval(&self) -> Duration {
        CHECK_INTERVAL.min(self.response_timeout / 24)
    }

    /// Queues a heartbeat when one is due, and breaks a link that is dead or has been silent for too long.
    pub fn check(&mut self, session: &mut Session) {
        let (now, interval) = (Instant::now(), self.check_interval());
        if now - self.last_check < interval {
            return;
        }
        let elapsed = (now - std::mem::replace(&mut self.last_check, now)).min(2 * interval);
        self.silence = if session.take_sign_of_life() { Duration::ZERO } else { self.silence + elapsed };
        if self.is_silent() {
            session.break_link("the RTI does not answer");
        } else if unanswered_for((&session.socket().stream).into()) >= Some(LINK_TIMEOUT) {
            session.break_link("the RTI's machine does not answer");
        } else if now - self.last_heartbeat >= HEARTBEAT_INTERVAL.min(self.response_timeout / 6) {
            self.last_heartbeat = now;
            session.push(FrameType::Heartbeat);
        }
    }

    fn is_silent(&self) -> bool {
        self.silence >= self.most_silence
    }

    /// What is left of the timeout, if silence has broken the link. The next link starts with no silence.
    pub fn take_time_left(&mut self) -> Option<Duration> {
        let left = self.is_silent().then(|| self.response_timeout.saturating_sub(self.silence));
        self.silence = Duration::ZERO;
        left
    }
}
