//! The reading end of a tap.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};
use wshla_api::Result;
use wshla_rti::MemberId;

use super::tap::{Batch, Flow, Interest, Tap};
use super::{Execution, Host};
use crate::Limits;

/// How long traffic gathers before it is taken.
const GATHERING: Duration = Duration::from_millis(5);
/// The rest after a gap. Showing every object again takes the federation's time.
const RESPITE: Duration = Duration::from_secs(1);

/// Sees the objects that exist and their latest values, and then every update, interaction and removal. It is no member:
/// it never changes the federation or holds it back.
pub struct Watcher {
    execution: Arc<Execution>,
    interest: Interest,
    limit: usize,
    /// `None` after a gap.
    tap: Option<(MemberId, Arc<Tap>)>,
    next_take: Instant,
    next_release: Instant,
}

pub enum TapItem {
    Batch(Batch),
    /// The watcher fell too far behind. It starts again with the objects that exist now.
    Gap,
}

/// The recorders that wait for a federation to be created.
pub type Recorders = Vec<(String, oneshot::Sender<Result<Watcher>>)>;

impl Watcher {
    pub(crate) fn open(execution: &Arc<Execution>, interest: Interest, limits: &Limits) -> Result<Self> {
        // A recorder's tap is emptied by the server, so it fills only while the disk stalls.
        let limit = if interest.is_recording { limits.evict_bytes } else { limits.slow_bytes };
        let (execution, now) = (Arc::clone(execution), Instant::now());
        let mut watcher = Self { execution, interest, limit, tap: None, next_take: now, next_release: now };
        watcher.attach().map(|_| watcher)
    }

    fn attach(&mut self) -> Result<Arc<Tap>> {
        let tap = Tap::new(self.interest.clone(), self.limit);
        self.tap = Some((self.execution.open_tap(&tap)?, Arc::clone(&tap)));
        tap.journal.lock().finish_opening();
        Ok(tap)
    }

    fn detach(&mut self) {
        self.tap.take().inspect(|(id, _)| self.execution.close_tap(*id));
    }

    /// Waits for news. `None` means that the federation has ended. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Option<TapItem> {
        loop {
            sleep_until(self.next_take).await;
            let tap = match &self.tap {
                Some((_, tap)) => Arc::clone(tap),
                None => self.attach().ok()?,
            };
            if tap.journal.lock().is_idle() {
                tap.news.notified().await;
            }
            let now = Instant::now();
            self.next_take = now + GATHERING;
            let mut journal = tap.journal.lock();
            if let Some(rate) = self.interest.max_rate.filter(|_| now >= self.next_release) {
                journal.release();
                self.next_release = now + Duration::from_secs_f64(rate.recip());
            }
            let (batch, flow) = (journal.take(), journal.flow);
            drop(journal);
            match (batch, flow) {
                (Some(batch), _) => return Some(TapItem::Batch(batch)),
                (None, Flow::Open) => {}
                (None, Flow::Ended) => return None,
                (None, Flow::Overflowed) => {
                    self.detach();
                    self.next_take = now + RESPITE;
                    return Some(TapItem::Gap);
                }
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.detach();
    }
}

impl Host {
    /// Taps a federation for a recorder: at once, or as it is created and before anyone can join.
    pub fn record(&self, name: &str) -> oneshot::Receiver<Result<Watcher>> {
        let (executions, (sender, receiver)) = (self.executions.lock(), oneshot::channel());
        self.recorders.lock().push((name.into(), sender));
        self.recorders.lock().retain(|(_, sender)| !sender.is_closed());
        executions.get(name).filter(|found| !found.is_over()).inspect(|found| self.attach_recorders(found));
        receiver
    }

    pub(super) fn attach_recorders(&self, execution: &Arc<Execution>) {
        for (_, sender) in self.recorders.lock().extract_if(.., |(name, _)| *name == execution.name) {
            let interest = Interest { is_recording: true, ..Interest::default() };
            _ = sender.send(Watcher::open(execution, interest, &self.config.limits));
        }
    }
}
