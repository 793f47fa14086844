//! The service catalogue: every service and callback, declared once.
//!
//! [`Call`], [`Reply`] and [`Callback`] are generated from the two tables here, and so is a [`Signature`] for each
//! entry. A binding implements [`Reader`], [`Writer`] and [`Describer`] for the few dozen argument types, and thereby
//! supports every service.
//!
//! An entry gives the Rust name (then `= "name"` if the standard's is not the same in lower camel case), the arguments
//! and the result, followed by:
//!
//! - `needs`: the [`Precondition`] of a service, which implies its general exceptions, and `throws`: its other ones.
//! - `wire N(arguments)`: one form in the Federate Protocol, as field `N` of `CallRequest` or `CallbackRequest`. The
//!   arguments are the form's fields 1, 2, 3 and so on. `if flag` says that using the form sets that flag to true.
//!   Smaller forms come first.
//! - `soap operation(element: argument, ...)`: one form in the 2010 Web Services API. `-> name` gives the element of
//!   the result, where it is not `operationReturn`.
//!
//! An argument that a form lacks has its default value. `as` marks a field that differs from its argument, and
//! names the [`FieldEncoding`] that says how.

mod declared;
mod reply;
mod serialize;
mod services;
mod signature;

pub use callbacks::{Callback, CallbackKind};
pub use reply::{FromReply, Reply};
pub use signature::*;

use crate::*;

/// Reads values of one argument type. A binding implements it for every type.
pub trait Reader<T>: Fallible {
    /// Reads the argument at this position of the [`Signature`]. A result has position 0.
    fn read(&mut self, position: usize) -> Result<T, Self::Error>;
}

/// Writes values of one argument type. A binding implements it for every type.
pub trait Writer<'a, T>: Fallible {
    /// Writes the argument at this position of the [`Signature`]. A result has position 0.
    fn write(&mut self, position: usize, value: &'a T) -> Result<(), Self::Error>;
}

/// Changes values of one argument type in place.
pub trait Editor<T> {
    fn edit(&mut self, value: &mut T);
}

/// Implements [`Editor`] for each listed type, and for an `Option` or a `Vec` of any type that it edits.
#[macro_export]
macro_rules! editors {
    (for $editor:ty, |$this:ident, $value:ident| $($($type:ty),+ => $edit:expr;)*) => {
        $($(impl $crate::catalogue::Editor<$type> for $editor {
            #[allow(unused_variables)]
            fn edit(&mut self, $value: &mut $type) {
                let $this = self;
                $edit;
            }
        })+)*
        $crate::editors!(each in Option for $editor);
        $crate::editors!(each in Vec for $editor);
    };
    (each in $container:ident for $editor:ty) => {
        impl<T> $crate::catalogue::Editor<$container<T>> for $editor where Self: $crate::catalogue::Editor<T> {
            fn edit(&mut self, values: &mut $container<T>) {
                values.iter_mut().for_each(|value| self.edit(value));
            }
        }
    };
}

/// Is told the type of each argument, to make a schema or a manual.
pub trait Describer<T> {
    /// Notes that the argument at this position of the [`Signature`] has type `T`. A result has position 0.
    fn describe(&mut self, position: usize);
}

/// The error type that a [`Reader`] or [`Writer`] has for all argument types.
pub trait Fallible {
    type Error;
}

