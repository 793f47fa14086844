//! Reading values as NumPy arrays. NumPy is imported only when one is asked for.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyImportError, PyKeyError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyTuple};
use smallvec::SmallVec;
use wshla_client::{AttributeHandle, Edition, Exception, exception};
use wshla_federate::fom::{Codec, Fom, NumberKind, PackedType, did_you_mean};
use wshla_federate::{Field, FieldHandle, Object, ObjectClass};

use crate::errors::raise;
use crate::{Any, typed};

fn ndarray(py: Python<'_>) -> PyResult<&Any<'_>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    NDARRAY.import(py, "numpy", "ndarray").map_err(|cause| {
        let error = PyImportError::new_err("reading values as arrays needs NumPy; run: pip install numpy");
        error.set_cause(py, Some(cause));
        error
    })
}

/// A type as NumPy's `dtype` takes it.
fn dtype<'py>(py: Python<'py>, of: &PackedType<'_>) -> PyResult<Any<'py>> {
    match of {
        PackedType::Number(number) => {
            let codes = match number.kind() {
                NumberKind::Boolean => ["?"; 4],
                NumberKind::Signed => ["i1", "i2", "i4", "i8"],
                NumberKind::Unsigned => ["u1", "u2", "u4", "u8"],
                NumberKind::Float => ["", "", "f4", "f8"],
            };
            Ok(typed::name(py, codes[number.size().ilog2() as usize]))
        }
        PackedType::Array(..) => {
            let (element, lengths) = axes(of, 0);
            (dtype(py, element)?, PyTuple::new(py, lengths)?).into_bound_py_any(py)
        }
        PackedType::Record(fields) => {
            let fields = fields.iter().map(|(name, of)| Ok((typed::name(py, name), dtype(py, of)?)));
            fields.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}

/// The innermost elements of a type, and the lengths of the arrays around them. One value takes `size` bytes.
fn axes<'a, 'b>(mut of: &'a PackedType<'b>, size: usize) -> (&'a PackedType<'b>, SmallVec<[usize; 4]>) {
    let mut lengths = SmallVec::new();
    while let PackedType::Array(element, length) = of {
        lengths.push(length.unwrap_or_else(|| size / element.size()));
        of = element;
    }
    (of, lengths)
}

/// An array of one packed value, or with a row for each of several. Each takes `size` bytes.
fn new_array<'py>(
    py: Python<'py>,
    of: &PackedType<'_>,
    rows: Option<usize>,
    size: usize,
    packed: &[u8],
) -> PyResult<Any<'py>> {
    let (element, mut shape) = axes(of, size);
    shape.insert_many(0, rows);
    ndarray(py)?.call1((PyTuple::new(py, shape)?, dtype(py, element)?, PyByteArray::new(py, packed)))
}

/// One value, whose type must be numeric.
pub fn array<'py>(py: Python<'py>, field: Field<'_, impl FieldHandle>, bytes: &[u8]) -> PyResult<Any<'py>> {
    let (codec, name) = (field.codec(), field.name);
    let of = codec.packed_type().ok_or_else(|| {
        PyTypeError::new_err(format!("{name} has the type {}, which is no array of numbers", codec.type_name()))
    })?;
    let mut packed = Vec::with_capacity(bytes.len());
    codec.decode_packed(bytes, &mut packed).map_err(|fault| raise(py, Exception::from(fault.within(name))))?;
    new_array(py, &of, None, packed.len(), &packed)
}

pub fn no_value(object: &Object, name: &str) -> PyErr {
    PyKeyError::new_err(format!("{} has no value of {name} yet", object.name()))
}

