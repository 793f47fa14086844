//! Python's values to the value tree that the FOM's codec encodes.

use bytes::Bytes;
use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use smallvec::SmallVec;
use wshla_client::{AttributeHandle, Exception, exception};
use wshla_federate::fom::{ByteStrings, Container, NumberKind, NumberType, Value, ValueTree, limits};
use wshla_federate::{Encoder, FieldHandle, Object, Payload};

use crate::Any;
use crate::errors::{expected, raise};
use crate::typed::{Blob, Raw, as_dict};

/// The typed values of one message, by name.
pub struct Typed(ValueTree);

/// For each name, a list with a value for each object.
pub struct Columns(Vec<(String, ValueTree)>);

/// The values of one message.
pub struct Record<'a>(Value<'a>);

impl<P: FieldHandle> Payload<P> for Record<'_> {
    #[inline]
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception> {
        let Value::Container(_, items) = self.0 else { unreachable!("the values are a record") };
        items.entries().try_for_each(|(name, value)| encode(encoder, name, value))
    }
}

#[inline]
fn encode(encoder: &mut Encoder<'_, impl FieldHandle>, name: &str, value: Value<'_>) -> Result<(), Exception> {
    encoder.typed(name, |codec, bytes| codec.encode_value(value, ByteStrings::Bytes, bytes))
}

fn by_name<'py>(given: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
    as_dict(given)?.ok_or_else(|| expected("a dict of values by name", given))
}

#[inline]
fn name_of<'a>(key: &'a Any<'_>) -> PyResult<&'a str> {
    key.extract().map_err(|_| raise(key.py(), exception!(CouldNotEncode, "{key:?} is no name")))
}

#[cold]
fn could_not_encode(py: Python<'_>, place: impl std::fmt::Display, cause: PyErr) -> PyErr {
    raise(py, exception!(CouldNotEncode, "{place}: {}", cause.value(py)))
}

impl Typed {
    #[inline]
    pub fn new(given: &Any<'_>) -> PyResult<Self> {
        let mut tree = ValueTree::default();
        tree.open(Container::Record);
        for (name, value) in by_name(given)? {
            let name = name_of(&name)?;
            tree.push(Value::Text(name));
            write(&mut tree, &value, 0).map_err(|cause| could_not_encode(given.py(), name, cause))?;
        }
        tree.close();
        Ok(Self(tree))
    }

    #[inline]
    pub fn record(&self) -> Record<'_> {
        Record(self.0.root())
    }
}

impl Columns {
    /// Takes for each name an array or a list, which has a value for each object.
    pub fn new(given: &Any<'_>, objects: &[Object]) -> PyResult<Self> {
        let (py, mut columns) = (given.py(), Vec::new());
        for (name, column) in Vec::from_iter(by_name(given)?) {
            let (name, mut tree) = (name_of(&name)?, ValueTree::default());
            let array = Array::column(&column, objects.len()).map_err(|cause| could_not_encode(py, name, cause))?;
            match (&array.elements, array.shape.len()) {
                (Elements::Numbers(of, bytes), 1) => tree.push_numbers(*of, bytes.clone()),
                _ => write_items(&mut tree, Container::List, objects.iter().enumerate(), |tree, (row, object)| {
                    let fail = |cause| could_not_encode(py, format_args!("{:?}: {name}", object.name()), cause);
                    array.write(tree, 1, row, 0).map_err(fail)
                })?,
            }
            columns.push((name.to_owned(), tree));
        }
        Ok(Self(columns))
    }

    /// A function that encodes the next object's values each time that it is called.
    pub fn rows(&self) -> impl FnMut(&mut Encoder<'_, AttributeHandle>) -> Result<(), Exception> + Send {
        let mut columns = Vec::from_iter(self.0.iter().map(|(name, tree)| (name, tree.root())));
        move |encoder| {
            columns.iter_mut().try_for_each(|(name, rest)| {
                let value = match rest {
                    Value::Numbers(numbers) => numbers.next(),
                    Value::Container(_, items) => items.next(),
                    _ => None,
                };
                encode(encoder, name, value.expect("a column has a value for each object"))
            })
        }
    }
}

