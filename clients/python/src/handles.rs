//! A class for each kind of handle, and the other values that may stand for one in an argument.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wshla_client as hla;
use wshla_client::Handle;
use wshla_federate::{Class, FieldHandle};

use crate::arguments::{Argument, Scope, arguments};
use crate::errors::{expected, raise};
use crate::{Any, events};

macro_rules! handles {
    ($($name:ident $(or $other:literal ($given:ident, $scope:ident) => $from_py:expr)?;)*) => {
        $(
            #[pyclass(frozen, eq, hash, module = "wshla")]
            #[derive(PartialEq, Hash)]
            pub struct $name(pub hla::$name);

            #[pymethods]
            impl $name {
                /// The handle with these bytes, as the MOM gives them.
                #[new]
                fn new(encoded: &[u8]) -> PyResult<Self> {
                    let too_long = || pyo3::exceptions::PyValueError::new_err(format!("no handle has {} bytes", encoded.len()));
                    Handle::from_bytes(encoded).map(Self).ok_or_else(too_long)
                }

                fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                    PyBytes::new(py, self.0.as_bytes())
                }

                fn __repr__(&self) -> String {
                    format!("{:?}", self.0)
                }
            }
        )*

        arguments! {$(
            hla::$name: concat!(stringify!($name) $(, " | ", $other)?),
                from_py (given, _scope) => match given.cast::<$name>() {
                    Ok(handle) => Some(handle.get().0),
                    Err(_) => None$(.or({
                        let ($given, $scope) = (given, _scope);
                        $from_py
                    }))?,
                },
                to_py (handle, _) => $name(*handle);
        )*}

        pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
            $(module.add_class::<$name>()?;)*
            Ok(())
        }
    };
}

handles! {
    FederateHandle;
    DimensionHandle;
    RegionHandle;
    TransportationTypeHandle;
    MessageRetractionHandle;
    ObjectClassHandle or "ObjectClass" (given, scope) =>
        given.cast::<events::ObjectClass>().ok().map(|class| scope.objects.insert(class.get().0.clone()).handle());
    InteractionClassHandle or "InteractionClass" (given, scope) =>
        given.cast::<events::InteractionClass>().ok().map(|class| scope.interactions.insert(class.get().0.clone()).handle());
    ObjectInstanceHandle or "Object" (given, scope) => given.cast::<events::Object>().ok().map(|object| {
        scope.objects = Some(object.get().0.class());
        object.get().0.handle()
    });
    AttributeHandle or "str" (given, scope) => handle_by_name(given, scope.objects.as_deref())?;
    ParameterHandle or "str" (given, scope) => handle_by_name(given, scope.interactions.as_deref())?;
}

fn handle_by_name<P: FieldHandle>(given: &Any<'_>, class: Option<&Class<P>>) -> PyResult<Option<P>> {
    let Ok(name) = given.extract::<&str>() else { return Ok(None) };
    let class =
        class.ok_or_else(|| expected("a handle (a name needs a class or an Object of a Federate before it)", given))?;
    Ok(Some(class.field(name).map_err(|error| raise(given.py(), error))?.handle))
}
