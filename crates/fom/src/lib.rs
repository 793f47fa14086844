//! Federation object models.
//!
//! A [`Module`] is one file, in any edition. A [`Fom`] is the standard MIM merged with some modules, and gives
//! every class, attribute, parameter, dimension and transportation its handle. A [`Codec`] turns the values of one
//! data type into JSON or a [`ValueTree`] and back, and [`Fom::generate`] writes types for them in Rust, Python or
//! TypeScript.

mod class;
mod codec;
mod datatype;
mod error;
pub mod limits;
mod merge;
mod model;
mod module;
mod read;
mod serialize;
mod suggest;
mod table;
mod tables;
mod transfer;
mod tree;
mod write;

pub use class::{Attribute, Class, ClassMember, InteractionClass, ObjectClass, Parameter};
pub use codec::{
    ByteStrings, Codec, Container, Items, Language, NumberKind, NumberType, Numbers, PackedType, Sink, Value,
    ValueError, ValueTree,
};
pub use datatype::{Alternative, Cell, DataType, Enumerator, Field, Shape};
pub use error::{Error, ErrorKind, Place, Warning};
pub use model::{Counts, Fom};
pub use module::{Digest, Module};
pub use read::files::read_files;
pub use suggest::did_you_mean;
pub use tables::{Dimension, Switch, Transportation, UpdateRate};
pub use transfer::{FddSubscription, NameTable, gzip, module_reference, module_subscription};

/// The designator of the built-in MIM.
pub const STANDARD_MIM: &str = "HLAstandardMIM";
