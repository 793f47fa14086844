//! The FOM, in the form that routing needs: attributes as bits, and each class with its subclasses.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_fom::{Attribute, Fom, InteractionClass, Module, ObjectClass};

use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{ClassId, Id, InteractionId, TransportationId};
use crate::refuse;

/// An object class or an interaction class, as the subject of a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Topic {
    Object(ClassId),
    Interaction(InteractionId),
}

/// The quality of service of a message: its transportation type and its order type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Qos {
    pub transportation: TransportationId,
    pub order: OrderType,
}

/// An object class, and some of its attributes.
pub(crate) type ClassAttributes = (ClassId, AttributeSet);

/// The position of an update rate in the FOM's table.
pub(crate) type Rate = usize;

/// The tables are indexed by handle number, so each starts with an unused entry.
#[derive(Clone)]
pub(crate) struct Model {
    pub fom: Arc<Fom>,
    /// Each attribute's bit. No two attributes of one class share a bit, and a later module changes none.
    bits: Vec<u32>,
    /// For each object class, the number of the attribute at each bit, or 0.
    attributes: Vec<Vec<u32>>,
    /// For each object class, itself and all below it.
    subtrees: Vec<Vec<ClassId>>,
    /// For each object class, the FOM's transportation and order of its attributes.
    attribute_qos: Vec<Groups<Qos>>,
    /// For each interaction class, the numbers of its parameters, sorted.
    parameters: Vec<Vec<u32>>,
    pub privilege: AttributeSet,
}

/// All of a model that cannot be worked out again.
#[derive(Serialize, Deserialize)]
struct ModelForm<'a> {
    #[serde(with = "wshla_checkpoint::shared")]
    fom: Arc<Fom>,
    bits: Cow<'a, [u32]>,
}

impl Serialize for Model {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ModelForm { fom: Arc::clone(&self.fom), bits: (&self.bits).into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ModelForm::deserialize(deserializer).map(|ModelForm { fom, bits }| Self::with_bits(fom, bits.into()))
    }
}

impl Model {
    pub fn new(fom: Fom) -> Self {
        Self::with_bits(Arc::new(fom), vec![u32::MAX])
    }

    fn with_bits(fom: Arc<Fom>, bits: Vec<u32>) -> Self {
        let mut model = Self {
            fom,
            bits,
            attributes: Vec::new(),
            subtrees: Vec::new(),
            attribute_qos: Vec::new(),
            parameters: Vec::new(),
            privilege: AttributeSet::EMPTY,
        };
        model.lay_out();
        model.privilege = AttributeSet::of(model.bits[Fom::PRIVILEGE_TO_DELETE.number().unwrap_or(0) as usize]);
        model
    }

    /// Merges more modules, and tells whether any was new.
    pub fn extend(&mut self, modules: &[Module]) -> Result<bool> {
        let Some(fom) = self.fom.extended(modules.to_vec())? else { return Ok(false) };
        self.fom = Arc::new(fom);
        self.lay_out();
        Ok(true)
    }

    fn lay_out(&mut self) {
        let fom = self.fom.clone();
        let numbers =
            |class: &InteractionClass| class.parameters().iter().filter_map(ParameterHandle::number).collect();
        self.parameters = [Vec::new()].into_iter().chain(fom.interaction_classes().iter().map(numbers)).collect();
        self.subtrees = vec![Vec::new(); fom.object_classes().len() + 1];
        for class in fom.object_classes() {
            for ancestor in fom.object_lineage(class.handle()) {
                self.subtrees[ClassId::of(ancestor.handle()).index()].push(ClassId::of(class.handle()));
            }
        }
        self.attributes = vec![Vec::new(); self.subtrees.len()];
        self.attribute_qos = vec![Groups::default(); self.subtrees.len()];
        for (number, attribute) in (1..).zip(fom.attributes()) {
            let subtree = &self.subtrees[ClassId::of(attribute.class()).index()];
            if self.bits.len() == number {
                let free = subtree.iter().map(|class| self.attributes[class.index()].len()).max();
                self.bits.push(free.unwrap_or(0) as u32);
            }
            let bit = self.bits[number] as usize;
            let transportation = TransportationId::of(attribute.transportation());
            let qos = Qos { transportation, order: attribute.order() };
            for class in subtree {
                self.attribute_qos[class.index()].add(qos, &AttributeSet::of(bit as u32));
                let row = &mut self.attributes[class.index()];
                row.resize(row.len().max(bit + 1), 0);
                row[bit] = number as u32;
            }
        }
    }

