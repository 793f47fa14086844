//! Turns a call that uses names into one that uses handles.

use std::ops::DerefMut;

use wshla_api::{Call, Result, Service};

use super::argument::Given;
use super::{Datum, Scope, scope};
use crate::http::Fault;
use crate::proxy::Proxy;

/// Makes a call from its arguments by position. They are read again if the FOM turns out to have grown.
pub async fn resolve<'a, A: DerefMut<Target = [Datum<'a>]>>(
    proxy: &mut Proxy,
    service: Service,
    read: impl Fn() -> Result<A, Fault>,
) -> Result<Call, Fault> {
    loop {
        let refusal = match try_resolve(proxy, service, &mut read()?).await {
            Ok(call) => return Ok(call),
            Err(refusal) => refusal,
        };
        match &proxy.membership {
            Some(membership) if scope::is_unknown_in_fom(refusal.kind()) && membership.refresh_fom().await => {}
            _ => return Err(refusal.into()),
        }
    }
}

async fn try_resolve(proxy: &mut Proxy, service: Service, arguments: &mut [Datum<'_>]) -> Result<Call> {
    if let Some(membership) = &mut proxy.membership {
        membership.prepare_names(|| object_and_federates(service, arguments)).await?;
    }
    let allows = |kind| service.exceptions().any(|allowed| allowed == kind);
    Call::read(service, &mut Given(arguments, Scope::new(proxy, &allows)))
}

fn object_and_federates<'a>(service: Service, arguments: &'a [Datum<'_>]) -> (Option<&'a str>, Vec<String>) {
    let (mut object, mut federates) = (None, Vec::new());
    let text = |datum: &Datum<'_>| if let Datum::Text(text) = datum { Some(text.to_string()) } else { None };
    for argument in service.signature().arguments.iter().copied().zip(arguments) {
        match argument {
            ("object", Datum::Text(name)) => object = Some(&**name),
            ("federate", name) => federates.extend(text(name)),
            ("federates", Datum::List(names)) => federates.extend(names.iter().filter_map(text)),
            _ => {}
        }
    }
    (object, federates)
}
