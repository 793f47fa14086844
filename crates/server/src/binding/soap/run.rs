//! From a request's elements to its result.

use parking_lot::Mutex;
use wshla_api::catalogue::{FieldEncoding, SoapForm};
use wshla_api::{Edition, Reply, Result, RtiConfiguration, Service, exception};
use wshla_engine::Names;

use super::operation::Action;
use super::tree::Element;
use super::{Call, read, write};
use crate::binding::named::{Datum, View, call_shapes, datum_of_reply, resolve};
use crate::http::Fault;

impl Call<'_> {
    /// Appends the content of the response element.
    pub(super) async fn run(self, request: &Element<'_>, out: &mut Vec<u8>) -> Result<(), Fault> {
        let parts = || read::parts(&self.operation.elements, request).map_err(Fault::Malformed);
        let mut given = parts()?;
        let mut proxy = self.session.proxy.lock().await;
        let mut put = |result: &Datum<'_>| self.operation.result.iter().for_each(|part| write::part(out, part, result));
        match (&self.operation.action, &mut given[..]) {
            (Action::Service(service, form), given) => {
                if let Some(result) = of_conveyed_region(*service, given) {
                    put(&result?);
                    return Ok(());
                }
                let first = Mutex::new(Some(by_position(*service, form, given)));
                let again = || Ok(by_position(*service, form, &mut parts()?));
                let call = resolve(&mut proxy, *service, || first.lock().take().map_or_else(again, Ok)).await?;
                self.write_result(proxy.call_named(call, self.id).await?, out);
            }
            (Action::Connect, [Datum::Text(settings)]) => {
                let configuration = Some(RtiConfiguration { settings: settings.to_string(), ..Default::default() });
                self.session
                    .call(&mut proxy, wshla_api::Call::Connect { configuration, credentials: None }, None)
                    .await?;
            }
            (Action::Evoke, [Datum::Number(most)]) => {
                drop(proxy);
                self.evoke(*most, out).await?;
            }
            (Action::EnableCallbacks(is_enabled), _) => self.enable_callbacks(*is_enabled),
            (Action::Helper(helper), given) => {
                put(&Box::pin(helper.run(&mut proxy, self.operation, given, self.id)).await?)
            }
            (Action::Connect | Action::Evoke, _) => unreachable!("the elements were read by their shapes"),
        }
        Ok(())
    }

    /// Appends the content of the response element, for a call that the RTI has run.
    pub(super) fn write_result(self, (reply, names): (Reply, Names), out: &mut Vec<u8>) {
        let Action::Service(service, _) = self.operation.action else { return };
        let result = match (service, datum_of_reply(&reply, View { names: &names, edition: Edition::Evolved })) {
            (Service::JoinFederationExecution, Datum::List(mut joined)) => joined.swap_remove(0),
            (Service::QueryGalt | Service::QueryLits, time) => {
                Datum::List(vec![Datum::Flag(!matches!(time, Datum::Nil)), time])
            }
            (_, result) => result,
        };
        self.operation.result.iter().for_each(|part| write::part(out, part, &result));
    }
}

/// The catalogue's arguments, from the elements of one of its forms.
fn by_position<'a>(service: Service, form: &SoapForm, given: &mut [Datum<'a>]) -> Vec<Datum<'a>> {
    let names = service.signature().arguments;
    let mut arguments: Vec<_> =
        names.iter().zip(call_shapes(service)).map(|(name, shape)| shape.default(name).unwrap_or_default()).collect();
    for ((_, field), datum) in form.elements.iter().zip(given) {
        arguments[field.position] = match (std::mem::take(datum), field.encoding) {
            (Datum::Nil, _) => continue,
            (Datum::Text(text), FieldEncoding::Required) if text.is_empty() => continue,
            (datum, FieldEncoding::Single) => Datum::List(vec![datum]),
            (datum, _) => datum,
        };
    }
    arguments
}

/// Runs the two services that can be asked about a conveyed region. Its designator holds its bounds.
fn of_conveyed_region(service: Service, given: &[Datum<'_>]) -> Option<Result<Datum<'static>>> {
    let (Service::GetDimensionHandleSet | Service::GetRangeBounds, [Datum::Bytes(designator), rest @ ..]) =
        (service, given)
    else {
        return None;
    };
    let ranges: Vec<(String, u32, u32)> = serde_json::from_slice(designator).ok()?;
    let [Datum::Text(wanted)] = rest else {
        return Some(Ok(Datum::List(
            ranges.into_iter().map(|(dimension, ..)| Datum::Text(dimension.into())).collect(),
        )));
    };
    Some(match ranges.iter().find(|(dimension, ..)| dimension == wanted) {
        Some(&(_, lower, upper)) => Ok(Datum::List(vec![Datum::Number(upper.into()), Datum::Number(lower.into())])),
        None => Err(exception!(RegionDoesNotContainSpecifiedDimension, "the region has no dimension {wanted:?}")),
    })
}
