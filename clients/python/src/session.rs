//! A session with an RTI, on which the standard services are called.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use wshla_client::generic::Core;
use wshla_client::{Call, Options, Retraction, Service};

use crate::arguments::Argument;
use crate::errors::in_argument;
use crate::wait::{self, Mode};
use crate::{Any, catalogue};

#[pyclass(frozen, module = "wshla._native")]
pub struct Session {
    pub rti: Core<Mode>,
    pub mode: Mode,
}

/// A send that may not have been answered yet.
#[pyclass(frozen, module = "wshla")]
pub struct Pending(pub wshla_client::Pending<Retraction>);

/// Overrides `options` with the keyword arguments of `method` that are not `None`.
pub fn set_options(options: &mut Options, method: &str, given: Option<Bound<'_, PyDict>>) -> PyResult<()> {
    for (name, value) in given.into_iter().flatten() {
        let name: &str = name.extract()?;
        let outcome = match name {
            "token" | "ca" | "proxy" | "resume_window" | "response_timeout" if value.is_none() => Ok(()),
            "token" => value.extract().map(|token| options.token = token),
            "ca" => value.extract().map(|ca| options.ca = ca),
            "proxy" => value.extract().map(|proxy| options.proxy = proxy),
            "resume_window" => value.extract().and_then(wait::timeout).map(|window| options.resume_window = window),
            "response_timeout" => value.extract().and_then(wait::timeout).map(|time| options.response_timeout = time),
            _ => return Err(PyTypeError::new_err(format!("{method}() got an unexpected keyword argument '{name}'"))),
        };
        outcome.map_err(|error| in_argument(value.py(), error, method, name))?;
    }
    Ok(())
}

pub fn none(py: Python<'_>, (): ()) -> PyResult<Any<'_>> {
    ().to_py(py)
}

#[pymethods]
impl Session {
    #[staticmethod]
    #[pyo3(signature = (is_async, url, connects, **given))]
    fn open<'py>(
        py: Python<'py>,
        is_async: bool,
        url: Option<String>,
        connects: bool,
        given: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let (mode, mut options) = (Mode::new(is_async), Options::default());
        set_options(&mut options, if connects { "connect" } else { "open" }, given)?;
        let opening = async move {
            let rti = Core::open(mode, &url.unwrap_or_else(wshla_federate::default_url), &options).await?;
            if connects {
                rti.call_any(Call::Connect { configuration: None, credentials: None }).await?;
            }
            Ok(Self { rti, mode })
        };
        mode.run(py, opening, |py, session| session.into_bound_py_any(py))
    }

    fn call<'py>(&self, method: &Any<'py>, arguments: &Bound<'py, PyTuple>) -> PyResult<Any<'py>> {
        static SERVICES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let py = method.py();
        let services = SERVICES.get_or_try_init(py, || {
            let services = PyDict::new(py);
            let add = |service: &Service| services.set_item(catalogue::method_name(*service), *service as usize);
            Service::ALL.iter().try_for_each(add).map(|()| services.clone().unbind())
        })?;
        let position = services.bind(py).get_item(method)?.ok_or_else(|| PyKeyError::new_err(method.to_string()))?;
        catalogue::call(self, Service::ALL[position.extract::<usize>()?], arguments)
    }

    fn next_callback<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Any<'py>> {
        let (rti, timeout) = (self.rti.clone(), wait::timeout(timeout)?);
        self.mode.run(py, async move { rti.next_callback(timeout).await }, |py, callback| match callback {
            Some(callback) => catalogue::callback_to_py(py, &callback),
            None => ().to_py(py),
        })
    }

    fn wait<'py>(&self, py: Python<'py>, pending: &Pending) -> PyResult<Any<'py>> {
        let (rti, pending) = (self.rti.clone(), pending.0.clone());
        self.mode.run(py, async move { rti.wait(pending).await }, |py, retraction| retraction.to_py(py))
    }

    fn flush<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let rti = self.rti.clone();
        self.mode.run(py, async move { rti.flush().await }, none)
    }

    fn enable_callbacks(&self, enabled: bool) {
        self.rti.enable_callbacks(enabled);
    }

    fn close<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let rti = self.rti.clone();
        self.mode.run(py, async move { wshla_federate::leave(&rti, None).await }, none)
    }

    fn limit_resume_window(&self) {
        self.rti.limit_resume_window(Options::EXIT_RESUME_WINDOW);
    }

    /// Blocks, in either kind of session.
    fn close_now(&self, py: Python<'_>) -> PyResult<()> {
        self.limit_resume_window();
        wait::block(py, wshla_federate::leave(&self.rti.waiting(Mode::Blocking), None))
    }
}
