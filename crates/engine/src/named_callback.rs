//! A callback for federates on SOAP and JSON, which use names in place of handles.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_api::catalogue::{Fallible, Writer};
use wshla_api::*;
use wshla_fom::Fom;
use wshla_rti::Directory;

/// A callback, with the names that its handles had when it was sent. All of its receivers share it.
#[derive(Serialize, Deserialize)]
pub struct NamedCallback {
    pub callback: Callback,
    pub names: Names,
    /// Its approximate size in memory.
    pub(crate) bytes: usize,
    /// The text that was written for the first receiver. In most federations, the others need the same.
    #[serde(skip)]
    rendered: OnceLock<(Rendering, Bytes)>,
}

/// A way to write a callback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rendering {
    Soap,
    Json { edition: Edition, is_raw: bool },
}

/// The names for the handles in one callback or reply.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Names {
    #[serde(with = "wshla_checkpoint::shared::optional")]
    fom: Option<Arc<Fom>>,
    object: Box<str>,
    federates: SmallVec<[(FederateHandle, Box<str>); 1]>,
}

/// Knows the names of objects and federates.
pub trait Naming {
    fn object_name(&self, object: ObjectInstanceHandle) -> Option<String>;

    fn federate_name(&self, federate: FederateHandle) -> Option<&str>;
}

impl Naming for Directory<'_> {
    fn object_name(&self, object: ObjectInstanceHandle) -> Option<String> {
        Directory::object_name(*self, object)
    }

    fn federate_name(&self, federate: FederateHandle) -> Option<&str> {
        Directory::federate_name(*self, federate)
    }
}

impl Names {
    pub fn of_reply(reply: &Reply, fom: &Arc<Fom>, naming: &dyn Naming) -> Self {
        let mut mentions = Mentions::default();
        let Ok(()) = reply.write(&mut mentions);
        mentions.named(fom, naming)
    }

    /// Its approximate size in memory.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.object.len()
    }

    /// Whether a reply can have a handle that SOAP and JSON give by its name.
    pub fn are_needed_for(reply: &Reply) -> bool {
        !matches!(reply, Reply::Done(()) | Reply::Retraction(_))
    }

    pub fn fom(&self) -> &Fom {
        self.fom.as_deref().unwrap_or(Fom::standard())
    }

    /// No callback or reply is about more than one object.
    pub fn object(&self) -> &str {
        &self.object
    }

    /// Empty for the RTI itself.
    pub fn federate(&self, wanted: FederateHandle) -> &str {
        let found = self.federates.binary_search_by_key(&wanted, |(federate, _)| *federate);
        found.map_or("", |index| &self.federates[index].1)
    }
}

impl NamedCallback {
    pub fn new(mut callback: Callback, federation: Option<(&Arc<Fom>, &dyn Naming)>) -> Arc<Self> {
        match &mut callback {
            Callback::ReflectAttributeValues { values, .. } => *values = values.detached(),
            Callback::ReceiveInteraction { values, .. } | Callback::ReceiveDirectedInteraction { values, .. } => {
                *values = values.detached();
            }
            _ => {}
        }
        let mut mentions = Mentions::default();
        let Ok(()) = callback.write(&mut mentions);
        let bytes = size_of::<Self>() + mentions.bytes;
        let mut names = federation.map(|(fom, naming)| mentions.named(fom, naming)).unwrap_or_default();
        if let Callback::InitiateFederateRestore { name, federate, .. } = &callback {
            names.federates = [(*federate, name.as_str().into())].into();
        }
        Arc::new(Self { callback, bytes: bytes + names.object.len(), names, rendered: OnceLock::new() })
    }

    /// This reflection without the attributes of a newer one, unless nothing is left of it.
    pub(crate) fn without(self: &Arc<Self>, newer: &AttributeValues) -> Option<Arc<Self>> {
        let mut callback = self.callback.clone();
        let Callback::ReflectAttributeValues { values, .. } = &mut callback else { return None };
        *values = values.filtered(|attribute| newer.get(attribute).is_none());
        let is_left = !values.is_empty();
        is_left.then(|| {
            Arc::new(Self { callback, names: self.names.clone(), bytes: self.bytes, rendered: OnceLock::new() })
        })
    }

