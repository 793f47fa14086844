//! Source code for the types of a model's JSON.
//!
//! The generated types know nothing of bytes: they hold what a [`Codec`](super::Codec) reads and writes. [`plan`] works
//! out their shapes and names once, and a module for each language writes them out.

mod names;
mod plan;
mod python;
mod rust;
mod typescript;

use wshla_api::Edition;

use self::plan::Plan;
use crate::Fom;

/// A language that types can be generated in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// A module that needs `serde` and `serde_json`.
    Rust,
    /// `TypedDict`s for the values of the `wshla` package, in Python 3.11 and later.
    Python,
    /// Types only, with no code to run.
    TypeScript,
}

impl Fom {
    /// One source file with a type for each of the named object and interaction classes, and the data types they use.
    /// With no names, it has every class and data type that the modules define.
    pub fn generate(&self, language: Language, edition: Edition, classes: &[&str]) -> wshla_api::Result<String> {
        let plan = Plan::new(self, edition, classes)?;
        Ok(match language {
            Language::Rust => rust::source(&plan),
            Language::Python => python::source(&plan),
            Language::TypeScript => typescript::source(&plan),
        })
    }
}
