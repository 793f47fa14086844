//! The forms in which a service's method takes its arguments.

use std::path::{Path, PathBuf};

use wshla_api::*;

/// Something that can stand for an argument of type `T`: `T` itself, a bare value where it is optional, `&str` for a
/// string or tag, a number for a time, and an array or slice for a list or for values.
pub trait Arg<T> {
    fn into_argument(self) -> T;
}

/// Reads a FOM module from a file, to be sent to the RTI.
pub fn module(path: impl AsRef<Path>) -> Result<FomModule> {
    let shown = path.as_ref().display();
    let several =
        |all: Vec<_>| exception!(CouldNotOpenFom, "{shown} holds {} modules; name one, or use `modules`", all.len());
    <[_; 1]>::try_from(modules(&path)?).map(|[module]| module).map_err(several)
}

/// Reads the FOM modules in a folder, or the one in a file.
pub fn modules(path: impl AsRef<Path>) -> Result<Vec<FomModule>> {
    // The RTI's operator sets the limit on a module's size.
    let files = wshla_fom::read_files(path.as_ref(), usize::MAX, |_| true)?.into_iter();
    let name = |path: PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(files.map(|(path, content)| FomModule::File { name: name(path), content: content.into() }).collect())
}

impl<T> Arg<T> for T {
    #[inline]
    fn into_argument(self) -> T {
        self
    }
}

impl<T> Arg<Option<T>> for T {
    #[inline]
    fn into_argument(self) -> Option<T> {
        Some(self)
    }
}

macro_rules! conversions {
    ($([$($generics:tt)*] $from:ty => $to:ty;)*) => {$(
        impl<$($generics)*> Arg<$to> for $from {
            #[inline]
            fn into_argument(self) -> $to {
                self.into()
            }
        }

        impl<$($generics)*> Arg<Option<$to>> for $from {
            #[inline]
            fn into_argument(self) -> Option<$to> {
                Some(self.into())
            }
        }
    )*};
}

conversions! {
    [] &str => String;
    [] &String => String;
    [T: AsRef<[u8]> + ?Sized] &T => Tag;
    [] f64 => LogicalTime;
    [] i64 => LogicalTime;
    [] f64 => LogicalTimeInterval;
    [] i64 => LogicalTimeInterval;
    [T, const N: usize] [T; N] => Vec<T>;
    [T: Clone] &[T] => Vec<T>;
    [H: Handle, V: AsRef<[u8]>, const N: usize] [(H, V); N] => Values<H>;
    [H: Handle, V: AsRef<[u8]>] &[(H, V)] => Values<H>;
}
