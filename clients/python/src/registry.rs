//! Finding federations, and being invited into them.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use wshla_federate::{AsyncInvitations, Join, Offer, Registry, Search};

use crate::Any;
use crate::arguments::from_py;
use crate::errors::{expected, in_argument};
use crate::properties::properties;
use crate::session::{none, set_options};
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

fn registry(method: &str, url: Option<&str>, options: Option<Bound<'_, PyDict>>) -> PyResult<Registry> {
    let mut registry = url.map(Registry::new).unwrap_or_default();
    set_options(&mut registry.options, method, options)?;
    Ok(registry)
}

fn labels_of(method: &str, labels: &Any<'_>) -> PyResult<Vec<String>> {
    from_py(labels, method, "labels").map(Option::unwrap_or_default)
}

#[pyfunction(signature = (is_async, url, name, labels, class_name, **options))]
pub fn find_federations<'py>(
    is_async: bool,
    url: Option<&str>,
    name: String,
    labels: &Any<'py>,
    class_name: String,
    options: Option<Bound<'_, PyDict>>,
) -> PyResult<Any<'py>> {
    let (registry, mode) = (registry("find", url, options)?, Mode::new(is_async));
    let search = Search { name, labels: labels_of("find", labels)?, class: class_name };
    mode.run(labels.py(), async move { registry.find_with(mode, &search).await }, |py, all| {
        all.into_iter().map(Found).collect::<Vec<_>>().into_bound_py_any(py)
    })
}

#[pyclass(frozen, module = "wshla._native")]
pub struct Listing {
    invitations: Arc<AsyncInvitations<Mode>>,
    mode: Mode,
}

#[pymethods]
impl Listing {
    #[staticmethod]
    #[pyo3(signature = (is_async, url, name, description, labels, lease, **options))]
    fn open<'py>(
        is_async: bool,
        url: Option<&str>,
        name: &str,
        description: String,
        labels: &Any<'py>,
        lease: Option<f64>,
        options: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let (registry, mode) = (registry("offer", url, options)?, Mode::new(is_async));
        let mut offer = Offer { description, labels: labels_of("offer", labels)?, ..Offer::new(name) };
        if lease.is_some() {
            offer.lease = wait::timeout(lease)?;
        }
        mode.run(labels.py(), async move { registry.offer_with(mode, offer).await }, move |py, invitations| {
            Self { invitations: Arc::new(invitations), mode }.into_bound_py_any(py)
        })
    }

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

properties! {
    Invitation(invitation), _;
    federation => &invitation.federation,
}

#[pymethods]
impl Invitation {
    fn __repr__(&self) -> String {
        format!("<Invitation to {:?}>", self.0.federation)
    }
}

#[pyclass(frozen, module = "wshla")]
pub struct Found(wshla_federate::Found);

properties! {
    Found(found), py;
    name => &found.name,
    description => &found.description,
    labels => &found.labels,
    time_implementation => &found.time_implementation,
    members => found.members.iter().map(|member| (&member.name, &member.federate_type)).into_py_dict(py)?,
    modules => &found.modules,
    endpoints => {
        let wshla_federate::Endpoints { server, federate_protocol, wsdl, openapi } = &found.endpoints;
        [("server", server), ("federate_protocol", federate_protocol), ("wsdl", wsdl), ("openapi", openapi)]
            .into_py_dict(py)?
    },
    remote => found.remote,
}

#[pymethods]
impl Found {
    fn __repr__(&self) -> String {
        format!("<Found {:?} at {}>", self.0.name, self.0.endpoints.server)
    }
}
