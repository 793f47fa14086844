//! Classes, objects and events of the thin layer.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList};
use wshla_federate as federate;
use wshla_federate::{Change, Envelope, Event, FieldHandle, Named};

use crate::arguments::Argument;
use crate::errors::raise;
use crate::{Any, catalogue, typed};

macro_rules! classes {
    ($($name:ident),*) => {$(
        #[pyclass(frozen, mapping, module = "wshla")]
        pub struct $name(pub Arc<federate::$name>);

        #[pymethods]
        impl $name {
            #[getter]
            fn name(&self) -> &str {
                self.0.name()
            }

            #[getter]
            fn handle<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                self.0.handle().to_py(py)
            }

            #[getter]
            fn members(&self) -> Vec<&str> {
                self.0.fields().map(|field| field.name).collect()
            }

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

#[pymethods]
impl Object {
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn class_name(&self) -> String {
        self.0.class().name().into()
    }

    #[getter]
    fn handle<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.0.handle().to_py(py)
    }

    #[getter]
    fn is_local(&self) -> bool {
        self.0.is_local()
    }

    #[getter]
    fn exists(&self) -> bool {
        self.0.exists()
    }

    #[getter]
    fn time<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.0.time().to_py(py)
    }

    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        typed::dictionary(py, &self.0.values(), true)
    }

    #[getter]
    fn raw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        typed::dictionary(py, &self.0.values(), false)
    }

    #[pyo3(signature = (name, default=None))]
    fn get<'py>(&self, py: Python<'py>, name: &str, default: Option<Any<'py>>) -> PyResult<Option<Any<'py>>> {
        let class = self.0.class();
        let field = class.field(name).map_err(|error| raise(py, error))?;
        Ok(self.0.encoded(field.handle).map(|bytes| typed::decode(py, field, &bytes)).transpose()?.or(default))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        let missing = || PyKeyError::new_err(format!("{} has no value of {name} yet", self.0.name()));
        self.get(py, name, None)?.ok_or_else(missing)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.0.class().field(name).is_ok_and(|field| self.0.encoded(field.handle).is_some())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<{} {:?} {}>", self.class_name(), self.name(), self.values(py)?))
    }
}

/// Values that are decoded when they are first asked for.
struct LazyValues<P: FieldHandle>(Named<P>, PyOnceLock<Py<PyDict>>);

impl<P: FieldHandle> LazyValues<P> {
    fn new(values: Named<P>) -> Self {
        Self(values, PyOnceLock::new())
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

#[pymethods]
impl Discovered {
    #[classattr]
    fn __match_args__() -> (&'static str,) {
        ("object",)
    }

    #[getter]
    fn object(&self) -> Object {
        Object(self.0.clone())
    }

    fn __repr__(&self) -> String {
        format!("Discovered({:?})", self.0.name())
    }
}

/// An event that another federate has sent.
#[pyclass(frozen, subclass, module = "wshla")]
pub struct Message(Envelope);

macro_rules! envelope {
    ($($field:ident),*) => {
        #[pymethods]
        impl Message {$(
            #[getter]
            fn $field<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                self.0.$field.to_py(py)
            }
        )*}
    };
}

envelope!(tag, time, producer, sent_order, received_order, retraction, transportation, regions);

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Updated(federate::Object, LazyValues<wshla_client::AttributeHandle>);

#[pymethods]
impl Updated {
    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("object", "values")
    }

    #[getter]
    fn object(&self) -> Object {
        Object(self.0.clone())
    }

    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.1.typed(py)
    }

    #[getter]
    fn raw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        typed::dictionary(py, &self.1.0, false)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Updated({:?}, {})", self.0.name(), self.values(py)?))
    }
}

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Removed(federate::Object);

#[pymethods]
impl Removed {
    #[classattr]
    fn __match_args__() -> (&'static str,) {
        ("object",)
    }

    #[getter]
    fn object(&self) -> Object {
        Object(self.0.clone())
    }

    fn __repr__(&self) -> String {
        format!("Removed({:?})", self.0.name())
    }
}

#[pyclass(frozen, extends = Message, module = "wshla")]
pub struct Interaction(Option<federate::Object>, LazyValues<wshla_client::ParameterHandle>);

#[pymethods]
impl Interaction {
    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("class_name", "values")
    }

    #[getter]
    fn class_name(&self) -> &str {
        self.1.0.class.name()
    }

    #[getter]
    fn target(&self) -> Option<Object> {
        self.0.clone().map(Object)
    }

    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.1.typed(py)
    }

    #[getter]
    fn raw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        typed::dictionary(py, &self.1.0, false)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Interaction({:?}, {})", self.class_name(), self.values(py)?))
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Ownership {
    #[pyo3(get)]
    change: &'static str,
    object: federate::Object,
    #[pyo3(get)]
    attributes: Vec<String>,
    tag: wshla_client::Tag,
}

#[pymethods]
impl Ownership {
    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str) {
        ("change", "object", "attributes")
    }

    #[getter]
    fn object(&self) -> Object {
        Object(self.object.clone())
    }

    #[getter]
    fn tag(&self) -> &[u8] {
        &self.tag
    }

    fn __repr__(&self) -> String {
        format!("Ownership({:?}, {:?}, {:?})", self.change, self.object.name(), self.attributes)
    }
}

#[inline]
pub fn event_to_py(py: Python<'_>, event: Event) -> PyResult<Any<'_>> {
    let message = |envelope| PyClassInitializer::from(Message(envelope));
    match event {
        Event::Discovered(object) => Discovered(object).into_bound_py_any(py),
        Event::Updated { object, values, envelope } => {
            Bound::new(py, message(envelope).add_subclass(Updated(object, LazyValues::new(values))))
                .map(Bound::into_any)
        }
        Event::Removed { object, envelope } => {
            Bound::new(py, message(envelope).add_subclass(Removed(object))).map(Bound::into_any)
        }
        Event::Interaction { values, target, envelope } => {
            Bound::new(py, message(envelope).add_subclass(Interaction(target, LazyValues::new(values))))
                .map(Bound::into_any)
        }
        Event::Ownership { change, object, attributes, tag } => {
            let change = match change {
                Change::Wanted => "wanted",
                Change::Offered => "offered",
                Change::Acquired => "acquired",
                Change::Denied => "denied",
            };
            Ownership { change, object, attributes, tag }.into_bound_py_any(py)
        }
        Event::Other(callback) => catalogue::callback_to_py(py, &callback),
    }
}

#[pyclass(frozen, get_all, module = "wshla")]
pub struct Step {
    time: Py<PyAny>,
    events: Py<PyList>,
}

#[pymethods]
impl Step {
    fn __repr__(&self) -> String {
        format!("Step({}, {})", self.time, self.events)
    }
}

pub fn step_to_py(py: Python<'_>, federate::Step { time, events }: federate::Step) -> PyResult<Any<'_>> {
    let events = events.into_iter().map(|event| event_to_py(py, event)).collect::<PyResult<Vec<_>>>()?;
    Step { time: time.to_py(py)?.unbind(), events: PyList::new(py, events)?.unbind() }.into_bound_py_any(py)
}

pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<ObjectClass>()?;
    module.add_class::<InteractionClass>()?;
    module.add_class::<Object>()?;
    module.add_class::<Discovered>()?;
    module.add_class::<Message>()?;
    module.add_class::<Updated>()?;
    module.add_class::<Removed>()?;
    module.add_class::<Interaction>()?;
    module.add_class::<Ownership>()?;
    module.add_class::<Step>()
}
