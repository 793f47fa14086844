//! `wshla_ambassador`, and how its callbacks reach the handler.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bumpalo::Bump;
use parking_lot::Mutex;
use wshla_api::*;
use wshla_client::generic::Process;
use wshla_standard::StandardAmbassador;

use crate::arguments::{duration, null};
use crate::message::{self, CMessage};
use crate::requests::Requests;
use crate::results::give;
use crate::status::{Status, edition, guard, keep};

const IMMEDIATE: i32 = 0;
const EVOKED: i32 = 1;

type Function = unsafe extern "C" fn(*const CMessage, *mut c_void);

#[derive(Clone, Copy)]
struct Handler {
    function: Function,
    /// The address of the user's context.
    context: usize,
}

/// C holds it by an `Arc`, so that a handler can free it.
pub struct Ambassador {
    pub standard: StandardAmbassador,
    /// Held by the thread that takes callbacks, so that they run one at a time and in order.
    delivery: Mutex<Delivery>,
    /// The thread in which the handler is running, or 0.
    handling_thread: AtomicUsize,
    is_immediate: AtomicBool,
    is_evoke_stopped: AtomicBool,
    requests: Requests,
    /// The immediate model's thread. Held while the ambassador connects or disconnects.
    listener: Mutex<Option<(Process, JoinHandle<()>)>>,
}

#[derive(Default)]
struct Delivery {
    handler: Option<Handler>,
    arena: Bump,
}

thread_local! {
    /// Its address tells threads apart.
    static THREAD: Cell<u8> = const { Cell::new(0) };
    /// What the result of `wshla_next_callback` points into.
    static TAKEN: RefCell<Option<(Box<Callback>, Bump)>> = const { RefCell::new(None) };
}

#[inline]
fn this_thread() -> usize {
    THREAD.with(|mark| mark.as_ptr().addr())
}

/// Runs the body of an exported function.
#[inline(always)]
pub unsafe fn with_ambassador(rti: *const Ambassador, body: impl FnOnce(&Arc<Ambassador>) -> Result<()>) -> Status {
    guard(|| match rti.is_null() {
        true => Err(null("the ambassador")),
        false => body(&ManuallyDrop::new(unsafe { Arc::from_raw(rti) })),
    })
}

impl Ambassador {
    #[inline(always)]
    pub fn call(self: &Arc<Self>, call: &mut Call) -> Result<Reply> {
        use Service::*;
        let service = call.service();
        if matches!(service, Connect | Disconnect | JoinFederationExecution | ResignFederationExecution) {
            self.check_outside_handler(service.name())?;
        }
        match service {
            Connect => self.connect(call),
            Disconnect => {
                let mut listener = self.listener.lock();
                self.standard.call(call).inspect(|_| join(listener.take()))
            }
            _ if service.is_send() || !self.is_immediate.load(Relaxed) || self.is_in_handler() => {
                self.standard.call(call)
            }
            _ => self.requests.during(|| {
                self.standard.note_caller();
                self.standard.call(call)
            }),
        }
    }

    #[inline]
    fn is_in_handler(&self) -> bool {
        self.handling_thread.load(Relaxed) == this_thread()
    }

    #[inline]
    fn check_outside_handler(&self, what: &str) -> Result<()> {
        match self.is_in_handler() {
            true => Err(exception!(CallNotAllowedFromWithinCallback, "call {what} after the callback has returned")),
            false => Ok(()),
        }
    }

    /// Fails if the ambassador is connected. Otherwise it ends what is left of a lost connection.
    fn prepare_to_connect(&self, listener: &mut Option<(Process, JoinHandle<()>)>) -> Result<()> {
        if self.standard.is_connected() {
            return Err(exception!(AlreadyConnected, "this ambassador is connected already"));
        }
        self.standard.close();
        join(listener.take());
        Ok(())
    }

    fn connect(self: &Arc<Self>, call: &mut Call) -> Result<Reply> {
        let mut listener = self.listener.lock();
        self.prepare_to_connect(&mut listener)?;
        let reply = self.standard.call(call)?;
        if self.is_immediate.load(Relaxed) {
            let this = Arc::clone(self);
            // As much stack as a main thread has, since the federate's own code runs here.
            let thread = std::thread::Builder::new().name("wshla callbacks".into()).stack_size(8 << 20);
            let thread = thread.spawn(move || this.listen()).map_err(|cause| {
                self.standard.close();
                exception!(ConnectionFailed, "no thread could be started for callbacks: {cause}")
            })?;
            *listener = Some((Process::current(), thread));
        }
        Ok(reply)
    }

    fn listen(&self) {
        let mut delivery = self.delivery.lock();
        // Taking no batch lets `wshla_disable_callbacks` and a resign take effect at the next callback.
        let mut deliver = |callback| {
            let is_message =
                matches!(callback, Callback::ReflectAttributeValues { .. } | Callback::ReceiveInteraction { .. });
            let wait = || {
                self.requests.wait();
                self.standard.wait_for_caller();
            };
            if is_message || self.standard.is_due_after(&callback, wait) {
                self.deliver(&mut delivery, &callback);
            }
            false
        };
        while self.standard.listen_batch(&mut deliver) {}
    }

    #[inline]
    fn deliver(&self, Delivery { handler, arena }: &mut Delivery, callback: &Callback) {
        let Some(Handler { function, context }) = *handler else { return };
        arena.reset();
        let laid_out = message::callback_to_c(callback, &self.standard, arena);
        self.handling_thread.store(this_thread(), Relaxed);
        // SAFETY: `wshla_set_handler` was given both.
        unsafe { function(laid_out, std::ptr::with_exposed_provenance_mut(context)) };
        self.handling_thread.store(0, Relaxed);
        if let Callback::RemoveObjectInstance { .. } = callback {
            self.standard.end_removal();
        }
    }

