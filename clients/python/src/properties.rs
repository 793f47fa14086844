//! Declaring the read-only properties of a Python class.

/// Gives a class a property for each `name => value`. The values may use `py`, and the fields that the pattern binds.
macro_rules! properties {
    ($class:ident $fields:tt, $py:tt; $($name:ident => $value:expr,)*) => {
        #[pymethods]
        impl $class {$(
            #[getter]
            #[allow(unused_variables)]
            fn $name<'py>(&self, py: Python<'py>) -> PyResult<$crate::Any<'py>> {
                let (Self $fields, $py) = (self, py);
                pyo3::IntoPyObjectExt::into_bound_py_any($value, py)
            }
        )*}
    };
}

pub(crate) use properties;
