//! A method for every service of the catalogue, in each of its four forms: blocking or async, waiting or pipelined.

use wshla_api::*;

use crate::session::CallMode;
use crate::wait::block;
use crate::{Ambassador, Arg, AsyncAmbassador, Pending, Pipeline, Result, Returned};

macro_rules! methods {
    ($($group:ident { $(
        $(#[$doc:meta])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),* $(,)?) -> $result:ty {
            $($details:tt)*
        }
    )* })*) => { pastey::paste! {
        impl Ambassador {$($(
            $(#[$doc])*
            #[inline]
            pub fn [<$name:snake>](&self, $($argument: impl Arg<$type>),*) -> Result<<$result as Returned>::Output> {
                let mut call = Call::$name { $($argument: $argument.into_argument()),* };
                Ok(<$result>::output(block(self.0.call(&mut call, CallMode::Checked))?)?)
            }
        )*)*}

        impl Pipeline<'_, Ambassador> {$($(
            $(#[$doc])*
            #[inline]
            pub fn [<$name:snake>](self, $($argument: impl Arg<$type>),*) -> Result<Pending<$result>> {
                block(self.0.0.call(&mut Call::$name { $($argument: $argument.into_argument()),* }, CallMode::Pipelined))
            }
        )*)*}

        impl AsyncAmbassador {$($(
            $(#[$doc])*
            pub async fn [<$name:snake>](
                &self, $($argument: impl Arg<$type>),*
            ) -> Result<<$result as Returned>::Output> {
                let mut call = Call::$name { $($argument: $argument.into_argument()),* };
                Ok(<$result>::output(self.0.call(&mut call, CallMode::Checked).await?)?)
            }
        )*)*}

        impl Pipeline<'_, AsyncAmbassador> {$($(
            $(#[$doc])*
            pub async fn [<$name:snake>](self, $($argument: impl Arg<$type>),*) -> Result<Pending<$result>> {
                self.0.0.call(&mut Call::$name { $($argument: $argument.into_argument()),* }, CallMode::Pipelined).await
            }
        )*)*}
    }};
}

wshla_api::with_services!(methods);