/// Generates what services and callbacks have in common: the message, its kind, and the visitors over its arguments.
macro_rules! messages {
    ($(#[$message_doc:meta])* $Message:ident, $(#[$kind_doc:meta])* $Kind:ident, $kind:ident;
     $($group:ident $(#[doc = $doc:literal])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),*) {
        $(wire $number:literal ($($field:ident $(as $field_encoding:ident)?),* $(,)?) $(if $flag:ident)?)*
        $(soap $operation:ident ($($element:ident: $source:ident $(as $element_encoding:ident)?),* $(,)?)
            $(-> $result:ident)?)*
    })*) => {
        $(#[$message_doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $Message { $($(#[doc = $doc])* $name { $($argument: $type),* },)* }

        $(#[$kind_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $Kind { $($(#[doc = $doc])* $name,)* }

        #[allow(non_camel_case_types, unused_mut, unused_variables)]
        impl $Message {
            #[inline]
            pub fn $kind(&self) -> $Kind {
                match self { $(Self::$name { .. } => $Kind::$name,)* }
            }

            /// Builds a message from its arguments, which are read in the order of its signature.
            #[inline]
            pub fn read<R>(kind: $Kind, reader: &mut R) -> Result<Self, R::Error>
            where R: Fallible $($(+ Reader<$type>)*)* {
                let mut positions = 0..usize::MAX;
                let mut next = || positions.next().unwrap_or_default();
                Ok(match kind {
                    $($Kind::$name => Self::$name { $($argument: Reader::<$type>::read(reader, next())?),* },)*
                })
            }

            /// Hands each argument to the writer, in the order of the signature.
            #[inline]
            pub fn write<'a, W>(&'a self, writer: &mut W) -> Result<(), W::Error>
            where W: Fallible $($(+ Writer<'a, $type>)*)* {
                let mut positions = 0..usize::MAX;
                let mut next = || positions.next().unwrap_or_default();
                match self {
                    $(Self::$name { $($argument),* } => { $(Writer::<$type>::write(writer, next(), $argument)?;)* })*
                }
                Ok(())
            }

            /// Hands each argument to the editor, in the order of the signature.
            pub fn edit<E>(&mut self, editor: &mut E) where E: Sized $($(+ Editor<$type>)*)* {
                match self { $(Self::$name { $($argument),* } => { $(Editor::<$type>::edit(editor, $argument);)* })* }
            }
        }

        impl $Kind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            #[inline]
            pub fn signature(self) -> &'static Signature {
                static SIGNATURES: &[Signature] = &[$({
                    #[allow(non_camel_case_types, dead_code)]
                    enum Position { $($argument),* }
                    Signature {
                        name: [$($spelt,)? pastey::paste!(stringify!([<$name:lower_camel>]))][0],
                        group: ServiceGroup::$group,
                        description: concat!($($doc),*).trim_ascii(),
                        arguments: &[$(pastey::paste!(stringify!([<$argument:lower_camel>]))),*],
                        wire: &[$(WireForm {
                            number: $number,
                            fields: &[$(Field {
                                position: Position::$field as usize,
                                encoding: [$(FieldEncoding::$field_encoding,)? FieldEncoding::Plain][0],
                            }),*],
                            flag: [$(Some(Position::$flag as usize),)? None][0],
                        }),*],
                        soap: &[$(SoapForm {
                            name: stringify!($operation),
                            elements: &[$((stringify!($element), Field {
                                position: Position::$source as usize,
                                encoding: [$(FieldEncoding::$element_encoding,)? FieldEncoding::Plain][0],
                            })),*],
                            result: [$(stringify!($result),)? concat!(stringify!($operation), "Return")][0],
                        }),*],
                    }
                },)*];
                &SIGNATURES[self as usize]
            }

            /// The standard's name, such as `timeAdvanceRequest` or `timeAdvanceGrant`.
            pub fn name(self) -> &'static str {
                self.signature().name
            }

            /// Tells the describer the type of each argument, in the order of the signature.
            pub fn describe<D>(self, describer: &mut D) where D: Sized $($(+ Describer<$type>)*)* {
                let mut positions = 0..usize::MAX;
                let mut next = || positions.next().unwrap_or_default();
                match self { $(Self::$name => { $(Describer::<$type>::describe(describer, next());)* })* }
            }
        }
    };
}

