//! One session with an RTI, from `connect` until `disconnect` or its loss.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use wshla_client::extensions::EVOLVED_SETTING;
use wshla_client::generic::{CallMode, block};
use wshla_client::*;

use crate::designator::{add_working_directory, read_modules};
use crate::exit::EndAtExit;
use crate::local_deletions::LocalDeletions;
use crate::lookups::{Lookups, Question};
use crate::regions::SentRegions;
use crate::retractions::{self, Retractions};
use crate::settings::Settings;

pub struct Connection {
    _end_at_exit: EndAtExit,
    pub rti: Ambassador,
    pub sent_regions: Mutex<SentRegions>,
    /// That of the federation, while the federate is joined.
    pub time_type: Mutex<Option<TimeType>>,
    edition: Edition,
    has_mom: bool,
    /// The extensions that the RTI has applied.
    pub applied: Extensions,
    /// Held throughout a timestamped send, so that threads count their sends in the order in which the RTI gets them.
    sending: Mutex<()>,
    retractions: Mutex<Retractions>,
    pub lookups: Mutex<Lookups>,
    local_deletions: LocalDeletions,
    resigns: AtomicU64,
    /// The failure of a pipelined call that the immediate model's thread has come across. The next call reports it.
    failure: Mutex<Option<Exception>>,
    has_failure: AtomicBool,
    /// The federate has ended the connection itself, so it is not told of a loss.
    is_closed: AtomicBool,
    is_disabled: Mutex<bool>,
    /// Callbacks have been enabled, or the connection has been closed.
    enabled: Condvar,
}

/// Callbacks that belong to no federation, and so outlast a resign.
fn outlasts_membership(kind: CallbackKind) -> bool {
    use CallbackKind::*;
    matches!(kind, ConnectionLost | ReportFederationExecutions | ReportFederationExecutionMembers)
        || matches!(kind, ReportFederationExecutionDoesNotExist | FederateResigned)
}

/// The exception for an error of the client. It is `None` for an earlier failure that the federate learns of anyway,
/// since the session or the membership is over.
fn exception_of(error: Error) -> Option<Exception> {
    match (error.kind(), error) {
        (_, Error::Refused(exception)) => Some(exception),
        (ExceptionKind::NotConnected | ExceptionKind::FederateNotExecutionMember, _) => None,
        (_, earlier) => Some(exception!(RtiInternalError, "{earlier}; the present call was not made")),
    }
}

/// Repeats the work until it gives a result or an exception for the federate.
#[inline(always)]
fn run<T>(mut work: impl FnMut() -> Result<T>) -> Result<T, Exception> {
    loop {
        match work().map_err(exception_of) {
            Ok(value) => return Ok(value),
            Err(Some(exception)) => return Err(exception),
            Err(None) => {}
        }
    }
}

impl Connection {
    pub fn open(
        edition: Edition,
        settings: &Settings,
        credentials: Option<Credentials>,
    ) -> Result<Arc<Self>, Exception> {
        let rti = Ambassador::open(&settings.url, &settings.options).map_err(|error| {
            exception!(
                ConnectionFailed,
                "{} (WSHLA_URL and WSHLA_SETTINGS override the federate's settings)",
                error.exception().message()
            )
        })?;
        let lines = settings.extensions.settings().chain((edition == Edition::Evolved).then(|| EVOLVED_SETTING.into()));
        let lines = lines.chain(settings.declined.iter().cloned());
        let configuration = RtiConfiguration { settings: Vec::from_iter(lines).join("\n"), ..Default::default() };
        let result = rti.connect(configuration, credentials).map_err(|error| error.exception().clone())?;
        let applied = Extensions::parse(&result.message);
        Ok(Arc::new(Self {
            _end_at_exit: EndAtExit::new(rti.core()),
            rti,
            sent_regions: Mutex::default(),
            time_type: Mutex::default(),
            edition,
            has_mom: settings.has_mom,
            applied,
            sending: Mutex::default(),
            retractions: Mutex::default(),
            lookups: Mutex::default(),
            local_deletions: LocalDeletions::default(),
            resigns: AtomicU64::new(0),
            failure: Mutex::default(),
            has_failure: AtomicBool::new(false),
            is_closed: AtomicBool::new(false),
            is_disabled: Mutex::new(false),
            enabled: Condvar::new(),
        }))
    }

