//! The files that a FOM designator may stand for.
//!
//! Clients send what their user gave, which is a path or a URL on their own machine: `foms\Road.xml`, `file:Road.xml`,
//! `file:/C:/My%20Models/Road.xml` or `jar:file:/app.jar!/foms/Road.xml`.

use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

/// How many of the last parts of a path are tried as a path of their own.
const MOST_PARTS: usize = 16;

pub struct Designator {
    /// As it was given, without its scheme, and decoded as a URL's path. Each is tried, since a file's name may hold a
    /// colon, and Java's `File.toURL` encodes nothing.
    paths: Vec<String>,
    name: String,
}

impl Designator {
    pub fn new(designator: &str) -> Self {
        let given = designator.replace('\\', "/");
        let mut path = &*given;
        // A drive letter goes the way of a scheme.
        while let Some((_, rest)) = path.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
            path = rest;
        }
        let is_url = given.len() - path.len() > "C:".len();
        let is_web_url = given.get(..4).is_some_and(|start| is_url && start.eq_ignore_ascii_case("http"));
        let without_query = if is_web_url { path.split(['?', '#']).next().unwrap_or(path) } else { path };
        let decoded = percent_decode_str(without_query).decode_utf8_lossy().replace('\\', "/");
        let name = last_part(if is_url { &decoded } else { &given }).into();
        let mut paths = vec![given.clone(), path.into(), decoded];
        paths.dedup();
        Self { paths, name }
    }

    /// The file's name, which is all that another RTI is told.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names to try in the FOM library.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|path| last_part(path))
    }

    /// The files and folders in `folder` that it may stand for, the longest match first. `folder` must be canonical,
    /// and no result lies outside it.
    pub fn find_in(&self, folder: &Path) -> Vec<PathBuf> {
        let absolute = self.paths.iter().map(Path::new).filter(|path| path.starts_with(folder));
        let ends = (1..=MOST_PARTS).rev().flat_map(|count| self.paths.iter().filter_map(move |path| end(path, count)));
        // "." is the client's own folder, and not this one.
        let below = ends.filter_map(|end| resolve_in(folder, &folder.join(end))).filter(|found| found != folder);
        absolute.filter_map(|path| resolve_in(folder, path)).chain(below).collect()
    }
}

/// The last `count` parts of a path, as a relative path.
fn end(path: &str, count: usize) -> Option<PathBuf> {
    let parts: Vec<_> = path.rsplit('/').filter(|part| !part.is_empty()).take(count).collect();
    (parts.len() == count).then(|| parts.iter().rev().collect())
}

/// The canonical form of a path, if that exists and lies in `folder`. A path with `..` could tell a federate which
/// other folders exist, so it is not tried.
pub fn resolve_in(folder: &Path, path: &Path) -> Option<PathBuf> {
    if path.components().any(|part| part == Component::ParentDir) {
        return None;
    }
    path.canonicalize().ok().filter(|path| path.starts_with(folder))
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn last_part(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}
