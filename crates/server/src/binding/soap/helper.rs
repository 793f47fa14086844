//! The operations that are no service of the RTI. On the Federate Protocol, clients do these themselves.

use wshla_api::*;
use wshla_engine::CallId;

use super::operation::Operation;
use crate::backend::{AnyHandle, Namespace};
use crate::binding::named::{Datum, Scope};
use crate::proxy::Proxy;

#[expect(clippy::large_enum_variant, reason = "there is one for each operation, made once")]
pub enum Helper {
    /// Turns an advisory switch to a state that it is not in.
    Switch {
        get: Call,
        set: Call,
        state: bool,
        already: ExceptionKind,
    },
    AttributeDimensions,
    EncodeHandle(Kind),
    DecodeHandle(Kind),
    EncodeTime,
    DecodeTime(TimeType),
    Epsilon(fn(LogicalTime) -> Result<LogicalTime>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    ObjectClass,
    InteractionClass,
    ObjectInstance,
    Attribute,
    Parameter,
    Dimension,
    Federate,
}

fn as_time(datum: &Datum<'_>) -> LogicalTime {
    match *datum {
        Datum::Number(whole) => whole.into(),
        Datum::Real(real) => real.into(),
        _ => unreachable!("it was read as a number"),
    }
}

fn as_number(time: LogicalTime) -> Datum<'static> {
    match time {
        LogicalTime::Integer(whole) => Datum::Number(whole),
        LogicalTime::Float(real) => Datum::Real(real),
    }
}

fn text_of<'a>(datum: &'a Datum<'_>) -> &'a str {
    if let Datum::Text(text) = datum { text } else { "" }
}

fn undecodable(kind: Kind) -> Exception {
    exception!(CouldNotDecode, "these bytes are no {kind:?} handle of this federation")
}

impl Helper {
    pub async fn run(
        &self,
        proxy: &mut Proxy,
        operation: &Operation,
        given: &[Datum<'_>],
        id: Option<CallId>,
    ) -> Result<Datum<'static>> {
        if !proxy.is_connected() {
            return Err(proxy.not_joined());
        }
        if let Self::Switch { get, set, state, already } = self {
            if proxy.call_named(get.clone(), None).await?.0 == Reply::Flag(*state) {
                return Err(Exception::new(
                    *already,
                    format!("the switch is already {}", if *state { "on" } else { "off" }),
                ));
            }
            return proxy.call_named(set.clone(), id).await.map(|_| Datum::Nil);
        }
        let allows = |kind: ExceptionKind| operation.faults.contains(&kind.name_in(Edition::Evolved));
        let mut scope = Scope::new(proxy, &allows);
        let text = |index: usize| text_of(&given[index]);
        let bytes = if let Some(Datum::Bytes(bytes)) = given.last() { &**bytes } else { &[] };
        Ok(match *self {
            Self::Switch { .. } => Datum::Nil,
            Self::AttributeDimensions => {
                let (class, attribute, fom) = (scope.object_class(text(0))?, scope.attribute(text(1))?, scope.fom()?);
                let lacking = || exception!(AttributeNotDefined, "{} has no attribute {}", text(0), text(1));
                let dimensions = fom.attribute_dimensions(class, attribute).ok_or_else(lacking)?;
                let names = dimensions.iter().filter_map(|dimension| fom.dimension(*dimension));
                Datum::List(names.map(|dimension| Datum::Text(dimension.name().to_owned().into())).collect())
            }
            // The bytes are those of the Federate Protocol, so that federates on either can exchange them.
            Self::EncodeHandle(kind) => {
                let name = text(given.len() - 1);
                let qualified = name.rsplit_once('.').filter(|_| matches!(kind, Kind::Attribute | Kind::Parameter));
                let (class, name) = qualified.unwrap_or((text(0), name));
                let handle: AnyHandle = scope.rti_handle(namespace(kind, &scope, class).await?, name).await?;
                Datum::Bytes(handle.as_bytes().to_vec().into())
            }
            Self::DecodeHandle(kind) => {
                let (membership, namespace) = (proxy.membership()?, namespace(kind, &scope, text(0)).await.ok());
                let (namespace, handle) = namespace.zip(Handle::from_bytes(bytes)).ok_or_else(|| undecodable(kind))?;
                Datum::Text(
                    membership.name_of_rti_handle(namespace, handle).await?.ok_or_else(|| undecodable(kind))?.into(),
                )
            }
            Self::EncodeTime => Datum::Time(as_time(&given[0])),
            Self::DecodeTime(time_type) => match bytes.try_into() {
                Ok(bytes) => as_number(time_type.decode(bytes)),
                Err(_) => return Err(exception!(CouldNotDecode, "an encoded time has 8 bytes, not {}", bytes.len())),
            },
            Self::Epsilon(step) => as_number(step(as_time(&given[0]))?),
        })
    }
}

/// `class` counts only for an attribute or a parameter.
async fn namespace(kind: Kind, scope: &Scope<'_>, class: &str) -> Result<Namespace> {
    Ok(match kind {
        Kind::ObjectClass => Namespace::ObjectClasses,
        Kind::InteractionClass => Namespace::InteractionClasses,
        Kind::ObjectInstance => Namespace::Objects,
        Kind::Attribute => Namespace::Attributes(scope.rti_handle(Namespace::ObjectClasses, class).await?),
        Kind::Parameter => Namespace::Parameters(scope.rti_handle(Namespace::InteractionClasses, class).await?),
        Kind::Dimension => Namespace::Dimensions,
        Kind::Federate => Namespace::Federates,
    })
}
