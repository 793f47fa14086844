//! The federate's handle on the RTI, blocking and async, and the ways to get callbacks.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use event_listener::Event;
use wshla_api::{AttributeHandle, Call, Callback, CallbackKind, ObjectInstanceHandle, Reply, Service, exception};

use crate::batch::Batch;
use crate::session::CallMode;
use crate::shared::{CloseGuard, Shared};
use crate::wait::{Blocking, Wait, Yielding, block};
use crate::{Options, Pending, Result, Returned};

/// A session with an RTI, whose methods block. Clones share the session, and any thread may use them.
///
/// Dropping the last clone ends the session. The RTI then resigns a federate that has not, and reports it as lost.
#[derive(Clone)]
pub struct Ambassador(pub(crate) Core<Blocking>);

/// As [`Ambassador`], for a Tokio runtime. Dropping a future loses no callback, and hides no failure of its call.
#[derive(Clone)]
pub struct AsyncAmbassador(pub(crate) Core<Yielding>);

/// Makes calls without waiting for their responses. See [`Ambassador::pipeline`].
pub struct Pipeline<'a, A>(pub(crate) &'a A);

/// Opens a session at a `ws://`, `wss://`, `tcp://` or `tls://` URL, and connects, with the default [`Options`].
/// `http://` and `https://` mean the same as the first two.
pub fn connect(url: &str) -> Result<Ambassador> {
    let rti = Ambassador::open(url, &Options::default())?;
    rti.connect(None, None)?;
    Ok(rti)
}

/// As [`connect`], for a Tokio runtime.
pub async fn connect_async(url: &str) -> Result<AsyncAmbassador> {
    let rti = AsyncAmbassador::open(url, &Options::default()).await?;
    rti.connect(None, None).await?;
    Ok(rti)
}

/// An ambassador that is generic over how it [`Wait`]s, so that a library on top of it is written once for blocking and
/// async callers.
#[derive(Clone)]
pub struct Core<W> {
    pub(crate) shared: Arc<Shared>,
    wait: W,
    /// `None` in the ambassador that a callback's handler is given, so that a listener does not keep the session open.
    close_guard: Option<Arc<CloseGuard>>,
    observer: Option<Observer>,
}

/// Is shown each call that has been made, and returns the calls that must follow it. Their failures are not reported.
pub type Observer = Arc<dyn Fn(&Call, Pending<()>) -> Vec<Call> + Send + Sync>;

impl<W: Wait> Core<W> {
    /// See [`Ambassador::open`]. Dropping the last clone does not wait for the session to end; [`Self::close`] does.
    pub async fn open(wait: W, url: &str, options: &Options) -> Result<Self> {
        let (url, options) = (url.to_owned(), options.clone());
        Self::open_by(wait, move || Shared::open(&url, &options)).await
    }

    /// `open` blocks, so it runs on a thread of its own.
    pub(crate) async fn open_by(
        wait: W,
        open: impl FnOnce() -> Result<(Arc<Shared>, CloseGuard)> + Send + 'static,
    ) -> Result<Self> {
        let opened = Arc::new(Event::new());
        let ((sender, receiver), notifier) = (mpsc::channel(), Arc::clone(&opened));
        let opening = move || {
            _ = sender.send(open());
            notifier.notify(1);
        };
        std::thread::Builder::new().spawn(opening).map_err(|cause| exception!(ConnectionFailed, "{cause}"))?;
        let (shared, mut close_guard) = loop {
            let listener = opened.listen();
            if let Ok(result) = receiver.try_recv() {
                break result?;
            }
            wait.for_reader(listener, None).await;
        };
        close_guard.background = None;
        Ok(Self { shared, wait, close_guard: Some(Arc::new(close_guard)), observer: None })
    }

    /// The same session, with another way to wait.
    pub fn waiting<V: Wait>(&self, wait: V) -> Core<V> {
        Core {
            shared: Arc::clone(&self.shared),
            wait,
            close_guard: self.close_guard.clone(),
            observer: self.observer.clone(),
        }
    }

