//! A federation's FOM, with the handles that its RTI gives the names.

use foldhash::HashMap;
use indexmap::IndexMap;
use wshla_client::*;
use wshla_fom::Fom;

use super::link::Link;

/// How an attribute or an interaction travels.
#[derive(Clone, Copy, PartialEq)]
pub struct Way {
    pub order: OrderType,
    pub transportation: TransportationTypeHandle,
}

pub struct Member<M> {
    pub handle: M,
    pub data_type: Option<String>,
    /// The FOM's. A parameter has that of its class.
    pub way: Way,
    pub is_inherited: bool,
}

pub struct Class<C, M> {
    pub handle: C,
    pub members: IndexMap<String, Member<M>>,
}

/// By full name, each after its parent. The roots and the MOM are left out.
pub type Classes<C, M> = IndexMap<String, Class<C, M>>;

pub struct Model {
    pub fom: Fom,
    pub objects: Classes<ObjectClassHandle, AttributeHandle>,
    pub interactions: Classes<InteractionClassHandle, ParameterHandle>,
    pub transportations: HashMap<String, TransportationTypeHandle>,
}

impl Model {
    pub async fn resolve(link: &Link, fom: Fom) -> Result<Self> {
        let names = || fom.transportations().iter().map(|transportation| transportation.name().to_owned());
        let calls = names().map(|name| Call::GetTransportationTypeHandle { name });
        let transportations = names().zip(link.ask_all::<TransportationTypeHandle>(calls).await?).collect();
        let mut model = Self { objects: Classes::default(), interactions: Classes::default(), transportations, fom };
        model.objects = model.resolve_objects(link).await?;
        model.interactions = model.resolve_interactions(link).await?;
        Ok(model)
    }

    /// Takes the FOM's own number for a transportation.
    fn way(&self, order: OrderType, transportation: TransportationTypeHandle) -> Way {
        let name = self.fom.transportation(transportation).expect("the FOM has numbered it").name();
        Way { order, transportation: self.transportations[name] }
    }

    /// The way that the FOM gives an interaction class.
    pub fn interaction_way(&self, name: &str) -> Way {
        let class = self.fom.interaction_class_named(name).expect("the name is from this FOM");
        self.way(class.order(), class.transportation())
    }

    async fn resolve_objects(&self, link: &Link) -> Result<Classes<ObjectClassHandle, AttributeHandle>> {
        let classes = || self.fom.object_classes()[1..].iter().filter(|class| !class.is_mom());
        let attributes = |class: &wshla_fom::ObjectClass| -> Vec<_> {
            class.attributes().iter().filter_map(|attribute| self.fom.attribute(*attribute)).collect()
        };
        let calls = classes().map(|class| Call::GetObjectClassHandle { name: class.full_name().into() });
        let handles = link.ask_all::<ObjectClassHandle>(calls).await?;
        let calls = classes().zip(&handles).flat_map(|(defined, &class)| {
            attributes(defined).into_iter().map(move |one| Call::GetAttributeHandle { class, name: one.name().into() })
        });
        let mut members = link.ask_all::<AttributeHandle>(calls).await?.into_iter();
        let resolved = classes().zip(handles).map(|(class, handle)| {
            let members = attributes(class).into_iter().zip(&mut members).map(|(one, handle)| {
                let (data_type, way) = (one.data_type(Edition::Hla4), self.way(one.order(), one.transportation()));
                let is_inherited = one.class() != class.handle();
                (one.name().into(), Member { handle, data_type: data_type.map(String::from), way, is_inherited })
            });
            (class.full_name().into(), Class { handle, members: members.collect() })
        });
        Ok(resolved.collect())
    }

    async fn resolve_interactions(&self, link: &Link) -> Result<Classes<InteractionClassHandle, ParameterHandle>> {
        let classes = || self.fom.interaction_classes()[1..].iter().filter(|class| !class.is_mom());
        let parameters = |class: &wshla_fom::InteractionClass| -> Vec<_> {
            class.parameters().iter().filter_map(|parameter| self.fom.parameter(*parameter)).collect()
        };
        let calls = classes().map(|class| Call::GetInteractionClassHandle { name: class.full_name().into() });
        let handles = link.ask_all::<InteractionClassHandle>(calls).await?;
        let calls = classes().zip(&handles).flat_map(|(defined, &class)| {
            parameters(defined).into_iter().map(move |one| Call::GetParameterHandle { class, name: one.name().into() })
        });
        let mut members = link.ask_all::<ParameterHandle>(calls).await?.into_iter();
        let resolved = classes().zip(handles).map(|(class, handle)| {
            let way = self.way(class.order(), class.transportation());
            let members = parameters(class).into_iter().zip(&mut members).map(|(one, handle)| {
                let (data_type, is_inherited) = (one.data_type(Edition::Hla4), one.class() != class.handle());
                (one.name().into(), Member { handle, data_type: data_type.map(String::from), way, is_inherited })
            });
            (class.full_name().into(), Class { handle, members: members.collect() })
        });
        Ok(resolved.collect())
    }
}
