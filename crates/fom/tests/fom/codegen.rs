//! Generated types. The tests that compile them are ignored by default: they run `cargo`, `tsc`, `mypy` and `python3`.

use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use serde_json::{Map, Value};
use wshla_api::{Edition, ExceptionKind};
use wshla_fom::{Fom, Language, Module, Sink};

use crate::encodings::{FOM, TYPES};
use crate::random::draw;
use crate::samples::Set;

fn awkward() -> Fom {
    let files = [("coding: \n*/.xml", TYPES), ("awkward.xml", include_str!("awkward.xml"))];
    Fom::new(None, Edition::Hla4, files.map(|(name, text)| Module::parse(name, text.as_bytes()).unwrap()).into())
        .unwrap()
}

#[track_caller]
fn assert_has(language: Language, pieces: &[&str]) {
    let source = FOM.generate(language, Edition::Hla4, &[]).unwrap();
    pieces.iter().for_each(|piece| assert!(source.contains(piece), "{piece}\n{source}"));
}

#[test]
fn rust_has_structs_for_classes_and_enums_for_variant_records() {
    assert_has(
        Language::Rust,
        &[
            "/// Units: m.\npub type Metres = json::F32;",
            "pub struct CameraAttributes {",
            "pub lens: Option<json::OrRaw<Mixed>>,",
            "Journeyman = (-1, \"Journeyman\"),",
            "Next(\"Next\": Box<Chain>) = true,",
            "Grade(\"Grade\": HLAoctet) = [\"Senior\", \"Master\", \"Apprentice\", \"Journeyman\"],",
        ],
    );
}

#[test]
fn python_and_typescript_have_a_union_for_each_variant_record() {
    assert_has(Language::Python, &["Choice: TypeAlias = Union[Choice_Int, Choice_Float, Choice_Other]"]);
    let cases = "  | { \"Kind\": \"Real\"; \"Float\": HLAfloat64BE }\n  | { \"Kind\": \"Nothing\" | number };";
    assert_has(Language::TypeScript, &[cases, "  \"Sensor.Camera\": CameraAttributes;"]);
}

#[test]
fn python_has_the_packages_own_bytes_and_numbers() {
    let source = FOM.generate(Language::Python, Edition::Hla4, &[]).unwrap();
    assert_has(Language::Python, &["from wshla import Raw", "Metres: TypeAlias = float", "\"$base64\": bytes,"]);
    assert!(!source.contains("Base64") && !source.contains("Json"), "{source}");
}

#[test]
fn named_classes_bring_only_the_types_that_they_use() {
    let source = FOM.generate(Language::TypeScript, Edition::Hla4, &["Calibrate"]).unwrap();
    assert!(source.contains("type Pair =") && !source.contains("Sensor") && !source.contains("Choice"), "{source}");
    let error = FOM.generate(Language::Rust, Edition::Hla4, &["Censor"]).unwrap_err();
    assert_eq!(error.kind(), ExceptionKind::NameNotFound);
    assert!(error.message().contains("did you mean \"Sensor\"?"), "{error}");
}

#[test]
fn prose_stays_inside_a_comment() {
    for (language, start) in [(Language::Rust, "/// "), (Language::Python, "#: "), (Language::TypeScript, "/** ")] {
        let source = awkward().generate(language, Edition::Hla4, &[]).unwrap();
        let lines: Vec<_> = source.lines().map(str::trim).filter(|line| line.contains("broken(")).collect();
        assert_eq!(lines.len(), 3, "{lines:?}");
        for line in lines {
            let ends_early = language == Language::TypeScript && line.matches("*/").count() > 1;
            assert!(line.starts_with(start) && !ends_early && !line.contains('\u{202e}'), "{line}");
        }
    }
}

/// A model, and random values as its codecs decode them, each with the name of its generated type.
struct Sample {
    name: String,
    fom: Fom,
    values: Vec<(String, Value)>,
    /// Values of the data types, as Python source.
    python: Vec<(String, String)>,
}

impl Sample {
    fn awkward() -> Self {
        Self::new("awkward".into(), awkward())
    }

    fn real() -> [Self; 3] {
        ["rpr2-modules", "netn4-hla4", "spacefom"]
            .map(|name| Self::new(name.replace('-', "_"), Set::named(name).load()))
    }

