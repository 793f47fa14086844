//! Advancing time, and meeting the others at synchronization points.

use std::time::Duration;

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::state::Awaited;
use crate::{Event, Step};

/// No callback tells of a join, so a federate that waits for others asks this often.
pub(super) const ROLL_CALL: Duration = Duration::from_millis(20);

/// An advance that is noted before it is asked for, since another caller may take its grant at once.
struct Asking<'a, W: Wait>(&'a JoinedFederate<W>);

impl<W: Wait> Drop for Asking<'_, W> {
    fn drop(&mut self) {
        self.0.state().clock.requested = None;
    }
}

impl<W: Wait> JoinedFederate<W> {
    pub fn time(&self) -> LogicalTime {
        self.state().clock.now
    }

    pub async fn advance(&self, time: LogicalTime) -> Result<Step> {
        self.reach(time, |time| Call::TimeAdvanceRequest { time }).await?;
        Ok(self.arrival())
    }

    pub async fn advance_to_next(&self, limit: LogicalTime) -> Result<Step> {
        self.reach(limit, |time| Call::NextMessageRequest { time }).await?;
        Ok(self.arrival())
    }

    /// One turn of a loop of steps. The first stays where it is, if that is on a step.
    pub async fn step(&self, is_first: bool, until: Option<LogicalTime>) -> Result<Option<Step>> {
        let next = {
            let clock = &self.state().clock;
            let grid = clock
                .grid
                .ok_or_else(|| exception!(TimeRegulationIsNotEnabled, "to run in steps, join with a step"))?;
            let next = match clock.requested {
                Some(requested) if clock.owes_step => grid.at_least(requested)?,
                _ => grid.at_least(if is_first || clock.owes_step { clock.now } else { clock.now.next()? })?,
            };
            Some(next).filter(|next| *next > clock.now)
        };
        if let Some(time) = next {
            self.reach(time, |time| Call::TimeAdvanceRequest { time }).await?;
        }
        let is_over = until.is_some_and(|until| match (self.time(), until) {
            (LogicalTime::Integer(now), LogicalTime::Integer(until)) => now >= until,
            (now, until) => now.as_f64() >= until.as_f64(),
        });
        Ok((!is_over).then(|| self.arrival()))
    }

    fn arrival(&self) -> Step {
        let state = &mut *self.state();
        state.clock.owes_step = false;
        Step { time: state.clock.now, events: state.backlog.drain(..).collect() }
    }

    /// An advance that a cancelled caller has left under way is waited for, and serves if it has the same time.
    /// After a restore, the one that was under way at the save serves.
    async fn reach(&self, time: LogicalTime, request: fn(LogicalTime) -> Call) -> Result<()> {
        let time = self.state().clock.time_type.accept(time)?;
        let restores = self.state().saves.restores;
        if self.state().is_due_to_ask(true) {
            Box::pin(self.ask_for_stale(false)).await?;
        }
        loop {
            let under_way = {
                let requested = &mut self.state().clock.requested;
                let under_way = *requested;
                requested.get_or_insert(time);
                under_way
            };
            if under_way.is_none() {
                let asking = Asking(self);
                self.rti.call::<()>(&mut request(time), CallMode::Checked).await?;
                std::mem::forget(asking);
            }
            self.until(Duration::MAX, |state| state.clock.requested.is_none().then_some(())).await?;
            if under_way.is_none_or(|requested| requested == time) || self.state().saves.restores != restores {
                return Ok(());
            }
        }
    }

    pub async fn synchronize(&self, label: &str, federates: usize) -> Result<()> {
        let announced =
            async |timeout| self.until(timeout, |state| state.announced.contains(label).then_some(())).await;
        while announced(Duration::ZERO).await?.is_none() {
            let roll_call = Call::ListFederationExecutionMembers { federation: self.federation.clone() };
            if federates <= 1 || self.request(roll_call, Awaited::Members, Duration::MAX).await? >= Some(federates) {
                // If this fails, another federate was quicker.
                let register = Call::RegisterFederationSynchronizationPoint {
                    label: label.into(),
                    tag: Tag::default(),
                    federates: None,
                };
                self.request(register, Awaited::Registration(label.into()), Duration::MAX).await?;
            }
            announced(ROLL_CALL).await?;
        }
        self.state().backlog.retain(|event| {
            !matches!(event, Event::Other(Callback::AnnounceSynchronizationPoint { label: point, .. }) if point == label)
        });
        let achieved = Call::SynchronizationPointAchieved { label: label.into(), successfully: true };
        self.request(achieved, Awaited::Synchronization(label.into()), Duration::MAX).await.map(drop)
    }
}
