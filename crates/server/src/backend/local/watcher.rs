//! The reading end of a tap.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use wshla_api::Result;
use wshla_engine::{Batch, Filter, Input, Output, TapId, TapState};

use super::Execution;
use crate::config::Limits;
use crate::runtime::wall_clock;

/// How long traffic collects between two reads.
const READ_INTERVAL: Duration = Duration::from_millis(5);
/// The pause after a gap. Listing every object again takes the federation's time.
const GAP_PAUSE: Duration = Duration::from_secs(1);

/// Sees the objects that exist and their latest values, and then every update, interaction and removal. It is no member:
/// it never changes the federation or holds it back.
pub struct Watcher {
    execution: Arc<Execution>,
    filter: Filter,
    limit: usize,
    /// `None` after a gap.
    tap: Option<TapId>,
    next_read: Instant,
    /// When the updates that the maximum rate holds back are next let through.
    next_release: Instant,
}

pub enum TapItem {
    Batch(Batch),
    /// The watcher fell too far behind. It starts again with the objects that exist now.
    Gap,
}

impl Watcher {
    pub(crate) fn open(execution: &Arc<Execution>, filter: Filter, limits: &Limits) -> Result<Self> {
        let mut watcher = Self::new(execution, filter, limits, None);
        watcher.open_tap().map(|_| watcher)
    }

    /// `tap` is open already, or else is opened at the first read.
    pub(super) fn new(execution: &Arc<Execution>, filter: Filter, limits: &Limits, tap: Option<TapId>) -> Self {
        // A recorder's tap is emptied by the server, so it fills only while the disk stalls.
        let limit = if filter.is_recording { limits.evict_bytes } else { limits.slow_bytes };
        let now = Instant::now();
        Self { execution: Arc::clone(execution), filter, limit, tap, next_read: now, next_release: now }
    }

    /// Whether the next read will give something, such as a part of the snapshot.
    pub(super) async fn has_unread(&self) -> bool {
        self.execution.enter().await;
        self.tap.is_none_or(|tap| !self.execution.read(|engine| engine.is_tap_idle(tap)))
    }

    /// See [`Input::ConfirmTap`].
    pub(super) async fn confirm(&self, offset: u64) {
        if let Some(tap) = self.tap.filter(|_| self.filter.resumable.is_some()) {
            self.execution.enter().await;
            _ = self.execution.handle(Input::ConfirmTap { tap, offset });
        }
    }

    fn open_tap(&mut self) -> Result<TapId> {
        let input = Input::OpenTap { filter: self.filter.clone().into(), limit: self.limit, wall_clock: wall_clock() };
        let Output::TapOpened(tap) = self.execution.handle(input)? else { unreachable!() };
        Ok(*self.tap.insert(tap))
    }

    fn close_tap(&mut self) {
        if let Some(tap) = self.tap.take() {
            self.execution.run_soon(move |execution| _ = execution.handle(Input::CloseTap(tap)));
        }
    }

    /// Says why the federation has ended, unless it was destroyed.
    pub fn failure(&self) -> Option<String> {
        self.execution.read(|engine| Some(format!("the federation was cut short: {}", engine.failure()?)))
    }

    /// Waits for traffic. `None` means that the federation has ended. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Option<TapItem> {
        loop {
            sleep_until(self.next_read).await;
            self.execution.enter().await;
            let tap = self.tap.or_else(|| self.open_tap().ok())?;
            while let changed = self.execution.tap_changed.notified()
                && self.execution.read(|engine| engine.is_tap_idle(tap))
            {
                changed.await;
            }
            let now = Instant::now();
            let rate = self.filter.max_rate.filter(|_| now >= self.next_release);
            rate.inspect(|rate| self.next_release = now + Duration::from_secs_f64(rate.recip()));
            self.next_read = now + READ_INTERVAL;
            match self.execution.handle(Input::ReadTap { tap, with_held_updates: rate.is_some() }).ok()? {
                Output::Traffic(Some(batch), _) => return Some(TapItem::Batch(batch)),
                Output::Traffic(None, TapState::Open) => {}
                Output::Traffic(None, TapState::Overflowed) => {
                    self.close_tap();
                    self.next_read = now + GAP_PAUSE;
                    return Some(TapItem::Gap);
                }
                _ => return None,
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.close_tap();
    }
}
