//! Converts each type of the catalogue from and to Python.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple};
use smallvec::SmallVec;
use wshla_client::*;
use wshla_federate::{Class, FieldHandle, InteractionClass, ObjectClass};

use crate::encode::Typed;
use crate::errors::{expected, raise};
use crate::typed::Blob;
use crate::{Any, session};

/// The classes in a call's earlier arguments. Attribute and parameter names in its later arguments are looked up there.
#[derive(Default)]
pub struct Scope {
    pub objects: Option<Arc<ObjectClass>>,
    pub interactions: Option<Arc<InteractionClass>>,
}

pub trait Argument: Sized {
    /// What a `TypeError` says was expected.
    const EXPECTED: &str;

    fn from_py(given: &Any<'_>, _: &mut Scope) -> PyResult<Self> {
        Err(expected(Self::EXPECTED, given))
    }

    /// Adds an item of a Python list, which may stand for several values.
    fn push_from_py(list: &mut Vec<Self>, given: &Any<'_>, scope: &mut Scope) -> PyResult<()> {
        Self::from_py(given, scope).map(|item| list.push(item))
    }

    fn to_py<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(py.None().into_bound(py))
    }
}

/// Converts an argument of a method that is not a service.
pub fn from_py<T: Argument>(given: &Any<'_>, method: &str, argument: &str) -> PyResult<T> {
    T::from_py(given, &mut Scope::default())
        .map_err(|error| crate::errors::in_argument(given.py(), error, method, argument))
}

/// Implements [`Argument`]. In `from_py`, `None` means that the Python value has the wrong type.
macro_rules! arguments {
    ($($type:ty: $expected:expr
        $(, from_py ($given:pat, $scope:pat) => $from_py:expr)?
        $(, to_py ($this:pat, $py:pat) => $to_py:expr)?;)*) => {$(
        impl Argument for $type {
            const EXPECTED: &str = $expected;

            $(#[inline]
            fn from_py(given: &Any<'_>, $scope: &mut Scope) -> PyResult<Self> {
                let $given = given;
                $from_py.ok_or_else(|| expected(Self::EXPECTED, given))
            })?

            $(#[inline]
            fn to_py<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                let ($this, $py) = (self, py);
                $to_py.into_bound_py_any(py)
            })?
        }
    )*};
}

pub(crate) use arguments;

fn time(given: &Any<'_>) -> Option<LogicalTime> {
    match given.cast::<PyFloat>() {
        Ok(real) => Some(real.value().into()),
        Err(_) if given.is_instance_of::<PyBool>() => None,
        Err(_) => given.extract().ok().map(LogicalTime::Integer),
    }
}

fn tag(given: &Any<'_>) -> Option<Tag> {
    Blob::of(given)
        .map(|blob| blob.as_ref().into())
        .or_else(|| Some(given.cast::<PyString>().ok()?.to_str().ok()?.into()))
}

impl Argument for FomModule {
    const EXPECTED: &str = "FomModule";

    fn from_py(given: &Any<'_>, _: &mut Scope) -> PyResult<Self> {
        if given.is_instance(&given.py().import("wshla")?.getattr("Designator")?)? {
            return Ok(Self::Designator(given.getattr("name")?.extract()?));
        }
        let path: PathBuf = given.extract().map_err(|_| expected(Self::EXPECTED, given))?;
        module(path).map_err(|error| raise(given.py(), error))
    }

    /// A folder stands for its modules.
    fn push_from_py(list: &mut Vec<Self>, given: &Any<'_>, scope: &mut Scope) -> PyResult<()> {
        match given.extract::<PathBuf>() {
            Ok(path) => list.extend(modules(path).map_err(|error| raise(given.py(), error))?),
            Err(_) => list.push(Self::from_py(given, scope)?),
        }
        Ok(())
    }
}

arguments! {
    (): "None";
    bool: "bool", from_py (given, _) => given.extract().ok(), to_py (flag, _) => *flag;
    u32: "int", from_py (given, _) => Some(given.extract()?), to_py (number, _) => *number;
    f64: "float", to_py (real, _) => *real;
    String: "str", from_py (given, _) => given.extract().ok(), to_py (text, _) => text;
    Tag: "Bytes | str", from_py (given, _) => tag(given), to_py (tag, py) => PyBytes::new(py, tag);
    bytes::Bytes: "bytes", from_py (given, _) => Blob::of(given).map(|blob| blob.as_ref().to_vec().into()),
        to_py (bytes, py) => PyBytes::new(py, bytes);
    LogicalTime: "Time", from_py (given, _) => time(given), to_py (time, py) => match *time {
        LogicalTime::Float(real) => real.into_bound_py_any(py)?,
        LogicalTime::Integer(whole) => whole.into_bound_py_any(py)?,
    };
    LogicalTimeInterval: "Time", from_py (given, _) => time(given).map(Self),
        to_py (length, py) => length.0.to_py(py)?;
    TimeType: "str",
        from_py (given, _) => Some(Self::named(given.extract()?).map_err(|error| raise(given.py(), error))?),
        to_py (time_type, _) => time_type.name();
    Pending<Retraction>: "Pending", to_py (pending, _) => session::Pending(pending.clone());
    AttributeValues: "Mapping[AttributeHandle, Bytes] | Mapping[str, object]",
        from_py (given, scope) => values(given, scope.objects.clone())?,
        to_py (values, py) => dictionary(py, values)?;
    ParameterValues: "Mapping[ParameterHandle, Bytes] | Mapping[str, object]",
        from_py (given, scope) => values(given, scope.interactions.clone())?,
        to_py (values, py) => dictionary(py, values)?;
}

