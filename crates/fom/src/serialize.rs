//! Modules and models in a checkpoint. It holds the modules' texts, which are parsed and merged again in the same steps.

use bytes::Bytes;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wshla_api::Edition;
use wshla_checkpoint::attached::Attached;

use crate::limits::Bounds;
use crate::{Fom, Module};

#[derive(Serialize, Deserialize)]
struct ModuleForm<'a> {
    name: &'a str,
    text: Attached,
}

struct Text(Module);

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        self.0.text().as_bytes()
    }
}

impl Serialize for Module {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ModuleForm { name: self.name(), text: Attached(Bytes::from_owner(Text(self.clone()))) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Module {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ModuleForm { name, text } = ModuleForm::deserialize(deserializer)?;
        let text = str::from_utf8(&text).map_err(D::Error::custom)?;
        Self::parse_decoded(name, text.into(), Bounds::WIDEST).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct FomForm {
    edition: Edition,
    mim: Option<Module>,
    /// The modules of each merge.
    batches: Vec<Vec<Module>>,
}

impl Serialize for Fom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ends = self.batch_starts.iter().copied().skip(1).chain([self.modules.len()]);
        let batches = self.batch_starts.iter().zip(ends).map(|(&start, end)| self.modules[start..end].to_vec());
        FomForm { edition: self.edition, mim: self.mim.clone(), batches: batches.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fom {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let FomForm { edition, mim, batches } = FomForm::deserialize(deserializer)?;
        let merged =
            Self::new(mim, edition, Vec::new()).and_then(|fom| batches.into_iter().try_fold(fom, Self::with_modules));
        merged.map_err(D::Error::custom)
    }
}
