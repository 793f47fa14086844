//! Finding federations, and being invited into them.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use wshla_federate::{AsyncInvitations, Join, Offer, Registry, Search};

use crate::Any;
use crate::arguments::from_py;
use crate::errors::{expected, in_argument};
use crate::session::{none, options};
use crate::wait::{self, Mode};

/// The settings for joining a federation, from its name, a `Found` or an `Invitation`.
pub fn join_settings(federation: &Any<'_>, url: Option<String>) -> PyResult<Join> {
    let join = if let Ok(found) = federation.cast::<Found>() {
        found.get().0.join()
    } else if let Ok(invitation) = federation.cast::<Invitation>() {
        invitation.get().0.join()
    } else {
        let what = "a name, a Found or an Invitation";
        let type_error = |_| in_argument(federation.py(), expected(what, federation), "join", "federation");
        let join = Join::new(&federation.extract::<String>().map_err(type_error)?);
        return Ok(if let Some(url) = url { join.url(&url) } else { join });
    };
    url.map_or(Ok(join), |_| Err(PyTypeError::new_err("join() takes no url with what the registry has given")))
}

fn labels_of(method: &str, labels: Option<Any<'_>>) -> PyResult<Vec<String>> {
    Ok(labels.map(|labels| from_py(&labels, method, "labels")).transpose()?.unwrap_or_default())
}

#[pyclass(frozen, module = "wshla._native")]
pub struct RegistryClient {
    registry: Registry,
    mode: Mode,
}

#[pymethods]
impl RegistryClient {
    #[new]
    #[pyo3(signature = (is_async, url, *, token=None, ca=None, proxy=None, resume_window=None))]
    fn new(
        is_async: bool,
        url: Option<&str>,
        token: Option<String>,
        ca: Option<PathBuf>,
        proxy: Option<String>,
        resume_window: Option<f64>,
    ) -> PyResult<Self> {
        let mut registry = url.map(Registry::new).unwrap_or_default();
        registry.options = options(registry.options, token, ca, proxy, resume_window)?;
        Ok(Self { registry, mode: Mode::new(is_async) })
    }

    fn find<'py>(&self, py: Python<'py>, name: String, labels: Option<Any<'py>>, class: String) -> PyResult<Any<'py>> {
        let (registry, mode) = (self.registry.clone(), self.mode);
        let search = Search { name, labels: labels_of("find", labels)?, class };
        mode.run(py, async move { registry.find_with(mode, &search).await }, |py, all| {
            all.into_iter().map(Found).collect::<Vec<_>>().into_bound_py_any(py)
        })
    }

    fn offer<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        description: String,
        labels: Option<Any<'py>>,
        lease: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let (registry, mode) = (self.registry.clone(), self.mode);
        let mut offer = Offer { description, labels: labels_of("offer", labels)?, ..Offer::new(name) };
        if lease.is_some() {
            offer.lease = wait::timeout(lease)?;
        }
        mode.run(py, async move { registry.offer_with(mode, offer).await }, move |py, invitations| {
            Listing { invitations: Arc::new(invitations), mode }.into_bound_py_any(py)
        })
    }
}

#[pyclass(frozen, module = "wshla._native")]
pub struct Listing {
    invitations: Arc<AsyncInvitations<Mode>>,
    mode: Mode,
}

#[pymethods]
impl Listing {
    fn next_invitation<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Any<'py>> {
        let (invitations, timeout) = (Arc::clone(&self.invitations), wait::timeout(timeout)?);
        self.mode.run(py, async move { invitations.next_invitation(timeout).await }, |py, next| {
            next.map(Invitation).into_bound_py_any(py)
        })
    }

    fn close<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let invitations = Arc::clone(&self.invitations);
        let closing = async move {
            invitations.close().await;
            Ok(())
        };
        self.mode.run(py, closing, none)
    }

    /// Blocks, in either kind of session.
    fn close_now(&self, py: Python<'_>) -> PyResult<()> {
        wait::block(py, async {
            self.invitations.close_with(&Mode::Blocking).await;
            Ok(())
        })
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Invitation(wshla_federate::Invitation);

#[pymethods]
impl Invitation {
    #[getter]
    fn federation(&self) -> &str {
        &self.0.federation
    }

    fn __repr__(&self) -> String {
        format!("<Invitation to {:?}>", self.0.federation)
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Found(wshla_federate::Found);

#[pymethods]
impl Found {
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    #[getter]
    fn description(&self) -> &str {
        &self.0.description
    }

    #[getter]
    fn labels(&self) -> Vec<String> {
        self.0.labels.clone()
    }

    #[getter]
    fn time_implementation(&self) -> &str {
        &self.0.time_implementation
    }

    #[getter]
    fn members<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.members.iter().map(|member| (&member.name, &member.federate_type)).into_py_dict(py)
    }

    #[getter]
    fn modules(&self) -> Vec<String> {
        self.0.modules.clone()
    }

    #[getter]
    fn endpoints<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let wshla_federate::Endpoints { server, federate_protocol, wsdl, openapi } = &self.0.endpoints;
        [("server", server), ("federate_protocol", federate_protocol), ("wsdl", wsdl), ("openapi", openapi)]
            .into_py_dict(py)
    }

    #[getter]
    fn remote(&self) -> bool {
        self.0.remote
    }

    fn __repr__(&self) -> String {
        format!("<Found {:?} at {}>", self.0.name, self.0.endpoints.server)
    }
}
