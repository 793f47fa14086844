//! The callbacks for a federate on SOAP or JSON. The first has the number 1.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::{Result, exception};

use crate::named_callback::NamedCallback;

/// One fetch ends with the callback that passes this size.
const FETCH_BYTES: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
pub struct NamedQueue {
    #[serde(with = "wshla_checkpoint::shared::each")]
    callbacks: VecDeque<Arc<NamedCallback>>,
    /// The number of the callback before the first that is kept.
    pub last_dropped: u64,
    pub last_fetched: u64,
    pub bytes: usize,
}

impl NamedQueue {
    /// Gives the callback's number.
    pub fn push(&mut self, callback: Arc<NamedCallback>) -> u64 {
        self.bytes += callback.bytes;
        self.callbacks.push_back(callback);
        self.last_dropped + self.callbacks.len() as u64
    }

    /// Refuses the number of a callback that the federate cannot have read.
    pub fn check_fetched(&self, number: u64) -> Result<()> {
        match self.last_fetched {
            last if number > last => Err(exception!(RtiInternalError, "no callback after {last} has been sent yet")),
            _ => Ok(()),
        }
    }

    /// Some of the callbacks that follow the one with this number. They stay in the queue.
    pub fn fetch(&mut self, after: u64, most: usize) -> Result<Vec<Arc<NamedCallback>>> {
        self.check_fetched(after)?;
        let Some(skipped) = after.checked_sub(self.last_dropped) else {
            return Err(exception!(RtiInternalError, "the callbacks up to {} are no longer kept", self.last_dropped));
        };
        let mut bytes = 0;
        let fits = |callback: &&Arc<NamedCallback>| {
            bytes += callback.bytes;
            bytes - callback.bytes < FETCH_BYTES
        };
        let fetched: Vec<_> = self.callbacks.range(skipped as usize..).take(most).take_while(fits).cloned().collect();
        self.last_fetched = self.last_fetched.max(after + fetched.len() as u64);
        Ok(fetched)
    }

    /// Drops callbacks up to this number, until no more than `keep` bytes are left.
    pub fn drop_up_to(&mut self, number: u64, keep: usize) {
        while let Some(callback) = self.callbacks.pop_front_if(|_| self.last_dropped < number && self.bytes > keep) {
            self.last_dropped += 1;
            self.bytes -= callback.bytes;
        }
        if self.callbacks.is_empty() {
            self.callbacks.shrink_to(64);
        }
    }

    /// Drops the callbacks that have never been fetched. The next callback takes the first of their numbers.
    pub fn discard_unfetched(&mut self) {
        let unfetched = self.callbacks.split_off(self.last_fetched.saturating_sub(self.last_dropped) as usize);
        self.bytes -= unfetched.iter().map(|callback| callback.bytes).sum::<usize>();
        self.callbacks.shrink_to_fit();
    }
}