macro_rules! callbacks {
    ($($group:ident { $(
        $(#[doc = $doc:literal])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),* $(,)?) $forms:tt
    )* })*) => {
        messages! {
            /// A message from the RTI to a federate, with its arguments.
            Callback,
            /// A [`Callback`] without its arguments.
            CallbackKind, kind;
            $($($group $(#[doc = $doc])* $name $(= $spelt)? ($($argument: $type),*) $forms)*)*
        }
    };
}

macro_rules! services {
    ($($group:ident { $(
        $(#[doc = $doc:literal])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),* $(,)?)
            -> $result:ty { needs $needs:ident throws [$($exception:ident),* $(,)?] $($forms:tt)* }
    )* })*) => {
        messages! {
            /// A federate's call of a service, with its arguments.
            Call,
            /// A [`Call`] without its arguments.
            Service, service;
            $($($group $(#[doc = $doc])* $name $(= $spelt)? ($($argument: $type),*) { $($forms)* })*)*
        }

        impl Service {
            #[inline]
            pub fn precondition(self) -> Precondition {
                match self { $($(Self::$name => Precondition::$needs,)*)* }
            }

            /// Everything that the service may throw, in either edition or in SOAP.
            pub fn exceptions(self) -> impl Iterator<Item = ExceptionKind> {
                let own: &[_] = match self { $($(Self::$name => &[$(ExceptionKind::$exception),*],)*)* };
                own.iter().chain(self.precondition().exceptions()).copied()
            }

            /// Tells the describer the type of the result.
            pub fn describe_result<D>(self, describer: &mut D) where D: Sized $($(+ Describer<$result>)*)* {
                match self { $($(Self::$name => Describer::<$result>::describe(describer, 0),)*)* }
            }
        }

        impl Reply {
            /// Reads the result of a service.
            #[inline]
            pub fn read<R>(service: Service, reader: &mut R) -> Result<Self, R::Error>
            where R: Fallible $($(+ Reader<$result>)*)* {
                match service { $($(Service::$name => Reader::<$result>::read(reader, 0).map(Self::from),)*)* }
            }
        }
    };
}

crate::with_services!(services);

impl Service {
    /// Whether only a joined federate can call the service.
    #[inline]
    pub fn needs_membership(self) -> bool {
        !matches!(self.precondition(), Precondition::Nothing | Precondition::Connection)
    }

    /// Whether the service sends an update or an interaction.
    #[inline]
    pub fn is_send(self) -> bool {
        use Service::*;
        matches!(self, UpdateAttributeValues | SendInteraction | SendDirectedInteraction | SendInteractionWithRegions)
    }

    /// For a service that sets one of the four advisory switches: the calls that get it and set it to `value`, and the
    /// exception that the 2010 edition throws if it has that value already.
    pub fn advisory_switch(self, value: bool) -> Option<(Call, Call, ExceptionKind)> {
        macro_rules! switches {
            ($($name:ident),*) => { pastey::paste! { match self {
                $(Self::[<Set $name>] => {
                    let already = if value { ExceptionKind::[<$name IsOn>] } else { ExceptionKind::[<$name IsOff>] };
                    Some((Call::[<Get $name>] {}, Call::[<Set $name>] { value }, already))
                })*
                _ => None,
            } } };
        }
        switches!(
            ObjectClassRelevanceAdvisorySwitch,
            AttributeRelevanceAdvisorySwitch,
            AttributeScopeAdvisorySwitch,
            InteractionRelevanceAdvisorySwitch
        )
    }

    /// Whether the service is one of the five that ask to advance time.
    #[inline]
    pub fn is_advance(self) -> bool {
        use Service::*;
        matches!(self, TimeAdvanceRequest | TimeAdvanceRequestAvailable | FlushQueueRequest)
            || matches!(self, NextMessageRequest | NextMessageRequestAvailable)
    }
}

impl Call {
    /// Whether it sends an update or an interaction with a timestamp.
    #[inline]
    pub fn is_timestamped_send(&self) -> bool {
        matches!(
            self,
            Self::UpdateAttributeValues { time: Some(_), .. }
                | Self::SendInteraction { time: Some(_), .. }
                | Self::SendDirectedInteraction { time: Some(_), .. }
                | Self::SendInteractionWithRegions { time: Some(_), .. }
        )
    }
}

// Declared last, so that the table sees the macros above.
mod callbacks;
