//! The replay's loop. It paces the events, and between them takes part in synchronization points, saves and restores.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use foldhash::HashSet;
use wshla_client::generic::{Blocking, Core, block};
use wshla_client::{Ambassador, Callback, LogicalTimeInterval};
use wshla_federate::MemorySaves;
use wshla_tool::registration::reservable;
use wshla_tool::terminal::progress;
use wshla_traffic::Event;

use super::prescan::Prescan;
use super::state::ReplayState;
use crate::reader::Reader;

/// The longest wait before the player checks for Ctrl-C.
const MAX_WAIT: Duration = Duration::from_millis(100);
/// How many steps the player takes before it checks for callbacks.
const STEPS_PER_POLL: u32 = 1024;

pub struct Player<'a> {
    core: &'a Core<Blocking>,
    rti: Ambassador,
    prescan: &'a Prescan,
    is_interrupted: &'a AtomicBool,
    reader: Reader,
    /// How many events the reader has passed. It may be one ahead of the state.
    read: u64,
    state: ReplayState<'a>,
    /// The moment at which pacing began, and the recorded time of day of the event that was played then.
    origin: Option<(Instant, u64)>,
    saves: MemorySaves<ReplayState<'a>>,
    synchronized: HashSet<String>,
    /// The answer to a reservation or to a request for a time role is still to come.
    awaits_answer: bool,
}

impl<'a> Player<'a> {
    pub fn new(
        core: &'a Core<Blocking>,
        prescan: &'a Prescan,
        reader: Reader,
        state: ReplayState<'a>,
        is_interrupted: &'a AtomicBool,
    ) -> Self {
        let (rti, saves) = (core.clone().into(), MemorySaves::new(usize::MAX, false));
        let (read, origin, synchronized, awaits_answer) = Default::default();
        Self { core, rti, prescan, is_interrupted, reader, read, state, origin, saves, synchronized, awaits_answer }
    }

    /// Reserves the names, takes the time roles, and waits for a point if there is one to wait for.
    pub fn prepare(&mut self, point: Option<&str>) -> Result<()> {
        let names: Vec<_> = self.prescan.objects.keys().filter_map(|name| reservable(name)).map(String::from).collect();
        let mut announcements = Vec::new();
        if !names.is_empty() {
            self.rti.reserve_multiple_object_instance_names(names)?;
            self.await_answer(&mut announcements)?;
        }
        if let Some(first) = self.prescan.least_time(0) {
            self.rti.enable_time_constrained()?;
            self.await_answer(&mut announcements)?;
            self.rti.enable_time_regulation(LogicalTimeInterval(self.prescan.time_type.initial()))?;
            self.await_answer(&mut announcements)?;
            if self.state.now > Some(first) {
                bail!(
                    "the federation has passed time {first}, at which the recording starts; join before the others \
                     advance (see --after), or play it with --untimed"
                );
            }
        }
        // Achieving a point lets the others advance, so it had to wait until the replay regulates.
        announcements.into_iter().try_for_each(|announcement| self.handle_callback(announcement))?;
        while point.is_some_and(|point| !self.synchronized.contains(point)) {
            self.idle(MAX_WAIT)?;
        }
        Ok(())
    }

    fn await_answer(&mut self, announcements: &mut Vec<Callback>) -> Result<()> {
        self.awaits_answer = true;
        while self.awaits_answer || self.saves.is_suspended() {
            match self.next_callback(MAX_WAIT)? {
                Some(callback @ Callback::AnnounceSynchronizationPoint { .. }) => announcements.push(callback),
                other => other.into_iter().try_for_each(|callback| self.handle_callback(callback))?,
            }
        }
        Ok(())
    }

