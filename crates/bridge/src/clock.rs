//! Time management. Both federations share one time axis.
//!
//! Each side sends the other its LITS (least incoming timestamp), after every message that it had received by then. The
//! other side advances to that time and no further, with `timeAdvanceRequestAvailable`.
//!
//! **Timestamps are kept.** No later message has a timestamp below the LITS, and with no lookahead the other side may
//! still send at that very time.
//!
//! **This cannot deadlock.** A side's LITS depends on its other federates, and not on the bridge's own time there. So
//! the federate with the least request on either side sees the bound that it would see in one federation. The exception
//! is a federate whose own bound depends on the bridge's time: see [`DeadlockBreaker`].
//!
//! **The LITS has to be polled.** An advance request that waited for the LITS to move would promise to send nothing at
//! the present LITS, and a message at that time could then not keep its timestamp.

use wshla_client::*;

use super::deadlock::{DeadlockBreaker, HoldState};
use super::regulators::Regulators;
use super::rti::Rti;

#[derive(Clone, Copy, PartialEq)]
pub struct TimeBounds {
    /// The least timestamp that may still follow: the LITS. A side without regulators has none, and echoes the other
    /// side's `wanted`. It has checked for a regulator after receiving that, so the bridge never passes one that had
    /// joined by then.
    least: Option<LogicalTime>,
    /// How far the bridge must advance in order to hold up nobody on this side.
    wanted: Option<LogicalTime>,
    report: HoldState,
}

/// The bridge's time state in its RTI.
#[derive(Clone, Copy)]
pub struct TimeState {
    /// The time that the bridge last requested, or else the one at which it joined.
    time: LogicalTime,
    is_waiting: bool,
    is_constrained: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum StartState {
    Fresh,
    /// The GALT here has not changed from this value since the bridge joined or was restored. Until it does, the bridge
    /// advances no further, because the other side may be about to be restored as well.
    At(LogicalTime),
    Moved,
}

pub struct Clock {
    time_type: TimeType,
    lookahead: LogicalTimeInterval,
    pub time_state: TimeState,
    start: StartState,
    /// This side's latest bounds, and whether they have been sent to the other side.
    ours: Option<(TimeBounds, bool)>,
    theirs: Option<TimeBounds>,
    is_first: bool,
    deadlock: DeadlockBreaker,
}

/// Converts a time to a time type, rounding up if the type cannot hold it.
pub fn convert(time_type: TimeType, time: LogicalTime) -> LogicalTime {
    time_type.convert(time).unwrap_or_else(|| match time_type {
        TimeType::Float64 => LogicalTime::Float(time.as_f64()),
        TimeType::Integer64 => LogicalTime::Integer(time.as_f64().ceil() as i64),
    })
}

fn later(one: LogicalTime, other: LogicalTime) -> LogicalTime {
    if other > one { other } else { one }
}

impl Clock {
    /// Enables time regulation. [`Self::handle_callback`] then makes the bridge constrained too.
    pub async fn start(rti: &Rti, time_type: TimeType, lookahead: f64, is_first: bool) -> Result<Self> {
        let lookahead = LogicalTimeInterval(convert(time_type, lookahead.into()));
        rti.call(Call::EnableAsynchronousDelivery {}).await?;
        rti.call_and_wait::<()>(Call::EnableTimeRegulation { lookahead }).await?;
        let time_state = TimeState { time: time_type.initial(), is_waiting: true, is_constrained: false };
        let (ours, theirs, deadlock) = Default::default();
        Ok(Self { time_type, lookahead, time_state, start: StartState::Fresh, ours, theirs, is_first, deadlock })
    }

    pub fn has_roles(&self) -> bool {
        self.time_state.is_constrained
    }

    pub async fn handle_callback(&mut self, rti: &Rti, callback: &Callback) -> Result<()> {
        match *callback {
            Callback::TimeRegulationEnabled { .. } => rti.call_and_wait::<()>(Call::EnableTimeConstrained {}).await?,
            Callback::TimeConstrainedEnabled { time } | Callback::TimeAdvanceGrant { time } => {
                self.time_state = TimeState { time, is_waiting: false, is_constrained: true };
            }
            _ => {}
        }
        Ok(())
    }

