//! Opening and reading taps, each of which is given its snapshot of the objects as fast as it is read.

use wshla_api::Result;

use super::{Engine, does_not_exist};
use crate::input::Output;
use crate::tap::{Filter, TapId};

/// The most slices for one read. A filter may leave little of them.
const SLICES: usize = 32;

impl Engine {
    pub(super) fn open_tap(&mut self, filter: &Filter, limit: usize, wall_clock: u64) -> Result<TapId> {
        self.set_clock();
        let federation = self.federation.as_mut().ok_or_else(|| does_not_exist(&self.name))?;
        let tap = self.taps.open(filter, limit, wall_clock, federation)?;
        let is_restoring = federation.is_restoring();
        self.take_slice(tap);
        if is_restoring {
            self.finish_recorders_snapshots();
        }
        Ok(tap)
    }

    pub(super) fn read_tap(&mut self, tap: TapId, with_held_updates: bool) -> Output {
        for slice in 0..SLICES {
            // It asks at least once, so that no batch announces more of a snapshot that is complete.
            let buffer = self.taps.buffer(tap);
            if buffer.is_in_snapshot() && (slice == 0 || buffer.has_room_for_slice()) {
                self.continue_snapshot(tap);
            }
        }
        let (batch, state) = self.taps.read(tap, with_held_updates);
        Output::Traffic(batch, state)
    }

    /// Must come before the federation is dropped or restored, since a recording loses nothing.
    pub(super) fn finish_recorders_snapshots(&mut self) {
        while let Some(tap) = self.taps.unfinished_recorder() {
            self.continue_snapshot(tap);
        }
    }

    fn continue_snapshot(&mut self, tap: TapId) {
        self.taps.buffer(tap).start_slice();
        self.federation.iter_mut().for_each(|federation| federation.continue_snapshot(tap.0));
        self.take_slice(tap);
    }

    fn take_slice(&mut self, tap: TapId) {
        self.deliver_until_idle();
        let is_last = self.federation.as_ref().is_none_or(|federation| !federation.is_in_snapshot(tap.0));
        self.taps.buffer(tap).end_slice(is_last);
    }
}
