//! Python's forms of typed values, and how they are built from HLA's bytes.

use std::cell::RefCell;

use foldhash::HashMap;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::*;
use smallvec::SmallVec;
use wshla_federate::fom::{Numbers, Sink, Value};
use wshla_federate::{Field, FieldHandle, Named};

use crate::Any;
use crate::errors::expected;

/// A value as HLA encodes it. Any attribute or parameter takes one.
#[pyclass(frozen, module = "wshla")]
pub struct Raw {
    #[pyo3(get)]
    pub data: Py<PyBytes>,
    /// Why the bytes did not decode, if that is why they are raw.
    #[pyo3(get)]
    error: Option<String>,
}

#[pymethods]
impl Raw {
    #[new]
    fn new(data: &Any<'_>) -> PyResult<Self> {
        Ok(Self { data: Blob::of(data).ok_or_else(|| expected("bytes", data))?.0.unbind(), error: None })
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        self.data.as_bytes(py) == other.data.as_bytes(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let error = self.error.as_ref().map(|error| format!(", error={error:?}")).unwrap_or_default();
        Ok(format!("Raw({}{error})", self.data.bind(py).repr()?))
    }
}

pub struct Blob<'py>(pub Bound<'py, PyBytes>);

impl<'py> Blob<'py> {
    #[inline]
    pub fn of(given: &Any<'py>) -> Option<Self> {
        if let Ok(bytes) = given.cast::<PyBytes>() {
            return Some(Self(bytes.clone()));
        }
        let is_buffer = given.is_instance_of::<PyByteArray>() || given.is_instance_of::<PyMemoryView>();
        is_buffer.then(|| given.py().get_type::<PyBytes>().call1((given,)).ok()?.cast_into().ok().map(Self))?
    }
}

impl AsRef<[u8]> for Blob<'_> {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

#[inline]
pub fn as_dict<'py>(given: &Any<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
    if let Ok(dictionary) = given.cast::<PyDict>() {
        return Ok(Some(dictionary.clone()));
    }
    let Ok(mapping) = given.cast::<PyMapping>() else { return Ok(None) };
    let dictionary = PyDict::new(given.py());
    dictionary.update(mapping).map(|()| Some(dictionary))
}

/// A cached Python string for a name from a FOM. Python would otherwise create and hash it again for each value.
pub fn name<'py>(py: Python<'py>, name: &str) -> Any<'py> {
    const MAX_CACHED: usize = 1 << 16;
    thread_local!(static NAMES: RefCell<HashMap<Box<str>, Py<PyString>>> = RefCell::default());
    NAMES.with_borrow_mut(|names| {
        if let Some(known) = names.get(name) {
            return known.bind(py).clone().into_any();
        }
        let new = PyString::new(py, name);
        if names.len() < MAX_CACHED {
            names.insert(name.into(), new.clone().unbind());
        }
        new.into_any()
    })
}

/// Builds a Python value from the parts that the codec decodes.
struct Builder<'py> {
    py: Python<'py>,
    /// The lists and records that are open, each record with the key of the field that is being built.
    open: SmallVec<[(Any<'py>, Option<Any<'py>>); 4]>,
    /// The latest whole value, or the first failure.
    value: PyResult<Option<Any<'py>>>,
}

impl<'py> Builder<'py> {
    #[inline]
    fn put(&mut self, value: impl IntoPyObject<'py>) {
        if self.value.is_ok() {
            self.value = value.into_bound_py_any(self.py).map(Some);
        }
    }
}

impl Sink for Builder<'_> {
    fn integer(&mut self, number: i128) {
        match i64::try_from(number) {
            Ok(number) => self.put(number),
            Err(_) => self.put(number as u64),
        }
    }

    fn single(&mut self, number: f32) {
        self.put(number);
    }

    fn double(&mut self, number: f64) {
        self.put(number);
    }

    fn numbers(&mut self, numbers: Numbers<'_>) {
        let py = self.py;
        let to_py = |number| match number {
            Value::Double(real) => PyFloat::new(py, real).into_any(),
            Value::Integer(whole @ 0..) => PyInt::new(py, whole as u64).into_any(),
            Value::Integer(whole) => PyInt::new(py, whole as i64).into_any(),
            _ => unreachable!("they are integers or floats"),
        };
        match PyList::new(py, numbers.map(to_py)) {
            Ok(list) => self.put(list),
            Err(error) => self.value = Err(error),
        }
    }

    fn text(&mut self, text: &str) {
        self.put(text);
    }

    fn enumerator(&mut self, json: &str) {
        match json {
            "true" | "false" => self.put(json == "true"),
            _ if json.contains('\\') => self.put(serde_json::from_str::<String>(json).unwrap_or_default()),
            _ => self.put(name(self.py, json.trim_matches('"'))),
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.put(PyBytes::new(self.py, bytes));
    }

    fn raw(&mut self, bytes: &[u8]) {
        self.put(Raw { data: PyBytes::new(self.py, bytes).unbind(), error: None });
    }

    fn open(&mut self, is_record: bool) {
        let container = if is_record { PyDict::new(self.py).into_any() } else { PyList::empty(self.py).into_any() };
        self.open.push((container, None));
    }

    fn key(&mut self, key: &str, _: &str) {
        self.open.last_mut().expect("a record is open").1 = Some(name(self.py, key));
    }

    fn end_item(&mut self) {
        let (Ok(Some(value)), Some((container, key))) = (&self.value, self.open.last()) else { return };
        let added = match container.cast_exact::<PyList>() {
            Ok(list) => list.append(value),
            Err(_) => container.set_item(key, value),
        };
        if let Err(error) = added {
            self.value = Err(error);
        }
    }

    fn close(&mut self, _: bool) {
        let (container, _) = self.open.pop().expect("one is open");
        self.put(container);
    }

    fn mark(&self) -> usize {
        self.open.len()
    }

    fn undo(&mut self, mark: usize) {
        self.open.truncate(mark);
    }
}

/// Bytes that do not decode become a [`Raw`] that says why.
pub fn decode<'py>(py: Python<'py>, field: Field<'_, impl FieldHandle>, bytes: &[u8]) -> PyResult<Any<'py>> {
    let mut builder = Builder { py, open: SmallVec::new(), value: Ok(None) };
    match field.codec().decode_into(bytes, &mut builder) {
        Ok(()) => builder.value?.into_bound_py_any(py),
        Err(error) => {
            Raw { data: PyBytes::new(py, bytes).unbind(), error: Some(error.to_string()) }.into_bound_py_any(py)
        }
    }
}

/// The values by name, decoded or as they are.
pub fn dictionary<'py>(
    py: Python<'py>,
    values: &Named<impl FieldHandle>,
    is_typed: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (field, bytes) in values.iter() {
        let value = if is_typed { decode(py, field, bytes)? } else { PyBytes::new(py, bytes).into_any() };
        dictionary.set_item(name(py, field.name), value)?;
    }
    Ok(dictionary)
}