    fn new(name: String, fom: Fom) -> Self {
        let (mut rng, mut values, mut python) = (Rng::with_seed(4), Vec::new(), Vec::new());
        let mut decoded = |codec: wshla_fom::Codec<'_>| {
            let schema = codec.schema();
            let bytes = (0..100).find_map(|_| codec.to_bytes(&draw(&schema, &mut rng).to_string()).ok()).unwrap();
            codec.to_json(&bytes).unwrap().parse::<Value>().unwrap()
        };
        for data_type in fom.data_types(Edition::Hla4).filter(|data_type| !data_type.name.starts_with("HLA")) {
            let renamed = [
                ("String", "String_2"),
                ("None", "None_2"),
                ("Option", "Option_2"),
                ("u8", "U8"),
                ("3D point", "_3D_point"),
            ];
            let name = renamed.iter().find(|(old, _)| **old == *data_type.name).map_or(&*data_type.name, |pair| pair.1);
            let name = name[..1].to_uppercase() + &name[1..].replace('-', "_");
            let codec = fom.codec(&data_type.name, Edition::Hla4).unwrap();
            let lacking =
                (&*data_type.name == "Extendable").then(|| serde_json::json!({ "Kind": "Whole", "$base64": "" }));
            for value in (0..5).map(|_| decoded(codec)).chain(lacking) {
                let mut source = Python::default();
                codec.decode_into(&codec.to_bytes(&value.to_string()).unwrap(), &mut source).unwrap();
                python.push((name.clone(), source.0));
                values.push((name.clone(), value));
            }
        }
        for class in
            fom.object_classes().iter().filter(|class| ["Aircraft", "DynamicalEntity", "self"].contains(&class.name()))
        {
            let mut members: Map<_, _> = (class.attributes().iter())
                .map(|&at| {
                    (fom.attribute(at).unwrap().name().into(), decoded(fom.attribute_codec(at, Edition::Hla4).unwrap()))
                })
                .collect();
            members["HLAprivilegeToDeleteObject"] = serde_json::json!({ "$base64": "AQ==", "$error": "too long" });
            values.push((class.name().replace("self", "Self") + "Attributes", members.into()));
        }
        Self { name, fom, values, python }
    }

    /// Writes the generated types, and a file beside them.
    fn write(&self, language: Language, folder: &Path, extension: &str, user: &str) -> String {
        let source = self.fom.generate(language, Edition::Hla4, &[]).unwrap();
        std::fs::write(folder.join(format!("{}.{extension}", self.name)), source).unwrap();
        let file = format!("use_{}.{extension}", self.name);
        std::fs::write(folder.join(&file), user).unwrap();
        file
    }

    fn lines(&self, line: impl Fn(usize, &str, &Value) -> String) -> String {
        self.values.iter().enumerate().map(|(number, (name, value))| line(number, name, value) + "\n").collect()
    }

    fn folder(&self, language: &str) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("codegen").join(language).join(&self.name);
        std::fs::create_dir_all(&folder).unwrap();
        folder
    }
}

#[track_caller]
fn run(folder: &Path, command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("{command}: {error}"));
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command}:\n{out:.4000}\n{errors:.6000}");
    out
}

fn check_rust(sample: Sample) {
    let (name, folder) = (&sample.name, sample.folder("rust"));
    let user = format!(
        "mod {name} ;\nfn echo<T: serde::Serialize + serde::de::DeserializeOwned>(json: &str) {{\n\
         println!(\"{{}}\", serde_json::to_string(&serde_json::from_str::<T>(json).expect(json)).unwrap());\n}}\n\
         fn main() {{\n{}}}\n",
        sample.lines(|_, data_type, value| format!("echo::<{name}::{data_type}>({:?});", value.to_string())),
    );
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2021'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [lints.rust]\nwarnings = 'deny'\n[dependencies]\nserde = {{ version = '1', features = ['derive'] }}\n\
         serde_json = {{ version = '1', features = ['float_roundtrip'] }}\n[[bin]]\nname = '{name}'\npath = '{}'\n",
        sample.write(Language::Rust, &folder, "rs", &user)
    );
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    let echoed = run(&folder, "cargo run --quiet --offline --target-dir ../target");
    assert_eq!(echoed.lines().count(), sample.values.len());
    for (line, (name, value)) in echoed.lines().zip(&sample.values) {
        assert_eq!(line.parse::<Value>().unwrap(), *value, "{name}");
    }
}

