//! Models for tests: small ones written in place, and real ones from `WSHLA_TEST_DATA`.

use std::path::{Path, PathBuf};

use wshla_api::Edition;
use wshla_fom::{Counts, Error, Fom, Module};

/// `body` starts on line 2. Tests mostly write its cells as XML attributes, which the reader accepts in every edition.
pub fn document(edition: Edition, body: &str) -> String {
    let year = if edition == Edition::Evolved { 2010 } else { 2025 };
    format!("<objectModel xmlns='http://standards.ieee.org/IEEE1516-{year}'>\n{body}</objectModel>")
}

pub fn module(name: &str, edition: Edition, body: &str) -> Module {
    Module::parse(name, document(edition, body).as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// Merges modules named `1.xml`, `2.xml` and so on.
pub fn merge<B: AsRef<str>>(edition: Edition, bodies: &[B]) -> Result<Fom, Error> {
    let modules = (1..).zip(bodies).map(|(number, body)| module(&format!("{number}.xml"), edition, body.as_ref()));
    Fom::new(None, edition, modules.collect())
}

pub fn objects(classes: &str) -> String {
    format!("<objects><objectClass name='HLAobjectRoot'>{classes}</objectClass></objects>")
}

pub fn interactions(classes: &str) -> String {
    format!("<interactions><interactionClass name='HLAinteractionRoot'>{classes}</interactionClass></interactions>")
}

/// The reader goes by each row's tag, not by that of its table.
pub fn types(rows: &str) -> String {
    format!("<dataTypes><table>{rows}</table></dataTypes>")
}

pub fn test_data() -> PathBuf {
    std::env::var_os("WSHLA_TEST_DATA").expect("WSHLA_TEST_DATA must name the folder of test data").into()
}

pub fn file(path: &Path) -> Module {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Module::parse(&path.file_name().unwrap().to_string_lossy(), &bytes).unwrap_or_else(|error| panic!("{error}"))
}

/// Modules that load together, and their counts: a row of `foms/expected.tsv` in the test data.
pub struct Set {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub counts: Counts,
}

impl Set {
    pub fn all() -> Vec<Self> {
        let folder = test_data().join("foms");
        let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
        assert!(table.lines().count() > 1, "foms/expected.tsv lists no set of modules");
        let set = |row: &str| {
            let cells: Vec<_> = row.split('\t').collect();
            let [object_classes, attributes, interaction_classes, parameters] =
                [2, 3, 4, 5].map(|column| cells[column].parse().unwrap());
            Self {
                name: cells[0].into(),
                files: cells[1].split(' ').map(|file| folder.join(file)).collect(),
                counts: Counts { object_classes, attributes, interaction_classes, parameters },
            }
        };
        table.lines().skip(1).map(set).collect()
    }

    pub fn named(name: &str) -> Self {
        Self::all().into_iter().find(|set| set.name == name).expect(name)
    }

    pub fn load(&self) -> Fom {
        self.merge(self.files.iter().map(|path| file(path)).collect())
    }

    pub fn merge(&self, mut modules: Vec<Module>) -> Fom {
        let mim = modules.iter().position(|module| module.name().ends_with("MIM.xml")).map(|at| modules.remove(at));
        Fom::new(mim, Edition::Hla4, modules).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }
}