    pub fn play(&mut self, speed: f64) -> Result<()> {
        let (progress, mut steps) = (progress("Replaying", Some(self.prescan.events)), 0u32);
        while !self.state.is_over() || self.state.is_advancing {
            steps = steps.wrapping_add(1);
            if self.state.is_advancing || steps % STEPS_PER_POLL == 0 {
                progress.set_position(self.state.position);
                self.take_callbacks(if self.state.is_advancing { MAX_WAIT } else { Duration::ZERO })?;
            } else if !self.state.send_or_advance()? {
                match self.time_left(speed)? {
                    Duration::ZERO => self.state.process(self.reader.encoded())?,
                    left => {
                        progress.set_position(self.state.position);
                        self.idle(left)?;
                    }
                }
            }
        }
        self.state.finish_registrations()?;
        Ok(self.rti.flush()?)
    }

    /// Moves the reader to the next event, and returns how long it is until that event is due.
    fn time_left(&mut self, speed: f64) -> Result<Duration> {
        while self.read <= self.state.position {
            ensure!(self.reader.advance()?, "the recording has changed since it was opened");
            self.read += 1;
        }
        if speed == f64::INFINITY {
            return Ok(Duration::ZERO);
        }
        let (_, at, _) = Event::peek(self.reader.encoded())?;
        let (began, first) = *self.origin.get_or_insert_with(|| (Instant::now(), at));
        let due = Duration::try_from_secs_f64(at.saturating_sub(first) as f64 / 1e9 / speed).unwrap_or(Duration::MAX);
        Ok(due.saturating_sub(began.elapsed()))
    }

    /// Waits for the next event. A constrained federate is told to save only while it advances, so during a long wait
    /// the replay requests an advance to its present time.
    fn idle(&mut self, most: Duration) -> Result<()> {
        self.state.finish_registrations()?;
        let began = Instant::now();
        self.take_callbacks(most.min(MAX_WAIT))?;
        match self.state.now.filter(|_| !self.state.is_advancing && began.elapsed() >= MAX_WAIT) {
            Some(now) => self.state.advance(now),
            None => Ok(()),
        }
    }

    /// Waits for a callback, and handles all that have come. It does not return during a save or a restore.
    fn take_callbacks(&mut self, mut timeout: Duration) -> Result<()> {
        self.state.finish_registrations()?;
        loop {
            match self.next_callback(timeout)? {
                Some(Callback::TimeAdvanceGrant { time }) => {
                    (self.state.now, self.state.is_advancing) = (Some(time), false);
                    return Ok(());
                }
                Some(callback) => self.handle_callback(callback)?,
                None if !self.saves.is_suspended() => return Ok(()),
                None => {}
            }
            timeout = if self.saves.is_suspended() { MAX_WAIT } else { Duration::ZERO };
        }
    }

    fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        ensure!(!self.is_interrupted.load(Ordering::Relaxed), "the replay was interrupted");
        Ok(self.rti.next_callback(timeout)?)
    }

    fn handle_callback(&mut self, callback: Callback) -> Result<()> {
        use Callback::*;
        match callback {
            MultipleObjectInstanceNameReservationSucceeded { .. } | TimeConstrainedEnabled { .. } => {
                self.awaits_answer = false
            }
            MultipleObjectInstanceNameReservationFailed { .. } => {
                bail!("the federation already has an object with a name of the recording's; play it into another")
            }
            TimeRegulationEnabled { time } => (self.state.now, self.awaits_answer) = (Some(time), false),
            AnnounceSynchronizationPoint { label, .. } => self.rti.synchronization_point_achieved(label, true)?,
            FederationSynchronized { label, .. } => _ = self.synchronized.insert(label),
            ConnectionLost { reason } | FederateResigned { reason } => bail!("the replay was put out: {reason:?}"),
            _ => {
                let restored = block(self.saves.take_part(self.core, &callback, || Some(self.state.clone())))?;
                if let Some(saved) = restored.and_then(|restored| restored.snapshot) {
                    (self.state, self.reader) = (saved, Reader::open(&self.reader.path)?);
                    (self.read, self.origin) = (0, None);
                }
            }
        }
        Ok(())
    }
}
