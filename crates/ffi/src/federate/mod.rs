//! `wshla_federate`: the federate layer, with names in place of handles and JSON in place of encoded values.

mod events;
mod settings;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::value::RawValue;
use wshla_client::generic::{Blocking, block};
use wshla_client::*;
use wshla_federate::{JoinedFederate, Object};
use wshla_standard::exit::{EndAtExit, stop_if_exiting};

use self::events::{JsonEvent, JsonObject, JsonStep};
use self::settings::{Options, Ranges, Settings, parse};
use crate::arguments::{Argument, duration, in_argument, null, text};
use crate::results::give;
use crate::status::{Status, guard};
use crate::types::{Text, Time};

pub struct Federate {
    _end_at_exit: EndAtExit,
    joined: JoinedFederate<Blocking>,
    has_stepped: AtomicBool,
    /// The program's own part of a save.
    state: Arc<Mutex<Box<RawValue>>>,
}

impl Federate {
    fn object(&self, name: &str) -> Result<Object, Exception> {
        self.joined.object(name).ok_or_else(|| exception!(ObjectInstanceNotKnown, "no known object is named {name:?}"))
    }
}

/// The failure of an earlier, pipelined call says so in its message.
fn exception_of(error: Error) -> Exception {
    stop_if_exiting();
    match error {
        Error::Refused(exception) => exception,
        earlier => Exception::new(earlier.kind(), earlier.to_string()),
    }
}

unsafe fn give_json(value: Option<impl Serialize>, result: *mut Text) {
    let json = value.map(|value| serde_json::to_string(&value).expect("every key is text"));
    unsafe { give(&json, result) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_federate_join(settings: Text, result: *mut *mut Federate) -> Status {
    guard(|| unsafe {
        let result = result.as_mut().ok_or_else(|| null("the result"))?;
        let state = Arc::new(Mutex::new(RawValue::NULL.to_owned()));
        let join = parse::<Settings>(settings, "settings")?.into_join()?.state(Arc::clone(&state) as _);
        let joined = block(join.connect_with(Blocking)).map_err(exception_of)?;
        let _end_at_exit = EndAtExit::new(joined.rti());
        *result =
            Box::into_raw(Box::new(Federate { _end_at_exit, joined, has_stepped: AtomicBool::new(false), state }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_federate_close(federate: *mut Federate) -> Status {
    guard(|| match federate.is_null() {
        true => Ok(()),
        false => block(unsafe { Box::from_raw(federate) }.joined.close()).map_err(exception_of),
    })
}

/// Each function takes the federate first. Its body sees the first group of arguments as `&str`.
macro_rules! functions {
    ($(fn $name:ident($this:ident $(, $text:ident)* $(; $($other:ident: $type:ty),*)?) $body:block)*) => {pastey::paste! {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn [<wshla_federate_ $name>](
            federate: *const Federate,
            $($text: Text,)*
            $($($other: $type),*)?
        ) -> Status {
            let body = || -> Result<()> { unsafe {
                let $this = federate.as_ref().ok_or_else(|| null("the federate"))?;
                $(let $text = text($text).map_err(|cause| in_argument(cause, stringify!($text)))?;)*
                $body;
                Ok(())
            }};
            guard(|| body().map_err(exception_of))
        }
    )*}};
}

functions! {
    fn subscribe_objects(this, class; options: Text) {
        let Options { attributes, region, .. } = Options::parse(options, &["attributes", "region"])?;
        match region {
            Some(region) => block(this.joined.subscribe_objects_in(class, &attributes, &region.as_region()))?,
            None => block(this.joined.subscribe_objects(class, &attributes))?,
        }
    }

    fn subscribe_interactions(this, class; options: Text) {
        match Options::parse(options, &["region"])?.region {
            Some(region) => block(this.joined.subscribe_interactions_in(class, &region.as_region()))?,
            None => block(this.joined.subscribe_interactions(class))?,
        }
    }

    fn publish_objects(this, class; options: Text) {
        block(this.joined.publish_objects(class, &Options::parse(options, &["attributes"])?.attributes))?
    }

    fn register(this, class; options: Text, result: *mut Text) {
        let Options { name, region, .. } = Options::parse(options, &["name", "region"])?;
        let region = region.as_ref().map(Ranges::as_region);
        give(block(this.joined.register(class, name.as_deref(), region.as_deref()))?.name(), result)
    }

    fn place(this, object; region: Text) {
        block(this.joined.place(&this.object(object)?, &parse::<Ranges>(region, "region")?.as_region()))?
    }

    fn update(this, object; values: Text, options: Text) {
        let (values, options) = (parse::<&RawValue>(values, "values")?, Options::parse(options, &["time", "tag"])?);
        block(this.joined.update(&this.object(object)?, values, options.stamp()))?
    }

    fn delete(this, object; options: Text) {
        block(this.joined.delete(&this.object(object)?, Options::parse(options, &["time", "tag"])?.stamp()))?
    }

    fn send(this, class; values: Text, options: Text) {
        let (values, options) = (parse::<&RawValue>(values, "values")?, Options::parse(options, &["time", "tag", "region"])?);
        match &options.region {
            Some(region) => block(this.joined.send_in(class, values, &region.as_region(), options.stamp()))?,
            None => block(this.joined.send(class, values, options.stamp()))?,
        }
    }

    fn acquire(this, object; options: Text) {
        block(this.joined.acquire(&this.object(object)?, &Options::parse(options, &["attributes"])?.attributes))?
    }

    fn release(this, object; options: Text) {
        block(this.joined.release(&this.object(object)?, &Options::parse(options, &["attributes"])?.attributes))?
    }

    fn object(this, object; result: *mut Text) {
        give_json(Some(JsonObject::new(&this.object(object)?)), result)
    }

    fn objects(this; result: *mut Text) {
        give_json(Some(Vec::from_iter(this.joined.objects().iter().map(JsonObject::new))), result)
    }

    fn next_event(this; seconds: f64, result: *mut Text) {
        give_json(block(this.joined.next_event(duration(seconds)))?.as_ref().map(JsonEvent::new), result)
    }

    fn step(this; result: *mut Text) {
        let step = block(this.joined.step(!this.has_stepped.load(Relaxed), None))?;
        this.has_stepped.store(true, Relaxed);
        give_json(step.as_ref().map(JsonStep::new), result)
    }

    fn advance(this; time: Time, result: *mut Text) {
        give_json(Some(JsonStep::new(&block(this.joined.advance(LogicalTime::from_c(time)?))?)), result)
    }

    fn advance_to_next(this; limit: Time, result: *mut Text) {
        give_json(Some(JsonStep::new(&block(this.joined.advance_to_next(LogicalTime::from_c(limit)?))?)), result)
    }

    fn synchronize(this, label; federates: u32) {
        block(this.joined.synchronize(label, federates as usize))?
    }

    fn save(this, label) {
        block(this.joined.save(label))?
    }

    fn restore(this, label; federates: u32) {
        block(this.joined.restore(label, federates as usize))?
    }

    fn set_state(this; state: Text) {
        *this.state.lock().unwrap_or_else(PoisonError::into_inner) = parse(state, "state")?
    }

    fn get_state(this; result: *mut Text) {
        give(this.state.lock().unwrap_or_else(PoisonError::into_inner).get(), result)
    }
}
