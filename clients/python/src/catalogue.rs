//! Makes any call of the catalogue from Python's arguments, and converts any callback.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use smallvec::SmallVec;
use wshla_client::catalogue::{Fallible, Writer};
use wshla_client::generic::CallMode;
use wshla_client::*;

use crate::Any;
use crate::arguments::{Argument, Scope};
use crate::errors::in_argument;
use crate::session::Session;

fn make_call<'py, T>(py: Python<'py>, session: &Session, mut call: Call) -> PyResult<Any<'py>>
where
    T: Returned<Output: Argument + Send> + 'static,
{
    let rti = session.rti.clone();
    let calling = async move { Ok(T::output(rti.call(&mut call, CallMode::Checked).await?)?) };
    session.mode.run(py, calling, |py, output| output.to_py(py))
}

macro_rules! services {
    ($($group:ident { $(
        $(#[$doc:meta])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),* $(,)?) -> $result:ty {
            $($details:tt)*
        }
    )* })*) => { pastey::paste! {
        pub fn method_name(service: Service) -> &'static str {
            match service { $($(Service::$name => stringify!([<$name:snake>]),)*)* }
        }

        /// Makes a call from its arguments in the catalogue's order.
        #[allow(unused_mut, unused_variables)]
        pub fn call<'py>(session: &Session, service: Service, given: &Bound<'py, PyTuple>) -> PyResult<Any<'py>> {
            let (py, mut positions, mut scope) = (given.py(), 0..usize::MAX, Scope::default());
            let mut next = || given.get_borrowed_item(positions.next().unwrap_or_default());
            match service {$($(
                Service::$name => make_call::<$result>(py, session, Call::$name {$(
                    $argument: Argument::from_py(&*next()?, &mut scope)
                        .map_err(|error| in_argument(py, error, method_name(service), stringify!($argument)))?,
                )*}),
            )*)*}
        }
    }};
}

with_services!(services);

/// Collects a callback's fields as Python objects.
struct Fields<'py>(Python<'py>, SmallVec<[Any<'py>; 10]>);

impl Fallible for Fields<'_> {
    type Error = PyErr;
}

impl<'a, T: Argument> Writer<'a, T> for Fields<'_> {
    #[inline]
    fn write(&mut self, _: usize, value: &'a T) -> PyResult<()> {
        value.to_py(self.0).map(|field| self.1.push(field))
    }
}

pub fn callback_to_py<'py>(py: Python<'py>, callback: &Callback) -> PyResult<Any<'py>> {
    static CLASSES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let classes = CLASSES.get_or_try_init(py, || {
        let module = py.import("wshla.callbacks")?;
        CallbackKind::ALL.iter().map(|kind| module.getattr(format!("{kind:?}")).map(Bound::unbind)).collect()
    })?;
    let mut fields = Fields(py, SmallVec::new());
    callback.write(&mut fields)?;
    classes[callback.kind() as usize].bind(py).call1(PyTuple::new(py, fields.1)?)
}
