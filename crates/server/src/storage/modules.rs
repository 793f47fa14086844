//! Finds and reads the FOM modules that a federate names. The functions that are not async block.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use data_url::DataUrl;
use wshla_api::{FomModule, exception};
use wshla_fom::{Error, ErrorKind, Module, STANDARD_MIM};

use super::Library;
use crate::config::Config;
use crate::runtime::run_blocking;

pub struct ModuleLoader {
    config: Arc<Config>,
    pub library: Box<dyn Library>,
}

impl ModuleLoader {
    pub fn new(config: Arc<Config>, library: Box<dyn Library>) -> Arc<Self> {
        Arc::new(Self { config, library })
    }

    pub fn open(&self, modules: Vec<FomModule>) -> Result<Vec<Module>, Error> {
        let opened: Result<Vec<_>, _> = modules.into_iter().map(|module| self.open_module(module)).collect();
        Ok(opened?.concat())
    }

    pub fn open_mim(&self, mim: Option<FomModule>) -> wshla_api::Result<Option<Module>> {
        let Some(mim) = mim else { return Ok(None) };
        if matches!(&mim, FomModule::Designator(name) if name == STANDARD_MIM) {
            return Err(exception!(DesignatorIsHlaStandardMim, "{STANDARD_MIM} is built in; name no MIM to get it"));
        }
        match <[Module; 1]>::try_from(self.open_module(mim).map_err(Error::in_mim)?) {
            Ok([mim]) => Ok(Some(mim)),
            Err(all) => Err(exception!(ErrorReadingMim, "a MIM is one module, but the archive holds {}", all.len())),
        }
    }

    pub fn parse(&self, name: &str, content: &[u8]) -> Result<Vec<Module>, Error> {
        Module::read_within(name, content, self.config.limits.of_modules())
    }

    fn open_module(&self, module: FomModule) -> Result<Vec<Module>, Error> {
        match self.content(module)? {
            FomModule::File { name, content } => self.parse(&name, &content),
            FomModule::Zipped(archive) => self.parse("archive", &archive),
            FomModule::Designator(name) => {
                let missing =
                    "the server has no such module; put it in --fom-dir, upload it to /v1/foms, or send its content";
                Err(Error::new(ErrorKind::CouldNotOpen, &name, missing))
            }
        }
    }

    /// Puts the content in place of a designator, if this server has it.
    ///
    /// Clients send the path that their user gave, which is a path on their machine. So the folders in front of the file
    /// name are tried below `--fom-dir`, and then left out.
    fn content(&self, module: FomModule) -> Result<FomModule, Error> {
        let FomModule::Designator(designator) = &module else { return Ok(module) };
        let file = |name: &str, content: Vec<u8>| FomModule::File { name: name.into(), content: content.into() };
        if let Ok(url) = DataUrl::process(designator) {
            let name = url.mime_type().get_parameter("name").unwrap_or("data URL");
            let unreadable = |cause| Error::new(ErrorKind::CouldNotOpen, name, format!("{cause}"));
            return Ok(file(name, url.decode_to_vec().map_err(unreadable)?.0));
        }
        let (path, name) = (designator.replace('\\', "/"), file_name(designator));
        let in_folder = |path: &str| {
            let folder = self.config.fom_dir.as_ref()?;
            folder.join(path).canonicalize().ok().filter(|file| file.starts_with(folder) && file.is_file())
        };
        let content = match in_folder(&path).or_else(|| in_folder(name)) {
            Some(file) => read_bounded(&file, self.config.limits.fom_bytes).map(Some),
            None => self.library.module(name),
        };
        let content = content.map_err(|cause| Error::new(ErrorKind::CouldNotOpen, designator, cause.to_string()))?;
        Ok(content.map(|content| file(name, content)).unwrap_or(module))
    }

    /// Reads the modules that a joining federate brings.
    pub async fn read(self: &Arc<Self>, modules: Vec<FomModule>) -> wshla_api::Result<Vec<Module>> {
        if modules.is_empty() {
            return Ok(Vec::new());
        }
        let loader = Arc::clone(self);
        run_blocking(move || Ok(loader.open(modules)?)).await
    }

    /// Prepares modules for another RTI. That gets each module's content, or else its file name, but never a path or URL.
    pub async fn for_upstream(self: &Arc<Self>, modules: Vec<FomModule>) -> wshla_api::Result<Vec<FomModule>> {
        let loader = Arc::clone(self);
        let prepare = move |module| match loader.content(module)? {
            FomModule::Designator(path) => Ok(FomModule::Designator(file_name(&path).into())),
            module => Ok(module),
        };
        run_blocking(move || modules.into_iter().map(prepare).collect()).await
    }
}

fn file_name(designator: &str) -> &str {
    designator.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Reads enough for the loader to see that a file is past its limit.
fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut content).map(|_| content)
}
