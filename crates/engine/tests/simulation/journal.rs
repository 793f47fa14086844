//! An engine with a journal in memory, from which it is rebuilt again and again.

use std::time::Duration;

use bytes::Bytes;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use wshla_api::Result;
use wshla_checkpoint::{Checkpoint, decode, encode};
use wshla_engine::{Engine, Event, Input, Output};

pub struct Journaled {
    engine: Engine,
    pub checkpoint: Checkpoint,
    pub records: Vec<Bytes>,
    /// The chance of a crash after each input.
    crashes: f64,
    random: StdRng,
}

impl Journaled {
    pub fn new(engine: Engine, crashes: f64) -> Self {
        let checkpoint = encode(&engine, &|| false).unwrap();
        Self { engine, checkpoint, records: Vec::new(), crashes, random: StdRng::seed_from_u64(0) }
    }

    pub fn handle(&mut self, now: Duration, input: Input<'_>) -> (Result<Output>, Vec<Event>) {
        let mut record = Vec::new();
        let rest = input.to_record(now, &mut record);
        self.records.push([&record, rest].concat().into());
        let output = self.engine.handle(now, input);
        let events = std::iter::from_fn(|| self.engine.next_event()).collect();
        if self.random.random_bool(self.crashes / 4.0) {
            (self.checkpoint, self.records) = (encode(&self.engine, &|| false).unwrap(), Vec::new());
        }
        if self.random.random_bool(self.crashes) {
            self.engine = decode(&self.checkpoint).unwrap();
            self.records.iter().for_each(|record| self.engine.replay(record.clone()).unwrap());
        }
        (output, events)
    }
}

impl std::ops::Deref for Journaled {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}
