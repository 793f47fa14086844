//! The merged model of a federation.

use std::sync::{Arc, LazyLock, OnceLock};

use wshla_api::{
    AttributeHandle, DimensionHandle, Edition, InteractionClassHandle, ObjectClassHandle, ParameterHandle,
    ResignAction, TransportationTypeHandle, exception,
};

use crate::class::{Hierarchy, ambiguous, name_not_found};
use crate::codec::Layouts;
use crate::table::{Numbered, Table};
use crate::tables::Stated;
use crate::tree::Source;
use crate::{
    Attribute, DataType, Dimension, Error, ErrorKind, InteractionClass, Module, ObjectClass, Parameter, STANDARD_MIM,
    Switch, Transportation, UpdateRate, Warning, limits, read,
};

/// The standard MIMs of both editions, merged with a federation's modules.
///
/// Each kind of handle is numbered from 1 without gaps, in the order in which modules define things. Look-ups by handle
/// give `None` for one that this model did not issue, and look-ups by name give the standard's exception.
#[derive(Clone)]
pub struct Fom {
    pub(crate) edition: Edition,
    pub(crate) mim: Option<Module>,
    pub(crate) modules: Vec<Module>,
    /// The position of the first module of each merge.
    pub(crate) batch_starts: Vec<usize>,
    pub(crate) objects: Hierarchy<ObjectClassHandle, AttributeHandle>,
    pub(crate) interactions: Hierarchy<InteractionClassHandle, ParameterHandle>,
    pub(crate) dimensions: Table<Dimension>,
    pub(crate) transportations: Table<Transportation>,
    pub(crate) update_rates: Table<UpdateRate>,
    pub(crate) switches: [Stated<bool>; Switch::ALL.len()],
    pub(crate) resign_action: Stated<ResignAction>,
    /// Each row holds the type's definition in each edition.
    pub(crate) data_types: Table<[Option<Arc<DataType>>; 2]>,
    /// The rows of the time, tags and synchronizations tables, keyed by tag or label. The RTI does not act on them.
    pub(crate) descriptions: Table<Source>,
    pub(crate) warnings: Vec<Warning>,
    /// The compiled data types of each edition, made on first use.
    pub(crate) layouts: [OnceLock<Arc<Layouts>>; 2],
    /// The encoded [`NameTable`](crate::NameTable), made on first use.
    pub(crate) name_table: OnceLock<Arc<str>>,
}

/// The size of a model, without the roots, the privilege to delete and the MOM. An inherited member counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub object_classes: usize,
    pub attributes: usize,
    pub interaction_classes: usize,
    pub parameters: usize,
}

static STANDARD: LazyLock<Fom> = LazyLock::new(|| {
    let mut fom = Fom {
        edition: Edition::default(),
        mim: None,
        modules: Vec::new(),
        batch_starts: Vec::new(),
        objects: Hierarchy::new("HLAobjectRoot"),
        interactions: Hierarchy::new("HLAinteractionRoot"),
        dimensions: Table::default(),
        transportations: Table::default(),
        update_rates: Table::default(),
        switches: Default::default(),
        resign_action: Stated::default(),
        data_types: Table::default(),
        descriptions: Table::default(),
        warnings: Vec::new(),
        layouts: Default::default(),
        name_table: OnceLock::new(),
    };
    fom.merge(&[Edition::Hla4, Edition::Evolved].map(read::mim::standard)).expect("the standard MIMs merge");
    fom
});

impl Fom {
    /// `HLAprivilegeToDeleteObject`, which is at slot 0 of every class.
    pub const PRIVILEGE_TO_DELETE: AttributeHandle = AttributeHandle::from_number(1);

    /// Merges modules, given in any order. A user's `mim` adds to the standard one.
    pub fn new(mim: Option<Module>, edition_of_creator: Edition, modules: Vec<Module>) -> Result<Self, Error> {
        let standard = Self { edition: edition_of_creator, ..STANDARD.clone() };
        let fom = mim.into_iter().try_fold(standard, Self::with_mim)?;
        let new = fom.without_duplicates(modules);
        fom.with_modules(new)
    }

    /// This model with more modules, or `None` if it already has them all. Every handle and slot stays as it is.
    pub fn extended(&self, modules: Vec<Module>) -> Result<Option<Self>, Error> {
        let new = self.without_duplicates(modules);
        if new.is_empty() { Ok(None) } else { self.clone().with_modules(new).map(Some) }
    }