#[test]
#[ignore = "needs serde in Cargo's cache"]
fn generated_rust_compiles_and_gives_back_the_json_it_reads() {
    check_rust(Sample::awkward());
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA, and serde in Cargo's cache"]
fn real_foms_give_rust_that_compiles() {
    Sample::real().into_iter().for_each(check_rust);
}

fn check_typescript(sample: Sample) {
    let folder = sample.folder("typescript");
    let mut user = format!("import type * as fom from './{}';\n", sample.name);
    user += &sample.lines(|number, name, value| format!("export const v{number}: fom.{name} = {value};"));
    if sample.name == "awkward" {
        user += "// @ts-expect-error\nexport const wrong: fom.Choice = { Kind: 'Whole', Float: 1 };\n\
                 export const narrowed = (choice: fom.Choice): number => choice.Kind === 'Nothing' ? 0 : 'Int' in choice ? choice.Int : 1;\n";
    }
    run(&folder, &format!("tsc --strict --noEmit {}", sample.write(Language::TypeScript, &folder, "ts", &user)));
}

#[test]
#[ignore = "needs tsc"]
fn generated_typescript_takes_the_codecs_json_and_no_other() {
    check_typescript(Sample::awkward());
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA and tsc"]
fn real_foms_give_typescript_that_takes_the_codecs_json() {
    Sample::real().into_iter().for_each(check_typescript);
}

/// Writes the value that the `wshla` package builds from the same parts.
#[derive(Default)]
struct Python(String);

#[rustfmt::skip]
impl Sink for Python {
    fn integer(&mut self, number: i128) { self.0 += &number.to_string() }
    fn single(&mut self, number: f32) { self.double(number.into()) }
    fn double(&mut self, number: f64) { self.0 += &format!("float('{number:e}')") }
    fn text(&mut self, text: &str) { self.0 += &Value::from(text).to_string() }
    fn enumerator(&mut self, json: &str) { self.0 += match json { "true" => "True", "false" => "False", name => name } }
    fn bytes(&mut self, bytes: &[u8]) { self.0 += &format!("bytes({bytes:?})") }
    fn raw(&mut self, bytes: &[u8]) { self.0 += &format!("fom.Raw(bytes({bytes:?}))") }
    fn open(&mut self, is_record: bool) { self.0.push(if is_record { '{' } else { '[' }) }
    fn key(&mut self, _: &str, json: &str) { self.0 += json }
    fn end_item(&mut self) { self.0.push(',') }
    fn close(&mut self, is_record: bool) { self.0.push(if is_record { '}' } else { ']' }) }
    fn mark(&self) -> usize { self.0.len() }
    fn undo(&mut self, mark: usize) { self.0.truncate(mark) }
}

fn check_python(sample: Sample) {
    let folder = sample.folder("python");
    std::fs::write(folder.join("wshla.py"), "class Raw:\n    def __init__(self, data: bytes) -> None: ...\n").unwrap();
    let mut user = format!("import typing\nimport {} as fom\n", sample.name);
    user.extend((0..).zip(&sample.python).map(|(number, (name, value))| format!("v{number}: fom.{name} = {value}\n")));
    user += "for each in fom.OBJECT_CLASSES.values():\n    assert typing.get_type_hints(each, vars(fom))\n";
    if sample.name == "awkward" {
        user += "wrong: fom.Choice = {'Kind': 'Whole', 'Float': 1}  # type: ignore\n";
    }
    let file = sample.write(Language::Python, &folder, "py", &user);
    run(&folder, &format!("mypy --strict {file}"));
    run(&folder, &format!("python3 {file}"));
}

#[test]
#[ignore = "needs python3 and mypy"]
fn generated_python_takes_the_packages_values_and_no_other() {
    check_python(Sample::awkward());
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA, python3 and mypy"]
fn real_foms_give_python_that_takes_the_packages_values() {
    Sample::real().into_iter().for_each(check_python);
}
