//! The operations that the Federate Protocol leaves to its clients, or has in another form.

use wshla_api::catalogue::Precondition;
use wshla_api::*;

use super::helper::{Helper, Kind};
use super::operation::{Action, Operation, Part, fault_names};
use crate::binding::named::{Argument, Shape};

fn operation(
    name: impl Into<String>,
    elements: Vec<Part>,
    result: Option<&'static Shape>,
    (own, general): (&[ExceptionKind], Precondition),
    action: Action,
) -> Operation {
    let (name, faults) =
        (name.into(), fault_names(own.iter().chain(general.exceptions()).map(|kind| kind.name_in(Edition::Evolved))));
    Operation { result: result.map(|shape| Part::new(format!("{name}Return"), shape)), name, elements, faults, action }
}

impl Operation {
    fn with_result_named(mut self, name: String) -> Self {
        self.result.iter_mut().for_each(|result| result.name.clone_from(&name));
        self
    }
}

pub fn operations() -> Vec<Operation> {
    use ExceptionKind::*;
    use Precondition::{Membership, Nothing};
    let connect_faults: Vec<_> = Service::Connect.exceptions().collect();
    let text = |name| Part::new(name, &Shape::Text);
    let held = (&[SaveInProgress, RestoreInProgress][..], Nothing);
    let mut all = vec![
        operation("connect", vec![text("localSettingsDesignator")], None, (&connect_faults, Nothing), Action::Connect),
        operation(
            "evokeMultipleCallbacks",
            vec![Part::new("maximumCallbackCount", &Shape::Number)],
            // The WSDL and the response both write this result in a way of their own.
            Some(&Shape::Nothing),
            (&[CallNotAllowedFromWithinCallback], Nothing),
            Action::Evoke,
        ),
        operation("enableCallbacks", Vec::new(), None, held, Action::EnableCallbacks(true)),
        operation("disableCallbacks", Vec::new(), None, held, Action::EnableCallbacks(false)),
        operation(
            "getAvailableDimensionsForClassAttribute",
            vec![text("objectClassDesignator"), text("attributeDesignator")],
            Some(Vec::<DimensionHandle>::SHAPE),
            (&[AttributeNotDefined, InvalidAttributeHandle, InvalidObjectClassHandle], Membership),
            Action::Helper(Helper::AttributeDimensions),
        ),
    ];
    all.extend(switches().chain(handle_helpers()).chain(time_helpers()));
    all
}

fn switches() -> impl Iterator<Item = Operation> {
    let all = Service::ALL.iter().flat_map(|service| [(service, "enable", true), (service, "disable", false)]);
    all.filter_map(|(service, verb, state)| {
        let (get, set, already) = service.advisory_switch(state)?;
        let (name, helper) = (service.name().replacen("set", verb, 1), Helper::Switch { get, set, state, already });
        Some(operation(name, Vec::new(), None, (&[already], Precondition::Running), Action::Helper(helper)))
    })
}

fn handle_helpers() -> impl Iterator<Item = Operation> {
    use ExceptionKind::*;
    let kinds = [
        (Kind::ObjectClass, None, "objectClassDesignator", InvalidObjectClassHandle),
        (Kind::InteractionClass, None, "interactionClassDesignator", InvalidInteractionClassHandle),
        (Kind::ObjectInstance, None, "objectInstanceDesignator", InvalidObjectInstanceHandle),
        (Kind::Attribute, Some("objectClassDesignator"), "attributeDesignator", InvalidAttributeHandle),
        (Kind::Parameter, Some("interactionClassDesignator"), "parameterDesignator", InvalidParameterHandle),
        (Kind::Dimension, None, "dimensionDesignator", InvalidDimensionHandle),
        (Kind::Federate, None, "federateDesignator", InvalidFederateHandle),
    ];
    kinds.into_iter().flat_map(|(kind, class, designator, invalid)| {
        let elements = |last| class.map(|class| Part::new(class, &Shape::Text)).into_iter().chain([last]).collect();
        let encode = operation(
            format!("encode{kind:?}Handle"),
            elements(Part::new(designator, &Shape::Text)),
            Some(&Shape::Handle),
            (&[invalid], Precondition::Connection),
            Action::Helper(Helper::EncodeHandle(kind)),
        );
        let decode = operation(
            format!("decode{kind:?}Handle"),
            elements(Part::new("encodedHandle", &Shape::Handle)),
            Some(&Shape::Text),
            (&[CouldNotDecode], Precondition::Membership),
            Action::Helper(Helper::DecodeHandle(kind)),
        );
        [
            encode,
            if kind == Kind::ObjectClass { decode.with_result_named(format!("{designator}Return")) } else { decode },
        ]
    })
}

fn time_helpers() -> impl Iterator<Item = Operation> {
    let types: [(_, &'static Shape); 2] = [(TimeType::Integer64, &Shape::Number), (TimeType::Float64, &Shape::Real)];
    types.into_iter().flat_map(|(time_type, number)| {
        let time = time_type.name();
        let helper = |name: String, (argument, from), to, own, helper| {
            operation(
                name,
                vec![Part::new(argument, from)],
                Some(to),
                (own, Precondition::Connection),
                Action::Helper(helper),
            )
        };
        let coders = [(time.to_owned(), "Encoded"), (format!("{time}Interval"), "encoded")].map(|(name, encoded)| {
            let (argument, decoder) = ((format!("{encoded}{name}"), &Shape::Handle), Helper::DecodeTime(time_type));
            [
                helper(format!("decode{name}"), argument, number, &[ExceptionKind::CouldNotDecode][..], decoder),
                helper(format!("encode{name}"), (name, number), &Shape::Time, &[], Helper::EncodeTime),
            ]
        });
        let steps =
            [("increase", LogicalTime::next as fn(_) -> _), ("decrease", LogicalTime::previous)].map(|(verb, step)| {
                helper(format!("{verb}{time}ByEpsilon"), (time.into(), number), number, &[], Helper::Epsilon(step))
                    .with_result_named(format!("{time}Return"))
            });
        coders.into_iter().flatten().chain(steps)
    })
}
