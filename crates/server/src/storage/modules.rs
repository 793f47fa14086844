//! Finds and reads the FOM modules that a federate names. The functions that are not async block.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_url::DataUrl;
use wshla_api::{FomModule, exception};
use wshla_fom::{Error, ErrorKind, Fom, Module, STANDARD_MIM, gzip, module_reference, read_files};

use super::Library;
use super::designator::{Designator, resolve_in};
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

    /// A module may be a reference to one in the `known` FOM.
    pub fn open(&self, modules: Vec<FomModule>, known: &Fom) -> Result<Vec<Module>, Error> {
        let mut unpacked_bytes = 0;
        let open = |module| match module {
            FomModule::Designator(given) if module_reference::is_reference(&given) => {
                let missing =
                    || Error::new(ErrorKind::CouldNotOpen, &given, "the federation lacks it; send its content");
                Ok(vec![module_reference::resolve(&given, known).ok_or_else(missing)?])
            }
            module => self.open_module(self.decompress(module, &mut unpacked_bytes)?),
        };
        Ok(modules.into_iter().map(open).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The compressed modules of one call may hold only as much as the call could have held without compression.
    fn decompress(&self, module: FomModule, unpacked_bytes: &mut usize) -> Result<FomModule, Error> {
        let FomModule::File { name, content } = &module else { return Ok(module) };
        if !gzip::is_compressed(content) {
            return Ok(module);
        }
        let (limits, unreadable) = (&self.config.limits, |cause| Error::new(ErrorKind::ErrorReading, name, cause));
        let content = gzip::decompress(content, limits.fom_bytes).map_err(unreadable)?;
        *unpacked_bytes += content.len();
        if *unpacked_bytes > limits.message_bytes {
            let most = limits.message_bytes;
            return Err(unreadable(format!(
                "unpacked, the call's modules have more than {most} bytes (message-bytes)"
            )));
        }
        Ok(file(name, content))
    }

    pub fn open_mim(&self, mim: Option<FomModule>) -> wshla_api::Result<Option<Module>> {
        let Some(mim) = mim else { return Ok(None) };
        if matches!(&mim, FomModule::Designator(name) if name == STANDARD_MIM) {
            return Err(exception!(DesignatorIsHlaStandardMim, "{STANDARD_MIM} is built in; name no MIM to get it"));
        }
        one_mim(self.open(vec![mim], Fom::standard()).map_err(Error::in_mim)?)
    }

    pub fn parse(&self, name: &str, content: &[u8]) -> Result<Vec<Module>, Error> {
        Module::read_within(name, content, self.config.limits.of_modules())
    }

    fn open_module(&self, module: FomModule) -> Result<Vec<Module>, Error> {
        let parse = |module| match module {
            FomModule::File { name, content } => self.parse(&name, &content),
            FomModule::Zipped(archive) => self.parse("archive", &archive),
            FomModule::Designator(given) => {
                let (designator, others) = (Designator::new(&given), "upload it to /v1/foms, or send its content");
                let missing =
                    format!("the server has no such module; put {:?} in --fom-dir, {others}", designator.name());
                Err(Error::new(ErrorKind::CouldNotOpen, &given, missing))
            }
        };
        Ok(self.contents(module)?.into_iter().map(parse).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Puts the content in place of a designator, if this server has it: as a file in `--fom-dir`, in the library, or
    /// as a folder of modules in `--fom-dir`.
    fn contents(&self, module: FomModule) -> Result<Vec<FomModule>, Error> {
        let given = match &module {
            FomModule::Designator(given) if !module_reference::is_reference(given) => given,
            _ => return Ok(vec![module]),
        };
        if let Ok(url) = DataUrl::process(given) {
            let name = url.mime_type().get_parameter("name").unwrap_or("data URL");
            let unreadable = |cause| Error::new(ErrorKind::CouldNotOpen, name, format!("{cause}"));
            return Ok(vec![file(name, url.decode_to_vec().map_err(unreadable)?.0)]);
        }
        let designator = Designator::new(given);
        let found = self.config.fom_dir.as_ref().map(|folder| designator.find_in(folder)).unwrap_or_default();
        // The client is shown its own designator, and never a path of the server.
        let as_given = |error: Error| Error::new(error.kind, given, error.cause);
        if let Some(path) = found.iter().find(|path| path.is_file()) {
            let files = self.read_in_fom_dir(path).map_err(as_given)?.into_iter();
            return Ok(files.map(|(_, content)| file(designator.name(), content)).collect());
        }
        for name in designator.names() {
            let failed = |cause| Error::new(ErrorKind::CouldNotOpen, given, format!("{cause}"));
            if let Some(content) = self.library.module(name).map_err(failed)? {
                return Ok(vec![file(name, content)]);
            }
        }
        let Some(folder) = found.iter().find(|path| path.is_dir()) else { return Ok(vec![module]) };
        let files = self.read_in_fom_dir(folder).map_err(as_given)?.into_iter();
        Ok(files
            .map(|(path, content)| file(&path.file_name().unwrap_or_default().to_string_lossy(), content))
            .collect())
    }

    fn read_in_fom_dir(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let is_inside = |file: &Path| self.config.fom_dir.iter().any(|folder| resolve_in(folder, file).is_some());
        read_files(path, self.config.limits.fom_bytes, is_inside)
    }

    /// Reads the modules that a federate brings to a federation, whose FOM is `known`.
    pub async fn read(self: &Arc<Self>, modules: Vec<FomModule>, known: Arc<Fom>) -> wshla_api::Result<Vec<Module>> {
        if modules.is_empty() {
            return Ok(Vec::new());
        }
        let loader = Arc::clone(self);
        run_blocking(move || Ok(loader.open(modules, &known)?)).await
    }

    /// Prepares modules for another RTI. That gets each module's content, or else its file name, but never a path or URL.
    pub async fn for_upstream(self: &Arc<Self>, modules: Vec<FomModule>) -> wshla_api::Result<Vec<FomModule>> {
        let loader = Arc::clone(self);
        let prepare = |module| match module {
            FomModule::Designator(given) if module_reference::is_reference(&given) => FomModule::Designator(given),
            FomModule::Designator(given) => FomModule::Designator(Designator::new(&given).name().into()),
            module => module,
        };
        run_blocking(move || {
            let contents: Result<Vec<_>, _> = modules.into_iter().map(|module| loader.contents(module)).collect();
            Ok(contents?.into_iter().flatten().map(prepare).collect())
        })
        .await
    }
}

/// An archive or a folder may hold several modules.
pub fn one_mim<M>(mut modules: Vec<M>) -> wshla_api::Result<Option<M>> {
    match modules.len() {
        0 | 1 => Ok(modules.pop()),
        count => Err(exception!(ErrorReadingMim, "a MIM is one module, but this holds {count}")),
    }
}

fn file(name: &str, content: Vec<u8>) -> FomModule {
    FomModule::File { name: name.into(), content: content.into() }
}
