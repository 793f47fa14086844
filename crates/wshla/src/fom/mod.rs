//! `wshla fom`: object models without a federation.

mod show;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;
use wshla_api::Edition;
use wshla_fom::limits::MODULE_BYTES;
use wshla_fom::{Fom, Module, read_files};

#[derive(Subcommand)]
pub enum Command {
    /// Merge modules, and print their warnings and counts.
    Check {
        #[command(flatten)]
        modules: Modules,
        /// Print one JSON object.
        #[arg(long)]
        json: bool,
    },
    /// Print the class trees, a class with its inherited members, or a data type with its parts.
    Show {
        #[command(flatten)]
        modules: Modules,
        /// An object or interaction class, by its dotted name or its last name.
        #[arg(long, value_name = "NAME", group = "subject")]
        class: Option<String>,
        /// A data type.
        #[arg(long = "type", value_name = "NAME", group = "subject")]
        data_type: Option<String>,
        /// Print the JSON Schema of the class or the type.
        #[arg(long, requires = "subject")]
        json: bool,
    },
    /// Write modules and the MIM as one document that follows IEEE's schema.
    Merge {
        #[command(flatten)]
        modules: Modules,
        /// Write to this file instead of standard output.
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Write source code for the types of the modules' JSON.
    Codegen {
        #[command(flatten)]
        modules: Modules,
        /// The language to write.
        #[arg(long)]
        lang: Language,
        /// Keep to this class and the types it uses. May be repeated.
        #[arg(long, value_name = "NAME")]
        class: Vec<String>,
        /// Write to this file instead of standard output.
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Modules {
    /// FOM modules of any edition, FED files, or folders or ZIP archives of them, in any order.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A MIM of your own.
    #[arg(long, value_name = "FILE")]
    mim: Option<PathBuf>,
    /// The edition whose MIM and schema to use [default: the newest among the modules].
    #[arg(long)]
    edition: Option<Year>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Year {
    #[value(name = "2010")]
    Evolved,
    #[value(name = "2025")]
    Hla4,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Rust,
    Python,
    Typescript,
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Check { modules, json } => print(&check(&modules.load()?, json)),
        Command::Show { modules, class, data_type, json } => {
            let fom = modules.load()?;
            print(&match (class, data_type) {
                (Some(name), _) => show::class(&fom, &name, json)?,
                (_, Some(name)) => show::data_type(&fom, &name, json)?,
                _ => show::trees(&fom),
            })
        }
        Command::Merge { modules, out } => {
            let fom = modules.load()?;
            fom.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
            modules.write(&fom.to_xml(fom.edition()), out.as_deref())
        }
        Command::Codegen { modules, lang, class, out } => {
            let language = match lang {
                Language::Rust => wshla_fom::Language::Rust,
                Language::Python => wshla_fom::Language::Python,
                Language::Typescript => wshla_fom::Language::TypeScript,
            };
            let (fom, classes) = (modules.load()?, class.iter().map(String::as_str).collect::<Vec<_>>());
            modules.write(&fom.generate(language, fom.edition(), &classes)?, out.as_deref())
        }
    }
}

impl Modules {
    fn load(&self) -> Result<Fom> {
        let mut mims = self.mim.as_ref().map(Module::open).transpose()?.unwrap_or_default();
        ensure!(mims.len() <= 1, "--mim holds {} modules, and a MIM is one", mims.len());
        let modules = self.files.iter().map(Module::open).collect::<Result<Vec<_>, _>>()?.concat();
        let edition = match self.edition {
            Some(Year::Evolved) => Edition::Evolved,
            Some(Year::Hla4) => Edition::Hla4,
            None => mims.iter().chain(&modules).map(Module::edition).max().unwrap_or_default(),
        };
        Ok(Fom::new(mims.pop(), edition, modules)?)
    }

    fn write(&self, text: &str, out: Option<&Path>) -> Result<()> {
        let Some(out) = out else { return print(text) };
        if let Ok(target) = out.canonicalize() {
            let inputs = self.files.iter().chain(&self.mim).flat_map(|path| read_files(path, MODULE_BYTES, |_| true));
            let is_input = inputs.flatten().any(|(file, _)| file.canonicalize().is_ok_and(|file| file == target));
            ensure!(!is_input, "{} is one of the modules; give --out another file", out.display());
        }
        std::fs::write(out, text).with_context(|| format!("cannot write {}", out.display()))
    }
}

fn print(text: &str) -> Result<()> {
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn check(fom: &Fom, as_json: bool) -> String {
    let (counts, modules) = (fom.counts(), fom.modules().len());
    let warnings = fom.warnings().iter().cloned().chain(fom.raw_type_warnings(fom.edition()));
    if as_json {
        let warnings =
            warnings.map(|it| json!({ "file": it.place.file, "line": it.place.line, "message": it.message }));
        let report = json!({
            "modules": modules,
            "objectClasses": counts.object_classes,
            "attributes": counts.attributes,
            "interactionClasses": counts.interaction_classes,
            "parameters": counts.parameters,
            "warnings": warnings.collect::<Vec<_>>(),
        });
        return format!("{report}\n");
    }
    warnings.for_each(|warning| eprintln!("warning: {warning}"));
    let rows = [
        ("modules", modules),
        ("object classes", counts.object_classes),
        ("attributes", counts.attributes),
        ("interaction classes", counts.interaction_classes),
        ("parameters", counts.parameters),
    ];
    rows.map(|(what, count)| format!("{what:20}{count:>6}\n")).concat()
}