    /// The standard MIMs alone.
    pub fn standard() -> &'static Self {
        &STANDARD
    }

    fn without_duplicates(&self, modules: Vec<Module>) -> Vec<Module> {
        let mut new = Vec::new();
        for module in modules {
            if !self.modules.contains(&module) && !new.contains(&module) {
                new.push(module);
            }
        }
        new
    }

    pub(crate) fn with_mim(mut self, mim: Module) -> Result<Self, Error> {
        self.merge(std::slice::from_ref(&mim)).map_err(Error::in_mim)?;
        Ok(Self { mim: Some(mim), ..self })
    }

    pub(crate) fn with_modules(mut self, modules: Vec<Module>) -> Result<Self, Error> {
        if let Some(module) = modules.get(limits::MODULES - self.modules.len()) {
            let cause =
                format!("the model has more than {} different modules; use the same ones again", limits::MODULES);
            return Err(Error::new(ErrorKind::Invalid, module.name(), cause));
        }
        self.merge(&modules)?;
        self.batch_starts.extend((!modules.is_empty()).then_some(self.modules.len()));
        self.modules.extend(modules);
        Ok(self)
    }

    /// The edition of the federate that created the federation.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// The MIM that was given in place of the standard one.
    pub fn mim(&self) -> Option<&Module> {
        self.mim.as_ref()
    }

    pub fn mim_designator(&self) -> &str {
        self.mim.as_ref().map_or(STANDARD_MIM, Module::name)
    }

    /// The modules in the order in which they were merged, identical ones once.
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// Whether the two were merged from the same modules in the same steps, and so have the same handles.
    pub fn has_same_modules(&self, other: &Self) -> bool {
        (&self.mim, &self.modules, &self.batch_starts) == (&other.mim, &other.modules, &other.batch_starts)
    }

    /// The warnings about all the modules, oldest first.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn counts(&self) -> Counts {
        let ((object_classes, attributes), (interaction_classes, parameters)) =
            (self.objects.counts(), self.interactions.counts());
        Counts { object_classes, attributes, interaction_classes, parameters }
    }

    /// In the order of their handles, so each comes after its parent.
    pub fn object_classes(&self) -> &[ObjectClass] {
        &self.objects.classes.rows
    }

    #[inline]
    pub fn object_class(&self, class: ObjectClassHandle) -> Option<&ObjectClass> {
        self.objects.classes.rows.get(class.index())
    }

    /// Takes a dotted name, with or without the root, or a last name that only one class has.
    pub fn object_class_named(&self, name: &str) -> wshla_api::Result<&ObjectClass> {
        self.objects.find(name).map_err(name_not_found)
    }

    /// The class, its parent, and so on to the root.
    pub fn object_lineage(&self, class: ObjectClassHandle) -> impl Iterator<Item = &ObjectClass> {
        self.objects.lineage(class)
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.objects.members
    }

    #[inline]
    pub fn attribute(&self, attribute: AttributeHandle) -> Option<&Attribute> {
        self.objects.members.get(attribute.index())
    }

    /// The dimensions available to an attribute at a class: its own (2010) and the class's (2025). Sorted. `None` if
    /// the class lacks the attribute.
    pub fn attribute_dimensions(
        &self,
        class: ObjectClassHandle,
        attribute: AttributeHandle,
    ) -> Option<Vec<DimensionHandle>> {
        let class = self.object_class(class).filter(|class| class.slot(attribute).is_some())?;
        let mut all = class.delivery.dimensions.clone();
        crate::merge::extend_sorted(&mut all, &self.attribute(attribute)?.delivery.dimensions);
        Some(all)
    }

    /// In the order of their handles, so each comes after its parent.
    pub fn interaction_classes(&self) -> &[InteractionClass] {
        &self.interactions.classes.rows
    }

    #[inline]
    pub fn interaction_class(&self, class: InteractionClassHandle) -> Option<&InteractionClass> {
        self.interactions.classes.rows.get(class.index())
    }

    /// Takes a dotted name, with or without the root, or a last name that only one class has.
    pub fn interaction_class_named(&self, name: &str) -> wshla_api::Result<&InteractionClass> {
        self.interactions.find(name).map_err(name_not_found)
    }

    /// The class, its parent, and so on to the root.
    pub fn interaction_lineage(&self, class: InteractionClassHandle) -> impl Iterator<Item = &InteractionClass> {
        self.interactions.lineage(class)
    }

    /// The object class and the interaction class at this path, or else the one class with this last name.
    pub fn classes_named(&self, name: &str) -> wshla_api::Result<(Option<&ObjectClass>, Option<&InteractionClass>)> {
        if let found @ ((Some(_), _) | (_, Some(_))) = self.classes_at(name) {
            return Ok(found);
        }
        let (mut objects, mut interactions) = (self.objects.candidates(name), self.interactions.candidates(name));
        Err(name_not_found(match objects.len() + interactions.len() {
            0 => {
                let refusals = [self.objects.find(name).err(), self.interactions.find(name).err()];
                let suggestion = refusals.into_iter().flatten().find(|refusal| refusal.ends_with('?'));
                suggestion.unwrap_or_else(|| format!("the FOM has no object or interaction class {name:?}"))
            }
            1 => return Ok((objects.next(), interactions.next())),
            count => {
                let names = objects.map(ObjectClass::full_name).chain(interactions.map(InteractionClass::full_name));
                ambiguous(name, count, names)
            }
        }))
    }

    /// Like [`Self::classes_named`], for a path that was taken from another model. It is never read as a last name.
    pub fn classes_at(&self, path: &str) -> (Option<&ObjectClass>, Option<&InteractionClass>) {
        (self.objects.at_path(path), self.interactions.at_path(path))
    }

    /// The full name of the one class with this last name, which no later module can make ambiguous. A path, or a name
    /// that stands for no class, is returned as it is.
    pub fn expand_last_name<'a>(&'a self, name: &'a str) -> &'a str {
        match (self.classes_at(name), self.classes_named(name)) {
            ((None, None), Ok((Some(object), _))) => object.full_name(),
            ((None, None), Ok((_, Some(interaction)))) => interaction.full_name(),
            _ => name,
        }
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.interactions.members
    }

    #[inline]
    pub fn parameter(&self, parameter: ParameterHandle) -> Option<&Parameter> {
        self.interactions.members.get(parameter.index())
    }

    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions.rows
    }

    #[inline]
    pub fn dimension(&self, dimension: DimensionHandle) -> Option<&Dimension> {
        self.dimensions.rows.get(dimension.index())
    }

    pub fn dimension_named(&self, name: &str) -> wshla_api::Result<&Dimension> {
        self.dimensions.find("dimension", name).map_err(name_not_found)
    }

    pub fn transportations(&self) -> &[Transportation] {
        &self.transportations.rows
    }

    #[inline]
    pub fn transportation(&self, transportation: TransportationTypeHandle) -> Option<&Transportation> {
        self.transportations.rows.get(transportation.index())
    }

    pub fn transportation_named(&self, name: &str) -> wshla_api::Result<&Transportation> {
        self.transportations.find("transportation", name).map_err(|why| exception!(InvalidTransportationName, "{why}"))
    }

    pub fn update_rates(&self) -> &[UpdateRate] {
        &self.update_rates.rows
    }

    pub fn update_rate_named(&self, name: &str) -> wshla_api::Result<&UpdateRate> {
        self.update_rates.find("update rate", name).map_err(|why| exception!(InvalidUpdateRateDesignator, "{why}"))
    }

    /// `None` if no module sets the switch.
    pub fn switch(&self, switch: Switch) -> Option<bool> {
        self.switches[switch as usize].get()
    }

    /// The action with which the RTI resigns a lost federate.
    pub fn automatic_resign_action(&self) -> ResignAction {
        self.resign_action.get().unwrap_or(ResignAction::CancelThenDeleteThenDivest)
    }

    /// The types that this edition has.
    pub fn data_types(&self, edition: Edition) -> impl Iterator<Item = &DataType> {
        self.data_types.rows.iter().filter_map(move |editions| editions[edition as usize].as_deref())
    }

    /// Like [`Self::data_type`], but fails with NameNotFound.
    pub fn data_type_named(&self, name: &str, edition: Edition) -> wshla_api::Result<&DataType> {
        let missing = || name_not_found(self.data_types.find("data type", name).err().unwrap_or_default());
        self.data_type(name, edition).ok_or_else(missing)
    }

    /// A type as this edition defines it, or as the other does if this one lacks it.
    pub fn data_type(&self, name: &str, edition: Edition) -> Option<&DataType> {
        let editions = self.data_types.named(name)?;
        editions[edition as usize].as_deref().or(editions[1 - edition as usize].as_deref())
    }
}

impl std::fmt::Debug for Fom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fom").field("mim", &self.mim_designator()).field("modules", &self.modules).finish()
    }
}
