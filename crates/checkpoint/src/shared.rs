//! `#[serde(with = "shared")]`: an `Arc` whose value is written once, and shared again when it is read.
//!
//! The first reference is written as `New`, with a number and the value. The others are written as `Seen`, with that number.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

thread_local! {
    /// The number of each value that has been written, by its address.
    static WRITTEN: RefCell<Option<HashMap<usize, usize>>> = const { RefCell::new(None) };
    static READ: RefCell<Option<HashMap<usize, Arc<dyn Any + Send + Sync>>>> = const { RefCell::new(None) };
}

/// Forgets all values when it is dropped.
pub(crate) struct Scope;

impl Drop for Scope {
    fn drop(&mut self) {
        _ = (WRITTEN.take(), READ.take());
    }
}

#[derive(Serialize, Deserialize)]
enum Reference<T> {
    New(usize, T),
    Seen(usize),
}

pub fn serialize<T: Serialize, S: Serializer>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error> {
    let reference = WRITTEN.with_borrow_mut(|written| {
        let written = written.get_or_insert_default();
        let next = written.len();
        match *written.entry(Arc::as_ptr(value).addr()).or_insert(next) {
            number if number == next => Reference::New(number, &**value),
            number => Reference::Seen(number),
        }
    });
    reference.serialize(serializer)
}

pub fn deserialize<'a, T, D>(deserializer: D) -> Result<Arc<T>, D::Error>
where
    T: Deserialize<'a> + Send + Sync + 'static,
    D: Deserializer<'a>,
{
    match Reference::<T>::deserialize(deserializer)? {
        Reference::New(number, value) => {
            let value = Arc::new(value);
            READ.with_borrow_mut(|read| read.get_or_insert_default().insert(number, Arc::clone(&value) as _));
            Ok(value)
        }
        Reference::Seen(number) => READ
            .with_borrow(|read| read.as_ref()?.get(&number)?.clone().downcast().ok())
            .ok_or_else(|| D::Error::custom(format!("there is no shared value {number} of this type"))),
    }
}

/// Writes an `Arc` as shared where no field can say so, such as inside a tuple.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Borrowed<'a, T: Serialize>(#[serde(serialize_with = "serialize")] pub &'a Arc<T>);

/// Reads what [`Borrowed`] has written.
#[derive(Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
pub struct Owned<T: Send + Sync + 'static>(#[serde(deserialize_with = "deserialize")] pub Arc<T>);

/// For a collection of `Arc`s.
pub mod each {
    use super::*;

    pub fn serialize<'a, C, T, S>(values: &'a C, serializer: S) -> Result<S::Ok, S::Error>
    where
        &'a C: IntoIterator<Item = &'a Arc<T>>,
        T: Serialize + 'a,
        S: Serializer,
    {
        serializer.collect_seq(values.into_iter().map(Borrowed))
    }

    pub fn deserialize<'a, C, T, D>(deserializer: D) -> Result<C, D::Error>
    where
        C: FromIterator<Arc<T>> + IntoIterator<Item = Arc<T>>,
        T: Deserialize<'a> + Send + Sync + 'static,
        D: Deserializer<'a>,
    {
        Ok(Vec::<Owned<T>>::deserialize(deserializer)?.into_iter().map(|owned| owned.0).collect())
    }
}

/// For an `Option` of an `Arc`.
pub mod optional {
    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(value: &Option<Arc<T>>, serializer: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(Borrowed).serialize(serializer)
    }

    pub fn deserialize<'a, T, D>(deserializer: D) -> Result<Option<Arc<T>>, D::Error>
    where
        T: Deserialize<'a> + Send + Sync + 'static,
        D: Deserializer<'a>,
    {
        Ok(Option::<Owned<T>>::deserialize(deserializer)?.map(|owned| owned.0))
    }
}
