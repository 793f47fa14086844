//! Raising HLA's exceptions and wrong arguments as Python exceptions.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use wshla_client::Error;

use crate::Any;
use crate::catalogue::method_name;

#[cold]
pub fn raise(py: Python<'_>, error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let build = || {
        let class = py.import("wshla.exceptions")?.getattr(error.kind().name())?;
        match &error {
            Error::Refused(exception) => class.call1((exception.message(),)),
            Error::Earlier { service, exception } => {
                let (earlier, cause) = (method_name(*service), exception.message());
                let raised =
                    class.call1((format!("an earlier {earlier} failed, so this call was not made: {cause}"),))?;
                raised.setattr("earlier", earlier).map(|()| raised)
            }
        }
    };
    build().map_or_else(|failure| failure, PyErr::from_value)
}

#[cold]
pub fn expected(what: &str, found: &Any<'_>) -> PyErr {
    let class = found.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let repr = found.repr().map(|repr| repr.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("expected {what}, found the {class} {repr:.60}"))
}

/// Says which argument a `TypeError` is about.
#[cold]
pub fn in_argument(py: Python<'_>, error: PyErr, method: &str, argument: &str) -> PyErr {
    match error.is_instance_of::<PyTypeError>(py) {
        true => PyTypeError::new_err(format!("{method}() argument '{argument}': {}", error.value(py))),
        false => error,
    }
}
