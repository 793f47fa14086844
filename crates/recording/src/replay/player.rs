//! The replay as a federate: it keeps the pace, and takes part in points, saves and restores between its steps.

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

use super::performance::{Entrances, Performance};
use super::survey::Survey;
use crate::reader::Reader;

/// The longest that it waits without a look at anything else.
const GLANCE: Duration = Duration::from_millis(100);
/// How many steps it takes between looks at its callbacks.
const STRIDE: u32 = 1024;

pub struct Player<'a> {
    core: &'a Core<Blocking>,
    rti: Ambassador,
    survey: &'a Survey,
    is_interrupted: &'a AtomicBool,
    reader: Reader,
    /// How many events the reader has passed. It may be one ahead of the performance.
    read: u64,
    pub performance: Performance,
    entrances: Entrances,
    /// A moment, and the recording's time of day that is played at it.
    anchor: Option<(Instant, u64)>,
    saves: MemorySaves<Performance>,
    synchronized: HashSet<String>,
    /// The answer to a reservation or to a request for a time role is still to come.
    awaits_answer: bool,
}

impl<'a> Player<'a> {
    pub fn new(
        core: &'a Core<Blocking>,
        survey: &'a Survey,
        reader: Reader,
        performance: Performance,
        is_interrupted: &'a AtomicBool,
    ) -> Self {
        let (entrances, synchronized) = Default::default();
        Self {
            core,
            rti: core.clone().into(),
            survey,
            is_interrupted,
            reader,
            read: 0,
            performance,
            entrances,
            anchor: None,
            saves: MemorySaves::new(usize::MAX, false),
            synchronized,
            awaits_answer: false,
        }
    }

    /// Reserves the names, takes the time roles, and waits for a point if there is one to wait for.
    pub fn prepare(&mut self, point: Option<&str>) -> Result<()> {
        let names: Vec<_> = self.survey.objects.keys().filter_map(|name| reservable(name)).map(String::from).collect();
        let mut early = Vec::new();
        if !names.is_empty() {
            self.rti.reserve_multiple_object_instance_names(names)?;
            self.await_answer(&mut early)?;
        }
        if let Some(first) = self.survey.floor(0) {
            self.rti.enable_time_constrained()?;
            self.await_answer(&mut early)?;
            self.rti.enable_time_regulation(LogicalTimeInterval(self.survey.time_type.initial()))?;
            self.await_answer(&mut early)?;
            if self.performance.now > Some(first) {
                bail!(
                    "the federation has passed time {first}, at which the recording starts; join before the others \
                     advance (see --after), or play it with --untimed"
                );
            }
        }
        // Only now that it regulates may the others be let go.
        early.into_iter().try_for_each(|announcement| self.heed(announcement))?;
        while point.is_some_and(|point| !self.synchronized.contains(point)) {
            self.idle(GLANCE)?;
        }
        Ok(())
    }

    fn await_answer(&mut self, announcements: &mut Vec<Callback>) -> Result<()> {
        self.awaits_answer = true;
        while self.awaits_answer || self.saves.is_suspended() {
            match self.next_callback(GLANCE)? {
                Some(callback @ Callback::AnnounceSynchronizationPoint { .. }) => announcements.push(callback),
                other => other.into_iter().try_for_each(|callback| self.heed(callback))?,
            }
        }
        Ok(())
    }

    pub fn play(&mut self, speed: f64) -> Result<()> {
        let (progress, mut steps) = (progress("Replaying", Some(self.survey.events)), 0u32);
        while !self.performance.is_over(self.survey) || self.performance.is_advancing {
            steps = steps.wrapping_add(1);
            if self.performance.is_advancing {
                progress.set_position(self.performance.position);
                self.listen(GLANCE)?;
            } else if steps % STRIDE == 0 {
                progress.set_position(self.performance.position);
                self.listen(Duration::ZERO)?;
            } else if !self.performance.keep_time(&self.rti, self.survey, &mut self.entrances)? {
                match self.time_left(speed)? {
                    Duration::ZERO => {
                        self.performance.take(&self.rti, self.survey, &mut self.entrances, self.reader.encoded())?;
                    }
                    left => {
                        progress.set_position(self.performance.position);
                        self.idle(left)?;
                    }
                }
            }
        }
        self.performance.settle(&self.rti, &mut self.entrances)?;
        Ok(self.rti.flush()?)
    }