    /// The same session. The calls that are made through it and its clones are shown to the observer.
    pub fn observed_by(&self, observer: Observer) -> Self {
        Self { observer: Some(observer), ..self.clone() }
    }

    /// How many bytes of callbacks have been taken, and how many have arrived.
    pub fn callback_progress(&self) -> (u64, u64) {
        self.shared.with(|session| session.callback_progress())
    }

    /// Whether the client can tell that the RTI would accept this call now.
    #[inline]
    pub fn will_succeed(&self, call: &Call) -> bool {
        self.check_process().is_ok() && self.shared.with(|session| session.will_succeed(call))
    }

    /// Locks the session for a series of checks or sends, which no observer is shown. `work` must not use it otherwise.
    #[inline]
    pub fn batch<T>(&self, work: impl FnOnce(&mut Batch<'_>) -> T) -> Result<T> {
        self.check_process()?;
        Ok(self.shared.with_sends(|session| work(&mut Batch(session))))
    }

    /// See [`Ambassador::flush`].
    pub async fn flush(&self) -> Result<()> {
        self.shared.flush(&self.wait).await
    }

    /// Fails in a process that was forked after the session was opened.
    #[inline]
    pub fn check_process(&self) -> Result<()> {
        self.shared.check_process()
    }

    /// Shortens the resume window, also for a link that is broken now. A program that is about to exit calls this.
    pub fn limit_resume_window(&self, limit: Duration) {
        if self.check_process().is_ok() {
            self.shared.limit_resume_window(limit);
        }
    }

    /// Ends the session for every clone, and waits until it is over. In a forked process it does nothing.
    pub async fn close(&self) {
        if self.check_process().is_err() {
            return;
        }
        self.shared.start_closing();
        _ = self.shared.wait_until(&self.wait, Duration::MAX, |_| Ok(None::<()>)).await;
    }

    fn for_handler(&self) -> Self {
        Self { close_guard: None, ..self.clone() }
    }

    fn check_outside_callback(&self, what: &str) -> Result<()> {
        match self.close_guard {
            Some(_) => Ok(()),
            None => {
                Err(exception!(CallNotAllowedFromWithinCallback, "call {what} after the callback has returned").into())
            }
        }
    }

    /// Makes a call whose result has type `T`.
    #[inline]
    pub async fn call<T>(&self, call: &mut Call, mode: CallMode) -> Result<Pending<T>> {
        use Service::*;
        if let service @ (Connect | Disconnect | JoinFederationExecution | ResignFederationExecution) = call.service() {
            self.check_outside_callback(service.name())?;
        }
        let pending = Pending::new(match call.service() {
            CreateFederationExecution | JoinFederationExecution => {
                Box::pin(self.shared.call_with_modules(&self.wait, call, mode)).await?
            }
            _ => self.shared.call(&self.wait, call, mode).await?,
        });
        if let Some(observer) = &self.observer {
            for mut next in observer(call, pending.untyped()) {
                Box::pin(self.shared.call(&self.wait, &mut next, CallMode::Awaited)).await?;
            }
        }
        Ok(pending)
    }

    /// Makes a call whose result has type `T`, and waits for that result.
    pub async fn call_and_wait<T: Returned>(&self, mut call: Call) -> Result<T::Value> {
        self.wait(self.call::<T>(&mut call, CallMode::Checked).await?).await
    }

    /// Makes calls in one round trip, and gives the result of each. It waits for all of them, so that no failure is
    /// left over for a later call to report.
    pub async fn call_all_and_wait<T: Returned>(&self, calls: Vec<Call>) -> Result<Vec<Result<T::Value>>> {
        let (mut started, mut results) = (Vec::new(), Vec::new());
        for mut call in calls {
            started.push(self.call::<T>(&mut call, CallMode::Awaited).await?);
        }
        for pending in started {
            results.push(self.wait(pending).await);
        }
        Ok(results)
    }

    /// See [`Ambassador::call`].
    pub async fn call_any(&self, mut call: Call) -> Result<Reply> {
        let pending = self.call::<()>(&mut call, CallMode::Awaited).await?;
        let slot = pending.slot.expect("an awaited call has a slot");
        self.shared.wait_for_result(&self.wait, &slot).await?;
        Ok(slot.result.get().cloned().expect("it has been answered")?)
    }

    /// See [`Ambassador::wait`].
    pub async fn wait<T: Returned>(&self, pending: Pending<T>) -> Result<T::Value> {
        match &pending.slot {
            Some(slot) => self.shared.wait_for_result(&self.wait, slot).await?,
            None => self.shared.flush(&self.wait).await?,
        }
        Ok(pending.value()?)
    }

    /// See [`Ambassador::next_callback`].
    #[inline]
    pub async fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        self.check_outside_callback("next_callback or evoke")?;
        self.shared.next_callback(&self.wait, timeout).await
    }

