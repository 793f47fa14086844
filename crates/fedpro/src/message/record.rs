//! The protobuf encoding of each record type.

use wshla_api::protobuf::{self, Content};
use wshla_api::*;

use super::Encoded;
use super::field::{Context, DecodeError, Decoded, Field, Item};

/// Records whose members are fields 1, 2, 3 and so on.
macro_rules! records {
    ($($type:ident { $($member:ident),* })*) => {$(
        impl Field for $type {
            fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
                let [$($member),*] = protobuf::fields(content.bytes()?)?;
                Ok(Self { $($member: Field::decode($member, context)?),* })
            }

            fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
                let mut numbers = 1..;
                out.put_nested(number, |out| {
                    $(self.$member.put(numbers.next().unwrap_or_default(), out)?;)*
                    Ok(())
                })
            }
        }

        impl Item for $type {}
    )*};
}

records! {
    RtiConfiguration { name, address, settings }
    ConfigurationResult { configuration_used, address_used, settings, message }
    Credentials { kind, data }
    Joined { federate, time_type }
    FederationInfo { name, time_implementation }
    MemberInfo { name, federate_type }
    FederateSaveStatus { federate, status }
    FederateRestoreStatus { before, after, status }
    RangeBounds { lower, upper }
    DimensionRange { dimension, bounds }
    AttributeRegions { attributes, regions }
}

impl Field for TimeType {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        Self::named(&String::decode(content, context)?).map_err(DecodeError::Exception)
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        self.name().to_owned().put(number, out)
    }
}

impl Field for FomModule {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        Ok(match protobuf::fields(content.bytes()?)? {
            [Content::Absent, Content::Absent, url] => Self::Designator(Field::decode(url, context)?),
            [Content::Absent, zipped, _] => Self::Zipped(Field::decode(zipped, context)?),
            [file, ..] => {
                let [name, content] = protobuf::fields(file.bytes()?)?;
                Self::File { name: Field::decode(name, context)?, content: Field::decode(content, context)? }
            }
        })
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.put_nested(number, |out| match self {
            Self::File { name, content } => out.put_nested(1, |out| name.put(1, out).and(content.put(2, out))),
            Self::Zipped(archive) => archive.put(2, out),
            Self::Designator(url) => url.put(3, out),
        })
    }
}

impl Item for FomModule {}

/// Reads a flag, and a value that counts only if the flag is set.
fn decode_if_valid<T: Field>(content: Content<'_>, context: &Context<'_>) -> Decoded<Option<T>> {
    let [valid, value] = protobuf::fields(content.bytes()?)?;
    bool::decode(valid, context)?.then(|| T::decode(value, context)).transpose()
}

impl Field for Retraction {
    #[inline]
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        decode_if_valid(content, context).map(Self)
    }

    // Pitch's C++ client ignores the flag, so an invalid handle must be left out.
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.put_nested(number, |out| self.0.is_some().put(1, out).and(self.0.put(2, out)))
    }
}

impl Field for TimeQuery {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        decode_if_valid(content, context).map(Self)
    }

    // Pitch's C++ client decodes the time even when it is flagged invalid, so there must be one.
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.put_nested(number, |out| self.0.is_some().put(1, out).and(self.0.unwrap_or_default().put(2, out)))
    }
}
