//! Reads the FOM modules that a federate names by a path or a `file:` URL.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use wshla_client::*;

/// The path of a `file:` URL, which may be relative.
fn path_in_url(designator: &str) -> Option<PathBuf> {
    let rest = designator.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?.1;
    let path = rest.strip_prefix("//localhost").filter(|path| path.starts_with('/'));
    let path = path.or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = if cfg!(windows) && path.get(2..3) == Some(":") { &path[1..] } else { path };
    // Java's `File.toURL` escapes nothing, so a percent sign may be part of the name.
    let unescaped = PathBuf::from(path);
    Some(if unescaped.exists() { unescaped } else { (*percent_decode_str(path).decode_utf8_lossy()).into() })
}

/// Drops a URL's password and query, since errors and logs quote a designator.
fn without_secrets(designator: &str) -> String {
    let Some((scheme, rest)) = designator.split_once("://") else { return designator.into() };
    let rest = rest.split('?').next().unwrap_or(rest);
    let host = rest[..rest.find('/').unwrap_or(rest.len())].rfind('@').map_or(0, |at| at + 1);
    format!("{scheme}://{}", &rest[host..])
}

/// Any other designator is left for the server, which has a folder and a library of modules.
fn read(module: &FomModule) -> Result<Vec<FomModule>, Exception> {
    let FomModule::Designator(designator) = module else { return Ok(vec![module.clone()]) };
    match path_in_url(designator).or_else(|| Some(PathBuf::from(designator)).filter(|path| path.exists())) {
        Some(path) => modules(path),
        None => Ok(vec![FomModule::Designator(without_secrets(designator))]),
    }
}

/// Replaces the designators of a create or a join with the modules that they name on this machine.
pub fn read_modules(modules: &mut Vec<FomModule>, mim: Option<&mut FomModule>) -> Result<(), Exception> {
    *modules = modules.iter().map(read).collect::<Result<Vec<_>, _>>()?.concat();
    if let Some(mim) = mim {
        let read = read(mim).map_err(|cause| exception!(CouldNotOpenMim, "{}", cause.message()))?;
        [*mim] = read.try_into().map_err(|_| exception!(CouldNotOpenMim, "the MIM must be one file, not a folder"))?;
    }
    Ok(())
}

/// The server does not know that a designator was first tried as a path.
pub fn add_working_directory(refusal: Exception) -> Exception {
    match (refusal.kind(), std::env::current_dir()) {
        (kind @ (ExceptionKind::CouldNotOpenFom | ExceptionKind::CouldNotOpenMim), Ok(folder)) => {
            Exception::new(kind, format!("{} (the federate's working directory is {folder:?})", refusal.message()))
        }
        _ => refusal,
    }
}