    /// Hands over the callbacks that have arrived, while their kind passes the test and `take` returns true. The session
    /// is locked meanwhile, so `take` must not use it.
    #[inline]
    pub fn take_callbacks_while(
        &self,
        is_wanted: impl Fn(CallbackKind) -> bool,
        mut take: impl FnMut(Callback) -> bool,
    ) -> Result<()> {
        self.check_process()?;
        self.shared.with(|session| {
            while session.next_callback_kind().is_some_and(&is_wanted)
                && session.take_callback()?.is_some_and(&mut take)
            {}
            Ok(())
        })
    }

    /// Whether the federate owns each of some attributes, if the client knows that. A MOM
    /// command can change that unnoticed, so there is an answer only while asking the RTI is costly.
    pub fn known_ownership(&self, object: ObjectInstanceHandle, attributes: &[AttributeHandle]) -> Option<Vec<bool>> {
        self.check_process().ok()?;
        self.shared.with(|session| session.known_ownership(&object, attributes))
    }

    /// Whether a callback has arrived that can be taken.
    pub fn has_callback(&self) -> bool {
        self.check_process().is_ok() && self.shared.with(|session| session.has_callback())
    }

    /// Drops the waiting callbacks whose kind fails the test.
    pub fn retain_callbacks(&self, keep: impl Fn(CallbackKind) -> bool) {
        if self.check_process().is_ok() {
            self.shared.with(|session| session.retain_callbacks(keep));
        }
    }

    /// Whether the session can still make calls.
    pub fn is_open(&self) -> bool {
        self.check_process().is_ok() && self.shared.with(|session| session.check_open().is_ok())
    }

    /// The next callback or failure for a listener, until the session is over.
    async fn listen(&self) -> Option<Result<Callback>> {
        let next = self.shared.next_callback(&self.wait, Duration::MAX).await.transpose()?;
        let is_over = |error: &crate::Error| {
            self.shared.with(|session| session.check_open()).err().as_ref() == Some(error.exception())
        };
        (!self.shared.is_closing() && !next.as_ref().is_err_and(is_over)).then_some(next)
    }

    pub fn enable_callbacks(&self, enabled: bool) {
        if self.check_process().is_ok() {
            self.shared.with(|session| session.callbacks_enabled = enabled);
            self.shared.wake_waiters();
        }
    }
}

impl Ambassador {
    /// The same session, with the methods that a library on top of it needs.
    #[inline]
    pub fn core(&self) -> &Core<Blocking> {
        &self.0
    }

    /// Opens a session, on which [`Self::connect`] is the next call. [`connect`] does both.
    pub fn open(url: &str, options: &Options) -> Result<Self> {
        let (shared, close_guard) = Shared::open(url, options)?;
        Ok(Self(Core { shared, wait: Blocking, close_guard: Some(Arc::new(close_guard)), observer: None }))
    }

