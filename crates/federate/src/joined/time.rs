//! Time advances and synchronization points.

use std::collections::VecDeque;
use std::time::Duration;

use wshla_client::generic::Wait;
use wshla_client::*;

use super::{Guard, JoinedFederate};
use crate::state::Awaited;
use crate::{Event, Step};

/// No callback tells of a join, so a federate that waits for others asks this often.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);

impl<W: Wait> JoinedFederate<W> {
    pub fn time(&self) -> LogicalTime {
        self.state().clock.now
    }

    pub async fn advance(&self, time: LogicalTime) -> Result<Step> {
        self.advance_with(time, |time| Call::TimeAdvanceRequest { time }).await?;
        Ok(self.take_step())
    }

    pub async fn advance_to_next(&self, limit: LogicalTime) -> Result<Step> {
        self.advance_with(limit, |time| Call::NextMessageRequest { time }).await?;
        Ok(self.take_step())
    }

    /// Advances to the next step of a loop. The first step does not advance if the current time is on a step already.
    pub async fn step(&self, is_first: bool, until: Option<LogicalTime>) -> Result<Option<Step>> {
        let next = {
            let clock = &self.state().clock;
            let grid = clock
                .grid
                .ok_or_else(|| exception!(TimeRegulationIsNotEnabled, "to run in steps, join with a step"))?;
            let next = match clock.requested {
                Some(requested) if clock.has_unreported_step => grid.at_least(requested)?,
                _ => {
                    grid.at_least(if is_first || clock.has_unreported_step { clock.now } else { clock.now.next()? })?
                }
            };
            Some(next).filter(|next| *next > clock.now)
        };
        if let Some(time) = next {
            self.advance_with(time, |time| Call::TimeAdvanceRequest { time }).await?;
        }
        let is_over = until.is_some_and(|until| match (self.time(), until) {
            (LogicalTime::Integer(now), LogicalTime::Integer(until)) => now >= until,
            (now, until) => now.as_f64() >= until.as_f64(),
        });
        Ok((!is_over).then(|| self.take_step()))
    }

    fn take_step(&self) -> Step {
        let state = &mut *self.state();
        state.clock.has_unreported_step = false;
        // The next step probably has as many events.
        let next = VecDeque::with_capacity(state.backlog.len());
        let mut events = Vec::from(std::mem::replace(&mut state.backlog, next));
        events.shrink_to(2 * events.len());
        Step { time: state.clock.now, events }
    }

    /// Requests an advance, and waits for its grant. If a cancelled caller has left one pending, that one is awaited
    /// first, and suffices if it has the same time. After a restore, the advance that was pending at the save suffices.
    async fn advance_with(&self, time: LogicalTime, request: fn(LogicalTime) -> Call) -> Result<()> {
        let time = self.state().clock.time_type.accept(time)?;
        let restores = self.state().saves.restores;
        loop {
            let under_way = {
                let requested = &mut self.state().clock.requested;
                let under_way = *requested;
                requested.get_or_insert(time);
                under_way
            };
            if under_way.is_none() {
                // It is recorded first, since another caller may take the grant at once. A failure undoes that.
                let guard = Guard(&self.shared, |state| state.clock.requested = None);
                self.call(request(time)).await?;
                std::mem::forget(guard);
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
            let list_members = Call::ListFederationExecutionMembers { federation: self.shared.federation.clone() };
            if federates <= 1 || self.request(list_members, Awaited::Members, Duration::MAX).await? >= Some(federates) {
                // If this fails, another federate was quicker.
                let tag = Tag::default();
                let register =
                    Call::RegisterFederationSynchronizationPoint { label: label.into(), tag, federates: None };
                self.request(register, Awaited::Registration(label.into()), Duration::MAX).await?;
            }
            announced(POLL_INTERVAL).await?;
        }
        self.state().backlog.retain(|event| {
            !matches!(event, Event::Other(Callback::AnnounceSynchronizationPoint { label: point, .. }) if point == label)
        });
        let achieved = Call::SynchronizationPointAchieved { label: label.into(), successfully: true };
        self.request(achieved, Awaited::Synchronization(label.into()), Duration::MAX).await.map(drop)
    }
}
