//! Python's values to HLA's bytes and back, by the FOM's codec.

use std::cell::RefCell;
use std::io::Write;

use foldhash::HashMap;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::*;
use smallvec::SmallVec;
use wshla_client::{Exception, exception};
use wshla_federate::fom::{Sink, limits};
use wshla_federate::{Encoder, Field, FieldHandle, Named, Payload};

use crate::Any;
use crate::errors::expected;

/// A value as HLA encodes it. Any attribute or parameter takes one.
#[pyclass(frozen, module = "wshla")]
pub struct Raw {
    #[pyo3(get)]
    data: Py<PyBytes>,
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

pub struct Blob<'py>(Bound<'py, PyBytes>);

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

/// Typed values by name.
pub struct Typed(pub Py<PyDict>);

impl Typed {
    #[inline]
    pub fn new(given: &Any<'_>) -> PyResult<Self> {
        Ok(Self(as_dict(given)?.ok_or_else(|| expected("a dict of values by name", given))?.unbind()))
    }
}

impl<P: FieldHandle> Payload<P> for Typed {
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception> {
        Python::attach(|py| {
            let mut text = JsonWriter::default();
            for (name, value) in self.0.bind(py) {
                let name = name.extract::<&str>().map_err(|_| exception!(CouldNotEncode, "{name:?} is no name"))?;
                if let Ok(raw) = value.cast::<Raw>() {
                    encoder.raw(name, raw.get().data.as_bytes(py))?;
                    continue;
                }
                text.json.clear();
                text.blobs.clear();
                text.write(&value, 0).map_err(|error| exception!(CouldNotEncode, "{name}: {}", error.value(py)))?;
                let blobs: SmallVec<[&[u8]; 2]> = text.blobs.iter().map(Blob::as_ref).collect();
                let json = str::from_utf8(&text.json).expect("JSON is UTF-8");
                encoder.typed(name, |codec, bytes| codec.encode_with(json, &blobs, bytes))?;
            }
            Ok(())
        })
    }
}

/// Writes a Python value as the JSON that the codec reads. Byte strings go beside it, and the JSON has their indexes.
#[derive(Default)]
struct JsonWriter<'py> {
    json: Vec<u8>,
    blobs: SmallVec<[Blob<'py>; 2]>,
}

impl<'py> JsonWriter<'py> {
    fn string(&mut self, text: &str) {
        serde_json::to_writer(&mut self.json, text).expect("a vector takes any write");
    }

    fn write(&mut self, value: &Any<'py>, depth: usize) -> PyResult<()> {
        if let Ok(real) = value.cast::<PyFloat>() {
            match real.value() {
                real if real.is_finite() => {
                    serde_json::to_writer(&mut self.json, &real).expect("a vector takes any write")
                }
                real if real.is_nan() => self.string("NaN"),
                real => self.string(if real > 0.0 { "Infinity" } else { "-Infinity" }),
            }
        } else if let Ok(text) = value.cast::<PyString>() {
            self.string(text.to_str()?);
        } else if let Ok(flag) = value.cast::<PyBool>() {
            write!(self.json, "{}", flag.is_true())?;
        } else if value.is_instance_of::<PyInt>() {
            match value.extract::<i64>() {
                Ok(whole) => serde_json::to_writer(&mut self.json, &whole).expect("a vector takes any write"),
                Err(_) => write!(self.json, "{}", value.extract::<i128>()?)?,
            }
        } else if depth > limits::NESTING {
            return Err(PyValueError::new_err(format!("the value is nested more than {} deep", limits::NESTING)));
        } else if let Ok(record) = value.cast::<PyDict>() {
            self.items(*b"{}", record, |text, (key, field)| {
                text.string(key.extract().map_err(|_| expected("the name of a field", &key))?);
                text.json.push(b':');
                text.write(&field, depth + 1)
            })?;
        } else if let Ok(list) = value.cast::<PyList>() {
            self.items(*b"[]", list, |text, item| text.write(&item, depth + 1))?;
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.items(*b"[]", tuple, |text, item| text.write(&item, depth + 1))?;
        } else if let Some(blob) =
            Blob::of(value).or_else(|| Some(Blob(value.cast::<Raw>().ok()?.get().data.bind(value.py()).clone())))
        {
            write!(self.json, r#"{{"<bytes>":{}}}"#, self.blobs.len())?;
            self.blobs.push(blob);
        } else if let Some(record) = as_dict(value)? {
            self.write(&record, depth)?;
        } else if value.hasattr("tolist")? {
            // NumPy's arrays and numbers, and the standard library's arrays.
            self.write(&value.call_method0("tolist")?, depth + 1)?;
        } else {
            return Err(expected("a number, a bool, a str, bytes, a list or a dict", value));
        }
        Ok(())
    }

    fn items<T>(
        &mut self,
        [open, close]: [u8; 2],
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> PyResult<()>,
    ) -> PyResult<()> {
        self.json.push(open);
        for item in items {
            write(self, item)?;
            self.json.push(b',');
        }
        self.json.pop_if(|last| *last == b',');
        self.json.push(close);
        Ok(())
    }
}

/// A cached Python string for a name from a FOM. Python would otherwise create and hash it again for each value.
fn name<'py>(py: Python<'py>, name: &str) -> Any<'py> {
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
