//! Classes of a FOM, with the handles that an RTI gives their names.

use std::sync::Arc;

use foldhash::HashMap;
use wshla_client::generic::{Core, Wait};
use wshla_client::*;
use wshla_federate::FieldHandle;
use wshla_fom::Fom;

use crate::delivery::Delivery;

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// An attribute or a parameter.
pub struct Field<M> {
    pub handle: M,
    pub data_type: Option<String>,
    /// As the FOM gives it. A parameter has that of its class.
    pub delivery: Delivery,
}

impl<M: Copy> Field<M> {
    pub fn with_delivery(&self) -> (M, Delivery) {
        (self.handle, self.delivery)
    }
}

pub struct Class<C, M> {
    pub handle: C,
    pub fields: IndexMap<String, Field<M>>,
}

/// By the names that they were loaded by, and in that order.
pub type Classes<C, M> = IndexMap<String, Class<C, M>>;

pub struct Model {
    pub fom: Arc<Fom>,
    pub objects: Classes<ObjectClassHandle, AttributeHandle>,
    pub interactions: Classes<InteractionClassHandle, ParameterHandle>,
    pub transportations: HashMap<String, TransportationTypeHandle>,
}

impl Model {
    pub async fn load(rti: &Core<impl Wait>, fom: &Arc<Fom>, objects: &[&str], interactions: &[&str]) -> Result<Self> {
        let names = || fom.transportations().iter().map(|transportation| transportation.name().to_owned());
        let calls = names().map(|name| Call::GetTransportationTypeHandle { name }).collect();
        let handles = rti.call_all_and_wait::<TransportationTypeHandle>(calls).await?;
        let transportations = names().zip(handles).map(|(name, handle)| Ok((name, handle?))).collect::<Result<_>>()?;
        let mut model = Self {
            fom: Arc::clone(fom),
            objects: Classes::default(),
            interactions: Classes::default(),
            transportations,
        };
        let attribute = |_: &str, attribute| {
            let attribute = fom.attribute(attribute).expect("the handle is from this FOM");
            (attribute.data_type(Edition::Hla4), model.delivery(attribute.order(), attribute.transportation()))
        };
        model.objects = load_classes(rti, fom, objects, attribute).await?;
        let parameter = |class: &str, parameter| {
            let parameter = fom.parameter(parameter).expect("the handle is from this FOM");
            (parameter.data_type(Edition::Hla4), model.interaction_delivery(class))
        };
        model.interactions = load_classes(rti, fom, interactions, parameter).await?;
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

/// `describe` gives the data type and the delivery of an attribute or a parameter of the class with a name.
async fn load_classes<'a, M: FieldHandle>(
    rti: &Core<impl Wait>,
    fom: &Arc<Fom>,
    names: &[&str],
    describe: impl Fn(&str, M) -> (Option<&'a str>, Delivery),
) -> Result<Classes<M::Class, M>> {
    let loaded = wshla_federate::Class::<M>::load_all(rti, fom, names).await?;
    let classes = names.iter().zip(loaded).map(|(&name, class)| {
        let fields = class.fields().map(|field| {
            let (data_type, delivery) = describe(name, field.in_fom);
            (field.name.into(), Field { handle: field.handle, data_type: data_type.map(String::from), delivery })
        });
        (name.into(), Class { handle: class.handle(), fields: fields.collect() })
    });
    Ok(classes.collect())
}