    #[inline]
    pub fn class(&self, class: ClassId) -> &ObjectClass {
        &self.fom.object_classes()[class.index() - 1]
    }

    #[inline]
    pub fn interaction(&self, class: InteractionId) -> &InteractionClass {
        &self.fom.interaction_classes()[class.index() - 1]
    }

    pub fn defined_class(&self, class: ObjectClassHandle) -> Result<ClassId> {
        match self.fom.object_class(class) {
            Some(_) => Ok(ClassId::of(class)),
            None => refuse!(ObjectClassNotDefined, "{class} is no object class's handle; use getObjectClassHandle"),
        }
    }

    #[inline(always)]
    pub fn defined_interaction(&self, class: InteractionClassHandle) -> Result<InteractionId> {
        match self.fom.interaction_class(class) {
            Some(_) => Ok(InteractionId::of(class)),
            None => refuse!(
                InteractionClassNotDefined,
                "{class} is no interaction class's handle; use getInteractionClassHandle"
            ),
        }
    }

    pub fn defined_transportation(&self, handle: TransportationTypeHandle) -> Result<TransportationId> {
        match self.fom.transportation(handle) {
            Some(_) => Ok(TransportationId::of(handle)),
            None => refuse!(
                InvalidTransportationTypeHandle,
                "{handle} is no transportation type's handle; use getTransportationTypeHandle"
            ),
        }
    }

    #[inline]
    pub fn is_reliable(&self, transportation: TransportationId) -> bool {
        transportation == TransportationId::RELIABLE
            || self.fom.transportations()[transportation.index() - 1].is_reliable()
    }

    pub fn attribute_qos(&self, class: ClassId) -> &Groups<Qos> {
        &self.attribute_qos[class.index()]
    }

    #[inline]
    pub fn interaction_qos(&self, class: InteractionId) -> Qos {
        let class = self.interaction(class);
        Qos { transportation: TransportationId::of(class.transportation()), order: class.order() }
    }

    pub fn dimensions(&self, topic: Topic) -> &[DimensionHandle] {
        match topic {
            Topic::Object(class) => self.class(class).dimensions(),
            Topic::Interaction(class) => self.interaction(class).dimensions(),
        }
    }

    /// The class and all below it.
    pub fn subtree(&self, class: ClassId) -> &[ClassId] {
        &self.subtrees[class.index()]
    }

