//! Time management. Both federations share one time axis.
//!
//! Each side tells the other its *horizon*: its LITS, which it sends after every message that it had been given by then.
//! The other side advances to that time and no further, with `timeAdvanceRequestAvailable`.
//!
//! **Timestamps are kept.** No later message lies before the horizon, and with no lookahead the other side may still
//! send at it.
//!
//! **This cannot deadlock.** A horizon is what the other federates of a side have promised, and leaves out the bridge's
//! own promise. So the federate with the least request on either side sees the bound that it would see in one federation.
//! The exception is a federate whose promise depends on the bridge's own: see [`Standstill`].
//!
//! **The horizon has to be asked for.** A request that waited for it to move would promise more than it, and a message
//! at that very time could then not keep its timestamp.

use wshla_client::*;

use super::roster::Roster;
use super::rti::Rti;
use super::standstill::{Report, Standstill};

#[derive(Clone, Copy, PartialEq)]
pub struct Horizon {
    /// The least timestamp that may still follow. A side where nobody regulates gives back what the other has `wanted`.
    /// It has then looked for a regulator since, so one that had joined by that time is never passed.
    least: Option<LogicalTime>,
    /// How far the bridge must go in order to hold up nobody on this side.
    wanted: Option<LogicalTime>,
    report: Report,
}

/// The bridge's time, as its RTI has it.
#[derive(Clone, Copy)]
pub struct Standing {
    /// The time that was last asked for, or else the one at which it joined.
    time: LogicalTime,
    is_waiting: bool,
    is_constrained: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Fresh,
    /// The federates here have not moved from this bound since the bridge joined or was restored. Till they do, it goes
    /// no further, because the other side may be about to be restored as well.
    At(LogicalTime),
    Moved,
}

pub struct Clock {
    time_type: TimeType,
    lookahead: LogicalTimeInterval,
    pub standing: Standing,
    start: Start,
    /// As last found, and whether the other side has been told.
    ours: Option<(Horizon, bool)>,
    theirs: Option<Horizon>,
    is_first: bool,
    standstill: Standstill,
}

/// The same time in a type, or else the next that it can hold.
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
    /// Asks for the first of the two roles.
    pub async fn start(rti: &Rti, time_type: TimeType, lookahead: f64, is_first: bool) -> Result<Self> {
        let lookahead = LogicalTimeInterval(convert(time_type, lookahead.into()));
        rti.tell(Call::EnableAsynchronousDelivery {}).await?;
        rti.ask::<()>(Call::EnableTimeRegulation { lookahead }).await?;
        let standing = Standing { time: time_type.initial(), is_waiting: true, is_constrained: false };
        Ok(Self {
            time_type,
            lookahead,
            standing,
            start: Start::Fresh,
            ours: None,
            theirs: None,
            is_first,
            standstill: Standstill::default(),
        })
    }

    pub fn has_roles(&self) -> bool {
        self.standing.is_constrained
    }

    pub async fn heed(&mut self, rti: &Rti, callback: &Callback) -> Result<()> {
        match *callback {
            Callback::TimeRegulationEnabled { .. } => rti.ask::<()>(Call::EnableTimeConstrained {}).await?,
            Callback::TimeConstrainedEnabled { time } | Callback::TimeAdvanceGrant { time } => {
                self.standing = Standing { time, is_waiting: false, is_constrained: true };
            }
            _ => {}
        }
        Ok(())
    }

    /// The least timestamp that the bridge may send.
    #[inline]
    pub fn floor(&self) -> LogicalTime {
        self.standing.time.plus(self.lookahead).unwrap_or(self.standing.time)
    }

    /// How far it may advance.
    fn target(&self) -> Option<LogicalTime> {
        let (_, theirs) = (self.ours?, self.theirs?.least?);
        let target = match self.start {
            Start::At(ours) if ours < theirs => ours,
            _ => theirs,
        };
        // A federate that asks for the final time leaves no room for a lookahead.
        target.plus(self.lookahead).is_ok().then_some(target)
    }

    /// Where to go in order to end a standstill.
    fn leap(&mut self) -> Option<LogicalTime> {
        let to = self.standstill.leap(self.theirs?.least?.as_f64(), self.is_first)?;
        Some(convert(self.time_type, to.into()))
    }

    /// Whether an advance would take it further.
    pub fn can_advance(&self) -> bool {
        !self.standing.is_waiting && self.target() > Some(self.standing.time)
    }

    /// Advances, and finds the horizon. Tells whether that has moved. An advance on the spot fetches the messages at the
    /// present time, and lets the RTI start a save.
    pub async fn poll(&mut self, rti: &Rti, roster: &Roster) -> Result<bool> {
        if !self.standing.is_waiting {
            let time = [self.target(), self.leap()].into_iter().flatten().fold(self.standing.time, later);
            rti.tell(Call::TimeAdvanceRequestAvailable { time }).await?;
            self.standing = Standing { time, is_waiting: true, ..self.standing };
        }
        let answers = rti.ask_all::<TimeQuery>([Call::QueryGalt {}, Call::QueryLits {}].into()).await?;
        let (galt, lits) = (answers[0], answers[1]);
        let least = lits.or(self.theirs.and_then(|theirs| theirs.wanted));
        let was_held = self.ours.is_some_and(|(before, _)| before.report.is_held());
        // With a lookahead there is no roster, and time moves on by that much in each round trip.
        let report = roster.class.map(|_| self.standstill.note(lits, self.floor(), roster)).unwrap_or_default();
        self.start = match (self.start, galt) {
            (Start::Fresh, Some(galt)) => Start::At(galt),
            // A bound that is the bridge's own promise does not move until the bridge does.
            (Start::At(before), _) if galt != Some(before) || was_held && report.is_held() => Start::Moved,
            (start, _) => start,
        };
        let horizon = Horizon { least, wanted: galt.or(lits), report };
        let has_moved = self.ours.is_none_or(|(before, _)| before != horizon);
        if has_moved {
            self.ours = Some((horizon, false));
        }
        Ok(has_moved)
    }

    /// The horizon, if the other side lacks it. Call this only when every callback has been taken.
    pub fn news(&mut self) -> Option<Horizon> {
        let (horizon, is_told) = self.ours.as_mut()?;
        (!std::mem::replace(is_told, true)).then_some(*horizon)
    }

    pub fn hear(&mut self, Horizon { least, wanted, report }: Horizon) {
        let [least, wanted] = [least, wanted].map(|time| Some(convert(self.time_type, time?)));
        self.theirs = Some(Horizon { least, wanted, report });
        self.standstill.hear(report);
    }

    /// Holds time where it is until a new other side has spoken.
    pub fn forget_theirs(&mut self) {
        (self.theirs, self.ours, self.standstill) = Default::default();
    }

    /// A restore may take this side back. Gives the horizon that holds the other side until the next is known.
    pub fn withdraw(&mut self) -> Horizon {
        self.ours = None;
        self.standstill.forget_ours();
        Horizon { least: None, wanted: None, report: Report::default() }
    }

    pub fn restore(&mut self, saved: Standing) {
        (self.standing, self.start) = (saved, Start::Fresh);
    }
}