    /// Appends the callback as `render` writes it. Receivers that want the same rendering share that work.
    pub fn render(self: &Arc<Self>, rendering: Rendering, out: &mut Vec<u8>, render: impl FnOnce(&mut Vec<u8>)) {
        if let Some((_, text)) = self.rendered.get().filter(|(known, _)| *known == rendering) {
            return out.extend_from_slice(text);
        }
        let start = out.len();
        render(out);
        // One reference is the receiver's queue and one is the caller's.
        if Arc::strong_count(self) > 2 {
            self.rendered.get_or_init(|| (rendering, Bytes::copy_from_slice(&out[start..])));
        }
    }
}

pub(crate) fn heap_bytes(reply: &Reply) -> usize {
    let mut mentions = Mentions::default();
    let Ok(()) = reply.write(&mut mentions);
    mentions.bytes
}

/// The object that a callback is about.
pub fn object_of(callback: &Callback) -> Option<ObjectInstanceHandle> {
    let mut mentions = Mentions::default();
    let Ok(()) = callback.write(&mut mentions);
    mentions.object
}

/// The objects and federates that some arguments mention, and the heap memory that those arguments take.
#[derive(Default)]
struct Mentions {
    object: Option<ObjectInstanceHandle>,
    federates: SmallVec<[FederateHandle; 1]>,
    bytes: usize,
}

impl Mentions {
    fn named(mut self, fom: &Arc<Fom>, naming: &dyn Naming) -> Names {
        self.federates.sort_unstable();
        let named = |federate: &FederateHandle| Some((*federate, naming.federate_name(*federate)?.into()));
        Names {
            fom: Some(Arc::clone(fom)),
            object: self.object.and_then(|object| naming.object_name(object)).unwrap_or_default().into(),
            federates: self.federates.iter().filter_map(named).collect(),
        }
    }
}

impl Fallible for Mentions {
    type Error = Infallible;
}

trait Mention {
    fn note(&self, _: &mut Mentions) {}
}

impl<T: Mention> Writer<'_, T> for Mentions {
    #[inline]
    fn write(&mut self, _: usize, value: &T) -> Result<(), Infallible> {
        value.note(self);
        Ok(())
    }
}

macro_rules! mentions {
    ($($($type:ty),+ $(=> |$this:ident, $mentions:ident| $note:expr)?;)*) => {$(
        mentions!(@each [$($type),+] { $(fn note(&self, $mentions: &mut Mentions) { let $this = self; $note; })? });
    )*};
    (@each [$($type:ty),+] $body:tt) => { $(impl Mention for $type $body)+ };
}

mentions! {
    (), bool, u32, f64, ConfigurationResult, RangeBounds, DimensionRange, Retraction, TimeQuery;
    LogicalTime, LogicalTimeInterval, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle;
    DimensionHandle, RegionHandle, TransportationTypeHandle, MessageRetractionHandle, OrderType, ResignAction;
    SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason;
    ObjectInstanceHandle => |object, mentions| mentions.object = Some(*object);
    FederateHandle => |federate, mentions| mentions.federates.push(*federate);
    Joined, FederateSaveStatus => |record, mentions| record.federate.note(mentions);
    FederateRestoreStatus => |status, mentions| mentions.federates.extend([status.before, status.after]);
    String, Tag => |text, mentions| mentions.bytes += text.len();
    FederationInfo, MemberInfo => |info, mentions| info.name.note(mentions);
    AttributeValues, ParameterValues => |values, mentions| mentions.bytes += values.packed().len();
}

impl<T: Mention> Mention for Option<T> {
    fn note(&self, mentions: &mut Mentions) {
        self.iter().for_each(|value| value.note(mentions));
    }
}

impl<T: Mention> Mention for Vec<T> {
    fn note(&self, mentions: &mut Mentions) {
        mentions.bytes += size_of_val(&self[..]);
        self.iter().for_each(|value| value.note(mentions));
    }
}
