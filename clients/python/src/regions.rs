//! A region as Python gives it: a range or a point for each dimension, by name.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods};

use crate::Any;
use crate::errors::{expected, in_argument};
use crate::typed::as_dict;

pub struct Ranges(Vec<(String, Range<u32>)>);

fn range(given: &Any<'_>) -> Option<Range<u32>> {
    if let Ok(point) = given.extract::<u32>() {
        return Some(point..point.checked_add(1)?);
    }
    if let Ok(range) = given.cast::<PyRange>() {
        let bounds = range.start().ok()?.try_into().ok()?..range.stop().ok()?.try_into().ok()?;
        return (range.step().ok()? == 1).then_some(bounds);
    }
    given.extract::<[u32; 2]>().ok().map(|[lower, upper]| lower..upper)
}

impl Ranges {
    pub fn new(method: &str, given: &Any<'_>) -> PyResult<Self> {
        let entry = |(name, value): (Any<'_>, Any<'_>)| {
            let name: String = name.extract().map_err(|_| expected("the name of a dimension", &name))?;
            let type_error =
                || expected(&format!("for {name} an int from 0 up, or a (lower, upper) or range of such"), &value);
            let range = range(&value).ok_or_else(type_error)?;
            Ok((name, range))
        };
        let read =
            || as_dict(given)?.ok_or_else(|| expected("a dict by dimension", given))?.iter().map(entry).collect();
        let ranges: PyResult<_> = read();
        ranges.map(Self).map_err(|error| in_argument(given.py(), error, method, "region"))
    }

    #[inline]
    pub fn optional(method: &str, given: &Any<'_>) -> PyResult<Option<Self>> {
        (!given.is_none()).then(|| Self::new(method, given)).transpose()
    }

    pub fn region(&self) -> Vec<(&str, Range<u32>)> {
        self.0.iter().map(|(name, range)| (name.as_str(), range.clone())).collect()
    }
}
