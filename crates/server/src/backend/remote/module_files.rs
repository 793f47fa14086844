//! FOM modules as files, which is how the 2010 API takes them.

use tempfile::TempDir;
use wshla_api::{FomModule, Result, exception};
use wshla_fom::Module;

/// The files last as long as this does. Only the server's user can read them.
pub struct ModuleFiles {
    _folder: TempDir,
    pub paths: Vec<FomModule>,
}

impl ModuleFiles {
    /// This blocks.
    pub fn write(modules: &[Module]) -> Result<Self> {
        // Another parser might read the file or the URL that an entity names.
        if let Some(module) = modules.iter().find(|module| module.text().contains("<!ENTITY")) {
            return Err(exception!(
                ErrorReadingFom,
                "{:?} declares an entity, which a gateway does not pass on",
                module.name()
            ));
        }
        let write = || {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let (folder, mut paths) = (builder.prefix("wshla-modules-").tempdir()?, Vec::new());
            for (number, module) in modules.iter().enumerate() {
                let path = folder.path().join(format!("{number}-{}", file_name(module)));
                std::fs::write(&path, module.text())?;
                paths.push(FomModule::Designator(path.to_string_lossy().into()));
            }
            std::io::Result::Ok(Self { _folder: folder, paths })
        };
        write().map_err(|cause| exception!(CouldNotOpenFom, "the gateway cannot write the module to a file: {cause}"))
    }
}

/// The module's name, with only what is safe in any path. Some RTIs tell the format by the extension.
fn file_name(module: &Module) -> String {
    let name = module.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem: String = stem.chars().take(100).map(|one| if one.is_ascii_alphanumeric() { one } else { '-' }).collect();
    format!("{stem}.{}", if module.text().trim_start().starts_with('<') { "xml" } else { "fed" })
}
