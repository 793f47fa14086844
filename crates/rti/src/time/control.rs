//! Run control: an operator pauses, steps or paces logical time.
//!
//! All three set a *ceiling*. No constrained member is granted a time past it, or is given a message with a timestamp
//! past it (except by a flush, which empties the queue). The ceiling only delays grants. It is no regulator, so it does
//! not change the LBTS, the order of messages or the times that members are granted by the repeatable requests.
//!
//! A member whose next grant or message lies past the ceiling is *deferred*: it is ranked here, and not among the
//! waiters, until the ceiling has risen far enough. Under a pace, the first of those sets the timer.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_api::*;

use super::{Advance, TimeKey, TournamentTree};
use crate::{Federation, MemberId, refuse};

/// A grant that is later than this ends a stall. Shorter delays are made up for, so that jitter does not slow a pace.
const STALL: Duration = Duration::from_millis(100);

/// A century. No timer is set further ahead, so adding one to a clock cannot overflow.
const LONGEST_WAIT_SECONDS: f64 = 3.2e9;

/// What an operator asks of logical time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub enum TimeCommand {
    /// Ends a pause or a pace.
    Run {},
    /// Stops time at the latest time that a constrained federate has been granted.
    Pause {},
    /// Lets time go on, and pauses.
    Step {
        /// How far. Without this, to the next time that a federate waits for.
        by: Option<f64>,
    },
    /// Ties logical time to the wall clock.
    Pace {
        /// Logical time for each second.
        rate: f64,
        /// After a stall, run at full speed until the lost time is made up.
        #[serde(default, rename = "catchUp")]
        catch_up: bool,
    },
}

/// How logical time is controlled. `time` is the latest time that a constrained federate may be granted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "mode", rename_all = "lowercase")]
#[schemars(rename = "Control")]
pub enum TimeControl {
    Running,
    Paused {
        #[schemars(with = "TimeSchema")]
        time: LogicalTime,
    },
    Paced {
        #[schemars(with = "TimeSchema")]
        time: LogicalTime,
        rate: f64,
    },
}

