//! The operations of the API: those of the catalogue, and the irregular ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use wshla_api::Service;
use wshla_api::catalogue::{FieldEncoding, SoapForm};

use super::helper::Helper;
use super::irregular;
use crate::binding::named::{Field, Record, Shape, call_shapes, result_shape, unknown};

pub static OPERATIONS: LazyLock<BTreeMap<String, Operation>> = LazyLock::new(|| {
    let forms =
        Service::ALL.iter().flat_map(|&service| service.signature().soap.iter().map(move |form| (service, form)));
    let all = forms.map(|(service, form)| Operation::regular(service, form)).chain(irregular::operations());
    all.map(|operation| (operation.name.clone(), operation)).collect()
});

pub const TIME_QUERY: &Shape = &Shape::Record(&Record {
    name: "TimeQueryReturn",
    fields: &[
        Field { json: "", soap: "timeIsValid", shape: &Shape::Flag },
        Field { json: "", soap: "logicalTime", shape: &Shape::Optional(&Shape::Time) },
    ],
    is_partial: false,
});

pub struct Operation {
    pub name: String,
    pub elements: Vec<Part>,
    pub result: Option<Part>,
    /// The names of its exceptions.
    pub faults: Vec<&'static str>,
    pub action: Action,
}

/// A child element of a request, a response or a callback.
pub struct Part {
    pub name: String,
    pub shape: &'static Shape,
    pub is_nillable: bool,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each operation, made once")]
pub enum Action {
    Service(Service, &'static SoapForm),
    Connect,
    Evoke,
    EnableCallbacks(bool),
    Helper(Helper),
}

impl Part {
    pub fn new(name: impl Into<String>, shape: &'static Shape) -> Self {
        Self::spelt(name, shape, FieldEncoding::Plain)
    }

    fn spelt(name: impl Into<String>, shape: &'static Shape, encoding: FieldEncoding) -> Self {
        let (shape, is_nillable) = match (shape, encoding) {
            (Shape::Optional(shape), _) => (*shape, encoding != FieldEncoding::Required),
            (Shape::List(list), FieldEncoding::Single) => (list.item, false),
            _ => (shape, encoding == FieldEncoding::Omissible),
        };
        Self { name: name.into(), shape, is_nillable }
    }

    /// The elements of a form whose arguments have these shapes.
    pub fn all_of(form: &SoapForm, shapes: &[&'static Shape]) -> Vec<Self> {
        form.elements.iter().map(|(name, field)| Self::spelt(*name, shapes[field.position], field.encoding)).collect()
    }
}

pub fn fault_names(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
}

impl Operation {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        OPERATIONS.get(name).ok_or_else(|| unknown("operation", name, OPERATIONS.keys().map(String::as_str)))
    }

    fn regular(service: Service, form: &'static SoapForm) -> Self {
        let result = match (service, result_shape(service)) {
            (_, Shape::Nothing) => None,
            (Service::JoinFederationExecution, _) => Some(&Shape::Text),
            (Service::QueryGalt | Service::QueryLits, _) => Some(TIME_QUERY),
            (_, shape) => Some(shape),
        };
        // This one form of its service names no attribute.
        let applies = |fault: &&str| (form.name, *fault) != ("unsubscribeObjectClass", "AttributeNotDefined");
        Self {
            name: form.name.into(),
            elements: Part::all_of(form, &call_shapes(service)),
            result: result.map(|shape| Part::new(form.result, shape)),
            faults: fault_names(service.soap_faults().filter(applies)),
            action: Action::Service(service, form),
        }
    }
}
