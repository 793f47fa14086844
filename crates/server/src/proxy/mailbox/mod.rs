//! The callbacks that wait for one federate. The federation puts them in, and the binding takes them out.

mod frames;
mod named;
mod pace;

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::Notify;
use wshla_api::Callback;
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{FrameType, HEADER_BYTES, SendLog};
use wshla_rti::CallbackSeq;

use super::Letter;
use super::backlog::Backlog;
use super::latest::Latest;
use super::letters::Letters;
use crate::Limits;

/// What a stalled receiver's backlog may grow by before its senders are held again.
const ALLOWANCE: usize = 4 << 20;

/// Who empties a mailbox.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// A federate on the Federate Protocol.
    Frames,
    /// A federate on SOAP or JSON.
    Letters,
}

/// How a mailbox stands after a delivery.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    Light,
    /// The sender should be slowed.
    Lagging,
    /// The mailbox has closed, and its federate must be taken out of the federation.
    Overflowed,
}

/// What follows a batch of frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Remainder {
    Frames,
    NoneYet,
    /// The callbacks have ended.
    NeverMore,
}

pub struct Mailbox {
    pub reader: Reader,
    pub origin: Mutex<super::Origin>,
    state: Mutex<State>,
    news: Notify,
    relief: Notify,
    passage: Notify,
}

enum Queue {
    Frames(SendLog),
    Letters(Letters),
}

struct State {
    queue: Queue,
    backlog: Backlog,
    latest: Latest,
    best_effort_bytes: usize,
    slow_bytes: usize,
    evict_bytes: usize,
    burst_bytes: usize,
    /// What has been added to `slow_bytes` since the federate last kept up.
    allowance: usize,
    /// Counts the acknowledgements that made the backlog smaller.
    progress: u64,
    /// The receiver that this federate's own sends are held for.
    waits_for: Weak<Mailbox>,
    /// Some frame that must not be delayed has not been taken.
    is_urgent: bool,
    awaits_news: bool,
    awaits_relief: bool,
    /// The least number whose passing someone waits for.
    awaits_passage: u64,
    closed: Option<String>,
}

impl State {
    #[inline]
    fn log(&mut self) -> &mut SendLog {
        let Queue::Frames(log) = &mut self.queue else { unreachable!("this mailbox holds letters") };
        log
    }

    fn letters(&mut self) -> &mut Letters {
        let Queue::Letters(letters) = &mut self.queue else { unreachable!("this mailbox holds frames") };
        letters
    }

    #[inline]
    fn lags(&self) -> bool {
        self.backlog.bytes() > self.slow_bytes.saturating_add(self.allowance) && self.closed.is_none()
    }

    /// Whether a best-effort reflection must wait, and may give way to a newer one.
    #[inline]
    fn parks(&self) -> bool {
        self.backlog.bytes() > self.best_effort_bytes || !self.latest.is_empty()
    }

    #[inline]
    fn number_frame(&mut self, encoded: &Encoded, receipt: Option<CallbackSeq>) {
        let number = self.log().push_message(FrameType::CallbackRequest, None, encoded);
        self.backlog.post(number, HEADER_BYTES + encoded.size(), receipt);
    }

    fn number(&mut self, letter: Arc<Letter>, receipt: Option<CallbackSeq>) {
        match &mut self.queue {
            Queue::Frames(_) => self.number_frame(Encoded::default().callback(&letter.callback), receipt),
            Queue::Letters(letters) => {
                let bytes = letter.bytes;
                self.backlog.post(letters.push(letter), bytes, receipt);
            }
        }
    }

    #[inline]
    fn make_way_for(&mut self, callback: &Callback) {
        if !self.latest.is_empty() {
            self.latest.ahead_of(callback).into_iter().for_each(|letter| self.number(letter, None));
        }
    }

    /// Whether more is held than the limit allows. What is kept only for a resume goes first: a resume that needed it is
    /// then refused.
    #[inline]
    fn overflows(&mut self) -> bool {
        // One grant can release all that was held for time. A federate gets the chance to take that, unless it stalls.
        let limit = self.evict_bytes.saturating_add(if self.allowance == 0 { self.burst_bytes } else { 0 });
        match &mut self.queue {
            _ if self.backlog.bytes() > limit => true,
            Queue::Frames(log) if log.held_bytes() > self.evict_bytes => {
                log.forget_sent();
                log.held_bytes() > limit
            }
            Queue::Frames(_) => false,
            Queue::Letters(letters) => letters.bytes > limit,
        }
    }
}

impl Mailbox {
    pub fn for_frames(log: SendLog, limits: &Limits) -> Arc<Self> {
        Self::new(Reader::Frames, Queue::Frames(log), limits)
    }

    pub fn for_letters(limits: &Limits) -> Arc<Self> {
        Self::new(Reader::Letters, Queue::Letters(Letters::default()), limits)
    }

    fn new(reader: Reader, queue: Queue, limits: &Limits) -> Arc<Self> {
        let state = State {
            queue,
            backlog: Backlog::default(),
            latest: Latest::default(),
            best_effort_bytes: limits.best_effort_bytes,
            slow_bytes: limits.slow_bytes,
            evict_bytes: limits.evict_bytes,
            burst_bytes: limits.held_bytes,
            allowance: 0,
            progress: 0,
            waits_for: Weak::new(),
            is_urgent: false,
            awaits_news: false,
            awaits_relief: false,
            awaits_passage: u64::MAX,
            closed: None,
        };
        Arc::new(Self {
            reader,
            origin: Mutex::default(),
            state: Mutex::new(state),
            news: Notify::new(),
            relief: Notify::new(),
            passage: Notify::new(),
        })
    }

