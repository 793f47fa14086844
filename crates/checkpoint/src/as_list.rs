//! Structs that are written without their fields' names, which takes half the time.

/// Implements serde's traits for a struct as a list of its fields, in the order given, which is a stored format.
///
/// A field after `without` is left out, and is read as its default.
#[macro_export]
macro_rules! as_list {
    ($Struct:ident { $($field:ident),* } $(without $left_out:ident)?) => {
        impl serde::Serialize for $Struct {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                ($(&self.$field,)*).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $Struct {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let ($($field,)*) = serde::Deserialize::deserialize(deserializer)?;
                Ok(Self { $($field,)* $($left_out: Default::default())? })
            }
        }
    };
}
