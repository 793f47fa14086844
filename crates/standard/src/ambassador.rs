//! The ambassador, which outlives its connections.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use wshla_client::*;

use crate::caller::Caller;
use crate::connection::Connection;
use crate::exit::stop_if_exiting;
use crate::settings::{Overrides, Settings};

/// The longest wait for a callback without a connection. It keeps a federate's loop of evokes from taking a whole core.
const WAIT_WITHOUT_CONNECTION: Duration = Duration::from_millis(100);

/// An `RTIambassador` of one edition. Any thread may use it. Dropping it ends its session.
///
/// Whoever runs the callbacks must refuse the calls that the standard forbids within one.
pub struct StandardAmbassador {
    edition: Edition,
    connection: RwLock<Option<Arc<Connection>>>,
    /// Held while a connection is opened or closed.
    connecting: Mutex<()>,
    /// The thread of the last request, until a callback has waited for it.
    caller: Mutex<Option<Arc<Caller>>>,
}

fn not_connected() -> Exception {
    exception!(NotConnected, "this ambassador is not connected; call connect first")
}

impl StandardAmbassador {
    pub fn new(edition: Edition) -> Self {
        Self { edition, connection: RwLock::default(), connecting: Mutex::default(), caller: Mutex::default() }
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    #[inline]
    fn connection(&self) -> Result<Arc<Connection>, Exception> {
        self.connection.read().clone().ok_or_else(not_connected)
    }

    pub fn is_connected(&self) -> bool {
        self.connection().is_ok_and(|connection| connection.rti.core().is_open())
    }

    /// Makes any call. Its exception is one that the edition declares for the service.
    ///
    /// `Connect` finds the RTI from the environment and the configuration. A module's designator may be a path or a
    /// `file:` URL. A send or a deletion always gives a [`Reply::Retraction`].
    #[inline]
    pub fn call(&self, call: &mut Call) -> Result<Reply, Exception> {
        let result = match call {
            Call::Connect { configuration, credentials } => self.connect(configuration.as_ref(), credentials.take()),
            Call::Disconnect {} => self.disconnect(),
            _ => self.connection().and_then(|connection| connection.call(call)),
        };
        result.map_err(|refusal| self.as_declared(refusal, call.service()))
    }

    /// With immediate callbacks, call this before a call that a callback may answer.
    pub fn note_caller(&self) {
        *self.caller.lock() = Caller::current();
    }

    /// Waits until the thread of the last [`Self::note_caller`] has got past its call, which must have returned.
    pub fn wait_for_caller(&self) {
        let caller = self.caller.lock().take();
        caller.inspect(|caller| caller.wait_for_progress());
    }

    #[cold]
    fn as_declared(&self, refusal: Exception, service: Service) -> Exception {
        stop_if_exiting();
        let refusal = match (refusal.kind(), self.edition) {
            (ExceptionKind::InvalidLocalSettingsDesignator, Edition::Hla4) => {
                exception!(ConnectionFailed, "{}", refusal.message())
            }
            _ => refusal.as_declared(service, self.edition),
        };
        // Where 2010 has one exception for several of HLA 4's, give that one.
        let kind = ExceptionKind::named(refusal.kind().name_in(self.edition)).unwrap_or(refusal.kind());
        Exception::new(kind, refusal.message())
    }

    fn connect(&self, given: Option<&RtiConfiguration>, credentials: Option<Credentials>) -> Result<Reply, Exception> {
        let _connecting = self.connecting.lock();
        if self.is_connected() {
            return Err(exception!(AlreadyConnected, "this ambassador is connected already"));
        }
        let (configuration, overrides) = (given.cloned().unwrap_or_default(), Overrides::from_environment());
        // `HLAnoCredentials` leaves room for a token.
        let credentials = credentials.filter(|credentials| !credentials.data.is_empty() && !overrides.has_token());
        let settings = Settings::new(&configuration, &overrides, Options::default(), credentials.is_some())?;
        let lost = self.connection.write().replace(Connection::open(self.edition, &settings, credentials)?);
        lost.inspect(|lost| lost.close());
        let has_settings = !configuration.settings.trim().is_empty();
        Ok(Reply::from(ConfigurationResult {
            configuration_used: given.is_some(),
            address_used: settings.is_address_used,
            settings: if has_settings { SettingsResult::Applied } else { SettingsResult::Ignored },
            message: String::new(),
        }))
    }

    fn disconnect(&self) -> Result<Reply, Exception> {
        let _connecting = self.connecting.lock();
        if let Ok(connection) = self.connection() {
            match connection.call(&mut Call::Disconnect {}) {
                Err(refusal) if refusal.kind() != ExceptionKind::NotConnected => return Err(refusal),
                _ => self.close(),
            }
        }
        Ok(().into())
    }

    /// Ends the session, even that of a joined federate, and so every wait for a callback.
    pub fn close(&self) {
        let connection = self.connection.write().take();
        connection.inspect(|connection| connection.close());
    }

    /// For `getTimeFactory`. It needs no round trip, and holds until `connectionLost` has been taken.
    pub fn time_type(&self) -> Result<TimeType, Exception> {
        let joined = *self.connection()?.time_type.lock();
        joined.ok_or_else(|| match self.is_connected() {
            true => exception!(FederateNotExecutionMember, "this federate has not joined a federation"),
            false => not_connected(),
        })
    }

    /// The 2010 edition's `enable...Switch` and `disable...Switch`, by the service that sets the switch in HLA 4.
    pub fn switch(&self, service: Service, value: bool) -> Result<(), Exception> {
        let (mut get, mut set, already) = service
            .advisory_switch(value)
            .ok_or_else(|| exception!(RtiInternalError, "{} sets no advisory switch", service.name()))?;
        let connection = self.connection()?;
        if connection.call(&mut get)? == Reply::Flag(value) {
            return Err(Exception::new(already, format!("the switch is already {}", if value { "on" } else { "off" })));
        }
        connection.call(&mut set).map(drop)
    }

    /// The 2010 edition's `getAvailableDimensionsForClassAttribute`. Another vendor's RTI gives those of the class.
    pub fn available_dimensions_for_class_attribute(
        &self,
        class: ObjectClassHandle,
        attribute: AttributeHandle,
    ) -> Result<Vec<DimensionHandle>, Exception> {
        self.call(&mut Call::GetAttributeName { class, attribute })?;
        let takes_both = self.connection()?.applied.attribute_dimensions;
        let class = extensions::class_attribute(class, attribute).filter(|_| takes_both).unwrap_or(class);
        Vec::from_reply(self.call(&mut Call::GetAvailableDimensionsForObjectClass { class })?)
    }

    /// Takes the next callback, or gives `None` if none comes in time or there is no connection.
    #[inline]
    pub fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>, Exception> {
        match self.connection().and_then(|connection| connection.next_callback(timeout)) {
            Err(over) if over.kind() == ExceptionKind::NotConnected => {
                std::thread::sleep(timeout.min(WAIT_WITHOUT_CONNECTION));
                Ok(None)
            }
            next => next,
        }
    }

    /// Hands over the next callback, which must be delivered at once. While `take` returns true, it then hands over the
    /// discoveries, reflections and interactions that follow, which may wait. `take` must make no call.
    #[inline]
    pub fn take_batch(&self, timeout: Duration, mut take: impl FnMut(Callback) -> bool) -> Result<(), Exception> {
        if self.next_callback(timeout)?.is_some_and(&mut take)
            && let Ok(connection) = self.connection()
        {
            connection.take_batched(take);
        }
        Ok(())
    }

    /// As [`Self::take_batch`], for the immediate model's thread. It waits without a limit, and returns false once the
    /// connection is over. The federate's next call reports any failure that it comes across.
    pub fn listen_batch(&self, mut take: impl FnMut(Callback) -> bool) -> bool {
        let Ok(connection) = self.connection() else { return false };
        loop {
            match connection.next_callback(Duration::MAX) {
                Ok(Some(callback)) => {
                    if take(callback) {
                        connection.take_batched(take);
                    }
                    return true;
                }
                Err(failure) if failure.kind() != ExceptionKind::NotConnected => connection.defer(failure),
                _ if connection.has_last_callbacks() => {}
                _ => return false,
            }
        }
    }

    /// Delays a callback that has been taken, and then waits while callbacks are disabled. Returns false if a resign or
    /// a disconnect has made the callback needless meanwhile.
    pub fn is_due_after(&self, callback: &Callback, delay: impl FnOnce()) -> bool {
        self.connection().is_ok_and(|connection| connection.is_due_after(callback.kind(), delay))
    }

    /// Call this when `removeObjectInstance` has returned. Until then, its object's name and class can be looked up.
    pub fn end_removal(&self) {
        _ = self.connection().inspect(|connection| connection.lookups.lock().end_removal());
    }

    #[inline]
    pub fn has_callback(&self) -> bool {
        self.connection.read().as_ref().is_some_and(|connection| connection.rti.core().has_callback())
    }

    /// Holds callbacks back, or lets them through again. A new connection starts with them enabled.
    pub fn enable_callbacks(&self, enabled: bool) {
        _ = self.connection().inspect(|connection| connection.enable_callbacks(enabled));
    }

    /// Handles for the regions that a message was sent with. `getRangeBounds` and `getDimensionHandleSet` take them.
    pub fn region_handles(&self, regions: &[ConveyedRegion]) -> Vec<RegionHandle> {
        self.connection().map(|connection| connection.sent_regions.lock().add(regions)).unwrap_or_default()
    }
}
