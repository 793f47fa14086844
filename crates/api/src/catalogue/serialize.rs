//! Calls and callbacks in a checkpoint. Each is a list of its name and then its arguments, in the order of its signature.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Call, Callback, CallbackKind, Fallible, Reader, Service, Writer};

struct Writing<S>(S);

impl<S: SerializeSeq> Fallible for Writing<S> {
    type Error = S::Error;
}

impl<S: SerializeSeq, T: Serialize> Writer<'_, T> for Writing<S> {
    #[inline(never)]
    fn write(&mut self, _: usize, value: &T) -> Result<(), S::Error> {
        self.0.serialize_element(value)
    }
}

struct Reading<'de, A>(A, PhantomData<&'de ()>);

impl<'de, A: SeqAccess<'de>> Fallible for Reading<'de, A> {
    type Error = A::Error;
}

impl<'de, A: SeqAccess<'de>, T: Deserialize<'de>> Reader<T> for Reading<'de, A> {
    #[inline(never)]
    fn read(&mut self, position: usize) -> Result<T, A::Error> {
        self.0.next_element()?.ok_or_else(|| de::Error::custom(format!("the argument {position} is missing")))
    }
}

macro_rules! as_lists {
    ($($Message:ident, $Kind:ident, $kind:ident;)*) => {$(
        impl Serialize for $Message {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let signature = self.$kind().signature();
                let mut list = Writing(serializer.serialize_seq(Some(1 + signature.arguments.len()))?);
                list.0.serialize_element(signature.name)?;
                self.write(&mut list)?;
                list.0.end()
            }
        }

        impl<'de> Deserialize<'de> for $Message {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct List;

                impl<'de> Visitor<'de> for List {
                    type Value = $Message;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str("a name and its arguments")
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<$Message, A::Error> {
                        let name: &str = list.next_element()?.unwrap_or_default();
                        let kind = $Kind::ALL.iter().find(|kind| kind.name() == name);
                        let kind = kind.ok_or_else(|| de::Error::custom(format!("the catalogue has no {name:?}")))?;
                        $Message::read(*kind, &mut Reading(list, PhantomData))
                    }
                }

                deserializer.deserialize_seq(List)
            }
        }
    )*};
}

as_lists! {
    Call, Service, service;
    Callback, CallbackKind, kind;
}