    fn evoke(&self, least: Duration, most: Duration) -> Result<bool> {
        self.check_outside_handler("evokeCallback or evokeMultipleCallbacks")?;
        // A federate's loop may rely on this wait, also when there is nothing to evoke.
        if self.is_immediate.load(Relaxed) {
            std::thread::sleep(least);
            return Ok(false);
        }
        let mut elapsed = Duration::ZERO;
        let mut delivery = match self.delivery.try_lock() {
            Some(delivery) => delivery,
            None => {
                let start = Instant::now();
                let Some(delivery) = self.delivery.try_lock_for(least) else { return Ok(self.standard.has_callback()) };
                elapsed = start.elapsed();
                delivery
            }
        };
        if delivery.handler.is_none() && self.standard.is_connected() {
            return Err(exception!(RtiInternalError, "there is no handler; call wshla_set_handler before connecting"));
        }
        self.is_evoke_stopped.store(false, Relaxed);
        let (start, waited) = ((!most.is_zero()).then(Instant::now), elapsed);
        while let Some(callback) = self.standard.next_callback(least.saturating_sub(elapsed))? {
            self.deliver(&mut delivery, &callback);
            elapsed = start.map_or(most, |start| waited + start.elapsed());
            if elapsed >= most || self.is_evoke_stopped.load(Relaxed) {
                break;
            }
        }
        Ok(self.standard.has_callback())
    }
}

/// A forked process does not have its parent's threads.
fn join(listener: Option<(Process, JoinHandle<()>)>) {
    match listener {
        Some((process, thread)) if process.is_current() => _ = thread.join(),
        other => std::mem::forget(other),
    }
}

#[unsafe(no_mangle)]
extern "C" fn wshla_ambassador_new(year: i32) -> *const Ambassador {
    let new = |edition| Ambassador {
        standard: StandardAmbassador::new(edition),
        delivery: Mutex::default(),
        handling_thread: AtomicUsize::new(0),
        is_immediate: AtomicBool::new(false),
        is_evoke_stopped: AtomicBool::new(false),
        requests: Requests::default(),
        listener: Mutex::default(),
    };
    edition(year).map_or(std::ptr::null(), |edition| Arc::into_raw(Arc::new(new(edition))))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_ambassador_free(rti: *const Ambassador) {
    if !rti.is_null() {
        let rti = unsafe { Arc::from_raw(rti) };
        guard(move || {
            rti.standard.close();
            if !rti.is_in_handler() {
                join(rti.listener.lock().take());
            }
            Ok(())
        });
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_set_handler(
    rti: *const Ambassador,
    model: i32,
    function: Option<Function>,
    context: *mut c_void,
) -> Status {
    unsafe {
        with_ambassador(rti, |rti| {
            rti.check_outside_handler("connect")?;
            let handler = Handler { function: function.ok_or_else(|| null("the handler"))?, context: context as usize };
            if ![IMMEDIATE, EVOKED].contains(&model) {
                return Err(exception!(UnsupportedCallbackModel, "{model} is no callback model"));
            }
            let mut listener = rti.listener.lock();
            rti.prepare_to_connect(&mut listener)?;
            rti.delivery.lock().handler = Some(handler);
            rti.is_immediate.store(model == IMMEDIATE, Relaxed);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_evoke_callback(rti: *const Ambassador, seconds: f64, result: *mut u8) -> Status {
    unsafe { wshla_evoke_multiple_callbacks(rti, seconds, 0.0, result) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_evoke_multiple_callbacks(
    rti: *const Ambassador,
    least: f64,
    most: f64,
    result: *mut u8,
) -> Status {
    unsafe {
        with_ambassador(rti, |rti| {
            Arc::clone(rti).evoke(duration(least), duration(most)).map(|more| give(&more, result))
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_stop_evoking(rti: *const Ambassador) {
    unsafe { rti.as_ref() }.inspect(|rti| rti.is_evoke_stopped.store(true, Relaxed));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_next_callback(rti: *const Ambassador, seconds: f64, result: *mut *const CMessage) -> Status {
    unsafe {
        with_ambassador(rti, |rti| {
            rti.check_outside_handler("wshla_next_callback")?;
            let result = result.as_mut().ok_or_else(|| null("the result"))?;
            if rti.is_immediate.load(Relaxed) {
                return Err(exception!(UnsupportedCallbackModel, "immediate callbacks go to the handler"));
            }
            rti.standard.end_removal();
            *result = rti.standard.next_callback(duration(seconds))?.map_or(std::ptr::null(), |callback| {
                let (callback, arena) = (Box::new(callback), Bump::new());
                let laid_out: *const CMessage = message::callback_to_c(&callback, &rti.standard, &arena);
                keep(&TAKEN, (callback, arena));
                laid_out
            });
            Ok(())
        })
    }
}

unsafe fn enable_callbacks(rti: *const Ambassador, enabled: bool) -> Status {
    unsafe {
        with_ambassador(rti, |rti| {
            rti.standard.enable_callbacks(enabled);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_enable_callbacks(rti: *const Ambassador) -> Status {
    unsafe { enable_callbacks(rti, true) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_disable_callbacks(rti: *const Ambassador) -> Status {
    unsafe { enable_callbacks(rti, false) }
}
