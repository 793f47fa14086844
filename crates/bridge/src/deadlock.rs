//! Breaks the deadlock that arises when each federation's LITS is limited only by the bridge's own time.
//!
//! It arises when federates with no lookahead wait for their next message on both sides, or when two bridges lead from
//! one federation to others without regulators. No service gives the time of the next event, except to a federate that
//! promises to send nothing before it. So one side *leaps*: it advances past the other side's LITS, by a share of the
//! logical time that has passed since the deadlock began. A message into that side can be late by one leap, and one out
//! of it never is.
//!
//! A side is *held* while its LITS is limited only by the bridge. Every ordinary step passes briefly through that state
//! too. So the sides count the round trips in which both were held, and a leap needs more of them than can have been in
//! flight when either side last moved.

use wshla_client::LogicalTime;

use super::regulators::Regulators;

const ROUNDS: u8 = 5;
/// The least leap. At a large time it is more, so that it is not lost to rounding.
const LEAST_LEAP: f64 = 1e-9;
/// A leap is this share of the logical time since the deadlock began.
const SHARE: f64 = 1.0 / 8.0;
/// By how many representable times the LITS may exceed the bridge's time and still be limited by it. Each federation
/// that the bound passes through adds one.
const EPSILONS: u64 = 64;

/// What one side tells the other about a deadlock. It is the default unless that side is held.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct HoldState {
    rounds: u8,
    has_regulator: bool,
    /// Nobody regulates but the bridge, so no message from there can be late.
    is_free: bool,
    moves: u64,
}

impl HoldState {
    pub fn is_held(self) -> bool {
        self.rounds > 0
    }
}

#[derive(Default)]
pub struct DeadlockBreaker {
    ours: HoldState,
    theirs: HoldState,
    /// The other side has reported since the last count.
    has_heard: bool,
    lits: Option<LogicalTime>,
    /// How often the LITS has followed the bridge's time, which shows that no running regulator sets it.
    lits_follows: u8,
    moves: u64,
    /// The time at which the deadlock began, and each side's count of moves by then.
    origin: Option<(f64, [u64; 2])>,
    /// The last leap.
    leap: f64,
}

/// Integer time needs no tolerance, since any increase is real progress.
fn is_barely_past(time: LogicalTime, base: LogicalTime) -> bool {
    match (time, base) {
        (LogicalTime::Float(time), LogicalTime::Float(base)) => time.to_bits() <= base.to_bits() + EPSILONS,
        _ => time <= base,
    }
}

impl DeadlockBreaker {
    pub fn on_peer_update(&mut self, theirs: HoldState) {
        (self.theirs, self.has_heard) = (theirs, true);
    }

    pub fn forget_ours(&mut self) {
        *self = Self { theirs: self.theirs, ..Self::default() };
    }

    /// Takes this side's LITS, and the earliest timestamp that the bridge could send when that was queried.
    pub fn update(&mut self, lits: Option<LogicalTime>, promise: LogicalTime, regulators: &Regulators) -> HoldState {
        let before = std::mem::replace(&mut self.lits, lits);
        let has_moved = std::mem::replace(&mut self.moves, regulators.moves) != regulators.moves;
        let is_at_promise = !has_moved && lits.is_none_or(|lits| is_barely_past(lits, promise));
        let has_followed = before.zip(lits).is_some_and(|(from, to)| from < to && is_barely_past(to, from));
        self.lits_follows = if is_at_promise { self.lits_follows.saturating_add(has_followed.into()) } else { 0 };
        // Another bridge may stand for a federate that is running.
        let waits = if regulators.has_other_timed_bridge() { self.theirs.is_free } else { regulators.all_wait() };
        let rounds = match std::mem::take(&mut self.has_heard) {
            true => (self.ours.rounds.min(self.theirs.rounds) + 1).min(ROUNDS),
            false => self.ours.rounds.max(1),
        };
        let (has_regulator, is_free) = (regulators.has_regulator(), lits.is_none());
        let held = HoldState { rounds, has_regulator, is_free, moves: self.moves };
        self.ours = if is_at_promise && (waits || self.lits_follows >= 2) { held } else { HoldState::default() };
        self.ours
    }

    /// The time to leap to, given the other side's LITS, if this side is to leap.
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
        // Where no message can be late, each leap doubles the distance, starting from half of the last leap of the
        // previous deadlock.
        self.leap = if theirs.is_free { passed.max(self.leap) } else { passed * SHARE };
        Some((from + self.leap.max(LEAST_LEAP).max(from * 1e-12)).min(f64::MAX))
    }
}