    /// Delivers a callback that has been encoded for all its receivers.
    #[inline]
    pub fn post_frame(
        &self,
        callback: &Callback,
        encoded: &Encoded,
        receipt: Option<CallbackSeq>,
        expendable: bool,
    ) -> Load {
        self.deliver(
            callback,
            expendable,
            || Letter::new(callback.clone(), None),
            |state| {
                state.number_frame(encoded, receipt);
            },
        )
    }

    pub fn post_letter(&self, letter: &Arc<Letter>, receipt: Option<CallbackSeq>, expendable: bool) -> Load {
        self.deliver(
            &letter.callback,
            expendable,
            || Arc::clone(letter),
            |state| state.number(Arc::clone(letter), receipt),
        )
    }

    /// Delivers a callback that comes from no federation.
    pub fn post(&self, callback: Callback) {
        self.post_letter(&Letter::new(callback, None), None, false);
    }

    #[inline]
    fn deliver(
        &self,
        callback: &Callback,
        expendable: bool,
        letter: impl FnOnce() -> Arc<Letter>,
        number: impl FnOnce(&mut State),
    ) -> Load {
        let mut state = self.state.lock();
        if state.closed.is_some() {
            return Load::Overflowed;
        }
        if expendable && state.parks() {
            state.latest.park(letter());
            return Load::Light;
        }
        if let Callback::ConnectionLost { reason } = callback {
            self.shut(&mut state, reason);
            return Load::Light;
        }
        state.make_way_for(callback);
        number(&mut state);
        self.announce(&mut state);
        if state.overflows() {
            self.overflow(&mut state);
            Load::Overflowed
        } else if state.lags() {
            Load::Lagging
        } else {
            Load::Light
        }
    }

    #[inline]
    fn announce(&self, state: &mut State) {
        state.is_urgent = true;
        if std::mem::take(&mut state.awaits_news) {
            self.news.notify_waiters();
        }
    }

    fn relieve(&self, state: &mut State) {
        if !state.lags() && std::mem::take(&mut state.awaits_relief) {
            self.relief.notify_waiters();
        }
        if state.backlog.passed >= state.awaits_passage || state.closed.is_some() {
            state.awaits_passage = u64::MAX;
            self.passage.notify_waiters();
        }
    }

    #[cold]
    fn overflow(&self, state: &mut State) {
        let limit = state.evict_bytes;
        self.discard(
            state,
            &format!("it was evicted, because over {limit} bytes of callbacks waited for it to take them"),
        );
    }

    /// Drops the callbacks that have not been sent, and closes.
    pub fn evict(&self, reason: &str) {
        self.discard(&mut self.state.lock(), reason);
    }

    fn discard(&self, state: &mut State, reason: &str) {
        if state.closed.is_some() {
            return;
        }
        match &mut state.queue {
            Queue::Frames(log) => log.discard_unsent(),
            Queue::Letters(letters) => letters.discard_unfetched(),
        }
        state.latest = Latest::default();
        self.shut(state, reason);
    }

    /// Ends the callbacks with `connectionLost`.
    pub fn close(&self, reason: &str) {
        self.shut(&mut self.state.lock(), reason);
    }

    fn shut(&self, state: &mut State, reason: &str) {
        if state.closed.is_none() {
            let last = Callback::ConnectionLost { reason: reason.into() };
            state.make_way_for(&last);
            state.number(Letter::new(last, None), None);
            state.closed = Some(reason.into());
            self.announce(state);
            self.relieve(state);
        }
    }

    pub fn why_closed(&self) -> Option<String> {
        self.state.lock().closed.clone()
    }

    pub fn backlog_bytes(&self) -> usize {
        self.state.lock().backlog.bytes()
    }

    /// The highest receipt that the federate may have seen, and the highest that it surely has.
    #[inline]
    pub fn sight(&self) -> (CallbackSeq, CallbackSeq) {
        let state = self.state.lock();
        (state.backlog.offered, state.backlog.seen)
    }

    pub fn forget_receipts(&self) {
        self.state.lock().backlog.forget_receipts();
    }

    /// The federate has seen the callbacks up to this number, and they need not be kept.
    #[inline]
    pub fn acknowledge(&self, number: u64) {
        let mut state = self.state.lock();
        state.backlog.see(number);
        if let Queue::Letters(letters) = &mut state.queue {
            letters.drop_to(number, 0);
        }
        self.take(&mut state, number);
    }

    #[inline]
    fn take(&self, state: &mut State, number: u64) {
        let before = state.backlog.bytes();
        state.backlog.take(number);
        let after = state.backlog.bytes();
        state.progress += u64::from(after < before);
        state.allowance = state.allowance.min(after.saturating_sub(state.slow_bytes / 2).next_multiple_of(ALLOWANCE));
        if after <= state.best_effort_bytes / 2 && !state.latest.is_empty() {
            state.latest.all().into_iter().for_each(|letter| state.number(letter, None));
            self.announce(state);
        }
        self.relieve(state);
    }

    async fn until(&self, signal: &Notify, mut is_ready: impl FnMut(&mut State) -> bool) {
        loop {
            let signalled = signal.notified();
            if is_ready(&mut self.state.lock()) {
                return;
            }
            signalled.await;
        }
    }
}