    /// The class, its parent, and so on to the root.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.class(*class).parent().map(ClassId::of))
    }

    pub fn interaction_lineage(&self, class: InteractionId) -> impl Iterator<Item = InteractionId> {
        std::iter::successors(Some(class), |class| self.interaction(*class).parent().map(InteractionId::of))
    }

    pub fn parent(&self, topic: Topic) -> Option<Topic> {
        match topic {
            Topic::Object(class) => self.lineage(class).nth(1).map(Topic::Object),
            Topic::Interaction(class) => self.interaction_lineage(class).nth(1).map(Topic::Interaction),
        }
    }

    /// The topic and all below it.
    pub fn subtopics(&self, topic: Topic) -> Vec<Topic> {
        match topic {
            Topic::Object(class) => self.subtree(class).iter().copied().map(Topic::Object).collect(),
            Topic::Interaction(class) => {
                let children = self.interaction(class).children().iter();
                let below = children.flat_map(|child| self.subtopics(Topic::Interaction(InteractionId::of(*child))));
                [topic].into_iter().chain(below).collect()
            }
        }
    }

    pub fn name(&self, topic: Topic) -> &str {
        match topic {
            Topic::Object(class) => self.class(class).path(),
            Topic::Interaction(class) => self.interaction(class).path(),
        }
    }

    /// An attribute's bit, if the class has the attribute.
    #[inline]
    pub fn bit(&self, class: ClassId, attribute: AttributeHandle) -> Option<u32> {
        self.bit_of_number(class, attribute.number()?)
    }

    #[inline]
    fn bit_of_number(&self, class: ClassId, number: u32) -> Option<u32> {
        let bit = *self.bits.get(number as usize)?;
        (*self.attributes[class.index()].get(bit as usize)? == number).then_some(bit)
    }

    /// The set of some attributes, all of which the class must have.
    #[inline]
    pub fn set(&self, class: ClassId, attributes: impl IntoIterator<Item = AttributeHandle>) -> Result<AttributeSet> {
        let mut set = AttributeSet::EMPTY;
        for attribute in attributes {
            set.insert(self.bit(class, attribute).ok_or_else(|| self.not_defined(class, attribute))?);
        }
        Ok(set)
    }

    /// As [`Self::set`], for the attributes that have values.
    #[inline(always)]
    pub fn set_in(&self, class: ClassId, values: &AttributeValues) -> Result<AttributeSet> {
        let mut set = AttributeSet::EMPTY;
        for (number, _) in values.numbered() {
            let Some(bit) = self.bit_of_number(class, number) else {
                return Err(self.first_not_defined(class, values));
            };
            set.insert(bit);
        }
        Ok(set)
    }

    #[cold]
    fn first_not_defined(&self, class: ClassId, values: &AttributeValues) -> Exception {
        self.not_defined(class, values.handles().find(|one| self.bit(class, *one).is_none()).unwrap_or_default())
    }

    #[inline]
    pub fn has_parameter(&self, class: InteractionId, number: u32) -> bool {
        self.parameters[class.index()].binary_search(&number).is_ok()
    }

    /// Checks the class and the attributes that a call names. No list means every attribute.
    pub fn class_attributes(
        &self,
        class: ObjectClassHandle,
        list: Option<Vec<AttributeHandle>>,
    ) -> Result<ClassAttributes> {
        let class = self.defined_class(class)?;
        Ok((class, self.set(class, list.unwrap_or_else(|| self.class(class).attributes().to_vec()))?))
    }

    #[cold]
    pub fn not_defined(&self, class: ClassId, attribute: AttributeHandle) -> Exception {
        let class = self.class(class).path();
        match self.fom.attribute(attribute) {
            None => exception!(AttributeNotDefined, "{attribute} is no attribute's handle; use getAttributeHandle"),
            Some(found) => exception!(
                AttributeNotDefined,
                "{class} has no attribute {}; that handle belongs to {}",
                found.name(),
                self.class(ClassId::of(found.class())).path()
            ),
        }
    }

    pub fn attribute(&self, class: ClassId, bit: u32) -> &Attribute {
        &self.fom.attributes()[self.attributes[class.index()][bit as usize] as usize - 1]
    }

    pub fn handles(&self, class: ClassId, set: &AttributeSet) -> Vec<AttributeHandle> {
        set.bits().map(|bit| self.attribute(class, bit).handle()).collect()
    }

    /// The values of some attributes.
    pub fn select(&self, class: ClassId, values: &AttributeValues, set: &AttributeSet) -> AttributeValues {
        values.filtered(|attribute| self.bit(class, attribute).is_some_and(|bit| set.contains(bit)))
    }

    /// The names of some attributes, for a message.
    pub fn names(&self, class: ClassId, set: &AttributeSet) -> String {
        set.bits().map(|bit| self.attribute(class, bit).name()).collect::<Vec<_>>().join(", ")
    }

    /// The rate with a name, or `None` if the name asks for no reduction.
    pub fn rate(&self, name: Option<&str>) -> Result<Option<Rate>> {
        let Some(name) = name.filter(|name| !matches!(*name, "" | "HLAdefault")) else { return Ok(None) };
        let found = self.fom.update_rate_named(name)?;
        Ok(self.fom.update_rates().iter().position(|rate| rate.name() == found.name() && rate.rate() > 0.0))
    }

    pub fn hertz(&self, rate: Option<Rate>) -> f64 {
        rate.map_or(f64::INFINITY, |rate| self.fom.update_rates()[rate].rate())
    }

    /// Each attribute under the highest of the rates that are asked for it.
    pub fn fastest(&self, asked: impl Iterator<Item = (Option<Rate>, AttributeSet)>) -> Groups<Option<Rate>> {
        let mut asked: Vec<_> = asked.collect();
        asked.sort_by(|(a, _), (b, _)| self.hertz(*b).total_cmp(&self.hertz(*a)).then(a.cmp(b)));
        let mut fastest = Groups::default();
        asked.into_iter().for_each(|(rate, attributes)| fastest.add(rate, &(&attributes - &fastest.all())));
        fastest
    }

    pub fn rate_name(&self, rate: Rate) -> &str {
        self.fom.update_rates()[rate].name()
    }
}
