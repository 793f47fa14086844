//! FOM modules as files, which is how the 2010 API takes them.

use quick_xml::events::Event;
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
        let write = || {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let (folder, mut paths) = (builder.prefix("wshla-modules-").tempdir()?, Vec::new());
            for (number, module) in modules.iter().enumerate() {
                let path = folder.path().join(format!("{number}-{}", file_name(module)));
                std::fs::write(&path, without_doctype(module.text()))?;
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

/// Another parser might read the files that a declaration of the document's type names.
fn without_doctype(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    let (mut reader, mut prolog) = (quick_xml::Reader::from_str(text), String::new());
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::DocType(_)) => {}
            Ok(Event::Start(_) | Event::Empty(_) | Event::Eof) | Err(_) => return prolog + &text[start..],
            Ok(_) => prolog += &text[start..reader.buffer_position() as usize],
        }
    }
}

#[test]
fn only_the_doctype_is_left_out() {
    let (head, body) = ("<?xml version='1.0'?>\n<!-- é <!DOCTYPE -->\n", "\n<objectModel>é</objectModel>");
    for doctype in ["", "<!DOCTYPE objectModel SYSTEM 'HLA.dtd'>", "<!DOCTYPE a [<!ENTITY b SYSTEM '/etc/x'>]>"] {
        assert_eq!(without_doctype(&[head, doctype, body].concat()), [head, body].concat());
    }
    assert_eq!(without_doctype("(FED (a < b))"), "(FED (a < b))");
}
