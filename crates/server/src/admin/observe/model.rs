//! A federation's FOM as JSON, to browse.

use schemars::JsonSchema;
use serde::Serialize;
use wshla_api::{DimensionHandle, Edition, Enumeration, OrderType, TransportationTypeHandle};
use wshla_fom::{DataType, Fom, InteractionClass, ObjectClass, Shape};

use crate::admin::registry::fom_of;
use crate::http::api::Json;
use crate::http::{Context, Failure, InPath};
use crate::runtime::run_blocking;

const EDITION: Edition = Edition::Hla4;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Model<'a> {
    modules: Vec<&'a str>,
    object_classes: Vec<Definition<'a>>,
    interaction_classes: Vec<Definition<'a>>,
    data_types: Vec<Definition<'a>>,
    dimensions: Vec<Dimension<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Dimension<'a> {
    name: &'a str,
    upper_bound: u32,
}

/// An object class, an interaction class or a data type.
#[derive(Serialize, JsonSchema)]
struct Definition<'a> {
    name: &'a str,
    /// Only a data type has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    kind: Option<&'a str>,
    semantics: Option<&'a str>,
    #[serde(flatten)]
    class: Option<ClassDetails<'a>>,
    #[serde(flatten)]
    delivery: Option<Delivery<'a>>,
    /// Without the inherited ones.
    members: Vec<DefinitionMember<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct ClassDetails<'a> {
    /// Null for a root class.
    parent: Option<&'a str>,
    dimensions: Vec<&'a str>,
}

/// How an attribute or an interaction is sent.
#[derive(Serialize, JsonSchema)]
struct Delivery<'a> {
    order: &'a str,
    transportation: Option<&'a str>,
}

/// An attribute, a parameter, or a part of a data type.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DefinitionMember<'a> {
    name: &'a str,
    data_type: Option<&'a str>,
    semantics: Option<String>,
    #[serde(flatten)]
    delivery: Option<Delivery<'a>>,
}

pub async fn serve(context: Context, name: InPath<String>) -> Result<Json<Model<'static>>, Failure> {
    let fom = fom_of(&context, &name?.0)?;
    Ok(run_blocking(move || Ok(model(&fom))).await?)
}

fn model(fom: &Fom) -> Json<Model<'static>> {
    let dimensions = fom.dimensions().iter().map(|one| Dimension { name: one.name(), upper_bound: one.upper_bound() });
    Json::new(Model {
        modules: fom.modules().iter().map(|module| module.name()).collect(),
        object_classes: fom.object_classes().iter().map(|class| object_class(fom, class)).collect(),
        interaction_classes: fom.interaction_classes().iter().map(|class| interaction_class(fom, class)).collect(),
        data_types: fom.data_types(EDITION).map(data_type).collect(),
        dimensions: dimensions.collect(),
    })
}

fn delivery(fom: &Fom, order: OrderType, transportation: TransportationTypeHandle) -> Option<Delivery<'_>> {
    Some(Delivery { order: order.name(), transportation: fom.transportation(transportation).map(|found| found.name()) })
}

fn dimensions<'a>(fom: &'a Fom, handles: &[DimensionHandle]) -> Vec<&'a str> {
    handles.iter().filter_map(|handle| Some(fom.dimension(*handle)?.name())).collect()
}

fn member<'a>(name: &'a str, data_type: Option<&'a str>, semantics: Option<&str>) -> DefinitionMember<'a> {
    DefinitionMember { name, data_type, semantics: semantics.map(String::from), delivery: None }
}

fn object_class<'a>(fom: &'a Fom, class: &'a ObjectClass) -> Definition<'a> {
    let all = class.attributes().iter().filter_map(|handle| fom.attribute(*handle));
    let own = all.filter(|attribute| attribute.class() == class.handle()).map(|attribute| DefinitionMember {
        delivery: delivery(fom, attribute.order(), attribute.transportation()),
        ..member(attribute.name(), attribute.data_type(EDITION), attribute.semantics())
    });
    let parent = class.parent().and_then(|parent| fom.object_class(parent)).map(ObjectClass::path);
    Definition {
        name: class.path(),
        kind: None,
        semantics: class.semantics(),
        class: Some(ClassDetails { parent, dimensions: dimensions(fom, class.dimensions()) }),
        delivery: None,
        members: own.collect(),
    }
}

fn interaction_class<'a>(fom: &'a Fom, class: &'a InteractionClass) -> Definition<'a> {
    let all = class.parameters().iter().filter_map(|handle| fom.parameter(*handle));
    let own = all.filter(|parameter| parameter.class() == class.handle());
    let parent = class.parent().and_then(|parent| fom.interaction_class(parent)).map(InteractionClass::path);
    Definition {
        name: class.path(),
        kind: None,
        semantics: class.semantics(),
        class: Some(ClassDetails { parent, dimensions: dimensions(fom, class.dimensions()) }),
        delivery: delivery(fom, class.order(), class.transportation()),
        members: own.map(|one| member(one.name(), one.data_type(EDITION), one.semantics())).collect(),
    }
}

fn data_type(data_type: &DataType) -> Definition<'_> {
    let (kind, members) = match &data_type.shape {
        Shape::Basic { size, endian } => {
            ("basic", vec![member("bits", None, size.as_deref()), member("endian", None, endian.as_deref())])
        }
        Shape::Simple { representation } => ("simple", vec![member("representation", representation.as_deref(), None)]),
        Shape::Reference { representation } => {
            ("reference", vec![member("representation", representation.as_deref(), None)])
        }
        Shape::Enumerated { enumerators, .. } => {
            ("enumerated", enumerators.iter().map(|one| member(&one.name, None, Some(&one.values))).collect())
        }
        Shape::Array { element, cardinality, .. } => {
            ("array", vec![member("element", element.as_deref(), cardinality.as_deref())])
        }
        Shape::FixedRecord { fields, .. } => {
            ("record", fields.iter().map(|one| member(&one.name, one.data_type.as_deref(), one.semantics())).collect())
        }
        Shape::VariantRecord { discriminant, discriminant_type, alternatives, .. } => {
            let name = discriminant.as_deref().unwrap_or_default();
            let first = member(name, discriminant_type.as_deref(), Some("The discriminant"));
            let rest = alternatives.iter().map(|one| {
                let semantics = format!("For {}", one.enumerators.join(", "));
                member(one.name.as_deref().unwrap_or_default(), one.data_type.as_deref(), Some(&semantics))
            });
            ("variant", [first].into_iter().chain(rest).collect())
        }
    };
    let (name, semantics) = (&data_type.name, data_type.semantics());
    Definition { name, kind: Some(kind), semantics, class: None, delivery: None, members }
}
