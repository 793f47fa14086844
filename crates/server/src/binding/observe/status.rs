//! How a federation stands, and why it waits.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_rti::TimeControl;
use wshla_rti::inspect::{self, Declarations, Operation, Point, Source, Stall};

use crate::access::Role;
use crate::binding::http::Context;
use crate::binding::http::api::Json;
use crate::binding::json::{Asked, Failure, Named, not_found};
use crate::binding::named::Fault;
use crate::host::{Execution, wall_clock};

/// The most culprits of one stall whose links are remarked on.
const REMARKS: usize = 8;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    name: String,
    /// The server's time of day, in seconds since 1970.
    at: f64,
    time_implementation: &'static str,
    objects: usize,
    watchers: usize,
    federates: Vec<Federate>,
    points: Vec<Point>,
    operation: Option<Operation>,
    last_save: Option<String>,
    control: TimeControl,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Federate {
    #[serde(flatten)]
    status: inspect::Federate,
    binding: &'static str,
    tls: bool,
    /// Null unless an admin asks.
    address: Option<SocketAddr>,
    /// The size of the callbacks that it has not taken.
    backlog_bytes: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// Leaves out the waits that are shorter.
    seconds: Option<f64>,
    /// The federate that does not receive an attribute.
    federate: Option<String>,
    /// The attribute that it does not receive.
    attribute: Option<String>,
    /// The name of the object that has the attribute.
    object: Option<String>,
    /// A class, to ask about all its objects.
    class: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Explanation {
    /// What federates wait for, the oldest wait first.
    Stalls { stalls: Vec<Stall> },
    /// Why the federate does not receive the attribute.
    Reception { sentences: Vec<String> },
}

pub async fn status(context: Context, name: Named<String>) -> Result<Json<Status>, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    let is_admin = context.pass()?.grant.role == Role::Admin;
    let looked = execution.inspect(|federation, link| {
        let status = federation.status(execution.now());
        Ok((status.federates.iter().map(|federate| link(&federate.name)).collect::<Vec<_>>(), status))
    });
    let (links, status) = looked.map_err(not_found)?;
    let federates = status.federates.into_iter().zip(links).map(|(status, link)| {
        let (origin, backlog_bytes) = link.map(|link| (link.origin, link.backlog_bytes)).unwrap_or_default();
        let address = origin.address.filter(|_| is_admin);
        Federate { status, binding: origin.binding, tls: origin.is_secure, address, backlog_bytes }
    });
    Ok(Json::new(Status {
        name: status.name,
        at: wall_clock() as f64 / 1e9,
        time_implementation: status.time_implementation,
        objects: status.objects,
        watchers: execution.watchers(),
        federates: federates.collect(),
        points: status.points,
        operation: status.operation,
        last_save: status.last_save,
        control: status.control,
    }))
}

pub async fn declarations(context: Context, name: Named<String>) -> Result<Json<Vec<Declarations>>, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    Ok(Json::new(execution.read(|federation| federation.all_declarations()).map_err(not_found)?))
}

pub async fn why(
    context: Context,
    name: Named<String>,
    question: Asked<Question>,
) -> Result<Json<Explanation>, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    let Question { seconds, federate, attribute, object, class } = question?.0;
    match (federate, attribute, object, class) {
        (None, None, None, None) => stalls(&execution, seconds.unwrap_or(0.0)),
        (Some(federate), Some(attribute), Some(object), None) => {
            reception(&execution, &federate, Source::Object(&object), &attribute)
        }
        (Some(federate), Some(attribute), None, Some(class)) => {
            reception(&execution, &federate, Source::Class(&class), &attribute)
        }
        _ => Err(Fault::Malformed("give a federate, an attribute, and either an object or a class".into()).into()),
    }
}

fn backlog_remark(name: &str, bytes: usize) -> String {
    format!("{name:?} has not acknowledged {bytes} bytes of callbacks: it may be busy, stopped or cut off.")
}

fn stalls(execution: &Arc<Execution>, seconds: f64) -> Result<Json<Explanation>, Failure> {
    let least = Duration::try_from_secs_f64(seconds).map_err(|cause| Fault::Malformed(format!("seconds: {cause}")))?;
    let stalls = execution.inspect(|federation, link| {
        let mut stalls = federation.stalls(least, execution.now());
        for stall in &mut stalls {
            let remark = |name: &String| {
                link(name).filter(|link| link.backlog_bytes > 0).map(|link| backlog_remark(name, link.backlog_bytes))
            };
            stall.sentences.extend(stall.culprits.iter().filter_map(remark).take(REMARKS));
        }
        Ok(stalls)
    });
    Ok(Json::new(Explanation::Stalls { stalls: stalls.map_err(not_found)? }))
}

fn reception(
    execution: &Arc<Execution>,
    name: &str,
    source: Source<'_>,
    attribute: &str,
) -> Result<Json<Explanation>, Failure> {
    let sentences = execution.inspect(|federation, link| {
        let mut sentences = federation.why_not_received(name, source, attribute)?;
        let backlog = link(name).map(|link| link.backlog_bytes).filter(|bytes| *bytes > 0);
        sentences.extend(backlog.map(|bytes| backlog_remark(name, bytes)));
        Ok(sentences)
    });
    Ok(Json::new(Explanation::Reception { sentences: sentences.map_err(not_found)? }))
}