#[inline]
fn shared(bytes: Bound<'_, PyBytes>) -> Bytes {
    Bytes::from_owner(PyBackedBytes::from(bytes))
}

#[inline(always)]
fn write(tree: &mut ValueTree, value: &Any<'_>, depth: usize) -> PyResult<()> {
    // Long lists mostly hold floats, so they take no call.
    match value.cast_exact::<PyFloat>() {
        Ok(real) => tree.push(Value::Double(real.value())),
        Err(_) => write_other(tree, value, depth)?,
    }
    Ok(())
}

fn write_other(tree: &mut ValueTree, value: &Any<'_>, depth: usize) -> PyResult<()> {
    let py = value.py();
    if let Ok(flag) = value.cast::<PyBool>() {
        tree.push(Value::Boolean(flag.is_true()));
    } else if value.is_instance_of::<PyInt>() {
        tree.push(Value::Integer(value.extract::<i64>().map(i128::from).or_else(|_| value.extract())?));
    } else if let Ok(text) = value.cast::<PyString>() {
        tree.push(Value::Text(text.to_str()?));
    } else if let Ok(real) = value.cast::<PyFloat>() {
        tree.push(Value::Double(real.value()));
    } else if depth > limits::NESTING {
        return Err(PyValueError::new_err(format!("the value is nested more than {} deep", limits::NESTING)));
    } else if let Ok(record) = value.cast::<PyDict>() {
        write_items(tree, Container::Record, record, |tree, (key, field)| {
            tree.push(Value::Text(key.extract().map_err(|_| expected("the name of a field", &key))?));
            write(tree, &field, depth + 1)
        })?;
    } else if let Ok(list) = value.cast::<PyList>() {
        tree.reserve(list.len());
        write_items(tree, Container::List, list, |tree, item| write(tree, &item, depth + 1))?;
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        write_items(tree, Container::List, tuple, |tree, item| write(tree, &item, depth + 1))?;
    } else if let Some(Blob(bytes)) = Blob::of(value) {
        tree.push_bytes(shared(bytes));
    } else if let Ok(raw) = value.cast::<Raw>() {
        tree.push_raw(shared(raw.get().data.bind(py).clone()));
    } else if let Some(array) = Array::of(value)? {
        array.write(tree, 0, 0, depth)?;
    } else if let Some(record) = as_dict(value)? {
        write(tree, &record, depth)?;
    } else if value.hasattr(intern!(py, "tolist"))? {
        write(tree, &value.call_method0(intern!(py, "tolist"))?, depth + 1)?;
    } else {
        return Err(expected("a number, a bool, a str, bytes, a list or a dict", value));
    }
    Ok(())
}

#[inline]
fn write_items<T>(
    tree: &mut ValueTree,
    container: Container,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut ValueTree, T) -> PyResult<()>,
) -> PyResult<()> {
    tree.open(container);
    items.into_iter().try_for_each(|item| write(tree, item))?;
    tree.close();
    Ok(())
}

/// An array of NumPy or of the standard library, with its elements in row-major order.
struct Array<'py> {
    shape: SmallVec<[usize; 2]>,
    elements: Elements<'py>,
}