    /// Takes the next callback, or gives `None` if none comes in time.
    #[inline]
    pub fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        self.0.check_process()?;
        // A fast path without futures: a callback is large, and each nested future would copy it.
        if let Some(mut state) = Some(self.0.shared.state.lock())
            .filter(|state| self.0.close_guard.is_some() && state.session.has_callback())
        {
            return state.session.take_callback();
        }
        block(self.0.next_callback(timeout))
    }

    /// Runs at most one callback, waiting up to `timeout` for it. Returns whether more are waiting.
    pub fn evoke_callback(&self, timeout: Duration, handler: impl FnMut(&Self, Callback)) -> Result<bool> {
        self.evoke_multiple_callbacks(timeout, Duration::ZERO, handler)
    }

    /// Runs callbacks until `least` has passed and none is waiting, or until one ends after `most` has passed. Returns
    /// whether more are waiting.
    pub fn evoke_multiple_callbacks(
        &self,
        least: Duration,
        most: Duration,
        mut handler: impl FnMut(&Self, Callback),
    ) -> Result<bool> {
        let (start, rti) = (Instant::now(), Self(self.0.for_handler()));
        let mut elapsed = Duration::ZERO;
        while let Some(callback) = self.next_callback(least.saturating_sub(elapsed))? {
            handler(&rti, callback);
            elapsed = start.elapsed();
            if elapsed >= most {
                break;
            }
        }
        Ok(self.0.has_callback())
    }

    /// The immediate callback model: a new thread hands each callback to the handler as it comes, and likewise the
    /// failure of a pipelined call. The thread ends with the session.
    pub fn listen(
        &self,
        mut handler: impl FnMut(&Self, Result<Callback>) + Send + 'static,
    ) -> std::thread::JoinHandle<()> {
        let rti = Self(self.0.for_handler());
        std::thread::spawn(move || {
            while let Some(next) = block(rti.0.listen()) {
                handler(&rti, next);
            }
        })
    }

    /// Waits for the result of a pipelined call.
    pub fn wait<T: Returned>(&self, pending: Pending<T>) -> Result<T::Value> {
        block(self.0.wait(pending))
    }

    /// Waits until the RTI has answered every call so far, and returns the first failure among them.
    pub fn flush(&self) -> Result<()> {
        block(self.0.flush())
    }

    /// Makes any call, and waits for its response.
    pub fn call(&self, call: Call) -> Result<Reply> {
        block(self.0.call_any(call))
    }
}

impl AsyncAmbassador {
    /// See [`Ambassador::open`].
    pub async fn open(url: &str, options: &Options) -> Result<Self> {
        Core::open(Yielding, url, options).await.map(Self)
    }

    /// See [`Ambassador::next_callback`].
    pub async fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        self.0.next_callback(timeout).await
    }

    /// As [`Ambassador::listen`], in a new task.
    pub fn listen<F>(
        &self,
        mut handler: impl FnMut(Self, Result<Callback>) -> F + Send + 'static,
    ) -> tokio::task::JoinHandle<()>
    where
        F: Future<Output = ()> + Send,
    {
        let rti = Self(self.0.for_handler());
        tokio::spawn(async move {
            while let Some(next) = rti.0.listen().await {
                handler(rti.clone(), next).await;
            }
        })
    }

    /// See [`Ambassador::wait`].
    pub async fn wait<T: Returned>(&self, pending: Pending<T>) -> Result<T::Value> {
        self.0.wait(pending).await
    }

    /// See [`Ambassador::flush`].
    pub async fn flush(&self) -> Result<()> {
        self.0.flush().await
    }

    /// See [`Ambassador::call`].
    pub async fn call(&self, call: Call) -> Result<Reply> {
        self.0.call_any(call).await
    }
}

macro_rules! for_both {
    ($($ambassador:ident: $wait:ident),*) => {$(
        impl From<Core<$wait>> for $ambassador {
            fn from(core: Core<$wait>) -> Self {
                Self(core)
            }
        }

        impl $ambassador {
            /// Offers every service as a method that returns a [`Pending`] result at once. Calls still run in order.
            pub fn pipeline(&self) -> Pipeline<'_, Self> {
                Pipeline(self)
            }

            /// Holds callbacks back, in either model, until [`Self::enable_callbacks`].
            pub fn disable_callbacks(&self) {
                self.0.enable_callbacks(false);
            }

            pub fn enable_callbacks(&self) {
                self.0.enable_callbacks(true);
            }
        }
    )*};
}

for_both!(Ambassador: Blocking, AsyncAmbassador: Yielding);
