//! Ends the standstill in which each side's horizon is no more than the bridge's own promise, given back.
//!
//! Federates with no lookahead that wait for their next message on both sides cause one, and so do two bridges that lead
//! from one federation to others without regulators. No service tells where the next event is, except by promising to
//! send nothing before it. So one side *leaps*: it runs ahead of the other's horizon, by a share of the time that has
//! passed in the standstill. A message into that side can be late by one leap, and one out of it never is.
//!
//! Every exact step passes through a state that looks the same. So the sides count the round trips in which both were
//! *held*, and a leap needs more of them than can have been under way when either last moved.

use wshla_client::LogicalTime;

use super::roster::Roster;

const ROUNDS: u8 = 5;
/// The first leap, unless the time is too great for it to count.
const LEAST_LEAP: f64 = 1e-9;
/// The share of the time in the standstill.
const SHARE: f64 = 1.0 / 8.0;
/// How many representable times a promise may gain on its way round: one for each federation that gives it back.
const EPSILONS: u64 = 64;

/// What one side tells the other. It is the default unless that side is held.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Report {
    rounds: u8,
    has_regulator: bool,
    /// Nobody regulates but the bridge, so no message from there can be late.
    is_free: bool,
    moves: u64,
}

impl Report {
    pub fn is_held(self) -> bool {
        self.rounds > 0
    }
}

#[derive(Default)]
pub struct Standstill {
    ours: Report,
    theirs: Report,
    /// The other side has reported since the last count.
    has_heard: bool,
    horizon: Option<LogicalTime>,
    /// How often the horizon has followed the promise, which shows that no running regulator sets it.
    creeps: u8,
    moves: u64,
    /// The time at which it began, and each side's moves by then.
    origin: Option<(f64, [u64; 2])>,
    /// The last leap.
    leap: f64,
}

/// Integer time moves on by itself if it moves at all.
fn is_hardly_past(time: LogicalTime, base: LogicalTime) -> bool {
    match (time, base) {
        (LogicalTime::Float(time), LogicalTime::Float(base)) => time.to_bits() <= base.to_bits() + EPSILONS,
        _ => time <= base,
    }
}

impl Standstill {
    pub fn hear(&mut self, theirs: Report) {
        (self.theirs, self.has_heard) = (theirs, true);
    }

    pub fn forget_ours(&mut self) {
        *self = Self { theirs: self.theirs, ..Self::default() };
    }

    /// Takes this side's LITS, and the bridge's promise when that was asked for.
    pub fn note(&mut self, horizon: Option<LogicalTime>, promise: LogicalTime, roster: &Roster) -> Report {
        let before = std::mem::replace(&mut self.horizon, horizon);
        let has_moved = std::mem::replace(&mut self.moves, roster.moves) != roster.moves;
        let is_at_promise = !has_moved && horizon.is_none_or(|horizon| is_hardly_past(horizon, promise));
        let has_crept = before.zip(horizon).is_some_and(|(from, to)| from < to && is_hardly_past(to, from));
        self.creeps = if is_at_promise { self.creeps.saturating_add(has_crept.into()) } else { 0 };
        // Another bridge may stand for a federate that is running.
        let waits = if roster.has_other_timed_bridge() { self.theirs.is_free } else { roster.all_wait() };
        let rounds = match std::mem::take(&mut self.has_heard) {
            true => (self.ours.rounds.min(self.theirs.rounds) + 1).min(ROUNDS),
            false => self.ours.rounds.max(1),
        };
        let held =
            Report { rounds, has_regulator: roster.has_regulator(), is_free: horizon.is_none(), moves: self.moves };
        self.ours = if is_at_promise && (waits || self.creeps >= 2) { held } else { Report::default() };
        self.ours
    }

    /// Where to leap to from the other side's horizon, if this side is to leap.
    pub fn leap(&mut self, from: f64, is_first: bool) -> Option<f64> {
        let (ours, theirs) = (self.ours, self.theirs);
        if ours.rounds.min(theirs.rounds) < ROUNDS || !ours.has_regulator || theirs.has_regulator && !is_first {
            return None;
        }
        let moves = [ours.moves, theirs.moves];
        if self.origin.take_if(|(_, then)| *then != moves).is_some() {
            self.leap /= 2.0;
        }
        let passed = from - self.origin.get_or_insert((from, moves)).0;
        // Where no message can be late it goes faster, and starts from half of what the last standstill took.
        self.leap = if theirs.is_free { passed.max(self.leap) } else { passed * SHARE };
        Some((from + self.leap.max(LEAST_LEAP).max(from * 1e-12)).min(f64::MAX))
    }
}
