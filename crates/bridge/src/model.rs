//! A federation's FOM, with the handles that its RTI gives the names.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use wshla_client::*;
use wshla_federate::FieldHandle;
use wshla_fom::Fom;

use super::rti::Rti;

/// The order and the transportation of an attribute or an interaction.
#[derive(Clone, Copy, PartialEq)]
pub struct Delivery {
    pub order: OrderType,
    pub transportation: TransportationTypeHandle,
}

/// An attribute or a parameter.
pub struct Field<M> {
    pub handle: M,
    pub data_type: Option<String>,
    /// As the FOM gives it. A parameter has that of its class.
    pub delivery: Delivery,
    pub is_inherited: bool,
}

pub struct Class<C, M> {
    pub handle: C,
    pub fields: IndexMap<String, Field<M>>,
}

/// By full name, each after its parent. The roots and the MOM are left out.
pub type Classes<C, M> = IndexMap<String, Class<C, M>>;

pub struct Model {
    pub fom: Arc<Fom>,
    pub objects: Classes<ObjectClassHandle, AttributeHandle>,
    pub interactions: Classes<InteractionClassHandle, ParameterHandle>,
    pub transportations: HashMap<String, TransportationTypeHandle>,
}

impl Model {
    pub async fn resolve(rti: &Rti, fom: Fom) -> Result<Self> {
        let names = || fom.transportations().iter().map(|transportation| transportation.name().to_owned());
        let calls = names().map(|name| Call::GetTransportationTypeHandle { name }).collect();
        let transportations = names().zip(rti.call_all_and_wait::<TransportationTypeHandle>(calls).await?).collect();
        let fom = &Arc::new(fom);
        let (objects, interactions) = Default::default();
        let mut model = Self { fom: Arc::clone(fom), objects, interactions, transportations };
        let classes = fom.object_classes()[1..].iter().filter(|class| !class.is_mom());
        let attribute = |class: &wshla_fom::ObjectClass, attribute| {
            let attribute = fom.attribute(attribute).expect("the handle is from this FOM");
            let delivery = model.delivery(attribute.order(), attribute.transportation());
            (attribute.data_type(Edition::Hla4), delivery, attribute.class() != class.handle())
        };
        model.objects = resolve(rti, fom, classes.map(|class| (class.full_name(), class)), attribute).await?;
        let classes = fom.interaction_classes()[1..].iter().filter(|class| !class.is_mom());
        let parameter = |class: &wshla_fom::InteractionClass, parameter| {
            let parameter = fom.parameter(parameter).expect("the handle is from this FOM");
            let delivery = model.delivery(class.order(), class.transportation());
            (parameter.data_type(Edition::Hla4), delivery, parameter.class() != class.handle())
        };
        model.interactions = resolve(rti, fom, classes.map(|class| (class.full_name(), class)), parameter).await?;
        Ok(model)
    }

    /// `transportation` is a handle of the FOM, and the result has the RTI's.
    fn delivery(&self, order: OrderType, transportation: TransportationTypeHandle) -> Delivery {
        let name = self.fom.transportation(transportation).expect("the FOM has numbered it").name();
        Delivery { order, transportation: self.transportations[name] }
    }

    /// The delivery that the FOM gives an interaction class.
    pub fn interaction_delivery(&self, name: &str) -> Delivery {
        let class = self.fom.interaction_class_named(name).expect("the name is from this FOM");
        self.delivery(class.order(), class.transportation())
    }
}

/// Looks up classes, each given by its full name and its definition. `describe` gives the data type and the delivery of
/// an attribute or a parameter, and whether the class inherits it.
async fn resolve<'a, D: 'a, M: FieldHandle>(
    rti: &Rti,
    fom: &Arc<Fom>,
    classes: impl Iterator<Item = (&'a str, &'a D)>,
    describe: impl Fn(&'a D, M) -> (Option<&'a str>, Delivery, bool),
) -> Result<Classes<M::Class, M>> {
    let (names, definitions): (Vec<_>, Vec<_>) = classes.unzip();
    let loaded = rti.retry(async |core| wshla_federate::Class::<M>::load_all(core, fom, &names).await).await?;
    let resolved = names.iter().zip(definitions).zip(loaded).map(|((&name, definition), class)| {
        let fields = class.fields().map(|field| {
            let (data_type, delivery, is_inherited) = describe(definition, field.in_fom);
            let data_type = data_type.map(String::from);
            (field.name.into(), Field { handle: field.handle, data_type, delivery, is_inherited })
        });
        (name.into(), Class { handle: class.handle(), fields: fields.collect() })
    });
    Ok(resolved.collect())
}
