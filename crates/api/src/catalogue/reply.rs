//! The result of a service, whatever its type.

use serde::{Deserialize, Serialize};

use crate::catalogue::{Editor, Fallible, Writer};
use crate::*;

/// A type that some service returns.
pub trait FromReply: Into<Reply> + Sized {
    /// Fails only if the reply belongs to a service with another result type.
    fn from_reply(reply: Reply) -> Result<Self>;
}

macro_rules! replies {
    ($($variant:ident($type:ty),)*) => {
        /// What a [`Call`] returns when it succeeds. Make one with `into()`, and unwrap it with [`FromReply::from_reply`].
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Reply { $($variant($type),)* }

        impl Reply {
            /// Hands the result to the writer.
            #[inline]
            pub fn write<'a, W>(&'a self, writer: &mut W) -> Result<(), W::Error>
            where W: Fallible $(+ Writer<'a, $type>)* {
                match self { $(Self::$variant(value) => Writer::<$type>::write(writer, 0, value),)* }
            }

            /// Hands the result to the editor.
            pub fn edit<E>(&mut self, editor: &mut E) where E: Sized $(+ Editor<$type>)* {
                match self { $(Self::$variant(value) => Editor::<$type>::edit(editor, value),)* }
            }
        }

        $(
            impl From<$type> for Reply {
                #[inline]
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl FromReply for $type {
                #[inline]
                fn from_reply(reply: Reply) -> Result<Self> {
                    match reply {
                        Reply::$variant(value) => Ok(value),
                        other => Err(exception!(RtiInternalError, "expected {}, got {other:?}", stringify!($type))),
                    }
                }
            }
        )*
    };
}

replies! {
    Done(()),
    Flag(bool),
    Name(String),
    Number(u32),
    Rate(f64),
    Configuration(ConfigurationResult),
    Joined(Joined),
    Federate(FederateHandle),
    ObjectClass(ObjectClassHandle),
    Attribute(AttributeHandle),
    Attributes(Vec<AttributeHandle>),
    InteractionClass(InteractionClassHandle),
    Parameter(ParameterHandle),
    Object(ObjectInstanceHandle),
    Dimension(DimensionHandle),
    Dimensions(Vec<DimensionHandle>),
    Region(RegionHandle),
    Bounds(RangeBounds),
    Transportation(TransportationTypeHandle),
    Order(OrderType),
    ResignAction(ResignAction),
    Retraction(Retraction),
    Time(LogicalTime),
    TimeQuery(TimeQuery),
    Lookahead(LogicalTimeInterval),
}
