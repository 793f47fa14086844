//! Each argument type of the catalogue as a [`Datum`].

use std::borrow::Cow;
use std::convert::Infallible;

use smallvec::SmallVec;
use wshla_api::catalogue::{Describer, Fallible, Reader, Writer};
use wshla_api::*;
use wshla_fom::{Codec, Fom};

use super::{Datum, Field, List, Pairs, Payload, Record, Scope, Shape, View};
use crate::http::excerpt;

pub trait Argument: Sized {
    const SHAPE: &'static Shape;
    /// The names that the WSDL gives to a list of these, and to its items.
    const IN_LIST: (&'static str, &'static str) = ("", "");

    /// Only for the types that a call takes.
    fn from_datum(_: Datum<'_>, _: &mut Scope<'_>) -> Result<Self> {
        Err(misshapen())
    }

    /// Only for the types that a callback or a result has.
    fn to_datum<'a>(&'a self, _: View<'a>) -> Datum<'a> {
        Datum::Nil
    }
}

fn misshapen() -> Exception {
    exception!(RtiInternalError, "an argument does not have its shape")
}

/// Implements [`Argument`]. `from` matches the datum and makes the value; `to` does the reverse.
macro_rules! arguments {
    ($($type:ty: $shape:expr $(, in $list:literal as $item:literal)?
        $(, from ($pattern:pat, $scope:pat) => $from:expr)? $(, to ($this:pat, $view:pat) => $to:expr)?;)*) => {$(
        impl Argument for $type {
            const SHAPE: &'static Shape = &$shape;
            $(const IN_LIST: (&'static str, &'static str) = ($list, $item);)?

            $(fn from_datum(datum: Datum<'_>, $scope: &mut Scope<'_>) -> Result<Self> {
                #[allow(irrefutable_let_patterns)]
                let $pattern = datum else { return Err(misshapen()) };
                $from
            })?

            $(fn to_datum<'a>(&'a self, $view: View<'a>) -> Datum<'a> {
                let $this = self;
                $to
            })?
        }
    )*};
}

fn name_of<'a, T>(found: Option<&'a T>, name: fn(&'a T) -> &'a str) -> Datum<'a> {
    Datum::text(found.map_or("", name))
}

