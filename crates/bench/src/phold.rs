//! PHOLD, the usual event-driven benchmark. Each event that a federate takes makes it send one to another, at random.

use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::federate::{Federate, LOOKAHEAD};
use crate::clients::{Event, Request};

/// How many events each federate starts with.
const POPULATION: usize = 16;

impl Federate {
    /// The delay of an event is the lookahead and an exponential time with a mean of one. The run ends at the time `count`.
    pub(super) fn phold(&mut self) -> Result<()> {
        let (me, federates, end) = (self.me, self.case.federates, f64::from(self.case.count));
        let inboxes = (0..federates)
            .map(|inbox| if inbox == me { Request::SubscribeInbox(me) } else { Request::PublishInbox(inbox) });
        self.declare(&Vec::from_iter(inboxes))?;
        self.enable_time_roles()?;
        let (mut random, mut event) = (SmallRng::seed_from_u64(me.into()), vec![0; self.case.bytes]);
        let (mut now, mut due) = (0.0, POPULATION);
        self.timed(|this| {
            while due > 0 {
                for _ in 0..due {
                    let time = now + LOOKAHEAD - (1.0 - random.random::<f64>()).ln();
                    let inbox = (me + random.random_range(1..federates)) % federates;
                    event[..8].copy_from_slice(&time.to_be_bytes());
                    if time < end {
                        this.rti.request(Request::SendTo { inbox, value: &event, time })?;
                        this.timing.events[0] += 1;
                    }
                }
                this.rti.request(Request::NextMessage(end))?;
                due = this.take_events(&mut now)?;
                this.timing.events[1] += due as u64;
            }
            Ok(())
        })
    }

    /// Counts the events up to the grant, and moves `now` to their time.
    fn take_events(&mut self, now: &mut f64) -> Result<usize> {
        let (mut count, mut is_granted) = (0, false);
        while !is_granted {
            self.rti.evoke(&mut |event| {
                match event {
                    Event::Received(event) => {
                        let time = f64::from_be_bytes(event.as_chunks().0[0]);
                        ensure!(time > *now || count > 0 && time == *now, "an event came out of order");
                        (*now, count) = (time, count + 1);
                    }
                    Event::Granted => is_granted = true,
                    other => self.observed.record(other)?,
                }
                Ok(())
            })?;
        }
        Ok(count)
    }
}