enum Elements<'py> {
    Numbers(NumberType, Bytes),
    /// The fields of a structured array. The shape of each starts with that of the whole.
    Fields(Vec<(String, Array<'py>)>),
    Objects(Vec<Any<'py>>),
}

impl<'py> Array<'py> {
    /// `None` unless it is an array of numbers or a structured array.
    fn of(given: &Any<'py>) -> PyResult<Option<Self>> {
        let py = given.py();
        if given.get_type().name()? != "ndarray" {
            // The buffer of a masked array does not tell which elements are missing.
            let is_array = given.len().is_ok() && given.hasattr(intern!(py, "tobytes"))?;
            if !is_array || given.hasattr(intern!(py, "mask"))? {
                return Ok(None);
            }
        }
        if let Some((of, shape)) = number_type(given) {
            let bytes = shared(given.call_method0(intern!(py, "tobytes"))?.cast_into()?);
            let is_whole = shape.iter().try_fold(of.size(), |size, it| size.checked_mul(*it)) == Some(bytes.len());
            return Ok(is_whole.then_some(Self { shape, elements: Elements::Numbers(of, bytes) }));
        }
        let names = given.getattr(intern!(py, "dtype")).and_then(|dtype| dtype.getattr(intern!(py, "names")));
        let Ok(names) = names.and_then(|names| names.extract::<Vec<String>>()) else { return Ok(None) };
        let given = py.import("numpy")?.call_method1("asarray", (given,))?;
        let field = |name: String| {
            let field = given.get_item(&name)?;
            Ok((name, Self::of(&field)?.map_or_else(|| Self::of_objects(&field), Ok)?))
        };
        let fields = names.into_iter().map(field).collect::<PyResult<_>>()?;
        Ok(Some(Self { shape: shape_of(&given)?, elements: Elements::Fields(fields) }))
    }

    /// Takes a NumPy array of any type.
    fn of_objects(given: &Any<'py>) -> PyResult<Self> {
        let objects = given.call_method0("ravel")?.call_method0("tolist")?.extract()?;
        Ok(Self { shape: shape_of(given)?, elements: Elements::Objects(objects) })
    }

    /// An array or a list that must have this many rows.
    fn column(given: &Any<'py>, rows: usize) -> PyResult<Self> {
        let array = match Self::of(given)? {
            Some(array) => Some(array).filter(|array| !array.shape.is_empty()),
            None => {
                let list = if given.hasattr("tolist")? { given.call_method0("tolist")? } else { given.clone() };
                let is_list = list.is_instance_of::<PyList>() || list.is_instance_of::<PyTuple>();
                let objects = is_list.then(|| list.extract::<Vec<_>>()).transpose()?;
                objects.map(|it| Self { shape: [it.len()].into_iter().collect(), elements: Elements::Objects(it) })
            }
        };
        let array = array.ok_or_else(|| expected("an array or a list with a value for each object", given))?;
        match array.shape[0] {
            found if found == rows => Ok(array),
            found => Err(PyValueError::new_err(format!("expected a value for each of {rows} objects, found {found}"))),
        }
    }

    /// Writes the part whose indexes along the first `axes` axes make up `index`, in row-major order.
    fn write(&self, tree: &mut ValueTree, axes: usize, index: usize, depth: usize) -> PyResult<()> {
        match (&self.elements, &self.shape[axes..]) {
            (Elements::Numbers(of, bytes), []) => tree.push(of.read(&bytes[index * of.size()..][..of.size()])),
            (Elements::Numbers(of, bytes), [length]) => {
                let size = length * of.size();
                tree.push_numbers(*of, bytes.slice(index * size..(index + 1) * size));
            }
            (Elements::Objects(objects), []) => write(tree, &objects[index], depth + 1)?,
            (Elements::Fields(fields), []) => {
                write_items(tree, Container::NamedTuple, fields, |tree, (name, field)| {
                    tree.push(Value::Text(name));
                    field.write(tree, axes, index, depth + 1)
                })?
            }
            (_, [length, ..]) => {
                write_items(tree, Container::List, index * length..(index + 1) * length, |tree, row| {
                    self.write(tree, axes + 1, row, depth + 1)
                })?
            }
        }
        Ok(())
    }
}

fn shape_of(array: &Any<'_>) -> PyResult<SmallVec<[usize; 2]>> {
    Ok(array.getattr("shape")?.extract::<Vec<usize>>()?.into())
}

/// The type and the shape of a buffer of numbers.
fn number_type(given: &Any<'_>) -> Option<(NumberType, SmallVec<[usize; 2]>)> {
    let buffer = PyUntypedBuffer::get(given).ok()?;
    let kind = match ElementType::from_format(buffer.format()) {
        ElementType::SignedInteger { .. } => NumberKind::Signed,
        ElementType::UnsignedInteger { .. } if !buffer.format().to_bytes().ends_with(b"c") => NumberKind::Unsigned,
        ElementType::Bool => NumberKind::Boolean,
        ElementType::Float { .. } => NumberKind::Float,
        _ => return None,
    };
    let little_endian = match buffer.format().to_bytes()[0] {
        b'<' => true,
        b'>' | b'!' => false,
        _ => cfg!(target_endian = "little"),
    };
    Some((NumberType::new(kind, buffer.item_size(), little_endian)?, buffer.shape().into()))
}
