//! Makes any call of the catalogue from Python's arguments, converts any callback, and describes both to the generator.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use smallvec::SmallVec;
use wshla_client::catalogue::{Describer, Fallible, Writer};
use wshla_client::generic::CallMode;
use wshla_client::*;

use crate::Any;
use crate::arguments::{self, Argument, Scope};
use crate::errors::in_argument;
use crate::session::Session;

/// A name, its type, and its default.
type Parameter = (&'static str, String, Option<&'static str>);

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

        fn signature(service: Service) -> (Vec<Parameter>, String) {
            match service {$($(
                Service::$name => (
                    vec![$((stringify!($argument), <$type>::input_type(), <$type as Argument>::DEFAULT)),*],
                    <$result as Returned>::Output::output_type(),
                ),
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

fn class_name(kind: CallbackKind) -> String {
    format!("{kind:?}")
}

pub fn callback_to_py<'py>(py: Python<'py>, callback: &Callback) -> PyResult<Any<'py>> {
    static CLASSES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let classes = CLASSES.get_or_try_init(py, || {
        let module = py.import("wshla.callbacks")?;
        CallbackKind::ALL.iter().map(|kind| module.getattr(class_name(*kind)).map(Bound::unbind)).collect()
    })?;
    let mut fields = Fields(py, SmallVec::new());
    callback.write(&mut fields)?;
    classes[callback.kind() as usize].bind(py).call1(PyTuple::new(py, fields.1)?)
}

struct Types(Vec<String>);

impl<T: Argument> Describer<T> for Types {
    fn describe(&mut self, _: usize) {
        self.0.push(T::output_type());
    }
}

/// The description from which `scripts/generate.py` writes the package's methods and classes.
#[pyfunction]
pub fn catalogue(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let service = |service: &Service| {
        let (parameters, result) = signature(*service);
        let raises: Vec<_> = service.declared_exceptions(Edition::Hla4).collect();
        (method_name(*service), service.signature().description, parameters, result, raises)
    };
    let callback = |kind: &CallbackKind| {
        let mut types = Types(Vec::new());
        kind.describe(&mut types);
        (
            class_name(*kind),
            kind.signature().description,
            Vec::from_iter(kind.signature().arguments.iter().zip(types.0)),
        )
    };
    let all = PyDict::new(py);
    all.set_item("services", Vec::from_iter(Service::ALL.iter().map(service)))?;
    all.set_item("callbacks", Vec::from_iter(CallbackKind::ALL.iter().map(callback)))?;
    all.set_item("exceptions", Vec::from_iter(ExceptionKind::ALL.iter().map(|kind| kind.name())))?;
    all.set_item("enumerations", arguments::enumerations())?;
    all.set_item("records", arguments::records())?;
    Ok(all)
}
