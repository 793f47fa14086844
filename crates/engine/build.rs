//! Sets `WSHLA_RULES` to a hash of all the code that decides what an engine does with an input.

use std::hash::{DefaultHasher, Hash, Hasher};

const CRATES: [&str; 7] = ["api", "checkpoint", "engine", "fedpro", "fom", "rti", "traffic"];

fn main() {
    let mut hasher = DefaultHasher::new();
    for path in CRATES.map(|name| format!("../{name}/src")).into_iter().chain(["../../Cargo.lock".into()]) {
        println!("cargo::rerun-if-changed={path}");
        for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
            let entry = entry.expect("the workspace's sources can be listed");
            if entry.file_type().is_file() {
                std::fs::read(entry.path()).expect("the workspace's sources can be read").hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=WSHLA_RULES={:016x}", hasher.finish());
}
