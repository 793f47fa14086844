//! Classes, objects and events of the thin layer.

#![allow(non_upper_case_globals, reason = "`__match_args__` is Python's name")]

use std::sync::Arc;

use parking_lot::Mutex;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, PyClass};
use wshla_federate as federate;
use wshla_federate::{Change, Envelope, Event, FieldHandle, Named};

use crate::arguments::Argument;
use crate::errors::raise;
use crate::properties::properties;
use crate::{Any, catalogue, numpy, typed};

macro_rules! classes {
    ($($name:ident),*) => {$(
        #[pyclass(frozen, mapping, module = "wshla")]
        pub struct $name(pub Arc<federate::$name>);

        properties! {
            $name(class), py;
            name => class.name(),
            handle => class.handle().to_py(py)?,
            members => Vec::from_iter(class.fields().map(|field| field.name)),
        }

        #[pymethods]
        impl $name {
            fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
                self.0.field(name).map_err(|error| raise(py, error))?.handle.to_py(py)
            }

            fn __repr__(&self) -> String {
                format!("<{} {}>", stringify!($name), self.0.name())
            }
        }
    )*};
}

classes!(ObjectClass, InteractionClass);

#[pyclass(frozen, eq, hash, mapping, module = "wshla")]
#[derive(PartialEq, Hash)]
pub struct Object(pub federate::Object);

properties! {
    Object(object), py;
    name => object.name(),
    class_name => object.class().name(),
    handle => object.handle().to_py(py)?,
    is_local => object.is_local(),
    exists => object.exists(),
    in_scope => object.is_in_scope(),
    time => object.time().to_py(py)?,
    values => typed::dictionary(py, &object.values(), true)?,
    raw => typed::dictionary(py, &object.values(), false)?,
}

#[pymethods]
impl Object {
    #[pyo3(signature = (name, default=None))]
    fn get<'py>(&self, py: Python<'py>, name: &str, default: Option<Any<'py>>) -> PyResult<Option<Any<'py>>> {
        let class = self.0.class();
        let field = class.field(name).map_err(|error| raise(py, error))?;
        Ok(self.0.encoded(field.handle).map(|bytes| typed::decode(py, field, &bytes)).transpose()?.or(default))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        self.get(py, name, None)?.ok_or_else(|| numpy::no_value(&self.0, name))
    }

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        let class = self.0.class();
        let field = class.field(name).map_err(|error| raise(py, error))?;
        numpy::array(py, field, &self.0.encoded(field.handle).ok_or_else(|| numpy::no_value(&self.0, name))?)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.0.class().field(name).is_ok_and(|field| self.0.encoded(field.handle).is_some())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<{} {:?} {}>", self.class_name(py)?, self.0.name(), self.values(py)?))
    }
}

/// Values that are decoded when they are first asked for.
struct LazyValues<P: FieldHandle>(Named<P>, PyOnceLock<Py<PyDict>>);

impl<P: FieldHandle> LazyValues<P> {
    fn new(values: Named<P>) -> Self {
        Self(values, PyOnceLock::new())
    }

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        let field = self.0.class.field(name).map_err(|error| raise(py, error))?;
        let missing = || PyKeyError::new_err(format!("this event has no value of {name}"));
        numpy::array(py, field, self.0.encoded.get(field.handle).ok_or_else(missing)?)
    }

    fn typed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if self.1.get(py).is_none() {
            _ = self.1.set(py, typed::dictionary(py, &self.0, true)?.unbind());
        }
        Ok(self.1.get(py).expect("it has been set").bind(py).clone())
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Discovered(federate::Object);

properties! {
    Discovered(object), _;
    object => Object(object.clone()),
}

#[pymethods]
impl Discovered {
    #[classattr]
    const __match_args__: (&str,) = ("object",);

    fn __repr__(&self) -> String {
        format!("Discovered({:?})", self.0.name())
    }
}

/// An event that another federate has sent.
#[pyclass(frozen, subclass, module = "wshla")]
pub struct Message(Envelope);

properties! {
    Message(envelope), py;
    tag => envelope.tag.to_py(py)?,
    time => envelope.time.to_py(py)?,
    producer => envelope.producer.to_py(py)?,
    sent_order => envelope.sent_order.to_py(py)?,
    received_order => envelope.received_order.to_py(py)?,
    retraction => envelope.retraction.to_py(py)?,
    transportation => envelope.transportation.to_py(py)?,
    regions => envelope.regions.to_py(py)?,
}

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Updated(federate::Object, LazyValues<wshla_client::AttributeHandle>);

properties! {
    Updated(object, values), py;
    object => Object(object.clone()),
    values => values.typed(py)?,
    raw => typed::dictionary(py, &values.0, false)?,
}

