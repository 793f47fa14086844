//! The names and handles of a federation's FOM, from which a client answers look-ups without a round trip.
//!
//! The table answers only what no later module and no restore can change: a class by its whole path, and any other
//! thing by its exact name. A class's last name can come to mean another class, so that is left to the RTI, as is
//! every look-up that fails.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use wshla_api::{Call, Handle, Reply};

use super::gzip;
use crate::class::Hierarchy;
use crate::table::Numbered;
use crate::{Fom, limits};

/// The first byte of the handle in a request. The version that the client has follows it.
const MARKER: u8 = 0xA1;

/// The table as it travels. Each list is in the order of its handles, which are numbered from 1.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Lists {
    version: u32,
    objects: Tree,
    interactions: Tree,
    dimensions: Vec<String>,
    transportations: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Tree {
    /// Their full names.
    classes: Vec<String>,
    /// The attributes or parameters, each with the number of the class that declares it.
    members: Vec<(usize, String)>,
}

impl Tree {
    fn of<C: Numbered, M: Numbered>(tree: &Hierarchy<C, M>) -> Self {
        Self {
            classes: tree.classes.rows.iter().map(|class| class.full_name().into()).collect(),
            members: tree.members.iter().map(|member| (member.class().index() + 1, member.name().into())).collect(),
        }
    }
}

/// Names that are found by their position, and the reverse.
struct Names {
    names: Vec<String>,
    positions: HashMap<String, usize>,
}

impl Names {
    fn new(names: Vec<String>) -> Self {
        Self { positions: names.iter().cloned().zip(0..).collect(), names }
    }

    fn handle<H: Numbered>(&self, name: &str) -> Option<H> {
        self.positions.get(name).copied().map(H::at)
    }

    fn name(&self, handle: impl Numbered) -> Option<String> {
        self.names.get(handle.index()).cloned()
    }
}

struct Classes {
    full_names: Names,
    member_names: Vec<String>,
    /// For each class, the positions of the members that it declares.
    declared: Vec<HashMap<String, usize>>,
}

impl Classes {
    fn new(Tree { classes, members }: Tree) -> Option<Self> {
        let mut declared = vec![HashMap::default(); classes.len()];
        for (position, (class, name)) in members.iter().enumerate() {
            declared.get_mut(class.checked_sub(1)?)?.insert(name.clone(), position);
        }
        let member_names = members.into_iter().map(|(_, name)| name).collect();
        Some(Self { full_names: Names::new(classes), member_names, declared })
    }

    fn class<C: Numbered>(&self, name: &str) -> Option<C> {
        let below_root = || self.full_names.handle(&format!("{}.{name}", self.full_names.names.first()?));
        self.full_names.handle(name).or_else(below_root)
    }

    fn member<M: Numbered>(&self, class: impl Numbered, name: &str) -> Option<M> {
        let full_name = self.full_names.names.get(class.index())?;
        let mut lineage = std::iter::successors(Some(&**full_name), |class| Some(class.rsplit_once('.')?.0));
        lineage.find_map(|class| self.declared[*self.full_names.positions.get(class)?].get(name).copied().map(M::at))
    }

    fn member_name<M: Numbered>(&self, class: impl Numbered, member: M) -> Option<String> {
        let name = self.member_names.get(member.index())?;
        (self.member::<M>(class, name)?.index() == member.index()).then(|| name.clone())
    }
}

pub struct NameTable {
    version: u32,
    objects: Classes,
    interactions: Classes,
    dimensions: Names,
    transportations: Names,
}

impl NameTable {
    /// The call that asks for the table, unless it is the same as the `known` one.
    pub fn request(known: Option<&Self>) -> Call {
        let [a, b, c, d] = known.map_or(0, |table| table.version).to_be_bytes();
        Call::GetObjectClassName { class: Handle::from_bytes(&[MARKER, a, b, c, d]).expect("it is short") }
    }

    /// If the call is a [request](Self::request), the RTI's result for it. That is empty if the client has the table.
    pub fn respond<'a>(call: &Call, fom: &'a Fom) -> Option<&'a str> {
        let Call::GetObjectClassName { class } = call else { return None };
        let [MARKER, known @ ..]: [u8; 5] = *class.as_bytes().as_array()? else { return None };
        let version = fom.modules().len() as u32 + 1;
        let encode = || {
            let lists = Lists {
                version,
                objects: Tree::of(&fom.objects),
                interactions: Tree::of(&fom.interactions),
                dimensions: fom.dimensions().iter().map(|found| found.name().into()).collect(),
                transportations: fom.transportations().iter().map(|found| found.name().into()).collect(),
            };
            BASE64_STANDARD.encode(gzip::compress(&serde_json::to_vec(&lists).expect("lists are JSON"))).into()
        };
        Some(if u32::from_be_bytes(known) == version { "" } else { fom.name_table.get_or_init(encode) })
    }

    /// Reads a result that is not empty. `None` if it is malformed or too large.
    pub fn decode(result: &str) -> Option<Self> {
        let json = gzip::decompress(&BASE64_STANDARD.decode(result).ok()?, limits::UNPACKED_BYTES).ok()?;
        let Lists { version, objects, interactions, dimensions, transportations } =
            serde_json::from_slice(&json).ok()?;
        Some(Self {
            version,
            objects: Classes::new(objects)?,
            interactions: Classes::new(interactions)?,
            dimensions: Names::new(dimensions),
            transportations: Names::new(transportations),
        })
    }

    /// Whether a table can [answer](Self::answer) calls of this service.
    #[inline]
    pub fn is_lookup(call: &Call) -> bool {
        use wshla_api::Service::*;
        matches!(
            call.service(),
            GetObjectClassHandle
                | GetObjectClassName
                | GetAttributeHandle
                | GetAttributeName
                | GetInteractionClassHandle
                | GetInteractionClassName
                | GetParameterHandle
                | GetParameterName
                | GetDimensionHandle
                | GetDimensionName
                | GetTransportationTypeHandle
                | GetTransportationTypeName
        )
    }

    /// The RTI's result for a call, or `None` if the RTI must be asked.
    pub fn answer(&self, call: &Call) -> Option<Reply> {
        let Self { objects, interactions, dimensions, transportations, .. } = self;
        Some(match call {
            Call::GetObjectClassHandle { name } => Reply::ObjectClass(objects.class(name)?),
            Call::GetObjectClassName { class } => objects.full_names.name(*class)?.into(),
            Call::GetAttributeHandle { class, name } => Reply::Attribute(objects.member(*class, name)?),
            Call::GetAttributeName { class, attribute } => objects.member_name(*class, *attribute)?.into(),
            Call::GetInteractionClassHandle { name } => Reply::InteractionClass(interactions.class(name)?),
            Call::GetInteractionClassName { class } => interactions.full_names.name(*class)?.into(),
            Call::GetParameterHandle { class, name } => Reply::Parameter(interactions.member(*class, name)?),
            Call::GetParameterName { class, parameter } => interactions.member_name(*class, *parameter)?.into(),
            Call::GetDimensionHandle { name } => Reply::Dimension(dimensions.handle(name)?),
            Call::GetDimensionName { dimension } => dimensions.name(*dimension)?.into(),
            Call::GetTransportationTypeHandle { name } => Reply::Transportation(transportations.handle(name)?),
            Call::GetTransportationTypeName { transportation } => transportations.name(*transportation)?.into(),
            _ => return None,
        })
    }
}
