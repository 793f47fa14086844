//! Each type of the catalogue as Python has it.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple};
use smallvec::SmallVec;
use wshla_client::*;
use wshla_federate::{Class, FieldHandle, InteractionClass, ObjectClass};

use crate::errors::{expected, raise};
use crate::typed::{Blob, Typed};
use crate::{Any, events, handles, session};

/// The classes that a call's earlier arguments have named, by which its attributes and parameters may be named.
#[derive(Default)]
pub struct Scope {
    objects: Option<Arc<ObjectClass>>,
    interactions: Option<Arc<InteractionClass>>,
}

pub trait Argument: Sized {
    /// What the argument is when it is left out, as Python source.
    const DEFAULT: Option<&str> = None;

    /// Its type, where Python is given one.
    fn shown() -> String;

    /// Its type, where Python gives one.
    fn taken() -> String {
        Self::shown()
    }

    fn take(given: &Any<'_>, _: &mut Scope) -> PyResult<Self> {
        Err(expected(&Self::taken(), given))
    }

    fn show<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(py.None().into_bound(py))
    }
}

/// An argument of a method that is not a service.
pub fn take<T: Argument>(given: &Any<'_>, method: &str, argument: &str) -> PyResult<T> {
    T::take(given, &mut Scope::default()).map_err(|error| crate::errors::within(given.py(), error, method, argument))
}

fn wrong<T: Argument>(given: &Any<'_>) -> PyErr {
    expected(&T::taken(), given)
}

/// Implements [`Argument`]. `take` gives an `Option`, or fails with an error of its own.
macro_rules! arguments {
    ($($type:ty: $shown:expr $(, from $taken:expr)? $(, else $default:literal)?
        $(, take ($given:pat, $scope:pat) => $take:expr)? $(, show ($this:pat, $py:pat) => $show:expr)?;)*) => {$(
        impl Argument for $type {
            $(const DEFAULT: Option<&str> = Some($default);)?

            fn shown() -> String {
                $shown.into()
            }

            $(fn taken() -> String {
                $taken.into()
            })?

            $(#[inline]
            fn take(given: &Any<'_>, $scope: &mut Scope) -> PyResult<Self> {
                let $given = given;
                $take.ok_or_else(|| wrong::<Self>(given))
            })?

            $(#[inline]
            fn show<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                let ($this, $py) = (self, py);
                $show.into_bound_py_any(py)
            })?
        }
    )*};
}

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

fn fom_module(given: &Any<'_>) -> PyResult<Option<FomModule>> {
    if given.is_instance(&given.py().import("wshla")?.getattr("Designator")?)? {
        return Ok(Some(FomModule::Designator(given.getattr("name")?.extract()?)));
    }
    given.extract::<PathBuf>().ok().map(module).transpose().map_err(|error| raise(given.py(), error))
}

arguments! {
    (): "None";
    bool: "bool", take (given, _) => given.extract().ok(), show (flag, _) => *flag;
    u32: "int", take (given, _) => Some(given.extract()?), show (number, _) => *number;
    f64: "float", show (real, _) => *real;
    String: "str", take (given, _) => given.extract().ok(), show (text, _) => text;
    Tag: "bytes", from "Bytes | str", else "b''", take (given, _) => tag(given), show (tag, py) => PyBytes::new(py, tag);
    bytes::Bytes: "bytes", take (given, _) => Blob::of(given).map(|blob| blob.as_ref().to_vec().into()),
        show (bytes, py) => PyBytes::new(py, bytes);
    FomModule: "FomModule", take (given, _) => fom_module(given)?;
    LogicalTime: "Time", take (given, _) => time(given), show (time, py) => match *time {
        LogicalTime::Float(real) => real.into_bound_py_any(py)?,
        LogicalTime::Integer(whole) => whole.into_bound_py_any(py)?,
    };
    LogicalTimeInterval: "Time", take (given, _) => time(given).map(Self), show (length, py) => length.0.show(py)?;
    TimeType: "str", take (given, _) => Some(Self::named(given.extract()?).map_err(|error| raise(given.py(), error))?),
        show (time_type, _) => time_type.name();
    Pending<Retraction>: "Pending", show (pending, _) => session::Pending(pending.clone());
    AttributeValues: "dict[AttributeHandle, bytes]", from "Mapping[AttributeHandle, Bytes] | Mapping[str, object]",
        take (given, scope) => values(given, scope.objects.clone())?, show (values, py) => dictionary(py, values)?;
    ParameterValues: "dict[ParameterHandle, bytes]", from "Mapping[ParameterHandle, Bytes] | Mapping[str, object]",
        take (given, scope) => values(given, scope.interactions.clone())?, show (values, py) => dictionary(py, values)?;
}

/// By handles they are bytes, and by names they are typed.
#[inline]
fn values<P: FieldHandle + Argument>(given: &Any<'_>, class: Option<Arc<Class<P>>>) -> PyResult<Option<Values<P>>> {
    let Some(given) = crate::typed::as_dict(given)? else { return Ok(None) };
    let mut pairs = SmallVec::<[(P, Blob<'_>); 4]>::new();
    for (key, value) in &given {
        if let Some(class) = class.as_ref().filter(|_| key.is_instance_of::<PyString>()) {
            return class.encode(&Typed(given.clone().unbind())).map(Some).map_err(|error| raise(key.py(), error));
        }
        pairs.push((P::take(&key, &mut Scope::default())?, Blob::of(&value).ok_or_else(|| expected("bytes", &value))?));
    }
    Ok(Some(pairs[..].into()))
}

#[inline]
fn dictionary<'py, P: FieldHandle + Argument>(py: Python<'py>, values: &Values<P>) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    values.iter().try_for_each(|(handle, value)| dictionary.set_item(handle.show(py)?, PyBytes::new(py, value)))?;
    Ok(dictionary)
}