/// One attribute of many objects, with a row for each. `default` fills the rows of those that have no value.
pub fn column<'py>(
    py: Python<'py>,
    fom: &Fom,
    objects: &[Object],
    name: &str,
    default: Option<Any<'py>>,
) -> PyResult<Any<'py>> {
    let first = objects.first().map(Object::class);
    let codec = match &first {
        Some(class) => class.field(name).map(|field| field.codec()),
        None => codec_of_any(fom, name),
    };
    let codec = codec.map_err(|error| raise(py, error))?;
    let mut missing = Vec::new();
    let mut on_missing = |row: usize| {
        missing.push(row);
        if default.is_some() { Ok(()) } else { Err(no_value(&objects[row], name)) }
    };
    let Some(of) = codec.packed_type() else {
        let array = ndarray(py)?.call1((objects.len(), "O"))?;
        for_each_field(py, objects, name, codec, |row, field| match objects[row].encoded(field.handle) {
            Some(bytes) => array.set_item(row, typed::decode(py, field, &bytes)?),
            None => on_missing(row).and_then(|()| array.set_item(row, &default)),
        })?;
        return Ok(array);
    };

    // The first row that has a value, and the size of that.
    let (mut packed, mut model) = (Vec::new(), None);
    for_each_field(py, objects, name, codec, |row, field| {
        let (object, start) = (&objects[row], model.map_or(0, |(_, size)| row * size));
        packed.resize(start, 0);
        let decode = |bytes: &[u8]| field.codec().decode_packed(bytes, &mut packed);
        let Some(decoded) = object.with_encoded(field.handle, decode) else { return on_missing(row) };
        let fail = |fault| raise(py, exception!(CouldNotDecode, "{:?}: {fault}", object.name()));
        decoded.map_err(|fault| fail(fault.within(name)))?;
        match (model, packed.len() - start) {
            (None, size) => {
                model = Some((row, size));
                packed.splice(..0, std::iter::repeat_n(0, row * size));
            }
            (Some((_, wanted)), size) if size == wanted => {}
            (Some((other, wanted)), size) => {
                let [one, other] = [(&objects[other], wanted), (object, size)]
                    .map(|(object, size)| format!("{} in {}", axes(&of, size).1[0], object.name()));
                let remedy = "read each with Object.array";
                return Err(PyValueError::new_err(format!("the length of {name} is {one}, but {other}; {remedy}")));
            }
        }
        Ok(())
    })?;
    let size = model.map_or(of.size(), |(_, size)| size);
    packed.resize(objects.len() * size, 0);
    let array = new_array(py, &of, Some(objects.len()), size, &packed)?;
    if !missing.is_empty() {
        array.set_item(missing, default)?;
    }
    Ok(array)
}

/// Visits each object's attribute of a name, which must have the same data type in all their classes.
fn for_each_field(
    py: Python<'_>,
    objects: &[Object],
    name: &str,
    codec: Codec<'_>,
    mut visit: impl FnMut(usize, Field<'_, AttributeHandle>) -> PyResult<()>,
) -> PyResult<()> {
    let mut row = 0;
    for run in objects.chunk_by(|a, b| a.class_handle() == b.class_handle()) {
        let class: &ObjectClass = &run[0].class();
        let field = class.field(name).map_err(|error| raise(py, error))?;
        let (wanted, found) = (codec.type_name(), field.codec().type_name());
        if wanted != found {
            let (first, other) = (objects[0].name(), run[0].name());
            return Err(PyTypeError::new_err(format!(
                "the type of {name} is {wanted} in {first}, but {found} in {other}"
            )));
        }
        (row..row + run.len()).try_for_each(|row| visit(row, field))?;
        row += run.len();
    }
    Ok(())
}

/// With no objects, an array has the type of the FOM's first attribute of that name.
fn codec_of_any<'a>(fom: &'a Fom, name: &str) -> Result<Codec<'a>, Exception> {
    let attribute = fom.attributes().iter().find(|attribute| attribute.name() == name);
    attribute.and_then(|attribute| fom.attribute_codec(attribute.handle(), Edition::Hla4)).ok_or_else(|| {
        let names = fom.attributes().iter().map(|attribute| attribute.name());
        exception!(NameNotFound, "the FOM has no attribute {name:?}{}", did_you_mean(name, names))
    })
}