#[pymethods]
impl Updated {
    #[classattr]
    const __match_args__: (&str, &str) = ("object", "values");

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        self.1.array(py, name)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Updated({:?}, {})", self.0.name(), self.values(py)?))
    }
}

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Removed(federate::Object);

properties! {
    Removed(object), _;
    object => Object(object.clone()),
}

#[pymethods]
impl Removed {
    #[classattr]
    const __match_args__: (&str,) = ("object",);

    fn __repr__(&self) -> String {
        format!("Removed({:?})", self.0.name())
    }
}

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Interaction(Option<federate::Object>, LazyValues<wshla_client::ParameterHandle>);

properties! {
    Interaction(target, values), py;
    class_name => values.0.class.name(),
    target => target.clone().map(Object),
    values => values.typed(py)?,
    raw => typed::dictionary(py, &values.0, false)?,
}

#[pymethods]
impl Interaction {
    #[classattr]
    const __match_args__: (&str, &str) = ("class_name", "values");

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        self.1.array(py, name)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Interaction({:?}, {})", self.1.0.class.name(), self.values(py)?))
    }
}

#[pyclass(frozen, get_all, module = "wshla")]
pub struct Ownership {
    change: &'static str,
    object: Py<Object>,
    attributes: Vec<String>,
    tag: Vec<u8>,
}

#[pymethods]
impl Ownership {
    #[classattr]
    const __match_args__: (&str, &str, &str) = ("change", "object", "attributes");

    fn __repr__(&self) -> String {
        format!("Ownership({:?}, {:?}, {:?})", self.change, self.object.get().0.name(), self.attributes)
    }
}

#[pyclass(frozen, get_all, module = "wshla")]
pub struct Scope {
    object: Py<Object>,
    in_scope: bool,
}

#[pymethods]
impl Scope {
    #[classattr]
    const __match_args__: (&str, &str) = ("object", "in_scope");

    fn __repr__(&self) -> String {
        format!("Scope({:?}, {})", self.object.get().0.name(), if self.in_scope { "True" } else { "False" })
    }
}

#[inline]
fn message(py: Python<'_>, envelope: Envelope, event: impl PyClass<BaseType = Message>) -> PyResult<Any<'_>> {
    Bound::new(py, PyClassInitializer::from(Message(envelope)).add_subclass(event)).map(Bound::into_any)
}

#[inline]
pub fn event_to_py(py: Python<'_>, event: Event) -> PyResult<Any<'_>> {
    match event {
        Event::Discovered(object) => Discovered(object).into_bound_py_any(py),
        Event::Updated { object, values, envelope } => message(py, envelope, Updated(object, LazyValues::new(values))),
        Event::Removed { object, envelope } => message(py, envelope, Removed(object)),
        Event::Interaction { values, target, envelope } => {
            message(py, envelope, Interaction(target, LazyValues::new(values)))
        }
        Event::Ownership { change, object, attributes, tag } => {
            let change = match change {
                Change::Wanted => "wanted",
                Change::Offered => "offered",
                Change::Acquired => "acquired",
                Change::Denied => "denied",
            };
            Ownership { change, object: Py::new(py, Object(object))?, attributes, tag: tag.to_vec() }
                .into_bound_py_any(py)
        }
        Event::Scope { object, is_in_scope } => {
            Scope { object: Py::new(py, Object(object))?, in_scope: is_in_scope }.into_bound_py_any(py)
        }
        Event::Other(callback) => catalogue::callback_to_py(py, &callback),
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Step {
    #[pyo3(get)]
    time: Py<PyAny>,
    /// They become Python objects when they are first asked for. A federate that reads its objects never asks.
    unconverted: Mutex<Vec<Event>>,
    events: PyOnceLock<PyResult<Py<PyList>>>,
}

#[pymethods]
impl Step {
    #[getter]
    fn events(&self, py: Python<'_>) -> PyResult<&Py<PyList>> {
        let convert = || {
            let events = std::mem::take(&mut *self.unconverted.lock());
            let events = events.into_iter().map(|event| event_to_py(py, event)).collect::<PyResult<Vec<_>>>()?;
            Ok(PyList::new(py, events)?.unbind())
        };
        self.events.get_or_init(py, convert).as_ref().map_err(|error| error.clone_ref(py))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Step({}, {})", self.time, self.events(py)?))
    }
}

pub fn step_to_py(py: Python<'_>, federate::Step { time, events }: federate::Step) -> PyResult<Any<'_>> {
    Step { time: time.to_py(py)?.unbind(), unconverted: Mutex::new(events), events: PyOnceLock::new() }
        .into_bound_py_any(py)
}