macro_rules! handles {
    ($($name:ident $(or $other:literal ($given:ident, $scope:ident) => $take:expr)?;)*) => { arguments! {$(
        $name: stringify!($name), from concat!(stringify!($name) $(, " | ", $other)?),
            take (given, _scope) => match given.cast::<handles::$name>() {
                Ok(handle) => Some(handle.get().0),
                Err(_) => None$(.or({
                    let ($given, $scope) = (given, _scope);
                    $take
                }))?,
            },
            show (handle, _) => handles::$name(*handle);
    )*}};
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
    AttributeHandle or "str" (given, scope) => member(given, scope.objects.as_deref())?;
    ParameterHandle or "str" (given, scope) => member(given, scope.interactions.as_deref())?;
}

fn member<P: FieldHandle>(given: &Any<'_>, class: Option<&Class<P>>) -> PyResult<Option<P>> {
    let Ok(name) = given.extract::<&str>() else { return Ok(None) };
    let class =
        class.ok_or_else(|| expected("a handle (a name needs a class or an Object of a Federate before it)", given))?;
    Ok(Some(class.field(name).map_err(|error| raise(given.py(), error))?.handle))
}

fn choice<E: Enumeration>(given: &Any<'_>) -> PyResult<Option<E>> {
    let Ok(name) = given.extract::<&str>() else { return Ok(None) };
    let unknown =
        || Exception::new(E::INVALID, format!("{name:?} is no {}; use {}", E::NAME, choices::<E>().1.join(", ")));
    E::named(name).map(Some).ok_or_else(|| raise(given.py(), unknown()))
}

type Choices = (&'static str, Vec<&'static str>);

fn choices<E: Enumeration>() -> Choices {
    (E::NAME, E::ALL.iter().map(|value| value.name()).collect())
}

macro_rules! enumerations {
    ($($type:ty),*) => {
        arguments! {$($type: <$type>::NAME, take (given, _) => choice(given)?, show (value, _) => value.name();)*}

        pub fn enumerations() -> Vec<Choices> {
            vec![$(choices::<$type>()),*]
        }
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

/// A name, and the names and types of the fields.
pub type Fields = (&'static str, Vec<(&'static str, String)>);

macro_rules! records {
    ($($type:ident as $spelling:ident { $($field:ident),* })*) => {
        arguments! {$(
            $type: stringify!($type),
                take (given, scope) => match given.is_instance(&class_named(given.py(), stringify!($type))?)? {
                    true => Some(Self { $($field: Argument::take(&given.getattr(stringify!($field))?, scope)?),* }),
                    false => None,
                },
                show (record, py) => class_named(py, stringify!($type))?.call1(PyTuple::new(py, [$(record.$field.show(py)?),*])?)?;
        )*}

        pub fn records() -> Vec<Fields> {
            fn shown<T: Argument>(_: T) -> String {
                T::shown()
            }
            fn taken<T: Argument>(_: T) -> String {
                T::taken()
            }
            vec![$((stringify!($type), vec![$((stringify!($field), $spelling($type::default().$field))),*])),*]
        }
    };
}

records! {
    RtiConfiguration as taken { name, address, settings }
    Credentials as taken { kind, data }
    AttributeRegions as taken { attributes, regions }
    RangeBounds as shown { lower, upper }
    DimensionRange as shown { dimension, bounds }
    ConfigurationResult as shown { configuration_used, address_used, settings, message }
    Joined as shown { federate, time_type }
    FederationInfo as shown { name, time_implementation }
    MemberInfo as shown { name, federate_type }
    FederateSaveStatus as shown { federate, status }
    FederateRestoreStatus as shown { before, after, status }
}

impl<T: Argument> Argument for Option<T> {
    const DEFAULT: Option<&str> = Some("None");

    fn shown() -> String {
        T::shown() + " | None"
    }

    fn taken() -> String {
        T::taken() + " | None"
    }

    #[inline]
    fn take(given: &Any<'_>, scope: &mut Scope) -> PyResult<Self> {
        if given.is_none() { Ok(None) } else { T::take(given, scope).map(Some) }
    }

    #[inline]
    fn show<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.as_ref().map_or_else(|| ().show(py), |value| value.show(py))
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn shown() -> String {
        format!("list[{}]", T::shown())
    }

    fn taken() -> String {
        format!("Iterable[{}]", T::taken())
    }

    fn take(given: &Any<'_>, scope: &mut Scope) -> PyResult<Self> {
        // A string is iterable too, by mistake.
        let items = given.try_iter().ok().filter(|_| !given.is_instance_of::<PyString>());
        items
            .ok_or_else(|| expected(&format!("a list of {}", T::taken()), given))?
            .map(|item| T::take(&item?, scope))
            .collect()
    }

    fn show<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(PyList::new(py, self.iter().map(|item| item.show(py)).collect::<PyResult<Vec<_>>>()?)?.into_any())
    }
}
