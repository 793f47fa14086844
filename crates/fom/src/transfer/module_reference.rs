//! A designator that stands for a module which the federation already has, so that a join need not send it again.

use crate::{Digest, Fom, Module};

const SCHEME: &str = "wshla-sha256:";

fn hex(digest: &Digest) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The designator for the file with this name and content.
pub fn designator(name: &str, content: &[u8]) -> String {
    format!("{SCHEME}{}:{name}", hex(&Module::digest_of(content)))
}

pub fn is_reference(designator: &str) -> bool {
    designator.starts_with(SCHEME)
}

/// The module that a reference stands for, under the name in the reference.
pub fn resolve(designator: &str, fom: &Fom) -> Option<Module> {
    let (digest, name) = designator.strip_prefix(SCHEME)?.split_once(':')?;
    fom.modules().iter().find(|module| hex(module.digest()) == digest).map(|module| module.renamed(name))
}
