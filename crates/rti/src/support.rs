//! Support services: names and handles.

use wshla_api::*;
use wshla_fom::{Dimension, InteractionClass, ObjectClass};

use crate::id::{ClassId, FederateId, ObjectId};
use crate::model::Topic;
use crate::object::Selection;
use crate::{Federation, refuse};

impl Federation {
    /// A federate that has ever joined.
    pub(crate) fn federate(&self, handle: FederateHandle) -> Result<FederateId> {
        let federate = FederateId::of(handle);
        if !(1..=self.federate_names().issued).contains(&federate.0) {
            refuse!(InvalidFederateHandle, "no federate of {:?} has had the handle {handle}", self.name);
        }
        Ok(federate)
    }

    pub(crate) fn federate_handle(&self, name: &str) -> Result<FederateHandle> {
        match self.members.named(name) {
            Some(member) => Ok(self.members[member].federate.handle()),
            None => refuse!(NameNotFound, "no federate named {name:?} is joined to {:?}", self.name),
        }
    }

    pub(crate) fn federate_name(&self, handle: FederateHandle) -> Result<String> {
        let name = self.federate_names().name(self.federate(handle)?.handle()).map(String::from);
        name.ok_or_else(|| {
            exception!(FederateHandleNotKnown, "federate {handle} resigned long ago, and its name is no longer kept")
        })
    }

    pub(crate) fn valid_class(&self, class: ObjectClassHandle) -> Result<&ObjectClass> {
        let invalid = |error: Exception| Exception::new(ExceptionKind::InvalidObjectClassHandle, error.message());
        Ok(self.model.class(self.model.defined_class(class).map_err(invalid)?))
    }

    pub(crate) fn valid_interaction(&self, class: InteractionClassHandle) -> Result<&InteractionClass> {
        let invalid = |error: Exception| Exception::new(ExceptionKind::InvalidInteractionClassHandle, error.message());
        Ok(self.model.interaction(self.model.defined_interaction(class).map_err(invalid)?))
    }

    pub(crate) fn valid_dimension(&self, dimension: DimensionHandle) -> Result<&Dimension> {
        self.model.fom.dimension(dimension).ok_or_else(|| {
            exception!(InvalidDimensionHandle, "{dimension} is no dimension's handle; use getDimensionHandle")
        })
    }

    pub(crate) fn attribute_name(&self, class: ObjectClassHandle, attribute: AttributeHandle) -> Result<String> {
        let class = ClassId::of(self.valid_class(class)?.handle());
        if self.model.fom.attribute(attribute).is_none() {
            refuse!(InvalidAttributeHandle, "{attribute} is no attribute's handle; use getAttributeHandle");
        }
        let bit = self.model.bit(class, attribute).ok_or_else(|| self.model.not_defined(class, attribute))?;
        Ok(self.model.attribute(class, bit).name().into())
    }

    pub(crate) fn available_dimensions(&self, class: ObjectClassHandle) -> Result<Vec<DimensionHandle>> {
        let Some((class, attribute)) = extensions::split_class_attribute(class) else {
            return Ok(self.valid_class(class)?.dimensions().to_vec());
        };
        self.attribute_name(class, attribute)?;
        Ok(self.model.fom.attribute_dimensions(class, attribute).unwrap_or_default().to_vec())
    }

    pub(crate) fn parameter_name(&self, class: InteractionClassHandle, parameter: ParameterHandle) -> Result<String> {
        let class = self.valid_interaction(class)?;
        let Some(found) = self.model.fom.parameter(parameter) else {
            refuse!(InvalidParameterHandle, "{parameter} is no parameter's handle; use getParameterHandle");
        };
        self.check_parameter(class, parameter)?;
        Ok(found.name().into())
    }

    pub(crate) fn check_parameter(&self, class: &InteractionClass, parameter: ParameterHandle) -> Result<()> {
        if !class.has_parameter(parameter) {
            let name = self.model.fom.parameter(parameter).map_or(parameter.to_string(), |found| found.name().into());
            refuse!(
                InteractionParameterNotDefined,
                "{} has no parameter {name}; use getParameterHandle with this class",
                class.path()
            );
        }
        Ok(())
    }

    pub(crate) fn transportation_name(&self, handle: TransportationTypeHandle) -> Result<String> {
        self.model.defined_transportation(handle)?;
        Ok(self.model.fom.transportation(handle).map(|found| found.name().into()).unwrap_or_default())
    }

    pub(crate) fn update_rate_value(&self, name: &str) -> Result<f64> {
        Ok(self.model.rate(Some(name))?.map_or(0.0, |rate| self.model.hertz(Some(rate))))
    }

    pub(crate) fn update_rate_of(&self, Selection { member, id, attributes }: Selection) -> Result<f64> {
        let (_, class) = self.known(member, id.handle())?;
        let subscription = self.declarations[Topic::Object(class)].subscribers.get(&member);
        let rate = subscription.and_then(|subscription| subscription.rate(&attributes, &self.model));
        Ok(rate.map_or(0.0, |rate| self.model.hertz(Some(rate))))
    }

    pub(crate) fn normalize_object(&self, object: ObjectInstanceHandle) -> Result<u32> {
        match ObjectId::of(object).0 {
            number if (1..=self.objects.table.issued).contains(&number) => Ok(number),
            _ => refuse!(InvalidObjectInstanceHandle, "no object of {:?} has had the handle {object}", self.name),
        }
    }
}

pub(crate) fn order_type(name: &str) -> Result<OrderType> {
    let found = OrderType::ALL.iter().find(|order| order.name().eq_ignore_ascii_case(name));
    found
        .copied()
        .ok_or_else(|| exception!(InvalidOrderName, "there is no order type {name:?}; use Receive or TimeStamp"))
}
