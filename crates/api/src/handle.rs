//! Handles: opaque bytes that an RTI chooses and a federate sends back unchanged.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::long_handles;

/// A handle of up to this size is stored inline. A longer one holds its place in [`long_handles`], so that it is `Copy` too.
pub const MAX_HANDLE_BYTES: usize = 23;
/// The `len` of a longer handle.
const IN_TABLE: u8 = u8::MAX;

/// Implemented by every kind of handle. The default handle is empty, and no RTI issues it.
pub trait Handle: Copy + Default + Eq + Ord + std::hash::Hash + fmt::Debug + fmt::Display {
    /// The handle with these bytes, unless it is long and [`long_handles`] has no room for it.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;

    fn as_bytes(&self) -> &[u8];
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(C, align(8))]
        pub struct $name {
            bytes: [u8; MAX_HANDLE_BYTES],
            len: u8,
        }

        impl $name {
            /// The handle whose four bytes are this number, big-endian.
            #[inline]
            pub const fn from_number(number: u32) -> Self {
                let mut bytes = [0; MAX_HANDLE_BYTES];
                [bytes[0], bytes[1], bytes[2], bytes[3]] = number.to_be_bytes();
                Self { bytes, len: 4 }
            }

            /// The inverse of [`Self::from_number`]. Only the RTI that issued a handle may rely on it.
            #[inline]
            pub fn number(&self) -> Option<u32> {
                match (self.len, self.bytes) {
                    // A 2010 federate that takes a handle from a MOM value leaves the array's count in front of it.
                    (4, [a, b, c, d, ..]) | (8, [0, 0, 0, 4, a, b, c, d, ..]) => Some(u32::from_be_bytes([a, b, c, d])),
                    _ => None,
                }
            }
        }

        impl Handle for $name {
            #[inline]
            fn from_bytes(source: &[u8]) -> Option<Self> {
                if let Ok(four) = source.try_into() {
                    return Some(Self::from_number(u32::from_be_bytes(four)));
                }
                let mut bytes = [0; MAX_HANDLE_BYTES];
                let Some(inline) = bytes.get_mut(..source.len()) else {
                    bytes[..4].copy_from_slice(&long_handles::place_of(source)?.to_be_bytes());
                    return Some(Self { bytes, len: IN_TABLE });
                };
                inline.copy_from_slice(source);
                Some(Self { bytes, len: source.len() as u8 })
            }

            #[inline]
            fn as_bytes(&self) -> &[u8] {
                let [a, b, c, d, ..] = self.bytes;
                self.bytes.get(..usize::from(self.len)).unwrap_or_else(|| long_handles::at(u32::from_be_bytes([a, b, c, d])))
            }
        }

        impl std::hash::Hash for $name {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                match self.bytes.first_chunk() {
                    Some(start) if self.len <= 8 => state.write_u64(u64::from_ne_bytes(*start)),
                    _ => state.write(self.as_bytes()),
                }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(self.as_bytes())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_bytes(Deserialize::deserialize(deserializer)?).ok_or_else(|| de::Error::custom(long_handles::NO_ROOM))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match *self.as_bytes() {
                    [] => return f.write_str("(empty)"),
                    [a, b, c, d] => return write!(f, "{}", u32::from_be_bytes([a, b, c, d])),
                    _ => f.write_str("0x")?,
                }
                self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    )*};
}

handles! {
    /// A joined federate.
    FederateHandle,
    /// An object class of the FOM.
    ObjectClassHandle,
    /// An attribute. It is the same at every class that inherits the attribute.
    AttributeHandle,
    /// An interaction class of the FOM.
    InteractionClassHandle,
    /// A parameter. It is the same at every class that inherits the parameter.
    ParameterHandle,
    /// A registered object.
    ObjectInstanceHandle,
    /// A dimension of the FOM.
    DimensionHandle,
    /// A region that a federate has created.
    RegionHandle,
    /// A transportation type of the FOM.
    TransportationTypeHandle,
    /// A message that was sent in timestamp order.
    MessageRetractionHandle,
}

// Pitch's Java client has these two numbers built in.
impl TransportationTypeHandle {
    /// `HLAreliable` in the built-in RTI.
    pub const RELIABLE: Self = Self::from_number(1);
    /// `HLAbestEffort` in the built-in RTI.
    pub const BEST_EFFORT: Self = Self::from_number(2);
}