// The schema of a `LogicalTime`. It is here so that the clients need not build schemars.
/// A logical time or an interval. A whole number past 2^53 - 1 is a string.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "Time")]
pub enum TimeSchema {
    Number(f64),
    Text(#[schemars(pattern("^[0-9]+$"))] String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Control {
    /// [`TimeKey::NEVER`] while time runs free.
    pub(super) ceiling: TimeKey,
    pace: Option<Pace>,
    /// The deferred members, by the ceiling that each needs.
    deferred: TournamentTree,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pace {
    rate: f64,
    catch_up: bool,
    /// The ceiling stood at `origin` when the clock read `started`, which is unset until the first advance.
    origin: TimeKey,
    started: Option<Duration>,
    /// The latest time that has been granted, or `origin` if that is later.
    latest_grant: TimeKey,
}

impl Pace {
    fn new(rate: f64, catch_up: bool, origin: TimeKey) -> Self {
        Self { rate, catch_up, origin, started: None, latest_grant: origin }
    }

    /// The clock's reading when the ceiling reaches a time past `origin`.
    fn due(&self, time: TimeKey, kind: TimeType) -> Option<Duration> {
        let seconds = time.since(self.origin, kind).logical(kind).as_f64() / self.rate;
        Some(self.started? + Duration::from_secs_f64(seconds.min(LONGEST_WAIT_SECONDS)))
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::running()
    }
}

impl Control {
    pub fn running() -> Self {
        Self::paused(TimeKey::NEVER)
    }

    pub fn paused(ceiling: TimeKey) -> Self {
        Self { ceiling, pace: None, deferred: TournamentTree::default() }
    }

    /// The same kind of control, starting afresh from another time.
    pub fn restarted_at(&self, time: TimeKey) -> Self {
        let pace = self.pace.map(|pace| Pace::new(pace.rate, pace.catch_up, time));
        if self.is_on() { Self { pace, ..Self::paused(time) } } else { Self::running() }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.ceiling != TimeKey::NEVER
    }

    /// When a pace reaches the first deferred member.
    #[inline]
    pub fn next_timer(&self, kind: TimeType) -> Option<Duration> {
        self.pace.as_ref()?.due(self.deferred.first()?.0, kind)
    }

    /// The ceiling when the clock reads `now`.
    pub fn ceiling_at(&self, now: Duration, kind: TimeType) -> TimeKey {
        let Some(Pace { rate, origin, started: Some(started), .. }) = self.pace else { return self.ceiling };
        self.ceiling.max(origin.plus_real(rate * now.saturating_sub(started).as_secs_f64(), kind))
    }

    /// Notes a constrained member's grant. If it ends a stall, a pace starts again from there.
    ///
    /// Only a grant past all others counts. Otherwise a member that trails the rest would keep pulling the ceiling
    /// back. Nor does the flush of a member that was past the ceiling already.
    pub(super) fn note_grant(&mut self, time: TimeKey, now: Duration, kind: TimeType) {
        let counts = |pace: &&mut Pace| pace.latest_grant < time && time <= self.ceiling;
        let Some(pace) = self.pace.as_mut().filter(counts) else { return };
        pace.latest_grant = time;
        if !pace.catch_up && pace.due(time, kind).is_some_and(|due| now > due + STALL) {
            (pace.origin, pace.started, self.ceiling) = (time, Some(now), time);
        }
    }
}

fn check_amount(what: &str, amount: f64, least: f64) -> Result<()> {
    match amount.is_finite() && amount > 0.0 && amount >= least {
        true => Ok(()),
        false if least > 0.0 => refuse!(InvalidLogicalTime, "{what} must be at least {least}, not {amount}"),
        false => refuse!(InvalidLogicalTime, "{what} must be greater than 0, not {amount}"),
    }
}

impl Federation {
    /// Pauses, steps, paces or frees logical time. Set the clock first. A refused command changes nothing.
    pub fn control_time(&mut self, command: TimeCommand) -> Result<()> {
        self.saves.check_idle()?;
        let kind = self.time.kind;
        self.time.control = match command {
            TimeCommand::Run {} => Control::running(),
            TimeCommand::Pause {} => Control::paused(self.pause_time()),
            TimeCommand::Step { by: Some(by) } => {
                check_amount("a step", by, f64::from(kind == TimeType::Integer64))?;
                Control::paused(self.paused_time().plus_real(by, kind))
            }
            TimeCommand::Step { by: None } => Control::paused(self.next_target(self.paused_time())?),
            TimeCommand::Pace { rate, catch_up } => {
                check_amount("a rate", rate, 0.0)?;
                let origin = self.pause_time();
                Control { pace: Some(Pace::new(rate, catch_up, origin)), ..Control::paused(origin) }
            }
        };
        self.members.ids().into_iter().for_each(|member| self.reindex(member));
        self.propagate();
        Ok(())
    }

    /// The control of time as of the last [`Self::set_clock`]. [`Self::status`] gives it for a later moment.
    pub fn time_control(&self) -> TimeControl {
        self.time_control_at(self.clock)
    }

    pub(crate) fn time_control_at(&self, now: Duration) -> TimeControl {
        let control = &self.time.control;
        let time = self.time.logical(control.ceiling_at(now, self.time.kind));
        match control.pace {
            Some(Pace { rate, .. }) => TimeControl::Paced { time, rate },
            None if control.is_on() => TimeControl::Paused { time },
            None => TimeControl::Running,
        }
    }

    /// The latest time that a constrained member has been granted.
    pub(crate) fn latest_grant(&self) -> TimeKey {
        let constrained = self.members.iter().filter(|(_, member)| member.time.is_constrained());
        constrained.map(|(_, member)| member.time.now).max().unwrap_or(TimeKey::ZERO)
    }

    /// The ceiling that stops every constrained member at once. If the present one already does, it is kept, so that
    /// a pace that is paused or changed during a long advance does not start that advance again.
    fn pause_time(&self) -> TimeKey {
        let Control { ceiling, ref deferred, .. } = self.time.control;
        let stops_all = deferred.len() == self.time.constrained && ceiling < self.time.lbts();
        if stops_all { ceiling } else { ceiling.min(self.latest_grant()) }
    }

    /// Where time is paused, or else where a pause would stop it.
    pub(crate) fn paused_time(&self) -> TimeKey {
        let control = &self.time.control;
        if control.is_on() && control.pace.is_none() { control.ceiling } else { self.pause_time() }
    }

    /// The earliest time after this one that a constrained member waits to be granted. Unlike [`Self::target`], it
    /// passes over the queued messages that the member will not get, since a step to one would grant nothing.
    fn next_target(&self, after: TimeKey) -> Result<TimeKey> {
        let constrained = self.members.iter().filter(|(_, member)| member.time.is_constrained());
        let targets = constrained.filter_map(|(id, member)| {
            let request = member.time.request?;
            let message = self.first_deliverable(id).filter(|_| request.kind.stops_at_messages());
            Some(message.map_or(request.time, |message| message.min(request.time)))
        });
        let next = targets.filter(|target| *target > after).min();
        next.ok_or_else(|| exception!(InvalidLogicalTime, "no federate waits for a later time; say how far to step"))
    }

    /// Ranks a member among the deferred if the ceiling holds it back, and tells whether it does. The first request
    /// past the ceiling starts a pace.
    #[inline(never)]
    pub(super) fn defer(&mut self, id: MemberId) -> bool {
        let (member, save) = (&self.members[id], self.save_awaiting(id));
        let control = &mut self.time.control;
        let request = member.time.request.filter(|_| member.time.is_constrained());
        if let Some(pace) = &mut control.pace
            && request.is_some_and(|request| request.time > control.ceiling)
        {
            pace.started.get_or_insert(self.clock);
        }
        let needed = request.filter(|request| request.kind != Advance::Flush).map(|request| {
            let sooner = member.queue.first().into_iter().chain(save.map(Option::unwrap_or_default));
            sooner.fold(request.time, TimeKey::min)
        });
        let needed = needed.filter(|needed| *needed > control.ceiling);
        control.deferred.set(id, needed);
        needed.is_some()
    }

    /// Raises the ceiling of a pace to the clock, and serves the members that it reaches.
    #[inline(never)]
    pub(crate) fn follow_pace(&mut self) {
        let kind = self.time.kind;
        self.time.control.ceiling = self.time.control.ceiling_at(self.clock, kind);
        // The timer counts too, since rounding may leave the ceiling a little short when it fires.
        while let Some((needed, id)) = self.time.control.deferred.first()
            && (needed <= self.time.control.ceiling
                || self.time.control.next_timer(kind).is_some_and(|due| due <= self.clock))
        {
            self.time.control.ceiling = self.time.control.ceiling.max(needed);
            self.reindex(id);
        }
        if self.must_propagate {
            self.propagate();
        }
    }
}