/// A dict whose keys are handles holds bytes, and one whose keys are names holds typed values.
#[inline]
fn values<P: FieldHandle + Argument>(given: &Any<'_>, class: Option<Arc<Class<P>>>) -> PyResult<Option<Values<P>>> {
    let Some(given) = crate::typed::as_dict(given)? else { return Ok(None) };
    let mut pairs = SmallVec::<[(P, Blob<'_>); 4]>::new();
    for (key, value) in &given {
        if let Some(class) = class.as_ref().filter(|_| key.is_instance_of::<PyString>()) {
            return class.encode(&Typed::new(&given)?.record()).map(Some).map_err(|error| raise(key.py(), error));
        }
        pairs.push((
            P::from_py(&key, &mut Scope::default())?,
            Blob::of(&value).ok_or_else(|| expected("bytes", &value))?,
        ));
    }
    Ok(Some(pairs[..].into()))
}

#[inline]
fn dictionary<'py, P: FieldHandle + Argument>(py: Python<'py>, values: &Values<P>) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    values.iter().try_for_each(|(handle, value)| dictionary.set_item(handle.to_py(py)?, PyBytes::new(py, value)))?;
    Ok(dictionary)
}

fn enumerator<E: Enumeration>(given: &Any<'_>) -> PyResult<Option<E>> {
    let Ok(name) = given.extract::<&str>() else { return Ok(None) };
    let unknown = || {
        let names = Vec::from_iter(E::ALL.iter().map(|value| value.name()));
        Exception::new(E::INVALID, format!("{name:?} is no {}; use {}", E::NAME, names.join(", ")))
    };
    E::named(name).map(Some).ok_or_else(|| raise(given.py(), unknown()))
}

macro_rules! enumerations {
    ($($type:ty),*) => {
        arguments! {$(
            $type: <$type>::NAME, from_py (given, _) => enumerator(given)?, to_py (value, _) => value.name();
        )*}
    };
}

enumerations!(
    OrderType,
    ResignAction,
    ServiceGroup,
    SynchronizationPointFailureReason,
    SettingsResult,
    SaveFailureReason,
    RestoreFailureReason,
    SaveStatus,
    RestoreStatus
);

fn class_named<'py>(py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
    py.import("wshla.records")?.getattr(name)
}

macro_rules! records {
    ($($type:ident { $($field:ident),* })*) => {
        arguments! {$(
            $type: stringify!($type),
                from_py (given, scope) => match given.is_instance(&class_named(given.py(), stringify!($type))?)? {
                    true => Some(Self { $($field: Argument::from_py(&given.getattr(stringify!($field))?, scope)?),* }),
                    false => None,
                },
                to_py (record, py) =>
                    class_named(py, stringify!($type))?.call1(PyTuple::new(py, [$(record.$field.to_py(py)?),*])?)?;
        )*}
    };
}

records! {
    RtiConfiguration { name, address, settings }
    Credentials { kind, data }
    AttributeRegions { attributes, regions }
    RangeBounds { lower, upper }
    DimensionRange { dimension, bounds }
    ConfigurationResult { configuration_used, address_used, settings, message }
    Joined { federate, time_type }
    FederationInfo { name, time_implementation }
    MemberInfo { name, federate_type }
    FederateSaveStatus { federate, status }
    FederateRestoreStatus { before, after, status }
}

impl<T: Argument> Argument for Option<T> {
    const EXPECTED: &str = T::EXPECTED;

    #[inline]
    fn from_py(given: &Any<'_>, scope: &mut Scope) -> PyResult<Self> {
        if given.is_none() { Ok(None) } else { T::from_py(given, scope).map(Some) }
    }

    #[inline]
    fn to_py<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.as_ref().map_or_else(|| ().to_py(py), |value| value.to_py(py))
    }
}

impl<T: Argument> Argument for Vec<T> {
    const EXPECTED: &str = "a list";

    fn from_py(given: &Any<'_>, scope: &mut Scope) -> PyResult<Self> {
        // A string is iterable too, but passing one for a list is a mistake.
        let items = given.try_iter().ok().filter(|_| !given.is_instance_of::<PyString>());
        let mut list = Vec::new();
        for item in items.ok_or_else(|| expected(&format!("{} of {}", Self::EXPECTED, T::EXPECTED), given))? {
            T::push_from_py(&mut list, &item?, scope)?;
        }
        Ok(list)
    }

    fn to_py<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(PyList::new(py, self.iter().map(|item| item.to_py(py)).collect::<PyResult<Vec<_>>>()?)?.into_any())
    }
}