    /// The least timestamp that the bridge may send.
    #[inline]
    pub fn earliest_timestamp(&self) -> LogicalTime {
        self.time_state.time.plus(self.lookahead).unwrap_or(self.time_state.time)
    }

    /// How far the bridge may advance.
    fn target(&self) -> Option<LogicalTime> {
        let (_, theirs) = (self.ours?, self.theirs?.least?);
        let target = match self.start {
            StartState::At(ours) if ours < theirs => ours,
            _ => theirs,
        };
        // A federate that asks for the final time leaves no room for a lookahead.
        target.plus(self.lookahead).is_ok().then_some(target)
    }

    /// The time to advance to in order to break a deadlock, if there is one.
    fn leap(&mut self) -> Option<LogicalTime> {
        let to = self.deadlock.leap(self.theirs?.least?.as_f64(), self.is_first)?;
        Some(convert(self.time_type, to.into()))
    }

    /// Whether an advance would move the bridge's time.
    pub fn can_advance(&self) -> bool {
        !self.time_state.is_waiting && self.target() > Some(self.time_state.time)
    }

    /// Requests an advance, and queries this side's bounds. Returns whether they have changed. Even an advance to the
    /// present time is useful: it fetches the messages at that time, and lets the RTI start a save.
    pub async fn poll(&mut self, rti: &Rti, regulators: &Regulators) -> Result<bool> {
        if !self.time_state.is_waiting {
            let time = [self.target(), self.leap()].into_iter().flatten().fold(self.time_state.time, later);
            rti.call(Call::TimeAdvanceRequestAvailable { time }).await?;
            self.time_state = TimeState { time, is_waiting: true, ..self.time_state };
        }
        let answers = rti.call_all_and_wait::<TimeQuery>([Call::QueryGalt {}, Call::QueryLits {}].into()).await?;
        let (galt, lits) = (answers[0], answers[1]);
        let least = lits.or(self.theirs.and_then(|theirs| theirs.wanted));
        let was_held = self.ours.is_some_and(|(before, _)| before.report.is_held());
        // With a lookahead no deadlock arises, since time moves on by that much in each round trip.
        let report = regulators.class.map(|_| self.deadlock.update(lits, self.earliest_timestamp(), regulators));
        let report = report.unwrap_or_default();
        self.start = match (self.start, galt) {
            (StartState::Fresh, Some(galt)) => StartState::At(galt),
            // A GALT that is limited only by the bridge's own time does not move until the bridge does.
            (StartState::At(before), _) if galt != Some(before) || was_held && report.is_held() => StartState::Moved,
            (start, _) => start,
        };
        let bounds = TimeBounds { least, wanted: galt.or(lits), report };
        let has_moved = self.ours.is_none_or(|(before, _)| before != bounds);
        if has_moved {
            self.ours = Some((bounds, false));
        }
        Ok(has_moved)
    }

    /// The bounds, if they have not been sent yet. Call this only when every callback has been taken.
    pub fn take_unsent_bounds(&mut self) -> Option<TimeBounds> {
        let (bounds, is_sent) = self.ours.as_mut()?;
        (!std::mem::replace(is_sent, true)).then_some(*bounds)
    }

    pub fn on_peer_update(&mut self, TimeBounds { least, wanted, report }: TimeBounds) {
        let [least, wanted] = [least, wanted].map(|time| Some(convert(self.time_type, time?)));
        self.theirs = Some(TimeBounds { least, wanted, report });
        self.deadlock.on_peer_update(report);
    }

    /// Stops advancing until the other side has sent new bounds.
    pub fn forget_theirs(&mut self) {
        (self.theirs, self.ours, self.deadlock) = Default::default();
    }

    /// A restore may move this side's time back. Returns bounds that stop the other side until the new ones are known.
    pub fn withdraw(&mut self) -> TimeBounds {
        self.ours = None;
        self.deadlock.forget_ours();
        TimeBounds { least: None, wanted: None, report: HoldState::default() }
    }

    pub fn restore(&mut self, saved: TimeState) {
        (self.time_state, self.start) = (saved, StartState::Fresh);
    }
}