    /// Ends the session, and so every wait for a callback.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        block(self.rti.core().close());
        let _disabled = self.is_disabled.lock();
        self.enabled.notify_all();
    }

    pub fn enable_callbacks(&self, enabled: bool) {
        let mut is_disabled = self.is_disabled.lock();
        *is_disabled = !enabled;
        self.rti.core().enable_callbacks(enabled);
        self.enabled.notify_all();
    }

    /// Waits while callbacks are disabled. Returns false if the federate has closed the connection.
    fn wait_until_enabled(&self) -> bool {
        let mut is_disabled = self.is_disabled.lock();
        self.enabled.wait_while(&mut is_disabled, |is_disabled| *is_disabled && !self.is_closed.load(Relaxed));
        !self.is_closed.load(Relaxed)
    }

    /// Once the session is over: waits while callbacks are disabled, and tells whether any is left to deliver.
    pub fn has_last_callbacks(&self) -> bool {
        self.wait_until_enabled() && self.rti.core().has_callback()
    }

    /// See `StandardAmbassador::is_due_after`.
    pub fn is_due_after(&self, kind: CallbackKind, delay: impl FnOnce()) -> bool {
        let resigns = self.resigns.load(Relaxed);
        delay();
        self.wait_until_enabled() && (outlasts_membership(kind) || resigns == self.resigns.load(Relaxed))
    }

    /// Has the next call report a failure.
    pub fn defer(&self, failure: Exception) {
        self.failure.lock().get_or_insert(failure);
        self.has_failure.store(true, Relaxed);
    }

    #[inline]
    pub fn call(&self, call: &mut Call) -> Result<Reply, Exception> {
        if self.has_failure.load(Relaxed) && self.has_failure.swap(false, Relaxed) {
            self.failure.lock().take().map_or(Ok(()), Err)?;
        }
        if retractions::is_counted(call) {
            let retraction = self.send_with_timestamp(call)?;
            if let Call::DeleteObjectInstance { object, .. } = call {
                self.forget_object(*object);
            }
            return Ok(retraction.into());
        }
        if call.service().is_send() {
            return self.start::<Retraction>(call).map(|_| Retraction(None).into());
        }
        self.call_other(call)
    }

    /// Makes a call, and waits for its response unless it is known to succeed.
    #[inline(always)]
    fn start<T>(&self, call: &mut Call) -> Result<Pending<T>, Exception> {
        run(|| block(self.rti.core().call(call, CallMode::Checked)))
    }

    fn reply(&self, call: &mut Call) -> Result<Reply, Exception> {
        self.start::<()>(call)?.response().cloned().unwrap_or(Ok(().into()))
    }

    fn send_with_timestamp(&self, call: &mut Call) -> Result<Retraction, Exception> {
        let _sending = self.sending.lock();
        let version = self.retractions.lock().version();
        let pending = self.start::<Retraction>(call)?;
        if self.applied.counted_retractions
            && self.applied.exact_acknowledgements
            && pending.response().is_none()
            && let Some(predicted) = self.retractions.lock().predict(call, &pending, version)
        {
            return Ok(predicted);
        }
        let result = Retraction(self.rti.wait(pending).map_err(|error| error.exception().clone())?);
        self.retractions.lock().learn(call, result, version);
        Ok(result)
    }

    fn call_other(&self, call: &mut Call) -> Result<Reply, Exception> {
        match call {
            Call::CreateFederationExecution { modules, mim, .. } => {
                read_modules(modules, mim.as_mut()).and_then(|()| self.reply(call)).map_err(add_working_directory)
            }
            Call::JoinFederationExecution { modules, .. } => {
                let reply = read_modules(modules, None).and_then(|()| self.reply(call));
                let joined = Joined::from_reply(reply.map_err(add_working_directory)?)?;
                *self.time_type.lock() = Some(joined.time_type);
                Ok(joined.into())
            }
            Call::ResignFederationExecution { .. } => self.reply(call).inspect(|_| {
                self.rti.core().retain_callbacks(outlasts_membership);
                self.resigns.fetch_add(1, Relaxed);
                self.forget_membership();
            }),
            &mut Call::SubscribeObjectClassAttributes { class, .. }
                if !self.has_mom && self.names_mom_class(Call::GetObjectClassName { class }) =>
            {
                Ok(().into())
            }
            &mut Call::SubscribeInteractionClass { class, .. }
                if !self.has_mom && self.names_mom_class(Call::GetInteractionClassName { class }) =>
            {
                Ok(().into())
            }
            Call::GetRangeBounds { .. } | Call::GetDimensionHandleSet { .. } => {
                let answer = self.sent_regions.lock().answer(call);
                answer.unwrap_or_else(|| self.reply(call))
            }
            &mut (Call::RegisterObjectInstance { class, ref name }
            | Call::RegisterObjectInstanceWithRegions { class, ref name, .. }) => {
                let given = name.clone();
                let object = ObjectInstanceHandle::from_reply(self.reply(call)?)?;
                if let Some(name) = given.or_else(|| self.applied.name_of(object)) {
                    self.lookups.lock().discover(object, class, &name);
                }
                Ok(object.into())
            }
            &mut Call::DeleteObjectInstance { object, .. } => {
                self.reply(call).inspect(|_| self.forget_object(object)).map(|_| Retraction(None).into())
            }
            &mut Call::LocalDeleteObjectInstance { object } => {
                self.local_deletions.during(object, || self.reply(call)).inspect(|_| self.forget_object(object))
            }
            _ if Retractions::is_changed_by(call.service()) => {
                self.retractions.lock().before_call(call);
                let result = self.reply(call);
                self.retractions.lock().after_call(call, result.as_ref().err().map(Exception::kind));
                result
            }
            _ => match Question::of(call) {
                Some(question) => self.look_up(question, call),
                None => self.reply(call),
            },
        }
    }

    fn names_mom_class(&self, mut get_name: Call) -> bool {
        matches!(self.call_other(&mut get_name), Ok(Reply::Name(name)) if name.split('.').any(|part| part == "HLAmanager"))
    }

    fn look_up(&self, question: Question, call: &mut Call) -> Result<Reply, Exception> {
        let known = self.lookups.lock().get(&question);
        known.or_else(|version| self.reply(call).inspect(|answer| self.lookups.lock().keep(question, answer, version)))
    }

    fn forget_object(&self, object: ObjectInstanceHandle) {
        self.retractions.lock().forget_object(&object);
        self.lookups.lock().forget_object(object);
    }

    fn forget_membership(&self) {
        self.retractions.lock().forget_membership();
        self.lookups.lock().forget_all();
        self.local_deletions.clear();
        *self.time_type.lock() = None;
    }

    #[inline]
    pub fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>, Exception> {
        let mut next = run(|| self.rti.next_callback(timeout));
        while matches!(&next, Ok(Some(callback)) if self.local_deletions.hides(callback)) {
            next = run(|| self.rti.next_callback(timeout));
        }
        next.iter().flatten().for_each(|callback| self.note_discovery(callback));
        if let Ok(Some(callback)) = &mut next
            && !is_batched(callback.kind())
        {
            match *callback {
                _ if self.is_closed.load(Relaxed) => return Ok(None),
                Callback::FlushQueueGrant { time, .. } if self.edition == Edition::Evolved => {
                    *callback = Callback::TimeAdvanceGrant { time };
                }
                Callback::FederateResigned { .. } | Callback::ConnectionLost { .. } => self.forget_membership(),
                Callback::RemoveObjectInstance { object, .. } => {
                    self.retractions.lock().forget_object(&object);
                    self.lookups.lock().begin_removal(object);
                }
                Callback::FederationRestored {} => {
                    self.lookups.lock().forget_all();
                    self.retractions.lock().on_callback(callback);
                }
                _ => self.retractions.lock().on_callback(callback),
            }
        }
        next
    }

    #[inline]
    fn note_discovery(&self, callback: &Callback) {
        if let Callback::DiscoverObjectInstance { object, class, name, .. } = callback {
            self.lookups.lock().discover(*object, *class, name);
        }
    }

    /// Hands over the callbacks that have arrived and may be delivered late, while `take` returns true.
    #[inline]
    pub fn take_batched(&self, mut take: impl FnMut(Callback) -> bool) {
        let take = |callback| {
            self.note_discovery(&callback);
            self.local_deletions.hides(&callback) || take(callback)
        };
        if let Some(failure) = self.rti.core().take_callbacks_while(is_batched, take).err().and_then(exception_of) {
            self.defer(failure);
        }
    }
}

/// Whether a callback ends no request and changes nothing that a call may do, so that it can be taken before its turn.
#[inline]
fn is_batched(kind: CallbackKind) -> bool {
    use CallbackKind::*;
    matches!(kind, ReflectAttributeValues | ReceiveInteraction | ReceiveDirectedInteraction | DiscoverObjectInstance)
}