arguments! {
    (): Shape::Nothing;
    bool: Shape::Flag, from (Datum::Flag(flag), _) => Ok(flag), to (flag, _) => Datum::Flag(*flag);
    u32: Shape::Number,
        from (Datum::Number(number), _) => number.try_into()
            .map_err(|_| exception!(InvalidRangeBound, "a bound lies between 0 and {}, but {number} does not", u32::MAX)),
        to (number, _) => Datum::Number((*number).into());
    f64: Shape::Real, to (real, _) => Datum::Real(*real);
    String: Shape::Text, in "ObjectInstanceNameSet" as "objectInstanceName",
        from (Datum::Text(text), _) => Ok(text.into()), to (text, _) => Datum::text(text);
    Tag: Shape::Tag, from (Datum::Bytes(bytes), _) => Ok(Tag::from(&bytes)), to (tag, _) => Datum::Bytes(Cow::Borrowed(tag));
    bytes::Bytes: Shape::Tag, from (Datum::Bytes(bytes), _) => Ok(bytes.into_owned().into());
    FomModule: Shape::Module, in "FomDocumentDesignatorSet" as "fomModule", from (Datum::Module(module), _) => Ok(module);

    ObjectClassHandle: Shape::Class,
        from (Datum::Text(name), scope) => scope.object_class(&name),
        to (class, view) => name_of(view.names.fom().object_class(*class), |class| class.full_name());
    InteractionClassHandle: Shape::Class,
        from (Datum::Text(name), scope) => scope.interaction_class(&name),
        to (class, view) => name_of(view.names.fom().interaction_class(*class), |class| class.full_name());
    AttributeHandle: Shape::Text, in "AttributeDesignatorSet" as "attributeDesignator",
        from (Datum::Text(name), scope) => scope.attribute(&name),
        to (attribute, view) => name_of(view.names.fom().attribute(*attribute), |attribute| attribute.name());
    ParameterHandle: Shape::Text,
        from (Datum::Text(name), scope) => scope.parameter(&name),
        to (parameter, view) => name_of(view.names.fom().parameter(*parameter), |parameter| parameter.name());
    DimensionHandle: Shape::Text, in "DimensionDesignatorSet" as "dimensionDesignator",
        from (Datum::Text(name), scope) => scope.dimension(&name),
        to (dimension, view) => name_of(view.names.fom().dimension(*dimension), |dimension| dimension.name());
    TransportationTypeHandle: Shape::Text,
        from (Datum::Text(name), scope) => scope.transportation(&name),
        to (handle, view) => name_of(view.names.fom().transportation(*handle), |found| found.name());
    ObjectInstanceHandle: Shape::Text,
        from (Datum::Text(name), scope) => scope.object(&name), to (_, view) => Datum::text(view.names.object());
    FederateHandle: Shape::Text, in "FederateDesignatorSet" as "federateDesignator",
        from (Datum::Text(name), scope) => scope.federate(&name),
        to (federate, view) => Datum::text(view.names.federate(*federate));
    RegionHandle: Shape::Handle, in "RegionDesignatorSet" as "regionDesignator",
        from (Datum::Bytes(bytes), scope) => scope.opaque(&bytes, &[ExceptionKind::InvalidRegion]),
        to (region, _) => Datum::Bytes(region.as_bytes().into());
    MessageRetractionHandle: Shape::Handle,
        from (Datum::Bytes(bytes), scope) => scope.opaque(&bytes, &[ExceptionKind::InvalidMessageRetractionHandle]),
        to (retraction, _) => Datum::Bytes(retraction.as_bytes().into());

    LogicalTime: Shape::Time,
        from (datum, scope) => time(datum, scope, ExceptionKind::InvalidLogicalTime), to (time, _) => Datum::Time(*time);
    LogicalTimeInterval: Shape::Time,
        from (datum, scope) => time(datum, scope, ExceptionKind::InvalidLookahead).map(Self),
        to (interval, _) => Datum::Time(interval.0);
    TimeType: Shape::Text, to (time_type, _) => Datum::text(time_type.name());
    Retraction: Shape::Optional(&Shape::Handle), to (Retraction(handle), view) => handle.to_datum(view);
    TimeQuery: Shape::Optional(&Shape::Time), to (TimeQuery(time), view) => time.to_datum(view);
    ConveyedRegion: Shape::Region, in "RegionDesignatorSet" as "regionDesignator", to (ranges, view) => {
        let range = |range: &'a DimensionRange| {
            let DimensionRange { dimension, bounds } = range;
            Datum::List(vec![dimension.to_datum(view), bounds.lower.to_datum(view), bounds.upper.to_datum(view)])
        };
        Datum::List(ranges.iter().map(range).collect())
    };

    AttributeValues: Shape::Values(&Pairs {
            set_type: "AttributeDesignatorValuePairSet",
            pair_type: "AttributeDesignatorValuePair",
            pair: "attributeDesignatorValuePair",
            name: "attributeDesignator",
            value: "attributeValue",
        }),
        from (Datum::Values(pairs), scope) => encode(pairs, scope, Fom::attribute_codec),
        to (values, view) => decode(values, view, Fom::attribute_codec, |fom, handle| Some(fom.attribute(handle)?.name()));
    ParameterValues: Shape::Values(&Pairs {
            set_type: "ParameterDesignatorValuePairSet",
            pair_type: "ParameterDesignatorValuePair",
            pair: "parameterDesignatorValuePair",
            name: "parameterDesignator",
            value: "parameterValue",
        }),
        from (Datum::Values(pairs), scope) => encode(pairs, scope, Fom::parameter_codec),
        to (values, view) => decode(values, view, Fom::parameter_codec, |fom, handle| Some(fom.parameter(handle)?.name()));
}

type CodecOf<H> = fn(&Fom, H, Edition) -> Option<Codec<'_>>;

fn encode<H: Handle + Argument>(
    pairs: Vec<(Cow<'_, str>, Payload<'_>)>,
    scope: &mut Scope<'_>,
    codec: CodecOf<H>,
) -> Result<Values<H>> {
    let edition = scope.proxy.settings.edition;
    let encoded = pairs.into_iter().map(|(name, payload)| {
        let handle = H::from_datum(Datum::text(&name), scope)?;
        match payload {
            Payload::Bytes(bytes, _) => Ok((handle, bytes)),
            Payload::Json(json) => {
                let codec = codec(scope.fom()?, handle, edition).expect("the FOM issued the handle");
                Ok((handle, codec.to_bytes(json).map_err(|fault| fault.within(&name))?.into()))
            }
        }
    });
    encoded.collect()
}