    /// Has the reader at the next event, and tells how long it is until that is due.
    fn time_left(&mut self, speed: f64) -> Result<Duration> {
        while self.read <= self.performance.position {
            ensure!(self.reader.advance()?, "the recording has changed since it was opened");
            self.read += 1;
        }
        if speed == f64::INFINITY {
            return Ok(Duration::ZERO);
        }
        let (_, at, _) = Event::peek(self.reader.encoded())?;
        let (began, first) = *self.anchor.get_or_insert_with(|| (Instant::now(), at));
        let due = Duration::try_from_secs_f64(at.saturating_sub(first) as f64 / 1e9 / speed).unwrap_or(Duration::MAX);
        Ok(due.saturating_sub(began.elapsed()))
    }

    /// A constrained federate is told to save only while it advances, so a long wait is spent advancing on the spot.
    fn idle(&mut self, most: Duration) -> Result<()> {
        self.performance.settle(&self.rti, &mut self.entrances)?;
        let began = Instant::now();
        self.listen(most.min(GLANCE))?;
        match self.performance.now.filter(|_| !self.performance.is_advancing && began.elapsed() >= GLANCE) {
            Some(now) => self.performance.advance(&self.rti, now),
            None => Ok(()),
        }
    }

    /// Waits for a callback, and heeds all that there are. It does not return during a save or restore.
    fn listen(&mut self, mut patience: Duration) -> Result<()> {
        self.performance.settle(&self.rti, &mut self.entrances)?;
        loop {
            match self.next_callback(patience)? {
                Some(Callback::TimeAdvanceGrant { time }) => {
                    (self.performance.now, self.performance.is_advancing) = (Some(time), false);
                    return Ok(());
                }
                Some(callback) => self.heed(callback)?,
                None if !self.saves.is_suspended() => return Ok(()),
                None => {}
            }
            patience = if self.saves.is_suspended() { GLANCE } else { Duration::ZERO };
        }
    }

    fn next_callback(&self, patience: Duration) -> Result<Option<Callback>> {
        ensure!(!self.is_interrupted.load(Ordering::Relaxed), "the replay was interrupted");
        Ok(self.rti.next_callback(patience)?)
    }

    fn heed(&mut self, callback: Callback) -> Result<()> {
        use Callback::*;
        match callback {
            MultipleObjectInstanceNameReservationSucceeded { .. } | TimeConstrainedEnabled { .. } => {
                self.awaits_answer = false
            }
            MultipleObjectInstanceNameReservationFailed { .. } => {
                bail!("the federation already has an object with a name of the recording's; play it into another")
            }
            TimeRegulationEnabled { time } => (self.performance.now, self.awaits_answer) = (Some(time), false),
            AnnounceSynchronizationPoint { label, .. } => self.rti.synchronization_point_achieved(label, true)?,
            FederationSynchronized { label, .. } => _ = self.synchronized.insert(label),
            ConnectionLost { reason } | FederateResigned { reason } => bail!("the replay was put out: {reason:?}"),
            _ => {
                let restored = block(self.saves.take_part(self.core, &callback, || Some(self.performance.clone())))?;
                if let Some(saved) = restored.and_then(|restored| restored.snapshot) {
                    (self.performance, self.reader) = (saved, Reader::open(&self.reader.path)?);
                    (self.read, self.anchor) = (0, None);
                }
            }
        }
        Ok(())
    }
}