fn decode<'a, H: Handle>(
    values: &'a Values<H>,
    view: View<'a>,
    codec: CodecOf<H>,
    name: fn(&Fom, H) -> Option<&str>,
) -> Datum<'a> {
    let fom = view.names.fom();
    let pair = |(handle, bytes): (H, &'a [u8])| {
        (name(fom, handle).unwrap_or_default().into(), Payload::Bytes(bytes.into(), codec(fom, handle, view.edition)))
    };
    Datum::Values(values.iter().map(pair).collect())
}

fn time(datum: Datum<'_>, scope: &mut Scope<'_>, invalid: ExceptionKind) -> Result<LogicalTime> {
    match datum {
        Datum::Time(time) => Ok(time),
        Datum::Bytes(bytes) => match <[u8; 8]>::try_from(&*bytes) {
            Ok(bytes) => Ok(scope.proxy.settings.time_type.decode(bytes)),
            Err(_) => Err(Exception::new(invalid, format!("an encoded time has 8 bytes, not {}", bytes.len()))),
        },
        _ => Err(misshapen()),
    }
}

fn names<E: Enumeration>() -> Vec<&'static str> {
    E::ALL.iter().map(|value| value.name()).collect()
}

fn choice<E: Enumeration>(name: &str) -> Result<E> {
    let unknown = || format!("{:?} is no {}; use {}", excerpt(name), E::NAME, names::<E>().join(", "));
    E::named(name).ok_or_else(|| Exception::new(E::INVALID, unknown()))
}

macro_rules! choices {
    ($($type:ty),*) => { arguments! {$(
        $type: Shape::Choice(<$type>::NAME, names::<$type>),
            from (Datum::Text(name), _) => choice(&name), to (value, _) => Datum::text(value.name());
    )*}};
}

choices!(OrderType, ResignAction, ServiceGroup, SynchronizationPointFailureReason, SettingsResult);
choices!(SaveFailureReason, RestoreFailureReason, SaveStatus, RestoreStatus);

/// Each field has its type, and its names in JSON and in SOAP. They stand in SOAP's order.
macro_rules! records {
    ($($type:ident as $name:literal $(in $list:literal as $item:literal)? {
        $($field:ident: $field_type:ty = $json:literal $($soap:literal)?,)*
    })*) => { arguments! {$(
        $type: Shape::Record(&Record {
                name: $name,
                fields: &[$(Field { json: $json, soap: [$($soap,)? ""][0], shape: <$field_type>::SHAPE }),*],
                is_partial: matches!($name.as_bytes(), b"RtiConfiguration"),
            })
            $(, in $list as $item)?,
            from (Datum::List(fields), scope) => {
                let mut fields = fields.into_iter();
                Ok(Self { $($field: Argument::from_datum(fields.next().unwrap_or_default(), scope)?),* })
            },
            to (record, view) => Datum::List(vec![$(record.$field.to_datum(view)),*]);
    )*}};
}

records! {
    RtiConfiguration as "RtiConfiguration" {
        name: String = "name",
        address: String = "address",
        settings: String = "settings",
    }
    ConfigurationResult as "ConfigurationResult" {
        configuration_used: bool = "configurationUsed",
        address_used: bool = "addressUsed",
        settings: SettingsResult = "settings",
        message: String = "message",
    }
    Credentials as "Credentials" {
        kind: String = "type",
        data: bytes::Bytes = "data",
    }
    Joined as "Joined" {
        federate: FederateHandle = "federate",
        time_type: TimeType = "timeImplementation",
    }
    FederationInfo as "FederationExecutionInformation"
    in "FederationExecutionInformationSet" as "federationExecutionNameInformation" {
        name: String = "name" "federationExecutionName",
        time_implementation: String = "timeImplementation" "logicalTimeImplementationName",
    }
    MemberInfo as "MemberInformation" {
        name: String = "name",
        federate_type: String = "federateType",
    }
    FederateSaveStatus as "FederateDesignatorSaveStatusPair"
    in "FederateDesignatorSaveStatusPairList" as "federateDesignatorSaveStatusPair" {
        federate: FederateHandle = "federate" "federateDesignator",
        status: SaveStatus = "status" "saveStatus",
    }
    FederateRestoreStatus as "FederateDesignatorRestoreStatus"
    in "FederateDesignatorRestoreStatusList" as "federateDesignatorRestoreStatus" {
        before: FederateHandle = "before" "preRestoreFederateDesignator",
        after: FederateHandle = "after" "postRestoreFederateDesignator",
        status: RestoreStatus = "status" "restoreStatus",
    }
    RangeBounds as "RangeBounds" {
        upper: u32 = "upper" "upperRangeBound",
        lower: u32 = "lower" "lowerRangeBound",
    }
    AttributeRegions as "AttributeDesignatorSetRegionDesignatorSetPair"
    in "AttributeDesignatorSetRegionDesignatorSetPairList" as "attributeDesignatorSetRegionDesignatorSetPair" {
        attributes: Vec<AttributeHandle> = "attributes" "attributeDesignatorSet",
        regions: Vec<RegionHandle> = "regions" "regionDesignatorSet",
    }
}

impl<T: Argument> Argument for Option<T> {
    const SHAPE: &'static Shape = &Shape::Optional(T::SHAPE);

    fn from_datum(datum: Datum<'_>, scope: &mut Scope<'_>) -> Result<Self> {
        if let Datum::Nil = datum { Ok(None) } else { T::from_datum(datum, scope).map(Some) }
    }

    fn to_datum<'a>(&'a self, view: View<'a>) -> Datum<'a> {
        self.as_ref().map_or(Datum::Nil, |value| value.to_datum(view))
    }
}

impl<T: Argument> Argument for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List(&List { item: T::SHAPE, soap: T::IN_LIST });

    fn from_datum(datum: Datum<'_>, scope: &mut Scope<'_>) -> Result<Self> {
        let Datum::List(items) = datum else { return Err(misshapen()) };
        items.into_iter().map(|item| T::from_datum(item, scope)).collect()
    }

    fn to_datum<'a>(&'a self, view: View<'a>) -> Datum<'a> {
        Datum::List(self.iter().map(|item| item.to_datum(view)).collect())
    }
}

/// The arguments of a call, by position.
pub(super) struct Given<'a, 'b, 'c>(pub &'a mut [Datum<'b>], pub Scope<'c>);

impl Fallible for Given<'_, '_, '_> {
    type Error = Exception;
}

impl<T: Argument> Reader<T> for Given<'_, '_, '_> {
    fn read(&mut self, position: usize) -> Result<T> {
        T::from_datum(std::mem::take(&mut self.0[position]), &mut self.1)
    }
}

/// The arguments of a callback, by position.
pub type Data<'a> = SmallVec<[Datum<'a>; 10]>;

struct Shown<'a>(Data<'a>, View<'a>);

impl Fallible for Shown<'_> {
    type Error = Infallible;
}

impl<'a, T: Argument> Writer<'a, T> for Shown<'a> {
    fn write(&mut self, _: usize, value: &'a T) -> Result<(), Infallible> {
        self.0.push(value.to_datum(self.1));
        Ok(())
    }
}

pub fn arguments_of_callback<'a>(callback: &'a Callback, view: View<'a>) -> Data<'a> {
    let mut shown = Shown(Data::new(), view);
    let Ok(()) = callback.write(&mut shown);
    shown.0
}

pub fn datum_of_reply<'a>(reply: &'a Reply, view: View<'a>) -> Datum<'a> {
    let mut shown = Shown(Data::new(), view);
    let Ok(()) = reply.write(&mut shown);
    shown.0.pop().unwrap_or_default()
}

type Shapes = SmallVec<[&'static Shape; 10]>;

#[derive(Default)]
struct Described(Shapes);

impl<T: Argument> Describer<T> for Described {
    fn describe(&mut self, _: usize) {
        self.0.push(T::SHAPE);
    }
}

fn described(describe: impl FnOnce(&mut Described)) -> Shapes {
    let mut described = Described::default();
    describe(&mut described);
    described.0
}

pub fn call_shapes(service: Service) -> Shapes {
    described(|described| service.describe(described))
}

pub fn callback_shapes(kind: CallbackKind) -> Shapes {
    described(|described| kind.describe(described))
}

pub fn result_shape(service: Service) -> &'static Shape {
    described(|described| service.describe_result(described))[0]
}
